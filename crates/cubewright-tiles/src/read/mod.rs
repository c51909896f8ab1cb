//! Reads pieces in the forms in which people type and save them.
//!
//! Each form's reader only finds matrices and their lines. Whether they are pieces is decided here.

mod apl;
mod grid;
mod json;
mod remark;
mod shape;
mod sketch;
mod symbols;

use std::fmt;

use cubewright_control::{Control, Stopped};

pub use self::shape::read_shape;
use crate::limits::{PIECES, TEXT_BYTES};
use crate::piece::{Piece, PieceFault};
use crate::puzzle::PuzzleError;

/// The pieces of a text, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceList {
    /// The pieces, all of one size.
    pub pieces: Vec<Piece>,
    /// The line, from 1, on which each piece starts.
    pub lines: Vec<usize>,
}

/// One thing that is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadFault {
    /// The line, from 1, unless the fault is in the text as a whole.
    pub line: Option<usize>,
    /// What is wrong, as a sentence without a full stop.
    pub message: String,
}

/// Why a text could not be read. It names every faulty piece, not only the first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// At least one fault, in reading order.
    pub faults: Vec<ReadFault>,
}

impl ReadError {
    fn new(line: impl Into<Option<usize>>, message: impl Into<String>) -> Self {
        Self {
            faults: vec![ReadFault {
                line: line.into(),
                message: message.into(),
            }],
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.faults.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            if let Some(line) = fault.line {
                write!(f, "line {line}: ")?;
            }
            f.write_str(&fault.message)?;
        }
        Ok(())
    }
}

/// A row of cells and the line that it was on.
struct Row {
    line: usize,
    cells: Vec<bool>,
}

impl AsRef<[bool]> for Row {
    fn as_ref(&self) -> &[bool] {
        &self.cells
    }
}

/// Collects the matrices that a reader finds, as pieces or as faults.
#[derive(Default)]
struct Collector {
    list: PieceList,
    faults: Vec<ReadFault>,
}

impl Collector {
    /// The number of the piece that is being read.
    fn number(&self) -> usize {
        self.list.pieces.len() + self.faults.len() + 1
    }

    /// Records that the piece being read is faulty. The complaint continues "piece 3 ...".
    fn refuse(&mut self, line: usize, complaint: impl fmt::Display) -> Result<(), ReadError> {
        self.check_room(line)?;
        let message = format!("piece {} {complaint}", self.number());
        self.faults.push(ReadFault {
            line: Some(line),
            message,
        });
        Ok(())
    }

    fn check_room(&self, line: usize) -> Result<(), ReadError> {
        if self.number() > PIECES {
            return Err(ReadError::new(line, PuzzleError::TooManyPieces.to_string()));
        }
        Ok(())
    }

    /// Takes a matrix of at least one row.
    fn matrix(&mut self, rows: &[Row]) -> Result<(), ReadError> {
        let line = rows[0].line;
        self.check_room(line)?;
        let first_size = self.list.pieces.first().map(Piece::size);
        match Piece::from_rows(rows) {
            Ok(piece) => match first_size.filter(|&size| size != piece.size()) {
                Some(size) => self.refuse(
                    line,
                    format_args!(
                        "is {0} x {0}, but those before it are {size} x {size}",
                        piece.size()
                    ),
                ),
                None => {
                    self.list.pieces.push(piece);
                    self.list.lines.push(line);
                    Ok(())
                }
            },
            Err(PieceFault::NotSquare {
                rows: height,
                length,
                ..
            }) if rows.iter().all(|row| row.cells.len() == length) => {
                let unit = if height == 1 { "row" } else { "rows" };
                self.refuse(
                    line,
                    format_args!("is not square: it has {height} {unit} of {length} cells"),
                )
            }
            Err(fault) => self.refuse(rows[fault.row()].line, fault),
        }
    }

    /// Takes a square matrix whose rows are written one after the other.
    fn flat(&mut self, line: usize, cells: &[bool]) -> Result<(), ReadError> {
        let size = cells.len().isqrt();
        if size == 0 || size * size != cells.len() {
            return self.refuse(
                line,
                format_args!("is not square: it has {} cells", cells.len()),
            );
        }
        self.matrix(
            &cells
                .chunks(size)
                .map(|cells| Row {
                    line,
                    cells: cells.to_vec(),
                })
                .collect::<Vec<_>>(),
        )
    }

    fn finish(self) -> Result<PieceList, ReadError> {
        if !self.faults.is_empty() {
            Err(ReadError {
                faults: self.faults,
            })
        } else if self.list.pieces.is_empty() {
            Err(ReadError::new(
                None,
                "there are no pieces here: write each as a square of 0 and 1, or of # and .",
            ))
        } else {
            Ok(self.list)
        }
    }
}

/// Reads pieces from text, whichever of these forms it has:
///
/// - 0 and 1, with or without spaces, commas, semicolons or tabs, as in a spreadsheet's CSV;
/// - `#` and `.`, or any other mark with `.`, `-`, `_`, `o` or a blank for an empty cell;
/// - any of those with two characters for each cell, such as `##..##` or `[]  []`;
/// - pieces under each other or side by side, with titles and comments between them;
/// - JSON: an array of matrices, or an object that has one under `pieces`;
/// - APL: `Bin[1;;]←5 5⍴1 0 1 0 0,…`, also with `„`, `½` and `©` in place of `←`, `⍴` and `⍝`.
///
/// ```
/// let list = cubewright_tiles::read_pieces("left  right\n.#.   ##.\n###   .#.\n.#.   .#.")?;
/// assert_eq!((list.pieces.len(), list.lines[1]), (2, 2));
/// # Ok::<(), cubewright_tiles::ReadError>(())
/// ```
pub fn read_pieces(text: &str) -> Result<PieceList, ReadError> {
    read_pieces_within(text, &Control::new()).expect("a new control has no limits")
}

/// The same within the limits of `control`.
pub fn read_pieces_within(
    text: &str,
    control: &Control,
) -> Result<Result<PieceList, ReadError>, Stopped> {
    control.check()?;
    Ok(read(text))
}

fn read(text: &str) -> Result<PieceList, ReadError> {
    if text.len() > TEXT_BYTES {
        return Err(ReadError::new(
            None,
            format!(
                "the text is longer than {} MiB, which is the limit",
                TEXT_BYTES >> 20
            ),
        ));
    }
    let text = symbols::with_plain_mark(with_plain_line_ends(text));
    let mut found = Collector::default();
    if apl::is_apl(&text) {
        apl::read(&text, &mut found)?;
    } else if !json::read(&text, &mut found)? {
        grid::read(&text, &mut found)?;
    }
    found.finish()
}

/// Also drops byte-order marks, of which files that were joined have several.
fn with_plain_line_ends(text: &str) -> String {
    text.replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}'], "\n")
}
