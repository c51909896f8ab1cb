//! Sets of faces.

use std::fmt;
use std::str::FromStr;

use crate::Face;
use crate::model::symmetry::CubeSymmetry;

/// The faces that a solution may turn: at least one. It is read and printed as `URFDL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FaceSet(u8);

/// Text that is no [`FaceSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write one or more of the letters U, R, F, D, L and B, each once, such as URFDL")]
#[non_exhaustive]
pub struct FaceSetError;

impl FaceSet {
    /// All six faces.
    pub const ALL: Self = Self(0b11_1111);

    /// These faces, if there is at least one and none is repeated.
    pub fn new(faces: &[Face]) -> Result<Self, FaceSetError> {
        let bits = faces.iter().fold(0u8, |bits, &face| bits | 1 << face as u8);
        if bits != 0 && bits.count_ones() as usize == faces.len() {
            Ok(Self(bits))
        } else {
            Err(FaceSetError)
        }
    }

    /// Whether `face` may be turned.
    pub fn contains(self, face: Face) -> bool {
        self.allows(face as usize)
    }

    pub(crate) fn every() -> impl Iterator<Item = Self> {
        (1..=Self::ALL.0).rev().map(Self)
    }

    /// Bit `f` is set when face `f` may be turned.
    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn allows(self, face: usize) -> bool {
        self.0 >> face & 1 == 1
    }

    pub(crate) fn is_all(self) -> bool {
        self == Self::ALL
    }

    pub(crate) fn image(self, symmetry: CubeSymmetry) -> Self {
        Self(
            (0..6)
                .filter(|&face| self.allows(face))
                .map(|face| 1 << symmetry.face(face))
                .sum(),
        )
    }
}

impl Default for FaceSet {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Display for FaceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Face::ALL
            .into_iter()
            .filter(|&face| self.contains(face))
            .try_for_each(|face| write!(f, "{face}"))
    }
}

/// Reads `URFDL`, in any order and either case, with or without spaces and commas.
impl FromStr for FaceSet {
    type Err = FaceSetError;

    fn from_str(text: &str) -> Result<Self, FaceSetError> {
        Self::new(&Face::list(text).ok_or(FaceSetError)?)
    }
}
