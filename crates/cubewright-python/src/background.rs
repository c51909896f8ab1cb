//! A job on threads of its own. They never call Python: the caller fetches replies and progress,
//! and handles its signals in between.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use cubewright::embedding::{Common, parse_memory};
use cubewright_control::{Control, Progress, StopSwitch};
use cubewright_jobs::api;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::attention::Attention;
use crate::route::{Reply, Request};

/// The job waits once this many replies are unread.
const MOST_UNREAD: usize = 32;
/// That of a program's main thread on Linux.
const STACK_BYTES: usize = 8 << 20;

#[derive(FromPyObject)]
enum Memory {
    Bytes(u64),
    Text(String),
}

/// It stops when it is dropped.
#[pyclass(frozen, module = "cubewright._native")]
pub struct Job {
    /// None once the job has been stopped.
    replies: Mutex<Option<Receiver<Reply>>>,
    progress: Arc<Mutex<Progress>>,
    attention: Arc<Attention>,
    switch: StopSwitch,
    process: u32,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        request: Request,
        threads: Option<i64>,
        time_limit: Option<Duration>,
        memory_limit: Option<Memory>,
    ) -> PyResult<Self> {
        let progress = Arc::new(Mutex::new(Progress::new("working")));
        let attention = Arc::new(Attention::new());
        let switch = StopSwitch::new();

        let latest = progress.clone();
        let clock = attention.clone();
        let gate = attention.clone();
        let mut control = Control::new()
            .with_threads(affordable(threads)?)
            .with_progress(move |progress| locked(&latest).clone_from(progress))
            .with_clock(move || clock.time_awake())
            .with_stop_switch(switch.clone())
            .with_stop_check(move || {
                gate.wait_for_reader();
                false
            });
        if let Some(limit) = time_limit {
            control = control.with_time_limit(limit);
        }
        if let Some(limit) = memory_limit {
            control = control.with_memory_limit(limit.bytes()?);
        }

        let (sender, replies) = sync_channel(MOST_UNREAD);
        let mut send = move |reply| match sender.send(reply) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        thread::Builder::new()
            .name("cubewright".to_owned())
            .stack_size(STACK_BYTES)
            .spawn(move || request.run(control, &mut send))?;
        Ok(Self {
            replies: Mutex::new(Some(replies)),
            progress,
            attention,
            switch,
            process: process::id(),
        })
    }

    /// The next reply, or `None` if there is none within `patience`. It wakes a job that sleeps.
    fn receive(&self, py: Python<'_>, patience: Duration) -> PyResult<Option<Reply>> {
        if self.is_inherited() {
            return Err(PyRuntimeError::new_err(
                "a search cannot go on in a forked process",
            ));
        }
        self.attention.come_back();
        let reply = py.detach(|| match &*locked(&self.replies) {
            Some(replies) => replies.recv_timeout(patience),
            None => Err(RecvTimeoutError::Disconnected),
        });
        match reply {
            Ok(reply) => Ok(Some(reply)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(PyRuntimeError::new_err("the job is over")),
        }
    }

    /// Lets the job fall asleep until the next `receive`. A job that uses the cube's tables must
    /// not, since it might hold their lock.
    fn allow_sleep(&self) {
        self.attention.leave();
    }

    /// The latest `progress` line.
    fn progress(&self) -> String {
        api::progress_line(&locked(&self.progress), self.attention.time_awake())
    }

    /// Asks the job to end, and does not wait for that.
    fn stop(&self) {
        if self.is_inherited() {
            return;
        }
        self.switch.stop();
        self.attention.come_back();
        locked(&self.replies).take();
    }
}

impl Job {
    /// A fork has none of the job's threads, and one of them may have held a lock.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Memory {
    fn bytes(self) -> PyResult<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            Self::Text(text) => parse_memory(&text)
                .map_err(|cause| PyValueError::new_err(format!("memory_limit: {cause}"))),
        }
    }
}

fn affordable(threads: Option<i64>) -> PyResult<usize> {
    let most = Common::MOST_THREADS;
    let threads = threads.map(|threads| match u16::try_from(threads) {
        Ok(threads) if (1..=most).contains(&threads) => Ok(threads),
        _ => Err(PyValueError::new_err(format!(
            "threads must be from 1 to {most}"
        ))),
    });
    let common = Common {
        json: false,
        threads: threads.transpose()?,
        time_limit: None,
        memory: None,
    };
    Ok(common.threads())
}
