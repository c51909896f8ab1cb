//! Finds moves that were pasted with their quotes, as a string or a list of strings.

use std::ops::Range;

use super::cursor::Cursor;
use crate::text::diagnostics::is_space;

/// The parts of the text that hold moves: all of it, or the strings of `"R U"` or `["R", "U'"]`.
pub(super) fn unquoted(text: &str) -> Vec<Range<usize>> {
    let whole = 0..text.len();
    strings(Cursor { text, at: 0 }).unwrap_or_else(|| vec![whole])
}

fn strings(mut cursor: Cursor<'_>) -> Option<Vec<Range<usize>>> {
    let mut strings = Vec::new();
    cursor.eat_while(is_space);
    let is_list = cursor.eat("[");
    loop {
        cursor.eat_while(|symbol| is_space(symbol) || symbol == ',');
        let Some(quote @ ('"' | '\'')) = cursor.peek() else {
            break;
        };
        cursor.advance();
        let start = cursor.at;
        if quote == '\'' && !is_list {
            // Primes stand inside, so the closing quote is the last one.
            let inside = cursor.rest().trim_end_matches(is_space);
            let (last, _) = inside.char_indices().next_back()?;
            cursor.at += last;
        } else {
            cursor.eat_while(|symbol| symbol != quote);
        }
        strings.push(cursor.since(start));
        if cursor.take() != Some(quote) {
            return None;
        }
    }
    let is_closed = !is_list || cursor.eat("]");
    cursor.eat_while(is_space);
    if !is_closed || strings.is_empty() || cursor.peek().is_some() {
        return None;
    }
    Some(strings)
}
