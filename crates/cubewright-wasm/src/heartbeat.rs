//! What the server does on other threads while a job runs. A worker has only the job's own thread,
//! so it is done whenever the job asks whether to stop.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cubewright_control::{Control, Progress};
use cubewright_jobs::api;

use crate::host::{self, Message};
use crate::tables;

/// Stop is noticed this soon, and asking takes a few percent of the time.
const STOP_INTERVAL: Duration = Duration::from_millis(50);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

struct Heartbeat {
    next_stop_check: Duration,
    is_stopped: bool,
    /// Nothing for a job that is no stream.
    next_progress: Option<Duration>,
    progress: Progress,
}

/// Lets the worker stop the job, and makes a stream send its progress.
pub fn attach(control: Control, is_stream: bool) -> Control {
    let heartbeat = Arc::new(Mutex::new(Heartbeat {
        next_stop_check: STOP_INTERVAL,
        is_stopped: false,
        next_progress: is_stream.then_some(PROGRESS_INTERVAL),
        progress: Progress::default(),
    }));
    let observed = Arc::clone(&heartbeat);
    let clock = control.clone();
    control
        .with_progress(move |progress| locked(&observed).observe(progress))
        .with_stop_check(move || locked(&heartbeat).beat(clock.elapsed()))
}

fn locked(heartbeat: &Mutex<Heartbeat>) -> MutexGuard<'_, Heartbeat> {
    heartbeat.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Heartbeat {
    fn observe(&mut self, progress: &Progress) {
        // The last task may have built a table, which should be kept even if the job never ends.
        if progress.task != self.progress.task {
            tables::send_changes();
        }
        self.progress.clone_from(progress);
    }

    /// Returns whether to stop.
    fn beat(&mut self, elapsed: Duration) -> bool {
        if self.next_progress.is_some_and(|due| elapsed >= due) {
            host::send(Message::Line, api::progress_line(&self.progress, elapsed));
            self.next_progress = Some(elapsed + PROGRESS_INTERVAL);
        }
        if !self.is_stopped && elapsed >= self.next_stop_check {
            self.is_stopped = host::should_stop();
            self.next_stop_check = elapsed + STOP_INTERVAL;
        }
        self.is_stopped
    }
}
