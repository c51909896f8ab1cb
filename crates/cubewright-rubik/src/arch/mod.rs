//! What the solvers ask of the processor: a few vector operations, in AVX2 and in plain Rust.
#![allow(unsafe_code)]

/// A byte for each edge from index 0, and for each corner from index 16. The rest mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Bytes(pub(crate) [u8; 32]);

const EDGES: std::ops::Range<usize> = 0..12;
const CORNERS: std::ops::Range<usize> = 16..24;

impl Bytes {
    pub(crate) fn new(edge: impl Fn(usize) -> u8, corner: impl Fn(usize) -> u8) -> Self {
        let mut bytes = [0; 32];
        EDGES.for_each(|i| bytes[i] = edge(i));
        CORNERS.for_each(|i| bytes[i] = corner(i - CORNERS.start));
        Self(bytes)
    }

    /// The corners, the first eight edges and the other four.
    #[inline(always)]
    pub(crate) fn words(self) -> [u64; 3] {
        let words = bytemuck::cast::<_, [u64; 4]>(self.0).map(u64::from_le);
        [words[2], words[0], words[1] & 0xffff_ffff]
    }
}

/// An instruction set. Having a value of the type proves that this processor has it.
pub(crate) trait Simd: Copy + Send + Sync {
    /// Calls `work`, compiled for this instruction set as far as it is inlined.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// For each edge and each corner, the byte of `table` that its index names within its half.
    fn pick(self, table: Bytes, indices: Bytes) -> Bytes;

    /// Adds bytes that are below 6, modulo 6.
    fn add_mod_6(self, a: Bytes, b: Bytes) -> Bytes;

    /// The first seven corners' bytes as the digits of a number in base 6, lowest first.
    fn corner_index(self, bytes: Bytes) -> usize;
}

/// Evaluates `$work` with `$simd` bound to the best instruction set of this processor.
macro_rules! with_best_simd {
    (|$simd:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = $crate::arch::avx2::Avx2::detect() {
                break 'chosen $work;
            }
            let $simd = $crate::arch::Portable;
            break 'chosen $work;
        }
    };
}
pub(crate) use with_best_simd;

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn pick(self, table: Bytes, indices: Bytes) -> Bytes {
        let mut picked = [0; 32];
        for i in EDGES {
            picked[i] = table.0[usize::from(indices.0[i] % 16)];
        }
        for i in CORNERS {
            picked[i] = table.0[CORNERS.start + usize::from(indices.0[i] % 16)];
        }
        Bytes(picked)
    }

    #[inline(always)]
    fn add_mod_6(self, mut a: Bytes, b: Bytes) -> Bytes {
        for (a, b) in a.0.iter_mut().zip(b.0) {
            let sum = a.wrapping_add(b);
            *a = sum.min(sum.wrapping_sub(6));
        }
        a
    }

    #[inline(always)]
    fn corner_index(self, bytes: Bytes) -> usize {
        bytes.0[CORNERS][..7]
            .iter()
            .rev()
            .fold(0, |index, &digit| 6 * index + usize::from(digit))
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2 {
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
}
