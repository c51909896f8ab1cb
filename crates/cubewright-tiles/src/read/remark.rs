//! Tells a row with a remark after it from a title. Skipping such a row would change or lose a piece.

use super::symbols::{Alphabet, is_separator, is_word};

/// A line that starts with cells.
#[derive(Clone, Copy)]
struct Start<'a> {
    /// Up to the first character that is neither a cell nor a separator.
    row: &'a str,
    cells: usize,
    rest: &'a str,
}

impl<'a> Start<'a> {
    fn of(line: &'a str, alphabet: &Alphabet) -> Option<Self> {
        let end = line
            .find(|c| !is_separator(c) && alphabet.cell(c).is_none())
            .unwrap_or(line.len());
        let (row, rest) = line.split_at(end);
        let cells = row.chars().filter(|&c| !is_separator(c)).count();
        // One strange letter is a slip of the finger, and not a remark.
        let is_remark = || {
            row.ends_with(is_separator)
                && is_word(rest.chars().filter(|&c| alphabet.cell(c).is_none()))
        };
        (cells >= alphabet.least_cells() && (rest.is_empty() || is_remark())).then_some(Self {
            row,
            cells,
            rest,
        })
    }

    fn indent(&self) -> usize {
        self.row.len() - self.row.trim_start().len()
    }

    /// Whether this is a row of the piece that `neighbour` is in, unlike "# Piece 1" or "X marks a cell".
    fn goes_with(&self, neighbour: &Self, alphabet: &Alphabet) -> bool {
        let run = self.row.trim();
        let is_one_symbol = self.cells == 1
            || run
                .bytes()
                .all(|c| c.is_ascii_punctuation() && run.starts_with(c as char));
        let is_set_off = run != "#" && (self.row.ends_with("  ") || self.row.ends_with('\t'));
        let opens_title = is_one_symbol && !is_set_off && self.indent() <= neighbour.indent();
        !opens_title && (alphabet.is_sketch() || self.cells == neighbour.cells)
    }
}

/// The text without the remarks after its rows. Every cell keeps its line and column.
pub(super) fn without_remarks(text: &str, alphabet: &Alphabet) -> String {
    let mut lines = text
        .lines()
        .map(|line| (line, Start::of(line, alphabet)))
        .peekable();
    let mut bare = String::with_capacity(text.len());
    let mut above = None;
    while let Some((line, start)) = lines.next() {
        let neighbours = [
            std::mem::replace(&mut above, start),
            lines.peek().and_then(|&(_, below)| below),
        ];
        match start.filter(|start| {
            neighbours
                .iter()
                .flatten()
                .any(|other| start.goes_with(other, alphabet))
        }) {
            Some(Start { row, rest, .. }) => {
                bare.push_str(row);
                // In a drawing with blanks, the next piece may follow the remark.
                for word in rest
                    .split_inclusive(is_separator)
                    .filter(|_| alphabet.is_sketch())
                {
                    let is_words =
                        word.contains(|c| !is_separator(c) && alphabet.cell(c).is_none());
                    bare.extend(
                        word.chars()
                            .map(|c| if is_words && !is_separator(c) { ' ' } else { c }),
                    );
                }
            }
            None => bare.push_str(line),
        }
        bare.push('\n');
    }
    bare
}
