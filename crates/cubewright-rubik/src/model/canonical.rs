//! Sequences of turns: which are wasteful, and the one way to write the others.

use crate::Metric;
use crate::model::cubie::FaceTurn;

/// Whether `last` and then `turn` could be done in fewer moves.
#[inline]
pub(crate) fn cancels(metric: Metric, last: FaceTurn, turn: FaceTurn) -> bool {
    let makes_a_half_turn = metric == Metric::QuarterTurn && last == turn && turn.quarters() != 2;
    last.face() == turn.face() && !makes_a_half_turn
}

/// Merges the turns of each face within each run on one axis, and puts U, R or F first there. What
/// cancels lets the turns on either side of it meet.
pub(crate) fn tidy(turns: &[FaceTurn]) -> Vec<FaceTurn> {
    let mut kept: Vec<FaceTurn> = Vec::with_capacity(turns.len());
    for &turn in turns {
        // A turn of U, R or F slips in before one of the opposite face.
        let mut at = kept.len();
        if kept
            .last()
            .is_some_and(|last| last.face() == turn.face() + 3)
        {
            at -= 1;
        }
        let mut quarters = turn.quarters();
        if at > 0 && kept[at - 1].face() == turn.face() {
            at -= 1;
            quarters = (quarters + kept.remove(at).quarters()) % 4;
        }
        if quarters > 0 {
            kept.insert(at, FaceTurn::new(turn.face(), quarters));
        }
    }
    kept
}

/// The different sequences among `solutions`, tidied and sorted.
pub(crate) fn distinct(solutions: impl IntoIterator<Item = Vec<FaceTurn>>) -> Vec<Vec<FaceTurn>> {
    let mut solutions: Vec<_> = solutions.into_iter().map(|turns| tidy(&turns)).collect();
    solutions.sort_unstable();
    solutions.dedup();
    solutions
}

/// The ways to take `length` steps from `start`, where `closer(state, step, left)` gives the next
/// state if it is `left` steps from the goal. Unless `all` are wanted, only the first.
pub(crate) fn descents<S>(
    start: &S,
    length: usize,
    steps: &[FaceTurn],
    all: bool,
    closer: &impl Fn(&S, FaceTurn, usize) -> Option<S>,
) -> Vec<Vec<FaceTurn>> {
    let Some(left) = length.checked_sub(1) else {
        return vec![Vec::new()];
    };
    let mut ways = Vec::new();
    for &step in steps {
        let Some(next) = closer(start, step, left) else {
            continue;
        };
        for mut way in descents(&next, left, steps, all, closer) {
            way.insert(0, step);
            ways.push(way);
        }
        if !all {
            break;
        }
    }
    ways
}
