//! The next step in each of the four stages of the last layer, by the rules that a learner can see.

use super::algorithms::{
    A_PERM, ANTICLOCKWISE_U_PERM, CLOCKWISE_U_PERM, HOOK_FLIP, LINE_FLIP, SUNE,
};
use super::held_cube::{HeldCube, SIDES, next, turn};
use super::teacher::{Advice, Teacher, top_turn, turn_top_until};
use crate::Face::{self, B, F, L, R, U};
use crate::Move;
use crate::text::diagnostics::listed;

/// The least turn of the top after which the cube looks as wanted.
fn set_up(held: &HeldCube, wanted: impl Fn(&HeldCube) -> bool) -> Option<Move> {
    let mut turns = [0, 1, 3, 2].into_iter().map(|quarters| turn(U, quarters));
    turns
        .find(|turn| wanted(&held.after(turn.as_slice())))
        .expect("the rules cover every last layer")
}

fn top_edges() -> [[Face; 2]; 4] {
    SIDES.map(|side| [U, side])
}

fn top_corners() -> [[Face; 3]; 4] {
    SIDES.map(|side| [U, side, next(side)])
}

/// The stickers in these places that have the top's colour.
fn top_coloured<const N: usize>(held: &HeldCube, places: [[Face; N]; 4]) -> Vec<usize> {
    let stickers = places.into_iter().flat_map(|place| held.stickers(place));
    stickers
        .filter(|&at| held.cube.stickers()[at] == held.centre(U))
        .collect()
}

fn faces_up<const N: usize>(held: &HeldCube, place: [Face; N]) -> bool {
    held.piece(place)[0] == U
}

/// The top pieces in these places by their other colours, as in `green and red`.
fn sides_named<const N: usize>(
    teacher: &Teacher<'_>,
    places: impl IntoIterator<Item = [Face; N]>,
) -> String {
    listed(places.into_iter().map(|place| {
        let others = teacher
            .held
            .piece(place)
            .into_iter()
            .filter(|&face| face != U);
        [U].into_iter()
            .chain(others)
            .map(|face| teacher.name(face))
            .collect::<Vec<_>>()
            .join("-")
    }))
}

pub(super) fn cross(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let last = teacher.name(U);
    let flipped: Vec<[Face; 2]> = top_edges()
        .into_iter()
        .filter(|&edge| !faces_up(held, edge))
        .collect();
    let with_up = |sides: [Face; 2]| {
        set_up(held, |held| {
            sides.iter().all(|&side| faces_up(held, [U, side]))
        })
    };
    let (explanation, turn, algorithm) = match flipped[..] {
        [] => return None,
        [[_, a], [_, b]] => {
            let (shape, sides, so, algorithm) = if a == b.opposite() {
                ("line", [L, R], "running from left to right", &*LINE_FLIP)
            } else {
                ("hook", [B, L], "at the back and the left", &*HOOK_FLIP)
            };
            let turn = with_up(sides);
            let edges = sides_named(teacher, flipped);
            let set_up = turn_top_until(turn, &format!("the {shape}"), so);
            let explanation = format!(
                "Two edges make a {last} {shape} on top, and the {edges} edges are flipped. {set_up} do the {} to \
                 turn those two over.",
                algorithm.name
            );
            (explanation, turn, algorithm)
        }
        _ => {
            let explanation =
                format!("No edge has {last} on top. Do the line flip to turn two of them over.");
            (explanation, None, &*LINE_FLIP)
        }
    };
    let stickers = top_coloured(held, top_edges());
    Some(Advice {
        explanation,
        stickers,
        turns: vec![turn],
        algorithm: Some(algorithm),
        ..Advice::default()
    })
}

