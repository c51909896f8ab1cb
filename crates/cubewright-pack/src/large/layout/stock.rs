//! Which pieces may still be placed.

use crate::large::problem::Problem;

/// The copies left of each kind. The last kind is the gap: a single cell that leaves an optional
/// cell of the target empty, so that every cell has to be covered by something.
#[derive(Clone)]
pub(crate) struct Stock {
    kinds: Vec<Count>,
    /// Uncovered cells beyond those that the copies still owed will take.
    spare: usize,
    /// Uncovered optional cells.
    optional: usize,
}

#[derive(Clone, Copy)]
struct Count {
    min: usize,
    max: usize,
    volume: usize,
    placed: usize,
}

impl Stock {
    /// The full stock of a plausible problem, unless it would need more gaps than the rules allow.
    pub fn new(problem: &Problem) -> Option<Self> {
        let cells = problem.target.cells().len();
        let optional = cells - problem.target.required_len();
        let fewest_gaps =
            (cells as u64).saturating_sub(problem.volume(|supply| supply.max)) as usize;
        let most_gaps = optional.min(problem.puzzle.max_holes().unwrap_or(optional));
        let spare = cells - problem.volume(|supply| supply.min) as usize - fewest_gaps;
        let ranges = problem
            .supplies
            .iter()
            .map(|supply| (supply.min, supply.max, supply.volume));
        let kinds = ranges
            .chain([(fewest_gaps, most_gaps, 1)])
            .map(|(min, max, volume)| Count {
                min,
                max,
                volume,
                placed: 0,
            });
        (fewest_gaps <= most_gaps).then(|| Self {
            kinds: kinds.collect(),
            spare,
            optional,
        })
    }

    pub fn gap(&self) -> usize {
        self.kinds.len() - 1
    }

    /// The copies of `kind` that have yet to be placed.
    #[inline]
    pub fn owed(&self, kind: usize) -> usize {
        self.kinds[kind].min.saturating_sub(self.kinds[kind].placed)
    }

    pub fn volume(&self, kind: usize) -> usize {
        self.kinds[kind].volume
    }

    /// Whether only one more copy of `kind` may be placed.
    #[inline]
    pub fn is_last(&self, kind: usize) -> bool {
        self.kinds[kind].placed + 1 == self.kinds[kind].max
    }

    /// Whether `kind` is both small and scarce, among pieces of up to `largest` cells with `free`
    /// cells to fill. Such pieces would go into the first holes, but are worth most in the last.
    pub fn is_filler(&self, kind: usize, largest: usize, free: usize) -> bool {
        let Count {
            max,
            volume,
            placed,
            ..
        } = self.kinds[kind];
        3 * volume <= 2 * largest && 8 * (max - placed) * volume <= free
    }

    /// Whether a copy that covers so many optional cells leaves room for all that is owed.
    #[inline]
    pub fn allows(&self, kind: usize, optional: usize) -> bool {
        let Count {
            min,
            max,
            volume,
            placed,
        } = self.kinds[kind];
        (placed < min || (placed < max && volume <= self.spare))
            && (optional == 0
                || kind == self.gap()
                || optional + self.owed(self.gap()) <= self.optional)
    }

    #[inline]
    pub fn take(&mut self, kind: usize, optional: usize) {
        let count = &mut self.kinds[kind];
        if count.placed >= count.min {
            self.spare -= count.volume;
        }
        count.placed += 1;
        self.optional -= optional;
    }

    #[inline]
    pub fn put_back(&mut self, kind: usize, optional: usize) {
        let count = &mut self.kinds[kind];
        count.placed -= 1;
        if count.placed >= count.min {
            self.spare += count.volume;
        }
        self.optional += optional;
    }
}
