//! What comes of reading typed text: a value with notes, or an error that points at its cause.

use std::fmt;
use std::ops::Range;

/// A value read from text, with a note for each liberty taken in reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// What was read.
    pub value: T,
    /// What the person who typed the text should be told. At most one of each kind.
    pub notes: Vec<Note>,
}

/// A liberty taken in reading. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    kind: NoteKind,
    message: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// `Ra` was read as `R'`.
    Anticlockwise,
    /// Every face letter was in lower case, and was read as a wide turn.
    LowercaseWide,
    /// A turn of every layer, such as `3Rw` on the 3x3x3, was read as a rotation.
    WholeCube,
    /// An amount such as `R4` or `(R U)0` comes to less than it looks.
    Amount,
    /// Something that often has another meaning was given its standard one.
    OtherMeaning,
    /// A number, time or date from a timer's export was left out.
    Timer,
    /// A title or a label was left out.
    Label,
    /// A mark for a pause or a regrip was left out.
    Mark,
    /// A closing `(20f)` was read as the length, where it could also be a move.
    Length,
    /// The layout of a state, rather than the face order given, said which face is which.
    Layout,
}

impl Note {
    /// What the note is about.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Collects the first note of each kind.
#[derive(Clone, Default)]
pub(crate) struct Notes(Vec<Note>);

impl Notes {
    pub(crate) fn add(&mut self, kind: NoteKind, message: impl FnOnce() -> String) {
        if self.0.iter().all(|note| note.kind != kind) {
            self.0.push(Note {
                kind,
                message: message(),
            });
        }
    }

    pub(crate) fn with<T>(self, value: T) -> Parsed<T> {
        Parsed {
            value,
            notes: self.0,
        }
    }
}

/// Why text could not be read. It prints as a sentence, followed by the possible readings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    kind: ParseErrorKind,
    message: String,
    span: Range<usize>,
    readings: Vec<String>,
}

/// What a [`ParseError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is no move, or its brackets do not match.
    Syntax,
    /// The text can be read in more than one way.
    Ambiguous,
    /// The move or the state belongs to a cube of another size.
    WrongSize,
    /// A length note, or the number of stickers, is not what it should be.
    Count,
    /// The text is a state, where moves were expected.
    State,
    /// The text holds several scrambles, where one was expected.
    SeveralScrambles,
    /// The text is too long, too deeply nested or expands to too many moves.
    Limit,
}

impl ParseError {
    pub(crate) fn new(
        kind: ParseErrorKind,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> ParseError {
        ParseError {
            kind,
            message: message.into(),
            span,
            readings: Vec::new(),
        }
    }

    pub(crate) fn reading(mut self, reading: impl Into<String>) -> ParseError {
        self.readings.push(reading.into());
        self
    }

    /// What the error is about.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The cause, without the readings.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What may have been meant, each written so that it can be read in only one way.
    pub fn readings(&self) -> &[String] {
        &self.readings
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        for (index, reading) in self.readings.iter().enumerate() {
            write!(
                f,
                "{}`{reading}`",
                if index == 0 { "; write " } else { " or " }
            )?;
        }
        Ok(())
    }
}

/// A piece of typed text as a message may quote it: short, on one line, with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for (index, symbol) in text.trim().chars().enumerate().take(LONGEST + 1) {
        match symbol {
            _ if index == LONGEST => shown.push('…'),
            _ if symbol.is_whitespace() => shown.push(' '),
            _ if symbol.is_control() || is_invisible(symbol) => {
                shown.extend(symbol.escape_unicode())
            }
            _ => shown.push(symbol),
        }
    }
    shown
}

/// Characters without width that come along when text is copied from a page: joiners, direction
/// marks, byte-order marks, soft hyphens and the selectors that follow emoji.
pub(crate) fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(symbol, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// Words joined as in a sentence: `a`, `a and b`, `a, b and c`.
pub(crate) fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
