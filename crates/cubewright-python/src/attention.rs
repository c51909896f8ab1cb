//! Puts a lazy search to sleep, and its clock with it, while nobody asks for its solutions.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The search runs ahead for this long, so that a quick loop over its solutions never stalls it.
const HEAD_START: Duration = Duration::from_millis(100);

pub struct Attention {
    began: Instant,
    state: Mutex<State>,
    has_returned: Condvar,
}

#[derive(Default)]
struct State {
    away_since: Option<Instant>,
    earlier_sleep: Duration,
}

impl State {
    fn sleep_until(&self, now: Instant) -> Duration {
        self.away_since.map_or(Duration::ZERO, |since| {
            now.duration_since(since).saturating_sub(HEAD_START)
        })
    }
}

impl Attention {
    pub fn new() -> Self {
        Self {
            began: Instant::now(),
            state: Mutex::default(),
            has_returned: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn leave(&self) {
        self.state().away_since = Some(Instant::now());
    }

    pub fn come_back(&self) {
        let mut state = self.state();
        let sleep = state.sleep_until(Instant::now());
        state.earlier_sleep += sleep;
        state.away_since = None;
        if !sleep.is_zero() {
            self.has_returned.notify_all();
        }
    }

    /// Returns at once, unless the reader has been away for longer than the head start.
    pub fn wait_for_reader(&self) {
        let is_asleep = |state: &mut State| !state.sleep_until(Instant::now()).is_zero();
        drop(self.has_returned.wait_while(self.state(), is_asleep));
    }

    pub fn time_awake(&self) -> Duration {
        let state = self.state();
        let now = Instant::now();
        now.duration_since(self.began)
            .saturating_sub(state.earlier_sleep + state.sleep_until(now))
    }
}
