use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use cubewright_control::{Control, Stopped};
use tempfile::NamedTempFile;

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
    let path = folder.path().join("new/rubik-test.table");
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
        let table =
            TableStore::in_folder(folder.path()).open_or_build(&slow(), &Control::new(), |words| {
                builds.fetch_add(1, Ordering::Relaxed);
                thread::sleep(Duration::from_millis(30));
                sevens(words)
            });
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
    assert_eq!(file_names(folder.path()), ["rubik-test.lock"]);
}

fn file_names(folder: &std::path::Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn any_use_of_the_folder_sweeps_up_after_killed_builds() {
    let folder = tempfile::tempdir().unwrap();
    let partial = |name: &str, bytes: u64| {
        let file = File::create(folder.path().join(name)).unwrap();
        file.set_len(bytes).unwrap();
        file
    };
    partial("rubik-fast.killed.partial", 10);
    partial("rubik-fast.just-made.partial", 0);
    partial("rubik-fast.old.partial", 0)
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    partial("other.partial", 10);
    let being_written = partial("rubik-fast.busy.partial", 10);
    being_written.lock().unwrap();

    let store = TableStore::in_folder(folder.path());
    assert!(
        store
            .open(&slow(), Check::Header, &Control::new())
            .unwrap()
            .is_none()
    );
    assert_eq!(
        file_names(folder.path()),
        [
            "other.partial",
            "rubik-fast.busy.partial",
            "rubik-fast.just-made.partial"
        ]
    );
    store.remove(|_| true).unwrap();
    assert_eq!(
        file_names(folder.path()),
        ["other.partial", "rubik-fast.busy.partial"]
    );
}
