//! The next step towards the first layer's corners and the middle layer.
//!
//! Each takes the piece that is easiest to place, and takes a piece out of a wrong place only when
//! no other is waiting.

use super::algorithms::{
    Algorithm, FRONT_TRIGGER, LEFT_INSERT, RIGHT_INSERT, RIGHT_TRIGGER, ROLL_OVER,
};
use super::held_cube::{SIDES, left_of, next, quarters, turn};
use super::start::lining_up;
use super::teacher::{Advice, Teacher, top_turn, turn_top_until};
use crate::Face::{self, B, D, F, L, R, U};
use crate::Move;

/// The triggers work at the front right, so a turn of the bottom brings each corner's place there.
/// That saves turning the whole cube, and the bottom is lined up again after the last corner.
pub(super) fn corner(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let effort = |&side: &Face| match held.find([D, side, next(side)]) {
        at if at.contains(&D) => 2,
        [U, ..] => 1,
        _ => 0,
    };
    let unsolved = SIDES
        .into_iter()
        .filter(|&side| !held.is_solved([D, side, next(side)]));
    let Some(side) = unsolved.min_by_key(effort) else {
        return line_up_first_layer(teacher);
    };
    let corner = [D, side, next(side)];
    let at = held.find(corner);
    if at.contains(&D) {
        return Some(corner_out(teacher, corner, at));
    }

    let bottom_turn = bottom_turn(side);
    let set_up = top_turn(slot(at), F);
    let (faces, algorithm) = match held.after(set_up.as_slice()).find(corner)[0] {
        R => ("right", &*RIGHT_TRIGGER),
        F => ("you", &*FRONT_TRIGGER),
        _ => ("up", &*ROLL_OVER),
    };
    let between = format!(
        "between {} and {} in the bottom layer",
        teacher.name(side),
        teacher.name(next(side))
    );
    let place = match bottom_turn {
        Some(_) => format!("Turn the bottom until its place, {between}, is at the front right."),
        None => format!("Its place, {between}, is at the front right."),
    };
    let above = match set_up {
        Some(_) => "Turn the top until the corner is above that place.",
        None => "The corner is already above that place.",
    };
    let explanation = format!(
        "The {} is on top. {place} {above} There its {} side faces {faces}, so put it in with the {}.",
        teacher.piece_name(&corner),
        teacher.name(D),
        algorithm.name,
    );
    Some(Advice {
        explanation,
        stickers: held.stickers(at).into(),
        goal: held.stickers([D, F, R]).into(),
        bottom_turn,
        turns: vec![set_up],
        algorithm: Some(algorithm),
    })
}

/// The side that is in front when a corner's place is at the front right, or above there.
fn slot(at: [Face; 3]) -> Face {
    match at {
        [U | D, a, b] | [a, U | D, b] | [a, b, _] => left_of(a, b),
    }
}

/// The turn of the bottom that carries a side to the front.
fn bottom_turn(side: Face) -> Option<Move> {
    turn(D, -quarters(side, F))
}

fn corner_out(teacher: &Teacher<'_>, corner: [Face; 3], at: [Face; 3]) -> Advice {
    let fault = if slot(at) == corner[1] {
        "in its place, but twisted"
    } else {
        "in another corner's place"
    };
    let bottom_turn = bottom_turn(slot(at));
    let set_up = match bottom_turn {
        Some(_) => "Turn the bottom until it is at the front right, then",
        None => "It is at the front right, so",
    };
    let name = teacher.piece_name(&corner);
    Advice {
        explanation: format!(
            "The {name} is at the bottom, {fault}. {set_up} lift it to the top with the right trigger."
        ),
        bottom_turn,
        algorithm: Some(&RIGHT_TRIGGER),
        ..teacher.freeing(at)
    }
}

fn line_up_first_layer(teacher: &mut Teacher<'_>) -> Option<Advice> {
    teacher.go_by_the_centres();
    let held = &teacher.held;
    let turn = lining_up(held)?;
    Some(Advice {
        explanation: format!(
            "The {} layer is complete. Turn the bottom until its sides match the centres.",
            teacher.name(D)
        ),
        stickers: SIDES
            .into_iter()
            .flat_map(|side| {
                [
                    &held.stickers([D, side])[..],
                    &held.stickers([D, side, next(side)]),
                ]
                .concat()
            })
            .collect(),
        turns: vec![Some(turn)],
        ..Advice::default()
    })
}

pub(super) fn middle_edge(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let on_top = SIDES
        .into_iter()
        .map(|side| held.piece([side, U]))
        .filter(|piece| !piece.contains(&U));
    let Some([outer, upper]) = on_top.min_by_key(|piece| piece[0] != F) else {
        return middle_edge_out(teacher);
    };
    teacher.face(outer);
    let other = if upper == next(outer) { R } else { L };
    let away = other.opposite();
    let algorithm = insert_towards(other);
    let set_up = top_turn(teacher.held.find([F, other])[0], away);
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
        ..teacher.placing([F, other])
    })
}

fn middle_edge_out(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let is_stuck = |edge: [Face; 2]| !held.is_solved(edge) && !held.piece(edge).contains(&U);
    // Either insert pushes an edge out, so both places at the front will do.
    let side = [F, L, R, B]
        .into_iter()
        .find(|&side| is_stuck([side, next(side)]))?;
    let other = if side == L { L } else { R };
    if side != L {
        teacher.face(side);
    }
    let piece = teacher.held.piece([F, other]);
    let fault = if piece == [other, F] {
        "in its place, but flipped"
    } else {
        "in another edge's place"
    };
    let algorithm = insert_towards(other);
    Some(Advice {
        explanation: format!(
            "The {}, at the front {}, is {fault}. Push it out to the top with the {}.",
            teacher.piece_name(&piece),
            other.name(),
            algorithm.name,
        ),
        algorithm: Some(algorithm),
        ..teacher.freeing([F, other])
    })
}

fn insert_towards(side: Face) -> &'static Algorithm {
    if side == R {
        &RIGHT_INSERT
    } else {
        &LEFT_INSERT
    }
}
