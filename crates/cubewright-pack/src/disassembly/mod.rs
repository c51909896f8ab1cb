//! Whether an assembly comes apart by straight moves, in how many, and how to build it.
//!
//! A move shifts one piece or one set of pieces any distance along an axis. Which pieces block
//! which is a directed graph for each direction, and a set can move when no edge leaves it: the
//! method of Bill Cutler, which BurrTools uses too.

mod analyser;
mod board;
mod contact;
mod groups;
mod peel;
mod plan;
mod set;
mod slides;
#[cfg(test)]
mod tests;

pub(crate) use analyser::Analyser;
use analyser::Chain;
use cubewright_control::{Control, Stopped};
pub use plan::{Action, Plan, Step};

use crate::{Puzzle, Solution};

/// The bytes that judging one assembly may use when the caller sets no limit.
const DEFAULT_MEMORY: u64 = 480 << 20;

/// What an analysis is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    /// Only whether the pieces come apart: any moves will do.
    Verdict,
    /// The fewest moves to each separation.
    Levels,
    /// The same, with ties settled in a builder's favour.
    Building,
}

/// Whether an assembly comes apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It comes apart into single pieces, or groups that may stay together.
    Apart(Disassembly),
    /// It does not.
    Locked(Locked),
}

impl Verdict {
    /// Tries to take `solution` apart. A solution of a single piece counts as locked.
    pub fn new(puzzle: &Puzzle, solution: &Solution, control: &Control) -> Result<Self, Stopped> {
        Analyser::new(puzzle, control.memory_limit().unwrap_or(DEFAULT_MEMORY))
            .analyse(solution, control)
    }
}

/// How hard an assembly is to take apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    level: Vec<u32>,
}

impl Disassembly {
    fn new(chain: &Chain) -> Self {
        let level = level(chain);
        Self {
            level: if level.is_empty() { vec![1] } else { level },
        }
    }

    /// The moves to each separation, as in BurrTools' "98.2.4.2": the first separation, then those
    /// of the part that stays, then those of the part that left. Parts that come apart with one move
    /// for every separation are left out. Never empty.
    pub fn level(&self) -> &[u32] {
        &self.level
    }
}

/// Empty when every separation takes one move.
fn level(chain: &Chain) -> Vec<u32> {
    let mut parts: Vec<_> = chain
        .separations
        .iter()
        .map(|separation| {
            (
                separation.slides.len() as u32 + 1,
                level(&separation.leaving),
            )
        })
        .collect();
    while parts
        .pop_if(|(moves, leaving)| *moves == 1 && leaving.is_empty())
        .is_some()
    {}
    let staying = parts.iter().map(|(moves, _)| moves);
    staying
        .chain(parts.iter().rev().flat_map(|(_, leaving)| leaving))
        .copied()
        .collect()
}

/// Pieces that no straight moves separate, even with all the others out of the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Locked {
    pieces: Vec<usize>,
}

impl Locked {
    /// Their positions in [`Solution::pieces`], in ascending order.
    pub fn pieces(&self) -> &[usize] {
        &self.pieces
    }
}
