//! Cuts a hollow cube into six sturdy pieces at random.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::piece::{border_cell, edge_mask, mate, reversed};
use crate::model::{Orientation, Piece, Surface};

/// A cube's joints, and how its pieces are dealt out.
#[derive(Clone)]
pub(super) struct Cut {
    size: usize,
    /// For each edge of the cube, the cells that its first face fills.
    edges: [u64; 12],
    /// For each corner, which of the faces that could hold it does, modulo their number.
    corners: [usize; 8],
    /// The faces in the order of the set, each with its turns.
    deal: [(usize, u8); 6],
}

impl Cut {
    pub(super) fn pieces(&self) -> Option<Vec<Piece>> {
        let cube = Surface::cube();
        let size = self.size;
        // Each side from its first corner on, as bits.
        let mut sides = [[0_u64; 4]; 6];
        for (pair, &edge) in cube.edges().all().iter().zip(&self.edges) {
            for (&(face, side), edge) in pair.iter().zip([edge, mate(edge, size)]) {
                sides[face][side] = edge << 1;
            }
        }
        for (three, choice) in cube.corners().all().iter().zip(self.corners) {
            let holds = |&&(face, side): &&(usize, usize)| {
                (sides[face][side] >> 1 | sides[face][(side + 3) % 4] >> (size - 2)) & 1 == 1
            };
            let holders: Vec<_> = three.iter().filter(holds).collect();
            // Someone fills the cell beside the corner on each edge, so there is always a holder.
            let &(face, side) = holders[choice % holders.len()];
            sides[face][side] |= 1;
        }
        let piece = |&(face, turns): &(usize, u8)| {
            let mut rows = vec![vec![true; size]; size];
            for (side, step) in (0..4).flat_map(|side| (0..size - 1).map(move |step| (side, step)))
            {
                let (row, column) = border_cell(size, side, step);
                rows[row][column] = sides[face][side] >> step & 1 == 1;
            }
            let piece = Piece::from_rows(&rows).ok()?;
            Some(piece.oriented(Orientation::new(false, turns)))
        };
        self.deal.iter().map(piece).collect()
    }
}

pub(super) struct Cutter {
    size: usize,
    random: ChaCha8Rng,
}

impl Cutter {
    pub(super) fn new(size: usize, seed: u64) -> Self {
        Self {
            size,
            random: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// Drawn as a `u32`, so that 32-bit machines draw the same.
    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound as u32) as usize
    }

    /// An edge with a tab and a notch, all of whose tabs and notches are wide enough.
    fn edge(&mut self) -> u64 {
        let length = self.size - 2;
        let narrowest = (length / 5).max(1);
        loop {
            let mut edge = 0;
            let mut at = 0;
            let mut is_tab = self.below(2) == 1;
            while at < length {
                let mut width = narrowest;
                while at + width < length && self.below(narrowest + 1) > 0 {
                    width += 1;
                }
                if at + width + narrowest > length {
                    width = length - at;
                }
                if is_tab {
                    edge |= ((1 << width) - 1) << at;
                }
                at += width;
                is_tab = !is_tab;
            }
            if edge != 0 && edge != edge_mask(self.size) {
                return edge;
            }
        }
    }

    /// The edge or its mate, read in either direction.
    fn relative(&mut self, edge: u64) -> u64 {
        let edge = if self.below(2) == 1 {
            reversed(edge, self.size - 2)
        } else {
            edge
        };
        if self.below(2) == 1 {
            mate(edge, self.size)
        } else {
            edge
        }
    }

    pub(super) fn cut(&mut self) -> Cut {
        let edges = [(); 12]
            .map(|()| self.edge())
            .map(|edge| self.relative(edge));
        let mut deal = [0, 1, 2, 3, 4, 5].map(|face| (face, self.below(4) as u8));
        for place in 1..6 {
            deal.swap(place, self.below(place + 1));
        }
        Cut {
            size: self.size,
            edges,
            corners: [(); 8].map(|()| self.below(6)),
            deal,
        }
    }

    /// The cut with a few joints changed. Most copy another edge: the fewer different edges there
    /// are, the more pieces seem to fit.
    pub(super) fn changed(&mut self, cut: &Cut) -> Cut {
        let mut cut = cut.clone();
        for _ in 0..=self.below(3) {
            match self.below(8) {
                0 => cut.edges[self.below(12)] = self.edge(),
                1..=3 => cut.corners[self.below(8)] = self.below(6),
                _ => {
                    let model = cut.edges[self.below(12)];
                    cut.edges[self.below(12)] = self.relative(model);
                }
            }
        }
        cut
    }
}
