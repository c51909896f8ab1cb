//! Pieces drawn with a mark and blanks. Each is a patch of touching marks.
//!
//! A side without tabs leaves no trace on the page, so a patch may be smaller than its piece. The
//! piece's solid inside then tells where it lies.

use std::collections::BTreeSet;

use cubewright_control::{Control, Stopped};

use super::alphabet::{DELIMITERS, check_now_and_then, is_separator};
use super::collector::{Collector, Row};
use super::error::Failure;
use crate::limits::{PIECE_SIZE, SKETCH_MARKS};
use crate::model::{Piece, PieceFault};

/// A line and a column.
type Spot = (i32, i32);

/// What a mark takes in the set of all marks, in its copies and in its patch.
const MARK_BYTES: u64 = 80;

/// Reads the lines of a text, of which those that are no rows are `None`.
pub(super) fn read(rows: &[Option<&str>], found: &mut Collector) -> Result<(), Failure> {
    let patches = patches(marks(rows, found)?, found.control)?;
    let Some(largest) = patches.iter().map(Patch::extent).max() else {
        return Ok(());
    };
    let size = if patches
        .iter()
        .all(|patch| !patch.frames(largest).is_empty())
    {
        largest
    } else {
        commonest_extent(&patches)
    };
    found.control.check()?;
    let frames: Vec<Vec<Spot>> = patches.iter().map(|patch| patch.frames(size)).collect();
    let sure = frames.iter().filter(|frames| frames.len() == 1);
    let (tops, lefts): (BTreeSet<i32>, BTreeSet<i32>) = sure.map(|frames| frames[0]).unzip();

    for (patch, frames) in patches.iter().zip(&frames) {
        // Where the inside leaves a choice, the piece lines up with its neighbours.
        let alignment = |&(top, left): &Spot| {
            usize::from(tops.contains(&top)) + usize::from(lefts.contains(&left))
        };
        let best = frames.iter().map(alignment).max();
        let aligned: Vec<&Spot> = frames
            .iter()
            .filter(|frame| Some(alignment(frame)) == best)
            .collect();
        let Patch { height, width, .. } = *patch;
        let line = patch.top as usize;
        let (top, left) = match aligned[..] {
            [] if patch.extent() > size || height.min(width) + 2 < size => {
                let measures = format!("it is {height} high and {width} wide");
                found.refuse(line, format!("is not a square of {size} cells: {measures}"))?;
                continue;
            }
            [] => (patch.top, patch.left),
            [&only] => only,
            _ => {
                let advice = "write . for its empty cells";
                found.refuse(
                    line,
                    format!("has a side without tabs, and blanks do not show which: {advice}"),
                )?;
                continue;
            }
        };
        let row = |line: i32| Row {
            line: line.max(1) as usize,
            cells: (left..left + size)
                .map(|column| patch.has((line, column)))
                .collect(),
        };
        match size as usize {
            size @ ..=PIECE_SIZE => {
                found.matrix(&(top..).take(size).map(row).collect::<Vec<_>>())?
            }
            size => found.refuse(line, PieceFault::Size(size))?,
        }
    }
    Ok(())
}

