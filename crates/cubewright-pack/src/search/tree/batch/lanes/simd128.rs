//! Lanes in WebAssembly's 128-bit vectors, for a module that is compiled with them.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Row};

#[derive(Clone, Copy)]
pub(super) struct Simd128([v128; 4]);

impl Simd128 {
    #[inline(always)]
    fn each(quarter: impl Fn(usize) -> v128) -> Self {
        Self([quarter(0), quarter(1), quarter(2), quarter(3)])
    }
}

operators!(
    Simd128,
    |a, b| Self::each(|i| v128_and(a.0[i], b.0[i])),
    Self::each(|i| v128_or(a.0[i], b.0[i])),
    Self::each(|i| v128_xor(a.0[i], b.0[i]))
);

impl Lanes for Simd128 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([u64x2_splat(word); 4])
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: every 64 bytes are a valid row and four valid vectors.
        Self(unsafe { transmute::<Row, [v128; 4]>(*row) })
    }

    #[inline(always)]
    fn row(self) -> Row {
        // SAFETY: as above.
        unsafe { transmute::<[v128; 4], Row>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(|i| v128_andnot(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self::each(|i| u64x2_shl(self.0[i], bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self::each(|i| u64x2_shr(self.0[i], bits))
    }

    /// Narrowing keeps a lane of all ones or all zeros as it is, so two rounds of it bring the
    /// eight comparisons into one vector, and one mask reads them all.
    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        let Self([a, b, c, d]) = Self::each(|i| u64x2_eq(self.0[i], u64x2_splat(0)));
        let is_zero = i16x8_narrow_i32x4(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
        !i16x8_bitmask(is_zero)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let Self([a, b, c, d]) = self;
        v128_any_true(v128_or(v128_or(a, b), v128_or(c, d)))
    }
}
