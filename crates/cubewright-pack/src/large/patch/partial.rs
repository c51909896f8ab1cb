//! A partial cover of a patch, and a cheap measure of its prospects.

use super::candidates::{Patch, bits, log};

/// The count of a cell that is covered.
pub(crate) const COVERED: i32 = i32::MAX;

#[derive(Clone, Default)]
pub(crate) struct Partial {
    /// The candidates that still fit.
    pub live: Vec<u64>,
    /// How many of them cover each required cell.
    pub counts: Vec<i32>,
}

impl Partial {
    /// Nothing is covered yet.
    pub fn new(patch: &Patch) -> Self {
        let mut partial = Self {
            live: vec![0; patch.words()],
            counts: vec![0; patch.required],
        };
        for candidate in 0..patch.candidates.len() {
            partial.live[candidate / 64] |= 1 << (candidate % 64);
            for &cell in patch.required_cells(candidate).iter() {
                partial.counts[cell as usize] += 1;
            }
        }
        partial
    }

    /// Becomes `parent` with one more candidate. Returns the steps that this took.
    pub fn extend(
        &mut self,
        parent: &Self,
        candidate: usize,
        is_last_copy: bool,
        patch: &Patch,
    ) -> usize {
        self.live.clone_from(&parent.live);
        self.counts.clone_from(&parent.counts);
        for &cell in patch.cells(candidate) {
            for (live, row) in self.live.iter_mut().zip(patch.row(cell as usize)) {
                *live &= !row;
            }
        }
        if is_last_copy {
            let others = patch.of_kind(patch.candidates[candidate].kind);
            for other in others {
                self.live[other / 64] &= !(1 << (other % 64));
            }
        }
        let mut steps = (patch.words() * patch.cells(candidate).len() + patch.required) / 4;
        for (word, (before, after)) in parent.live.iter().zip(&self.live).enumerate() {
            for lost in bits(word, before ^ after) {
                for &cell in patch.required_cells(lost).iter() {
                    self.counts[cell as usize] -= 1;
                }
                steps += 4;
            }
        }
        for &cell in patch.required_cells(candidate).iter() {
            self.counts[cell as usize] = COVERED;
        }
        steps
    }

    /// Whether nothing fits on some cell.
    pub fn is_dead(&self) -> bool {
        self.counts
            .iter()
            .fold(false, |dead, &count| dead | (count == 0))
    }

    /// The cell with the fewest candidates: one below `inner`, unless another has no choice.
    pub fn tightest(&self, inner: usize) -> usize {
        let least = |counts: &[i32]| {
            counts
                .iter()
                .fold(COVERED, |least, &count| least.min(count))
        };
        let (inner, outer) = (least(&self.counts[..inner]), least(&self.counts[inner..]));
        let fewest = if outer <= 1 || inner == COVERED {
            inner.min(outer)
        } else {
            inner
        };
        self.counts
            .iter()
            .position(|&count| count == fewest)
            .unwrap_or(0)
    }

    /// The candidates that still fit on a cell.
    pub fn options<'a>(
        &'a self,
        cell: usize,
        patch: &'a Patch,
    ) -> impl Iterator<Item = usize> + 'a {
        patch
            .row(cell)
            .iter()
            .zip(&self.live)
            .enumerate()
            .flat_map(|(word, (row, live))| bits(word, row & live))
    }

    /// The sum of the logarithms of the counts, which is high for a smooth, compact hollow. It
    /// compares only partial covers with equally many cells left.
    pub fn roominess(&self) -> i64 {
        self.counts.iter().map(|&count| i64::from(log(count))).sum()
    }

    /// How much a candidate takes of the cells on which much else fits.
    pub fn waste(&self, candidate: usize, patch: &Patch) -> i32 {
        patch
            .required_cells(candidate)
            .iter()
            .map(|&cell| log(self.counts[cell as usize]) - log(1))
            .sum()
    }
}
