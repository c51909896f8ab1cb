//! The next step towards the cross. It needs no algorithm, so any side is turned where it lies and
//! the cube stays as it is held.

use super::held_cube::{SIDES, next, quarters, turn};
use super::start::lining_up;
use super::teacher::{Advice, Teacher, top_turn, turn_top_until};
use crate::Face::{self, D, L, R, U};

/// Takes the edge that is easiest to place, and one out of a wrong place only when no other waits.
pub(super) fn edge(teacher: &mut Teacher<'_>) -> Option<Advice> {
    let held = &teacher.held;
    let first = teacher.name(D);
    if let Some(turn) = lining_up(held) {
        let fits = |side: &Face| held.after(&[turn]).is_solved([D, *side]);
        let sides: Vec<Face> = SIDES.into_iter().filter(fits).collect();
        return Some(Advice {
            explanation: format!(
                "The {} is at the bottom with {first} down, but not under the {} centre. Turn the bottom until it is.",
                teacher.piece_name(&[D, sides[0]]),
                teacher.name(sides[0]),
            ),
            stickers: sides
                .iter()
                .flat_map(|&side| held.stickers(held.find([D, side])))
                .collect(),
            goal: held.stickers([D, sides[0]]).into(),
            turns: vec![Some(turn)],
            ..Advice::default()
        });
    }
    let effort = |&side: &Face| match held.find([D, side]) {
        [U, _] => 0,
        [D, _] | [_, D] => 4,
        [_, U] => 3,
        [_, on] => 1 + usize::from(on != side),
    };
    let side = SIDES
        .into_iter()
        .filter(|&side| !held.is_solved([D, side]))
        .min_by_key(effort)?;
    Some(match held.find([D, side]) {
        [U, _] | [_, U] => from_top(teacher, side),
        [D, on] | [on, D] => out_of_bottom(teacher, on),
        [_, on] => from_middle(teacher, side, on),
    })
}

/// What the lesson calls a side that is to be turned.
fn side_name(side: Face) -> String {
    match side {
        L | R => format!("{} side", side.name()),
        _ => side.name().to_owned(),
    }
}

fn from_top(teacher: &Teacher<'_>, side: Face) -> Advice {
    let edge = teacher.piece_name(&[D, side]);
    let first = teacher.name(D);
    let own = side_name(side);
    let mut advice = teacher.placing([D, side]);
    match teacher.held.find([D, side]) {
        [U, on] => {
            let above = format!("above the {} centre", teacher.name(side));
            let set_up = turn_top_until(top_turn(on, side), "it", &above);
            advice.explanation = format!(
                "The {edge} is on top with {first} up. {set_up} give the {own} a half turn to take it down."
            );
            advice.turns = vec![top_turn(on, side), turn(side, 2)];
        }
        [on, _] => {
            let beside = next(side);
            let other = side_name(beside);
            let set_up = turn_top_until(
                top_turn(on, beside),
                "it",
                &format!("at the {}", beside.name()),
            );
            advice.explanation = format!(
                "The {edge} is on top with {first} to the side, so it must flip on its way. {set_up} bring it \
                 down with the {other}, turn the {own} to put it in, and undo the turn of the {other}."
            );
            advice.turns = vec![
                top_turn(on, beside),
                turn(beside, -1),
                turn(side, 1),
                turn(beside, 1),
            ];
        }
    }
    advice
}

/// The edge belongs under `side`, and its sticker of that colour lies `on` a side.
fn from_middle(teacher: &Teacher<'_>, side: Face, on: Face) -> Advice {
    let held = &teacher.held;
    let down = turn(
        on,
        if held.find([D, side])[0] == next(on) {
            1
        } else {
            -1
        },
    );
    let away = turn(D, -quarters(side, on));
    let back = turn(D, quarters(side, on));
    let colour = teacher.name(side);
    let turned = side_name(on);
    let mut advice = teacher.placing([D, side]);
    let how = if side == on {
        advice.turns = vec![down];
        format!("Turn the {turned} to take it down to its place.")
    } else if SIDES.into_iter().any(|side| held.is_solved([D, side])) {
        advice.turns = vec![away, down, back];
        format!(
            "Turn the bottom to bring its gap to the {turned}, turn the {turned} to take it down, and undo the \
             turn of the bottom."
        )
    } else {
        advice.turns = vec![down, back];
        format!(
            "Turn the {turned} to take it down, then the bottom until it is under the {colour} centre."
        )
    };
    let edge = teacher.piece_name(&[D, side]);
    advice.explanation =
        format!("The {edge} is in the middle layer, with {colour} on the {turned}. {how}");
    advice
}

fn out_of_bottom(teacher: &Teacher<'_>, on: Face) -> Advice {
    let turned = side_name(on);
    let mut advice = teacher.freeing([D, on]);
    match teacher.held.piece([D, on]) {
        [D, side] => {
            let edge = teacher.piece_name(&[D, side]);
            advice.explanation = format!(
                "The {edge} is at the bottom, but under the wrong centre. Give the {turned} a half turn to take \
                 it to the top."
            );
            advice.turns = vec![turn(on, 2)];
        }
        [side, _] => {
            let edge = teacher.piece_name(&[D, side]);
            advice.explanation = format!(
                "The {edge} is at the bottom, but the wrong way round. Turn the {turned} to take it to the \
                 middle layer."
            );
            advice.turns = vec![turn(on, -1)];
        }
    }
    advice
}
