//! Lanes in plain Rust, for any processor.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Row};

#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 8]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..8 {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

operators!(
    Portable,
    |a, b| a.zip(b, u64::bitand),
    a.zip(b, u64::bitor),
    a.zip(b, u64::bitxor)
);

impl Lanes for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 8])
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(row.0)
    }

    #[inline(always)]
    fn row(self) -> Row {
        Row(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.zip(self, |word, _| word << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.zip(self, |word, _| word >> bits)
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        (0..8).fold(0, |bits, word| bits | u8::from(self.0[word] != 0) << word)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) != 0
    }
}
