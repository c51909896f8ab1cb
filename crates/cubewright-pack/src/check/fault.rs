use std::fmt;

use cubewright_text::counted;
use serde::Serialize;

/// The most faults of single pieces that are kept. One line of a file can hold a million pieces.
pub(super) const MOST_OF_PIECES: usize = 1000;

/// What can be wrong with an assembly. Serialised as `"wrong-shape"` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// The puzzle has no such piece.
    UnknownPiece,
    /// The cells are not the piece in any way that it may be turned.
    WrongShape,
    /// The piece sticks out of the target.
    Outside,
    /// The piece shares a cell with an earlier one.
    Overlap,
    /// The piece lies on colours that it may not.
    WrongColour,
    /// An entry is used more often than its `max`.
    TooMany,
    /// An entry is used less often than its `min`.
    TooFew,
    /// Cells that must be filled are empty, or more optional ones than `max_holes`.
    Unfilled,
}

/// One thing that is wrong with an assembly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// The position of the piece at fault in [`Solution::pieces`], if it is one piece.
    #[serde(skip)]
    pub piece: Option<usize>,
    /// The fault as a sentence, which counts pieces from 1.
    pub message: String,
}

/// What is wrong with an assembly; never nothing. Serialised as a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub struct Faults(Vec<Fault>);

impl Fault {
    pub(crate) fn of_piece(kind: FaultKind, piece: usize, message: String) -> Self {
        Self {
            kind,
            piece: Some(piece),
            message,
        }
    }

    pub(super) fn of_whole(kind: FaultKind, message: String) -> Self {
        Self {
            kind,
            piece: None,
            message,
        }
    }
}

impl Faults {
    /// The faults of single pieces in their order, up to a thousand, then those of the whole.
    pub fn as_slice(&self) -> &[Fault] {
        &self.0
    }

    pub(super) fn verdict(faults: Vec<Fault>) -> Result<(), Self> {
        if faults.is_empty() {
            Ok(())
        } else {
            Err(Self(faults))
        }
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

/// Shows the first few.
impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 3;
        let shown: Vec<_> = self
            .0
            .iter()
            .take(SHOWN)
            .map(|fault| fault.message.as_str())
            .collect();
        f.write_str(&shown.join("; "))?;
        match self.0.len() - shown.len() {
            0 => Ok(()),
            _ if self.0.len() >= MOST_OF_PIECES => f.write_str("; and many more faults"),
            more => write!(f, "; and {}", counted(more, "more fault")),
        }
    }
}
