use std::fmt::{self, Display};
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cubewright_control::Stopped;
use cubewright_draw::DrawError;
use cubewright_pack::SearchError;

use super::output;

pub type Outcome<T = ()> = Result<T, Failure>;

/// An exit status. A batch ends with the highest of its lines'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Interrupted = 130,
}

/// Why a command ends early, in words for the user.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    message: String,
    /// The line of input at fault, with a mark under the place.
    excerpt: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self {
            status,
            message: message.to_string(),
            excerpt: String::new(),
        }
    }

    /// The answer is no: there is no solution, or the one given is wrong.
    pub fn no(reason: impl Display) -> Self {
        Self::new(Status::No, reason)
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::new(Status::BadInput, cause)
    }

    /// Bad input in the file called `name`, at a line counted from 1 if that is known.
    pub fn in_file(name: &str, line: Option<usize>, cause: impl Display) -> Self {
        match line {
            Some(line) => Self::bad_input(format!("{name}, line {line}: {cause}")),
            None => Self::bad_input(format!("{name}: {cause}")),
        }
    }

    /// Ends with this status and no more words.
    pub fn silent(status: Status) -> Self {
        Self::new(status, "")
    }

    /// Also shows the line of `text` that holds these bytes, and marks them.
    pub fn pointing_at(mut self, text: &str, bytes: Range<usize>) -> Self {
        let span = text.floor_char_boundary(bytes.start)
            ..text.ceil_char_boundary(bytes.end.max(bytes.start));
        let snippet = Snippet::source(text).annotation(AnnotationKind::Primary.span(span));
        self.excerpt = Renderer::plain()
            .term_width(100)
            .render(&[Group::with_level(Level::ERROR).element(snippet)]);
        self
    }

    /// Says it on standard error.
    pub fn report(self) -> ExitCode {
        if !self.message.is_empty() {
            let label = if self.status == Status::BadInput {
                "error: "
            } else {
                ""
            };
            output::note(format!("{label}{}\n{}", self.message, self.excerpt).trim_end());
        }
        ExitCode::from(self.status as u8)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<Stopped> for Status {
    fn from(stopped: Stopped) -> Self {
        if stopped == Stopped::Interrupted {
            Self::Interrupted
        } else {
            Self::Limit
        }
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::new(stopped.into(), stopped)
    }
}

impl From<DrawError> for Failure {
    fn from(error: DrawError) -> Self {
        Self::bad_input(error)
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Stopped(stopped) => stopped.into(),
            error => Self::bad_input(error),
        }
    }
}
