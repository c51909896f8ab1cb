//! Ways to count moves.

use crate::model::cubie::FaceTurn;

/// How the length of a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Every turn of a face counts as one move.
    #[default]
    HalfTurn,
    /// A half turn counts as two moves.
    QuarterTurn,
}

impl Metric {
    #[inline]
    pub(crate) const fn cost(self, turn: FaceTurn) -> usize {
        if matches!(self, Self::QuarterTurn) && turn.quarters() == 2 {
            2
        } else {
            1
        }
    }

    pub(crate) fn length(self, turns: &[FaceTurn]) -> usize {
        turns.iter().map(|&turn| self.cost(turn)).sum()
    }
}
