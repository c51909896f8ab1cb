//! A sharp measure of a partial cover's prospects: the entropy of its best fractional completion.
//!
//! Give each cell a weight, and each live candidate a share that is the product of its cells'
//! weights. For any weights, the sum of the shares less the sum of the weights' logarithms bounds
//! the entropy from above, and the bound is least when the shares on every cell add up to 1. Scaling
//! one cell after another to that sum (Sinkhorn's method) brings it down. The bound plunges when the
//! hollow has a corner that cannot be filled, many pieces before any cell runs out of candidates.
//!
//! Only the basic operations on floats are used, which give the same result on every machine.

use super::candidates::{Patch, bits, log};
use super::partial::{COVERED, Partial};

/// How often every cell is scaled at the start, and the cells around a new piece after that.
const FIRST_ROUNDS: usize = 24;
const ROUNDS: usize = 4;
/// A cell is scaled again when it has lost one in so many of its candidates, or has no more than that.
const SHAKEN: i32 = 16;
/// One scaling changes a weight by no more than this factor, which keeps the numbers finite.
const MOST_CHANGE: f32 = 64.0;
/// Converts to the units of [`log`], summed over the cells of a pentacube.
const UNIT: f64 = 1000.0;
const CALM: u32 = u32::MAX;

/// The weights of a partial cover's cells, and the bound that they give, up to a constant.
#[derive(Clone, Default)]
pub(crate) struct Entropy {
    weights: Vec<f32>,
    bound: f64,
}

impl Entropy {
    pub fn score(&self) -> i64 {
        (self.bound * UNIT) as i64
    }

    /// The logarithm of a candidate's share, which is about the chance that it is right.
    pub fn likelihood(&self, candidate: usize, patch: &Patch) -> i32 {
        (self.share(candidate, patch).to_bits() >> 15) as i32
    }

    #[inline]
    fn share(&self, candidate: usize, patch: &Patch) -> f32 {
        patch
            .required_cells(candidate)
            .iter()
            .map(|&cell| self.weights[cell as usize])
            .product()
    }
}

/// Works out entropies. It is kept for its buffers.
#[derive(Default)]
pub(crate) struct Scaler {
    /// The cells to be scaled, and the live candidates on them.
    shaken: Vec<u32>,
    involved: Vec<u64>,
    shares: Vec<f32>,
    /// For one shaken cell after another, the positions of its candidates in `shares`.
    lists: Vec<u32>,
    /// For each cell, where its list ends.
    ends: Vec<u32>,
}

impl Scaler {
    /// The entropy of an empty cover that is not dead, and the steps that it took.
    pub fn start(&mut self, empty: &Partial, patch: &Patch) -> (Entropy, usize) {
        // Start from about the root of 1/count that makes each share 1/count.
        let volume = patch.mean_volume() as i32;
        let weight =
            |&count: &i32| f32::from_bits(((log(1) - (log(count) - log(1)) / volume) << 15) as u32);
        let mut entropy = Entropy {
            weights: empty.counts.iter().map(weight).collect(),
            bound: 0.0,
        };
        self.shaken.clear();
        self.shaken.extend(0..patch.required as u32);
        let steps = self.scale(&mut entropy, empty, patch, FIRST_ROUNDS);
        (entropy, steps)
    }

    /// Makes `entropy` that of `after`, which is `before` with `candidate`. Returns the steps that it took.
    pub fn follow(
        &mut self,
        entropy: &mut Entropy,
        (before, old): (&Partial, &Entropy),
        candidate: usize,
        after: &Partial,
        patch: &Patch,
    ) -> usize {
        entropy.weights.clone_from(&old.weights);
        let lost = before
            .live
            .iter()
            .zip(&after.live)
            .enumerate()
            .flat_map(|(word, (a, b))| bits(word, a ^ b));
        let lost_shares: f32 = lost.map(|lost| old.share(lost, patch)).sum();
        entropy.bound = old.bound + f64::from(ln(old.share(candidate, patch)) - lost_shares);

        let is_shaken =
            |old: i32, new: i32| new != COVERED && (new <= SHAKEN || old - new >= old / SHAKEN);
        let counts = before.counts.iter().zip(&after.counts).zip(0..);
        self.shaken.clear();
        self.shaken.extend(
            counts
                .filter(|&((&old, &new), _)| is_shaken(old, new))
                .map(|(_, cell)| cell),
        );
        patch.required + self.scale(entropy, after, patch, ROUNDS)
    }

    fn scale(
        &mut self,
        entropy: &mut Entropy,
        partial: &Partial,
        patch: &Patch,
        rounds: usize,
    ) -> usize {
        self.list(entropy, partial, patch);
        for _ in 0..rounds {
            let mut start = 0;
            for &cell in &self.shaken {
                let end = self.ends[cell as usize] as usize;
                let list = &self.lists[std::mem::replace(&mut start, end)..end];
                let sum = sum(list, &self.shares);
                let factor = (1.0 / sum).clamp(1.0 / MOST_CHANGE, MOST_CHANGE);
                for &position in list.iter() {
                    self.shares[position as usize] *= factor;
                }
                entropy.weights[cell as usize] *= factor;
                entropy.bound += f64::from(sum * (factor - 1.0) - ln(factor));
            }
        }
        self.shaken.len() * (patch.words() / 4 + 8 * rounds)
            + self.lists.len() * (2 + rounds)
            + 8 * self.shares.len()
    }

    /// Works out the shares of the candidates on the shaken cells, and each cell's list of them.
    fn list(&mut self, entropy: &Entropy, partial: &Partial, patch: &Patch) {
        self.involved.clear();
        self.involved.resize(patch.words(), 0);
        self.ends.clear();
        self.ends.resize(patch.required, CALM);
        let mut length = 0;
        for &cell in &self.shaken {
            for (involved, row) in self.involved.iter_mut().zip(patch.row(cell as usize)) {
                *involved |= row;
            }
            self.ends[cell as usize] = length;
            length += partial.counts[cell as usize] as u32;
        }
        // Candidates are filed under calm cells too, all in one spare place: that needs no branch.
        self.lists.resize(length as usize + 1, 0);
        self.shares.clear();
        for (word, (involved, live)) in self.involved.iter().zip(&partial.live).enumerate() {
            for candidate in bits(word, involved & live) {
                let mut share = 1.0;
                for &cell in patch.required_cells(candidate) {
                    share *= entropy.weights[cell as usize];
                    let end = &mut self.ends[cell as usize];
                    self.lists[length.min(*end) as usize] = self.shares.len() as u32;
                    *end = end.saturating_add(1);
                }
                self.shares.push(share);
            }
        }
    }
}

/// Four sums side by side, because each addition has to wait for the one before.
#[inline]
fn sum(positions: &[u32], shares: &[f32]) -> f32 {
    let (fours, rest) = positions.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        (0..4).for_each(|lane| sums[lane] += shares[four[lane] as usize]);
    }
    sums.iter()
        .chain(rest.iter().map(|&position| &shares[position as usize]))
        .sum()
}

/// The natural logarithm, within 0.00001. The system's may differ from machine to machine.
#[inline]
pub(crate) fn ln(number: f32) -> f32 {
    let exponent = (number.to_bits() as i32)
        .wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32)
        >> 23;
    let near_one = f32::from_bits(number.to_bits().wrapping_sub((exponent << 23) as u32));
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    exponent as f32 * std::f32::consts::LN_2 + ratio * (2.0 + square * (2.0 / 3.0 + square * 0.4))
}
