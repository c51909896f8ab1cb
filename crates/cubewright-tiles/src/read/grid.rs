//! Rows of cells as plain text or CSV, with the pieces under each other or side by side.

use super::symbols::{self, Alphabet};
use super::{Collector, ReadError, Row, remark, sketch};
use crate::limits::{LEAST_PIECE_SIZE, PIECE_SIZE, TEXT_LINES};
use crate::piece::Piece;

/// Lines that follow each other without a title or an empty line.
#[derive(Default)]
struct Block {
    rows: Vec<Row>,
    /// For each row, the lengths of its runs of cells between wider gaps.
    groups: Vec<Vec<usize>>,
}

pub(super) fn read(text: &str, found: &mut Collector) -> Result<(), ReadError> {
    if text.lines().nth(TEXT_LINES).is_some() {
        return Err(ReadError::new(
            None,
            format!("there are more than {TEXT_LINES} lines, which is the limit"),
        ));
    }
    let mut tidied = String::with_capacity(text.len());
    for line in text.lines() {
        tidied.push_str(&symbols::tidy(line));
        tidied.push('\n');
    }
    let alphabet = Alphabet::of(&tidied);
    let tidied = remark::without_remarks(&tidied, &alphabet);
    let rows = (1..)
        .zip(tidied.lines())
        .map(|(line, content)| match alphabet.is_row(content) {
            Ok(is_row) => Ok(is_row.then_some((line, content))),
            Err(stray) => Err(ReadError::new(
                line,
                format!("{stray:?} is neither a filled nor an empty cell"),
            )),
        });
    if alphabet.is_sketch() {
        return sketch::read(rows.filter_map(Result::transpose), found);
    }
    let cell_width = if is_doubled(rows.clone().map(|row| Some(row.ok()??.1))) {
        2
    } else {
        1
    };
    // The blocks that are too low to be pieces, and may be the parts of one with empty lines in it.
    let mut block = Block::default();
    let mut parts = Vec::new();
    for row in rows.chain([Ok(None)]) {
        match row? {
            Some((line, content)) => block.push(line, content, &alphabet, cell_width),
            None if block.rows.is_empty() => {}
            None => take_block(std::mem::take(&mut block), &mut parts, found)?,
        }
    }
    parts.into_iter().try_for_each(|part| part.collect(found))
}

/// Whether each cell is written twice, as in `##..##`: all come in pairs, and the first piece is twice as wide as high.
fn is_doubled<'a>(lines: impl Iterator<Item = Option<&'a str>> + Clone) -> bool {
    let runs = |row: &'a str| {
        row.split(symbols::is_separator)
            .filter(|run| !run.is_empty())
    };
    let is_in_pairs = |run: &str| run.chars().step_by(2).eq(run.chars().skip(1).step_by(2));
    let first = lines
        .clone()
        .skip_while(Option::is_none)
        .map_while(|row| row);
    let width = first
        .clone()
        .flat_map(runs)
        .next()
        .map_or(0, |run| run.chars().count());
    width >= 2 * LEAST_PIECE_SIZE
        && width == 2 * first.count()
        && lines.flatten().flat_map(runs).all(is_in_pairs)
}

/// Joins blocks whose rows add up to exactly a square, as in double-spaced text, and collects the others singly.
fn take_block(
    block: Block,
    parts: &mut Vec<Block>,
    found: &mut Collector,
) -> Result<(), ReadError> {
    let height = block.rows.len();
    let width = block.groups[0][0];
    let is_whole = height >= LEAST_PIECE_SIZE && width.is_multiple_of(height)
        || is_piece_on_each_line(&block.rows);
    let is_part = height < width && width <= PIECE_SIZE && !is_whole;
    let together = height + parts.iter().map(|part| part.rows.len()).sum::<usize>();
    let continues =
        is_part && together <= width && parts.iter().all(|part| part.groups[0] == block.groups[0]);
    if !continues {
        parts.drain(..).try_for_each(|part| part.collect(found))?;
    }
    if !is_part {
        return block.collect(found);
    }
    parts.push(block);
    if continues && together == width {
        let (rows, groups) = parts
            .drain(..)
            .flat_map(|part| part.rows.into_iter().zip(part.groups))
            .unzip();
        return Block { rows, groups }.collect(found);
    }
    Ok(())
}

