//! How a command ends: its exit status, and its errors and notes in the command line's own terms.

use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cubewright_control::Stopped;
use cubewright_jobs::{Error, ErrorKind, Excerpt, Note, Remedy};

use super::output;
use super::table_cache::CACHE_VARIABLE;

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

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::No => Self::No,
            ErrorKind::BadInput | ErrorKind::Storage | ErrorKind::Internal => Self::BadInput,
            ErrorKind::TimeLimit
            | ErrorKind::MemoryLimit
            | ErrorKind::DiskLimit
            | ErrorKind::Busy => Self::Limit,
            ErrorKind::Stopped => Self::Interrupted,
        }
    }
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
    pub fn new(status: impl Into<Status>, message: impl Display) -> Self {
        Self {
            status: status.into(),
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

    /// Ends with this status and no more words.
    pub fn silent(status: Status) -> Self {
        Self::new(status, "")
    }

    pub fn with_advice(mut self, advice: impl Display) -> Self {
        self.message += &format!("; {advice}");
        self
    }

    /// Says it on standard error.
    pub fn report(self) -> u8 {
        if !self.message.is_empty() {
            let label = if self.status == Status::BadInput {
                "error: "
            } else {
                ""
            };
            output::note(format!("{label}{}\n{}", self.message, self.excerpt).trim_end());
        }
        self.status as u8
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mut failure = Self::new(error.kind, error.message);
        if let Some(remedy) = error.remedy {
            failure = failure.with_advice(advice(remedy));
        }
        if let Some(excerpt) = error.excerpt {
            failure.excerpt = marked(&excerpt);
        }
        failure
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Error::from(stopped).into()
    }
}

pub fn report_notes(notes: &[Note]) {
    for Note { message, remedy } in notes {
        match remedy {
            Some(remedy) => output::note(format!("note: {message}; {}", advice(*remedy))),
            None => output::note(format!("note: {message}")),
        }
    }
}

fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::GiveAsState => "`show`, `check` and `solve` take a state after --state".into(),
        Remedy::SetSize => "--size sets the cube".into(),
        Remedy::GiveAsBatch => "`solve --scrambles FILE` takes many".into(),
        Remedy::ReadLowercaseAsFace => "--lowercase face reads r as R".into(),
        Remedy::ReadLowercaseAsSlice => "--lowercase slice reads r as the inner layer alone".into(),
        Remedy::SetTableFolder => format!("{CACHE_VARIABLE} sets the folder"),
        Remedy::ListPuzzles => "`cubewright pack list` shows the names".into(),
        Remedy::ListTileSets => "`cubewright tiles list` shows the sets".into(),
    }
}

/// The line of the excerpt that is at fault, with a mark under the place.
fn marked(Excerpt { text, bytes }: &Excerpt) -> String {
    let span =
        text.floor_char_boundary(bytes.start)..text.ceil_char_boundary(bytes.end.max(bytes.start));
    let snippet = Snippet::source(text).annotation(AnnotationKind::Primary.span(span));
    Renderer::plain()
        .term_width(100)
        .render(&[Group::with_level(Level::ERROR).element(snippet)])
}
