//! The stickers of a cube of any size, and how moves carry them.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use crate::model::size::{carried, frame, turned};
use crate::{Face, FaceOrder, Layers, Move, Size};

/// An N x N x N cube as its stickers, each named for the face on which it lies when the cube is solved.
///
/// It prints as a state: the faces in the order U R F D L B, each row by row as it appears in the net.
///
/// ```
/// use cubewright_rubik::{Cube, Moves, Size};
///
/// let moves: Moves = "R".parse()?;
/// assert_eq!(Cube::after(Size::TWO, &moves).to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
/// # Ok::<(), cubewright_rubik::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    size: Size,
    stickers: Vec<Face>,
}

impl Cube {
    /// The solved cube.
    pub fn solved(size: Size) -> Cube {
        let stickers = Face::ALL
            .iter()
            .flat_map(|&face| std::iter::repeat_n(face, size.area()))
            .collect();
        Cube { size, stickers }
    }

    /// The cube that these moves make of a solved one.
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the size. Moves that were parsed for that size always do.
    pub fn after(size: Size, moves: &[Move]) -> Cube {
        let mut cube = Cube::solved(size);
        cube.apply(moves);
        cube
    }

    pub(crate) fn from_stickers(size: Size, stickers: Vec<Face>) -> Cube {
        debug_assert_eq!(stickers.len(), size.stickers());
        Cube { size, stickers }
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every sticker, in the order of a state. [`Size::sticker`] finds one.
    pub fn stickers(&self) -> &[Face] {
        &self.stickers
    }

    /// The state with its faces in this order.
    pub fn state(&self, order: FaceOrder) -> String {
        let stickers = |face| &self.stickers[self.size.sticker(face, 0, 0)..][..self.size.area()];
        order
            .faces()
            .into_iter()
            .flat_map(stickers)
            .map(|sticker| sticker.letter())
            .collect()
    }

    /// Makes the moves.
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the cube. Moves that were parsed for its size always do.
    pub fn apply(&mut self, moves: &[Move]) {
        permute(self.size, &mut self.stickers, moves);
    }

    /// Whether each face has one colour, whichever way up the cube is.
    pub fn is_solved(&self) -> bool {
        self.stickers
            .chunks(self.size.area())
            .all(|face| face.iter().all(|&sticker| sticker == face[0]))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stickers
            .iter()
            .try_for_each(|sticker| f.write_char(sticker.letter()))
    }
}

impl serde::Serialize for Cube {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Carries one value per sticker as the moves carry the stickers.
pub(crate) fn permute<T: Copy>(size: Size, stickers: &mut [T], moves: &[Move]) {
    let n = size.get();
    let mut belts = [None; 6];
    let mut turn_layers = |face: Face, depths: RangeInclusive<usize>, turns: u8| {
        let belt = belts[face as usize].get_or_insert_with(|| Side::around(face, size));
        for depth in depths {
            for step in 0..n {
                cycle(stickers, belt.map(|side| side.sticker(depth, step)), turns);
            }
            if depth == 1 {
                spin(face_mut(size, stickers, face), n, turns);
            }
            if depth == n {
                spin(face_mut(size, stickers, face.opposite()), n, 4 - turns);
            }
        }
    };
    // A rotation would carry every sticker, so until the end it only changes which face is which.
    // `stored[face]` is where the stickers that are now on `face` lie in the slice.
    let mut stored = Face::ALL;
    for &turn in moves {
        assert!(turn.fits(size), "a {size} cube has no move {turn}");
        if turn.layers() == Layers::All {
            for _ in 0..turn.turns() {
                stored =
                    Face::ALL.map(|face| stored[carried(face, turn.face().opposite()) as usize]);
            }
        } else {
            turn_layers(
                stored[turn.face() as usize],
                turn.depths(size),
                turn.turns(),
            );
        }
    }
    while stored != Face::ALL {
        let about = match stored[Face::U as usize] {
            Face::U => Face::U,
            Face::R | Face::L => Face::F,
            _ => Face::R,
        };
        turn_layers(about, 1..=n, 1);
        stored = stored.map(|face| carried(face, about));
    }
}

pub(crate) fn face_mut<T>(size: Size, stickers: &mut [T], face: Face) -> &mut [T] {
    &mut stickers[face as usize * size.area()..][..size.area()]
}

/// Turns the n x n stickers of one face clockwise, and nothing else.
pub(crate) fn spin<T: Copy>(face: &mut [T], n: usize, turns: u8) {
    for row in 0..n / 2 {
        for column in 0..n.div_ceil(2) {
            let far_row = n - 1 - row;
            let far_column = n - 1 - column;
            let places = [
                (row, column),
                (column, far_row),
                (far_row, far_column),
                (far_column, row),
            ];
            cycle(face, places.map(|(row, column)| row * n + column), turns);
        }
    }
}

fn cycle<T: Copy>(stickers: &mut [T], places: [usize; 4], turns: u8) {
    let before = places.map(|place| stickers[place]);
    for (from, value) in before.into_iter().enumerate() {
        stickers[places[(from + usize::from(turns)) % 4]] = value;
    }
}

/// One of the four faces beside a turning face. On it, a sticker's place is linear in its layer and
/// its step along that layer, so three numbers stand for a whole table.
#[derive(Clone, Copy)]
struct Side {
    first: isize,
    per_layer: isize,
    per_step: isize,
}

impl Side {
    /// The four sides, in the order in which a clockwise turn visits them.
    fn around(face: Face, size: Size) -> [Side; 4] {
        let n = size.get() as i32;
        let inwards = frame(face)[0].map(|coordinate| -coordinate);
        let mut side = Face::ALL[(face as usize + 1) % 6];
        [(); 4].map(|()| {
            let normal = frame(side)[0];
            let along = turned(normal, face);
            let place = |layer: i32, step: i32| {
                let deep = 2 * layer + 1 - n;
                let far = 2 * step + 1 - n;
                size.sticker_at(
                    [0, 1, 2].map(|i| n * normal[i] + deep * inwards[i] + far * along[i]),
                ) as isize
            };
            side = carried(side, face);
            let first = place(0, 0);
            Side {
                first,
                per_layer: place(1, 0) - first,
                per_step: place(0, 1) - first,
            }
        })
    }

    fn sticker(self, depth: usize, step: usize) -> usize {
        (self.first + self.per_layer * (depth as isize - 1) + self.per_step * step as isize)
            as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::SeededRandom;

    #[test]
    fn a_rotation_is_a_turn_of_every_layer() {
        for index in 0..600 {
            let n = 2 + index as usize % 4;
            let mut rng = SeededRandom::new(8, index);
            let mut rotating = Vec::new();
            let mut turning = Vec::new();
            for _ in 0..8 {
                let face = Face::ALL[rng.below(6)];
                let quarters = rng.below(4) as i32;
                let depth = 1 + rng.below(n);
                let layers = Layers::Outer(depth as u8);
                rotating.extend(Move::new(
                    face,
                    if depth == n { Layers::All } else { layers },
                    quarters,
                ));
                turning.extend(Move::new(face, layers, quarters));
            }
            let size = Size::new(n).unwrap();
            assert_eq!(
                Cube::after(size, &rotating),
                Cube::after(size, &turning),
                "{rotating:?}"
            );
        }
    }
}