/// Where the marks are, in cells: a column of text, a pair of them, or a spreadsheet's field.
fn marks(rows: &[Option<&str>], found: &Collector) -> Result<BTreeSet<Spot>, Failure> {
    let mut marks = BTreeSet::new();
    for (line, row) in (1_usize..).zip(rows) {
        let Some(content) = row else { continue };
        found.check_memory(MARK_BYTES * marks.len() as u64)?;
        let content = content.trim_end_matches(' ');
        // A line that is only indented with tabs is still drawn in columns of text.
        let in_fields = content.contains(DELIMITERS)
            && content.split(DELIMITERS).all(|field| {
                field.chars().filter(|&c| !is_separator(c)).count() <= 1
                    && !(content.contains('\t') && field.starts_with(' '))
            });
        let mut column = 0;
        for c in content.chars() {
            if !is_separator(c) {
                marks.insert((line as i32, column));
            }
            column += i32::from(!in_fields || DELIMITERS.contains(&c));
            if marks.len() > SKETCH_MARKS {
                return Err(Failure::new(
                    line,
                    format!("a drawing with blanks may have {SKETCH_MARKS} marks at most"),
                ));
            }
        }
    }
    let in_order: Vec<Spot> = marks.iter().copied().collect();
    let runs = || {
        in_order
            .chunk_by(|a, b| (a.0, a.1 + 1) == *b)
            .map(<[Spot]>::len)
    };
    if runs().all(|run| run == 1) {
        // "X X X": a blank follows every cell.
        return Ok(in_order
            .iter()
            .map(|&(line, column)| (line, column / 2))
            .collect());
    }
    let is_doubled =
        |patch: &Patch| patch.width > patch.height + 2 || (patch.width == 6 && patch.height <= 3);
    if runs().all(|run| run % 2 == 0)
        && patches(marks.clone(), found.control)?
            .iter()
            .any(is_doubled)
    {
        // "██": every cell is two characters wide.
        return Ok(in_order
            .iter()
            .step_by(2)
            .map(|&(line, column)| (line, column / 2))
            .collect());
    }
    Ok(marks)
}

struct Patch {
    /// Sorted.
    spots: Vec<Spot>,
    top: i32,
    left: i32,
    height: i32,
    width: i32,
}

/// The patches in reading order, without rulers.
fn patches(mut marks: BTreeSet<Spot>, control: &Control) -> Result<Vec<Patch>, Stopped> {
    let mut patches = Vec::new();
    while let Some(first) = marks.pop_first() {
        let mut spots = vec![first];
        let mut next = 0;
        while let Some(&(line, column)) = spots.get(next) {
            let around = (0..9).map(|at| (line + at / 3 - 1, column + at % 3 - 1));
            spots.extend(around.filter(|spot| marks.remove(spot)));
            check_now_and_then(next, control)?;
            next += 1;
        }
        spots.sort_unstable();
        let columns = || spots.iter().map(|&(_, column)| column);
        let left = columns().min().unwrap_or(first.1);
        let right = columns().max().unwrap_or(first.1);
        let height = spots[spots.len() - 1].0 - first.0 + 1;
        let width = right - left + 1;
        if height > 1 || width <= 3 {
            patches.push(Patch {
                spots,
                top: first.0,
                left,
                height,
                width,
            });
        }
    }
    // Pieces whose lines overlap lie side by side, even if one of them starts a line lower.
    let mut start = 0;
    while start < patches.len() {
        let bottom = patches[start].top + patches[start].height;
        let end = start
            + patches[start..]
                .iter()
                .take_while(|patch| patch.top < bottom)
                .count();
        patches[start..end].sort_by_key(|patch| patch.left);
        start = end;
    }
    Ok(patches)
}

fn commonest_extent(patches: &[Patch]) -> i32 {
    let mut extents: Vec<i32> = patches.iter().map(Patch::extent).collect();
    extents.sort_unstable();
    extents
        .chunk_by(i32::eq)
        .max_by_key(|equal| equal.len())
        .map_or(0, |equal| equal[0])
}

impl Patch {
    fn extent(&self) -> i32 {
        self.height.max(self.width)
    }

    fn has(&self, spot: Spot) -> bool {
        self.spots.binary_search(&spot).is_ok()
    }

    /// The top left corners of the squares of this size in which the patch is a piece.
    fn frames(&self, size: i32) -> Vec<Spot> {
        let spare_rows = size - self.height;
        let spare_columns = size - self.width;
        if spare_rows.max(spare_columns) > 2 {
            return Vec::new();
        }
        let frames = (0..=spare_rows)
            .flat_map(|up| (0..=spare_columns).map(move |back| (self.top - up, self.left - back)));
        let is_piece = |&(top, left): &Spot| {
            Piece::from_fn(size as usize, |r, c| {
                self.has((top + r as i32, left + c as i32))
            })
            .is_ok()
        };
        frames.filter(is_piece).collect()
    }
}
