//! Finds a job by its name, and runs it.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use cubewright::embedding;
use cubewright_control::Control;
use cubewright_jobs::api::{self, Handler, Line};
use cubewright_jobs::{Context, Error, Result};
use cubewright_rubik::Solver;
use pyo3::prelude::*;

/// One for all jobs, which then share its open tables.
static SOLVER: LazyLock<Arc<Solver>> = LazyLock::new(|| Arc::new(embedding::solver()));

type Listener<'a> = &'a mut (dyn FnMut(Reply) -> ControlFlow<()> + Send);

/// A route, its JSON, and a random number. Python draws that, since a generator here would give
/// every forked process the same ones.
#[derive(FromPyObject)]
pub struct Request(String, String, u64);

/// A `str` or `bytes` in Python.
#[derive(IntoPyObject)]
pub enum Reply {
    Json(String),
    File(Vec<u8>),
}

pub fn context(control: Control, entropy: u64) -> Context {
    Context {
        control,
        solver: SOLVER.clone(),
        table_memory: None,
        entropy,
    }
}

impl Request {
    /// Sends a stream's lines, and last of all the answer or an `error` line.
    pub fn run(&self, control: Control, listener: Listener<'_>) {
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(control, listener)))
            .unwrap_or_else(|_| Err(Error::internal("Cubewright itself went wrong")));
        let _ = listener(answer.unwrap_or_else(|error| Reply::Json(api::error_line(&error))));
    }

    fn answer(&self, control: Control, listener: Listener<'_>) -> Result<Reply> {
        let Self(path, json, entropy) = self;
        let mut routes = api::SOLVING.iter().chain(api::DRAWING);
        let Some(route) = routes.find(|route| route.path == path) else {
            return Err(Error::internal(format!("there is no job called {path}")));
        };
        let context = context(control, *entropy);
        let body = json.as_bytes();
        let mut relay = |line| match line {
            Line::Started => listener(Reply::Json(api::start_line(0))),
            Line::Json(json) => listener(Reply::Json(json)),
        };
        Ok(match route.handler {
            Handler::Json(run) => Reply::Json(run(body, &context)?),
            Handler::File(run) => Reply::File(run(body, &context)?.bytes),
            Handler::Stream(run) => Reply::Json(run(body, &context, &mut relay)?),
        })
    }
}
