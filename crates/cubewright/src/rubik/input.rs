//! The arguments that say which cube is meant, shared by the `rubik` commands.

use std::path::Path;

use cubewright_draw::rubik::Scheme;
use cubewright_rubik::{
    Cube, Face, FaceOrder, Lowercase, Moves, Notation, NoteKind, ParseError, ParseErrorKind,
    Parsed, Size, Stickers,
};

use super::ask;
use crate::cli::{Failure, Outcome, input, output};

/// What follows an error in the first line of a text.
pub const TITLE_ADVICE: &str = "; if this line is a title, begin it with #";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum LowercaseMeaning {
    /// Two layers, Rw
    Wide,
    /// The face alone, R
    Face,
    /// The layer behind the face, 2R
    Slice,
}

/// How typed moves and states are to be read.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Reading {
    /// The number of layers: 2 for the 2x2x2
    #[arg(long, value_name = "N", default_value = "3")]
    pub size: Size,
    /// What a lower-case move such as r means
    #[arg(
        long,
        value_name = "MEANING",
        default_value = "wide",
        ignore_case = true
    )]
    lowercase: LowercaseMeaning,
    /// The order in which a state lists the faces
    #[arg(long, value_name = "FACES", default_value_t)]
    pub face_order: FaceOrder,
}

impl Reading {
    pub fn notation(&self) -> Notation {
        Notation::new(self.size).with_lowercase(match self.lowercase {
            LowercaseMeaning::Wide => Lowercase::Wide,
            LowercaseMeaning::Face => Lowercase::Face,
            LowercaseMeaning::Slice => Lowercase::Slice,
        })
    }

    /// The moves in an argument, or on standard input for `-`.
    pub fn moves(&self, argument: &str) -> Outcome<Moves> {
        let text = text_of(argument)?;
        if argument == "-" && text.trim().is_empty() {
            output::note("note: standard input is empty, which is read as no moves");
        }
        reported(Moves::parse(&text, &self.notation()), &text)
    }

    /// The state in an argument, or on standard input for `-`.
    pub fn stickers(&self, argument: &str) -> Outcome<Stickers> {
        let text = text_of(argument)?;
        reported(Stickers::parse(&text, self.size, self.face_order), &text)
    }
}

fn text_of(argument: &str) -> Outcome<String> {
    if argument == "-" {
        input::read_text(Path::new("-"))
    } else {
        Ok(argument.to_owned())
    }
}

/// Prints the notes of what was read, or points at what could not be.
fn reported<T>(read: Result<Parsed<T>, ParseError>, text: &str) -> Outcome<T> {
    let read = read.map_err(|error| {
        let first_line_end = text
            .trim()
            .find('\n')
            .map(|end| end + text.len() - text.trim_start().len());
        let advice = match error.kind() {
            ParseErrorKind::State => "; `show`, `check` and `solve` take a state after --state",
            ParseErrorKind::WrongSize => "; --size sets the cube",
            ParseErrorKind::SeveralScrambles => "; `solve --scrambles FILE` takes many",
            ParseErrorKind::Syntax if first_line_end.is_some_and(|end| error.span().end <= end) => {
                TITLE_ADVICE
            }
            _ => "",
        };
        let failure = Failure::bad_input(format!("{error}{advice}"));
        let is_whole = error.span().is_empty() || error.span().len() >= text.trim().len();
        if is_whole {
            failure
        } else {
            failure.pointing_at(text, error.span())
        }
    })?;
    for note in &read.notes {
        let advice = if note.kind() == NoteKind::LowercaseWide {
            "; --lowercase face reads r as R"
        } else {
            ""
        };
        output::note(format!("note: {note}{advice}"));
    }
    Ok(read.value)
}

/// A sticker that was typed as blue is drawn blue, whichever face the scheme gives that colour to.
pub fn scheme_for_typed(stickers: &Stickers, scheme: &Scheme) -> Scheme {
    let in_colours = Face::ALL
        .iter()
        .any(|&face| stickers.name(face) == face.colour());
    if in_colours {
        scheme.keeping_names()
    } else {
        scheme.clone()
    }
}

/// One cube, as the moves that scramble it or as its stickers.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CubeInput {
    /// The moves that scramble a solved cube, or - to read them from standard input
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    /// The cube's stickers, as letters, colours or a net, or - to read them from standard input
    #[arg(
        long,
        value_name = "STATE",
        conflicts_with = "moves",
        allow_hyphen_values = true
    )]
    state: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
}

impl CubeInput {
    /// The cube, if one was given.
    pub fn stickers(&self) -> Outcome<Option<Stickers>> {
        if let Some(state) = &self.state {
            return self.reading.stickers(state).map(Some);
        }
        if self.moves.is_empty() {
            return Ok(None);
        }
        let moves = self.reading.moves(&self.moves.join(" "))?;
        Ok(Some(Stickers::from(&Cube::after(
            self.reading.size,
            &moves,
        ))))
    }

    /// The scheme in which to draw stickers that were given or asked for.
    pub fn scheme_for(&self, stickers: &Stickers, scheme: &Scheme) -> Scheme {
        if self.moves.is_empty() {
            scheme_for_typed(stickers, scheme)
        } else {
            scheme.clone()
        }
    }

    /// The cube that was given or, on a terminal, the one that is typed in face by face.
    pub fn stickers_or_ask(&self) -> Outcome<Stickers> {
        self.stickers()?
            .map_or_else(|| ask::cube(self.reading.size), Ok)
    }
}
