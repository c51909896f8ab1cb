//! How moves are to be read.

use crate::Size;

/// What a lower-case face letter such as `r` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lowercase {
    /// Two layers, `Rw`, as in SiGN and most algorithm sheets.
    #[default]
    Wide,
    /// The face alone, `R`.
    Face,
    /// The layer behind the face, `2R`, as in older texts on big cubes.
    Slice,
}

/// How moves are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notation {
    /// The cube that the moves are for.
    pub size: Size,
    /// What `r` means.
    pub lowercase: Lowercase,
}

impl Notation {
    /// The usual notation for a cube of this size.
    pub fn new(size: Size) -> Notation {
        Notation {
            size,
            lowercase: Lowercase::default(),
        }
    }

    /// The same, with another meaning for lower-case letters.
    #[must_use]
    pub fn with_lowercase(self, lowercase: Lowercase) -> Notation {
        Notation { lowercase, ..self }
    }
}
