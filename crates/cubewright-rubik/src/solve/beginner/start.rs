//! Finds the side on which a cube is furthest along, so that nobody's work is undone.

use std::cmp::Reverse;

use super::held_cube::{Grip, SIDES, next, rotation, turn};
use crate::Face::{self, D, U};
use crate::{Cube, Move};

/// The cube's grip as it is held now, and the colour to build the first layer on.
pub(super) fn choose(cube: &Cube) -> (Grip, Face) {
    let choices = Grip::choices(cube)
        .into_iter()
        .flat_map(|grip| Face::ALL.map(|colour| (grip.clone(), colour)));
    let merit = |(grip, colour): &(Grip, Face)| {
        let turned = grip.after(&rotation(grip.centres, |centres| {
            centres[D as usize] == *colour
        }));
        let (progress, is_lined_up) = match lining_up(&turned) {
            Some(turn) => (progress(&turned.after(&[turn])), false),
            None => (progress(&turned), true),
        };
        // A few pieces are right by chance. Until a stage is finished, white is what every guide starts with.
        let has_finished_a_stage = progress.contains(&4);
        Reverse((
            has_finished_a_stage.then_some((progress, is_lined_up)),
            *colour == U,
            progress,
        ))
    };
    choices.min_by_key(merit).expect("a cube has six sides")
}

/// The turn of the bottom that puts the most of the cross under its centres, if any turn helps.
pub(super) fn lining_up(grip: &Grip) -> Option<Move> {
    let solved = |quarters| {
        let turned = grip.after(turn(D, quarters).as_slice());
        SIDES
            .into_iter()
            .filter(|&side| turned.is_solved([D, side]))
            .count()
    };
    let best = (0..4)
        .filter(|_| grip.has_edges())
        .min_by_key(|&quarters| Reverse(solved(quarters)))?;
    turn(D, best)
}

/// How many of the four pieces of each stage are done, as far as the first unfinished stage.
fn progress(grip: &Grip) -> [usize; 5] {
    let count =
        |is_done: &dyn Fn(Face) -> bool| SIDES.into_iter().filter(|&side| is_done(side)).count();
    let corners = count(&|side| grip.is_solved([D, side, next(side)]));
    let top_corners = count(&|side| grip.piece([U, side, next(side)])[0] == U);
    let mut counts = match grip.has_edges() {
        true => [
            count(&|side| grip.is_solved([D, side])),
            corners,
            count(&|side| grip.is_solved([side, next(side)])),
            count(&|side| grip.piece([U, side])[0] == U),
            top_corners,
        ],
        false => [corners, top_corners, 0, 0, 0],
    };
    let unfinished = counts
        .iter()
        .position(|&count| count < 4)
        .unwrap_or(counts.len());
    counts
        .iter_mut()
        .skip(unfinished + 1)
        .for_each(|count| *count = 0);
    counts
}
