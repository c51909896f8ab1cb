//! Why a job has no answer: a kind first, and a sentence second.

use std::fmt::{self, Display};
use std::ops::Range;

use cubewright_control::Stopped;
use cubewright_draw::DrawError;
use serde::Serialize;

use crate::rubik::CubeFaults;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// The request, or a file in it, is wrong.
    BadInput,
    /// The answer is no: the cube is impossible, or the assembly cannot be built.
    No,
    /// The caller asked the job to stop.
    Stopped,
    TimeLimit,
    MemoryLimit,
    /// The disk has no room for a table.
    DiskLimit,
    /// Something could not be stored, or read back.
    Storage,
    /// As many jobs are running as may run at once.
    Busy,
    /// Cubewright itself went wrong.
    Internal,
}

/// What the user can do about an error or a note. Each front end says that in its own terms: by a
/// flag, a button or an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    /// The text is a state, where moves were expected.
    GiveAsState,
    /// The text is for a cube of another size.
    SetSize,
    /// The text holds several cubes.
    GiveAsBatch,
    /// Lower-case moves may have been meant as plain face turns.
    ReadLowercaseAsFace,
    /// Lower-case moves may have been meant as inner slices.
    ReadLowercaseAsSlice,
    /// The folder for tables cannot be used.
    SetTableFolder,
    /// The name is neither a built-in packing puzzle's nor close to one.
    ListPuzzles,
    /// The same for a set of tiles.
    ListTileSets,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Error {
    #[serde(rename = "error")]
    pub message: String,
    pub kind: ErrorKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
    /// A solve that was stopped has ruled out every shorter length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<usize>,
    /// What is wrong with a cube that cannot be solved.
    #[serde(flatten)]
    pub faults: Option<Box<CubeFaults>>,
    #[serde(skip)]
    pub excerpt: Option<Box<Excerpt>>,
}

/// The place in a text that an error is about.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    pub bytes: Range<usize>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            kind,
            remedy: None,
            at_least: None,
            faults: None,
            excerpt: None,
        }
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, cause)
    }

    pub fn no(reason: impl Display) -> Self {
        Self::new(ErrorKind::No, reason)
    }

    pub fn storage(cause: impl Display) -> Self {
        Self::new(ErrorKind::Storage, cause)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(ErrorKind::Internal, cause)
    }

    /// Bad input in the file called `name`, at a line counted from 1 if that is known.
    pub fn in_file(name: &str, line: Option<usize>, cause: impl Display) -> Self {
        match line {
            Some(line) => Self::bad_input(format!("{name}, line {line}: {cause}")),
            None => Self::bad_input(format!("{name}: {cause}")),
        }
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.remedy = Some(remedy);
        self
    }

    pub(crate) fn pointing_at(mut self, text: &str, bytes: Range<usize>) -> Self {
        let text = text.to_owned();
        self.excerpt = Some(Box::new(Excerpt { text, bytes }));
        self
    }

    /// The stop or the limit that this error reports, if it is one.
    pub fn stopped(&self) -> Option<Stopped> {
        match self.kind {
            ErrorKind::Stopped => Some(Stopped::Interrupted),
            ErrorKind::TimeLimit => Some(Stopped::TimeLimit),
            ErrorKind::MemoryLimit => Some(Stopped::MemoryLimit),
            _ => None,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<Stopped> for ErrorKind {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::TimeLimit => Self::TimeLimit,
            Stopped::MemoryLimit => Self::MemoryLimit,
            _ => Self::Stopped,
        }
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::new(stopped.into(), stopped)
    }
}

impl From<DrawError> for Error {
    fn from(error: DrawError) -> Self {
        match error {
            DrawError::Stopped(stopped) => stopped.into(),
            DrawError::Render(_) => Self::internal(error),
            _ => Self::bad_input(error),
        }
    }
}
