//! What comes of reading typed text: a value with notes, or an error that points at its cause.

use std::fmt;
use std::ops::Range;

use crate::Size;

/// A value read from text, with a note for each liberty taken in reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// What was read.
    pub value: T,
    /// What the person who typed the text should be told. At most one of each kind.
    pub notes: Vec<Note>,
}

impl<T> Parsed<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed {
            value: change(self.value),
            notes: self.notes,
        }
    }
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
    /// A closing `(20f)` was read as the length, where it could also be a move, or a step count
    /// such as `(4/9)` does not fit its moves.
    Length,
    /// The layout of a state, rather than the face order given, said which face is which.
    Layout,
    /// `r` or `Rr` was read on a 4x4x4 or a larger cube, where texts differ on what lower case means.
    WideOrSlice,
    /// A link has more than a scramble, and the note says what was made of it.
    Link,
    /// A comment consists of moves, and was left out.
    Comment,
    /// Nothing was left of the text but a comment, a label or the like, so it is no moves.
    NoMoves,
    /// The cube was taken from one column of a table.
    Column,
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
    pub(crate) fn has(&self, kind: NoteKind) -> bool {
        self.0.iter().any(|note| note.kind == kind)
    }

    pub(crate) fn add(&mut self, kind: NoteKind, message: impl FnOnce() -> String) {
        if !self.has(kind) {
            let message = message();
            self.0.push(Note { kind, message });
        }
    }

    pub(crate) fn extend(&mut self, notes: Vec<Note>) {
        for note in notes {
            self.add(note.kind, || note.message);
        }
    }

    pub(crate) fn into_vec(self) -> Vec<Note> {
        self.0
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
    /// The text is a link from which no moves of a cube can be read.
    Link,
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

    pub(crate) fn state_given(text: &str, size: Size) -> ParseError {
        let message = format!("this is the state of a {size} cube, not a sequence of moves");
        ParseError::new(ParseErrorKind::State, 0..text.len(), message)
    }

    /// `subject` begins the message, as "the state takes" does.
    pub(crate) fn refuse_longer(text: &str, bytes: usize, subject: &str) -> Result<(), ParseError> {
        if text.len() > bytes {
            let message = format!("{subject} more than {} MiB of text", bytes >> 20);
            return Err(ParseError::new(ParseErrorKind::Limit, 0..0, message));
        }
        Ok(())
    }

    pub(crate) fn with_readings(
        mut self,
        readings: impl IntoIterator<Item: Into<String>>,
    ) -> ParseError {
        self.readings.extend(readings.into_iter().map(Into::into));
        self
    }

    pub(crate) fn with_advice(mut self, advice: &str) -> ParseError {
        self.message = format!("{}; {advice}", self.message);
        self
    }

    /// The same error, where its text is a part of a longer one that begins `offset` bytes earlier.
    pub(crate) fn shifted(mut self, offset: usize) -> ParseError {
        self.span = self.span.start + offset..self.span.end + offset;
        self
    }

    /// The same error, where its text was decoded from `span` of another. `part` says what that is.
    pub(crate) fn within(mut self, part: &str, span: Range<usize>) -> ParseError {
        self.message = format!("in {part}, {}", self.message);
        self.span = span;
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
            let lead = if index == 0 { "; write" } else { " or" };
            write!(f, "{lead} `{reading}`")?;
        }
        Ok(())
    }
}

/// A piece of typed text as a message may quote it: short, on one line, with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for (index, symbol) in text.trim().chars().enumerate().take(LONGEST + 1) {
        if index == LONGEST {
            shown.push('…');
        } else if symbol.is_whitespace() {
            shown.push(' ');
        } else if symbol.is_control() || is_invisible(symbol) {
            shown.extend(symbol.escape_unicode());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

pub(crate) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol)
}

/// Characters without width that come along when text is copied from a page: joiners, direction
/// marks, byte-order marks, soft hyphens and the selectors that follow emoji.
fn is_invisible(symbol: char) -> bool {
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
