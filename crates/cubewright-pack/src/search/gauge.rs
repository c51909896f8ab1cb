//! Says how far a search has come, by sampling what is left of its tree now and then.

use std::time::Duration;

use cubewright_control::Progress;

use super::State;
use super::agenda::Agenda;
use super::branch::{Branch, Job};
use super::run::Setting;
use super::survey::Survey;

/// Sampling takes at most one part in this many of one thread's time.
const TIME_SHARE: u32 = 100;

/// The weight of a sample falls by this factor with each later one, which has less left to guess at.
const FADING: f64 = 0.9;

/// The agenda at one moment.
pub(super) struct Reading {
    state: State,
    unjudged: usize,
    jobs: Option<Vec<Job>>,
}

impl Reading {
    pub fn new(agenda: &Agenda, with_jobs: bool) -> Self {
        Self {
            state: agenda.state.clone(),
            unjudged: agenda.unjudged(),
            jobs: with_jobs.then(|| agenda.jobs()),
        }
    }
}

pub(super) struct Gauge<'a> {
    setting: &'a Setting<'a>,
    branches: &'a [Branch],
    survey: Option<Survey<'a>>,
    next_sample: Duration,
    /// The weighted sum of the estimates of all nodes, and the sum of the weights.
    nodes: f64,
    weight: f64,
    last_fraction: f64,
}

impl<'a> Gauge<'a> {
    pub fn new(setting: &'a Setting<'a>, branches: &'a [Branch]) -> Self {
        Self {
            setting,
            branches,
            survey: None,
            next_sample: Duration::ZERO,
            nodes: 0.0,
            weight: 0.0,
            last_fraction: 0.0,
        }
    }

    pub fn wants_jobs(&self) -> bool {
        self.setting.control.elapsed() >= self.next_sample
    }

    pub fn progress(
        &mut self,
        Reading {
            state,
            unjudged,
            jobs,
        }: Reading,
    ) -> Progress {
        let done = state.nodes as f64;
        if let Some(jobs) = jobs {
            self.sample(done, &jobs);
        }
        // Taking assemblies apart lags behind finding them, and may be nearly all of the work.
        let distinct = u128::try_from(&state.distinct).unwrap_or(u128::MAX);
        let judged = if unjudged == 0 {
            1.0
        } else {
            distinct as f64 / (distinct as f64 + unjudged as f64)
        };
        let explored = (done * self.weight / self.nodes).min(0.999);
        self.last_fraction = self.last_fraction.max(if self.weight > 0.0 {
            explored * judged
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

    fn sample(&mut self, done: f64, jobs: &[Job]) {
        let Setting {
            problem,
            holes,
            control,
            ..
        } = *self.setting;
        let start = control.elapsed();
        let survey = self
            .survey
            .get_or_insert_with(|| Survey::new(problem, &Branch::default(), holes, control));
        if let Ok(sample) = survey.sample(self.branches, jobs) {
            self.nodes = FADING * self.nodes + done + sample.total_nodes();
            self.weight = FADING * self.weight + 1.0;
        }
        self.next_sample = start + TIME_SHARE * control.elapsed().saturating_sub(start);
    }
}
