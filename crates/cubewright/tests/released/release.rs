//! One release's folder: replays its cases, and records those that have no answer yet.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use tempfile::TempDir;

use crate::compare::{Rules, compare};

/// JSON is kept as text, because `serde_json::Value` rounds integers beyond 2^64.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    ask: Box<RawValue>,
    #[serde(default, skip_serializing_if = "Rules::is_empty")]
    pin: Rules,
    answer: Option<Box<RawValue>>,
}

pub struct Release {
    folder: PathBuf,
    /// A copy of the release's files, which the cases share and may change.
    scratch: TempDir,
}

impl Release {
    pub fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
        let releases: Vec<_> = entries(&root)
            .filter(|path| path.is_dir())
            .map(Self::open)
            .collect();
        assert!(!releases.is_empty());
        releases
    }

    fn open(folder: PathBuf) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        for file in entries(&folder.join("files")) {
            fs::copy(&file, scratch.path().join(file.file_name().unwrap())).unwrap();
        }
        Self { folder, scratch }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn program(&self) -> Command {
        let built = env!("CARGO_BIN_EXE_cubewright");
        let mut command = Command::new(env::var_os("CUBEWRIGHT_RECORD").unwrap_or(built.into()));
        command
            .current_dir(&self.scratch)
            .env("CUBEWRIGHT_CACHE", self.path("cache"));
        command
    }

    /// Asks every case of the file in order, and then fails with all that were answered otherwise.
    pub fn replay<Question: DeserializeOwned, Answer: Serialize>(
        &self,
        name: &str,
        ask: impl Fn(Question) -> Answer,
    ) {
        let recording = env::var_os("CUBEWRIGHT_RECORD").is_some();
        let path = self.folder.join(name);
        let mut failures = Vec::new();
        let mut recorded = String::new();
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            let mut case: Case = serde_json::from_str(line).expect(line);
            let place = format!("{}:{}: {:.200}", path.display(), index + 1, case.ask.get());
            // The last line printed names the case that hangs or panics.
            println!("{place}");
            let answer = to_raw_value(&ask(serde_json::from_str(case.ask.get()).unwrap())).unwrap();
            match &case.answer {
                Some(released) => {
                    if let Err(difference) = compare(released, &answer, &case.pin) {
                        failures.push(format!("{place}\n    {difference}"));
                    }
                }
                None if recording => case.answer = Some(answer),
                None => failures.push(format!("{place}\n    has no recorded answer")),
            }
            recorded += &(serde_json::to_string(&case).unwrap() + "\n");
        }
        if recording {
            fs::write(&path, recorded).unwrap();
        }
        assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}
