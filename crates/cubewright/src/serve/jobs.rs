//! Runs each request's work on a thread of its own, within the server's limits, for as long as someone waits for it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use axum::{Json, Router};
use cubewright_control::{Control, StopSwitch};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::events::{self, Ended, Events};
use super::refusal::{Answer, Refusal};
use super::request;

const MOST_SEARCHES: usize = 4;
const MOST_QUICK_JOBS: usize = 4;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(3600);
const MOST_USUAL_MEMORY: u64 = 8 << 30;
/// Long enough for a search that was just abandoned to end and free its place.
const WAIT_FOR_SEARCH: Duration = Duration::from_secs(1);
const WAIT_FOR_QUICK_JOB: Duration = Duration::from_secs(30);

pub type Routes = Router<Arc<Jobs>>;

pub struct Jobs {
    threads: usize,
    time_limit: Duration,
    memory: u64,
    searches: Arc<Semaphore>,
    quick: Arc<Semaphore>,
    next_id: AtomicU64,
    running: Mutex<HashMap<u64, StopSwitch>>,
}

/// What a handler works with.
pub struct Job {
    pub control: Control,
    /// The memory for the optimal method's table, which all searches share.
    pub table_memory: u64,
}

/// Stops its job when dropped, as it is when the connection closes.
struct Leash {
    jobs: Arc<Jobs>,
    id: u64,
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.jobs
            .running()
            .remove(&self.id)
            .inspect(|switch| switch.stop());
    }
}

fn usual_memory() -> u64 {
    let machine = sysinfo::System::new().map_or(0, |mut system| {
        system.refresh_memory();
        system
            .cgroup_limits()
            .map_or(system.total_memory(), |limits| limits.total_memory)
    });
    (machine / 2).clamp(1 << 30, MOST_USUAL_MEMORY)
}

impl Jobs {
    pub fn new(threads: usize, time_limit: Option<Duration>, memory: Option<u64>) -> Self {
        Self {
            threads,
            time_limit: time_limit.unwrap_or(USUAL_TIME_LIMIT),
            memory: memory.unwrap_or_else(usual_memory),
            searches: Arc::new(Semaphore::new(MOST_SEARCHES)),
            quick: Arc::new(Semaphore::new(MOST_QUICK_JOBS)),
            next_id: AtomicU64::new(1),
            running: Mutex::default(),
        }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<u64, StopSwitch>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Half of the memory is for the table, and the searches have equal shares of the rest.
    fn begin(self: Arc<Self>) -> (Job, Leash) {
        let switch = StopSwitch::new();
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        self.running().insert(id, switch.clone());
        let control = Control::new()
            .with_threads(self.threads)
            .with_time_limit(self.time_limit)
            .with_memory_limit(self.memory / 2 / MOST_SEARCHES as u64)
            .with_stop_switch(switch);
        (
            Job {
                control,
                table_memory: self.memory / 2,
            },
            Leash { jobs: self, id },
        )
    }
}

async fn take_place(
    places: &Arc<Semaphore>,
    wait: Duration,
    busy: String,
) -> Answer<OwnedSemaphorePermit> {
    let place = timeout(wait, places.clone().acquire_owned())
        .await
        .ok()
        .and_then(Result::ok);
    place.ok_or_else(|| Refusal::new(StatusCode::TOO_MANY_REQUESTS, busy))
}

/// A request with one answer.
pub fn quick<Q, A>(work: fn(Q, &Job) -> Answer<A>) -> MethodRouter<Arc<Jobs>>
where
    Q: DeserializeOwned + 'static,
    A: IntoResponse + Send + 'static,
{
    post(
        move |State(jobs): State<Arc<Jobs>>, request: Request| async move {
            let place = take_place(
                &jobs.quick,
                WAIT_FOR_QUICK_JOB,
                "the server is busy; try again".to_owned(),
            )
            .await?;
            let body = request::body(request).await?;
            let (job, _leash) = jobs.begin();
            let answer = spawn_blocking(move || {
                let _place = place;
                work(request::parse(&body)?, &job)
            });
            answer.await.map_err(|_| Refusal::internal())?
        },
    )
}

/// A request that is answered by a stream of events.
pub fn search<Q: DeserializeOwned + 'static>(
    work: fn(Q, &Job, &Events) -> Answer<Ended>,
) -> MethodRouter<Arc<Jobs>> {
    post(
        move |State(jobs): State<Arc<Jobs>>, request: Request| async move {
            let busy = format!(
                "{MOST_SEARCHES} searches are running, the most at once; stop one or try again later"
            );
            let place = take_place(&jobs.searches, WAIT_FOR_SEARCH, busy).await?;
            let body = request::body(request).await?;
            let (mut job, leash) = jobs.begin();
            let (events, feed) = events::channel(leash.id);
            job.control = job.control.with_progress(events.observer());
            spawn_blocking(move || {
                let ended = catch_unwind(AssertUnwindSafe(|| {
                    work(request::parse(&body)?, &job, &events)
                }));
                drop(place);
                events.close(ended.unwrap_or_else(|_| Err(Refusal::internal())));
            });
            feed.into_response(leash).await
        },
    )
}

/// Asks a search to end early. It takes no place among the jobs, so it works however busy the server is.
pub async fn stop(State(jobs): State<Arc<Jobs>>, request: Request) -> Answer<Json<Value>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stop {
        id: u64,
    }
    let Stop { id } = request::parse(&request::body(request).await?)?;
    let stopped = jobs
        .running()
        .get(&id)
        .inspect(|switch| switch.stop())
        .is_some();
    Ok(Json(json!({ "stopped": stopped })))
}
