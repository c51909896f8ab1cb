//! Why pieces make no shape, and which slip in typing them may be the cause.

use std::fmt;
use std::ops::ControlFlow;

use cubewright_control::{Control, Stopped};

use super::listing::Listing;
use super::obstacle::Reason;
use crate::model::piece::border_cell;
use crate::model::{Piece, Puzzle};

/// How long to look for a solution with flips: about a second.
const FLIP_TRIAL_NODES: u64 = 30_000_000;

/// One cell whose change would let six pieces make a cube. It displays as an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The piece's index, from 0.
    pub piece: usize,
    /// The cell's row, from 0 at the top.
    pub row: usize,
    /// The cell's column, from 0 at the left.
    pub column: usize,
    /// Whether the cell is to be filled, and not emptied.
    pub fill: bool,
    /// Whether the cube then also needs flips, which the puzzle does not allow.
    pub needs_flips: bool,
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = u8::from(self.fill);
        let from = 1 - to;
        write!(
            f,
            "piece {}, row {}, column {}: change {from} to {to}",
            self.piece + 1,
            self.row + 1,
            self.column + 1
        )
    }
}

/// What can be said about a puzzle that has no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// A reason, if a simple one is known.
    pub reason: Option<Reason>,
    /// For six pieces on one cube, every single cell whose change would give a solution. Changes
    /// that also need flips are only listed if there are no others.
    pub fixes: Vec<Fix>,
    /// The limit that ended the search for a reason or for fixes early, if one did.
    pub stopped: Option<Stopped>,
}

impl Puzzle {
    /// Explains why there is no solution. Ask only after a complete search has found none.
    pub fn explain(&self, control: &Control) -> Explanation {
        self.full_explanation(control)
            .unwrap_or_else(|stopped| Explanation {
                reason: self.obstacle(),
                fixes: Vec::new(),
                stopped: Some(stopped),
            })
    }

    fn full_explanation(&self, control: &Control) -> Result<Explanation, Stopped> {
        let with_flips = self.clone().with_flips(true);
        if !self.flips() && with_flips.is_soon_solved(control)? {
            return Ok(Explanation {
                reason: Some(Reason::NeedsFlips),
                ..Explanation::default()
            });
        }
        let mut fixes = self.fixes(control)?;
        if fixes.is_empty() && !self.flips() {
            fixes = with_flips.fixes(control)?;
            for fix in &mut fixes {
                fix.needs_flips = true;
            }
        }
        Ok(Explanation {
            reason: self.obstacle(),
            fixes,
            stopped: None,
        })
    }

    fn is_soon_solved(&self, control: &Control) -> Result<bool, Stopped> {
        control.check()?;
        if self.obstacle().is_some() {
            return Ok(false);
        }
        let first = Listing::default().with_limit(1);
        let count = self.list_up_to(&first, FLIP_TRIAL_NODES, control, |_| {
            ControlFlow::Continue(())
        });
        match count.stopped {
            Some(stopped) => Err(stopped),
            None => Ok(count.distinct > 0),
        }
    }

    fn fixes(&self, control: &Control) -> Result<Vec<Fix>, Stopped> {
        let mut fixes = Vec::new();
        if !self.is_six_piece_cube() {
            return Ok(fixes);
        }
        let size = self.piece_size();
        let mut border: Vec<_> = (0..4)
            .flat_map(|side| (1..size).map(move |step| border_cell(size, side, step)))
            .collect();
        border.sort_unstable();
        for (piece, typed) in self.pieces().iter().enumerate() {
            for &(row, column) in &border {
                if let Some(changed) = self.with_cell_toggled(piece, (row, column))
                    && changed.is_soon_solved(control)?
                {
                    fixes.push(Fix {
                        piece,
                        row,
                        column,
                        fill: !typed.is_filled(row, column),
                        needs_flips: false,
                    });
                }
            }
        }
        Ok(fixes)
    }

    /// The puzzle with one cell of one piece filled or emptied, if that leaves a piece.
    fn with_cell_toggled(&self, piece: usize, cell: (usize, usize)) -> Option<Self> {
        let mut pieces = self.pieces().to_vec();
        let typed = pieces[piece];
        let is_filled = |row, column| typed.is_filled(row, column) != ((row, column) == cell);
        pieces[piece] = Piece::from_fn(typed.size(), is_filled).ok()?;
        let changed = Self::new(pieces, self.surface().clone()).ok()?;
        Some(changed.with_flips(self.flips()))
    }
}
