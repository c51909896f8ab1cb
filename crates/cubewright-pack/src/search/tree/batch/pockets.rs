//! Drops the children that wall in a pocket of one or two cells, too small for any piece.
//!
//! The kernel would find such a node dead, but this costs a few shifts of its bits, for eight
//! children at a time, and about a third of all children are such.

use cubewright_voxel::Shape;

use super::lanes::{Lanes, Row};
use super::{Batch, LANES};
use crate::search::cover::problem::{DENSE_WORDS, Problem};

/// A target whose neighbours lie at more different distances than this is not worth the shifts.
const MOST_LINKS: usize = 12;

/// The pairs of neighbouring cells whose bits are one distance apart.
struct Link {
    distance: u32,
    /// The lower cell of each pair.
    cells: [u64; DENSE_WORDS],
}

pub(super) struct Pockets {
    links: Vec<Link>,
    required: [u64; DENSE_WORDS],
    /// All ones if a piece may fit into two cells.
    keeps_pairs: u64,
}

impl Pockets {
    /// Nothing if the puzzle has no such pockets, or they are not cheap to find.
    pub fn new(problem: &Problem) -> Option<Self> {
        if problem.words() > DENSE_WORDS {
            return None;
        }
        let target = problem.puzzle.target();
        let kinds = problem.puzzle.kinds();
        let used = kinds
            .iter()
            .zip(&problem.copies)
            .filter(|(_, copies)| copies.max > 0);
        let parts = used.flat_map(|(kind, _)| {
            Shape::from_iter(kind.orientations[0].cells.iter().copied()).components()
        });
        let smallest = parts
            .map(|part| part.len())
            .min()
            .filter(|&cells| cells > 1)?;

        let keeps_pairs = if smallest == 2 { u64::MAX } else { 0 };
        let mut pockets = Self {
            links: Vec::new(),
            required: [0; DENSE_WORDS],
            keeps_pairs,
        };
        for (index, cell) in target.cells().iter().enumerate() {
            pockets.required[index / 64] |=
                u64::from(!problem.may_stay_empty(index)) << (index % 64);
            for higher in cell
                .neighbours()
                .into_iter()
                .filter_map(|cell| target.index_of(cell))
                .filter(|&at| at > index)
            {
                let links = &mut pockets.links;
                let distance = (higher - index) as u32;
                let position = links
                    .iter()
                    .position(|link| link.distance == distance)
                    .unwrap_or_else(|| {
                        links.push(Link {
                            distance,
                            cells: [0; DENSE_WORDS],
                        });
                        links.len() - 1
                    });
                links[position].cells[index / 64] |= 1 << (index % 64);
            }
        }
        let is_cheap = pockets.links.len() <= MOST_LINKS
            && pockets.links.iter().all(|link| link.distance < 64);
        (is_cheap && pockets.required != [0; DENSE_WORDS]).then_some(pockets)
    }

    /// The cells that have at least one neighbour in `set`, and those that have at least two.
    #[inline(always)]
    fn neighbours<L: Lanes, const WORDS: usize>(
        &self,
        set: [L; WORDS],
    ) -> ([L; WORDS], [L; WORDS]) {
        let mut one = [L::splat(0); WORDS];
        let mut two = [L::splat(0); WORDS];
        for Link { distance, cells } in &self.links {
            for word in 0..WORDS {
                let mut above = set[word].shift_down(*distance);
                if word + 1 < WORDS {
                    above = above | set[word + 1].shift_up(64 - distance);
                }
                let above = above & L::splat(cells[word]);
                let mut below = (set[word] & L::splat(cells[word])).shift_up(*distance);
                if word > 0 {
                    below = below
                        | (set[word - 1] & L::splat(cells[word - 1])).shift_down(64 - distance);
                }
                let (sum, carry) = one[word].add(above, below);
                one[word] = sum | carry;
                two[word] = two[word] | carry;
            }
        }
        (one, two)
    }

    /// A bit for each of eight nodes that has a pocket. A free cell is in a larger region exactly
    /// if it has two free neighbours, or a free neighbour that has.
    #[inline(always)]
    fn find<L: Lanes, const WORDS: usize>(&self, filled: &[Row; WORDS]) -> u8 {
        let mut free = [L::splat(0); WORDS];
        for word in 0..WORDS {
            free[word] = L::splat(u64::MAX).without(L::load(&filled[word]));
        }
        let (one, mut inner) = self.neighbours(free);
        for word in 0..WORDS {
            inner[word] = free[word] & (inner[word] | (one[word] & L::splat(self.keeps_pairs)));
        }
        let (beside_inner, _) = self.neighbours(inner);
        let mut walled_in = L::splat(0);
        for word in 0..WORDS {
            walled_in = walled_in
                | (free[word] & L::splat(self.required[word]))
                    .without(inner[word] | beside_inner[word]);
        }
        walled_in.nonzero_words()
    }
}

/// Drops children of the batch. `WORDS` words of a node hold its cells.
#[inline(always)]
pub(super) fn sift<L: Lanes, const WORDS: usize>(batch: &mut Batch, problem: &Problem) {
    let Some(pockets) = &batch.pockets else {
        return;
    };
    let parents = &batch.words.as_chunks::<64>().0[..WORDS];
    let children = &mut batch.children[..batch.child_total];
    let mut kept = 0;
    let width = problem.words();
    // In blocks, so that the words have left the store buffer before vectors load them.
    let mut filled = [[Row::default(); WORDS]; 8];
    for first in (0..children.len()).step_by(64) {
        let block = first..children.len().min(first + 64);
        for (index, &(lane, step)) in (0..64).zip(&children[block.clone()]) {
            let lane = lane as usize % LANES;
            let added = &problem.dense[step as usize * width..][..WORDS];
            for word in 0..WORDS {
                filled[index / 8][word].0[index % 8] =
                    parents[word][lane % 64].0[lane / 64] | added[word];
            }
        }
        let mut is_dead = 0;
        for (eighth, filled) in filled.iter().enumerate() {
            is_dead |= u64::from(pockets.find::<L, WORDS>(filled)) << (8 * eighth);
        }
        let mut alive = !is_dead & (u64::MAX >> (64 - block.len()));
        while alive != 0 {
            children[kept] = children[first + alive.trailing_zeros() as usize];
            kept += 1;
            alive &= alive - 1;
        }
    }
    batch.child_total = kept;
}
