//! Says how far a search has come, by sampling what is left of its tree now and then.

use std::collections::VecDeque;
use std::time::Duration;

use cubewright_control::Progress;

use super::task_queue::TaskQueue;
use crate::search::context::Context;
use crate::search::cover::subproblem::{Branch, Subproblem};
use crate::search::resume::State;
use crate::search::tree::sampling::Sampler;

/// Sampling takes at most one part in this many of one thread's time.
const TIME_SHARE: u32 = 100;

/// The size of the tree is the mean of this many samples, the latest, which have least to guess at.
const KEPT_SAMPLES: usize = 16;
/// There is no fraction until the last so many samples agree within this factor. Until there are so
/// many, samples follow each other faster.
const AGREEING_SAMPLES: usize = 3;
const AGREEMENT: f64 = 8.0;
const FIRST_TIME_SHARE: u32 = 10;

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
    /// Estimates of all nodes, those of earlier runs included, the latest first.
    sizes: VecDeque<f64>,
    last_fraction: f64,
    /// A listing with a limit ends long before its tree does, so it has no fraction.
    is_limited: bool,
}

impl<'a> ProgressEstimator<'a> {
    pub fn new(context: &'a Context<'a>, branches: &'a [Branch], is_listing: bool) -> Self {
        Self {
            context,
            branches,
            sampler: None,
            next_sample: Duration::ZERO,
            sizes: VecDeque::new(),
            last_fraction: 0.0,
            is_limited: is_listing && context.search.limit.is_some(),
        }
    }

    pub fn wants_subproblems(&self) -> bool {
        !self.is_limited && self.context.control.elapsed() >= self.next_sample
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

        let question = &state.question;
        let progress = Progress::new(if question.listing {
            "searching"
        } else {
            "counting"
        });
        let progress = match self.tree_size() {
            Some(size) => {
                progress.with_fraction(self.steadied((done / size).min(0.999) * analysed))
            }
            None => progress,
        };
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

    /// All nodes of the search, if the samples are a fair estimate of that.
    fn tree_size(&self) -> Option<f64> {
        if self.sizes.len() < AGREEING_SAMPLES {
            return None;
        }
        let latest = self.sizes.iter().copied().take(AGREEING_SAMPLES);
        let least = latest.clone().reduce(f64::min)?;
        let most = latest.reduce(f64::max)?;
        if most > AGREEMENT * least {
            return None;
        }
        Some(self.sizes.iter().sum::<f64>() / self.sizes.len() as f64)
    }

    /// A bar does not step back for the noise of samples, but does when its estimate was plainly wrong.
    fn steadied(&mut self, fraction: f64) -> f64 {
        if fraction > self.last_fraction || fraction < self.last_fraction / 2.0 {
            self.last_fraction = fraction;
        }
        self.last_fraction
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
            self.sizes.push_front(done + sample.total_nodes());
            self.sizes.truncate(KEPT_SAMPLES);
        }
        let time_share = if self.sizes.len() < AGREEING_SAMPLES {
            FIRST_TIME_SHARE
        } else {
            TIME_SHARE
        };
        self.next_sample = start + time_share * control.elapsed().saturating_sub(start);
    }
}
