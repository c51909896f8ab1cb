//! Looking over a store: which tables it has, whether they are sound, and removing them.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use cubewright_control::Control;

use super::store::{LOCK, PARTIAL, PREFIX, TABLE};
use super::{Check, Spec, TableError, TableFault, TableStore};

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
    /// Whether it has a file.
    pub stored: bool,
    /// What is wrong with that file, as far as it was checked.
    pub fault: Option<TableFault>,
    /// Roughly how long it takes to build, unless it is of another release.
    pub build_time: Option<Duration>,
}

impl TableInfo {
    /// Whether it has a file in which no fault was found.
    pub fn is_ready(&self) -> bool {
        self.stored && self.fault.is_none()
    }
}

impl TableStore {
    pub(crate) fn describe(
        &self,
        spec: &Spec,
        check: Check,
        control: &Control,
    ) -> Result<TableInfo, TableError> {
        let examined = self.examine(spec, check, control)?;
        Ok(TableInfo {
            name: spec.name.clone(),
            bytes: spec.bytes,
            memory: spec.memory,
            path: self.path(spec),
            stored: examined.is_some(),
            fault: examined.and_then(Result::err),
            build_time: Some(spec.build_time),
        })
    }

    /// The stored tables by name. Those that are not among the `known` are outdated.
    pub(crate) fn survey(
        &self,
        known: &[Spec],
        check: Check,
        control: &Control,
    ) -> Result<Vec<TableInfo>, TableError> {
        let describe =
            |(name, path): (String, PathBuf)| match known.iter().find(|spec| spec.name == name) {
                Some(spec) => self.describe(spec, check, control),
                None => Ok(TableInfo {
                    name,
                    bytes: fs::metadata(&path).map_or(0, |metadata| metadata.len()),
                    memory: 0,
                    path: Some(path),
                    stored: true,
                    fault: Some(TableFault::Outdated),
                    build_time: None,
                }),
            };
        self.files(TABLE)?.into_iter().map(describe).collect()
    }

    /// Removes the tables whose names are `chosen`, and gives their names and sizes. Solvers that
    /// have a table open can go on using it.
    pub fn remove(&self, chosen: impl Fn(&str) -> bool) -> Result<Vec<(String, u64)>, TableError> {
        let mut removed = Vec::new();
        for (name, path) in self
            .files(TABLE)?
            .into_iter()
            .filter(|(name, _)| chosen(name))
        {
            let bytes = fs::metadata(&path).map_or(0, |metadata| metadata.len());
            fs::remove_file(&path).map_err(|error| TableError::io(&path, &error))?;
            removed.push((name, bytes));
        }
        let mut being_built = Vec::new();
        for (name, path) in self
            .files(LOCK)?
            .into_iter()
            .filter(|(name, _)| chosen(name))
        {
            if path.is_file() && File::open(&path).is_ok_and(|lock| lock.try_lock().is_err()) {
                being_built.push(name);
            } else {
                let _ = fs::remove_file(path);
            }
        }
        for (name, path) in self.files(PARTIAL)? {
            let table = name.rsplit_once('.').map_or(&*name, |(table, _)| table);
            if chosen(table) && !being_built.iter().any(|name| name == table) {
                let _ = fs::remove_file(path);
            }
        }
        Ok(removed)
    }

    /// The store's files that end in `suffix`, sorted, each with the middle of its name.
    pub(super) fn files(&self, suffix: &str) -> Result<Vec<(String, PathBuf)>, TableError> {
        let Some(folder) = self.folder() else {
            return Ok(Vec::new());
        };
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(TableError::io(folder, &error)),
        };
        let named = |entry: fs::DirEntry| {
            Some((
                entry
                    .file_name()
                    .to_str()?
                    .strip_prefix(PREFIX)?
                    .strip_suffix(suffix)?
                    .to_owned(),
                entry.path(),
            ))
        };
        let mut files: Vec<_> = entries.flatten().filter_map(named).collect();
        files.sort();
        Ok(files)
    }
}
