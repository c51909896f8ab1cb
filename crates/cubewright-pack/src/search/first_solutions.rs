//! A few solutions of a puzzle with many pieces, where a search in order would never reach the first.

use cubewright_control::{Control, Stopped};
use cubewright_voxel::{Cell, Symmetry};
use rustc_hash::FxHashSet;

use super::{Found, Search};
use crate::{Solution, Verdict, large};

/// A longer listing is left to the search.
const MOST_SOLUTIONS: u64 = 100;

/// It gives up after this many solutions that lock, or that it already has.
const MOST_MISSES: u64 = 8;

impl Search<'_> {
    /// Whether any solutions will do, and only a few are wanted.
    pub(super) fn may_take_shortcut(&self) -> bool {
        let is_allowed = self
            .shortcut
            .unwrap_or(self.state.is_none() && self.checkpoints.is_none());
        is_allowed
            && self.limit.is_some_and(|limit| limit <= MOST_SOLUTIONS)
            && self.shard.is_none()
            && self.start.len() <= 1
    }

    /// Adds solutions to `found`, no two of them symmetric. Returns whether that reached the limit.
    pub(super) fn take_shortcut(
        &self,
        found: &mut Vec<Found>,
        control: &Control,
    ) -> Result<bool, Stopped> {
        let wanted = self.limit.unwrap_or(1);
        let mut seen = FxHashSet::default();
        let remainder = self.remainder();
        if remainder.is_none() && !self.start.is_empty() {
            return Ok(false);
        }
        let puzzle = remainder
            .as_ref()
            .map_or(self.puzzle, |remainder| &remainder.puzzle);
        let find = if self.disassembly {
            large::first_separable
        } else {
            large::first_solution
        };
        for attempt in 0.. {
            if found.len() as u64 == wanted || attempt - found.len() as u64 == MOST_MISSES {
                break;
            }
            // An odd multiplier keeps the attempts of neighbouring seeds apart.
            let seed = self.seed ^ attempt.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let Some(mut solution) = find(puzzle, seed, control)? else {
                break;
            };
            if let Some(remainder) = &remainder {
                solution = remainder.complete(solution);
            }
            if wanted > 1 && !seen.insert(fingerprint(&solution)) {
                continue;
            }
            match self
                .disassembly
                .then(|| Verdict::new(self.puzzle, &solution, control))
                .transpose()?
            {
                None => found.push(Found {
                    solution,
                    level: None,
                }),
                Some(Verdict::Apart(apart)) => found.push(Found {
                    solution,
                    level: Some(apart.level().to_vec()),
                }),
                Some(Verdict::Locked(_)) => {}
            }
        }
        Ok(found.len() as u64 == wanted)
    }
}

/// The same for two solutions if any rotation or reflection carries one to the other.
fn fingerprint(solution: &Solution) -> Option<u64> {
    let of_image = |symmetry: Symmetry| {
        let cells = solution
            .pieces
            .iter()
            .flat_map(|placed| &placed.cells)
            .map(|&cell| symmetry.apply(cell));
        let (corner, _) = Cell::bounds(cells).unwrap_or_default();
        let of_cell = |&cell: &Cell| hash(symmetry.apply(cell) - corner);
        // Sums do not depend on the order of cells or of pieces.
        let of_piece = |cells: &[Cell]| hash(cells.iter().map(of_cell).fold(0, u64::wrapping_add));
        solution
            .pieces
            .iter()
            .map(|placed| of_piece(&placed.cells))
            .fold(0, u64::wrapping_add)
    };
    Symmetry::all().map(of_image).min()
}

fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(
        &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(),
        value,
    )
}
