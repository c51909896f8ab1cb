//! Tells moves from other words. Labels, comments, hints and the columns of tables all ask here.

use super::cursor::plain;
use super::parser::Parser;
use crate::text::diagnostics::{Notes, excerpt};
use crate::{Notation, NoteKind};

/// The steps of a solve, and the slots of the first two layers, whose names can also be read as moves.
const STEP_NAMES: [&str; 14] = [
    "F2L", "F2B", "FB", "SB", "LL", "LS", "LSE", "L2E", "L4E", "DR", "FR", "FL", "BR", "BL",
];

/// Also with a number, as in `F2L-1` and `DR+2`.
pub(super) fn is_step_name(word: &str) -> bool {
    let word = word.split(['-', '+']).next().unwrap_or(word);
    let is_pair = word.len() == 4 && word.to_ascii_uppercase().starts_with("F2L");
    is_pair
        || STEP_NAMES
            .iter()
            .any(|name| name.eq_ignore_ascii_case(word))
}

/// The words of a text, without the brackets and the punctuation around them.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(is_separator);
    parts.filter(|word| word.contains(char::is_alphabetic))
}

fn is_separator(symbol: char) -> bool {
    " \n()[]{},;:#\"".contains(plain(symbol))
}

/// Whether one word is a move, or several run together, and is not likely to be anything else.
pub(super) fn is_moves(word: &str, notation: Notation) -> bool {
    // "Full" and "bad" can be read as moves, and so can a state.
    let is_letters = word.chars().all(char::is_alphabetic);
    let is_spelled = word.len() > 2 && word.chars().skip(1).all(char::is_lowercase);
    if is_letters && (is_spelled || word.len() > 20) || is_step_name(word) {
        return false;
    }
    // Without brackets nothing is repeated, and without comments and labels nothing is asked twice.
    if word.contains(|symbol| is_separator(symbol) || plain(symbol) == '/') {
        return false;
    }
    let mut parser = Parser::new(word, notation);
    parser.sequence(false).is_ok() && parser.style.has_turns
}

/// Whether more than half of the words in a text are moves.
pub(crate) fn is_mostly_moves(text: &str, notation: Notation) -> bool {
    const ENOUGH_TO_JUDGE: usize = 40;
    let mut lead = 0_i32;
    for word in words(text).take(ENOUGH_TO_JUDGE) {
        lead += if is_moves(word, notation) { 1 } else { -1 };
    }
    lead > 0
}

/// Adds a note if a comment consists of moves, since its writer may have meant them to be made.
pub(crate) fn note_comment(notes: &mut Notes, comment: &str, notation: Notation) {
    let inside = comment.trim().trim_matches(['/', '*']);
    if !notes.has(NoteKind::Comment) && is_mostly_moves(inside, notation) {
        notes.add(NoteKind::Comment, || {
            format!(
                "`{}` is a comment, so its moves are left out",
                excerpt(comment)
            )
        });
    }
}
