//! `cubewright._native`: runs a job from the JSON of its request, and runs the command.
//!
//! The package in python/cubewright gives the jobs their Python form. `_native.pyi` there has the
//! types of what is defined here.

mod attention;
mod background;
mod route;

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use cubewright::embedding;
use cubewright_control::Control;
use pyo3::prelude::*;

use crate::route::{Reply, Request};

/// How often a job on the caller's thread lets Python handle its signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::background::Job;
    #[pymodule_export]
    use super::{replace_file, run_command, run_here};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_FILE_BYTES: usize = super::embedding::MOST_FILE_BYTES;
}

/// Runs a job on this thread alone, and returns all its replies. For a job of microseconds, a
/// thread of its own would cost more than the work.
#[pyfunction]
fn run_here(
    py: Python<'_>,
    request: Request,
    time_limit: Option<Duration>,
) -> PyResult<Vec<Reply>> {
    let interruption = Arc::new(OnceLock::new());
    let mut control = Control::new().with_stop_check(signal_check(interruption.clone()));
    if let Some(limit) = time_limit {
        control = control.with_time_limit(limit);
    }
    let mut replies = Vec::new();
    py.detach(|| {
        request.run(control, &mut |reply| {
            replies.push(reply);
            ControlFlow::Continue(())
        });
    });
    match interruption.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => Ok(replies),
    }
}

/// Says to stop once a signal's handler has raised an exception, which it leaves in `interruption`.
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

/// Writes a whole file or leaves the old one as it was.
#[pyfunction]
fn replace_file(py: Python<'_>, path: PathBuf, contents: &[u8]) -> io::Result<()> {
    py.detach(|| embedding::replace_file(&path, contents))
        .map_err(|error| {
            let cause = format!("cannot write {}: {error}", path.display());
            io::Error::new(error.kind(), cause)
        })
}

/// Runs the `cubewright` command as the whole work of this process, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = cubewright::run(arguments);
        // Only a Rust `main` does this by itself.
        let _ = io::stdout().flush();
        status
    })
}
