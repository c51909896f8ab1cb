//! Runs the commands that the README and the manual show.
//!
//! In a `console` block, a line `$ cubewright …` is run and must print the lines under it, where
//! `...` stands for any lines. A block with `file=NAME` in its info string is saved under that name.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::Desk;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// The info string and the text of each fenced block.
fn blocks(page: &str) -> Vec<(String, String)> {
    let mut blocks = Vec::new();
    let mut events = Parser::new(page);
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let text = events.by_ref().map_while(|event| {
                if let Event::Text(text) = event {
                    Some(text)
                } else {
                    None
                }
            });
            blocks.push((
                info.to_string(),
                text.map(|part| part.to_string()).collect(),
            ));
        }
    }
    blocks
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => {
            printed
                .first()
                .is_some_and(|first| is_same_line(first, line))
                && matches(rest, &printed[1..])
        }
    }
}

/// Windows prints paths with its own separator.
fn is_same_line(one: &str, other: &str) -> bool {
    one.replace(MAIN_SEPARATOR, "/") == other.replace(MAIN_SEPARATOR, "/")
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// What is wrong with one command and the lines under it.
fn fault(desk: &Desk, example: &str) -> Option<String> {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let words = shlex::split(command).unwrap();
    assert_eq!(
        words[0], "cubewright",
        "only cubewright can be run: {command}"
    );
    let run = desk.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>());
    let shown = lines(shown);
    let screen = [run.out.clone() + &run.err, run.err.clone() + &run.out];
    let shows_screen = screen.iter().any(|screen| matches(&shown, &lines(screen)));
    // A failure must be shown with its message, or a broken command would pass by printing nothing.
    let holds = match run.status {
        0 => shows_screen || matches(&shown, &lines(&run.out)),
        _ => {
            shown.iter().any(|&line| line != "...")
                && (shows_screen || matches(&shown, &lines(&run.out)))
        }
    };
    (!holds).then(|| {
        format!(
            "$ {command}\nended with status {} and printed\n{}",
            run.status, screen[0]
        )
    })
}

#[test]
fn commands_print_what_the_docs_show() {
    let mut faults = Vec::new();
    let mut examples = 0;
    for page in pages() {
        let desk = Desk::new();
        for (info, text) in blocks(&std::fs::read_to_string(&page).unwrap()) {
            if let Some(name) = info
                .split_whitespace()
                .find_map(|word| word.strip_prefix("file="))
            {
                desk.write(name, text);
            } else if info == "console" {
                for example in format!("\n{text}").split("\n$ ").skip(1) {
                    examples += 1;
                    faults.extend(
                        fault(&desk, example).map(|fault| format!("{}: {fault}", page.display())),
                    );
                }
            }
        }
    }
    assert!(examples > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    file.contains("://") || page.with_file_name(file).exists(),
                    "{}: {dest_url}",
                    page.display()
                );
            }
        }
    }
}
