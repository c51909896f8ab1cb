//! Sizes, states and moves in JSON.

use cubewright_draw::rubik::Scheme;
use cubewright_rubik::{Face, FaceOrder, FaceSet, Move, Moves, Size, Stage, Stickers};
use serde::{Serialize, Serializer};

use crate::given::{FromJson, given_as_text, optional};
use crate::{Error, Given, Result};

const UNPAINTED: char = '?';

given_as_text!(FaceOrder, FaceSet, Scheme, Stage);

impl FromJson for Size {
    type Json = usize;

    fn from_json(layers: usize) -> Result<Self> {
        Size::new(layers).map_err(Error::bad_input)
    }
}

/// In JSON a state is always face letters. `rubik/open` reads the ways in which people type one.
impl FromJson for Stickers {
    type Json = String;

    /// Paints the stickers one by one, so that messages name their colours and not their faces.
    fn from_json(state: String) -> Result<Self> {
        let letters = state.chars().count();
        let size = Size::new((letters / Face::ALL.len()).isqrt())
            .ok()
            .filter(|size| size.stickers() == letters);
        let no_cube = || {
            format!(
                "a state has 24 letters for the 2x2x2, 54 for the 3x3x3 and so on, not {letters}"
            )
        };
        let mut stickers = Stickers::blank(size.ok_or_else(|| Error::bad_input(no_cube()))?);
        for (place, letter) in state.chars().enumerate() {
            let face = Face::from_letter(letter);
            if face.is_none() && letter != UNPAINTED {
                let cause = format!(
                    "a state is written with U, R, F, D, L, B and {UNPAINTED}, not {letter:?}"
                );
                return Err(Error::bad_input(cause));
            }
            stickers.paint(place, face);
        }
        Ok(stickers)
    }
}

/// A request's `state`, which must be of its `size` if it has one.
pub(super) fn sized(state: Given<Stickers>, size: Option<Given<Size>>) -> Result<Stickers> {
    let stickers = state.valid()?;
    match optional(size)? {
        Some(size) if size != stickers.size() => {
            let needed = size.stickers();
            let given = stickers.size().stickers();
            Err(Error::bad_input(format!(
                "the state of a {size} has {needed} letters, not {given}"
            )))
        }
        _ => Ok(stickers),
    }
}

pub(super) fn face_letters(stickers: &Stickers) -> String {
    let letter = |colour: &Option<Face>| colour.map_or(UNPAINTED, Face::letter);
    stickers.colours().iter().map(letter).collect()
}

/// Moves on a cube of some size. In JSON each has all that it takes to show it, so that a client
/// needs no notation of its own.
#[derive(Clone, Debug)]
pub struct Turns {
    pub moves: Moves,
    pub size: Size,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Turn {
    /// Such as `Rw'`.
    name: String,
    face: FaceLetter,
    /// The first and the last layer that turn, counted from 1 at `face`.
    layers: [usize; 2],
    /// Quarter turns clockwise: 1, 2 or -1.
    turns: i8,
}

#[derive(Serialize)]
struct FaceLetter(Face);

#[cfg(test)]
crate::api::schema::described_as!(FaceLetter, char);
#[cfg(test)]
crate::api::schema::described_as!(Turns, Vec<Turn>);

impl Serialize for Turns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.moves.iter().map(|turn: &Move| Turn {
            name: turn.to_string(),
            face: FaceLetter(turn.face()),
            layers: turn.depths(self.size).into_inner().into(),
            turns: [1, 2, -1][usize::from(turn.turns()) - 1],
        }))
    }
}
