//! Listings of puzzles in which the tree search alone finds no solution.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use cubewright_voxel::{Cell, Symmetry};

use super::{counts, listing, reloaded, threads};
use crate::{Event, Found, Puzzle, Search, StopSwitch, Stopped};

/// Each must be right, and none a rotation or a reflection of another.
fn assert_distinct(puzzle: &Puzzle, listed: &[Found]) {
    let mut seen = BTreeSet::new();
    for found in listed {
        assert_eq!(puzzle.check(&found.solution), Ok(()));
        let image = |symmetry: Symmetry| {
            let corner = Cell::bounds(
                puzzle
                    .target()
                    .cells()
                    .iter()
                    .map(|&cell| symmetry.apply(cell)),
            )
            .unwrap()
            .0;
            let turned = |cells: &[Cell]| -> BTreeSet<Cell> {
                cells
                    .iter()
                    .map(|&cell| symmetry.apply(cell) - corner)
                    .collect()
            };
            found
                .solution
                .pieces
                .iter()
                .map(|placed| turned(&placed.cells))
                .collect::<BTreeSet<_>>()
        };
        assert!(seen.insert(Symmetry::all().map(image).min()));
    }
}

#[test]
fn more_solutions_come_with_each_resume() {
    let puzzle = Puzzle::from_shorthand("6x6x6", "108 domino").unwrap();
    let mut search = Search::new(&puzzle);
    let mut all = Vec::new();
    for limit in [1, 2, 110, 7] {
        search = search.with_limit(limit);
        let (listed, outcome) = listing(&search, &threads(1));
        assert_eq!((listed.len() as u64, outcome.stopped), (limit, None));
        all.extend(listed);
        search.state = Some(reloaded(&outcome.state));
    }
    assert_distinct(&puzzle, &all);
}

#[test]
fn a_listing_without_a_limit_starts_at_once() {
    let puzzle = Puzzle::from_shorthand("30x30", "450 domino").unwrap();
    let mut listed = Vec::new();
    let outcome = Search::new(&puzzle).list(&threads(2), |event| {
        if let Event::Solution(found) = event {
            listed.push(found);
        }
        if listed.len() == 20 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert!(!outcome.unwrap().state.is_complete());
    assert_distinct(&puzzle, &listed);
}

#[test]
fn the_tree_search_completes_what_the_randomised_methods_began() {
    // A strip with one tiling, and a tray of 2 x 5 with eight.
    let row = format!("{}.#####", "#".repeat(52));
    let text = format!(
        "target = \"{row}\\n{}.#####\"\n[[piece]]\ncount = 31\nshape = '##'",
        ".".repeat(52)
    );
    let puzzle = Puzzle::from_toml(&text).unwrap();
    let (mut listed, outcome) = listing(&Search::new(&puzzle).with_limit(3), &threads(1));
    assert_eq!(outcome.state.early.len(), 3);
    let (rest, outcome) = listing(&Search::new(&puzzle).with_state(outcome.state), &threads(1));
    listed.extend(rest);
    assert_eq!((listed.len(), counts(&outcome.state)), (8, (8, 8)));
    assert_eq!(
        listed
            .iter()
            .map(|found| &found.solution)
            .collect::<BTreeSet<_>>()
            .len(),
        8
    );
}

#[test]
fn no_solution_is_sent_after_an_interrupt() {
    let puzzle = Puzzle::built_in("soma").unwrap();
    let switch = StopSwitch::new();
    let mut sent = 0;
    let outcome = Search::new(&puzzle).list(&threads(2).with_stop_switch(switch.clone()), |_| {
        sent += 1;
        if sent == 10 {
            switch.stop();
        }
        ControlFlow::Continue(())
    });
    let outcome = outcome.unwrap();
    assert_eq!((sent, outcome.stopped), (10, Some(Stopped::Interrupted)));
    assert_eq!(
        listing(&Search::new(&puzzle).with_state(outcome.state), &threads(1))
            .0
            .len(),
        230
    );
}
