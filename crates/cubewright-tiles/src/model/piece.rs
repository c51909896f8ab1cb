//! A notched square piece, and the eight ways in which it can lie.

use std::fmt;

use crate::limits::{LEAST_PIECE_SIZE, PIECE_SIZE};

/// How a piece lies: first flipped, if at all, by reversing each row, then turned anticlockwise.
///
/// Orientations are ordered as the rows of a listing are: unflipped first, then by turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// The orientation with this many quarter turns, taken modulo 4.
    pub const fn new(flipped: bool, turns: u8) -> Self {
        Self(4 * flipped as u8 + turns % 4)
    }

    /// Whether the piece shows its back.
    pub const fn flipped(self) -> bool {
        self.0 >= 4
    }

    /// Quarter turns anticlockwise, from 0 to 3.
    pub const fn turns(self) -> u8 {
        self.0 % 4
    }

    /// The four turns, followed by the four flipped ones if `flips` allows them.
    pub(crate) fn all(flips: bool) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..if flips { 8 } else { 4 }).map(Self)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 % 8)
    }
}

/// Why a matrix is not a piece. Rows and columns count from 0 here and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PieceFault {
    /// A row is not as long as the piece is high.
    #[error("is not square: it has {rows} rows, and row {} has {length} cells", row + 1)]
    NotSquare {
        /// The number of rows.
        rows: usize,
        /// The first row of another length.
        row: usize,
        /// That row's length.
        length: usize,
    },
    /// The side is shorter than [`LEAST_PIECE_SIZE`] or longer than [`PIECE_SIZE`].
    #[error("is {0} cells across, and pieces have from {LEAST_PIECE_SIZE} to {PIECE_SIZE}")]
    Size(usize),
    /// A cell that is not on the border is empty, and no neighbour could fill it.
    #[error("has a hole inside, at row {}, column {}", row + 1, column + 1)]
    Hole {
        /// The empty cell's row.
        row: usize,
        /// The empty cell's column.
        column: usize,
    },
    /// A corner is filled, but neither cell beside it is, so it would fall off.
    #[error("has a corner that hangs by a point, at row {}, column {}", row + 1, column + 1)]
    HangingCorner {
        /// The corner's row.
        row: usize,
        /// The corner's column.
        column: usize,
    },
}

impl PieceFault {
    /// The row in which the fault shows.
    pub(crate) fn row(&self) -> usize {
        match *self {
            Self::NotSquare { row, .. }
            | Self::Hole { row, .. }
            | Self::HangingCorner { row, .. } => row,
            Self::Size(_) => 0,
        }
    }
}

/// A flat square piece, one cell thick, solid inside and notched along its border.
///
/// It prints as rows of 0 and 1, which [`read_pieces`](crate::read_pieces) reads back. In JSON
/// it is an array of those rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Top, right, bottom and left, each read clockwise from bit 0, with both of its corners.
    sides: [u64; 4],
    size: u8,
}

impl Piece {
    /// Makes a piece from its rows, top row first; `true` is a filled cell.
    pub fn from_rows(rows: &[impl AsRef<[bool]>]) -> Result<Self, PieceFault> {
        let size = rows.len();
        if let Some((row, cells)) = rows
            .iter()
            .enumerate()
            .find(|(_, cells)| cells.as_ref().len() != size)
        {
            return Err(PieceFault::NotSquare {
                rows: size,
                row,
                length: cells.as_ref().len(),
            });
        }
        Self::from_fn(size, |row, column| rows[row].as_ref()[column])
    }

