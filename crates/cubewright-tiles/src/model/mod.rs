//! What a puzzle is made of: pieces, the surface that they cover, and solutions.

mod assemble;
mod building;
mod error;
mod face;
pub(crate) mod piece;
mod puzzle;
mod solution;
mod surface;

pub use error::PuzzleError;
pub use face::Face;
pub use piece::{Orientation, Piece, PieceFault};
pub use puzzle::Puzzle;
pub use solution::{Row, Solution, Tile};
pub use surface::Surface;
