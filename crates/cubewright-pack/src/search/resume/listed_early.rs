//! The solutions that were listed ahead of the tree search, which must not come again.
//!
//! The hashes are part of the checkpoint format: they must never change.

use std::collections::BTreeMap;

use cubewright_control::{Control, Stopped};
use cubewright_voxel::{Cell, Symmetry};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::digest::Digest;
use crate::{Puzzle, Solution};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ListedEarly {
    /// For each solution, a hash of how it cuts the target, and one that also tells the kinds of
    /// its pieces. Both are sums over the pieces, so the order of those does not matter.
    solutions: BTreeMap<Digest, Digest>,
    /// How many seeds have been tried.
    pub attempts: u64,
    /// Whether the randomised methods have given way to the tree search.
    pub is_over: bool,
}

impl ListedEarly {
    pub fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub fn len(&self) -> usize {
        self.solutions.len()
    }

    pub fn add(&mut self, puzzle: &Puzzle, solution: &Solution) {
        let mut with_kinds = 0_u64;
        for placed in &solution.pieces {
            let hash = piece_hash(puzzle.kind_of(placed.piece), &placed.cells);
            with_kinds = with_kinds.wrapping_add(hash);
        }
        self.solutions
            .insert(cut_hash(solution, &|cell| cell), Digest(with_kinds));
    }

    /// For each solution, the sum of its [`piece_hash`]es.
    pub fn hashes(&self) -> impl Iterator<Item = u64> {
        self.solutions.values().map(|digest| digest.0)
    }

    /// Whether some rotation or reflection of `solution` cuts the target as a listed one does.
    pub fn has_image_of(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        control: &Control,
    ) -> Result<bool, Stopped> {
        if self.solutions.is_empty() {
            return Ok(false);
        }
        let (low, high) = Cell::bounds(puzzle.target().cells().iter().copied()).unwrap_or_default();
        for symmetry in Symmetry::all() {
            control.check()?;
            let corners = [symmetry.apply(low), symmetry.apply(high)];
            let (turned_low, turned_high) = Cell::bounds(corners).unwrap_or_default();
            if turned_high - turned_low != high - low {
                continue;
            }
            let image = cut_hash(solution, &|cell| symmetry.apply(cell) - turned_low + low);
            if self.solutions.contains_key(&image) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub(crate) fn piece_hash(kind: usize, cells: &[Cell]) -> u64 {
    let hash = cells_hash(cells, &|cell| cell).wrapping_add(kind as u64);
    XxHash3_64::oneshot(&hash.to_le_bytes())
}

fn cut_hash(solution: &Solution, image: &dyn Fn(Cell) -> Cell) -> Digest {
    let mut sum = 0_u64;
    for placed in &solution.pieces {
        sum = sum.wrapping_add(cells_hash(&placed.cells, image));
    }
    Digest(sum)
}

fn cells_hash(cells: &[Cell], image: &dyn Fn(Cell) -> Cell) -> u64 {
    let mut sum = 0_u64;
    for &cell in cells {
        let bytes = <[i32; 3]>::from(image(cell)).map(i32::to_le_bytes);
        sum = sum.wrapping_add(XxHash3_64::oneshot(bytes.as_flattened()));
    }
    XxHash3_64::oneshot(&sum.to_le_bytes())
}
