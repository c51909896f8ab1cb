//! Runs a streaming job for a command: its notes go to standard error, and its items to the command.

use std::ops::ControlFlow;
use std::time::Duration;

use cubewright_jobs::{Context, Error, Event, Events, StreamingJob};

use super::{Outcome, output, progress, report_notes};

/// What becomes of a job once nobody reads its results, as after `| head`.
#[derive(Clone, Copy, Debug)]
pub enum WhenUnread {
    Stop,
    /// Later items may raise the exit status, so it goes on for a second. It may have no end.
    Linger,
    /// It has a file to write.
    Finish,
}

impl WhenUnread {
    pub fn is_time_to_stop(self) -> bool {
        match (self, output::closed_for()) {
            (_, None) | (Self::Finish, _) => false,
            (Self::Stop, Some(_)) => true,
            (Self::Linger, Some(time)) => time > Duration::from_secs(1),
        }
    }
}

/// Hands each item to `print`. The first failure of that ends the job, and is the outcome.
pub fn stream<J: StreamingJob>(
    job: J,
    context: &Context,
    when_unread: WhenUnread,
    print: impl FnMut(J::Item) -> Outcome + Send,
) -> Outcome<J::Answer> {
    Ok(try_stream(job, context, when_unread, print)??)
}

/// The same, for a command that has more to do with the job's own error.
pub fn try_stream<J: StreamingJob>(
    job: J,
    context: &Context,
    when_unread: WhenUnread,
    mut print: impl FnMut(J::Item) -> Outcome + Send,
) -> Outcome<Result<J::Answer, Error>> {
    let mut printed = Ok(());
    let mut listener = |event| {
        match event {
            Event::Item(item) if printed.is_ok() => printed = print(item),
            Event::Note(note) => report_notes(&[note]),
            _ => {}
        }
        if printed.is_err() || when_unread.is_time_to_stop() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let answer = job.stream(context, &mut Events::new(&mut listener));
    progress::clear();
    printed?;
    Ok(answer)
}
