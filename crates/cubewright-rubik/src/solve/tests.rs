use std::sync::LazyLock;

use cubewright_control::{Control, StopSwitch, Stopped};

use super::two_phase::tests::random_turns;
use super::*;
use crate::model::cubie::CubieCube;
use crate::{FaceSet, Metric, Moves, Size, Solvable, TableStore};

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(TableStore::in_memory()));

pub(super) fn after(size: Size, moves: &str) -> Solvable {
    Solvable::after(size, &moves.parse::<Moves>().unwrap()).unwrap()
}

pub(super) fn random(seed: u64, faces: FaceSet) -> Solvable {
    Solvable::from_cubie(
        Size::THREE,
        CubieCube::SOLVED.after(random_turns(seed, 80, faces)),
    )
}

/// The stickers after the solution, worked out without the solvers' model of the cube.
pub(super) fn replay(cube: &Solvable, solution: &Solution) -> crate::Cube {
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

const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

fn solve(cube: &Solvable, options: &SolveOptions) -> Solution {
    let solution = SOLVER.solve(cube, options, &Control::new()).unwrap();
    assert!(replay(cube, &solution).is_solved());
    solution
}

/// A cube that is `length` random moves from solved, and options that know the way back.
pub(super) fn scrambled(seed: u64, length: usize, method: Method) -> (Solvable, SolveOptions) {
    let scramble = Moves::from_iter(random_turns(seed, length, FaceSet::ALL));
    let options = SolveOptions {
        known_solution: Some(scramble.inverse()),
        ..SolveOptions::new(method)
    };
    (Solvable::after(Size::THREE, &scramble).unwrap(), options)
}

#[test]
fn no_answer_is_longer_than_a_known_solution() {
    for seed in 0..60 {
        let length = 9 + seed as usize % 12;
        let (cube, mut options) = scrambled(seed, length, Method::Fast);
        assert!(solve(&cube, &options).length <= length);
        // Searching for this would take minutes.
        options.max_length = Some(length);
        assert!(solve(&cube, &options).length <= length);
    }
}

#[test]
fn a_known_solution_that_does_not_fit_is_ignored() {
    let (cube, mut options) = scrambled(1, 14, Method::Fast);
    solve(&random(1, FaceSet::ALL), &options);
    options.faces = "URFLB".parse().unwrap();
    let turns_down = |moves: &Moves| moves.iter().any(|turn| turn.face() == crate::Face::D);
    assert!(turns_down(options.known_solution.as_ref().unwrap()));
    assert!(!turns_down(&solve(&cube, &options).moves));
}

#[test]
fn a_stopped_search_has_the_known_solution_as_its_best() {
    for method in [Method::Fast, Method::Optimal, Method::BreadthFirst] {
        let (cube, options) = scrambled(2, 15, method);
        let stopped = Control::new().with_stop_check(|| true);
        let Err(SolveError::Stopped {
            best: Some(best), ..
        }) = SOLVER.solve(&cube, &options, &stopped)
        else {
            panic!("{method:?}")
        };
        assert!(best.length == 15 && !best.optimal && replay(&cube, &best).is_solved());
    }
}

#[test]
fn the_extra_search_shortens_answers_alike_with_any_threads() {
    let options = SolveOptions {
        extra_search: true,
        ..SolveOptions::default()
    };
    let t_perm = solve(&after(Size::THREE, T_PERM), &options);
    assert_eq!(t_perm.length, 11);

    let mut saved = 0;
    for seed in 0..10 {
        let cube = random(seed, FaceSet::ALL);
        let solution = solve(&cube, &options);
        saved += solve(&cube, &SolveOptions::default()).length - solution.length;
        assert_eq!(
            SOLVER.solve(&cube, &options, &Control::new().with_threads(3)),
            Ok(solution)
        );
    }
    assert!(saved >= 5, "{saved}");
}

#[test]
fn improving_never_gives_a_longer_answer() {
    for (metric, faces) in [(Metric::HalfTurn, "URFLB"), (Metric::QuarterTurn, "URFDLB")] {
        let usual = SolveOptions {
            metric,
            faces: faces.parse().unwrap(),
            ..SolveOptions::default()
        };
        let briefly = SolveOptions {
            improve_for: std::time::Duration::from_nanos(1),
            ..usual.clone()
        };
        for seed in 0..10 {
            let cube = random(seed, usual.faces);
            assert!(solve(&cube, &briefly).length <= solve(&cube, &usual).length);
        }
    }
}

#[test]
fn the_optimal_method_asks_for_a_table_only_where_it_needs_one() {
    for length in 9..=14 {
        let (cube, mut options) = scrambled(length as u64, length, Method::Optimal);
        options.only_ready_tables = true;
        if length <= 12 {
            options.known_solution = None;
        }
        let solution = solve(&cube, &options);
        assert!(solution.optimal && solution.length <= length);
    }

    let (cube, mut options) = scrambled(4, 15, Method::Optimal);
    options.only_ready_tables = true;
    let control = Control::new().with_memory_limit(600 << 20);
    let answer = SOLVER.solve(&cube, &options, &control);
    let Err(SolveError::TableNeeded {
        table,
        best: Some(best),
        ..
    }) = answer
    else {
        panic!("{answer:?}")
    };
    assert_eq!((table.as_str(), best.length), ("optimal-htm-500m", 15));
    options.at_least = 15;
    assert!(solve(&cube, &options).optimal);
    // A bound that a solution refutes proves nothing.
    options.at_least = 16;
    assert!(matches!(
        SOLVER.solve(&cube, &options, &control),
        Err(SolveError::TableNeeded { at_least: 9, .. })
    ));
}
