//! Runs the workers, and passes solutions, checkpoints and progress to the caller.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cubewright_control::{Control, StopSwitch, Stopped};

use super::agenda::{Agenda, Tally, Task};
use super::branch::{Branch, Listed, Work};
use super::explorer::explorer_bytes;
use super::gauge::{Gauge, Reading};
use super::run::Setting;
use super::saved::SavedWork;
use super::worker::{Turn, Worker};
use super::{Event, Found, Outcome, Sink, State, memory_limit};
use crate::Verdict;

/// When a search is stopped, this many solutions that were waiting for their turn are still listed.
const LAST_SOLUTIONS: usize = 1000;

/// The time between two reports of progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// What workers look at between two batches.
#[derive(Default)]
pub(super) struct Signals {
    /// The run is over, although work may be left.
    pub over: StopSwitch,
    /// A worker has nothing to do.
    pub is_hungry: AtomicBool,
}

/// The caller's end of a search. One worker at a time has it.
struct Outlet<'s> {
    sink: Sink<'s>,
    /// How many more solutions it takes.
    room: u64,
}

struct Shared<'s> {
    agenda: Agenda,
    outlet: Option<Outlet<'s>>,
    stopped: Option<Stopped>,
    idle: usize,
    next_checkpoint: Duration,
    next_report: Duration,
}

struct Crew<'a, 's> {
    setting: &'a Setting<'a>,
    branches: &'a [Branch],
    workers: usize,
    shared: Mutex<Shared<'s>>,
    changed: Condvar,
    signals: Signals,
    gauge: Mutex<Gauge<'a>>,
}

/// Does `work` until it is done or the run is over, and brings `outcome` up to date.
pub(super) fn work_through(
    setting: &Setting,
    work: Work,
    outcome: &mut Outcome,
    sink: Sink,
) -> Result<(), Stopped> {
    let Setting {
        search,
        problem,
        control,
        ..
    } = *setting;
    // The gauge takes as much as a worker, and taking assemblies apart gets half of all.
    let memory = memory_limit(control).saturating_sub(problem.bytes());
    let affordable = (if search.disassembly {
        memory / 2
    } else {
        memory
    } / explorer_bytes(problem)) as usize;
    if affordable == 0 && !work.jobs.is_empty() {
        return Err(Stopped::MemoryLimit);
    }
    let wanted = if work.jobs.is_empty() || (work.is_small && !search.disassembly) {
        1
    } else {
        control.threads()
    };
    let workers = wanted.min(affordable.saturating_sub(1)).max(1);
    let judging_memory = memory.saturating_sub(workers as u64 * explorer_bytes(problem));

    let room = search
        .limit
        .filter(|_| outcome.state.question.listing)
        .unwrap_or(u64::MAX);
    let now = control.elapsed();
    let shared = Mutex::new(Shared {
        agenda: Agenda::new(work.jobs, work.unlisted, outcome.state.clone()),
        outlet: Some(Outlet { sink, room }),
        stopped: None,
        idle: 0,
        next_checkpoint: search
            .checkpoints
            .map_or(Duration::MAX, |interval| now.saturating_add(interval)),
        next_report: now + REPORT_INTERVAL,
    });
    let branches = &work.branches[..];
    let (changed, signals) = Default::default();
    let gauge = Mutex::new(Gauge::new(setting, branches));
    let crew = Crew {
        setting,
        branches,
        workers,
        shared,
        changed,
        signals,
        gauge,
    };
    let locked = control.clone().with_threads(workers).run_workers(|index| {
        let listing = outcome.state.question.listing;
        let mut worker = Worker::new(
            setting,
            branches,
            &crew.signals,
            listing,
            judging_memory / workers as u64,
        );
        crew.serve(index, &mut worker);
        worker.into_locked()
    });

    let mut shared = crew.lock();
    let mut left = shared.agenda.work(|branch| branches[branch].pins.len());
    let mut stopped = shared.stopped.filter(|_| !shared.agenda.is_empty());
    if let (Some(_), Some(outlet)) = (stopped, &mut shared.outlet) {
        let last = &left.unlisted[..left.unlisted.len().min(LAST_SOLUTIONS)];
        left.unlisted
            .drain(..outlet.list(setting, last, &Control::new()));
        stopped = stopped.filter(|_| outlet.room > 0);
    }
    outcome.state = crew.state(shared.agenda.state.clone(), &left);
    outcome.stopped = stopped;
    if let (0, Some(placements)) = (outcome.state.separable, locked.into_iter().flatten().min()) {
        let solution = problem.solution(&placements);
        if let Ok(Verdict::Locked(locked)) = Verdict::new(problem.puzzle, &solution, control) {
            outcome.locked = Some((solution, locked));
        }
    }
    Ok(())
}

impl Outlet<'_> {
    /// Returns how many it took.
    fn list(&mut self, setting: &Setting, listed: &[Listed], control: &Control) -> usize {
        for (index, Listed { placements, level }) in listed.iter().enumerate() {
            if self.room == 0 || control.check().is_err() {
                return index;
            }
            self.room -= 1;
            self.send(Event::Solution(Found {
                solution: setting.problem.solution(placements),
                level: level.clone(),
            }));
        }
        listed.len()
    }

    fn send(&mut self, event: Event) {
        if (self.sink)(event).is_break() {
            self.room = 0;
        }
    }
}

