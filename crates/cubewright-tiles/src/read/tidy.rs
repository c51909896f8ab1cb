//! Takes away what editors, spreadsheets and labels add to the rows of a text.

use super::alphabet::{DELIMITERS, is_separator, is_word};

/// Marks that are empty cells or separators when there is any other.
const ODD_MARKS: [&str; 8] = ["[]", "()", "-", "_", ".", "|", "'", "\""];

/// Also drops byte-order marks, of which files that were joined have several.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}'], "\n")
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
    let mut mark_above = None;
    let mut run = 0;
    let mut found = None;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let mark = ODD_MARKS.iter().position(|mark| is_drawn(line, mark));
        lines += 1;
        run = if mark == mark_above { run + 1 } else { 1 };
        mark_above = mark;
        if let Some(mark) = mark {
            drawn[mark] += 1;
        }
        // Rulers, and the empty rows of small pieces, come in twos at most.
        if found.is_none() && run >= 3 {
            found = mark;
        }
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
pub(super) fn bare_row(line: &str) -> String {
    let line = line.replace(['\u{fe0f}', '\u{200b}'], "");
    let decimals: Option<String> = line.split_whitespace().map(cell_of_decimal).collect();
    if let Some(row) = decimals.filter(|row| row.len() >= 3) {
        return row;
    }
    let fields = || line.split_inclusive(DELIMITERS);
    if fields().nth(2).is_none() || fields().all(|field| cell_of_field(field).is_none()) {
        return without_label(&line);
    }
    let mut row = String::new();
    for field in fields() {
        let value = field.trim_end_matches(DELIMITERS);
        let is_label = || value.split_whitespace().any(|word| is_word(word.chars()));
        match cell_of_field(field) {
            Some(cell) => row.push(cell),
            None if is_label() && !value.contains([':', '=']) => {}
            None => row.push_str(value),
        }
        row.push_str(&field[value.len()..]);
    }
    without_label(&row)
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
    let line = match line.split_once("//") {
        Some((row, remark)) if remark.contains(char::is_alphabetic) => row,
        _ => line,
    };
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
