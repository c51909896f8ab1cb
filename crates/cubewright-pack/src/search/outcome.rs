//! What a search tells its caller.

use cubewright_control::Stopped;

use super::State;
use crate::{ErrorKind, Locked, Refutation, Solution, limits};

/// Something that a search reports while it runs.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The next solution of a listing.
    Solution(Found),
    /// A state from which the search can go on. It then lists exactly the solutions that have not
    /// come before this event.
    Checkpoint(&'a State),
}

/// A solution in a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The pieces in their places.
    pub solution: Solution,
    /// With disassembly, the moves to each separation: see [`Disassembly::level`](crate::Disassembly::level).
    pub level: Option<Vec<u32>>,
}

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The counts, and what is left if they are not [complete](State::is_complete).
    pub state: State,
    /// What cut the search short, unless that was its own limit or its sink.
    pub stopped: Option<Stopped>,
    /// Why there is no solution, in plain words, where there is a better reason than that none was found.
    /// It is a clause, or a proof in whole sentences, which ends in a full stop.
    pub reason: Option<String>,
    /// The same reason, with its kind and as a whole sentence.
    pub refutation: Option<Refutation>,
    /// With disassembly, if nothing came apart: one assembly, and the pieces of it that lock.
    pub locked: Option<(Solution, Locked)>,
}

impl Outcome {
    pub(super) fn new(state: State) -> Self {
        Self {
            state,
            stopped: None,
            reason: None,
            refutation: None,
            locked: None,
        }
    }
}

/// Why a search has no outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// It was stopped. Counts and listings say that in their [`Outcome`] instead.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The puzzle is past [`limits::PLACEMENTS`] or [`limits::PLACED_CELLS`].
    #[error(
        "the puzzle is too large to search: the limit is {} ways to place a piece, with {} cells in all",
        limits::PLACEMENTS,
        limits::PLACED_CELLS
    )]
    TooManyPlacements,
    /// A partial assembly to start from is not one of this puzzle.
    #[error("partial assembly {} is wrong: {cause}", index + 1)]
    #[non_exhaustive]
    BadStart {
        /// Its position in the list, from 0.
        index: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The state to resume is from a search with other options, as this says.
    #[error("the saved state is from another search: {0}")]
    OtherSearch(String),
    /// The state to resume holds assemblies that are not this puzzle's.
    #[error("the saved state does not fit the puzzle")]
    BadState,
}

impl SearchError {
    /// Whether the search was stopped or was given something wrong.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Stopped(stopped) => ErrorKind::Stopped(*stopped),
            _ => ErrorKind::BadInput,
        }
    }
}
