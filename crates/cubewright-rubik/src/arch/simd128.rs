//! The vector operations in WebAssembly's 128-bit vectors: one for the edges and one for the corners.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{Bytes, Simd};

/// A module that is compiled with these instructions runs only where they are present.
#[derive(Clone, Copy)]
pub(crate) struct Simd128;

#[inline(always)]
fn halves(bytes: Bytes) -> [v128; 2] {
    // SAFETY: every 32 bytes are valid as bytes and as two vectors.
    unsafe { transmute::<[u8; 32], [v128; 2]>(bytes.0) }
}

#[inline(always)]
fn on_halves(a: Bytes, b: Bytes, combine: impl Fn(v128, v128) -> v128) -> Bytes {
    let a = halves(a);
    let b = halves(b);
    let combined = [combine(a[0], b[0]), combine(a[1], b[1])];
    // SAFETY: as above.
    Bytes(unsafe { transmute::<[v128; 2], [u8; 32]>(combined) })
}

impl Simd for Simd128 {
    /// A browser optimises a hot function only for its next call, so a long loop must make calls.
    #[inline(never)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// An index from 16 on would pick a zero, so only its low bits are kept, as the other sets do.
    #[inline(always)]
    fn pick(self, table: Bytes, indices: Bytes) -> Bytes {
        on_halves(table, indices, |table, indices| {
            u8x16_swizzle(table, v128_and(indices, u8x16_splat(15)))
        })
    }

    #[inline(always)]
    fn add_mod_6(self, a: Bytes, b: Bytes) -> Bytes {
        on_halves(a, b, |a, b| {
            let sum = u8x16_add(a, b);
            u8x16_min(sum, u8x16_sub(sum, u8x16_splat(6)))
        })
    }

    #[inline(always)]
    fn corner_index(self, bytes: Bytes) -> usize {
        let digits = u16x8_extend_low_u8x16(halves(bytes)[1]);
        let pairs = i32x4_dot_i16x8(digits, i16x8(1, 6, 36, 216, 1, 6, 36, 0));
        let first_four = u32x4_extract_lane::<0>(pairs) + u32x4_extract_lane::<1>(pairs);
        let others = u32x4_extract_lane::<2>(pairs) + u32x4_extract_lane::<3>(pairs);
        (first_four + 1296 * others) as usize
    }
}
