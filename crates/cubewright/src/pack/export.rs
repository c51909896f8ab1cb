//! `pack export`: one STL file for each piece.

use std::path::PathBuf;

use cubewright_draw::pack::models;
use cubewright_draw::{Dimensions, printable};
use serde_json::json;

use super::input::PuzzleArguments;
use crate::cli::{Context, Failure, Outcome, output};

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
        default_value_t = 12.0,
        allow_negative_numbers = true
    )]
    cell_size: f64,
    /// The gap between neighbouring pieces, in millimetres
    #[arg(
        long,
        value_name = "MM",
        default_value_t = 0.2,
        allow_negative_numbers = true
    )]
    clearance: f64,
    /// How much is cut from each outer edge, in millimetres
    #[arg(
        long,
        value_name = "MM",
        default_value_t = 0.5,
        allow_negative_numbers = true
    )]
    bevel: f64,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let dimensions = Dimensions::new(self.cell_size, self.clearance, self.bevel)?;
        let puzzle = self.puzzle.load()?;
        std::fs::create_dir_all(&self.output).map_err(|error| {
            Failure::bad_input(format!(
                "cannot make the folder {}: {error}",
                self.output.display()
            ))
        })?;
        for model in models(&puzzle, dimensions) {
            let model = model?;
            let piece = &puzzle.pieces()[model.piece];
            let path = self.output.join(&model.file_name);
            output::write_file(&path, &model.stl)?;
            if let parts @ 2.. = piece.shape().components().len() {
                output::note(format!(
                    "Piece {} is in {parts} parts that no face joins.",
                    piece.name()
                ));
            }
            match context.json {
                true => output::json(
                    &json!({"name": piece.name(), "file": path.to_string_lossy(), "copies": piece.max()}),
                )?,
                false => output::line(printable(&format!(
                    "{}: print {}",
                    path.display(),
                    piece.max()
                )))?,
            }
        }
        Ok(())
    }
}
