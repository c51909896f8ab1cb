//! The program in 1 GB of address space.

use crate::support::Desk;

const GIGABYTE: &str = "-v 1000000";

#[test]
fn input_past_a_limit_is_refused() {
    let desk = Desk::new();
    let huge = "1000000x1000000x1000000";
    let brackets = "[".repeat(100_000);
    for (arguments, input, cause) in [
        (
            &["rubik", "state", "((((R U)999)999)999)999"][..],
            "",
            "limit of 1000000 moves",
        ),
        (
            &["rubik", "state", "-"],
            &brackets,
            "nested deeper than the limit",
        ),
        (
            &["pack", "count", "--box", huge, "--pieces", "25Y"],
            "",
            "limit of 1000000 cells",
        ),
        (
            &["pack", "count", "-"],
            &format!("box = {brackets}"),
            "recursion depth",
        ),
        (&["pack", "count", "/dev/zero"], "", "limit of 32 MB"),
        (
            &["tiles", "solve", "funny-cube", "--shape", huge],
            "",
            "the shape is too large",
        ),
        (&["tiles", "solve", "-"], &brackets, "not valid JSON"),
    ] {
        desk.run_limited(GIGABYTE, arguments, input)
            .expect_message(2, cause);
    }
}

#[test]
fn many_threads_do_not_use_it_up() {
    let desk = Desk::new();
    let run = |arguments: &[&str]| {
        desk.run_limited(GIGABYTE, &[arguments, &["--threads", "1000"]].concat(), "")
    };
    assert_eq!(
        run(&["pack", "count", "y25"]).expect(0).out,
        "1264 distinct solutions, 60672 in total\n"
    );
    assert_eq!(
        run(&["rubik", "scramble", "--count", "100"])
            .expect(0)
            .out
            .lines()
            .count(),
        100
    );
}
