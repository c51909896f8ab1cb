//! The vector operations in AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Bytes, Simd};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Simd for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn pick(self, table: Bytes, indices: Bytes) -> Bytes {
        // SAFETY: `detect` found AVX2.
        Bytes(cast(unsafe {
            _mm256_shuffle_epi8(cast(table.0), cast(indices.0))
        }))
    }

    #[inline(always)]
    fn add_mod_6(self, a: Bytes, b: Bytes) -> Bytes {
        // SAFETY: `detect` found AVX2.
        Bytes(cast(unsafe {
            let sum = _mm256_add_epi8(cast(a.0), cast(b.0));
            _mm256_min_epu8(sum, _mm256_sub_epi8(sum, _mm256_set1_epi8(6)))
        }))
    }

    #[inline(always)]
    fn corner_index(self, bytes: Bytes) -> usize {
        // SAFETY: `detect` found AVX2.
        let halves = unsafe {
            let digits = _mm256_extracti128_si256::<1>(cast(bytes.0));
            let pairs = _mm_maddubs_epi16(
                digits,
                _mm_setr_epi8(1, 6, 1, 6, 1, 6, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0),
            );
            _mm_cvtsi128_si64(_mm_madd_epi16(
                pairs,
                _mm_setr_epi16(1, 36, 1, 36, 0, 0, 0, 0),
            )) as u64
        };
        // The upper half of the product is the first four digits plus 6^4 times the others.
        (halves.wrapping_mul(1 << 32 | 1296) >> 32) as usize
    }
}
