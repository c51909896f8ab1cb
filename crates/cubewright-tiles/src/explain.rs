//! Why pieces make no shape, and which slip in typing them may be the cause.

use std::fmt;
use std::ops::ControlFlow;

use cubewright_control::Control;
use rustc_hash::FxHashMap;

use crate::piece::{Piece, border_cell, mate, reversed};
use crate::puzzle::{Listing, Puzzle};

/// How long to look for a solution with flips: about a second.
const FLIP_TRIAL_NODES: u64 = 30_000_000;

/// A reason that a puzzle has no solution. It displays as a sentence without a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The shape has more faces than there are pieces.
    TooFewPieces {
        /// The number of faces.
        needed: usize,
        /// The number of pieces.
        given: usize,
    },
    /// No choice of pieces fills as many cells of some sort as the surface has.
    Cells {
        /// The sort of cell.
        part: Part,
        /// How many the surface has.
        needed: usize,
        /// The nearest that a choice of pieces can come.
        nearest: usize,
        /// Whether pieces are left over, so that there is a choice.
        has_choice: bool,
    },
    /// Every piece is needed, but a side of this one fits no side of another.
    LoneEdge {
        /// The piece's index, from 0.
        piece: usize,
        /// 0 for the top, then clockwise.
        side: usize,
    },
    /// Cubes touch only along an edge, where four pieces share fewer cells than any four fill.
    CrowdedEdge,
    /// There is a solution if pieces may be turned over.
    NeedsFlips,
}

/// A sort of cell of a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Every cell.
    Whole,
    /// The cells at the corners of faces.
    Corners,
    /// The cells along the sides of faces, between the corners.
    Edges,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooFewPieces { needed, given } => {
                write!(f, "the shape needs {needed} pieces, {} more than the {given} given", needed - given)
            }
            Self::Cells { part, needed, nearest, has_choice } => {
                let cells = match part {
                    Part::Whole => "cells",
                    Part::Corners => "corner cells",
                    Part::Edges => "edge cells",
                };
                if has_choice {
                    let bound = if nearest > needed { "at least" } else { "at most" };
                    write!(f, "whichever pieces are used, the {cells} add up to {bound} {nearest}, not {needed}")
                } else {
                    write!(f, "the {cells} add up to {nearest}, not {needed}")
                }
            }
            Self::LoneEdge { piece, side } => {
                let side = ["top", "right", "bottom", "left"][side % 4];
                write!(f, "the {side} side of piece {} fits no side of another piece", piece + 1)
            }
            Self::CrowdedEdge => f.write_str("where cubes touch only along an edge four pieces meet, and any four of these have too many tabs to share it"),
            Self::NeedsFlips => f.write_str("there is a solution if pieces may be turned over"),
        }
    }
}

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
        let (from, to) = (u8::from(!self.fill), u8::from(self.fill));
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
}

impl Puzzle {
    /// Explains why there is no solution. Ask only after a complete search has found none.
    pub fn explain(&self, control: &Control) -> Explanation {
        let with_flips = self.clone().with_flips(true);
        if !self.flips() && with_flips.is_soon_solved(control) {
            return Explanation {
                reason: Some(Reason::NeedsFlips),
                fixes: Vec::new(),
            };
        }
        let mut fixes = self.fixes(control);
        if fixes.is_empty() && !self.flips() {
            fixes = with_flips
                .fixes(control)
                .into_iter()
                .map(|fix| Fix {
                    needs_flips: true,
                    ..fix
                })
                .collect();
        }
        Explanation {
            reason: self.obstacle(),
            fixes,
        }
    }

    fn is_soon_solved(&self, control: &Control) -> bool {
        self.list_within(
            &Listing::default().with_limit(1),
            FLIP_TRIAL_NODES,
            control,
            |_| ControlFlow::Continue(()),
        )
        .distinct
            > 0
    }

