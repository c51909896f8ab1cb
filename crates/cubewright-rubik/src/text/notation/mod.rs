//! Reads moves as cubers write and paste them.
//!
//! [`parser`] goes through the text once. `turn`, `amount` and `groups` read what moves the cube, and
//! `labels`, `timer`, `length`, `link` and `quotes` read what stands around it.

mod amount;
mod cursor;
mod groups;
mod hints;
mod labels;
mod length;
mod link;
mod options;
mod parser;
mod quotes;
#[cfg(test)]
mod tests;
mod timer;
mod turn;
mod words;

pub use options::{Lowercase, Notation};
pub(super) use words::{is_mostly_moves, note_comment, words};

use super::diagnostics::is_space;
use crate::{Moves, NoteKind, ParseError, Parsed, Size, limits};
use parser::Parser;

impl Notation {
    /// Whether a line in a list of scrambles holds none: it is blank, a comment, or one of the
    /// headings of a csTimer export. [`CubeList`](crate::CubeList) reads whole lists.
    pub fn is_heading(line: &str) -> bool {
        let mut line = line.trim_start_matches(is_space);
        if let Some(comment) = line.strip_prefix("/*")
            && let Some((_, after)) = comment.split_once("*/")
        {
            line = after.trim_start_matches(is_space);
        }
        line.is_empty()
            || line.starts_with("//")
            || line.starts_with('#')
            || timer::is_heading(line)
    }
}

pub(super) fn read(text: &str, notation: Notation) -> Result<Parsed<Moves>, ParseError> {
    ParseError::refuse_longer(text, limits::MOVES_BYTES, "the moves take")?;
    let mut parser = Parser::new(text, notation);
    parser.read()?;
    if parser.style.spells_slices_in_lower_case() {
        parser = Parser::new(text, notation.with_lowercase(Lowercase::Slice));
        parser.notes.add(NoteKind::WideOrSlice, || {
            "this is the older notation for big cubes: `Rr` is read as `Rw`, and `r` as the slice `2R`"
                .to_owned()
        });
        parser.read()?;
    }
    if let Some(size) = size_if_face_letters_are_state(&parser) {
        return Err(ParseError::state_given(text, size));
    }
    Ok(parser.finish())
}

/// The size of the cube whose state the text is, perhaps with a slip or two, if it is all face letters.
///
/// Real moves are hardly ever all clockwise quarter turns, about 6 N² in number and evenly spread
/// over the faces. Spaced letters are given the benefit of the doubt unless N is the size in use.
fn size_if_face_letters_are_state(parser: &Parser<'_>) -> Option<Size> {
    if parser.style.has_more_than_letters {
        return None;
    }
    let moves = &parser.moves;
    let is_spaced = !parser.style.runs_together;
    let size = Size::new((moves.len() as f64 / 6.0).sqrt().round() as usize).ok()?;
    let slack = match (size.get(), size == parser.notation.size) {
        (_, false) if is_spaced => return None,
        (2, false) => 0,
        (2, true) => 1,
        _ => size.get(),
    };
    let mut counts = [0_usize; 6];
    for turn in moves {
        counts[turn.face() as usize] += 1;
    }
    let is_even = counts
        .iter()
        .all(|count| count.abs_diff(size.area()) <= slack);
    let is_about_whole = moves.len().abs_diff(size.stickers()) <= slack;
    let is_one_whole_word =
        !is_spaced && moves.len() == parser.notation.size.stickers() && !counts.contains(&0);
    (is_one_whole_word || is_even && is_about_whole).then_some(size)
}
