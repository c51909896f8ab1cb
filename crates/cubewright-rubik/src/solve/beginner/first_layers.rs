//! The next step towards the cross, the first layer and the middle layer.
//!
//! Each takes the piece that is easiest to place, and takes a piece out of a wrong place only when
//! no other is waiting.

use super::algorithms::{FRONT_TRIGGER, LEFT_INSERT, RIGHT_INSERT, RIGHT_TRIGGER, ROLL_OVER};
use super::held_cube::{SIDES, left_of, next, quarters, turn};
use super::start::lining_up;
use super::teacher::{Advice, Teacher, top_turn, turn_top_until};
use crate::Face::{self, D, F, L, R, U};

/// Advice about a piece that is on its way to its place.
fn placing<const N: usize>(teacher: &Teacher<'_>, piece: [Face; N]) -> Advice {
    let grip = &teacher.grip;
    Advice {
        stickers: grip.stickers(grip.find(piece)).into(),
        goal: grip.stickers(piece).into(),
        ..Advice::default()
    }
}

/// Advice about a piece that must leave the place where it is.
fn freeing<const N: usize>(teacher: &Teacher<'_>, place: [Face; N]) -> Advice {
    Advice {
        stickers: teacher.grip.stickers(place).into(),
        ..Advice::default()
    }
}

pub(super) fn cross_edge(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let grip = &teacher.grip;
    let first = teacher.name(D);
    if let Some(turn) = lining_up(grip) {
        let fits = |side: &Face| grip.after(&[turn]).is_solved([D, *side]);
        let sides: Vec<Face> = SIDES.into_iter().filter(fits).collect();
        return Some(Advice {
            explanation: format!(
                "The {} is at the bottom with {first} down, but not under the {} centre. Turn the bottom until it is.",
                teacher.piece_name(&[D, sides[0]]),
                teacher.name(sides[0]),
            ),
            stickers: sides
                .iter()
                .flat_map(|&side| grip.stickers(grip.find([D, side])))
                .collect(),
            goal: grip.stickers([D, sides[0]]).into(),
            turns: vec![Some(turn)],
            algorithm: None,
        });
    }
    let effort = |&side: &Face| match grip.find([D, side]) {
        [U, _] => 0,
        [D, _] | [_, D] => 4,
        [_, U] => 3,
        [_, on] => 1 + usize::from(on != side),
    };
    let side = SIDES
        .into_iter()
        .filter(|&side| !grip.is_solved([D, side]))
        .min_by_key(effort)?;
    Some(match grip.find([D, side]) {
        [U, _] | [_, U] => cross_edge_from_top(teacher, side),
        [D, on] | [on, D] => cross_edge_out(teacher, on),
        [_, on] => cross_edge_from_middle(teacher, side, on),
    })
}

fn cross_edge_from_top(teacher: &mut Teacher<'_>, side: Face) -> Advice {
    teacher.face(side);
    let edge = teacher.piece_name(&[D, F]);
    let first = teacher.name(D);
    let front = teacher.name(F);
    let (explanation, turns) = match teacher.grip.find([D, F]) {
        [U, on] => {
            let set_up =
                turn_top_until(top_turn(on, F), "it", &format!("above the {front} centre"));
            let how = "give the front a half turn to take it down";
            (
                format!("The {edge} is on top with {first} up. {set_up} {how}."),
                vec![top_turn(on, F), turn(F, 2)],
            )
        }
        [on, _] => {
            let set_up = turn_top_until(top_turn(on, R), "it", "on the right");
            let how = "bring it down with the right side, turn the front to put it in, and turn the right side back";
            (
                format!(
                    "The {edge} is on top with {first} to the side, so it must flip on its way. {set_up} {how}."
                ),
                vec![top_turn(on, R), turn(R, -1), turn(F, 1), turn(R, 1)],
            )
        }
    };
    Advice {
        explanation,
        turns,
        ..placing(teacher, [D, F])
    }
}

fn cross_edge_from_middle(teacher: &mut Teacher<'_>, side: Face, on: Face) -> Advice {
    let colour = teacher.grip.centre(side);
    teacher.face(on);
    let grip = &teacher.grip;
    let side = teacher.grip.home(colour);
    let down = turn(F, if grip.find([D, side])[0] == R { 1 } else { -1 });
    let away = turn(D, -quarters(side, F));
    let back = turn(D, quarters(side, F));
    let (how, turns) = if side == F {
        (
            "Turn the front to take it down to its place.".to_owned(),
            vec![down],
        )
    } else if SIDES.into_iter().any(|side| grip.is_solved([D, side])) {
        let how = "Turn the bottom to bring its gap to the front, turn the front to take it down, and turn the \
                   bottom back.";
        (how.to_owned(), vec![away, down, back])
    } else {
        let centre = teacher.name(side);
        (
            format!(
                "Turn the front to take it down, then the bottom until it is under the {centre} centre."
            ),
            vec![down, back],
        )
    };
    let edge = teacher.piece_name(&[D, side]);
    let front = teacher.name(side);
    let explanation = format!("The {edge} is in the middle layer, with {front} facing you. {how}");
    Advice {
        explanation,
        turns,
        ..placing(teacher, [D, side])
    }
}

