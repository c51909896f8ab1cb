//! Picks the methods for a search, cheapest first.

use std::ops::ControlFlow;
use std::time::Duration;

use cubewright_control::{Control, Stopped};

use super::context::Context;
use super::cover::problem::Problem;
use super::cover::remainder::Remainder;
use super::cover::start::{Starts, fingerprint};
use super::cover::subproblem::{Branch, Work};
use super::frontier::{Failure, FrontierCount};
use super::memory::memory_limit;
use super::outcome::Sink;
use super::parallel::scheduler;
use super::resume::saved_work::SavedWork;
use super::resume::state::Question;
use super::symmetry::group::Symmetries;
use super::symmetry::orbital_branching::{Planner, choose_holes};
use super::tree::depth_first::check_memory;
use super::tree::sampling::Sampler;
use super::{Event, Outcome, Search, SearchError, State};
use crate::{Puzzle, Refutation, Solution, large};

/// The most work for choosing how to break symmetry, in the units of `Table::cost`: for a whole
/// search, and for a few solutions, which may come at once.
const PLAN_EFFORT: u64 = 300_000_000;
const SHORT_PLAN_EFFORT: u64 = 20_000_000;

/// From this many moves on, even a sample of the tree is costly.
const DEEP: usize = 64;

/// A search of fewer nodes is over before another thread has started.
const ONE_THREAD_NODES: f64 = 20_000.0;

impl Search<'_> {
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

    pub(super) fn question(&self, listing: bool) -> Question {
        let symmetric = listing && self.symmetric;
        let start = fingerprint(self.puzzle, &self.start);
        Question {
            listing,
            symmetric,
            disassembly: self.disassembly,
            start,
            shard: self.shard,
        }
    }

    /// The state to begin in.
    pub(super) fn initial_state(&self, listing: bool) -> Result<State, SearchError> {
        let question = self.question(listing);
        match &self.state {
            None => Ok(State::new(question)),
            Some(state) => match state.question.difference(&question) {
                None => Ok(state.clone()),
                Some(difference) => Err(SearchError::OtherSearch(difference)),
            },
        }
    }

    /// Why the puzzle has no solution, if that takes no search.
    pub(super) fn refutation(&self) -> Option<Refutation> {
        let refute = |puzzle: &Puzzle| {
            puzzle
                .obvious_refutation()
                .or_else(|| large::refute(puzzle))
        };
        if let Some(refutation) = refute(self.puzzle) {
            return Some(refutation);
        }
        refute(&self.remainder()?.puzzle).map(Refutation::of_remainder)
    }

    /// What is left to do, if the search starts from a single partial assembly.
    pub(super) fn remainder(&self) -> Option<Remainder<'_>> {
        if let [start] = &self.start[..] {
            Remainder::new(self.puzzle, start)
        } else {
            None
        }
    }

    pub(super) fn run(
        &self,
        listing: bool,
        control: &Control,
        sink: Sink,
    ) -> Result<Outcome, SearchError> {
        let mut outcome = Outcome::new(self.initial_state(listing)?);
        if outcome.state.total == 0u8.into()
            && let Some(refutation) = self.refutation()
        {
            outcome.reason = Some(refutation.text().to_owned());
            outcome.refutation = Some(refutation);
            outcome.state.left = Some(SavedWork::default());
        }
        if outcome.state.is_complete() || (listing && self.limit == Some(0)) {
            return Ok(outcome);
        }
        match self.answer(&mut outcome, control, sink) {
            Err(SearchError::Stopped(stopped)) => outcome.stopped = Some(stopped),
            other => other?,
        }
        Ok(outcome)
    }

    /// Whether every solution is wanted, and nothing about each but that it is one.
    fn is_plain(&self) -> bool {
        self.start.is_empty() && self.shard.is_none() && !self.disassembly
    }

    fn answer(
        &self,
        outcome: &mut Outcome,
        control: &Control,
        sink: Sink,
    ) -> Result<(), SearchError> {
        if outcome.state.question.listing && self.may_take_shortcut() {
            let mut found = Vec::new();
            let is_enough = self.take_shortcut(&mut found, control);
            // Too few are dropped, since the search would list them again.
            if is_enough != Ok(false) {
                let _ = found
                    .into_iter()
                    .try_for_each(|found| sink(Event::Solution(found)));
                return Ok(is_enough.map(drop)?);
            }
        }
        self.with_context(control, |context| {
            let work = context.prepare(&mut outcome.state, Duration::MAX)?;
            Ok(scheduler::work_through(context, work, outcome, sink)?)
        })
    }

    pub(super) fn with_context<T>(
        &self,
        control: &Control,
        then: impl FnOnce(&Context) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let problem = &Problem::new(self.puzzle, control)?;
        let starts = &Starts::new(problem, &self.start)?;
        let symmetries = &Symmetries::new(problem, control)?;
        let holes = self
            .tuning
            .holes
            .map_or_else(|| choose_holes(problem, control), Ok)?;
        then(&Context {
            search: self,
            problem,
            symmetries,
            starts,
            holes,
            control,
        })
    }
}

