//! Finds the side on which a cube is furthest along, so that nobody's work is undone.

use std::cmp::Reverse;

use super::held_cube::{HeldCube, SIDES, next, rotation, turn};
use crate::Face::{self, D, U};
use crate::{Cube, Move};

/// The cube as it is held now, and the colour to build the first layer on.
pub(super) fn choose(cube: &Cube) -> (HeldCube, Face) {
    let choices = HeldCube::choices(cube)
        .into_iter()
        .flat_map(|held| Face::ALL.map(|colour| (held.clone(), colour)));
    let merit = |(held, colour): &(HeldCube, Face)| {
        let turned = held.after(&rotation(held.centres, |centres| {
            centres[D as usize] == *colour
        }));
        let turn = lining_up(&turned);
        let progress = progress(&turned.after(turn.as_slice()));
        // A few pieces are right by chance. Until a stage is finished, white is what every guide starts with.
        let head_start = if progress.contains(&4) {
            Some((progress, turn.is_none()))
        } else {
            None
        };
        Reverse((head_start, *colour == U, progress))
    };
    choices.min_by_key(merit).expect("a cube has six sides")
}

/// The turn of the bottom that puts the most of the cross under its centres, if any turn helps.
pub(super) fn lining_up(held: &HeldCube) -> Option<Move> {
    if !held.has_edges() {
        return None;
    }
    let solved = |quarters| {
        let turned = held.after(turn(D, quarters).as_slice());
        SIDES
            .into_iter()
            .filter(|&side| turned.is_solved([D, side]))
            .count()
    };
    let best = (0..4).min_by_key(|&quarters| Reverse(solved(quarters)))?;
    turn(D, best)
}

/// How many of the four pieces of each stage are done, as far as the first unfinished stage.
fn progress(held: &HeldCube) -> [usize; 5] {
    let count =
        |is_done: &dyn Fn(Face) -> bool| SIDES.into_iter().filter(|&side| is_done(side)).count();
    let corners = count(&|side| held.is_solved([D, side, next(side)]));
    let top_corners = count(&|side| held.piece([U, side, next(side)])[0] == U);
    let mut counts = if held.has_edges() {
        [
            count(&|side| held.is_solved([D, side])),
            corners,
            count(&|side| held.is_solved([side, next(side)])),
            count(&|side| held.piece([U, side])[0] == U),
            top_corners,
        ]
    } else {
        [corners, top_corners, 0, 0, 0]
    };
    if let Some(unfinished) = counts.iter().position(|&count| count < 4) {
        counts[unfinished + 1..].fill(0);
    }
    counts
}
