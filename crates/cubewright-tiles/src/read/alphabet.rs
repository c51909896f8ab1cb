//! Finds out which characters of a text are cells, and which lines are rows and not titles.

use std::collections::BTreeSet;

use cubewright_control::{Control, Stopped};

use crate::limits::LEAST_PIECE_SIZE;

/// Characters that stand for an empty cell, when they are on a line with a mark.
const EMPTIES: &str = "0.-_·•oO□░▫◻⬜○⚪";
/// A spreadsheet's field separators.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Whether the character only sets cells apart.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')')
}

/// Whether there are two different letters, which no row of one mark has.
pub(super) fn is_word(symbols: impl Iterator<Item = char>) -> bool {
    let mut letters = symbols.filter(|c| c.is_alphabetic());
    letters
        .next()
        .is_some_and(|first| letters.any(|letter| letter != first))
}

/// The characters of a line that are not separators.
fn symbols(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !is_separator(c))
}

/// Checks the limits at one line in some hundreds.
pub(super) fn check_now_and_then(index: usize, control: &Control) -> Result<(), Stopped> {
    if index.is_multiple_of(256) {
        control.check()
    } else {
        Ok(())
    }
}

/// The symbols of a line that could be a row: it has one sort of mark and at most two of empty cell.
struct Tally {
    mark: char,
    marks: usize,
    empties: Vec<char>,
    symbols: usize,
}

impl Tally {
    fn of(line: &str, possible_empties: &str) -> Option<Self> {
        let mut mark = None;
        let mut marks = 0;
        let mut empties = Vec::new();
        let mut count = 0;
        for symbol in symbols(line) {
            count += 1;
            if !possible_empties.contains(symbol) {
                let lower = symbol.to_ascii_lowercase();
                if *mark.get_or_insert(lower) != lower {
                    return None;
                }
                marks += 1;
            } else if !empties.contains(&symbol) {
                empties.push(symbol);
            }
        }
        if empties.len() > 2 {
            return None;
        }
        Some(Self {
            mark: mark?,
            marks,
            empties,
            symbols: count,
        })
    }
}

/// Whether a row of only `empty` is next to an equally long one that has `mark` too.
fn has_bare_side<'a>(lines: impl Iterator<Item = &'a str>, mark: char, empty: char) -> bool {
    let mut above = None;
    for line in lines {
        if !symbols(line).all(|c| c == mark || c == empty) {
            above = None;
            continue;
        }
        let width = symbols(line).count();
        let has_mark = line.contains(mark);
        if width >= LEAST_PIECE_SIZE && above == Some((width, !has_mark)) {
            return true;
        }
        above = Some((width, has_mark));
    }
    false
}

/// What the characters of one text mean.
#[derive(Default)]
pub(super) struct Alphabet {
    marks: BTreeSet<char>,
    /// Empty when an empty cell is a blank.
    empties: BTreeSet<char>,
}

impl Alphabet {
    /// A character is a mark if two lines in a row show no other, which titles and rulers never do.
    pub(super) fn of(text: &str, control: &Control) -> Result<Self, Stopped> {
        // The second try takes an o or a 0 for the mark, and the third is for double-spaced text.
        for possible_empties in [EMPTIES, ".-_"] {
            let alphabet = Self::of_lines(text.lines(), possible_empties, control)?;
            if !alphabet.marks.is_empty() {
                return Ok(alphabet);
            }
        }
        let filled_lines = text.lines().filter(|line| !line.trim().is_empty());
        Self::of_lines(filled_lines, EMPTIES, control)
    }

    fn of_lines<'a>(
        lines: impl Iterator<Item = &'a str> + Clone,
        possible_empties: &str,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let mut alphabet = Self::default();
        let mut above: Option<Tally> = None;
        for (index, line) in lines.clone().enumerate() {
            check_now_and_then(index, control)?;
            let tally = Tally::of(line, possible_empties);
            if let Some(tally) = &tally {
                alphabet.learn(tally, above.as_ref());
            }
            above = tally;
        }
        // A side without tabs is a row without marks, and a small piece may show its empty cells only there.
        for (mark, empty) in [('1', '0'), ('#', '.')] {
            control.check()?;
            if has_bare_side(lines.clone(), mark, empty) {
                alphabet.marks.insert(mark);
                alphabet.empties.insert(empty);
            }
        }
        // Among 0 and 1, a letter O or a full stop is a slip of the finger, to be named.
        if alphabet.marks.contains(&'1')
            && alphabet.marks.len() == 1
            && alphabet.empties.contains(&'0')
        {
            alphabet.empties = BTreeSet::from(['0']);
        }
        Ok(alphabet)
    }

    /// Takes the symbols of a line, if it and the one above are rows or it is a whole piece.
    fn learn(&mut self, line: &Tally, above: Option<&Tally>) {
        let is_whole_piece = line.symbols >= 9
            && line.empties.len() == 1
            && (line.mark == '1' || line.mark == '#' && line.empties[0] == '.');
        let above = above.filter(|above| above.mark == line.mark && above.marks + line.marks >= 3);
        if above.is_some() || is_whole_piece {
            self.marks.insert(line.mark);
            self.empties.extend(&line.empties);
        }
        // A title such as "1." must not bring in a symbol.
        if let Some(above) = above.filter(|above| above.marks > 1) {
            self.empties.extend(&above.empties);
        }
    }

    /// Whether empty cells are left blank, so that only a cell's place on the page tells where it is.
    pub(super) fn is_sketch(&self) -> bool {
        self.empties.is_empty()
    }

    /// The fewest cells on a line that is a row.
    pub(super) fn least_cells(&self) -> usize {
        if self.is_sketch() {
            1
        } else {
            LEAST_PIECE_SIZE
        }
    }

    /// Whether the character is a filled cell, if it is a cell at all.
    pub(super) fn cell(&self, c: char) -> Option<bool> {
        if self.marks.contains(&c.to_ascii_lowercase()) {
            Some(true)
        } else if self.empties.contains(&c) {
            Some(false)
        } else {
            None
        }
    }

    /// Whether a line is a row, or the stray character of one that was evidently meant as a row.
    pub(super) fn is_row(&self, line: &str) -> Result<bool, char> {
        let mut strays = symbols(line).filter(|&c| self.cell(c).is_none());
        match strays.next() {
            None => Ok(symbols(line).count() >= self.least_cells()),
            // "10 11 12" numbers pieces, and "## A ##" names one.
            Some(stray)
                if strays.next().is_none()
                    && symbols(line).count() > 4
                    && !self.is_heading(line, stray) =>
            {
                Err(stray)
            }
            Some(_) => Ok(false),
        }
    }

    fn is_heading(&self, line: &str, stray: char) -> bool {
        let words = || line.split(is_separator).filter(|word| !word.is_empty());
        let numbers = words().count() > 1
            && words().all(|word| {
                matches!(word.len(), 2 | 3) && !word.starts_with('0') && word.parse::<u32>().is_ok()
            });
        numbers
            || (words().any(|word| word.chars().eq([stray]))
                && words().any(|word| word.chars().count() > 1))
    }
}