impl Context<'_> {
    /// The work that is left of `state`. If that can be counted without a search, in at most
    /// `frontier_time`, the counts go into `state` and there is none.
    pub fn prepare(&self, state: &mut State, frontier_time: Duration) -> Result<Work, SearchError> {
        if !self.problem.is_feasible {
            return Ok(Work::default());
        }
        if let Some(left) = &state.left {
            return left
                .restore(self.problem, self.starts)
                .ok_or(SearchError::BadState);
        }
        let mut work = match self.starts.branches() {
            Some(branches) => Work::whole(branches),
            None => self.plan(state, frontier_time)?,
        };
        if let Some(shard) = self.search.shard {
            check_memory(self.problem, self.control)?;
            // So many parts even out, although their sizes differ widely.
            let wanted = (2048 * shard.count() as usize)
                .min((1 << 21) / self.problem.words())
                .min(1 << 19);
            let mut sampler =
                Sampler::new(self.problem, &Branch::default(), self.holes, self.control);
            let (subproblems, hash) =
                sampler.split(&work.branches, &work.subproblems, wanted, |position| {
                    shard.owns(position)
                })?;
            work.subproblems = subproblems;
            state.split = Some(format!("{hash:016x}"));
        }
        Ok(work)
    }

    fn plan(&self, state: &mut State, frontier_time: Duration) -> Result<Work, Stopped> {
        let Self {
            search,
            problem,
            symmetries,
            holes,
            control,
            ..
        } = *self;
        let sample_work = problem.depth() as f64 * problem.placements.cell_count() as f64;
        if problem.depth() >= DEEP && self.count_over_frontier(state, sample_work, frontier_time)? {
            return Ok(Work::default());
        }
        check_memory(problem, control)?;
        let is_short =
            search.limit.is_some() && search.shard.is_none() && search.checkpoints.is_none();
        let effort = if is_short && state.question.listing {
            SHORT_PLAN_EFFORT
        } else {
            PLAN_EFFORT
        };
        let is_thorough = search.tuning.is_thorough;
        let plan = Planner {
            problem,
            symmetries,
            holes,
            control,
            effort,
            is_thorough,
        }
        .plan()?;

        // Many solutions to a node are a sign that subproblems recur. Without it, a try is only insurance.
        let work_per_node = if plan.solutions * 100.0 > plan.nodes {
            1.0
        } else {
            0.05
        };
        if self.count_over_frontier(state, plan.nodes * work_per_node, frontier_time)? {
            return Ok(Work::default());
        }
        Ok(Work {
            is_small: plan.nodes < ONE_THREAD_NODES && !is_thorough,
            ..Work::whole(plan.branches)
        })
    }

    /// Returns whether it has put the final counts into `state`.
    fn count_over_frontier(
        &self,
        state: &mut State,
        work: f64,
        time: Duration,
    ) -> Result<bool, Stopped> {
        let Self {
            search,
            problem,
            symmetries,
            control,
            ..
        } = *self;
        if state.question.listing || !search.is_plain() || search.tuning.frontier == Some(false) {
            return Ok(false);
        }
        let work = if search.tuning.frontier == Some(true) {
            f64::INFINITY
        } else {
            work
        };
        let bytes = memory_limit(control).saturating_sub(problem.bytes());
        match (FrontierCount {
            problem,
            symmetries,
            control: &control.clone().with_time_limit(time),
            work,
            bytes,
        })
        .count()
        {
            Ok(counts) => (state.distinct, state.total) = counts,
            Err(Failure::Unsuitable) => return Ok(false),
            Err(Failure::Stopped) => return control.check().map(|()| false),
        }
        Ok(true)
    }
}
