//! Any moves of the 3x3x3 as turns of its faces alone.

use crate::model::canonical;
use crate::model::cubie::FaceTurn;
use crate::model::size::carried;
use crate::{Face, Move, Size};

/// The face turns that do to the pieces what `moves` do, for a cube that stays held as it was at
/// first. Nothing if a move does not fit the 3x3x3.
///
/// Turning the middle layer is turning the whole cube, and then the two faces beside it back.
pub(crate) fn as_face_turns(moves: &[Move]) -> Option<Vec<FaceTurn>> {
    // For each face, the one on which its centre was at first.
    let mut origins = Face::ALL;
    let mut turns = Vec::with_capacity(moves.len());
    for &turn in moves {
        if !turn.fits(Size::THREE) {
            return None;
        }
        let depths = turn.depths(Size::THREE);
        let [near, middle, far] = [1, 2, 3].map(|depth| {
            if depths.contains(&depth) {
                usize::from(turn.turns())
            } else {
                0
            }
        });
        let face = turn.face();
        for (face, quarters) in [
            (face, 4 + near - middle),
            (face.opposite(), 4 + middle - far),
        ] {
            if quarters % 4 != 0 {
                turns.push(FaceTurn::new(origins[face as usize] as usize, quarters % 4));
            }
        }
        for _ in 0..middle {
            origins = Face::ALL.map(|now| origins[carried(now, face.opposite()) as usize]);
        }
    }
    Some(canonical::tidy(&turns))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::SeededRandom;
    use crate::{Cube, Layers, Moves};

    #[test]
    fn the_rewritten_inverse_of_any_scramble_solves_the_cube_as_it_is_held() {
        let layers = [
            Layers::Outer(1),
            Layers::Outer(2),
            Layers::Outer(3),
            Layers::Inner(2),
            Layers::Inner(3),
            Layers::Middle,
            Layers::All,
        ];
        for index in 0..500 {
            let mut rng = SeededRandom::new(9, index);
            let mut scramble = Moves::new();
            for _ in 0..12 {
                scramble.extend(Move::new(
                    Face::ALL[rng.below(6)],
                    layers[rng.below(7)],
                    rng.below(4) as i32,
                ));
            }
            let mut cube = Cube::after(Size::THREE, &scramble);
            cube.apply(&Moves::from_iter(
                as_face_turns(&scramble.inverse()).unwrap(),
            ));
            assert!(cube.is_solved(), "{scramble}");
        }
    }

    #[test]
    fn what_cancels_is_left_out() {
        let rewritten = |text: &str| {
            Moves::from_iter(as_face_turns(&text.parse::<Moves>().unwrap()).unwrap()).to_string()
        };
        assert_eq!(rewritten("F y R U U' y' B'"), "F");
        assert_eq!(rewritten("Rw U M"), "L F R L'");
    }
}
