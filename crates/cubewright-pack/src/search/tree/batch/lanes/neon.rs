//! Lanes in NEON's 128-bit vectors.

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Row};

macro_rules! neon {
    ($value:expr) => {
        // SAFETY: this module is compiled only for processors that have NEON. Every 64 bytes are a
        // valid row and four valid vectors.
        unsafe { $value }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Neon([uint64x2_t; 4]);

impl Neon {
    #[inline(always)]
    fn each(quarter: impl Fn(usize) -> uint64x2_t) -> Self {
        Self([quarter(0), quarter(1), quarter(2), quarter(3)])
    }

    /// NEON has one shift by a variable amount, which goes down if that is negative.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        Self::each(|i| neon!(vshlq_u64(self.0[i], vdupq_n_s64(bits))))
    }
}

operators!(
    Neon,
    |a, b| Self::each(|i| neon!(vandq_u64(a.0[i], b.0[i]))),
    Self::each(|i| neon!(vorrq_u64(a.0[i], b.0[i]))),
    Self::each(|i| neon!(veorq_u64(a.0[i], b.0[i])))
);

impl Lanes for Neon {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([neon!(vdupq_n_u64(word)); 4])
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(neon!(transmute::<Row, [uint64x2_t; 4]>(*row)))
    }

    #[inline(always)]
    fn row(self) -> Row {
        neon!(transmute::<[uint64x2_t; 4], Row>(self.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(|i| neon!(vbicq_u64(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.shift(i64::from(bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }

    /// NEON cannot gather a bit from each lane. So the eight comparisons are narrowed into one
    /// vector, each keeps its own bit, and the lanes are added up.
    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        const WORD_BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        let Self([a, b, c, d]) = Self::each(|i| neon!(vtstq_u64(self.0[i], self.0[i])));
        neon!({
            let low = vmovn_high_u64(vmovn_u64(a), b);
            let high = vmovn_high_u64(vmovn_u64(c), d);
            let is_nonzero = vmovn_high_u32(vmovn_u32(low), high);
            vaddvq_u16(vandq_u16(is_nonzero, vld1q_u16(WORD_BITS.as_ptr()))) as u8
        })
    }

    #[inline(always)]
    fn any(self) -> bool {
        let Self([a, b, c, d]) = self;
        neon!({
            let all = vorrq_u64(vorrq_u64(a, b), vorrq_u64(c, d));
            vmaxvq_u32(vreinterpretq_u32_u64(all)) != 0
        })
    }

    /// Where the two others differ, `self` decides the carry. That is one bitwise select.
    #[inline(always)]
    fn add(self, b: Self, c: Self) -> (Self, Self) {
        let differ = b ^ c;
        (self ^ differ, differ.select(self, b))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self::each(|i| neon!(vbslq_u64(self.0[i], yes.0[i], no.0[i])))
    }
}
