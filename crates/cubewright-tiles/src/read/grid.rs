//! Rows of cells as plain text or CSV, with the pieces under each other or side by side.

use super::alphabet::{Alphabet, check_now_and_then, is_separator};
use super::collector::{Collector, Row};
use super::error::Failure;
use super::{remark, sketch, tidy};
use crate::limits::{LEAST_PIECE_SIZE, PIECE_SIZE, TEXT_LINES};
use crate::model::Piece;

/// What a line takes as a row of a block, apart from its cells.
const LINE_BYTES: u64 = 160;

/// Lines that follow each other without a title or an empty line.
#[derive(Default)]
struct Block {
    rows: Vec<Row>,
    /// For each row, the lengths of its runs of cells between wider gaps.
    groups: Vec<Vec<usize>>,
}

pub(super) fn read(text: &str, found: &mut Collector) -> Result<(), Failure> {
    let lines = text.lines().count();
    if lines > TEXT_LINES {
        let cause = format!("there are more than {TEXT_LINES} lines, which is the limit");
        return Err(Failure::new(None, cause));
    }
    found.check_memory(LINE_BYTES * lines as u64)?;
    let control = found.control;
    let mut tidied = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        check_now_and_then(index, control)?;
        tidied.push_str(&tidy::bare_row(line));
        tidied.push('\n');
    }
    let alphabet = Alphabet::of(&tidied, control)?;
    let tidied = remark::without_remarks(&tidied, &alphabet);
    // Each line that is a row, and `None` for each other line.
    let mut rows = Vec::with_capacity(lines + 1);
    for (index, line) in tidied.lines().enumerate() {
        check_now_and_then(index, control)?;
        let is_row = alphabet.is_row(line).map_err(|stray| {
            Failure::new(
                index + 1,
                format!("{stray:?} is neither a filled nor an empty cell"),
            )
        })?;
        rows.push(if is_row { Some(line) } else { None });
    }
    if alphabet.is_sketch() {
        return sketch::read(&rows, found);
    }
    rows.push(None);
    let cell_width = if is_doubled(&rows) { 2 } else { 1 };
    let mut block = Block::default();
    // The blocks that are too low to be pieces, and may be the parts of one with empty lines in it.
    let mut parts = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        check_now_and_then(index, control)?;
        match row {
            Some(content) => block.push(index + 1, content, &alphabet, cell_width),
            None if block.rows.is_empty() => {}
            None => take_block(std::mem::take(&mut block), &mut parts, found)?,
        }
    }
    parts.into_iter().try_for_each(|part| part.collect(found))
}

/// Whether each cell is written twice, as in `##..##`: all come in pairs, and the first piece is twice as wide as high.
fn is_doubled(lines: &[Option<&str>]) -> bool {
    let rows = lines.iter().flatten();
    let mut runs = rows
        .flat_map(|row| row.split(is_separator))
        .filter(|run| !run.is_empty())
        .peekable();
    let Some(width) = runs.peek().map(|run| run.chars().count()) else {
        return false;
    };
    let from_first_row = lines.iter().skip_while(|line| line.is_none());
    let height = from_first_row.take_while(|line| line.is_some()).count();
    let is_in_pairs = |run: &str| run.chars().step_by(2).eq(run.chars().skip(1).step_by(2));
    height >= LEAST_PIECE_SIZE && width == 2 * height && runs.all(is_in_pairs)
}

/// Joins blocks whose rows add up to exactly a square, as in double-spaced text, and collects the others singly.
fn take_block(block: Block, parts: &mut Vec<Block>, found: &mut Collector) -> Result<(), Failure> {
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
                    if cell_width == 2 {
                        chars.next();
                    }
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

    fn collect(mut self, found: &mut Collector) -> Result<(), Failure> {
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
                let mut cut = Vec::new();
                for ((row, lengths), start) in rows.iter().zip(groups).zip(&mut starts) {
                    let cells = row.cells[*start..][..lengths[piece]].to_vec();
                    *start += cells.len();
                    cut.push(Row {
                        line: row.line,
                        cells,
                    });
                }
                found.matrix(&cut)?;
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
