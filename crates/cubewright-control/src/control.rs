use std::fmt;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::{Progress, StopSwitch, Stopped};

type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;
type StopCheck = Arc<dyn Fn() -> bool + Send + Sync>;
type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The threads, clock and limits of one job. Clones share the clock, the switch and the observer.
#[derive(Clone)]
pub struct Control {
    threads: usize,
    memory_limit: Option<u64>,
    deadline: Option<Duration>,
    clock: Clock,
    switch: StopSwitch,
    stop_checks: Vec<StopCheck>,
    observer: Option<Observer>,
}

impl Control {
    /// One thread, no limits, and a clock that starts now.
    pub fn new() -> Self {
        Self {
            threads: 1,
            memory_limit: None,
            deadline: None,
            clock: system_clock(),
            switch: StopSwitch::new(),
            stop_checks: Vec::new(),
            observer: None,
        }
    }

    /// Sets the number of threads, the caller's included. With one, no thread is ever started.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Uses as many threads as the machine has cores.
    pub fn with_all_cores(self) -> Self {
        self.with_threads(thread::available_parallelism().map_or(1, usize::from))
    }

    /// Sets the most bytes that a search may use. Without it, each engine has its own default.
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Stops searches `limit` from now, or at an earlier deadline that is already set.
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        let deadline = self.elapsed().saturating_add(limit);
        self.deadline = Some(
            self.deadline
                .map_or(deadline, |earlier| earlier.min(deadline)),
        );
        self
    }

    /// Replaces the clock with one that gives the time since the job began. Set it before a time
    /// limit. WebAssembly has no clock of its own, so time stands still there without this.
    pub fn with_clock(mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.clock = Arc::new(clock);
        self
    }

    /// Stops searches when `switch` is thrown.
    pub fn with_stop_switch(mut self, switch: StopSwitch) -> Self {
        self.switch = switch;
        self
    }

    /// Stops searches when `switch` is thrown too, so that a part of a job can be ended on its own.
    pub fn with_extra_switch(self, switch: StopSwitch) -> Self {
        self.with_stop_check(move || switch.is_stopped())
    }

    /// Also stops searches once `should_stop` says so. It is asked about once a millisecond, from
    /// any of the job's threads, and must keep saying yes after its first.
    ///
    /// This is for a caller that has no other thread to throw a switch from, such as a web worker.
    pub fn with_stop_check(
        mut self,
        should_stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        self.stop_checks.push(Arc::new(should_stop));
        self
    }

    /// Sends progress reports to `observer`, which may be called from any of the job's threads.
    pub fn with_progress(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The number of threads, at least 1.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The most bytes that a search may use, if the caller set a limit.
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory_limit
    }

    /// The time since the job began.
    pub fn elapsed(&self) -> Duration {
        (self.clock)()
    }

    /// Whether the search may go on. With a time limit this reads the clock, so call it about
    /// once a millisecond and not at every node.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.switch.is_stopped() || self.stop_checks.iter().any(|should_stop| should_stop()) {
            Err(Stopped::Interrupted)
        } else if self
            .deadline
            .is_some_and(|deadline| self.elapsed() >= deadline)
        {
            Err(Stopped::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Reports progress. `progress` is only called when someone is watching.
    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(observer) = &self.observer {
            observer(&progress());
        }
    }

    /// Calls `work(0)` on this thread and `work(1)` to `work(threads - 1)` on others, and returns
    /// the results in that order.
    ///
    /// A worker whose thread the system refuses runs here after worker 0, so workers should share
    /// a queue and not wait for each other to start.
    pub fn run_workers<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let work = &work;
        thread::scope(|scope| {
            let others: Vec<_> = (1..self.threads)
                .map(|index| {
                    (
                        index,
                        thread::Builder::new().spawn_scoped(scope, move || work(index)),
                    )
                })
                .collect();
            let mut results = vec![work(0)];
            results.extend(others.into_iter().map(|(index, spawned)| match spawned {
                Ok(handle) => handle.join().unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => work(index),
            }));
            results
        })
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

fn system_clock() -> Clock {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Arc::new(|| Duration::ZERO);
    }
    let start = std::time::Instant::now();
    Arc::new(move || start.elapsed())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    #[test]
    fn the_earlier_deadline_holds() {
        let seconds = Arc::new(AtomicU64::new(0));
        let clock = seconds.clone();
        let control = Control::new()
            .with_clock(move || Duration::from_secs(clock.load(Ordering::Relaxed)))
            .with_time_limit(Duration::from_secs(5))
            .with_time_limit(Duration::MAX);
        seconds.store(4, Ordering::Relaxed);
        assert_eq!(control.check(), Ok(()));
        seconds.store(5, Ordering::Relaxed);
        assert_eq!(control.check(), Err(Stopped::TimeLimit));
    }

    #[test]
    fn an_extra_switch_stops_only_the_control_that_has_it() {
        let outer = StopSwitch::new();
        let inner = StopSwitch::new();
        let whole = Control::new().with_stop_switch(outer.clone());
        let [part, other_part] = [inner.clone(), StopSwitch::new()]
            .map(|switch| whole.clone().with_extra_switch(switch));
        inner.stop();
        assert_eq!(
            [&whole, &part, &other_part].map(|control| control.check().is_err()),
            [false, true, false]
        );
        outer.stop();
        assert_eq!(other_part.check(), Err(Stopped::Interrupted));
    }

    #[test]
    fn workers_answer_in_order_and_the_first_is_the_caller() {
        let caller = thread::current().id();
        let results = Control::new()
            .with_threads(3)
            .run_workers(|index| (index, thread::current().id() == caller));
        assert_eq!(results, [(0, true), (1, false), (2, false)]);
    }
}
