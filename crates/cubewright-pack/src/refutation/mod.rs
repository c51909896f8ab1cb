//! Proofs that a puzzle has no solution, which take no search.

mod obvious;

use serde::Serialize;

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    kind: RefutationKind,
    text: String,
    hint: Option<String>,
}

/// The argument that a [`Refutation`] makes. Serialised as `"volume"`, `"piece-fits-nowhere"` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RefutationKind {
    /// The pieces have too many cells for the target, or too few.
    Volume,
    /// A piece that must be used has no place in the target.
    PieceFitsNowhere,
    /// The target, or a separate part of it, is no multiple of what the pieces' sizes share.
    Divisibility,
    /// The pieces cannot cover the right number of black cells under some colouring.
    Colouring,
}

impl Refutation {
    pub(crate) fn new(kind: RefutationKind, text: String) -> Self {
        Self {
            kind,
            text,
            hint: None,
        }
    }

    /// The argument that it makes.
    pub fn kind(&self) -> RefutationKind {
        self.kind
    }

    /// The argument alone, as in [`Outcome::reason`](crate::Outcome::reason).
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A change to the puzzle that its author may have meant, as a sentence.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The whole answer for a user, which begins "There is no solution". A hint has a line of its own.
    pub fn sentence(&self) -> String {
        let sentence = if self.is_clause() {
            format!("There is no solution: {}.", self.text)
        } else {
            format!("There is no solution. {}", self.text)
        };
        match &self.hint {
            Some(hint) => format!("{sentence}\n{hint}"),
            None => sentence,
        }
    }

    /// The same argument, made about the cells and pieces that a partial assembly leaves.
    pub(crate) fn of_remainder(self) -> Self {
        let text = if self.is_clause() {
            format!("in what those pieces leave, {}", self.text)
        } else {
            format!("Take what those pieces leave as the target. {}", self.text)
        };
        Self::new(self.kind, text)
    }

    /// The short arguments are a clause, and the proofs are whole sentences.
    fn is_clause(&self) -> bool {
        matches!(
            self.kind,
            RefutationKind::Volume | RefutationKind::PieceFitsNowhere
        )
    }
}
