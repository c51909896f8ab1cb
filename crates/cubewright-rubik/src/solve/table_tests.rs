//! A solver and its tables.

use std::sync::{Arc, Mutex};

use cubewright_control::Control;

use super::tests::{random, replay, scrambled};
use super::*;
use crate::{FaceSet, Metric, TableError, TableFault, TableStore};

#[test]
fn tables_in_memory_are_listed_handed_over_and_removed() {
    let control = Control::new();
    let names = |solver: &Solver| -> Vec<String> {
        let tables = solver.verify_tables(&control).unwrap();
        assert!(
            tables
                .iter()
                .all(|table| table.is_ready() && table.path.is_none())
        );
        tables.into_iter().map(|table| table.name).collect()
    };
    let first = Solver::new(TableStore::in_memory());
    assert!(first.export_table("small", &control).unwrap().is_none());
    let cube = random(1, FaceSet::ALL);
    let solution = first.solve(&cube, &SolveOptions::default(), &control);
    assert_eq!(names(&first), ["small"]);
    let bytes = first.export_table("small", &control).unwrap().unwrap();
    assert_eq!(bytes.as_ref().as_ptr().addr() % 4096, 0);

    let second = Solver::new(TableStore::in_memory());
    assert_eq!(
        second.import_table(bytes.as_ref(), &control).unwrap().name,
        "small"
    );
    let watched =
        Control::new().with_progress(|progress| assert_ne!(progress.task, "building the table"));
    assert_eq!(
        second.solve(&cube, &SolveOptions::default(), &watched),
        solution
    );
    let size = bytes.as_ref().len() as u64;
    assert_eq!(
        second.remove_tables(|_| true),
        Ok(vec![("small".into(), size)])
    );
    assert!(names(&second).is_empty());
}

#[test]
fn damaged_bytes_are_refused_on_the_way_in() {
    let control = Control::new();
    let solver = Solver::new(TableStore::in_memory());
    solver.build_table("2x2x2", &control).unwrap();
    let sound = solver.export_table("2x2x2", &control).unwrap().unwrap();
    solver.remove_tables(|_| true).unwrap();
    let fault_after = |damage: fn(&mut Vec<u8>)| {
        let mut bytes = sound.as_ref().to_vec();
        damage(&mut bytes);
        match solver.import_table(&bytes[..], &control) {
            Err(TableError::Rejected { fault }) => fault,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(fault_after(Vec::clear), TableFault::Truncated);
    assert_eq!(
        fault_after(|bytes| bytes.truncate(9000)),
        TableFault::Truncated
    );
    assert_eq!(fault_after(|bytes| bytes[9] ^= 1), TableFault::Altered);
    assert_eq!(fault_after(|bytes| bytes[9000] ^= 1), TableFault::Altered);
    assert_eq!(fault_after(|bytes| bytes.push(0)), TableFault::Altered);
    assert_eq!(solver.list_tables(&control), Ok(Vec::new()));
}

#[test]
fn an_optimal_search_goes_on_from_its_bound_with_the_table_that_is_ready() {
    let solver = Solver::new(TableStore::in_memory());
    solver
        .build_table("optimal-htm-100m", &Control::new().with_threads(2))
        .unwrap();
    let (cube, mut options) = scrambled(4, 15, Method::Optimal);
    options.only_ready_tables = true;
    options.at_least = 14;
    let tasks = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&tasks);
    let control = Control::new()
        .with_memory_limit(1 << 30)
        .with_progress(move |progress| heard.lock().unwrap().push(progress.task.clone()));
    let solution = solver.solve(&cube, &options, &control).unwrap();
    assert!(solution.optimal && solution.length == 15 && replay(&cube, &solution).is_solved());
    let mut tasks = tasks.lock().unwrap();
    tasks.retain(|task| task.starts_with("trying"));
    tasks.dedup();
    assert_eq!(*tasks, ["trying 14 moves"]);
}

#[test]
fn larger_tables_and_shorter_solutions_mean_shorter_searches() {
    let solver = Solver::new(TableStore::in_memory());
    let control = Control::new();
    let time = |table: &str, length| solver.optimal_search_time(table, length, &control);
    for metric in [Metric::HalfTurn, Metric::QuarterTurn] {
        let tables = solver.optimal_tables(metric, &control).unwrap();
        assert!(tables.is_sorted_by(|a, b| time(&a.name, None) > time(&b.name, None)));
        assert!(time(&tables[0].name, Some(15)) < time(&tables[0].name, None));
    }
    assert_eq!(time("small", None), None);
}

#[test]
#[cfg(feature = "files")]
fn a_damaged_large_table_is_noticed_before_it_proves_anything() {
    use std::fs::{self, File};
    use std::io::{Seek, SeekFrom, Write};

    use super::tests::after;
    use super::two_phase::Rules;
    use super::two_phase::tests::WITH_MOVE_PRUNING;
    use crate::{Size, TableNotice};

    let folder = tempfile::tempdir().unwrap();
    let faults = Arc::new(Mutex::new(Vec::new()));
    let solver = || {
        let heard = Arc::clone(&faults);
        let store = TableStore::in_folder(folder.path()).with_notices(move |notice| {
            if let TableNotice::Rejected { fault, .. } = notice {
                heard.lock().unwrap().push(*fault);
            }
        });
        let mut solver = Solver::new(store);
        solver.cache.large_size = WITH_MOVE_PRUNING;
        solver
    };
    let control = Control::new();
    let usual = SolveOptions::default();
    solver().cache.build_large(Rules::USUAL, &control).unwrap();
    let deep = after(Size::THREE, "R U F' L2 D B' R2 U' F D L");
    let within = |max| SolveOptions {
        max_length: Some(max),
        ..SolveOptions::default()
    };
    assert_eq!(
        solver().solve(&deep, &within(10), &control),
        Err(SolveError::TooLong { max_length: 10 })
    );
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        1,
        "the large table did that alone"
    );

    // With its first filter wiped, the table finds nothing at all.
    let mut file = File::options()
        .write(true)
        .open(folder.path().join("rubik-fast.table"))
        .unwrap();
    file.seek(SeekFrom::Start(4096 + 64)).unwrap();
    file.write_all(&vec![0; 2_400_000]).unwrap();
    assert_eq!(
        solver().solve(&deep, &within(11), &control).unwrap().length,
        11
    );
    let cube = random(0, FaceSet::ALL);
    assert!(replay(&cube, &solver().solve(&cube, &usual, &control).unwrap()).is_solved());
    assert_eq!(*faults.lock().unwrap(), [TableFault::Altered; 2]);

    // Windows could not replace the file while the solver has it mapped.
    let mapping = solver();
    let damaged = Arc::downgrade(
        &mapping
            .cache
            .large(Rules::USUAL, &control)
            .unwrap()
            .unwrap(),
    );
    let watched = Control::new().with_progress(move |progress| {
        assert!(progress.task != "saving the table" || damaged.upgrade().is_none());
    });
    mapping.cache.build_large(Rules::USUAL, &watched).unwrap();
    let rebuilt = mapping
        .cache
        .large(Rules::USUAL, &control)
        .unwrap()
        .unwrap();
    assert_eq!(mapping.cache.verify_large(&rebuilt, &control), Ok(true));
}
