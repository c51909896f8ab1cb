//! What a caller can learn about a table.

use std::path::PathBuf;
use std::time::Duration;

use super::TableFault;

/// A table that is in a store, or could be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// Such as `fast`.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// The most memory that a process needs to build and use it.
    pub memory: u64,
    /// Where it is or would be kept, unless the store has no folder.
    pub path: Option<PathBuf>,
    /// Whether the store has it.
    pub stored: bool,
    /// What is wrong with the stored table, as far as it was checked.
    pub fault: Option<TableFault>,
    /// Roughly how long it takes to build, unless it is of another release.
    pub build_time: Option<Duration>,
}

impl TableInfo {
    /// Whether it is stored, and no fault was found in it.
    pub fn is_ready(&self) -> bool {
        self.stored && self.fault.is_none()
    }
}
