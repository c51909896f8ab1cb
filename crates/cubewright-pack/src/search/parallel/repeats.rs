use rustc_hash::FxHashSet;

use crate::search::context::Context;
use crate::search::cover::problem::Move;
use crate::search::resume::listed_early::{ListedEarly, piece_hash};

/// Knows the solutions that were listed ahead of the tree search when that meets them.
pub(crate) struct Repeats<'a> {
    context: &'a Context<'a>,
    listed: FxHashSet<u64>,
    /// For each placement, what it adds to the hash of a solution. Empty if none was listed.
    hashes: Vec<u64>,
}

impl<'a> Repeats<'a> {
    pub fn new(context: &'a Context<'a>, early: &ListedEarly) -> Self {
        let problem = context.problem;
        let placements = &problem.placements;
        let listed: FxHashSet<u64> = early.hashes().collect();
        let mut hashes = Vec::new();
        if !listed.is_empty() {
            for placement in 0..placements.len() {
                let kind = placements.kind(placement);
                // Placements that differ only in their colours look alike: the first stands for them.
                let is_first = problem.puzzle.colours().len() == 0
                    || placements
                        .on_cells(kind, placements.cells(placement))
                        .next()
                        == Some(placement);
                let hash = piece_hash(kind, &problem.cells_of(placement as Move));
                hashes.push(if is_first { hash } else { hash.rotate_left(1) });
            }
        }
        Self {
            context,
            listed,
            hashes,
        }
    }

    /// Whether this very solution has been listed.
    pub fn has(&self, placements: &[Move]) -> bool {
        self.has_image(placements, 0)
    }

    /// Whether any solution of its class has been listed.
    pub fn has_class(&self, placements: &[Move]) -> bool {
        let symmetries = self.context.symmetries;
        let motions = symmetries.full.union(symmetries.partial);
        !self.listed.is_empty()
            && motions
                .iter()
                .any(|motion| self.has_image(placements, motion))
    }

    fn has_image(&self, placements: &[Move], motion: usize) -> bool {
        if self.listed.is_empty() {
            return false;
        }
        let mut hash = 0_u64;
        for &placement in placements {
            let Some(image) = self.context.symmetries.image(motion, placement) else {
                return false;
            };
            hash = hash.wrapping_add(self.hashes[image as usize]);
        }
        self.listed.contains(&hash)
    }
}
