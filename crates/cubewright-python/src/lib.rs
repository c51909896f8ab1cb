//! `cubewright._native`: runs a job from the JSON of its request, and runs the command.
//!
//! The package in python/cubewright gives the jobs their Python form. `_native.pyi` there has the
//! types of what is defined here.

mod attention;
mod background;
mod foreground;
mod route;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use cubewright::embedding;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::background::Job;
    #[pymodule_export]
    use super::foreground::{run_here, solve_at_once};
    #[pymodule_export]
    use super::{replace_file, run_command};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_FILE_BYTES: usize = super::embedding::MOST_FILE_BYTES;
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
