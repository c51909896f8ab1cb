use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::sync::{Arc, LazyLock, Mutex};

use cubewright_control::{Control, StopSwitch, Stopped};

use super::two_phase::Rules;
use super::two_phase::tests::{WITH_MOVE_PRUNING, random_turns};
use super::*;
use crate::model::cubie::CubieCube;
use crate::{Moves, Size, Solvable, TableFault, TableNotice, TableStore};

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(TableStore::in_memory()));

fn after(size: Size, moves: &str) -> Solvable {
    Solvable::after(size, &moves.parse::<Moves>().unwrap()).unwrap()
}

fn random(seed: u64, faces: FaceSet) -> Solvable {
    Solvable::from_cubie(
        Size::THREE,
        CubieCube::SOLVED.after(random_turns(seed, 80, faces)),
    )
}

/// The stickers after the solution, worked out without the solvers' model of the cube.
fn replay(cube: &Solvable, solution: &Solution) -> crate::Cube {
    let mut stickers = cube.cube().clone();
    stickers.apply(&solution.moves);
    stickers
}

#[test]
fn random_cubes_are_solved_under_each_kind_of_rule() {
    let half = Metric::HalfTurn;
    let quarter = Metric::QuarterTurn;
    for (metric, faces, most) in [
        (half, "URFDLB", 20),
        (quarter, "URFDLB", 30),
        (half, "URFLB", 25),
        (half, "RU", 24),
    ] {
        let options = SolveOptions {
            metric,
            faces: faces.parse().unwrap(),
            ..SolveOptions::default()
        };
        for seed in 0..40 {
            let cube = random(seed, options.faces);
            let solution = SOLVER.solve(&cube, &options, &Control::new()).unwrap();
            assert!(
                replay(&cube, &solution).is_solved() && solution.length <= most,
                "{solution:?}"
            );
            assert!(
                solution
                    .moves
                    .iter()
                    .all(|turn| options.faces.contains(turn.face()))
            );
            assert_eq!(
                solution.moves.simplified(Size::THREE).len(),
                solution.moves.len()
            );
        }
    }
}

#[test]
fn a_pattern_is_reached_in_its_own_colours() {
    for (size, method) in [
        (Size::THREE, Method::Fast),
        (Size::THREE, Method::BreadthFirst),
        (Size::TWO, Method::Fast),
    ] {
        let cube = after(size, "L D2 B'");
        let target = after(size, "B R' D");
        let options = SolveOptions {
            target: Some(target.clone()),
            ..SolveOptions::new(method)
        };
        let end = replay(
            &cube,
            &SOLVER.solve(&cube, &options, &Control::new()).unwrap(),
        );
        let orientations = ["", "x", "x2", "x'", "z", "z'"]
            .map(|tilt| ["", "y", "y2", "y'"].map(|spin| format!("B R' D {tilt} {spin}")));
        let ways = if size == Size::TWO { 24 } else { 1 };
        assert!(
            orientations.as_flattened()[..ways]
                .iter()
                .any(|moves| *after(size, moves).cube() == end),
            "{size}"
        );
    }
}

#[test]
fn what_the_faces_cannot_solve_is_refused_at_once() {
    let options = SolveOptions {
        faces: "RU".parse().unwrap(),
        ..SolveOptions::default()
    };
    // This swaps two corners and two edges, all in U, which R and U alone still cannot do.
    for moves in ["F", "R U R' U' R' F R2 U' R' U' R U R' F'"] {
        let error = SOLVER
            .solve(&after(Size::THREE, moves), &options, &Control::new())
            .unwrap_err();
        assert_eq!(
            error,
            SolveError::Unreachable {
                faces: options.faces
            }
        );
    }
}

#[test]
fn a_stop_is_never_reported_as_no_solution() {
    let options = SolveOptions {
        max_length: Some(15),
        ..SolveOptions::default()
    };
    SOLVER
        .solve(
            &random(1, FaceSet::ALL),
            &SolveOptions::default(),
            &Control::new(),
        )
        .unwrap();
    let switch = StopSwitch::new();
    switch.stop();
    let error = SOLVER
        .solve(
            &random(1, FaceSet::ALL),
            &options,
            &Control::new().with_stop_switch(switch),
        )
        .unwrap_err();
    assert!(
        matches!(
            error,
            SolveError::Stopped {
                reason: Stopped::Interrupted,
                ..
            }
        ) && !error.is_no()
    );
}

#[test]
#[cfg(feature = "files")]
fn a_damaged_large_table_is_noticed_before_it_proves_anything() {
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
}
