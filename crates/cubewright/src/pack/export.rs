//! `pack export`: one STL file for each piece.

use std::fs;
use std::path::PathBuf;

use cubewright_draw::printable;
use cubewright_jobs::defaults;
use cubewright_jobs::pack::{ExportPieces, PieceModel};
use serde_json::json;

use super::input::PuzzleArguments;
use crate::cli::units::parse_millimetres;
use crate::cli::{Common, Failure, Outcome, WhenUnread, file, output, stream};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// The folder for the files, which is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The side of one cell, in millimetres
    #[arg(
        long,
        value_name = "MM",
        default_value_t = defaults::CELL_SIZE, value_parser = parse_millimetres,
        allow_negative_numbers = true
    )]
    cell_size: f64,
    /// The gap between neighbouring pieces, in millimetres
    #[arg(
        long,
        value_name = "MM",
        default_value_t = defaults::PIECE_CLEARANCE, value_parser = parse_millimetres,
        allow_negative_numbers = true
    )]
    clearance: f64,
    /// How much is cut from each outer edge, in millimetres
    #[arg(
        long,
        value_name = "MM",
        default_value_t = defaults::BEVEL, value_parser = parse_millimetres,
        allow_negative_numbers = true
    )]
    bevel: f64,
    /// Replace files of the same names that are not this puzzle's
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let context = common.context();
        let puzzle = self.puzzle.load(&context)?;
        let request = || ExportPieces {
            puzzle: puzzle.clone().into(),
            cell_size: Some(self.cell_size),
            clearance: Some(self.clearance),
            bevel: Some(self.bevel),
        };
        // A first pass writes nothing, so that a refusal leaves no mixture of two puzzles behind.
        let has_files =
            fs::read_dir(&self.output).is_ok_and(|mut entries| entries.next().is_some());
        if has_files && !self.force {
            stream(request(), &context, WhenUnread::Finish, |model| {
                self.require_no_other_model(&model)
            })?;
        }
        stream(request(), &context, WhenUnread::Finish, |model| {
            self.write(&model, common)
        })
    }

    fn require_no_other_model(&self, model: &PieceModel) -> Outcome {
        let path = self.output.join(&model.file.name);
        if !path.is_file() || fs::read(&path).is_ok_and(|old| model.is_of_same_puzzle(&old)) {
            return Ok(());
        }
        Err(Failure::bad_input(format!(
            "{} exists, and is not this puzzle's piece. Choose another folder, or replace it with --force",
            path.display()
        )))
    }

    fn write(&self, model: &PieceModel, common: &Common) -> Outcome {
        fs::create_dir_all(&self.output).map_err(|error| {
            Failure::bad_input(format!(
                "cannot make the folder {}: {error}",
                self.output.display()
            ))
        })?;
        let path = self.output.join(&model.file.name);
        file::write(&path, &model.file.bytes)?;
        if model.parts > 1 {
            output::note(format!(
                "Piece {} is in {} parts that no face joins.",
                model.name, model.parts
            ));
        }
        if common.json {
            output::json(
                &json!({"name": model.name, "file": path.to_string_lossy(), "copies": model.copies}),
            )
        } else {
            output::line(printable(&format!(
                "{}: print {}",
                path.display(),
                model.copies
            )))
        }
    }
}
