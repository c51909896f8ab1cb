//! The text for people that stands among moves: the numbers of scrambles, labels and comments.

use super::cursor::Cursor;
use super::parser::Parser;
use super::words::{is_moves, is_step_name, note_comment, words};
use super::{length, link, timer};
use crate::ParseErrorKind::{SeveralScrambles, Syntax};
use crate::{NoteKind, ParseError};

/// Labels are short, so looking for one never takes long.
const LONGEST_LABEL: usize = 40;
/// Steps that only fewest-moves solutions have.
const FEWEST_MOVES_STEPS: [&str; 4] = ["EO", "RZP", "DR", "HTR"];

impl Parser<'_> {
    /// Steps over what may stand before the moves of a line: a number, a time, a label and a link.
    pub(super) fn line_opening(&mut self) -> Result<(), ParseError> {
        self.line_start = self.moves.len();
        self.cursor.skip_blanks();
        let start = self.cursor.at;
        let line = self.cursor.line();
        if timer::is_heading(line) {
            self.cursor.at += line.len();
            self.note_timer(start);
            return Ok(());
        }
        let is_numbered = self.timer_columns() || self.scramble_number();
        self.cursor.skip_blanks();
        timer::skip_solve_time(&mut self.cursor);
        if self.cursor.at != start {
            self.note_timer(start);
        }
        if is_numbered && self.has_numbered_line {
            let message =
                "this begins a second numbered scramble, where one sequence of moves is expected";
            return Err(self.cursor.error(SeveralScrambles, start, message));
        }
        self.has_numbered_line |= is_numbered;
        self.label();
        self.doubt_step_name();
        self.link()
    }

    /// Steps over `3.`, `3)` or `3:`, and over `E1.`, as competitions number their extra scrambles.
    fn scramble_number(&mut self) -> bool {
        let mut ahead = self.cursor;
        let is_extra = ahead.eat("E");
        let Some(number) = ahead.number() else {
            return false;
        };
        let is_number = match ahead.take() {
            // `E2: [R, U]` is a conjugate, and `E2...` a move and a pause.
            Some(':') if is_extra => !ahead.eat_after_blanks("["),
            Some('.') if is_extra => !ahead.is_at(".") && !ahead.is_at_line_end(),
            Some('.' | ')' | ':') => !ahead.is_at("0123456789"),
            Some(' ' | ',' | ';') if is_extra => self.is_bare_extra(number, ahead.line()),
            _ => false,
        };
        if is_number {
            self.cursor = ahead;
        }
        is_number
    }

    /// Whether `E1` or `E2`, with no mark after it, numbers the `rest` of its line.
    fn is_bare_extra(&mut self, number: usize, rest: &str) -> bool {
        if words(rest).next().is_none() {
            return false;
        }
        // Scrambles have no slice moves, so where there are others this is one too.
        if number == 2 && !words(rest).any(|word| word.starts_with(['M', 'E', 'S'])) {
            self.notes.add(NoteKind::OtherMeaning, || {
                "`E2` is read as a slice move; the number of an extra scramble is written `E2.`"
                    .to_owned()
            });
        }
        // Whoever writes the move as `E1` also writes `R1` or `R3`.
        number == 1 && !words(rest).any(|word| word.ends_with(['1', '3']) && word.len() == 2)
    }

    /// Steps over `Scramble:`, `2nd pair:` or `EO:`, but not over the setup moves of `U R': [R, D]`.
    fn label(&mut self) {
        let start = self.cursor.at;
        let mut ahead = self.cursor;
        let label =
            ahead.eat_while(|symbol| symbol.is_alphanumeric() || " -+#_()/&".contains(symbol));
        if !ahead.eat(":") || label.chars().count() >= LONGEST_LABEL {
            return;
        }
        // A label may be an item of a list.
        let label = label.trim_start_matches([' ', '\t', '-', '+', '_']);
        let is_words =
            label.trim_start().starts_with(char::is_alphanumeric) && !label.contains("//");
        if !is_words || link::has_scheme(&self.cursor.text[start..]) || !self.is_label(label, ahead)
        {
            return;
        }
        self.cursor = ahead;
        self.style.is_fewest_moves |= words(label).any(|word| FEWEST_MOVES_STEPS.contains(&word));
        self.leave_out(NoteKind::Label, start, |typed| {
            format!("the label `{typed}` is left out")
        });
    }

    /// Without a colon, the `F2L` of `F2L R U R'` is two moves, which is seldom what was meant.
    fn doubt_step_name(&mut self) {
        let mut ahead = self.cursor;
        ahead.skip_blanks();
        let word = ahead.eat_while(|symbol| symbol.is_ascii_uppercase() || symbol.is_ascii_digit());
        if word.len() > 1 && is_step_name(word) && ahead.is_at(" ") && !ahead.is_at_line_end() {
            self.notes.add(NoteKind::OtherMeaning, || {
                format!("`{word}` is read as moves; as a label it is written `{word}:`")
            });
        }
    }

    /// A label may have one word that is also a move, as `F perm` and `Group B` have.
    fn is_label(&self, label: &str, mut after: Cursor<'_>) -> bool {
        let words: Vec<&str> = words(label).collect();
        let moves = words
            .iter()
            .filter(|word| is_moves(word, self.notation))
            .count();
        match words[..] {
            [] => false,
            // `DR: [R, U]` is a conjugate.
            [word] if is_step_name(word) && word.len() == 2 => !after.eat_after_blanks("["),
            [_, second, ..] if second.eq_ignore_ascii_case("perm") => true,
            [first, ..] => {
                let begins_with_move = first.split('/').any(|part| is_moves(part, self.notation));
                !begins_with_move && (moves == 0 || moves == 1 && first.len() > 1)
            }
        }
    }

    /// Steps over `# …`, `// …` or `/* … */`.
    pub(super) fn comment(&mut self) -> Result<bool, ParseError> {
        let start = self.cursor.at;
        if let Some(inside) = self.cursor.rest().strip_prefix("/*") {
            let Some(length) = inside.find("*/") else {
                let message = "this comment is never closed by `*/`";
                return Err(ParseError::new(Syntax, start..start + 2, message));
            };
            self.cursor.at += "/*".len() + length + "*/".len();
        } else if self.cursor.is_at("#") || self.cursor.peek_second() == Some('/') {
            self.cursor.at += self.cursor.line().len();
        } else {
            return Ok(false);
        }
        let comment = &self.cursor.text[start..self.cursor.at];
        self.style.left_out.get_or_insert(self.cursor.since(start));
        self.style.is_fewest_moves |= length::has_step_count(comment);
        note_comment(&mut self.notes, comment, self.notation);
        Ok(true)
    }
}
