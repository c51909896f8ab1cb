//! Logic on 512 bits at once, in the widest instructions that the processor has.

#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

/// The nodes in a batch. It is the same on every machine, so that all search in the same order.
pub(crate) const LANES: usize = 512;

/// One bit for each node of a batch, in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [u64; 8]);

impl Row {
    /// The lanes below `count`.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            match count.saturating_sub(64 * word) {
                bits @ 0..64 => (1 << bits) - 1,
                _ => u64::MAX,
            }
        }))
    }

    pub fn lanes(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let lane = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
                lane
            })
        })
    }
}

/// A [`Row`] in registers.
pub(super) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn splat(word: u64) -> Self;
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Shifts each of the eight words.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// A bit for each word that is not zero.
    fn nonzero_words(self) -> u8;

    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero_words() != 0
    }

    /// The sum and the carry of three bits.
    #[inline(always)]
    fn add(self, b: Self, c: Self) -> (Self, Self) {
        let half = b ^ c;
        (self ^ half, (b & c) | (self & half))
    }

    /// `yes` where `self` is set and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }
}

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`, as must
/// all that it calls with lanes, so that it is compiled with that set's features.
pub(super) trait Kernel {
    fn run<L: Lanes>(self);
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// From the portable one to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = avx2 && has!("avx512f") && has!("avx512dq");
            [avx2.then_some(Set::Avx2), avx512.then_some(Set::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        std::iter::once(Set::Portable)
            .chain(wide.into_iter().flatten())
            .map(Self)
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Set::Portable))
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Set::Portable => kernel.run::<Portable>(),
            // A module with these instructions runs only where they are present, and is smaller with one kernel.
            #[cfg(target_feature = "simd128")]
            Set::Portable => kernel.run::<simd128::Simd128>(),
            // SAFETY: only `available` makes this value, after detecting the features.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::run_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::run_avx512(kernel) },
        }
    }
}

macro_rules! operators {
    ($lanes:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        operators!($lanes, BitAnd, bitand, $a, $b, $and);
        operators!($lanes, BitOr, bitor, $a, $b, $or);
        operators!($lanes, BitXor, bitxor, $a, $b, $xor);
    };
    ($lanes:ty, $operator:ident, $method:ident, $a:ident, $b:ident, $result:expr) => {
        impl $operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }
    };
}

#[cfg(target_feature = "simd128")]
mod simd128;

#[derive(Clone, Copy)]
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
struct Portable([u64; 8]);

#[cfg_attr(target_feature = "simd128", allow(dead_code))]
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

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;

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
}
