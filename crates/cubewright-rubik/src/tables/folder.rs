//! Tables as files in a folder, which any number of processes may share.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use cubewright_control::{Control, Progress};
use tempfile::NamedTempFile;

use super::format::{BLOCK_BYTES, HEADER_BYTES, Header};
use super::storage::{BuildLock, Lookup, Storage};
use super::{Spec, Table, TableError, TableFault, mapped};

/// Every file of the store has a name like `rubik-fast.table`; others in the folder are left alone.
const PREFIX: &str = "rubik-";
const TABLE: &str = ".table";
/// A table that is being saved, such as `rubik-fast.a8Xk2p.partial`. Its writer holds a lock on it.
const PARTIAL: &str = ".partial";
const LOCK: &str = ".lock";
/// Saving never pauses this long, so a partial file that has not changed since has no writer.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

pub(super) struct Folder(pub(super) PathBuf);

/// Whether a process holds the lock on a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LockState {
    Free,
    Held,
    /// The file system has no locks, as on some clusters.
    Unknown,
}

impl LockState {
    fn of(path: &Path) -> Self {
        // Opening a named pipe would wait for ever.
        if !path.is_file() {
            return Self::Free;
        }
        match File::options()
            .write(true)
            .open(path)
            .map(|file| file.try_lock())
        {
            Ok(Ok(())) => Self::Free,
            Ok(Err(TryLockError::WouldBlock)) => Self::Held,
            _ => Self::Unknown,
        }
    }
}

impl Folder {
    fn file(&self, name: &str, suffix: &str) -> PathBuf {
        self.0.join(format!("{PREFIX}{name}{suffix}"))
    }

