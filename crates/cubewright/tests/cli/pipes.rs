//! The program among other programs: closed pipes, waiting robots and signals.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::support::Desk;

const TWISTED: &str = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

/// The exit status of a command whose reader has gone before it starts.
fn status_unread(desk: &Desk, arguments: &[&str]) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    desk.command(arguments)
        .stdout(writer)
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .code()
}

fn spawn(mut command: Command) -> (Child, Lines<BufReader<ChildStdout>>) {
    let command = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines)
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_closed_pipe_keeps_the_status() {
    let desk = Desk::new();
    desk.write("wrong", r#"{"pieces":[]}"#);
    desk.write("scrambles", "R Q\nR U\n");
    for (arguments, status) in [
        (&["rubik", "check", "--state", TWISTED][..], 1),
        (&["rubik", "solve", "--json", "--state", TWISTED], 1),
        (&["rubik", "solve", "--scrambles", "scrambles"], 2),
        (&["pack", "check", "soma", "wrong"], 1),
        (&["pack", "count", "t54", "--time-limit", "0"], 3),
        (&["pack", "solve", "dominoes-8x8", "--all"], 0),
        (
            &[
                "rubik",
                "scramble",
                "--size",
                "4",
                "--count",
                "1000000000000",
            ],
            0,
        ),
    ] {
        assert_eq!(
            status_unread(&desk, arguments),
            Some(status),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_closed_pipe_keeps_the_files() {
    let desk = Desk::new();
    for arguments in [
        &[
            "rubik", "scramble", "--size", "4", "--count", "3", "-o", "a.svg",
        ][..],
        &[
            "rubik", "solve", "R U", "--method", "beginner", "-o", "b.svg",
        ],
        &["pack", "solve", "soma", "--all", "-o", "c.svg"],
        &["tiles", "solve", "funny-cube", "--all", "-o", "d.svg"],
    ] {
        assert_eq!(status_unread(&desk, arguments), Some(0), "{arguments:?}");
        assert!(desk.read(arguments.last().unwrap()).ends_with(b"</svg>\n"));
    }
    assert_eq!(
        status_unread(
            &desk,
            &["pack", "solve", "soma", "--all", "--json", "--save", "all"]
        ),
        Some(0)
    );
    assert_eq!(desk.read("all").lines().count(), 240);
    assert_eq!(
        status_unread(&desk, &["pack", "export", "soma", "-o", "parts"]),
        Some(0)
    );
    assert_eq!(desk.path("parts").read_dir().unwrap().count(), 7);
}

#[test]
fn a_solution_that_nobody_read_comes_again_on_resuming() {
    let desk = Desk::new();
    let listing = [
        "pack",
        "solve",
        "soma",
        "--all",
        "--json",
        "--checkpoint",
        "state",
    ];
    assert_eq!(status_unread(&desk, &listing), Some(0));
    assert_eq!(desk.run(&listing).expect(0).records().len(), 240);
}

#[test]
fn a_robot_gets_a_reply_to_each_line_and_can_be_interrupted_while_it_waits() {
    let desk = Desk::new();
    let (mut solver, mut replies) =
        spawn(desk.command(&["rubik", "solve", "--states", "-", "--json"]));
    let mut robot = solver.stdin.take().unwrap();
    let mut ask = |line: &str| -> serde_json::Value {
        writeln!(robot, "{line}").unwrap();
        replies.next().unwrap().unwrap().parse().unwrap()
    };
    assert_eq!(ask("")["error"], "the line is blank");
    let impossible = ask(TWISTED);
    assert_eq!(impossible["line"], 2);
    assert_eq!(impossible["faults"][0]["kind"], "twisted-corner");
    assert_eq!(ask("")["line"], 3);
    signal(&solver, "INT");
    assert_eq!(solver.wait().unwrap().code(), Some(130));
}

#[test]
fn a_search_under_nohup_outlives_a_hang_up() {
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_cubewright"));
    command.args(["pack", "solve", "dominoes-8x8", "--limit", "3000", "--json"]);
    // That is more than a pipe holds, so the search is still running when the signal comes.
    let (mut search, mut solutions) = spawn(command);
    solutions.next().unwrap().unwrap();
    signal(&search, "HUP");
    assert_eq!(solutions.count(), 2999);
    assert_eq!(search.wait().unwrap().code(), Some(0));
}

#[test]
fn an_interrupt_ends_a_command_whose_reader_takes_nothing() {
    let (mut search, mut solutions) =
        spawn(Desk::new().command(&["pack", "solve", "dominoes-8x8", "--all"]));
    solutions.next().unwrap().unwrap();
    signal(&search, "TERM");
    assert_eq!(search.wait().unwrap().code(), Some(130));
}

#[test]
fn a_limit_on_file_size_is_an_error_that_keeps_the_old_file() {
    let desk = Desk::new();
    desk.write("old.svg", "precious");
    desk.run_limited("-f 1", &["pack", "show", "soma", "-o", "old.svg"], "")
        .expect_message(2, "cannot write");
    assert_eq!(desk.read("old.svg"), b"precious");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
}
