//! The questions that can be asked about a puzzle.
//!
//! `listing` counts and lists solutions. It asks `obstacle` first, and then runs the search, through
//! `legrand` for six pieces on one cube. `explain` and `statistics` say more about the answer.

mod explain;
pub(crate) mod legrand;
mod listing;
mod obstacle;
pub(crate) mod statistics;

pub use explain::{Explanation, Fix};
pub use listing::Listing;
pub use obstacle::{Part, Reason};
pub use statistics::Statistics;
