//! `pack convert`: between TOML and BurrTools files.

use std::path::PathBuf;

use cubewright_jobs::Job;
use cubewright_jobs::pack::{ConvertPacking, PuzzleFormat};
use serde_json::json;

use super::input::{built_in_or_file, problem_number};
use crate::cli::{Common, Failure, Outcome, file, input, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A .toml or .xmpuzzle file, a built-in name, or - for standard input
    #[arg(value_name = "IN")]
    from: PathBuf,
    /// The .toml or .xmpuzzle file to write, or - for TOML on standard output
    #[arg(value_name = "OUT")]
    to: PathBuf,
    /// Only this problem, from 1 [default: all]
    #[arg(long, value_name = "K", value_parser = problem_number)]
    problem: Option<u64>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let to_output = input::is_standard(&self.to);
        let format = match self
            .to
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "xmpuzzle" => PuzzleFormat::Xmpuzzle,
            Some(extension) if extension == "toml" => PuzzleFormat::Toml,
            _ if to_output => PuzzleFormat::Toml,
            _ => {
                return Err(Failure::bad_input(format!(
                    "{} must end in .toml or .xmpuzzle",
                    self.to.display()
                )));
            }
        };
        if file::are_same(&self.from, &self.to) {
            return Err(Failure::bad_input("IN and OUT are the same file"));
        }
        let context = common.context();
        let (built_in, file) = built_in_or_file(&self.from)?;
        let converted = ConvertPacking {
            built_in,
            file,
            format,
            problem: self.problem,
        }
        .run(&context)?;
        file::write(&self.to, &converted.file.bytes)?;
        for note in &converted.notes {
            output::note(format!("note: {note}"));
        }
        if to_output {
            return Ok(());
        }
        if common.json {
            return output::json(
                &json!({"file": self.to.to_string_lossy(), "notes": converted.notes}),
            );
        }
        output::note(format!("Wrote {}", self.to.display()));
        Ok(())
    }
}
