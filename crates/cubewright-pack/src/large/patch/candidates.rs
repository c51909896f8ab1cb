//! A small part of the target as an exact cover problem.

use std::ops::Range;

/// A place for a piece.
pub(crate) struct Candidate {
    pub kind: usize,
    /// How many optional cells it covers.
    pub optional: usize,
    /// How much it is preferred, in the units of [`log`].
    pub merit: i32,
    /// Its cells are `start..end` of [`Patch::cells`], and those before `split` are required.
    start: u32,
    split: u32,
    end: u32,
}

/// The patch's cells are numbered from 0. Those below `required` must be covered; the others may be.
#[derive(Default)]
pub(crate) struct Patch {
    /// By ascending kind.
    pub candidates: Vec<Candidate>,
    pub required: usize,
    cells: Vec<u32>,
    /// For each cell, a bit for each candidate that covers it.
    rows: Vec<u64>,
}

/// 256 times the binary logarithm, roughly, plus a constant. These are the upper bits of a float,
/// so it is the same on every machine, and a loop over it becomes vector code.
#[inline]
pub(crate) fn log(number: i32) -> i32 {
    ((number as f32).to_bits() >> 15) as i32
}

/// The positions of the bits that are set in word `word` of a set.
#[inline]
pub(crate) fn bits(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

impl Patch {
    pub fn reset(&mut self, required: usize) {
        self.candidates.clear();
        self.cells.clear();
        self.required = required;
    }

    pub fn add(&mut self, kind: usize, optional: usize, merit: i32, cells: &[u32]) {
        let required = self.required as u32;
        let start = self.cells.len() as u32;
        self.cells
            .extend(cells.iter().filter(|&&cell| cell < required));
        let split = self.cells.len() as u32;
        self.cells
            .extend(cells.iter().filter(|&&cell| cell >= required));
        self.candidates.push(Candidate {
            kind,
            optional,
            merit,
            start,
            split,
            end: self.cells.len() as u32,
        });
    }

    /// The bytes that the patch takes once it is indexed with `size` cells.
    pub fn bytes(&self, size: usize) -> usize {
        size_of_val(&self.candidates[..]) + size_of_val(&self.cells[..]) + 8 * size * self.words()
    }

    /// Makes the rows for `size` cells, after the last candidate is added.
    pub fn index(&mut self, size: usize) {
        let words = self.words();
        self.rows.clear();
        self.rows.resize(size * words, 0);
        for (index, candidate) in self.candidates.iter().enumerate() {
            for &cell in &self.cells[candidate.start as usize..candidate.end as usize] {
                self.rows[cell as usize * words + index / 64] |= 1 << (index % 64);
            }
        }
    }

    /// The cells in an average candidate; at least 1.
    pub fn mean_volume(&self) -> usize {
        (self.cells.len() / self.candidates.len().max(1)).max(1)
    }

    /// The words in a set of candidates.
    #[inline]
    pub fn words(&self) -> usize {
        self.candidates.len().div_ceil(64)
    }

    /// A required cell without a candidate, if there is one.
    pub fn bare_cell(&self) -> Option<usize> {
        (0..self.required).find(|&cell| self.row(cell).iter().all(|&word| word == 0))
    }

    #[inline]
    pub fn row(&self, cell: usize) -> &[u64] {
        &self.rows[cell * self.words()..][..self.words()]
    }

    #[inline]
    pub fn cells(&self, candidate: usize) -> &[u32] {
        let Candidate { start, end, .. } = self.candidates[candidate];
        &self.cells[start as usize..end as usize]
    }

    #[inline]
    pub fn required_cells(&self, candidate: usize) -> &[u32] {
        let Candidate { start, split, .. } = self.candidates[candidate];
        &self.cells[start as usize..split as usize]
    }

    pub fn of_kind(&self, kind: usize) -> Range<usize> {
        let below = |kind: usize| {
            self.candidates
                .partition_point(|candidate| candidate.kind < kind)
        };
        below(kind)..below(kind + 1)
    }
}
