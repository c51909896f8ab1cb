//! Finds out which characters of a text are cells, and which lines are rows and not titles.

use std::collections::BTreeSet;

use crate::limits::LEAST_PIECE_SIZE;

/// Characters that stand for an empty cell, when they are on a line with a mark.
const EMPTIES: &str = "0.-_·•oO□░▫◻⬜○⚪";
/// Marks that are empty cells or separators when there is any other.
const ODD_MARKS: [&str; 8] = ["[]", "()", "-", "_", ".", "|", "'", "\""];
/// A spreadsheet's field separators.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Whether the character only sets cells apart.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')')
}

/// The text with `#` for one of the [`ODD_MARKS`], if most of its lines are drawn with nothing else.
pub(super) fn with_plain_mark(text: String) -> String {
    let is_drawn = |line: &str, mark: &str| {
        let is_empty = |c: char| c.is_whitespace() || c == '.' && mark.len() == 2;
        let mut rest = line.trim_start_matches(is_empty);
        let has_mark = rest.starts_with(mark);
        while let Some(after) = rest.strip_prefix(mark) {
            rest = after.trim_start_matches(is_empty);
        }
        has_mark && rest.is_empty()
    };
    let mut lines = 0;
    let mut drawn = [0; ODD_MARKS.len()];
    let mut run = (None, 0);
    let mut found = None;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let mark = ODD_MARKS.iter().position(|mark| is_drawn(line, mark));
        lines += 1;
        mark.into_iter().for_each(|mark| drawn[mark] += 1);
        run = (mark, if mark == run.0 { run.1 + 1 } else { 1 });
        // Rulers, and the empty rows of small pieces, come in twos at most.
        found = found.or(mark.filter(|_| run.1 >= 3));
    }
    let Some(mark) = found
        .filter(|&mark| 2 * drawn[mark] > lines)
        .map(|mark| ODD_MARKS[mark])
    else {
        return text;
    };
    let plain = |line: &str| {
        if is_drawn(line, mark) {
            line.replace(mark, &"##"[..mark.len()])
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').map(plain).collect()
}

/// A line without what a spreadsheet or a label adds to a row.
pub(super) fn tidy(line: &str) -> String {
    let line = line.replace(['\u{fe0f}', '\u{200b}'], "");
    let decimals: Option<String> = line.split_whitespace().map(cell_of_decimal).collect();
    if let Some(row) = decimals.filter(|row| row.len() >= 3) {
        return row;
    }
    if line.contains(DELIMITERS) {
        let fields = || line.split_inclusive(DELIMITERS);
        let is_row =
            fields().nth(2).is_some() && fields().any(|field| cell_of_field(field).is_some());
        let mut tidied = String::new();
        for field in fields().take_while(|_| is_row) {
            let value = field.trim_end_matches(DELIMITERS);
            let is_label = value.split_whitespace().any(|word| is_word(word.chars()));
            match cell_of_field(field) {
                Some(cell) => tidied.push(cell),
                None if is_label && !value.contains([':', '=']) => {}
                None => tidied.push_str(value),
            }
            tidied.push_str(&field[value.len()..]);
        }
        if is_row {
            return without_label(&tidied);
        }
    }
    without_label(&line)
}

/// Whether there are two different letters, which no row of one mark has.
pub(super) fn is_word(symbols: impl Iterator<Item = char>) -> bool {
    let mut letters = symbols.filter(|c| c.is_alphabetic());
    letters
        .next()
        .is_some_and(|first| letters.any(|letter| letter != first))
}

fn cell_of_field(field: &str) -> Option<char> {
    let value = field.trim_matches(is_separator);
    match value.chars().count() {
        _ if value.eq_ignore_ascii_case("true") => Some('1'),
        _ if value.eq_ignore_ascii_case("false") => Some('0'),
        1 if !field.starts_with([' ', '[']) => value.chars().next(),
        _ => cell_of_decimal(value),
    }
}

/// `1.0` or `0.000e+00`, as numerical programs write them.
fn cell_of_decimal(word: &str) -> Option<char> {
    let is_decimal =
        word.len() >= 3 && word.starts_with(['0', '1']) && word[1..].starts_with(['.', 'e', 'E']);
    match word.parse::<f64>().ok().filter(|_| is_decimal)? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        _ => None,
    }
}

