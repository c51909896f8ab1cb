//! The ways in. The readers of moves and of stickers know nothing of each other, so it is here that
//! a text of one kind is recognised where the other kind was expected.

use std::str::FromStr;

use super::{notation, stickers};
use crate::ParseErrorKind::{Limit, Link, State, Syntax, WrongSize};
use crate::{FaceOrder, Moves, Notation, ParseError, Parsed, Size, Stickers};

impl Moves {
    /// Reads WCA and SiGN notation with groups, commutators, conjugates and comments, in the many
    /// ways that people type and paste them, and links to alg.cubing.net and Twizzle. Text with two
    /// readings is an error that gives both.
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
        notation::read(text, *notation).map_err(|error| {
            if matches!(error.kind(), Limit | State | Link) {
                return error;
            }
            let mut sizes = [notation.size, Size::THREE, Size::TWO].into_iter();
            match sizes.find(|&size| plain_state(text, size, FaceOrder::default()).is_some()) {
                Some(size) => ParseError::state_given(text, size),
                None => error,
            }
        })
    }
}

/// Reads moves for the 3x3x3 and drops the notes. [`Moves::parse`] does more.
impl FromStr for Moves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Moves, ParseError> {
        Ok(Moves::parse(text, &Notation::default())?.value)
    }
}

impl Stickers {
    /// Reads a state written with face letters, colour letters or words, digits or any six symbols:
    /// in one line, face by face with or without labels, or as a net. `?` is a sticker that was not
    /// seen. `face_order` applies where the text does not show which face is which.
    ///
    /// ```
    /// use cubewright_rubik::{FaceOrder, Size, Stickers};
    ///
    /// let net = "   wg
    ///               wg
    ///            oo gy rr wb
    ///            oo gy rr wb
    ///               yb
    ///               yb";
    /// let typed = Stickers::parse(net, Size::TWO, FaceOrder::default())?.value;
    /// assert_eq!(typed.check()?.cube().to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(
        text: &str,
        size: Size,
        face_order: FaceOrder,
    ) -> Result<Parsed<Stickers>, ParseError> {
        let read = stickers::read(text, size, face_order);
        // Moves that happen to be as many as the stickers are read as a state, with their primes left out.
        let may_be_moves = match &read {
            Ok(_) => has_primed_letter(text),
            Err(error) => error.kind() != Limit && text.contains(['\'', '’', '2']),
        };
        if may_be_moves
            && notation::read(text, Notation::new(size)).is_ok_and(|read| !read.value.is_empty())
        {
            let message = "these are moves, not the colours of a cube's stickers";
            return Err(ParseError::new(Syntax, 0..text.trim_end().len(), message));
        }
        read
    }

    /// Reads a state as [`Stickers::parse`] does, and takes the size from the number of stickers.
    /// A text that fits no size gets the error for the 3x3x3.
    ///
    /// ```
    /// use cubewright_rubik::{FaceOrder, Size, Stickers};
    ///
    /// let read = Stickers::parse_any_size("wgwg rrrr gygy ybyb oooo wbwb", FaceOrder::default())?;
    /// assert_eq!(read.value.size(), Size::TWO);
    /// # Ok::<(), cubewright_rubik::ParseError>(())
    /// ```
    pub fn parse_any_size(
        text: &str,
        face_order: FaceOrder,
    ) -> Result<Parsed<Stickers>, ParseError> {
        let usual = Stickers::parse(text, Size::THREE, face_order);
        let is_other_size = match &usual {
            Ok(read) if read.value.is_balanced() => return usual,
            Err(error) if error.kind() == Limit => return usual,
            Err(error) => error.kind() == WrongSize,
            Ok(_) => false,
        };
        let sizes = stickers::likely_sizes(text).into_iter();
        let mut others = sizes.filter_map(|size| Stickers::parse(text, size, face_order).ok());
        match others.find(|read| is_other_size || read.value.is_balanced()) {
            Some(read) => Ok(read),
            None => usual,
        }
    }
}

/// Reads a 3x3x3 with the faces in the usual order, and drops the notes. [`Stickers::parse`] does more.
impl FromStr for Stickers {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Stickers, ParseError> {
        Ok(Stickers::parse(text, Size::THREE, FaceOrder::default())?.value)
    }
}

/// A cube in either of the two ways to write one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypedCube {
    /// The moves that make it of a solved cube.
    Moves(Moves),
    /// Its stickers.
    State(Stickers),
}

impl TypedCube {
    /// Reads a text that may be moves or a state. A text that could be both, such as 54 face letters,
    /// is a state. The error is that of the kind that the text is more like.
    ///
    /// ```
    /// use cubewright_rubik::{FaceOrder, Notation, Size, TypedCube};
    ///
    /// let read = |text| TypedCube::parse(text, &Notation::new(Size::TWO), FaceOrder::default());
    /// assert!(matches!(read("R U F")?.value, TypedCube::Moves(_)));
    /// assert!(matches!(read("UFUFRRRRFDFDDBDBLLLLUBUB")?.value, TypedCube::State(_)));
    /// # Ok::<(), cubewright_rubik::ParseError>(())
    /// ```
    pub fn parse(
        text: &str,
        notation: &Notation,
        face_order: FaceOrder,
    ) -> Result<Parsed<TypedCube>, ParseError> {
        let size = notation.size;
        if let Some(state) = plain_state(text, size, face_order) {
            return Ok(state.map(TypedCube::State));
        }
        let error = match Moves::parse(text, notation) {
            Ok(moves) => return Ok(moves.map(TypedCube::Moves)),
            Err(error) => error,
        };
        let is_like_moves = match error.kind() {
            State => false,
            Link => true,
            _ => {
                text.len() < size.stickers() / 2
                    || text.contains("://")
                    || notation::is_mostly_moves(text, *notation)
            }
        };
        match Stickers::parse(text, size, face_order) {
            Err(_) if is_like_moves => Err(error),
            state => Ok(state?.map(TypedCube::State)),
        }
    }
}

/// Whether a text begins with a letter and has a prime before any comment, as no state has.
fn has_primed_letter(text: &str) -> bool {
    let Some(prime) = text.find('\'').or_else(|| text.find('’')) else {
        return false;
    };
    !text[..prime].contains(['#', '/']) && text.trim_start().starts_with(char::is_alphabetic)
}

/// The stickers, if the text is a state beyond doubt.
pub(super) fn plain_state(
    text: &str,
    size: Size,
    face_order: FaceOrder,
) -> Option<Parsed<Stickers>> {
    if text.len() < size.stickers() {
        return None;
    }
    let read = Stickers::parse(text, size, face_order).ok();
    read.filter(|read| read.value.is_balanced())
}
