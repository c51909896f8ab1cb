//! The lines of a streaming job's answer. Each is a JSON object with an `event`.

use std::ops::ControlFlow;
use std::time::Duration;

use cubewright_control::{Progress, Stopped};
use serde::Serialize;

use super::to_json;
use crate::{Context, Count, Ending, Error, Event, Events, Remedy, Result, StreamingJob};

/// What a stream's handler sends before its last line.
#[derive(Debug)]
pub enum Line {
    /// The request has been accepted, so it is time for the [`start_line`].
    Started,
    Json(String),
}

/// Takes the lines, and breaks if nobody reads them any more.
pub(super) type Listener<'a> = &'a mut (dyn FnMut(Line) -> ControlFlow<()> + Send);

/// The lines that any stream may have, beside its job's items and its `end`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(super) enum CommonEvent<'a> {
    Start {
        /// Names the job in a request to stop it.
        id: u64,
    },
    Progress {
        /// Since the job began.
        seconds: f64,
        task: &'a str,
        detail: &'a str,
        /// The share of the task that is done, where there is a fair estimate.
        fraction: Option<f64>,
        found: Option<Count>,
    },
    Note {
        note: &'a str,
        remedy: Option<Remedy>,
    },
    /// The last line, in place of `end`.
    Error(&'a Error),
}

/// How a stream ended. Only `finished` is an answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Status {
    Finished,
    Stopped,
    TimeLimit,
    MemoryLimit,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "end")]
struct End<A> {
    status: Status,
    #[serde(flatten)]
    answer: A,
}

/// What the `end` of a job has if it was stopped with no answer to show.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CutShort {
    /// A solve has ruled out every shorter length.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
}

pub(super) fn run<J>(job: J, context: &Context, listener: Listener<'_>) -> Result<String>
where
    J: StreamingJob<Item: Serialize, Answer: Serialize + Ending>,
{
    let mut has_started = false;
    let mut relay = |event: Event<J::Item>| match event {
        Event::Started => {
            has_started = true;
            listener(Line::Started)
        }
        Event::Note(note) => listener(Line::Json(to_json(&CommonEvent::Note {
            note: &note.message,
            remedy: note.remedy,
        }))),
        Event::Item(item) => listener(Line::Json(to_json(&item))),
    };
    let error = match job.stream(context, &mut Events::new(&mut relay)) {
        Ok(answer) => return Ok(end_line(answer.stopped(), answer)),
        Err(error) => error,
    };
    let Some(stopped) = error.stopped() else {
        return Err(error);
    };
    if !has_started {
        let _ = listener(Line::Started);
    }
    let at_least = error.at_least;
    Ok(end_line(Some(stopped), CutShort { at_least }))
}

fn end_line(stopped: Option<Stopped>, answer: impl Serialize) -> String {
    let status = match stopped {
        None => Status::Finished,
        Some(Stopped::TimeLimit) => Status::TimeLimit,
        Some(Stopped::MemoryLimit) => Status::MemoryLimit,
        Some(_) => Status::Stopped,
    };
    to_json(&End { status, answer })
}

/// The first line of the job with this number.
pub fn start_line(id: u64) -> String {
    to_json(&CommonEvent::Start { id })
}

pub fn progress_line(progress: &Progress, elapsed: Duration) -> String {
    to_json(&CommonEvent::Progress {
        seconds: elapsed.as_secs_f64(),
        task: &progress.task,
        detail: &progress.detail,
        fraction: progress.fraction,
        found: progress.found.map(Count::from),
    })
}

/// The last line of a job that failed after it had started.
pub fn error_line(error: &Error) -> String {
    to_json(&CommonEvent::Error(error))
}
