//! Reading a table at random, with many cache misses under way at once.
//!
//! Words are fetched in bursts, and used while the next burst is on its way. A prefetch that
//! misses the TLB holds up the instructions behind it, so page walks only overlap when the
//! prefetches stand close together.

use super::coset::{Arithmetic, Burst, Coset};
use super::filter::{Key, Masks, Record};
use crate::arch::Simd;
use crate::arch::prefetch;

/// Calls `each` with the numbers below `len`, which is at most 64, that pass a test.
///
/// All tests come first, so that neither a branch nor the address of a store waits for one. Cloud
/// machines often turn off speculative store bypass, and then every load waits for that address.
#[inline(always)]
pub(super) fn select(len: usize, passes: impl Fn(usize) -> bool, mut each: impl FnMut(usize)) {
    let mut passed = 0u64;
    for number in (0..len).rev() {
        passed = 2 * passed + u64::from(passes(number));
    }
    while passed != 0 {
        each(passed.trailing_zeros() as usize);
        passed &= passed - 1;
    }
}

pub(super) struct Reader<'a, S> {
    simd: S,
    words: &'a [u64],
    arithmetic: &'static Arithmetic,
    burst: Burst,
    /// The keys of the even bursts and of the odd ones.
    keys: [[Key; Burst::LEN]; 2],
}

impl<'a, S: Simd> Reader<'a, S> {
    pub(super) fn new(simd: S, words: &'a [u64]) -> Self {
        Self {
            simd,
            words,
            arithmetic: Arithmetic::get(),
            burst: Burst::new(),
            keys: [[Key::default(); _]; _],
        }
    }

    /// Looks up the `coset` of each number below `len`, and calls `each` with those that `masks`
    /// admit, in order.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        masks: &Masks,
        len: usize,
        coset: impl Fn(usize) -> Coset,
        mut each: impl FnMut(usize, Record),
    ) {
        let simd = self.simd;
        let words = self.words;
        let len_of = |burst: usize| len.saturating_sub(burst * Burst::LEN).min(Burst::LEN);
        for burst in 0..=len.div_ceil(Burst::LEN) {
            let keys = &mut self.keys[burst % 2][..len_of(burst)];
            for place in 0..keys.len() {
                self.burst
                    .set(simd, place, coset(burst * Burst::LEN + place));
            }
            self.burst.keys(simd, self.arithmetic, keys);
            for key in keys {
                prefetch(words, key.index(words.len()));
            }
            if let Some(due) = burst.checked_sub(1) {
                let keys = &self.keys[due % 2];
                select(
                    len_of(due),
                    #[inline(always)]
                    |place| masks.admit(keys[place].read(words)),
                    #[inline(always)]
                    |place| each(due * Burst::LEN + place, keys[place].read(words)),
                );
            }
        }
    }
}
