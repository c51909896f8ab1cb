//! Tells a row with a remark after it from a title. Skipping such a row would change or lose a piece.

use super::alphabet::{Alphabet, is_separator, is_word};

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
        if cells < alphabet.least_cells() || !(rest.is_empty() || is_remark()) {
            return None;
        }
        Some(Self { row, cells, rest })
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
        let below = lines.peek().and_then(|&(_, below)| below);
        let is_row = |start: &Start| {
            let mut neighbours = [above, below].into_iter().flatten();
            neighbours.any(|other| start.goes_with(&other, alphabet))
        };
        match start.filter(is_row) {
            // In a drawing with blanks, the next piece may follow the remark.
            Some(start) if alphabet.is_sketch() => {
                bare.push_str(start.row);
                bare.push_str(&with_blank_words(start.rest, alphabet));
            }
            Some(start) => bare.push_str(start.row),
            None => bare.push_str(line),
        }
        bare.push('\n');
        above = start;
    }
    bare
}

/// The text with blanks in place of each word that is not made of cells.
fn with_blank_words(text: &str, alphabet: &Alphabet) -> String {
    let mut blanked = String::new();
    for word in text.split_inclusive(is_separator) {
        if word.contains(|c| !is_separator(c) && alphabet.cell(c).is_none()) {
            blanked.extend(word.chars().map(|c| if is_separator(c) { c } else { ' ' }));
        } else {
            blanked.push_str(word);
        }
    }
    blanked
}