    pub(crate) fn from_fn(
        size: usize,
        filled: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, PieceFault> {
        if !(LEAST_PIECE_SIZE..=PIECE_SIZE).contains(&size) {
            return Err(PieceFault::Size(size));
        }
        let last = size - 1;
        for row in 1..last {
            if let Some(column) = (1..last).find(|&column| !filled(row, column)) {
                return Err(PieceFault::Hole { row, column });
            }
        }
        let inward = |at: usize| if at == 0 { 1 } else { last - 1 };
        for (row, column) in [(0, 0), (0, last), (last, 0), (last, last)] {
            if filled(row, column) && !filled(inward(row), column) && !filled(row, inward(column)) {
                return Err(PieceFault::HangingCorner { row, column });
            }
        }
        let mut sides = [0; 4];
        for (side, bits) in sides.iter_mut().enumerate() {
            for step in 0..size {
                let (row, column) = border_cell(size, side, step);
                *bits |= u64::from(filled(row, column)) << step;
            }
        }
        Ok(Self {
            sides,
            size: size as u8,
        })
    }

    /// The number of cells along a side.
    pub fn size(&self) -> usize {
        usize::from(self.size)
    }

    /// Whether there is a cell in this row and column, counted from 0 at the top left.
    pub fn is_filled(&self, row: usize, column: usize) -> bool {
        let last = self.size() - 1;
        let bit = |side: usize, step: usize| self.sides[side] >> step & 1 == 1;
        match (row, column) {
            _ if row > last || column > last => false,
            (0, _) => bit(0, column),
            (_, 0) => bit(3, last - row),
            _ if column == last => bit(1, row),
            _ if row == last => bit(2, last - column),
            _ => true,
        }
    }

    /// The row and column of each filled cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let piece = *self;
        let size = self.size();
        (0..size * size)
            .map(move |at| (at / size, at % size))
            .filter(move |&(row, column)| piece.is_filled(row, column))
    }

    /// The piece as it looks when it lies that way.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let mut sides = self.sides;
        if orientation.flipped() {
            sides = [0, 3, 2, 1].map(|side| reversed(self.sides[side], self.size()));
        }
        let turns = usize::from(orientation.turns());
        Self {
            sides: [0, 1, 2, 3].map(|side| sides[(side + turns) % 4]),
            size: self.size,
        }
    }

    /// The same value for all pieces that can be laid so as to look alike.
    pub(crate) fn canonical(&self, flips: bool) -> Self {
        let looks = Orientation::all(flips).map(|way| self.oriented(way));
        looks.min().unwrap_or(*self)
    }

    /// The cells of a side between its corners, clockwise from bit 0.
    pub(crate) fn edge(&self, side: usize) -> u64 {
        self.sides[side] >> 1 & edge_mask(self.size())
    }

    /// Bit `side` is the corner at which that side starts: top left, top right, and so on.
    pub(crate) fn corners(&self) -> u8 {
        (0..4)
            .map(|side| (self.sides[side] as u8 & 1) << side)
            .sum()
    }

    /// The number of filled cells on the edges, corners apart.
    pub(crate) fn edge_cells(&self) -> usize {
        (0..4)
            .map(|side| self.edge(side).count_ones() as usize)
            .sum()
    }

    pub(crate) fn corner_cells(&self) -> usize {
        self.corners().count_ones() as usize
    }
}

/// The row and column of the cell `step` places clockwise along a side.
pub(crate) fn border_cell(size: usize, side: usize, step: usize) -> (usize, usize) {
    let last = size - 1;
    [
        (0, step),
        (step, last),
        (last, last - step),
        (last - step, 0),
    ][side]
}

/// All the cells of an edge between its corners.
pub(crate) fn edge_mask(size: usize) -> u64 {
    (1 << (size - 2)) - 1
}

/// The lowest `length` bits in the opposite order.
pub(crate) fn reversed(bits: u64, length: usize) -> u64 {
    bits.reverse_bits() >> (64 - length)
}

/// The edge that closes a joint with this one. Neighbours read their common edge in opposite directions.
pub(crate) fn mate(edge: u64, size: usize) -> u64 {
    reversed(!edge & edge_mask(size), size - 2)
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size() {
            for column in 0..self.size() {
                let after = if column + 1 == self.size() { '\n' } else { ' ' };
                write!(f, "{}{after}", u8::from(self.is_filled(row, column)))?;
            }
        }
        Ok(())
    }
}

impl serde::Serialize for Piece {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |row| {
            (0..self.size())
                .map(|column| u8::from(self.is_filled(row, column)))
                .collect::<Vec<_>>()
        };
        serializer.collect_seq((0..self.size()).map(row))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.to_string().replace(' ', "");
        write!(f, "Piece({})", rows.trim_end().replace('\n', " "))
    }
}
