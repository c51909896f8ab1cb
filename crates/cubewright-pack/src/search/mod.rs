//! The exhaustive search: counts, listings and estimates.
//!
//! A puzzle becomes an exact cover [`problem`], whose symmetry a [`plan`] breaks into branches.
//! Each [`worker`] takes parts of those from the [`agenda`] and explores them a [`batch`] of nodes
//! at a time. `docs/pack-engine.md` explains the method.

mod agenda;
mod batch;
mod branch;
mod classes;
mod crew;
mod estimate;
mod explorer;
mod gauge;
mod memo;
mod outcome;
mod placements;
mod plan;
mod problem;
mod remainder;
mod run;
mod saved;
mod shard;
mod shortcut;
mod start;
mod state;
mod survey;
mod symmetry;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::ControlFlow;
use std::time::Duration;

use batch::Instructions;
use cubewright_control::Control;
pub use estimate::Estimate;
pub use outcome::{Event, Found, Outcome, SearchError};
use placements::Placements;
pub use shard::{InvalidShard, Shard};
pub use state::{MergeError, State};

use crate::{Puzzle, Solution};

/// A search through all the solutions of a puzzle. It picks its own methods.
///
/// ```
/// use cubewright_pack::{Control, Puzzle, Search};
///
/// let soma = Puzzle::built_in("soma").unwrap();
/// let outcome = Search::new(&soma).count(&Control::new().with_all_cores())?;
/// assert!(outcome.state.is_complete());
/// assert_eq!(outcome.state.distinct().to_string(), "240");
/// # Ok::<(), cubewright_pack::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<'a> {
    puzzle: &'a Puzzle,
    start: Vec<Solution>,
    shard: Option<Shard>,
    disassembly: bool,
    symmetric: bool,
    limit: Option<u64>,
    seed: u64,
    shortcut: Option<bool>,
    state: Option<State>,
    checkpoints: Option<Duration>,
    tuning: Tuning,
}

/// Choices that change no answer. Tests vary them to reach every path with small puzzles.
#[derive(Clone, Copy, Debug)]
struct Tuning {
    instructions: Instructions,
    /// The most nodes in a batch.
    lanes: usize,
    /// The work after which a worker hands in what it has, in the units of [`batch::Table::cost`].
    turn: u64,
    holes: Option<batch::Holes>,
    /// Whether to count by remembering subproblems.
    memo: Option<bool>,
    /// Break all symmetry and use all threads, even where that costs more than it saves.
    is_thorough: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        let instructions = Instructions::fastest();
        Self {
            instructions,
            lanes: batch::LANES,
            turn: 50_000_000,
            holes: None,
            memo: None,
            is_thorough: false,
        }
    }
}

/// Where solutions and checkpoints go.
type Sink<'s> = &'s mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send);

/// The bytes that a search may use. The default leaves room under 512 MB for the rest of a program.
fn memory_limit(control: &Control) -> u64 {
    control.memory_limit().unwrap_or(440 << 20)
}

impl<'a> Search<'a> {
    /// A search of the whole puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            start: Vec::new(),
            shard: None,
            disassembly: false,
            symmetric: false,
            limit: None,
            seed: 0,
            shortcut: None,
            state: None,
            checkpoints: None,
            tuning: Tuning::default(),
        }
    }

    /// Keeps to the solutions that extend any of these partial assemblies. An empty list keeps all.
    pub fn with_start(mut self, assemblies: Vec<Solution>) -> Self {
        self.start = assemblies;
        self
    }

    /// Searches one part only. [`State::merge`] adds up the parts.
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Tries to take each assembly apart. A listing then keeps those that come apart, and a count
    /// still counts them all.
    pub fn with_disassembly(mut self, disassembly: bool) -> Self {
        self.disassembly = disassembly;
        self
    }

    /// Lists every solution, and not only one of those that a symmetry of the target relates.
    pub fn with_symmetric(mut self, symmetric: bool) -> Self {
        self.symmetric = symmetric;
        self
    }

    /// Ends a listing after this many solutions. Those from before a resumed state do not count.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Seeds the randomised methods that find a few solutions of a puzzle with many pieces.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Whether a listing with a limit of up to 100 first tries the methods for puzzles with many pieces.
    ///
    /// Solutions that they find leave the state as it was, so a resumed listing has them again. By
    /// default they are therefore tried only when there is no state and there are no checkpoints.
    pub fn with_shortcut(mut self, shortcut: bool) -> Self {
        self.shortcut = Some(shortcut);
        self
    }

    /// Goes on from a state of the same search of the same puzzle.
    pub fn with_state(mut self, state: State) -> Self {
        self.state = Some(state);
        self
    }

    /// Sends an [`Event::Checkpoint`] about this often.
    pub fn with_checkpoints(mut self, interval: Duration) -> Self {
        self.checkpoints = Some(interval);
        self
    }

    /// Counts the solutions. If `control` stops it, the outcome says so and can be resumed.
    pub fn count(&self, control: &Control) -> Result<Outcome, SearchError> {
        self.count_with(control, |_| ControlFlow::Continue(()))
    }

    /// Counts the solutions, and sends checkpoints to `sink`, which may end the search.
    pub fn count_with(
        &self,
        control: &Control,
        mut sink: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
    ) -> Result<Outcome, SearchError> {
        self.run(false, control, &mut sink)
    }

    /// Sends solutions and checkpoints to `sink`, one at a time and from any of the threads, until
    /// it breaks. The order of the solutions is the same on every machine and with any number of
    /// threads, unless the search is stopped or resumed.
    pub fn list(
        &self,
        control: &Control,
        mut sink: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
    ) -> Result<Outcome, SearchError> {
        self.run(true, control, &mut sink)
    }

    /// One solution, or nothing if there is none.
    pub fn first_solution(&self, control: &Control) -> Result<Option<Solution>, SearchError> {
        let mut first = None;
        let outcome = self.clone().with_limit(1).list(control, |event| {
            if let Event::Solution(found) = event {
                first = Some(found.solution);
            }
            ControlFlow::Continue(())
        })?;
        outcome
            .stopped
            .map_or(Ok(first), |stopped| Err(stopped.into()))
    }
}
