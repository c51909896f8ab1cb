//! Puzzles and solutions as text and files.

mod burrtools;
mod bytes;
mod error;
mod file;
mod lines;
mod locked;
pub(crate) mod puzzlecad;
mod shorthand;
mod toml;
mod vectors;

pub use error::FormatError;
pub(crate) use error::quoted;
pub use file::{Converted, FileFormat, PuzzleFile};
pub use lines::{AssemblyLine, AssemblyReader};
