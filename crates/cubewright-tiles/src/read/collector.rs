//! Turns the matrices that a reader finds into pieces, or into faults with their lines.

use std::fmt;

use cubewright_control::{Control, Stopped};
use cubewright_text::counted;

use super::error::{Failure, ReadError, ReadFault};
use crate::limits::PIECES;
use crate::model::{Piece, PuzzleError};

/// The pieces of a text, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceList {
    /// The pieces, all of one size.
    pub pieces: Vec<Piece>,
    /// The line, from 1, on which each piece starts.
    pub lines: Vec<usize>,
}

/// A row of cells and the line that it was on.
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<bool>,
}

impl AsRef<[bool]> for Row {
    fn as_ref(&self) -> &[bool] {
        &self.cells
    }
}

pub(super) struct Collector<'a> {
    pub control: &'a Control,
    list: PieceList,
    faults: Vec<ReadFault>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(control: &'a Control) -> Self {
        Self {
            control,
            list: PieceList::default(),
            faults: Vec::new(),
        }
    }

    /// Whether reading may go on, and take this much memory.
    pub(super) fn check_memory(&self, bytes: u64) -> Result<(), Stopped> {
        if self
            .control
            .memory_limit()
            .is_some_and(|limit| bytes > limit)
        {
            return Err(Stopped::MemoryLimit);
        }
        self.control.check()
    }

    /// The number of the next piece, which starts on this line, if there may be one more.
    fn next_number(&self, line: usize) -> Result<usize, Failure> {
        self.control.check()?;
        let number = self.list.pieces.len() + self.faults.len() + 1;
        if number > PIECES {
            return Err(Failure::new(line, PuzzleError::TooManyPieces.to_string()));
        }
        Ok(number)
    }

    /// Records that the next piece is faulty. The complaint continues "piece 3 ...".
    pub(super) fn refuse(
        &mut self,
        line: usize,
        complaint: impl fmt::Display,
    ) -> Result<(), Failure> {
        let message = format!("piece {} {complaint}", self.next_number(line)?);
        self.faults.push(ReadFault {
            line: Some(line),
            message,
        });
        Ok(())
    }

    /// Takes a matrix of at least one row.
    pub(super) fn matrix(&mut self, rows: &[Row]) -> Result<(), Failure> {
        let line = rows[0].line;
        self.next_number(line)?;
        let width = rows[0].cells.len();
        if width != rows.len() && rows.iter().all(|row| row.cells.len() == width) {
            let rows = counted(rows.len(), "row");
            return self.refuse(
                line,
                format!("is not square: it has {rows} of {width} cells"),
            );
        }
        let piece = match Piece::from_rows(rows) {
            Ok(piece) => piece,
            Err(fault) => return self.refuse(rows[fault.row()].line, fault),
        };
        let size = self.list.pieces.first().unwrap_or(&piece).size();
        if width != size {
            let complaint =
                format!("is {width} x {width}, but those before it are {size} x {size}");
            return self.refuse(line, complaint);
        }
        self.list.pieces.push(piece);
        self.list.lines.push(line);
        Ok(())
    }

    /// Takes a matrix on one line, whose rows of `width` cells are written one after the other.
    pub(super) fn wrapped(
        &mut self,
        line: usize,
        cells: &[bool],
        width: usize,
    ) -> Result<(), Failure> {
        let row = |cells: &[bool]| Row {
            line,
            cells: cells.to_vec(),
        };
        self.matrix(&cells.chunks(width).map(row).collect::<Vec<_>>())
    }

    /// The same for a matrix that should be square.
    pub(super) fn flat(&mut self, line: usize, cells: &[bool]) -> Result<(), Failure> {
        let size = cells.len().isqrt();
        if size == 0 || size * size != cells.len() {
            return self.refuse(line, format!("is not square: it has {} cells", cells.len()));
        }
        self.wrapped(line, cells, size)
    }

    pub(super) fn finish(self) -> Result<PieceList, Failure> {
        let faults = self.faults;
        if !faults.is_empty() {
            return Err(ReadError { faults }.into());
        }
        if self.list.pieces.is_empty() {
            let cause =
                "there are no pieces here: write each as a square of 0 and 1, or of # and .";
            return Err(Failure::new(None, cause));
        }
        Ok(self.list)
    }
}
