use crate::limits;

/// Why some parts do not make a puzzle. A puzzle that merely has no solution is valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct InvalidPuzzle {
    /// The position of the piece at fault, if it is a piece.
    pub piece: Option<usize>,
    /// What is wrong, as a sentence.
    pub cause: String,
}

impl InvalidPuzzle {
    pub(super) fn target(cause: impl Into<String>) -> Self {
        Self {
            piece: None,
            cause: cause.into(),
        }
    }

    pub(super) fn piece(index: usize, cause: impl Into<String>) -> Self {
        Self {
            piece: Some(index),
            cause: cause.into(),
        }
    }
}

pub(super) fn volume(sides: [u64; 3]) -> u64 {
    sides.into_iter().fold(1, u64::saturating_mul)
}

pub(super) fn check_places(sides: [u64; 3]) -> Result<(), InvalidPuzzle> {
    if volume(sides) > limits::TARGET_PLACES as u64 {
        let [x, y, z] = sides;
        let cause = format!(
            "a target of {x} x {y} x {z} is over the limit of {} cells",
            limits::TARGET_PLACES
        );
        return Err(InvalidPuzzle::target(cause));
    }
    Ok(())
}
