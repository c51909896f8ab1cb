//! Tables that last as long as their store.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cubewright_control::Control;

use super::storage::{BuildLock, Lookup, Storage};
use super::{Spec, Table, TableError};

#[derive(Default)]
pub(super) struct InMemory(Mutex<BTreeMap<String, Arc<Table>>>);

impl InMemory {
    fn tables(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Table>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for InMemory {
    fn folder(&self) -> Option<&Path> {
        None
    }

    fn path(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn list(&self) -> Result<Vec<(String, u64)>, TableError> {
        let tables = self.tables();
        Ok(tables
            .iter()
            .map(|(name, table)| (name.clone(), table.bytes().len() as u64))
            .collect())
    }

    fn inspect(&self, spec: &Spec) -> Lookup<()> {
        if self.tables().contains_key(&spec.name) {
            Lookup::Found(())
        } else {
            Lookup::Missing
        }
    }

    fn open(&self, spec: &Spec) -> Result<Lookup<Arc<Table>>, TableError> {
        Ok(match self.tables().get(&spec.name) {
            Some(table) => Lookup::Found(Arc::clone(table)),
            None => Lookup::Missing,
        })
    }

    fn lock(&self, _: &Spec, _: &Control, _: &dyn Fn()) -> Result<BuildLock, TableError> {
        Ok(Box::new(()))
    }

    fn require_room(&self, _: &Spec) -> Result<(), TableError> {
        Ok(())
    }

    fn save(&self, spec: &Spec, table: &Arc<Table>, _: &Control) -> Result<(), TableError> {
        self.tables().insert(spec.name.clone(), Arc::clone(table));
        Ok(())
    }

    fn remove(&self, chosen: &dyn Fn(&str) -> bool) -> Result<Vec<(String, u64)>, TableError> {
        let mut removed = self.list()?;
        removed.retain(|(name, _)| chosen(name));
        for (name, _) in &removed {
            self.tables().remove(name);
        }
        Ok(removed)
    }
}
