use std::fmt;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use cubewright_control::{Control, Progress, Stopped};
use tempfile::NamedTempFile;

use super::file::HEADER_BYTES;
use super::{Table, TableError, TableFault, available_memory};

/// Every file of the store has a name like `rubik-fast.table`; others in the folder are left alone.
pub(super) const PREFIX: &str = "rubik-";
pub(super) const TABLE: &str = ".table";
pub(super) const PARTIAL: &str = ".partial";
pub(super) const LOCK: &str = ".lock";

/// What identifies a table, and what it costs.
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
    /// A quick table is built without a word, a lock or a place to keep it.
    fn is_quick(&self) -> bool {
        self.build_time < Duration::from_secs(1)
    }

    fn require_memory(&self, available: Option<u64>) -> Result<(), TableError> {
        match available {
            Some(available) if available < self.memory => Err(TableError::Memory {
                needed: self.memory,
                available,
            }),
            _ => Ok(()),
        }
    }
}

/// How much of a table is checked when it is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    /// The header and the length. Call [`Table::is_intact`] before trusting the contents.
    Header,
    Full,
}

/// Something about the tables that a user should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableNotice {
    /// A table that takes a while is about to be built.
    #[non_exhaustive]
    Building {
        /// The table's name.
        name: String,
        /// Its size.
        bytes: u64,
        /// Where it will be kept, if anywhere.
        path: Option<PathBuf>,
        /// Roughly how long it will take.
        time: Duration,
    },
    /// Another process is building the table, and this one waits for it.
    #[non_exhaustive]
    Waiting {
        /// The table's name.
        name: String,
    },
    /// A table's file is not used.
    #[non_exhaustive]
    Rejected {
        /// The table's name.
        name: String,
        /// Its file.
        path: PathBuf,
        /// What is wrong with it.
        fault: TableFault,
    },
}

type Listener = Arc<dyn Fn(&TableNotice) + Send + Sync>;

/// Where a solver keeps its tables. Any number of threads and processes may share one folder.
#[derive(Clone, Default)]
pub struct TableStore {
    folder: Option<PathBuf>,
    listener: Option<Listener>,
}

