//! Reads moves as cubers write and paste them.

mod cursor;
mod groups;
mod margins;
#[cfg(test)]
mod tests;
mod turn;

use std::str::FromStr;

use crate::{Face, Move, Moves, ParseError, ParseErrorKind, Parsed, Size, limits};

/// What a lower-case face letter such as `r` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lowercase {
    /// Two layers, `Rw`, as in SiGN and most algorithm sheets.
    #[default]
    Wide,
    /// The face alone, `R`.
    Face,
    /// The layer behind the face, `2R`, as in older texts on big cubes.
    Slice,
}

/// How moves are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notation {
    /// The cube that the moves are for.
    pub size: Size,
    /// What `r` means.
    pub lowercase: Lowercase,
}

impl Notation {
    /// The usual notation for a cube of this size.
    pub fn new(size: Size) -> Notation {
        Notation {
            size,
            lowercase: Lowercase::default(),
        }
    }

    /// The same, with another meaning for lower-case letters.
    #[must_use]
    pub fn with_lowercase(self, lowercase: Lowercase) -> Notation {
        Notation { lowercase, ..self }
    }

    /// Whether a line in a list of scrambles holds none: it is blank, a comment, or one of the
    /// headings of a csTimer export.
    pub fn is_heading(line: &str) -> bool {
        let line = line.trim_start_matches(cursor::is_space);
        let after_comment = line
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"))
            .map(|(_, after)| after);
        let line = after_comment
            .unwrap_or(line)
            .trim_start_matches(cursor::is_space);
        line.is_empty()
            || line.starts_with("//")
            || line.starts_with('#')
            || margins::is_timer_heading(line)
    }
}

impl Moves {
    /// Reads WCA and SiGN notation with groups, commutators, conjugates and comments, in the many
    /// ways that people type and paste them. Text with two readings is an error that gives both.
    ///
    /// ```
    /// use cubewright_rubik::{Moves, Notation, Size};
    ///
    /// let read = Moves::parse("[F: RUR’U’] (r Ui)2 // sledge next", &Notation::default())?;
    /// assert_eq!(read.value.to_string(), "F R U R' U' F' Rw U' Rw U'");
    ///
    /// let error = Moves::parse("x3Uw", &Notation::new(Size::new(7)?)).unwrap_err();
    /// assert_eq!(error.readings(), ["x3 Uw", "x 3Uw"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, notation: &Notation) -> Result<Parsed<Moves>, ParseError> {
        if text.len() > limits::MOVES_BYTES {
            let message = format!(
                "the moves take more than {} MiB of text",
                limits::MOVES_BYTES >> 20
            );
            return Err(ParseError::new(ParseErrorKind::Limit, 0..0, message));
        }
        let state = |size: Size| {
            let message = format!("this is the state of a {size} cube, not a sequence of moves");
            ParseError::new(ParseErrorKind::State, 0..text.len(), message)
        };
        let mut parser = groups::Parser::new(text, *notation);
        match parser.read() {
            Ok(()) => match parser
                .bare_letters()
                .and_then(|spaced| as_state(&parser.moves, spaced, notation.size))
            {
                Some(size) => Err(state(size)),
                None => Ok(parser.finish()),
            },
            Err(error) if error.kind() == ParseErrorKind::Limit => Err(error),
            Err(error) => {
                Err(crate::text::stickers::size_if_state(text, notation.size).map_or(error, state))
            }
        }
    }

    /// Whether a text can be read as moves, without asking if it might be a state.
    pub(crate) fn is_readable(text: &str, notation: Notation) -> bool {
        groups::Parser::new(text, notation).read().is_ok()
    }
}

/// Reads moves for the 3x3x3 and drops the notes. [`Moves::parse`] does more.
impl FromStr for Moves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Moves, ParseError> {
        Ok(Moves::parse(text, &Notation::default())?.value)
    }
}

/// The size of the cube whose state these bare face letters are, perhaps with a slip or two.
///
/// Real moves are hardly ever all clockwise quarter turns, about 6 N² in number and evenly spread
/// over the faces. Spaced letters are given the benefit of the doubt unless N is the size in use.
fn as_state(moves: &[Move], spaced: bool, size_in_use: Size) -> Option<Size> {
    let size = Size::new((moves.len() as f64 / 6.0).sqrt().round() as usize).ok()?;
    let slack = match (size.get(), size == size_in_use) {
        (_, false) if spaced => return None,
        (2, false) => 0,
        (2, true) => 1,
        _ => size.get(),
    };
    let count = |face| moves.iter().filter(|turn| turn.face() == face).count();
    let even = Face::ALL
        .iter()
        .all(|&face| count(face).abs_diff(size.area()) <= slack);
    let run_together =
        !spaced && moves.len() == size_in_use.stickers() && Face::ALL.iter().all(|&f| count(f) > 0);
    (run_together || even && moves.len().abs_diff(size.stickers()) <= slack).then_some(size)
}
