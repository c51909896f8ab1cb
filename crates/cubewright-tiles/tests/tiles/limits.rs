//! What is not the search itself obeys a `Control` too.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cubewright_tiles::{
    Control, DesignError, DesignOptions, Difficulty, Stopped, design, read_pieces_within,
};

use crate::{designed_sets, funny_cube, puzzle};

/// The work asks whether to stop at least `least` times, and ends at the first yes, early or late.
fn assert_stops(least: usize, work: impl Fn(&Control) -> Option<Stopped>) {
    let run_until = |stop_at: usize| {
        let asked = Arc::new(AtomicUsize::new(0));
        let counter = asked.clone();
        let should_stop = move || counter.fetch_add(1, Ordering::Relaxed) >= stop_at;
        let stopped = work(&Control::new().with_stop_check(should_stop));
        (stopped, asked.load(Ordering::Relaxed))
    };
    let (stopped, questions) = run_until(usize::MAX);
    assert!(stopped.is_none() && questions >= least, "{questions}");
    for stop_at in [0, questions / 2, questions - 1] {
        assert_eq!(
            run_until(stop_at),
            (Some(Stopped::Interrupted), stop_at + 1)
        );
    }
}

#[test]
fn explaining_stops() {
    let mut pieces = funny_cube();
    pieces[5] = pieces[0];
    let puzzle = puzzle(&pieces, "#", false);
    assert_stops(50, |control| puzzle.explain(control).stopped);
}

#[test]
fn statistics_stop() {
    let puzzle = puzzle(&funny_cube(), "#", true);
    assert_stops(10, |control| puzzle.statistics_within(control).err());
}

#[test]
fn designing_stops() {
    let options = DesignOptions::default().with_difficulty(Difficulty::Medium);
    assert_stops(10, |control| match design(&options, control) {
        Err(DesignError::Stopped(stopped)) => Some(stopped),
        _ => None,
    });
}

#[test]
fn reading_stops_in_every_form() {
    let forms = [
        "010\n111\n010\n\n",
        " #\n###\n #\n\n",
        "[[0,1,0],[1,1,1],[0,1,0]]\n",
        "P←3 3⍴0 1 0 1 1 1 0 1 0\n",
    ];
    for piece in forms {
        let text = piece.repeat(300);
        assert_stops(300, |control| read_pieces_within(&text, control).err());
        let small = Control::new().with_memory_limit(text.len() as u64);
        assert_eq!(read_pieces_within(&text, &small), Err(Stopped::MemoryLimit));
    }
}

#[test]
fn an_index_that_cannot_fit_is_refused_before_any_search() {
    let puzzle = puzzle(&designed_sets(0..4), "##", true);
    let count = puzzle.count(&Control::new().with_memory_limit(10_000));
    assert_eq!(
        (count.stopped, count.nodes),
        (Some(Stopped::MemoryLimit), 0)
    );
}