fn cross_edge_out(teacher: &mut Teacher<'_>, on: Face) -> Advice {
    teacher.face(on);
    let (how, edge, quarters) = match teacher.grip.piece([D, F]) {
        [D, side] => (
            "under the wrong centre. Give the front a half turn to take it to the top",
            [D, side],
            2,
        ),
        [side, _] => (
            "the wrong way round. Turn the front to take it to the middle layer",
            [D, side],
            -1,
        ),
    };
    Advice {
        explanation: format!(
            "The {} is at the bottom, but {how}.",
            teacher.piece_name(&edge)
        ),
        turns: vec![turn(F, quarters)],
        ..freeing(teacher, [D, F])
    }
}

pub(super) fn corner(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let grip = &teacher.grip;
    let effort = |&side: &Face| match grip.find([D, side, next(side)]) {
        at if at.contains(&D) => 2,
        [U, ..] => 1,
        _ => 0,
    };
    let side = SIDES
        .into_iter()
        .filter(|&side| !grip.is_solved([D, side, next(side)]))
        .min_by_key(effort)?;
    // The side that is in front when a corner's place is at the front right.
    let slot = |at: [Face; 3]| match at {
        [U | D, a, b] | [a, U | D, b] | [a, b, _] => left_of(a, b),
    };
    let at = grip.find([D, side, next(side)]);
    let name = teacher.piece_name(&[D, side, next(side)]);
    if at.contains(&D) {
        let fault = if slot(at) == side {
            "in its place, but twisted"
        } else {
            "in another corner's place"
        };
        teacher.face(slot(at));
        return Some(Advice {
            explanation: format!(
                "The {name}, at the bottom front right, is {fault}. Lift it to the top with the right trigger."
            ),
            algorithm: Some(&RIGHT_TRIGGER),
            ..freeing(teacher, [D, F, R])
        });
    }
    teacher.face(side);
    let set_up = top_turn(slot(teacher.grip.find([D, F, R])), F);
    let (faces, algorithm) = match teacher.grip.after(set_up.as_slice()).find([D, F, R])[0] {
        R => ("right", &*RIGHT_TRIGGER),
        F => ("you", &*FRONT_TRIGGER),
        _ => ("up", &*ROLL_OVER),
    };
    let explanation = format!(
        "The {name} is on top, and belongs at the bottom front right. {} above that place. There its {} side faces \
         {faces}, so put it in with the {}.",
        if set_up.is_some() {
            "Turn the top until it is"
        } else {
            "It is already"
        },
        teacher.name(D),
        algorithm.name,
    );
    Some(Advice {
        explanation,
        turns: vec![set_up],
        algorithm: Some(algorithm),
        ..placing(teacher, [D, F, R])
    })
}

pub(super) fn middle_edge(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let grip = &teacher.grip;
    let on_top = SIDES
        .into_iter()
        .map(|side| grip.piece([side, U]))
        .filter(|piece| !piece.contains(&U));
    let Some([outer, upper]) = on_top.min_by_key(|piece| piece[0] != F) else {
        return middle_edge_out(teacher);
    };
    teacher.face(outer);
    let (other, away, algorithm) = if upper == next(outer) {
        (R, L, &*RIGHT_INSERT)
    } else {
        (L, R, &*LEFT_INSERT)
    };
    let set_up = top_turn(teacher.grip.find([F, other])[0], away);
    let explanation = format!(
        "The {} is on top with {} to the side, so that centre is in front, and the edge belongs on its {}. {} \
         put it in with the {}.",
        teacher.piece_name(&[F, other]),
        teacher.name(F),
        other.name(),
        turn_top_until(
            set_up,
            "the edge",
            &format!("on the {}, away from its place", away.name())
        ),
        algorithm.name,
    );
    Some(Advice {
        explanation,
        turns: vec![set_up],
        algorithm: Some(algorithm),
        ..placing(teacher, [F, other])
    })
}

fn middle_edge_out(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let grip = &teacher.grip;
    let is_stuck = |edge: [Face; 2]| !grip.is_solved(edge) && !grip.piece(edge).contains(&U);
    let side = SIDES
        .into_iter()
        .find(|&side| is_stuck([side, next(side)]))?;
    teacher.face(side);
    let piece = teacher.grip.piece([F, R]);
    let fault = if piece == [R, F] {
        "in its place, but flipped"
    } else {
        "in another edge's place"
    };
    Some(Advice {
        explanation: format!(
            "The {}, at the front right, is {fault}. Push it out to the top with the right insert.",
            teacher.piece_name(&piece)
        ),
        algorithm: Some(&RIGHT_INSERT),
        ..freeing(teacher, [F, R])
    })
}
