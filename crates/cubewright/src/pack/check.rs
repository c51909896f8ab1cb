//! `pack check`: are these solutions right?

use std::path::PathBuf;

use cubewright_draw::printable;
use cubewright_pack::AssemblyLine;
use serde_json::json;

use super::input::{PuzzleArguments, assembly_lines, no_assemblies};
use crate::cli::{Context, Failure, Outcome, Status, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// A file of JSON lines or vector lines, or - for standard input
    solutions: Option<PathBuf>,
    /// Also accept lines whose pieces are rightly placed but not all there
    #[arg(long)]
    partial: bool,
}

impl Arguments {
    pub fn run(mut self, context: &Context) -> Outcome {
        let path = self.puzzle.take_file(self.solutions)?;
        let path = path.ok_or_else(|| {
            Failure::bad_input(
                "which solutions? Give a file after the puzzle, or - for standard input",
            )
        })?;
        let puzzle = self.puzzle.load()?;
        let mut checked = 0_u64;
        let mut wrong = 0_u64;
        for line in assembly_lines(&puzzle, &path)? {
            let AssemblyLine { line, assembly, .. } = line?;
            let is_placed_rightly = assembly.is_ok();
            let faults = assembly.and_then(|assembly| puzzle.check(&assembly)).err();
            let partial = is_placed_rightly && faults.is_some();
            let faults = faults.filter(|_| !(partial && self.partial));
            checked += 1;
            wrong += u64::from(faults.is_some());
            if context.json {
                let listed = faults.as_ref().map_or(&[][..], |faults| faults.as_slice());
                output::json(
                    &json!({"line": line, "valid": faults.is_none(), "partial": partial, "faults": listed}),
                )?;
            } else if let Some(faults) = faults {
                let verdict = if partial {
                    "is right so far, but unfinished"
                } else {
                    "is wrong"
                };
                output::line(printable(&format!("Line {line} {verdict}: {faults}.")))?;
            }
        }
        if checked == 0 {
            return Err(no_assemblies(&path));
        }
        if !context.json {
            output::line(summary(
                checked,
                wrong,
                if self.partial {
                    ["assembly", "assemblies"]
                } else {
                    ["solution", "solutions"]
                },
            ))?;
        }
        if wrong == 0 {
            Ok(())
        } else {
            Err(Failure::silent(Status::No))
        }
    }
}

fn summary(checked: u64, wrong: u64, [one, many]: [&str; 2]) -> String {
    match (checked, checked - wrong) {
        (1, 1) => format!("The {one} is right."),
        (1, _) => format!("The {one} is not right."),
        (_, right) if right == checked => format!("All {checked} {many} are right."),
        (_, right) => format!(
            "{right} of {checked} {many} {} right.",
            if right == 1 { "is" } else { "are" }
        ),
    }
}
