//! Why pieces make no cube, and which cell may have been miscopied.

use cubewright_control::Control;
use cubewright_tiles::{Fix, Puzzle, Reason};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NoCube {
    /// A clause, without a full stop.
    pub reason: String,
    /// Whether there is a solution once pieces may be turned over.
    pub needs_flip: bool,
    /// Changing any one of these cells lets six pieces make a cube.
    pub fixes: Vec<CellFix>,
    /// Whether a limit ended the search for a reason and for fixes, so that there may be others.
    pub is_cut_short: bool,
}

/// Pieces, rows and columns count from 1.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CellFix {
    pub piece: usize,
    pub row: usize,
    pub column: usize,
    /// Whether pieces must then be turned over too.
    pub needs_flip: bool,
    /// The change in words.
    pub instruction: String,
}

impl NoCube {
    /// For a puzzle that a complete search found to have no solution.
    pub(super) fn explain(puzzle: &Puzzle, control: &Control) -> Self {
        let explanation = puzzle.explain(control);
        Self {
            needs_flip: matches!(explanation.reason, Some(Reason::NeedsFlips)),
            reason: match explanation.reason {
                Some(reason) => reason.to_string(),
                None => "every way to place the pieces was tried".to_owned(),
            },
            fixes: explanation.fixes.iter().map(CellFix::from).collect(),
            is_cut_short: explanation.stopped.is_some(),
        }
    }
}

impl From<&Fix> for CellFix {
    fn from(fix: &Fix) -> Self {
        Self {
            piece: fix.piece + 1,
            row: fix.row + 1,
            column: fix.column + 1,
            needs_flip: fix.needs_flips,
            instruction: fix.to_string(),
        }
    }
}
