//! What the solvers ask of the processor: prefetching, and a few vector operations that have
//! a version in plain Rust too.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(crate) mod neon;
#[cfg(target_feature = "simd128")]
pub(crate) mod simd128;

/// A byte for each edge from index 0, and for each corner from index 16. The rest mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Bytes(pub(crate) [u8; 32]);

const EDGES: std::ops::Range<usize> = 0..12;
const CORNERS: std::ops::Range<usize> = 16..24;

impl Bytes {
    pub(crate) fn new(edge: impl Fn(usize) -> u8, corner: impl Fn(usize) -> u8) -> Self {
        let mut bytes = [0; 32];
        for i in EDGES {
            bytes[i] = edge(i);
        }
        for i in CORNERS {
            bytes[i] = corner(i - CORNERS.start);
        }
        Self(bytes)
    }

    /// The corners, the first eight edges and the other four.
    #[inline(always)]
    pub(crate) fn words(self) -> [u64; 3] {
        let words = bytemuck::cast::<_, [u64; 4]>(self.0).map(u64::from_le);
        [words[2], words[0], words[1] & 0xffff_ffff]
    }
}

/// Starts to load `items[index]` into the cache. The index need not be in range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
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

// The best instruction set that every processor of the target has.
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
pub(crate) use Portable as Baseline;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(crate) use neon::Neon as Baseline;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128 as Baseline;

/// Evaluates `$work` with `$simd` bound to the best instruction set of this processor.
macro_rules! with_best_simd {
    (|$simd:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = $crate::arch::avx2::Avx2::detect() {
                break 'chosen $work;
            }
            let $simd = $crate::arch::Baseline;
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
