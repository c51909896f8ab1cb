//! A search's answer: a stream of JSON lines from the thread that searches to the connection.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::task::Poll;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use cubewright_control::{Progress, Stopped};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::json;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval_at};

use super::refusal::{Answer, Refusal};

/// Progress is sent this often, so a closed connection soon shows.
const HEARTBEAT: Duration = Duration::from_millis(200);
/// A client that reads nothing for this long has gone.
const PATIENCE: Duration = Duration::from_secs(30);
const LINES_WAITING: usize = 4;

/// The search's end of the stream.
pub struct Events {
    id: u64,
    lines: mpsc::Sender<Sent>,
    progress: watch::Sender<Progress>,
    runtime: Handle,
}

/// The connection's end of it.
pub struct Feed {
    lines: mpsc::Receiver<Sent>,
    progress: watch::Receiver<Progress>,
}

/// The last line.
pub struct Ended(String);

enum Sent {
    Line(String),
    Last(Answer<Ended>),
}

pub fn channel(id: u64) -> (Events, Feed) {
    let lines = mpsc::channel(LINES_WAITING);
    let progress = watch::channel(Progress::default());
    let events = Events {
        id,
        lines: lines.0,
        progress: progress.0,
        runtime: Handle::current(),
    };
    (
        events,
        Feed {
            lines: lines.1,
            progress: progress.1,
        },
    )
}

fn line(event: &str, status: Option<&str>, fields: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Line<'a, F> {
        event: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        status: Option<&'a str>,
        #[serde(flatten)]
        fields: F,
    }
    serde_json::to_string(&Line {
        event,
        status,
        fields,
    })
    .expect("events are objects with text keys")
        + "\n"
}

impl Ended {
    pub fn new(stopped: Option<Stopped>, fields: impl Serialize) -> Self {
        let status = match stopped {
            None => "finished",
            Some(Stopped::TimeLimit) => "time-limit",
            Some(Stopped::MemoryLimit) => "memory-limit",
            Some(_) => "stopped",
        };
        Self(line("end", Some(status), fields))
    }

    /// An end with nothing to add to its status.
    pub fn bare(stopped: Option<Stopped>) -> Self {
        Self::new(stopped, json!({}))
    }
}

impl Events {
    /// Accepts the request. An error before this has an HTTP status of its own; one after it is the last line.
    pub fn start(&self) {
        let _ = self.send("start", json!({ "id": self.id }));
    }

    /// Breaks if nobody is reading any more.
    pub fn send(&self, event: &str, fields: impl Serialize) -> ControlFlow<()> {
        self.push(Sent::Line(line(event, None, fields)))
    }

    pub fn observer(&self) -> impl Fn(&Progress) + use<> {
        let latest = self.progress.clone();
        move |progress| latest.send_modify(|latest| latest.clone_from(progress))
    }

    pub fn close(self, ended: Answer<Ended>) {
        let _ = self.push(Sent::Last(ended));
    }

    fn push(&self, line: Sent) -> ControlFlow<()> {
        let sent = self
            .runtime
            .block_on(self.lines.send_timeout(line, PATIENCE));
        if sent.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

fn progress_line(progress: &Progress, elapsed: Duration) -> String {
    #[derive(Serialize)]
    struct Report<'a> {
        seconds: f64,
        task: &'a str,
        detail: &'a str,
        fraction: Option<f64>,
        found: Option<u128>,
    }
    let Progress {
        task,
        detail,
        fraction,
        found,
        ..
    } = progress;
    line(
        "progress",
        None,
        Report {
            seconds: elapsed.as_secs_f64(),
            task,
            detail,
            fraction: *fraction,
            found: *found,
        },
    )
}

impl Feed {
    /// Waits for the search to accept or refuse the request. `leash` is dropped when the connection is.
    pub async fn into_response(mut self, leash: impl Send + 'static) -> Answer<Response> {
        let mut waiting = match self.lines.recv().await.ok_or_else(Refusal::internal)? {
            Sent::Last(Err(refusal)) => return Err(refusal),
            first => Some(first),
        };
        let began = Instant::now();
        let mut heartbeat = interval_at(began + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let lines = stream::poll_fn(move |context| {
            let _held = &leash;
            match waiting.take().map_or_else(
                || self.lines.poll_recv(context),
                |first| Poll::Ready(Some(first)),
            ) {
                Poll::Ready(Some(Sent::Line(line))) => Poll::Ready(Some(line)),
                Poll::Ready(Some(Sent::Last(ended))) => {
                    // Otherwise a heartbeat could follow the last line.
                    self.lines.close();
                    let failed =
                        |refusal: Refusal| line("error", None, json!({ "error": refusal.cause }));
                    Poll::Ready(Some(ended.map_or_else(failed, |Ended(line)| line)))
                }
                Poll::Ready(None) => Poll::Ready(None),
                Poll::Pending => heartbeat
                    .poll_tick(context)
                    .map(|_| Some(progress_line(&self.progress.borrow(), began.elapsed()))),
            }
        });
        let body = Body::from_stream(lines.map(Ok::<_, Infallible>));
        Ok(([(CONTENT_TYPE, "application/x-ndjson")], body).into_response())
    }
}
