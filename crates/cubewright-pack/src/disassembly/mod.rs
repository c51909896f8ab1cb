//! Whether an assembly comes apart by straight moves, in how many, and how to build it.
//!
//! A move shifts one piece or one set of pieces any distance along an axis. Which pieces block
//! which is a directed graph for each direction, and a set can move when no edge leaves it: the
//! method of Bill Cutler, which BurrTools uses too.

mod analyser;
mod board;
mod chain;
mod contact;
mod groups;
mod peel;
mod plan;
mod set;
mod slides;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use analyser::{Analyser, PlacedBody};
pub use plan::{Action, Plan, Step};

pub use verdict::{Disassembly, Locked, Verdict};
