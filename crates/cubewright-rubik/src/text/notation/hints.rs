//! The errors for text that is no move. No hint is better than a wrong one.

use super::cursor::Cursor;
use super::parser::Parser;
use super::words::{is_moves, words};
use crate::ParseError;
use crate::ParseErrorKind::Syntax;
use crate::text::diagnostics::excerpt;
use crate::text::face_names::face_named;

impl Parser<'_> {
    /// The error for a number, which began at `start`, with no face letter after it.
    pub(super) fn stray_number(&self, start: usize) -> ParseError {
        let mut end = self.cursor;
        end.eat_while(|symbol| symbol == '\'' || symbol.is_alphanumeric());
        let typed = end.typed(start);
        let message = format!("`{typed}` is not a move: a number needs a face letter beside it");
        let is_amount = |before: &String| {
            let is_repeat = before.ends_with(')') && typed.len() == 1;
            is_repeat || typed == "2" || typed == "2'"
        };
        let before = move_before(end.text, start).filter(is_amount);
        let joined = before.filter(|_| self.only_moves_follow(end));
        let error = end.error(Syntax, start, message);
        error.with_readings(joined.map(|before| format!("{before}{typed}")))
    }

    /// The error for a character that begins no move. It points at the whole word.
    pub(super) fn unknown_word(&self) -> ParseError {
        let Cursor { text, at } = self.cursor;
        let mut end = self.cursor;
        let symbol = end.take().unwrap_or(' ');
        if symbol == '\'' {
            let error = end.error(Syntax, at, "this prime has no move directly before it");
            let before =
                move_before(text, at).filter(|_| !end.peek().is_some_and(char::is_alphabetic));
            return error.with_readings(before.map(|before| format!("{before}'")));
        }
        let mut start = at;
        if symbol.is_alphabetic() {
            start = text[..at].trim_end_matches(char::is_alphabetic).len();
            end.eat_while(char::is_alphabetic);
        }
        let word = end.typed(start);
        if let Some(latin) = lookalike(symbol)
            && end.text[at + symbol.len_utf8()..end.at].is_ascii()
        {
            let message =
                format!("`{word}` is not a move: `{symbol}` only looks like a Latin letter");
            return end.error(Syntax, start, message).with_readings([latin]);
        }
        let message = format!(
            "`{word}` is not a move: the moves are U R F D L B, the slices M E S and the rotations x y z"
        );
        // Before the moves of a line, or among other words, a word is a name and stands for nothing.
        let earlier = text[..start].rsplit('\n').next().unwrap_or_default();
        let is_name = earlier.trim().is_empty() && !end.is_at_line_end();
        let is_among_moves = !is_name && self.only_moves_follow(end);
        let reading = spelled_out(&word.to_lowercase()).filter(|_| is_among_moves);
        end.error(Syntax, start, message).with_readings(reading)
    }

    fn only_moves_follow(&self, end: Cursor<'_>) -> bool {
        if end.is_at_line_end() || end.is_at(")]") {
            return true;
        }
        let next = words(end.line()).next();
        end.is_at(" ") && next.is_some_and(|word| is_moves(word, self.notation))
    }
}

/// The move before the blanks that end at `at`, if it could still take an amount.
fn move_before(text: &str, at: usize) -> Option<String> {
    let line = text[..at].rsplit('\n').next()?;
    let word = line.split_whitespace().next_back()?;
    let is_open = word.ends_with(|last: char| last.is_ascii_alphabetic() || last == ')');
    is_open.then(|| excerpt(word))
}

/// The move that a Cyrillic or Greek letter looks like.
fn lookalike(symbol: char) -> Option<char> {
    let at = "ВМЕХхуУΒΜΕΧΖΥ".chars().position(|other| other == symbol)?;
    "BMExxyyBMExzy".chars().nth(at)
}

/// The moves that a word is likely to mean.
fn spelled_out(word: &str) -> Option<String> {
    let moves = match word {
        "sexy" => "R U R' U'",
        "sledge" | "sledgehammer" => "R' F R F'",
        "sune" => "R U R' U R U2 R'",
        _ => return face_named(word).map(|face| face.to_string()),
    };
    Some(moves.to_owned())
}