impl TableStore {
    /// Keeps nothing: each solver builds the tables that it needs.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// Keeps tables in `folder`, which is made when the first is saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            listener: None,
        }
    }

    /// Tells `listener` about long builds and damaged files.
    pub fn with_notices(mut self, listener: impl Fn(&TableNotice) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn path(&self, spec: &Spec) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{PREFIX}{}{TABLE}", spec.name)))
    }

    fn notify(&self, notice: TableNotice) {
        if let Some(listener) = &self.listener {
            listener(&notice);
        }
    }

    /// Tells the listener that the table's file is not used.
    pub(crate) fn reject(&self, spec: &Spec, fault: TableFault) {
        if let Some(path) = self.path(spec) {
            self.notify(TableNotice::Rejected {
                name: spec.name.clone(),
                path,
                fault,
            });
        }
    }

    /// The stored table or its fault, or nothing if it has no file.
    pub(super) fn examine(
        &self,
        spec: &Spec,
        check: Check,
        control: &Control,
    ) -> Result<Option<Result<Table, TableFault>>, TableError> {
        let Some(path) = self.path(spec) else {
            return Ok(None);
        };
        Ok(match Table::open(&path, spec)? {
            Some(Ok(table)) if check == Check::Full && !table.is_intact(control)? => {
                Some(Err(TableFault::Altered))
            }
            opened => opened,
        })
    }

    /// The stored table, if it is there and passes the check.
    pub(crate) fn open(
        &self,
        spec: &Spec,
        check: Check,
        control: &Control,
    ) -> Result<Option<Table>, TableError> {
        spec.require_memory(control.memory_limit())?;
        let examined = self.examine(spec, check, control)?;
        Ok(examined.and_then(|table| table.inspect_err(|&fault| self.reject(spec, fault)).ok()))
    }

    /// The stored table, checked in full, or else a new one from `fill`, which is then stored.
    /// `fill` gets zeroed memory on huge pages.
    pub(crate) fn open_or_build(
        &self,
        spec: &Spec,
        control: &Control,
        fill: impl FnOnce(&mut [u64]) -> Result<(), Stopped>,
    ) -> Result<Table, TableError> {
        if let Some(table) = self.open(spec, Check::Full, control)? {
            return Ok(table);
        }
        if spec.is_quick() {
            let table = Table::build(spec, control, fill)?;
            // With a full disk or a read-only folder, the next run simply builds it again.
            let _ = self.save(spec, &table, control);
            return Ok(table);
        }
        let lock = self.lock(spec, control)?;
        if let Some(Ok(built_meanwhile)) = self.examine(spec, Check::Full, control)? {
            return Ok(built_meanwhile);
        }
        if lock.is_some() {
            self.remove_partial_files(spec);
        }
        spec.require_memory(available_memory())?;
        self.require_room(spec)?;
        let name = spec.name.clone();
        let bytes = spec.bytes;
        let time = spec.build_time;
        let table = Table::build(spec, control, |words| {
            self.notify(TableNotice::Building {
                name,
                bytes,
                path: self.path(spec),
                time,
            });
            fill(words)
        })?;
        self.save(spec, &table, control)?;
        Ok(table)
    }

    /// Waits until no other process builds this table. Where the file system has no locks, both
    /// build it, which is slower but still safe.
    fn lock(&self, spec: &Spec, control: &Control) -> Result<Option<File>, TableError> {
        let Some(folder) = self.folder() else {
            return Ok(None);
        };
        let path = folder.join(format!("{PREFIX}{}{LOCK}", spec.name));
        let file = fs::create_dir_all(folder)
            .and_then(|()| {
                File::options()
                    .create(true)
                    .read(true)
                    .write(true)
                    .truncate(false)
                    .open(path)
            })
            .map_err(|error| TableError::io(folder, &error))?;
        let mut waiting = Some(TableNotice::Waiting {
            name: spec.name.clone(),
        });
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => {}
            }
            if let Some(notice) = waiting.take() {
                self.notify(notice);
            }
            control.check()?;
            control.report(|| Progress::new("waiting for the table"));
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Clears away what a process that was killed while saving left behind.
    fn remove_partial_files(&self, spec: &Spec) {
        for (name, path) in self.files(PARTIAL).unwrap_or_default() {
            if name
                .strip_prefix(&spec.name)
                .is_some_and(|rest| rest.starts_with('.'))
            {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Finds out before the work whether its result can be saved.
    fn require_room(&self, spec: &Spec) -> Result<(), TableError> {
        let Some(folder) = self.folder() else {
            return Ok(());
        };
        partial_file(folder, spec)?;
        let needed = spec.bytes + HEADER_BYTES as u64;
        match fs4::available_space(folder) {
            Ok(available) if available < needed => Err(TableError::Disk {
                folder: folder.into(),
                needed,
                available,
            }),
            _ => Ok(()),
        }
    }

    /// Writes the table under another name and renames it, so that no reader sees half of it. It
    /// is not flushed to the disk: what a power cut spoils fails its checksum and is built again.
    fn save(&self, spec: &Spec, table: &Table, control: &Control) -> Result<(), TableError> {
        let (Some(folder), Some(path)) = (self.folder(), self.path(spec)) else {
            return Ok(());
        };
        let partial = partial_file(folder, spec)?;
        table
            .write(partial.as_file(), control)?
            .map_err(|error| TableError::io(&path, &error))?;
        partial
            .persist(&path)
            .map_err(|failed| TableError::io(&path, &failed.error))?;
        Ok(())
    }
}

fn partial_file(folder: &Path, spec: &Spec) -> Result<NamedTempFile, TableError> {
    let prefix = format!("{PREFIX}{}.", spec.name);
    // Made by hand for ordinary permissions: temporary files are private to their owner.
    let create = |()| {
        tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(PARTIAL)
            .make_in(folder, |p| File::create_new(p))
    };
    fs::create_dir_all(folder)
        .and_then(create)
        .map_err(|error| TableError::io(folder, &error))
}

impl fmt::Debug for TableStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableStore")
            .field("folder", &self.folder)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn slow() -> Spec {
        Spec {
            name: "test".into(),
            version: 1,
            bytes: 800,
            memory: 1000,
            build_time: Duration::from_secs(9),
        }
    }

    fn sevens(words: &mut [u64]) -> Result<(), Stopped> {
        words.fill(7);
        Ok(())
    }

    fn never(_: &mut [u64]) -> Result<(), Stopped> {
        panic!("the table should not be built")
    }

    #[test]
    fn a_damaged_table_is_reported_and_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let faults = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&faults);
        let store = TableStore::in_folder(folder.path().join("new")).with_notices(move |notice| {
            if let TableNotice::Rejected { fault, .. } = notice {
                heard.lock().unwrap().push(*fault);
            }
        });
        let control = Control::new();
        let path = store.path(&slow()).unwrap();
        store
            .open_or_build(
                &Spec {
                    version: 0,
                    ..slow()
                },
                &control,
                sevens,
            )
            .unwrap();
        let damages: [fn(&mut Vec<u8>); 5] = [
            |_| (),
            |file| file.truncate(4100),
            Vec::clear,
            |file| file[4500] ^= 1,
            |file| file.push(0),
        ];
        for damage in damages {
            let mut file = fs::read(&path).unwrap();
            damage(&mut file);
            fs::write(&path, file).unwrap();
            store.open_or_build(&slow(), &control, sevens).unwrap();
            assert_eq!(
                store
                    .open_or_build(&slow(), &control, never)
                    .unwrap()
                    .words(),
                [7; 100]
            );
        }
        use TableFault::*;
        assert_eq!(
            *faults.lock().unwrap(),
            [Outdated, Truncated, Truncated, Altered, Altered]
        );
    }

    #[test]
    fn of_several_at_once_only_one_builds() {
        let folder = tempfile::tempdir().unwrap();
        let builds = AtomicUsize::new(0);
        Control::new().with_threads(4).run_workers(|_| {
            let table = TableStore::in_folder(folder.path()).open_or_build(
                &slow(),
                &Control::new(),
                |words| {
                    builds.fetch_add(1, Ordering::Relaxed);
                    thread::sleep(Duration::from_millis(30));
                    sevens(words)
                },
            );
            assert_eq!(table.unwrap().words(), [7; 100]);
        });
        assert_eq!(builds.into_inner(), 1);
    }

    #[test]
    fn what_cannot_work_is_refused_before_the_build() {
        let file = NamedTempFile::new().unwrap();
        let unwritable = TableStore::in_folder(file.path().join("below a file"));
        let control = Control::new();
        assert!(matches!(
            unwritable.open_or_build(&slow(), &control, never),
            Err(TableError::Io { .. })
        ));
        assert!(
            unwritable
                .open_or_build(
                    &Spec {
                        build_time: Duration::ZERO,
                        ..slow()
                    },
                    &control,
                    sevens
                )
                .is_ok()
        );

        let folder = tempfile::tempdir().unwrap();
        let store = TableStore::in_folder(folder.path());
        let refusal = store.open_or_build(&slow(), &control.clone().with_memory_limit(999), never);
        assert_eq!(
            refusal.err(),
            Some(TableError::Memory {
                needed: 1000,
                available: 999
            })
        );
        let refusal = store.open_or_build(
            &Spec {
                bytes: 1 << 60,
                ..slow()
            },
            &control,
            never,
        );
        assert!(matches!(refusal, Err(TableError::Disk { .. })));
    }

    #[test]
    fn a_stopped_build_leaves_no_table() {
        let folder = tempfile::tempdir().unwrap();
        let store = TableStore::in_folder(folder.path());
        fs::write(folder.path().join("rubik-test.old.partial"), "").unwrap();
        assert!(
            store
                .open_or_build(&slow(), &Control::new(), |_| Err(Stopped::Interrupted))
                .is_err()
        );
        assert_eq!(
            (store.files(TABLE), store.files(PARTIAL)),
            (Ok(vec![]), Ok(vec![]))
        );
    }
}
