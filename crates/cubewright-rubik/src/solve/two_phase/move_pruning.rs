//! A table in front of the phase-1 table: for each coset, the faces that can turn it into one that
//! has a suffix of full length. One read then stands for the look-ups of all its neighbours.

use cubewright_control::{Control, Stopped};

use super::coset::KEYS_PER_TWIST;
use super::move_tables::MoveTables;
use crate::arch::prefetch;
use crate::model::symmetry::CubeSymmetry;

/// A byte for each key under the usual rules. Rules with fewer symmetries have more keys, which
/// then share bytes; that costs some look-ups and loses nothing.
pub(super) const BYTES: usize = 168 * KEYS_PER_TWIST;

#[derive(Clone, Copy)]
pub(super) struct MovePruning<'a>(&'a [u8; BYTES]);

impl<'a> MovePruning<'a> {
    /// Nothing if the table has no room for this part.
    pub(super) fn new(words: &'a [u64]) -> Option<Self> {
        bytemuck::cast_slice(words).try_into().ok().map(Self)
    }

    #[inline(always)]
    pub(super) fn prefetch(self, key: u32) {
        prefetch(self.0, key as usize % BYTES);
    }

    /// Bit `f` is set if a turn of face `f` may lead to a suffix.
    #[inline(always)]
    pub(super) fn faces(self, key: u32) -> usize {
        usize::from(self.0[key as usize % BYTES]) % 64
    }
}

/// Fills zeroed `words`. Bit `k` of `targets` is set if the coset with key `k` has a full suffix.
pub(super) fn build(
    move_tables: &MoveTables,
    targets: &[u64],
    words: &mut [u64],
    control: &Control,
) -> Result<(), Stopped> {
    let cosets = &move_tables.cosets;
    let faces: &mut [u8] = bytemuck::cast_slice_mut(words);
    let bits: [[u8; 6]; 16] = std::array::from_fn(|symmetry| {
        std::array::from_fn(|face| 1 << CubeSymmetry::from_index(symmetry).face(face))
    });
    // In the order of the keys, the writes fall into a few stretches that stay in the cache.
    for (index, &word) in targets.iter().enumerate() {
        if index % (1 << 14) == 0 {
            control.check()?;
        }
        let mut word = word;
        while word != 0 {
            let neighbour =
                cosets.neighbours(cosets.with_key(64 * index as u32 + word.trailing_zeros()));
            for turn in move_tables.successors.allowed() {
                cosets.reductions(neighbour(turn), |key, symmetry| {
                    faces[key as usize % BYTES] |= bits[symmetry][turn / 3]
                });
            }
            word &= word - 1;
        }
    }
    Ok(())
}
