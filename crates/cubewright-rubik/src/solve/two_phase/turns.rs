//! Sets and short sequences of turns, each in one integer.

use crate::model::cubie::FaceTurn;

/// The column of a move table that stands for no turn, after those of the 18 turns.
pub(super) const STAY: usize = 18;

/// Turns by their index, and perhaps [`STAY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TurnSet(u32);

impl TurnSet {
    pub(super) const ONLY_STAY: Self = Self(1 << STAY);
    pub(super) const EVERYTHING: Self = Self((2 << STAY) - 1);

    pub(super) fn of(wanted: impl Fn(FaceTurn) -> bool) -> Self {
        Self(
            FaceTurn::all()
                .filter(|&turn| wanted(turn))
                .map(|turn| 1 << turn.index())
                .sum(),
        )
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn has(self, turn: usize) -> bool {
        self.0 >> (turn % 32) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, turn: usize) {
        self.0 |= 1 << (turn % 32);
    }
}

impl std::ops::BitAnd for TurnSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for TurnSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let first = self.0.trailing_zeros() as usize % 32;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// Up to 25 turns, the last in the lowest bits. Each is held as its index plus one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Path(pub(super) u128);

impl Path {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const TURN_BITS: u32 = 5;

    /// This path and one more turn, or [`STAY`].
    #[inline(always)]
    pub(super) fn then(self, turn: usize) -> Self {
        debug_assert!(self.0.leading_zeros() >= Self::TURN_BITS);
        if turn == STAY {
            self
        } else {
            Self(self.0 << Self::TURN_BITS | (turn as u128 + 1))
        }
    }

    /// The index of the last turn, or [`STAY`].
    #[inline(always)]
    pub(super) fn last(self) -> usize {
        (self.0 as usize % 32).wrapping_sub(1).min(STAY)
    }

    #[inline(always)]
    pub(super) fn without_last(self) -> Self {
        Self(self.0 >> Self::TURN_BITS)
    }

    /// The turns, first to last. Codes that are no turn, as a damaged table may hold, are left out.
    pub(super) fn turns(self) -> impl DoubleEndedIterator<Item = FaceTurn> {
        let count = (u128::BITS - self.0.leading_zeros()).div_ceil(Self::TURN_BITS);
        let indices = (0..count)
            .rev()
            .map(move |back| Self(self.0 >> (back * Self::TURN_BITS)).last());
        indices
            .filter(|&index| index != STAY)
            .map(FaceTurn::from_index)
    }
}
