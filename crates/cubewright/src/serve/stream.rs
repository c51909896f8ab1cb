//! Carries a streaming job's JSON lines from the thread that runs it to the connection.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::task::Poll;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use cubewright_control::Progress;
use cubewright_jobs::api::{self, Line};
use futures_util::{StreamExt, stream};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval_at};

use super::refusal::{Answer, crash};

/// Progress is sent this often, so a closed connection soon shows.
const HEARTBEAT: Duration = Duration::from_millis(200);
/// A client that reads nothing for this long has gone.
const PATIENCE: Duration = Duration::from_secs(30);
const LINES_WAITING: usize = 4;

/// The job's end of the stream.
pub struct Sender {
    id: u64,
    lines: mpsc::Sender<Sent>,
    progress: watch::Sender<Progress>,
    runtime: Handle,
}

/// The connection's end of it.
pub struct Receiver {
    lines: mpsc::Receiver<Sent>,
    progress: watch::Receiver<Progress>,
}

enum Sent {
    Line(String),
    Last(cubewright_jobs::Result<String>),
}

/// A stream for the job with this number.
pub fn channel(id: u64) -> (Sender, Receiver) {
    let (send_line, lines) = mpsc::channel(LINES_WAITING);
    let (send_progress, progress) = watch::channel(Progress::default());
    let sender = Sender {
        id,
        lines: send_line,
        progress: send_progress,
        runtime: Handle::current(),
    };
    (sender, Receiver { lines, progress })
}

impl Sender {
    /// Breaks if nobody is reading any more.
    pub fn send(&self, line: Line) -> ControlFlow<()> {
        self.push(Sent::Line(match line {
            Line::Started => api::start_line(self.id),
            Line::Json(json) => json,
        }))
    }

    pub fn observer(&self) -> impl Fn(&Progress) + use<> {
        let latest = self.progress.clone();
        move |progress| latest.send_modify(|latest| latest.clone_from(progress))
    }

    pub fn close(self, last_line: cubewright_jobs::Result<String>) {
        let _ = self.push(Sent::Last(last_line));
    }

    fn push(&self, line: Sent) -> ControlFlow<()> {
        match self
            .runtime
            .block_on(self.lines.send_timeout(line, PATIENCE))
        {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

impl Receiver {
    /// Waits for the job to accept or refuse the request. `held` is dropped when the connection is.
    pub async fn into_response(mut self, held: impl Send + 'static) -> Answer<Response> {
        let mut first = match self.lines.recv().await.ok_or_else(crash)? {
            Sent::Last(Err(refusal)) => return Err(refusal.into()),
            first => Some(first),
        };
        let began = Instant::now();
        let mut heartbeat = interval_at(began + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let lines = stream::poll_fn(move |context| {
            let _held = &held;
            let next = match first.take() {
                Some(first) => Poll::Ready(Some(first)),
                None => self.lines.poll_recv(context),
            };
            match next {
                Poll::Ready(Some(Sent::Line(line))) => Poll::Ready(Some(line)),
                Poll::Ready(Some(Sent::Last(last))) => {
                    // Otherwise a heartbeat could follow the last line.
                    self.lines.close();
                    Poll::Ready(Some(last.unwrap_or_else(|error| api::error_line(&error))))
                }
                Poll::Ready(None) => Poll::Ready(None),
                Poll::Pending => {
                    let beat = heartbeat.poll_tick(context);
                    beat.map(|_| Some(api::progress_line(&self.progress.borrow(), began.elapsed())))
                }
            }
        });
        let body = Body::from_stream(lines.map(|line| Ok::<_, Infallible>(line + "\n")));
        Ok(([(CONTENT_TYPE, "application/x-ndjson")], body).into_response())
    }
}
