//! What a store asks of the place in which it keeps its tables.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cubewright_control::Control;

use super::{Spec, Table, TableError, TableFault};

/// What is found under a table's name.
pub(super) enum Lookup<T> {
    Missing,
    Faulty(TableFault),
    Found(T),
}

/// Keeps other processes from building a table, until it is dropped.
pub(super) type BuildLock = Box<dyn Send>;

pub(super) trait Storage: Send + Sync {
    fn folder(&self) -> Option<&Path>;

    /// The file in which the table with this name is or would be.
    fn path(&self, name: &str) -> Option<PathBuf>;

    /// The names and sizes of the tables that are here, by name.
    fn list(&self) -> Result<Vec<(String, u64)>, TableError>;

    /// Checks a table's header and length without opening it.
    fn inspect(&self, spec: &Spec) -> Lookup<()>;

    /// Opens a table, and checks its header and length.
    fn open(&self, spec: &Spec) -> Result<Lookup<Arc<Table>>, TableError>;

    /// Waits until no other process builds this table, and calls `on_wait` if it has to.
    fn lock(
        &self,
        spec: &Spec,
        control: &Control,
        on_wait: &dyn Fn(),
    ) -> Result<BuildLock, TableError>;

    /// Finds out before a build whether its result can be saved.
    fn require_room(&self, spec: &Spec) -> Result<(), TableError>;

    fn save(&self, spec: &Spec, table: &Arc<Table>, control: &Control) -> Result<(), TableError>;

    /// Removes the tables whose names are `chosen`, and gives their names and sizes.
    fn remove(&self, chosen: &dyn Fn(&str) -> bool) -> Result<Vec<(String, u64)>, TableError>;
}
