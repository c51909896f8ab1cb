//! Which pieces to keep for the end, when the last hole must be closed from whatever is left.
//!
//! The search uses up the pieces of the lowest rank first, and so keeps the others. The weights are
//! the best of those tried on boxes, sponges and small pools.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::model::Piece;
use crate::model::piece::{edge_mask, mate, reversed};

/// By a piece's corner cells. A large shape has about one for each face, so others are best left over.
const FOR_CORNERS: [usize; 5] = [4, 0, 2, 8, 12];
const FOR_KEPT_EDGE: usize = 2;

pub(super) struct Ranking {
    /// A few common edges that mate with each other: about a quarter of all sides.
    kept_edges: FxHashSet<u64>,
}

impl Ranking {
    pub(super) fn of(pieces: &[Piece]) -> Self {
        let mut counts: BTreeMap<Vec<u64>, usize> = BTreeMap::new();
        for piece in pieces {
            for side in 0..4 {
                *counts
                    .entry(family(piece.edge(side), piece.size()))
                    .or_default() += 1;
            }
        }
        let mut families: Vec<_> = counts.into_iter().collect();
        // Two edges of a small family are likelier to fit.
        families.sort_by_key(|(family, count)| Reverse(16 * count / family.len().pow(2)));
        let mut kept_edges = FxHashSet::default();
        let mut kept = 0;
        for (family, count) in families {
            if kept < pieces.len() {
                kept += count;
                kept_edges.extend(family);
            }
        }
        Self { kept_edges }
    }

    pub(super) fn rank(&self, piece: &Piece) -> usize {
        let kept_edges = (0..4)
            .filter(|&side| self.kept_edges.contains(&piece.edge(side)))
            .count();
        FOR_CORNERS[piece.corner_cells()] + FOR_KEPT_EDGE * kept_edges
    }
}

/// An edge and its mate, each read in both directions.
fn family(edge: u64, size: usize) -> Vec<u64> {
    let mut family = vec![
        edge,
        reversed(edge, size - 2),
        mate(edge, size),
        !edge & edge_mask(size),
    ];
    family.sort_unstable();
    family.dedup();
    family
}