    fn fixes(&self, control: &Control) -> Vec<Fix> {
        let size = self.piece_size();
        let mut border: Vec<_> = (0..4)
            .flat_map(|side| (1..size).map(move |step| border_cell(size, side, step)))
            .collect();
        border.sort_unstable();
        let pieces = if self.is_six_piece_cube() { 0..6 } else { 0..0 };
        let cells = pieces.flat_map(|piece| {
            border
                .iter()
                .map(move |&(row, column)| (piece, row, column))
        });
        let fix = |(piece, row, column): (usize, usize, usize)| {
            let mut pieces = self.pieces().to_vec();
            let typed = pieces[piece];
            pieces[piece] = Piece::from_fn(size, |r, c| {
                typed.is_filled(r, c) != ((r, c) == (row, column))
            })
            .ok()?;
            let changed = Puzzle::new(pieces, self.surface().clone())
                .ok()?
                .with_flips(self.flips());
            let fix = Fix {
                piece,
                row,
                column,
                fill: !typed.is_filled(row, column),
                needs_flips: false,
            };
            (changed.obstacle().is_none() && changed.is_soon_solved(control)).then_some(fix)
        };
        cells.filter_map(fix).collect()
    }

    /// A proof that there is no solution, from counting alone.
    pub(crate) fn obstacle(&self) -> Option<Reason> {
        let surface = self.surface();
        let size = self.piece_size();
        let needed = surface.faces().len();
        let given = self.pieces().len();
        if given < needed {
            return Some(Reason::TooFewPieces { needed, given });
        }
        let inner = size - 2;
        self.miscount(Part::Whole, surface.cell_count(size), |piece| {
            inner * inner + piece.edge_cells() + piece.corner_cells()
        })
        .or_else(|| {
            self.miscount(
                Part::Corners,
                surface.corners().all().len(),
                Piece::corner_cells,
            )
        })
        .or_else(|| {
            self.miscount(
                Part::Edges,
                surface.edges().all().len() * inner,
                Piece::edge_cells,
            )
        })
        .or_else(|| self.edge_obstacle())
        .map(|reason| self.crowded_edge().unwrap_or(reason))
    }

    fn miscount(
        &self,
        part: Part,
        needed: usize,
        cells: impl Fn(&Piece) -> usize,
    ) -> Option<Reason> {
        let mut counts: Vec<usize> = self.pieces().iter().map(cells).collect();
        counts.sort_unstable();
        let used = self.surface().faces().len();
        let nearest = needed.clamp(
            counts.iter().take(used).sum(),
            counts.iter().rev().take(used).sum(),
        );
        (nearest != needed).then_some(Reason::Cells {
            part,
            needed,
            nearest,
            has_choice: counts.len() > used,
        })
    }

    fn has_edge_of_four(&self) -> bool {
        self.surface()
            .edges()
            .all()
            .iter()
            .any(|members| members.len() > 2)
    }

    fn edge_obstacle(&self) -> Option<Reason> {
        if self.has_edge_of_four() {
            self.crowded_edge()
        } else {
            self.lone_edge()
        }
    }

    fn crowded_edge(&self) -> Option<Reason> {
        let fewest_tabs = |piece: &Piece| {
            (0..4)
                .map(|side| piece.edge(side).count_ones() as usize)
                .fold(usize::MAX, usize::min)
        };
        let mut tabs: Vec<usize> = self.pieces().iter().map(fewest_tabs).collect();
        tabs.sort_unstable();
        let overflows = tabs.iter().take(4).sum::<usize>() > self.piece_size() - 2;
        (overflows && self.has_edge_of_four()).then_some(Reason::CrowdedEdge)
    }

    fn lone_edge(&self) -> Option<Reason> {
        if self.pieces().len() > self.surface().faces().len() {
            return None;
        }
        let size = self.piece_size();
        let sides =
            || (0..self.pieces().len()).flat_map(|piece| (0..4).map(move |side| (piece, side)));
        // For each edge, the first and the last piece that has it.
        let mut owners: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
        for (piece, side) in sides() {
            let edge = self.pieces()[piece].edge(side);
            for edge in [
                edge,
                if self.flips() {
                    reversed(edge, size - 2)
                } else {
                    edge
                },
            ] {
                owners.entry(edge).or_insert((piece, piece)).1 = piece;
            }
        }
        let is_lone = |&(piece, side): &(usize, usize)| {
            owners
                .get(&mate(self.pieces()[piece].edge(side), size))
                .is_none_or(|&owners| owners == (piece, piece))
        };
        sides()
            .find(is_lone)
            .map(|(piece, side)| Reason::LoneEdge { piece, side })
    }
}