/// Whether each row is a whole piece, its rows written one after the other.
pub(super) fn is_piece_on_each_line(rows: &[Row]) -> bool {
    let width = rows[0].cells.len();
    let size = width.isqrt();
    if size < LEAST_PIECE_SIZE || size * size != width || rows.len() == width {
        return false;
    }
    let is_piece = |row: &&Row| {
        row.cells.len() == width && Piece::from_fn(size, |r, c| row.cells[r * size + c]).is_ok()
    };
    let pieces = rows.iter().filter(is_piece).count();
    // Five lines of 25 cells may also be five pieces side by side, whose top rows would have holes.
    if width.is_multiple_of(rows.len()) && rows.len() >= LEAST_PIECE_SIZE {
        pieces == rows.len()
    } else {
        2 * pieces >= rows.len()
    }
}

impl Block {
    fn push(&mut self, line: usize, content: &str, alphabet: &Alphabet, cell_width: usize) {
        let mut cells = Vec::new();
        let mut gaps = Vec::new();
        let mut gap = 0_u8;
        let mut chars = content.chars();
        while let Some(c) = chars.next() {
            match alphabet.cell(c) {
                Some(filled) => {
                    cells.push(filled);
                    chars.by_ref().take(cell_width - 1).for_each(drop);
                    gaps.push(std::mem::take(&mut gap));
                }
                None => gap = gap.saturating_add(if c == '\t' { 2 } else { 1 }),
            }
        }
        let narrowest = gaps[1..].iter().min().copied().unwrap_or(0);
        self.groups.push(
            gaps.chunk_by(|_, &gap| gap == narrowest)
                .map(<[u8]>::len)
                .collect(),
        );
        self.rows.push(Row { line, cells });
    }

    fn collect(mut self, found: &mut Collector) -> Result<(), ReadError> {
        let Some(first) = self.rows.first() else {
            return Ok(());
        };
        // A lone row of one symbol is a ruler such as "#####" or "-----".
        if self.rows.len() == 1 && first.cells.iter().all(|&cell| cell == first.cells[0]) {
            return Ok(());
        }
        if is_piece_on_each_line(&self.rows) {
            return self
                .rows
                .iter()
                .try_for_each(|row| found.flat(row.line, &row.cells));
        }
        let across = self.pieces_across();
        let width = self.groups[0][0];
        // Pieces that follow each other without an empty line, as `cat` joins files.
        let is_even = self.groups.iter().flatten().all(|&length| length == width);
        let height = if is_even && self.rows.len().is_multiple_of(width) {
            width
        } else {
            self.rows.len()
        };
        for (rows, groups) in self.rows.chunks(height).zip(self.groups.chunks(height)) {
            let mut starts = vec![0; rows.len()];
            for piece in 0..across {
                let cut =
                    rows.iter()
                        .zip(groups)
                        .zip(&mut starts)
                        .map(|((row, lengths), start)| {
                            let cells = row.cells[*start..][..lengths[piece]].to_vec();
                            *start += cells.len();
                            Row {
                                line: row.line,
                                cells,
                            }
                        });
                found.matrix(&cut.collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }

    /// Finds how many pieces lie side by side, and leaves that many groups in each row.
    fn pieces_across(&mut self) -> usize {
        let height = self.rows.len();
        let width = self.rows[0].cells.len();
        let is_even = self.rows.iter().all(|row| row.cells.len() == width);
        let across = self.groups[0].len();
        let gaps_tell = across > 1
            && self.groups.iter().all(|groups| {
                groups.len() == across && groups.iter().all(|&length| length >= LEAST_PIECE_SIZE)
            });
        if gaps_tell && !(is_even && height == width) {
            return across;
        }
        // The gaps are uneven or absent, but pieces are square.
        let across = if is_even && height >= LEAST_PIECE_SIZE && width.is_multiple_of(height) {
            width / height
        } else {
            1
        };
        self.groups = self
            .rows
            .iter()
            .map(|row| vec![row.cells.len() / across; across])
            .collect();
        across
    }
}
