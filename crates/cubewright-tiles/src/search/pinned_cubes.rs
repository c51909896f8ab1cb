//! The whole search for six pieces on one cube.

use super::backtracker::{Backtracker, Pause};
use super::pool::{Pool, Stock, Variant};
use super::symmetry::Classes;
use crate::model::Surface;

/// The cubes that have the pool's first piece on face A as it was given.
pub(crate) struct PinnedCubes {
    /// The variants on A to F.
    pub cubes: Vec<[Variant; 6]>,
    pub nodes: u64,
}

/// A, B and D meet at a corner, so the third face already has two edges to match.
const CUBE_ORDER: [usize; 6] = [0, 1, 3, 2, 4, 5];

impl PinnedCubes {
    /// Six pieces have few enough arrangements that this needs no limits.
    pub(crate) fn find(pool: &Pool) -> Self {
        let mut backtracker = Backtracker::new(
            &Surface::cube(),
            pool,
            &CUBE_ORDER,
            |_| None,
            Stock::full(pool),
        )
        .starting_with(|&variant| variant == 0);
        let mut cubes = Vec::new();
        while backtracker.run(u64::MAX) == Pause::Solution {
            let mut cube = [0; 6];
            for (face, variant) in CUBE_ORDER.into_iter().zip(backtracker.solution()) {
                cube[face] = variant;
            }
            cubes.push(cube);
        }
        Self {
            cubes,
            nodes: backtracker.nodes,
        }
    }

    /// For each cube, a name that it shares with exactly the cubes that are symmetric to it.
    pub(crate) fn classes(&self, pool: &Pool) -> Vec<Vec<Variant>> {
        let classes = Classes::new(&Surface::cube(), pool, &[0, 1, 2, 3, 4, 5]);
        self.cubes.iter().map(|cube| classes.lowest(cube)).collect()
    }
}