    /// The middles of the names of the store's files that end in `suffix`, sorted.
    fn names(&self, suffix: &str) -> Result<Vec<String>, TableError> {
        let entries = match fs::read_dir(&self.0) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(io_error(&self.0, &error)),
        };
        let middle = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            Some(name.strip_prefix(PREFIX)?.strip_suffix(suffix)?.to_owned())
        };
        let mut names: Vec<_> = entries.flatten().filter_map(middle).collect();
        names.sort();
        Ok(names)
    }

    fn open_file(&self, spec: &Spec) -> Lookup<(File, u64)> {
        let path = self.file(&spec.name, TABLE);
        let Ok(metadata) = fs::metadata(&path) else {
            return Lookup::Missing;
        };
        // Opening a named pipe would wait for ever.
        if metadata.is_file()
            && let Ok(file) = File::open(&path)
        {
            return Lookup::Found((file, metadata.len()));
        }
        Lookup::Faulty(TableFault::Unreadable)
    }

    fn partial_file(&self, spec: &Spec) -> Result<NamedTempFile, TableError> {
        let create = || {
            fs::create_dir_all(&self.0)?;
            // Made by hand for ordinary permissions: temporary files are private to their owner.
            tempfile::Builder::new()
                .prefix(&format!("{PREFIX}{}.", spec.name))
                .suffix(PARTIAL)
                .make_in(&self.0, |path| File::create_new(path))
        };
        create().map_err(|error| io_error(&self.0, &error))
    }

    /// Removes what processes that were killed while saving left behind. `is_idle` says of a table
    /// whether it is certain that no process is about to save it.
    fn sweep(&self, is_idle: &dyn Fn(&str) -> bool) {
        for name in self.names(PARTIAL).unwrap_or_default() {
            let path = self.file(&name, PARTIAL);
            let Ok(metadata) = fs::metadata(&path) else {
                continue;
            };
            let table = name.rsplit_once('.').map_or(&*name, |(table, _)| table);
            let age = metadata
                .modified()
                .ok()
                .and_then(|time| time.elapsed().ok());
            // A writer takes its lock before it writes the first byte.
            let is_past_locking = metadata.len() > 0 || is_idle(table);
            if is_abandoned(
                LockState::of(&path),
                is_past_locking,
                age.unwrap_or_default(),
            ) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn is_abandoned(lock: LockState, is_past_locking: bool, age: Duration) -> bool {
    match lock {
        LockState::Held => false,
        LockState::Free if is_past_locking => true,
        LockState::Free | LockState::Unknown => age >= ABANDONED_AFTER,
    }
}

impl Storage for Folder {
    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.file(name, TABLE))
    }

    fn list(&self) -> Result<Vec<(String, u64)>, TableError> {
        self.sweep(&|_| false);
        let with_size = |name: String| {
            let bytes = fs::metadata(self.file(&name, TABLE)).map_or(0, |metadata| metadata.len());
            (name, bytes)
        };
        Ok(self.names(TABLE)?.into_iter().map(with_size).collect())
    }

    /// It maps nothing, since Windows cannot replace a file that is mapped.
    fn inspect(&self, spec: &Spec) -> Lookup<()> {
        let (file, length) = match self.open_file(spec) {
            Lookup::Missing => return Lookup::Missing,
            Lookup::Faulty(fault) => return Lookup::Faulty(fault),
            Lookup::Found(opened) => opened,
        };
        let mut page = Vec::new();
        if file
            .take(HEADER_BYTES as u64)
            .read_to_end(&mut page)
            .is_err()
        {
            return Lookup::Faulty(TableFault::Unreadable);
        }
        match Header::read(&page, spec).and_then(|header| header.check_length(length)) {
            Ok(()) => Lookup::Found(()),
            Err(fault) => Lookup::Faulty(fault),
        }
    }

    fn open(&self, spec: &Spec) -> Result<Lookup<Arc<Table>>, TableError> {
        self.sweep(&|_| false);
        let (file, length) = match self.open_file(spec) {
            Lookup::Missing => return Ok(Lookup::Missing),
            Lookup::Faulty(fault) => return Ok(Lookup::Faulty(fault)),
            Lookup::Found(opened) => opened,
        };
        match mapped::map(&file).map(|buffer| Table::mapped(buffer, spec)) {
            Ok(Ok(table)) => Ok(Lookup::Found(Arc::new(table))),
            Ok(Err(fault)) => Ok(Lookup::Faulty(fault)),
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                Err(TableError::MemoryRefused { needed: length })
            }
            Err(_) => Ok(Lookup::Faulty(TableFault::Unreadable)),
        }
    }

    /// Where the file system has no locks, both processes build the table, which is slower but safe.
    fn lock(
        &self,
        spec: &Spec,
        control: &Control,
        on_wait: &dyn Fn(),
    ) -> Result<BuildLock, TableError> {
        let open = || {
            fs::create_dir_all(&self.0)?;
            let path = self.file(&spec.name, LOCK);
            File::options()
                .create(true)
                .read(true)
                .write(true)
                .truncate(false)
                .open(path)
        };
        let file = open().map_err(|error| io_error(&self.0, &error))?;
        let mut has_waited = false;
        loop {
            match file.try_lock() {
                Ok(()) => {
                    self.sweep(&|table| table == spec.name);
                    return Ok(Box::new(file));
                }
                Err(TryLockError::Error(_)) => return Ok(Box::new(())),
                Err(TryLockError::WouldBlock) => {}
            }
            if !has_waited {
                on_wait();
                has_waited = true;
            }
            control.check()?;
            control.report(|| Progress::new("waiting for the table"));
            thread::sleep(Duration::from_millis(50));
        }
    }

    fn require_room(&self, spec: &Spec) -> Result<(), TableError> {
        self.partial_file(spec)?;
        let needed = spec.bytes + HEADER_BYTES as u64;
        match fs4::available_space(&self.0) {
            Ok(available) if available < needed => Err(TableError::Disk {
                folder: self.0.clone(),
                needed,
                available,
            }),
            _ => Ok(()),
        }
    }

    /// Writes the table under another name and renames it, so that no reader sees half of it. It
    /// is not flushed to the disk: what a power cut spoils fails its checksum and is built again.
    fn save(&self, spec: &Spec, table: &Arc<Table>, control: &Control) -> Result<(), TableError> {
        let path = self.file(&spec.name, TABLE);
        let mut partial = self.partial_file(spec)?;
        // Without locks, only its age keeps the file from being swept away.
        let _ = partial.as_file().try_lock();
        let bytes = table.bytes();
        // Whole, aligned huge pages let the system cache the file in huge pages too.
        for (index, block) in bytes.chunks(BLOCK_BYTES).enumerate() {
            control.check()?;
            let done = (index * BLOCK_BYTES) as f64 / bytes.len() as f64;
            control.report(|| Progress::new("saving the table").with_fraction(done));
            partial
                .as_file_mut()
                .write_all(block)
                .map_err(|error| io_error(&path, &error))?;
        }
        // Unlike `persist`, this replaces a table that another process has open on NTFS.
        fs::rename(partial.path(), &path).map_err(|error| io_error(&path, &error))
    }

    fn remove(&self, chosen: &dyn Fn(&str) -> bool) -> Result<Vec<(String, u64)>, TableError> {
        let mut removed = self.list()?;
        removed.retain(|(name, _)| chosen(name));
        for (name, _) in &removed {
            let path = self.file(name, TABLE);
            fs::remove_file(&path).map_err(|error| io_error(&path, &error))?;
        }
        let is_idle =
            |name: &str| chosen(name) && LockState::of(&self.file(name, LOCK)) != LockState::Held;
        self.sweep(&is_idle);
        for name in self.names(LOCK)? {
            if is_idle(&name) {
                let _ = fs::remove_file(self.file(&name, LOCK));
            }
        }
        Ok(removed)
    }
}

fn io_error(path: &Path, error: &io::Error) -> TableError {
    TableError::Io {
        path: path.to_owned(),
        cause: error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_locks_only_its_age_gives_a_partial_file_away() {
        assert!(!is_abandoned(
            LockState::Unknown,
            true,
            Duration::from_secs(60)
        ));
        assert!(is_abandoned(LockState::Unknown, true, ABANDONED_AFTER));
        assert!(!is_abandoned(LockState::Held, true, Duration::MAX));
    }
}
