//! What the Python module takes from the program, so that both treat this machine alike.

pub use crate::cli::Common;
pub use crate::cli::file::replace as replace_file;
pub use crate::cli::input::MOST_BYTES as MOST_FILE_BYTES;
pub use crate::cli::table_cache::solver;
pub use crate::cli::units::parse_memory;
