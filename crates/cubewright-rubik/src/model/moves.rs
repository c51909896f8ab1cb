//! A move and a sequence of moves, on a cube of any size.

use std::fmt;
use std::ops::{Deref, RangeInclusive};

use crate::{Face, Size};

/// Which layers a [`Move`] turns, counted from 1 at its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layers {
    /// The face with the layers behind it, this many in all: `R`, `Rw`, `3Rw`.
    Outer(u8),
    /// One inner layer: `2R`.
    Inner(u8),
    /// The middle layer of a cube of odd size: `M`, `E`, `S`.
    Middle,
    /// The whole cube: `x`, `y`, `z`.
    All,
}

/// One turn of some layers. It prints in the standard form: `R`, `Rw2`, `3Rw'`, `2R`, `M`, `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    face: Face,
    layers: Layers,
    turns: u8,
}

impl Move {
    /// Turns layers clockwise, as seen from `face`, by this many quarters (anticlockwise if negative).
    /// `None` if that turns nothing.
    pub fn new(face: Face, layers: Layers, quarters: i32) -> Option<Move> {
        // Each move has one form, so that equal moves compare equal and print alike.
        let layers = match layers {
            Layers::Outer(0) | Layers::Inner(0) => return None,
            Layers::Inner(1) => Layers::Outer(1),
            _ => layers,
        };
        let turns = quarters.rem_euclid(4) as u8;
        if turns == 0 {
            return None;
        }
        let is_seen_from_behind = match layers {
            Layers::Middle => matches!(face, Face::R | Face::U | Face::B),
            Layers::All => matches!(face, Face::L | Face::D | Face::B),
            _ => false,
        };
        if is_seen_from_behind {
            return Some(Move {
                face: face.opposite(),
                layers,
                turns: 4 - turns,
            });
        }
        Some(Move {
            face,
            layers,
            turns,
        })
    }

    /// The face from which the move is seen: L for `M`, R for `x`.
    pub fn face(self) -> Face {
        self.face
    }

    /// The layers that turn.
    pub fn layers(self) -> Layers {
        self.layers
    }

    /// The number of clockwise quarter turns: 1, 2 or 3.
    pub fn turns(self) -> u8 {
        self.turns
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Move {
        Move {
            turns: 4 - self.turns,
            ..self
        }
    }

    /// The layers that turn on a cube of this size, counted from 1 at [`Move::face`].
    pub fn depths(self, size: Size) -> RangeInclusive<usize> {
        match self.layers {
            Layers::Outer(count) => 1..=count.into(),
            Layers::Inner(depth) => depth.into()..=depth.into(),
            Layers::Middle => size.get().div_ceil(2)..=size.get().div_ceil(2),
            Layers::All => 1..=size.get(),
        }
    }

    /// Whether a cube of this size has the layers that the move turns.
    pub fn fits(self, size: Size) -> bool {
        match self.layers {
            Layers::Middle => size.get() % 2 == 1,
            _ => *self.depths(size).end() <= size.get(),
        }
    }

    /// The plainest way to write a turn of the layers `depths` as one move, if there is one.
    pub(crate) fn of_depths(
        face: Face,
        depths: RangeInclusive<usize>,
        quarters: i32,
        size: Size,
    ) -> Option<Move> {
        let first = *depths.start();
        let last = *depths.end();
        let n = size.get();
        match (first, last) {
            (1, _) if last == n => Move::new(face, Layers::All, quarters),
            (1, _) => Move::new(face, Layers::Outer(last as u8), quarters),
            _ if last == n => Move::new(
                face.opposite(),
                Layers::Outer((n + 1 - first) as u8),
                -quarters,
            ),
            _ if first == last => Move::new(face, Layers::Inner(first as u8), quarters),
            _ => None,
        }
    }

    /// 0 for the moves about U and D, 1 for R and L, 2 for F and B. Moves on one axis commute.
    pub(crate) fn axis(self) -> usize {
        self.face as usize % 3
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = self.face.letter();
        match self.layers {
            Layers::Outer(1) => write!(f, "{face}")?,
            Layers::Outer(2) => write!(f, "{face}w")?,
            Layers::Outer(count) => write!(f, "{count}{face}w")?,
            Layers::Inner(depth) => write!(f, "{depth}{face}")?,
            Layers::Middle => f.write_str(["E", "M", "S"][self.axis()])?,
            Layers::All => f.write_str(["y", "x", "z"][self.axis()])?,
        }
        f.write_str(["", "2", "'"][usize::from(self.turns) - 1])
    }
}

/// A sequence of moves. It prints, and is serialised, in the standard form with single spaces.
///
/// ```
/// use cubewright_rubik::{Moves, Size};
///
/// let moves: Moves = "[R, U] R L R2".parse()?;
/// assert_eq!(moves.to_string(), "R U R' U' R L R2");
/// assert_eq!(moves.simplified(Size::THREE).inverse().to_string(), "L' R U R U' R'");
/// # Ok::<(), cubewright_rubik::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(Vec<Move>);

impl Moves {
    /// No moves.
    pub fn new() -> Moves {
        Moves::default()
    }

    /// Adds a move at the end.
    pub fn push(&mut self, turn: Move) {
        self.0.push(turn);
    }

    /// The moves that undo these.
    #[must_use]
    pub fn inverse(&self) -> Moves {
        self.iter().rev().map(|turn| turn.inverse()).collect()
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<Vec<Move>> for Moves {
    fn from(moves: Vec<Move>) -> Moves {
        Moves(moves)
    }
}

impl<M: Into<Move>> FromIterator<M> for Moves {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Moves {
        Moves(moves.into_iter().map(Into::into).collect())
    }
}

impl<M: Into<Move>> Extend<M> for Moves {
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.0.extend(moves.into_iter().map(Into::into));
    }
}

impl IntoIterator for Moves {
    type Item = Move;
    type IntoIter = std::vec::IntoIter<Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, turn) in self.iter().enumerate() {
            write!(f, "{}{turn}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl serde::Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
