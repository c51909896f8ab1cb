//! Says whether a cube can be solved and, if not, what is wrong and how that may have come about.

mod explain;
mod faults;
mod solvable;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;

pub use self::solvable::Solvable;
use crate::{Cube, FaceOrder, Size, Stickers};

/// Why stickers are not a [`Solvable`] cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// No turning can solve the cube, however its blank stickers are filled in.
    #[error("{0}")]
    Impossible(Diagnosis),
    /// This many stickers are blank, and the others show no fault so far.
    #[error("{0} of the stickers have no colour yet")]
    Unfinished(usize),
    /// The cube is larger than 3x3x3.
    #[error("only the 2x2x2 and the 3x3x3 can be checked and solved, not the {0}")]
    TooLarge(Size),
}

/// Everything that is wrong with a cube. It prints as its faults on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// At least one fault.
    pub faults: Vec<Fault>,
    /// Slips in typing that would each account for all the faults, the likeliest first.
    pub explanations: Vec<Explanation>,
}

/// One reason why a cube cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The same in a sentence.
    pub message: String,
    /// The stickers involved, as places in a state, counted from 0.
    pub stickers: Vec<usize>,
}

/// What a [`Fault`] is. It prints, and is serialised, as `twisted-corner` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A colour is on too many or too few stickers.
    StickerCount,
    /// No piece has these colours, or has them in this order.
    ImpossiblePiece,
    /// A piece or a centre is there more than once.
    DuplicatePiece,
    /// The corners' twists do not cancel.
    TwistedCorner,
    /// An odd number of edges are flipped.
    FlippedEdge,
    /// Two pieces have changed places.
    SwappedPieces,
}

/// A slip in typing that, put right, leaves a solvable cube.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What may have happened.
    #[serde(flatten)]
    pub kind: ExplanationKind,
    /// The same in a sentence.
    pub message: String,
    /// The stickers that would change, as places in a state, counted from 0.
    pub stickers: Vec<usize>,
    /// The cube with the slip put right.
    pub state: Cube,
}

/// What an [`Explanation`] supposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "face_order", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ExplanationKind {
    /// One sticker has the wrong colour.
    MistypedSticker,
    /// Two stickers were typed in each other's place.
    ExchangedStickers,
    /// One face, or several, were read while held turned.
    RotatedFace,
    /// A face was read from the wrong side.
    MirroredFace,
    /// The faces were listed in this order.
    FaceOrder(FaceOrder),
}

impl Stickers {
    /// The cube as one that can be solved, or every fault that it has. On a partly painted cube only
    /// the faults that are already certain are reported.
    ///
    /// ```
    /// use cubewright_rubik::{CheckError, FaultKind, Stickers};
    ///
    /// let typed: Stickers = "wwwwwwwww rrrrrrrrr ggggggggg yyyyyyyyy ooooooooo bbbbbbbbg".parse()?;
    /// let Err(CheckError::Impossible(diagnosis)) = typed.check() else { panic!() };
    /// assert_eq!(diagnosis.faults[0].kind, FaultKind::StickerCount);
    /// assert_eq!(diagnosis.explanations[0].stickers, [53]);
    /// # Ok::<(), cubewright_rubik::ParseError>(())
    /// ```
    pub fn check(&self) -> Result<Solvable, CheckError> {
        if self.size() > Size::THREE {
            return Err(CheckError::TooLarge(self.size()));
        }
        if let Some(cube) = Solvable::new(self.size(), self.colours()) {
            return Ok(match self.own_names() {
                Some(names) => cube.with_colour_names(names.clone()),
                None => cube,
            });
        }
        let faults = faults::find(self);
        if faults.is_empty() {
            return Err(CheckError::Unfinished(self.blanks()));
        }
        let explanations = if self.blanks() == 0 {
            explain::find(self, &faults)
        } else {
            Vec::new()
        };
        Err(CheckError::Impossible(Diagnosis {
            faults,
            explanations,
        }))
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faults: Vec<&str> = self
            .faults
            .iter()
            .map(|fault| fault.message.as_str())
            .collect();
        write!(f, "this cube cannot be solved: {}", faults.join("; "))
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FaultKind::StickerCount => "sticker-count",
            FaultKind::ImpossiblePiece => "impossible-piece",
            FaultKind::DuplicatePiece => "duplicate-piece",
            FaultKind::TwistedCorner => "twisted-corner",
            FaultKind::FlippedEdge => "flipped-edge",
            FaultKind::SwappedPieces => "swapped-pieces",
        })
    }
}

impl Serialize for FaultKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for FaceOrder {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A sticker of a 2x2x2 or 3x3x3 in plain words, as it lies in the net.
fn sticker_name(size: Size, sticker: usize) -> String {
    let (face, row, column) = size.place(sticker);
    let third = |step: usize| step * 2 / (size.get() - 1);
    let spot = match (third(row), third(column)) {
        (1, 1) => "centre".to_owned(),
        (row, column) => format!(
            "{} {}",
            ["upper", "middle", "lower"][row],
            ["left", "middle", "right"][column]
        ),
    };
    format!("the {spot} sticker of the {} face", face.name())
}
