//! The solvers, and [`Solver`], which chooses between them.

pub(crate) mod beginner;
pub(crate) mod bfs;
mod distances;
mod fast;
mod optimal;
mod options;
mod query;
#[cfg(test)]
mod reference;
mod representative;
mod shortest;
mod solution;
mod solver;
mod table_cache;
mod table_catalog;
#[cfg(test)]
mod tests;
pub(crate) mod two_by_two;
mod two_phase;

pub use distances::Distances;
pub use options::{Method, SolveOptions};
use query::{Query, Solutions, Unfinished, report_depth, share};
pub use solution::{Solution, SolveError};
pub use solver::Solver;

use crate::{FaceSet, Metric};
