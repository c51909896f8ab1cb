//! Pieces drawn with a mark and blanks. Each is a patch of touching marks.
//!
//! A side without tabs leaves no trace on the page, so a patch may be smaller than its piece. The
//! piece's solid inside then tells where it lies.

use std::collections::BTreeSet;

use super::symbols::{DELIMITERS, is_separator};
use super::{Collector, ReadError, Row};
use crate::limits::{PIECE_SIZE, SKETCH_MARKS};
use crate::piece::{Piece, PieceFault};

/// A line and a column.
type Spot = (i32, i32);

pub(super) fn read<'a>(
    rows: impl Iterator<Item = Result<(usize, &'a str), ReadError>>,
    found: &mut Collector,
) -> Result<(), ReadError> {
    let patches = patches(marks(rows)?);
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
    let frames: Vec<Vec<Spot>> = patches.iter().map(|patch| patch.frames(size)).collect();
    let sure = || {
        frames
            .iter()
            .filter(|frames| frames.len() == 1)
            .map(|frames| frames[0])
    };
    let (tops, lefts): (BTreeSet<i32>, BTreeSet<i32>) = sure().unzip();

    for (patch, frames) in patches.iter().zip(&frames) {
        // Where the inside leaves a choice, the piece lines up with its neighbours.
        let alignment = |&(top, left): &Spot| {
            usize::from(tops.contains(&top)) + usize::from(lefts.contains(&left))
        };
        let best = frames.iter().map(alignment).max();
        let (top, left) = match frames
            .iter()
            .filter(|frame| Some(alignment(frame)) == best)
            .collect::<Vec<_>>()[..]
        {
            [] if patch.extent() > size || patch.height.min(patch.width) + 2 < size => {
                let height = patch.height;
                let width = patch.width;
                found.refuse(
                    patch.top as usize,
                    format_args!(
                        "is not a square of {size} cells: it is {height} high and {width} wide"
                    ),
                )?;
                continue;
            }
            [] => (patch.top, patch.left),
            [&only] => only,
            _ => {
                found.refuse(
                    patch.top as usize,
                    "has a side without tabs, and blanks do not show which: write . for its empty cells",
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
            size => found.refuse(patch.top as usize, PieceFault::Size(size))?,
        }
    }
    Ok(())
}

/// Where the marks are, in cells: a column of text, a pair of them, or a spreadsheet's field.
fn marks<'a>(
    rows: impl Iterator<Item = Result<(usize, &'a str), ReadError>>,
) -> Result<BTreeSet<Spot>, ReadError> {
    let mut marks = BTreeSet::new();
    for row in rows {
        let (line, content) = row?;
        let content = content.trim_end_matches(' ');
        let in_fields = content.contains(DELIMITERS);
        // A line that is only indented with tabs is still drawn in columns of text.
        let in_fields = in_fields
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
                return Err(ReadError::new(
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
    if runs().all(|run| run % 2 == 0) && patches(marks.clone()).iter().any(is_doubled) {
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
fn patches(mut marks: BTreeSet<Spot>) -> Vec<Patch> {
    let mut patches = Vec::new();
    while let Some(first) = marks.pop_first() {
        let mut spots = vec![first];
        let mut next = 0;
        while let Some(&(line, column)) = spots.get(next) {
            let around = (0..9).map(|at| (line + at / 3 - 1, column + at % 3 - 1));
            spots.extend(around.filter(|spot| marks.remove(spot)));
            next += 1;
        }
        spots.sort_unstable();
        let (left, right) = spots.iter().fold((i32::MAX, 0), |(left, right), spot| {
            (left.min(spot.1), right.max(spot.1))
        });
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
    patches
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
