//! Jobs on the caller's thread alone. For one of microseconds, another thread would cost more than
//! the work.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use cubewright_control::Control;
use cubewright_jobs::rubik::{CubeItem, SolveCube};
use cubewright_jobs::{Context, Event, Events, Result, StreamingJob, api};
use pyo3::prelude::*;

use crate::route::{self, Reply, Request};

/// How often a job lets Python handle its signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// All the replies of a job.
#[pyfunction]
pub fn run_here(
    py: Python<'_>,
    request: Request,
    time_limit: Option<Duration>,
) -> PyResult<Vec<Reply>> {
    interruptibly(py, time_limit, |control| {
        let mut replies = Vec::new();
        request.run(control, &mut |reply| {
            replies.push(reply);
            ControlFlow::Continue(())
        });
        replies
    })
}

/// The first moves found from `state` to `to`, or else the `error` line. This is the job
/// `rubik/solve` without its JSON, which would add a third to its time.
#[pyfunction]
pub fn solve_at_once(
    py: Python<'_>,
    state: &str,
    to: Option<&str>,
    max_length: usize,
    time_limit: Duration,
) -> PyResult<(String, Option<String>)> {
    interruptibly(py, Some(time_limit), |control| {
        match first_solution(state, to, max_length, &route::context(control, 0)) {
            Ok(moves) => (moves, None),
            Err(error) => (String::new(), Some(api::error_line(&error))),
        }
    })
}

fn first_solution(
    state: &str,
    to: Option<&str>,
    max_length: usize,
    context: &Context,
) -> Result<String> {
    let stickers = |letters: &str| api::read(api::to_json(&letters).as_bytes());
    let job = SolveCube {
        state: Some(stickers(state)?),
        to: to.map(stickers).transpose()?,
        max_length: Some(max_length),
        without_extra_search: true,
        ..SolveCube::default()
    };
    let mut moves = String::new();
    let mut listener = |event| {
        if let Event::Item(CubeItem::Solution(solution)) = event {
            moves = solution.moves.moves.to_string();
        }
        ControlFlow::Continue(())
    };
    job.stream(context, &mut Events::new(&mut listener))?;
    Ok(moves)
}

/// Does `work` without the GIL. It is stopped if a signal's handler raises an exception.
fn interruptibly<T: Send>(
    py: Python<'_>,
    time_limit: Option<Duration>,
    work: impl FnOnce(Control) -> T + Send,
) -> PyResult<T> {
    let interruption = Arc::new(OnceLock::new());
    let mut control = Control::new().with_stop_check(signal_check(interruption.clone()));
    if let Some(limit) = time_limit {
        control = control.with_time_limit(limit);
    }
    let answer = py.detach(|| work(control));
    match interruption.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => Ok(answer),
    }
}

fn signal_check(interruption: Arc<OnceLock<PyErr>>) -> impl Fn() -> bool + Send + Sync {
    let last_look = Mutex::new(Instant::now());
    move || {
        if let Ok(mut last_look) = last_look.try_lock()
            && last_look.elapsed() >= SIGNAL_INTERVAL
        {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                let _ = interruption.set(error);
            }
            *last_look = Instant::now();
        }
        interruption.get().is_some()
    }
}