pub(super) fn face(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let last = teacher.name(U);
    let facing_up = |held: &HeldCube| {
        top_corners()
            .into_iter()
            .filter(|&corner| faces_up(held, corner))
            .count()
    };
    let (count, towards, way) = match facing_up(held) {
        0 => ("No corner has", 2, "to the left"),
        1 => ("One corner has", 0, "up"),
        2 => ("Two corners have", 1, "you"),
        _ => return None,
    };
    let turn = set_up(held, |held| held.piece([U, F, L])[towards] == U);
    let mut turned = held.after(turn.as_slice());
    let corner = [U].into_iter().chain(
        turned
            .piece([U, F, L])
            .into_iter()
            .filter(|&face| face != U),
    );
    let corner = teacher.piece_name(&corner.collect::<Vec<_>>());
    let set_up = turn_top_until(
        turn,
        "the front left corner",
        &format!("one with {last} facing {way} (here the {corner})"),
    );
    turned.apply(&SUNE.moves);
    let result = if facing_up(&turned) == 4 {
        "That finishes the face."
    } else {
        "Then count again."
    };
    Some(Advice {
        explanation: format!(
            "{count} {last} on top. {set_up} do the Sune to twist the other three. {result}"
        ),
        stickers: top_coloured(held, top_corners()),
        turns: vec![turn],
        algorithm: Some(&SUNE),
        ..Advice::default()
    })
}

pub(super) fn corners(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let pair_on = |side: Face| {
        [next(side), next(side).opposite()].map(|beside| held.piece([side, U, beside])[0])
    };
    let pairs: Vec<Face> = SIDES
        .into_iter()
        .filter(|&side| pair_on(side)[0] == pair_on(side)[1])
        .collect();
    let (explanation, turn, algorithm) = match pairs[..] {
        [] => {
            let explanation = "No side has two top corners of the same colour. Do the A perm, which moves three \
                               corners round, to make such a pair.";
            (explanation.to_owned(), None, Some(&*A_PERM))
        }
        [side] => {
            let colour = teacher.name(pair_on(side)[0]);
            let turn = top_turn(side, B);
            let explanation = format!(
                "Two top corners show {colour} on the same side, so they are right for each other and the other two \
                 are not. {} do the A perm to put all four in order.",
                turn_top_until(turn, &format!("the {colour} pair"), "at the back")
            );
            (explanation, turn, Some(&*A_PERM))
        }
        _ => {
            let explanation =
                "The four top corners are in order. Turn the top until they match the layer below.";
            (
                explanation.to_owned(),
                Some(top_turn(F, pair_on(F)[0])?),
                None,
            )
        }
    };
    let stickers = top_corners()
        .into_iter()
        .flat_map(|corner| held.stickers(corner))
        .collect();
    Some(Advice {
        explanation,
        stickers,
        turns: vec![turn],
        algorithm,
        ..Advice::default()
    })
}

pub(super) fn edges(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let solved: Vec<Face> = SIDES
        .into_iter()
        .filter(|&side| teacher.held.is_solved([U, side]))
        .collect();
    let (explanation, algorithm) = match solved[..] {
        [] => {
            let explanation = "No top edge is in its place. Do the clockwise U perm, which moves three edges round, \
                               to put one right.";
            (explanation.to_owned(), &*CLOCKWISE_U_PERM)
        }
        [side] => {
            teacher.face(side.opposite());
            let piece = teacher.held.piece([U, F]);
            let algorithm = if piece[1] == L {
                &*CLOCKWISE_U_PERM
            } else {
                &*ANTICLOCKWISE_U_PERM
            };
            let explanation = format!(
                "The {} side is finished, so it is at the back. The {} is in front and belongs on the {}, so do the \
                 {} to move the last three edges round.",
                teacher.name(B),
                teacher.piece_name(&piece),
                piece[1].name(),
                algorithm.name,
            );
            (explanation, algorithm)
        }
        _ => return None,
    };
    let held = &teacher.held;
    let unsolved = top_edges()
        .into_iter()
        .filter(|&edge| !held.is_solved(edge));
    let stickers = unsolved.flat_map(|edge| held.stickers(edge)).collect();
    Some(Advice {
        explanation,
        stickers,
        algorithm: Some(algorithm),
        ..Advice::default()
    })
}
