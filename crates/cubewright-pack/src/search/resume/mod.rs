//! What a search has done and what is left, in a form that outlives it.

mod decimal;
pub(super) mod digest;
pub(super) mod listed_early;
mod merge;
pub(super) mod saved_count;
pub(super) mod saved_work;
mod shard;
pub(super) mod state;

pub use merge::MergeError;
pub use shard::{InvalidShard, Shard};
pub use state::State;
