//! Lanes in AVX2 and in AVX-512.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Lanes, Row};

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run_avx2(kernel: impl Kernel) {
    kernel.run::<Avx2>();
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512dq")]
pub fn run_avx512(kernel: impl Kernel) {
    kernel.run::<Avx512>();
}

macro_rules! wide {
    ($value:expr) => {
        // SAFETY: `Avx2` and `Avx512` are named only by the two functions above, which run where
        // their features are present. Every 64 bytes are a valid row and a valid vector.
        unsafe { $value }
    };
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

macro_rules! halves {
    ($operation:ident, $a:expr, $b:expr) => {
        wide!(Avx2([
            $operation($a.0[0], $b.0[0]),
            $operation($a.0[1], $b.0[1])
        ]))
    };
}

operators!(
    Avx2,
    |a, b| halves!(_mm256_and_si256, a, b),
    halves!(_mm256_or_si256, a, b),
    halves!(_mm256_xor_si256, a, b)
);

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        wide!(Self([_mm256_set1_epi64x(word as i64); 2]))
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        wide!(Self(transmute::<Row, [__m256i; 2]>(*row)))
    }

    #[inline(always)]
    fn row(self) -> Row {
        wide!(transmute::<[__m256i; 2], Row>(self.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        halves!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        let bits = Self::splat(bits.into());
        halves!(_mm256_sllv_epi64, self, bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        let bits = Self::splat(bits.into());
        halves!(_mm256_srlv_epi64, self, bits)
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        let zero = Self::splat(0);
        let Self([low, high]) = halves!(_mm256_cmpeq_epi64, self, zero);
        wide!(
            !(_mm256_movemask_pd(_mm256_castsi256_pd(low))
                | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4)
        ) as u8
    }

    #[inline(always)]
    fn any(self) -> bool {
        wide!({
            let both = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(both, both) == 0
        })
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(
    Avx512,
    |a, b| wide!(Self(_mm512_and_si512(a.0, b.0))),
    wide!(Self(_mm512_or_si512(a.0, b.0))),
    wide!(Self(_mm512_xor_si512(a.0, b.0)))
);

/// Truth tables for `vpternlog`.
const PARITY: i32 = 0x96;
const MAJORITY: i32 = 0xe8;
const SELECT: i32 = 0xca;

impl Lanes for Avx512 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        wide!(Self(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        wide!(Self(transmute::<Row, __m512i>(*row)))
    }

    #[inline(always)]
    fn row(self) -> Row {
        wide!(transmute::<__m512i, Row>(self.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        wide!(Self(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        wide!(Self(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0)))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        wide!(Self(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0)))
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        wide!(_mm512_test_epi64_mask(self.0, self.0))
    }

    #[inline(always)]
    fn add(self, b: Self, c: Self) -> (Self, Self) {
        wide!((
            Self(_mm512_ternarylogic_epi64::<PARITY>(self.0, b.0, c.0)),
            Self(_mm512_ternarylogic_epi64::<MAJORITY>(self.0, b.0, c.0))
        ))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        wide!(Self(_mm512_ternarylogic_epi64::<SELECT>(
            self.0, yes.0, no.0
        )))
    }
}
