//! `pack convert`: between TOML and BurrTools files.

use std::path::{Path, PathBuf};

use cubewright_pack::FileFormat;
use serde_json::json;

use super::input::{Source, problem_position};
use crate::cli::{Context, Failure, Outcome, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A .toml or .xmpuzzle file, a built-in name, or - for standard input
    #[arg(value_name = "IN")]
    from: PathBuf,
    /// The .toml or .xmpuzzle file to write, or - for TOML on standard output
    #[arg(value_name = "OUT")]
    to: PathBuf,
    /// Only this problem, from 1 [default: all]
    #[arg(long, value_name = "K", value_parser = problem_position)]
    problem: Option<usize>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let to_output = self.to == Path::new("-");
        let format = match self
            .to
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "xmpuzzle" => FileFormat::BurrTools,
            Some(extension) if extension == "toml" => FileFormat::Toml,
            _ if to_output => FileFormat::Toml,
            _ => {
                return Err(Failure::bad_input(format!(
                    "{} must end in .toml or .xmpuzzle",
                    self.to.display()
                )));
            }
        };
        if super::is_same_file(&self.from, &self.to) {
            return Err(Failure::bad_input("IN and OUT are the same file"));
        }
        let source = Source::open(&self.from)?;
        let converted = source
            .file
            .convert(format, self.problem)
            .map_err(|error| source.failure(error))?;
        output::write_file(&self.to, &converted.bytes)?;
        for note in &converted.notes {
            output::note(format!("note: {note}"));
        }
        match (to_output, context.json) {
            (true, _) => {}
            (false, true) => {
                output::json(&json!({"file": self.to.to_string_lossy(), "notes": converted.notes}))?
            }
            (false, false) => output::note(format!("Wrote {}", self.to.display())),
        }
        Ok(())
    }
}