/// Blanks out "Piece 1:" before a row and "// a remark" after it, so that the cells keep their columns.
fn without_label(line: &str) -> String {
    let line = line
        .split_once("//")
        .filter(|(_, remark)| remark.contains(char::is_alphabetic))
        .map_or(line, |(row, _)| row);
    let line = match line.split_once('#') {
        Some((row, remark)) if row.contains('1') && remark.contains(char::is_alphabetic) => row,
        _ => line,
    };
    match line.split_once([':', '=']) {
        Some((label, row))
            if label.contains(char::is_alphanumeric)
                && row.chars().filter(|&c| !is_separator(c)).count() >= 3 =>
        {
            " ".repeat(label.chars().count() + 1) + row
        }
        _ => line.to_owned(),
    }
}

/// What the characters of one text mean.
pub(super) struct Alphabet {
    marks: BTreeSet<char>,
    /// Empty when an empty cell is a blank.
    empties: BTreeSet<char>,
}

impl Alphabet {
    /// A character is a mark if two lines in a row show no other, which titles and rulers never do.
    pub(super) fn of(text: &str) -> Self {
        let double_spaced =
            || Self::of_lines(text.lines().filter(|line| !line.trim().is_empty()), EMPTIES);
        let has_marks = |alphabet: &Self| !alphabet.marks.is_empty();
        Some(Self::of_lines(text.lines(), EMPTIES))
            .filter(has_marks)
            .or_else(|| Some(Self::of_lines(text.lines(), ".-_")).filter(has_marks))
            .unwrap_or_else(double_spaced)
    }

    fn of_lines<'a>(lines: impl Iterator<Item = &'a str> + Clone, possible_empties: &str) -> Self {
        let mut alphabet = Self {
            marks: BTreeSet::new(),
            empties: BTreeSet::new(),
        };
        let mut previous: Option<(char, usize, BTreeSet<char>)> = None;
        for line in lines.clone() {
            let symbols = || line.chars().filter(|&c| !is_separator(c));
            let marks = || {
                symbols()
                    .filter(|&c| !possible_empties.contains(c))
                    .map(|c| c.to_ascii_lowercase())
            };
            let Some(mark) = marks().next().filter(|&first| marks().all(|c| c == first)) else {
                previous = None;
                continue;
            };
            let empties: BTreeSet<char> = symbols()
                .filter(|&c| possible_empties.contains(c))
                .collect();
            let current = (empties.len() <= 2).then(|| (mark, marks().count(), empties.clone()));
            if let Some((mark, count, _)) = current {
                let is_whole_piece =
                    symbols().count() >= 9 && empties.len() == 1 && "1#".contains(mark);
                match &previous {
                    Some((before, more, their_empties)) if *before == mark && count + more >= 3 => {
                        alphabet.marks.insert(mark);
                        // A title such as "1." must not bring in a symbol.
                        alphabet
                            .empties
                            .extend(their_empties.iter().filter(|_| *more > 1).chain(&empties));
                    }
                    _ if is_whole_piece && (mark == '1' || empties.contains(&'.')) => {
                        alphabet.marks.insert(mark);
                        alphabet.empties.extend(empties);
                    }
                    _ => {}
                }
            }
            previous = current;
        }
        // A side without tabs is a row without marks, and a small piece may show its empty cells only there.
        for (mark, empty) in [('1', '0'), ('#', '.')] {
            let tally = |line: &str| {
                let symbols = || line.chars().filter(|&c| !is_separator(c));
                symbols()
                    .all(|c| c == mark || c == empty)
                    .then(|| (symbols().count(), line.contains(mark)))
            };
            let is_pair = |pair| matches!(pair, (Some((width @ 3.., a)), Some((other, b))) if width == other && a != b);
            if lines
                .clone()
                .map(tally)
                .zip(lines.clone().skip(1).map(tally))
                .any(is_pair)
            {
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
        alphabet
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
        } else {
            self.empties.contains(&c).then_some(false)
        }
    }

    /// Whether a line is a row, or the stray character of one that was evidently meant as a row.
    pub(super) fn is_row(&self, line: &str) -> Result<bool, char> {
        let symbols = || line.chars().filter(|&c| !is_separator(c));
        let mut strays = symbols().filter(|&c| self.cell(c).is_none());
        match strays.next() {
            None => Ok(symbols().count() >= self.least_cells()),
            // "10 11 12" numbers pieces, and "## A ##" names one.
            Some(stray)
                if strays.next().is_none()
                    && symbols().count() > 4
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
