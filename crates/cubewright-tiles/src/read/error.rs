//! Why a text gives no pieces.

use std::fmt;

use cubewright_control::Stopped;

/// One thing that is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadFault {
    /// The line, from 1, unless the fault is in the text as a whole.
    pub line: Option<usize>,
    /// What is wrong, as a sentence without a full stop.
    pub message: String,
}

/// Why a text could not be read. It names every faulty piece, not only the first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// At least one fault, in reading order.
    pub faults: Vec<ReadFault>,
}

impl ReadError {
    pub(super) fn new(line: impl Into<Option<usize>>, message: impl Into<String>) -> Self {
        Self {
            faults: vec![ReadFault {
                line: line.into(),
                message: message.into(),
            }],
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.faults.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            if let Some(line) = fault.line {
                write!(f, "line {line}: ")?;
            }
            f.write_str(&fault.message)?;
        }
        Ok(())
    }
}

/// What ends a reader early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Failure {
    pub(super) fn new(line: impl Into<Option<usize>>, message: impl Into<String>) -> Self {
        ReadError::new(line, message).into()
    }
}
