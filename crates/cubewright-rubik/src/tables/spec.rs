//! What identifies a table, and what it costs.

use std::time::Duration;

use super::TableError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spec {
    pub(crate) name: String,
    /// Changes whenever the contents would.
    pub(crate) version: u32,
    /// The size of the contents, a multiple of 8.
    pub(crate) bytes: u64,
    /// The most that the whole process uses with this table, also while building it.
    pub(crate) memory: u64,
    pub(crate) build_time: Duration,
}

impl Spec {
    /// A quick table is built without a notice or a lock, and even if it cannot be saved.
    pub(super) fn is_quick(&self) -> bool {
        self.build_time < Duration::from_secs(1)
    }

    pub(super) fn require_memory(&self, available: Option<u64>) -> Result<(), TableError> {
        match available {
            Some(available) if available < self.memory => Err(TableError::Memory {
                needed: self.memory,
                available,
            }),
            _ => Ok(()),
        }
    }
}