/// Ends the run when a worker leaves, so that none waits for one that has panicked.
struct Leaving<'c, 'a, 's>(&'c Crew<'a, 's>);

impl Drop for Leaving<'_, '_, '_> {
    fn drop(&mut self) {
        let _shared = self.0.lock();
        self.0.signals.over.stop();
        self.0.changed.notify_all();
    }
}

type Guard<'g, 's> = MutexGuard<'g, Shared<'s>>;

impl<'s> Crew<'_, 's> {
    fn lock(&self) -> Guard<'_, 's> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, index: usize, worker: &mut Worker) {
        let _leaving = Leaving(self);
        let control = self.setting.control;
        let mut shared = self.lock();
        loop {
            shared.stopped = shared.stopped.or(control.check().err());
            let is_full = shared
                .outlet
                .as_ref()
                .is_some_and(|outlet| outlet.room == 0);
            let is_over = self.signals.over.is_stopped();
            if is_over || is_full || shared.stopped.is_some() || shared.agenda.is_empty() {
                return;
            }
            let may_list = shared.outlet.is_some();
            let Some(task) = shared.agenda.take(index, self.workers, may_list) else {
                shared = self.wait(shared);
                continue;
            };
            let turn = if let Task::List(mut listed) = task {
                let count;
                (shared, count) =
                    self.with_outlet(shared, |outlet| outlet.list(self.setting, &listed, control));
                listed.drain(..count);
                Turn {
                    tally: Tally::default(),
                    left: vec![Task::List(listed)],
                    stopped: None,
                }
            } else {
                drop(shared);
                let turn = worker.take_turn(task);
                shared = self.lock();
                turn
            };
            shared.agenda.hand_in(index, &turn.tally, turn.left);
            shared.stopped = shared
                .stopped
                .or(turn.stopped.filter(|_| !self.signals.over.is_stopped()));
            self.wake(&shared);
            shared = self.report(self.save(shared));
        }
    }

    fn wait<'g>(&self, mut shared: Guard<'g, 's>) -> Guard<'g, 's> {
        self.signals.is_hungry.store(true, Ordering::Relaxed);
        shared.idle += 1;
        shared = self
            .changed
            .wait(shared)
            .unwrap_or_else(PoisonError::into_inner);
        shared.idle -= 1;
        shared
    }

    fn wake(&self, shared: &Shared) {
        if shared.idle > 0 {
            self.signals.is_hungry.store(false, Ordering::Relaxed);
            self.changed.notify_all();
        }
    }

    /// Lets the others go on while the caller, who may be slow, is spoken to. The outlet must be free.
    fn with_outlet<'g, T>(
        &'g self,
        mut shared: Guard<'g, 's>,
        speak: impl FnOnce(&mut Outlet) -> T,
    ) -> (Guard<'g, 's>, T) {
        let mut outlet = shared
            .outlet
            .take()
            .expect("the outlet was seen to be free under the same lock");
        drop(shared);
        let result = speak(&mut outlet);
        let mut shared = self.lock();
        shared.outlet = Some(outlet);
        (shared, result)
    }

    /// Sends a checkpoint if one is due.
    fn save<'g>(&'g self, mut shared: Guard<'g, 's>) -> Guard<'g, 's> {
        let (control, Some(interval)) = (self.setting.control, self.setting.search.checkpoints)
        else {
            return shared;
        };
        let start = control.elapsed();
        let is_open = shared.outlet.as_ref().is_some_and(|outlet| outlet.room > 0);
        if !is_open
            || start < shared.next_checkpoint
            || shared.agenda.is_empty()
            || shared.stopped.is_some()
        {
            return shared;
        }
        let counts = shared.agenda.state.clone();
        let left = shared
            .agenda
            .work(|branch| self.branches[branch].pins.len());
        (shared, ()) = self.with_outlet(shared, |outlet| {
            outlet.send(Event::Checkpoint(&self.state(counts, &left)))
        });
        shared.next_checkpoint = control.elapsed().saturating_add(interval);
        self.wake(&shared);
        shared
    }

    /// Reports progress if that is due.
    fn report<'g>(&'g self, mut shared: Guard<'g, 's>) -> Guard<'g, 's> {
        let now = self.setting.control.elapsed();
        if now < shared.next_report || shared.agenda.is_empty() {
            return shared;
        }
        let Ok(mut gauge) = self.gauge.try_lock() else {
            return shared;
        };
        shared.next_report = now + REPORT_INTERVAL;
        drop(shared);
        self.setting.control.report(|| {
            let reading = Reading::new(&self.lock().agenda, gauge.wants_jobs());
            gauge.progress(reading)
        });
        self.lock()
    }

    fn state(&self, counts: State, left: &Work) -> State {
        State {
            left: Some(SavedWork::new(
                self.setting.problem,
                self.branches,
                &left.jobs,
                &left.unlisted,
            )),
            ..counts
        }
    }
}
