//! Puzzles and solutions as text and files.

mod burrtools;
mod bytes;
mod error;
mod file;
mod lines;
mod locked;
mod named_pieces;
mod puzzlecad;
mod shorthand;
mod toml;
mod vectors;
mod writer;

pub use error::FormatError;
pub(crate) use error::quoted;
pub use file::{Converted, FileFormat, PuzzleFile};
pub use lines::{AssemblyLine, AssemblyReader};
