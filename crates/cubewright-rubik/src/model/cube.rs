//! The stickers of a cube of any size.

use std::fmt::{self, Write};

use cubewright_control::{Control, Stopped};

pub(crate) use crate::model::turning::{face_mut, spin};
use crate::model::turning::{is_short, permute, sources};
use crate::{Face, FaceOrder, Move, Size};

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

    /// As [`Cube::after`], unless `control` stops it.
    pub fn after_within(size: Size, moves: &[Move], control: &Control) -> Result<Cube, Stopped> {
        let mut cube = Cube::solved(size);
        cube.apply_within(moves, control)?;
        Ok(cube)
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
        if is_short(moves) {
            permute(self.size, &mut self.stickers, moves);
        } else {
            self.apply_within(moves, &Control::new())
                .expect("there is no limit");
        }
    }

    /// As [`Cube::apply`], unless `control` stops it. The cube is then as it was.
    pub fn apply_within(&mut self, moves: &[Move], control: &Control) -> Result<(), Stopped> {
        if is_short(moves) {
            permute(self.size, &mut self.stickers, moves);
        } else {
            let sources = sources(self.size, moves, control)?;
            self.stickers = sources
                .iter()
                .map(|&from| self.stickers[usize::from(from)])
                .collect();
        }
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layers;
    use crate::model::random::SeededRandom;

    #[test]
    fn long_sequences_do_what_their_moves_do_one_by_one() {
        let size = Size::new(5).unwrap();
        let layers = [
            Layers::Outer(1),
            Layers::Outer(2),
            Layers::Inner(2),
            Layers::All,
        ];
        let mut rng = SeededRandom::new(10, 0);
        for (period, repeats) in [(3, 1000), (257, 3), (70_000, 1)] {
            let mut moves = Vec::new();
            while moves.len() < period {
                moves.extend(Move::new(
                    Face::ALL[rng.below(6)],
                    layers[rng.below(4)],
                    rng.below(4) as i32,
                ));
            }
            let moves = moves.repeat(repeats);
            let mut plain = Cube::solved(size);
            for turn in &moves {
                plain.apply(&[*turn]);
            }
            assert_eq!(Cube::after(size, &moves), plain);
        }
    }

    #[test]
    fn a_million_wide_turns_of_the_largest_cube_can_be_stopped() {
        let pair = [Face::R, Face::U].map(|face| Move::new(face, Layers::Outer(32), 1).unwrap());
        let moves = crate::Moves::from(pair.repeat(500_000));
        let stopped = Control::new().with_stop_check(|| true);
        let mut cube = Cube::solved(Size::MAX);
        assert_eq!(
            cube.apply_within(&moves, &stopped),
            Err(Stopped::Interrupted)
        );
        assert!(cube.is_solved());
        assert_eq!(
            moves.orders_within(Size::MAX, &stopped),
            Err(Stopped::Interrupted)
        );
        assert_eq!(
            moves.simplified_within(Size::MAX, &stopped),
            Err(Stopped::Interrupted)
        );

        let order = crate::Moves::from(pair.to_vec()).order(Size::MAX) as usize;
        assert!(
            Cube::after(Size::MAX, &moves) == Cube::after(Size::MAX, &pair.repeat(500_000 % order))
        );
    }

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
