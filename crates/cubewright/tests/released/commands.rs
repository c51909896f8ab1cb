//! Runs one command of the program.

use std::fs;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::files;
use crate::release::Release;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    run: String,
    #[serde(default)]
    input: String,
    /// Keeps standard output in this file, for a later case to read.
    output: Option<String>,
    /// The file that the command should write.
    writes: Option<String>,
}

#[derive(Serialize)]
pub struct Answer {
    exit: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<Vec<Box<RawValue>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
}

pub fn run(release: &Release, question: Question) -> Answer {
    let read = |name: &String| fs::read(release.path(name)).unwrap_or_default();
    let before = question.writes.as_ref().map(read).unwrap_or_default();
    let output = assert_cmd::Command::from_std(release.program())
        .args(shlex::split(&question.run).unwrap())
        .write_stdin(question.input)
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    if let Some(name) = &question.output {
        fs::write(release.path(name), &printed).unwrap();
    }
    let mut records = None;
    if question.run.contains("--json") || question.run.contains("--format json") {
        records = Some(printed.lines().map(record).collect());
    }
    let written = question.writes.map(|name| {
        if name.ends_with(".jsonl") {
            files::listing(&before, &read(&name))
        } else {
            files::kind(&read(&name)).to_owned()
        }
    });
    Answer {
        exit: output.status.code(),
        records,
        written,
    }
}

/// A line that is not JSON becomes a string, and so shows up as a difference.
fn record(line: &str) -> Box<RawValue> {
    serde_json::from_str(line).unwrap_or_else(|_| to_raw_value(line).unwrap())
}
