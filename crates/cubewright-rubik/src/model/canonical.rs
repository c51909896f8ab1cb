//! Sequences of turns: which are wasteful, and the one way to write the others.

use crate::Metric;
use crate::model::cubie::FaceTurn;

/// Whether `last` and then `turn` could be done in fewer moves.
#[inline]
pub(crate) fn cancels(metric: Metric, last: FaceTurn, turn: FaceTurn) -> bool {
    let makes_a_half_turn = metric == Metric::QuarterTurn && last == turn && turn.quarters() != 2;
    last.face() == turn.face() && !makes_a_half_turn
}

/// Merges the turns of each face within each run on one axis, and puts U, R or F first there.
/// No such run of a shortest solution is the identity, so one pass is enough.
pub(crate) fn tidy(turns: &[FaceTurn]) -> Vec<FaceTurn> {
    let merged = |run: &[FaceTurn], face| {
        let quarters = run
            .iter()
            .filter(|turn| turn.face() == face)
            .map(|turn| turn.quarters())
            .sum::<usize>()
            % 4;
        (quarters > 0).then(|| FaceTurn::new(face, quarters))
    };
    turns
        .chunk_by(|a, b| a.face() % 3 == b.face() % 3)
        .flat_map(|run| {
            [
                merged(run, run[0].face() % 3),
                merged(run, run[0].face() % 3 + 3),
            ]
        })
        .flatten()
        .collect()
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
    steps
        .iter()
        .filter_map(|&step| Some((step, closer(start, step, left)?)))
        .take(if all { usize::MAX } else { 1 })
        .flat_map(|(step, next)| {
            descents(&next, left, steps, all, closer)
                .into_iter()
                .map(move |rest| [&[step], &rest[..]].concat())
        })
        .collect()
}
