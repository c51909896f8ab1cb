//! Says how far a search has come, by sampling what is left of its tree now and then.

use std::time::Duration;

use cubewright_control::Progress;

use super::task_queue::TaskQueue;
use crate::search::context::Context;
use crate::search::cover::subproblem::{Branch, Subproblem};
use crate::search::resume::State;
use crate::search::tree::sampling::Sampler;

/// Sampling takes at most one part in this many of one thread's time.
const TIME_SHARE: u32 = 100;

/// The weight of a sample falls by this factor with each later one, which has less left to guess at.
const FADING: f64 = 0.9;

/// The queue at one moment.
pub(crate) struct Reading {
    state: State,
    unanalysed: usize,
    subproblems: Option<Vec<Subproblem>>,
}

impl Reading {
    pub fn new(queue: &TaskQueue, with_subproblems: bool) -> Self {
        Self {
            state: queue.state.clone(),
            unanalysed: queue.unanalysed(),
            subproblems: with_subproblems.then(|| queue.subproblems()),
        }
    }
}

pub(crate) struct ProgressEstimator<'a> {
    context: &'a Context<'a>,
    branches: &'a [Branch],
    sampler: Option<Sampler<'a>>,
    next_sample: Duration,
    /// The weighted sum of the estimates of all nodes, and the sum of the weights.
    nodes: f64,
    weight: f64,
    last_fraction: f64,
}

impl<'a> ProgressEstimator<'a> {
    pub fn new(context: &'a Context<'a>, branches: &'a [Branch]) -> Self {
        Self {
            context,
            branches,
            sampler: None,
            next_sample: Duration::ZERO,
            nodes: 0.0,
            weight: 0.0,
            last_fraction: 0.0,
        }
    }

    pub fn wants_subproblems(&self) -> bool {
        self.context.control.elapsed() >= self.next_sample
    }

    pub fn progress(
        &mut self,
        Reading {
            state,
            unanalysed,
            subproblems,
        }: Reading,
    ) -> Progress {
        let done = state.nodes as f64;
        if let Some(subproblems) = subproblems {
            self.sample(done, &subproblems);
        }
        // Taking assemblies apart lags behind finding them, and may be nearly all of the work.
        let distinct = u128::try_from(&state.distinct).unwrap_or(u128::MAX);
        let analysed = if unanalysed == 0 {
            1.0
        } else {
            distinct as f64 / (distinct as f64 + unanalysed as f64)
        };
        let explored = (done * self.weight / self.nodes).min(0.999);
        self.last_fraction = self.last_fraction.max(if self.weight > 0.0 {
            explored * analysed
        } else {
            0.0
        });

        let question = &state.question;
        let progress = Progress::new(if question.listing {
            "searching"
        } else {
            "counting"
        });
        let progress = progress.with_fraction(self.last_fraction);
        match (question.disassembly, question.listing) {
            (true, true) => progress
                .with_found(state.separable.into())
                .with_detail(format!("{distinct} assemblies")),
            (true, false) => progress
                .with_found(distinct)
                .with_detail(format!("{} come apart", state.separable)),
            (false, _) if question.symmetric => {
                progress.with_found(u128::try_from(&state.total).unwrap_or(u128::MAX))
            }
            (false, _) => progress.with_found(distinct),
        }
    }

    fn sample(&mut self, done: f64, subproblems: &[Subproblem]) {
        let Context {
            problem,
            holes,
            control,
            ..
        } = *self.context;
        let start = control.elapsed();
        let sampler = self
            .sampler
            .get_or_insert_with(|| Sampler::new(problem, &Branch::default(), holes, control));
        if let Ok(sample) = sampler.sample(self.branches, subproblems) {
            self.nodes = FADING * self.nodes + done + sample.total_nodes();
            self.weight = FADING * self.weight + 1.0;
        }
        self.next_sample = start + TIME_SHARE * control.elapsed().saturating_sub(start);
    }
}
