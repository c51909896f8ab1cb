//! Packing puzzles: their pieces, their solutions and how to build them.
//!
//! Layers are listed from the bottom up and seen from above, and 3D views are seen from the front
//! right and above. Neither mirrors a piece.
//!
//! A solution must be one of the puzzle, whole or partial, and a plan one of the solution. Others
//! may cause a panic: [`Puzzle::check_partial`] tells.

mod exploded;
mod labels;
mod layers;
mod models;
mod pieces;
mod steps;
mod text;

pub use exploded::exploded;
pub use layers::layer_plan;
pub use models::{Model, models};
pub use pieces::piece_sheet;
pub use steps::instructions;
pub use text::{layers, piece_list, step_list};

use cubewright_pack::Puzzle;

use crate::DrawError;

/// The most cells in one picture, summed over its figures.
const MOST_CELLS: usize = 250_000;

fn title(puzzle: &Puzzle) -> &str {
    if puzzle.name().trim().is_empty() {
        "Packing puzzle"
    } else {
        puzzle.name()
    }
}

fn check_size(cells: usize, advice: &str) -> Result<(), DrawError> {
    match cells <= MOST_CELLS {
        true => Ok(()),
        false => Err(DrawError::TooLarge(format!(
            "a picture may draw {MOST_CELLS} cells, and this one has {cells}{advice}"
        ))),
    }
}
