//! Runs each request's job on a thread of its own, within the server's limits, for as long as
//! someone waits for it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use cubewright_control::{Control, StopSwitch, system_memory};
use cubewright_jobs::Context;
use cubewright_jobs::api::{self, Handler};
use cubewright_rubik::Solver;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::refusal::{Answer, Refusal, crash};
use super::request::{self, Limits};
use super::{response, stream};
use crate::cli::table_cache;

const MOST_SEARCHES: usize = 4;
const MOST_QUICK_JOBS: usize = 4;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(3600);
const MOST_USUAL_MEMORY: u64 = 8 << 30;
/// Long enough for a search that was just abandoned to end and free its place.
const WAIT_FOR_SEARCH: Duration = Duration::from_secs(1);
const WAIT_FOR_QUICK_JOB: Duration = Duration::from_secs(30);

pub struct Runner {
    threads: usize,
    time_limit: Duration,
    memory: u64,
    /// One for all requests, which then share its open tables.
    solver: Arc<Solver>,
    searches: Arc<Semaphore>,
    quick_jobs: Arc<Semaphore>,
    next_id: AtomicU64,
    running: Mutex<HashMap<u64, StopSwitch>>,
}

/// Stops its job when dropped, as it is when the connection closes.
struct StopOnDrop {
    runner: Arc<Runner>,
    id: u64,
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        if let Some(switch) = self.runner.running().remove(&self.id) {
            switch.stop();
        }
    }
}

fn usual_memory() -> u64 {
    match system_memory() {
        Some(memory) => (memory.total / 2).min(MOST_USUAL_MEMORY),
        None => 1 << 30,
    }
}

impl Runner {
    pub fn new(threads: usize, time_limit: Option<Duration>, memory: Option<u64>) -> Self {
        Self {
            threads,
            time_limit: time_limit.unwrap_or(USUAL_TIME_LIMIT),
            memory: memory.unwrap_or_else(usual_memory),
            solver: Arc::new(table_cache::solver()),
            searches: Arc::new(Semaphore::new(MOST_SEARCHES)),
            quick_jobs: Arc::new(Semaphore::new(MOST_QUICK_JOBS)),
            next_id: AtomicU64::new(1),
            running: Mutex::default(),
        }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<u64, StopSwitch>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Half of the memory is for the optimal method's table, and searches have equal shares of the rest.
    fn begin(self: Arc<Self>, limits: Limits) -> (Context, StopOnDrop) {
        let switch = StopSwitch::new();
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        self.running().insert(id, switch.clone());
        let table_memory = self.memory / 2;
        let share = table_memory / MOST_SEARCHES as u64;
        let asked_memory = limits.memory.unwrap_or(u64::MAX);
        let control = Control::new()
            .with_threads(self.threads.min(limits.threads.unwrap_or(usize::MAX)))
            .with_time_limit(self.time_limit.min(limits.time.unwrap_or(Duration::MAX)))
            .with_memory_limit(share.min(asked_memory))
            .with_stop_switch(switch);
        let context = Context {
            control,
            solver: self.solver.clone(),
            table_memory: Some(table_memory.min(asked_memory)),
            entropy: rand::random(),
        };
        (context, StopOnDrop { runner: self, id })
    }

    async fn take_place(&self, handler: Handler) -> Answer<OwnedSemaphorePermit> {
        let (places, wait, busy) = match handler {
            Handler::Stream(_) => (
                &self.searches,
                WAIT_FOR_SEARCH,
                format!(
                    "{MOST_SEARCHES} searches are running, the most at once; stop one or try again later"
                ),
            ),
            _ => (
                &self.quick_jobs,
                WAIT_FOR_QUICK_JOB,
                "the server is busy; try again".to_owned(),
            ),
        };
        match timeout(wait, places.clone().acquire_owned()).await {
            Ok(Ok(place)) => Ok(place),
            _ => Err(Refusal::busy(busy)),
        }
    }

    pub async fn answer(self: Arc<Self>, handler: Handler, request: Request) -> Answer<Response> {
        let limits = request::limits(request.uri())?;
        let place = self.take_place(handler).await?;
        let body = request::body(request).await?;
        let (mut context, stop_on_drop) = self.begin(limits);
        match handler {
            Handler::Json(run) => in_place(place, move || run(&body, &context))
                .await
                .map(response::json),
            Handler::File(run) => in_place(place, move || run(&body, &context))
                .await
                .map(response::download),
            Handler::Stream(run) => {
                let (sender, receiver) = stream::channel(stop_on_drop.id);
                context.control = context.control.with_progress(sender.observer());
                spawn_blocking(move || {
                    let job = || run(&body, &context, &mut |line| sender.send(line));
                    let last_line =
                        catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| Err(crash()));
                    drop(place);
                    sender.close(last_line);
                });
                receiver.into_response(stop_on_drop).await
            }
        }
    }
}

/// Runs a job that keeps its place until it has really ended, even if its connection goes first.
async fn in_place<T: Send + 'static>(
    place: OwnedSemaphorePermit,
    job: impl FnOnce() -> cubewright_jobs::Result<T> + Send + 'static,
) -> Answer<T> {
    let answer = spawn_blocking(move || {
        let _place = place;
        job()
    });
    Ok(answer.await.map_err(|_| crash())??)
}

/// Asks a search to end early. It takes no place among the jobs, so it works however busy the server is.
pub async fn stop(State(runner): State<Arc<Runner>>, request: Request) -> Answer<Response> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stop {
        id: u64,
    }
    let Stop { id } = api::read(&request::body(request).await?)?;
    let stopped = runner
        .running()
        .get(&id)
        .inspect(|switch| switch.stop())
        .is_some();
    Ok(response::json(json!({ "stopped": stopped }).to_string()))
}
