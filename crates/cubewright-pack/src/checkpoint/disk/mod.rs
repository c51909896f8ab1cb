//! Checkpoints and listings in files, which are locked and survive a crash.

mod holding;
mod journal;
mod locked_file;
mod solution_file;

pub use journal::{Journal, JournalError};
