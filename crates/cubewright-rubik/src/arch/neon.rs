//! The vector operations in NEON: one vector for the edges and one for the corners.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{Bytes, Simd};

/// This module is compiled only for processors that have NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon;

#[inline(always)]
fn on_halves(a: Bytes, b: Bytes, combine: impl Fn(uint8x16_t, uint8x16_t) -> uint8x16_t) -> Bytes {
    let a: [uint8x16_t; 2] = cast(a.0);
    let b: [uint8x16_t; 2] = cast(b.0);
    Bytes(cast([combine(a[0], b[0]), combine(a[1], b[1])]))
}

impl Simd for Neon {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// An index from 16 on would pick a zero, so only its low bits are kept, as the other sets do.
    #[inline(always)]
    fn pick(self, table: Bytes, indices: Bytes) -> Bytes {
        // SAFETY: the processor has NEON.
        on_halves(table, indices, |table, indices| unsafe {
            vqtbl1q_u8(table, vandq_u8(indices, vdupq_n_u8(15)))
        })
    }

    #[inline(always)]
    fn add_mod_6(self, a: Bytes, b: Bytes) -> Bytes {
        // SAFETY: the processor has NEON.
        on_halves(a, b, |a, b| unsafe {
            let sum = vaddq_u8(a, b);
            vminq_u8(sum, vsubq_u8(sum, vdupq_n_u8(6)))
        })
    }

    /// The last product is too large for 16 bits, so the digits are widened as they are multiplied.
    #[inline(always)]
    fn corner_index(self, bytes: Bytes) -> usize {
        const POWERS: [u16; 8] = [1, 6, 36, 216, 1296, 7776, 46656, 0];
        let [_, corners]: [uint8x16_t; 2] = cast(bytes.0);
        let powers: uint16x8_t = cast(POWERS);
        // SAFETY: the processor has NEON.
        unsafe {
            let digits = vmovl_u8(vget_low_u8(corners));
            let first_four = vmull_u16(vget_low_u16(digits), vget_low_u16(powers));
            vaddvq_u32(vmlal_high_u16(first_four, digits, powers)) as usize
        }
    }
}
