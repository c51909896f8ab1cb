//! Sizes, states and moves, in the API's JSON.

use cubewright_rubik::{Face, Move, Size, Stickers};
use serde::{Deserialize, Serialize};

use crate::serve::refusal::Answer;

const LARGEST: usize = 7;
const UNPAINTED: char = '?';

/// The size of a cube; 3 if it is left out.
#[derive(Default, Deserialize)]
#[serde(try_from = "usize")]
pub struct Layers(pub Size);

impl TryFrom<usize> for Layers {
    type Error = String;

    fn try_from(layers: usize) -> Result<Self, String> {
        let size = Size::new(layers).ok().filter(|_| layers <= LARGEST);
        size.map(Self)
            .ok_or_else(|| format!("the size must be from 2 to {LARGEST}"))
    }
}

/// Paints the stickers one by one, so that messages name their colours and not their faces.
pub fn stickers(size: Size, state: &str) -> Answer<Stickers> {
    let given = state.chars().count();
    let needed = size.stickers();
    if given != needed {
        return Err(format!("the state of a {size} has {needed} letters, not {given}").into());
    }
    let mut stickers = Stickers::blank(size);
    for (place, letter) in state
        .chars()
        .enumerate()
        .filter(|&(_, letter)| letter != UNPAINTED)
    {
        let unknown =
            || format!("a state is written with U, R, F, D, L, B and {UNPAINTED}, not {letter:?}");
        stickers.paint(place, Some(Face::from_letter(letter).ok_or_else(unknown)?));
    }
    Ok(stickers)
}

/// A move with all that it takes to show it, so that a client needs no notation of its own.
#[derive(Serialize)]
pub struct Turn {
    name: String,
    face: Face,
    layers: [usize; 2],
    turns: i8,
}

pub fn turns(moves: &[Move], size: Size) -> Vec<Turn> {
    let turn = |turn: &Move| Turn {
        name: turn.to_string(),
        face: turn.face(),
        layers: turn.depths(size).into_inner().into(),
        turns: [1, 2, -1][usize::from(turn.turns()) - 1],
    };
    moves.iter().map(turn).collect()
}
