//! The 48 symmetries of the cube, and what they make of turns and positions.

use std::sync::LazyLock;

use crate::model::cubie::{CORNER_FACES, CubieCube, EDGE_FACES, FaceTurn, locate};

/// One of the 48 rotations and reflections of the whole cube.
///
/// Number 0 is the identity, and the first 16 keep the U-D axis. Among those, the first 8 keep the
/// other two axes too. Numbers 16 and 32 are the two rotations about the URF corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CubeSymmetry(u8);

struct SymmetryMaps {
    faces: [u8; 6],
    mirrors: bool,
    /// For each place, the place it is carried to and where its first face lands there.
    corners: [(usize, u8); 8],
    edges: [(usize, u8); 12],
}

static SYMMETRIES: LazyLock<[SymmetryMaps; 48]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let cycles = index / 16;
        let swaps = index / 8 % 2;
        let faces: [u8; 6] = std::array::from_fn(|face| {
            let axis = (face % 3 * (1 + swaps) + cycles) % 3;
            (axis + 3 * ((face / 3) ^ (index >> (face % 3) & 1))) as u8
        });
        SymmetryMaps {
            faces,
            mirrors: (index % 16).count_ones() % 2 == 1,
            corners: CORNER_FACES
                .map(|name| locate(&CORNER_FACES, name.map(|f| faces[usize::from(f)]))),
            edges: EDGE_FACES.map(|name| locate(&EDGE_FACES, name.map(|f| faces[usize::from(f)]))),
        }
    })
});

impl CubeSymmetry {
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 48);
        Self(index as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..48).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn mirrors(self) -> bool {
        SYMMETRIES[self.index()].mirrors
    }

    /// The face that `face` is carried to.
    pub(crate) fn face(self, face: usize) -> usize {
        SYMMETRIES[self.index()].faces[face].into()
    }

    /// The place that a corner place is carried to.
    pub(crate) fn corner_place(self, place: usize) -> usize {
        SYMMETRIES[self.index()].corners[place].0
    }

    /// The place that an edge place is carried to.
    pub(crate) fn edge_place(self, place: usize) -> usize {
        SYMMETRIES[self.index()].edges[place].0
    }

    pub(crate) fn inverse(self) -> Self {
        let undoes = |other: &Self| (0..3).all(|face| other.face(self.face(face)) == face);
        Self::all()
            .find(undoes)
            .expect("the symmetries are a group")
    }

    /// The image of a turn. A mirror reverses its direction.
    pub(crate) fn turn(self, turn: FaceTurn) -> FaceTurn {
        let image = FaceTurn::new(self.face(turn.face()), turn.quarters());
        if self.mirrors() {
            image.inverse()
        } else {
            image
        }
    }

    /// The cube that the images of any turns leading to `cube` lead to.
    pub(crate) fn conjugate(self, cube: &CubieCube) -> CubieCube {
        let maps = &SYMMETRIES[self.index()];
        let mut image = CubieCube::SOLVED;
        for (from, &(place, place_shift)) in maps.corners.iter().enumerate() {
            let (piece, piece_shift) = maps.corners[usize::from(cube.corners[from])];
            let twist = if maps.mirrors {
                3 - cube.twists[from]
            } else {
                cube.twists[from]
            };
            image.corners[place] = piece as u8;
            image.twists[place] = (twist + place_shift + 3 - piece_shift) % 3;
        }
        for (from, &(place, place_shift)) in maps.edges.iter().enumerate() {
            let (piece, piece_shift) = maps.edges[usize::from(cube.edges[from])];
            image.edges[place] = piece as u8;
            image.flips[place] = cube.flips[from] ^ place_shift ^ piece_shift;
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::cubie::is_odd;
    use crate::model::cubie::tests::turns;

    #[test]
    fn symmetries_commute_with_turning() {
        let scramble = turns("R U2 F' L D B2 U' R2 F D' L' B");
        let cube = CubieCube::SOLVED.after(scramble.clone());
        assert_eq!(cube * cube.inverse(), CubieCube::SOLVED);
        assert_eq!(is_odd(&cube.corners), is_odd(&cube.edges));
        for symmetry in CubeSymmetry::all() {
            let image = CubieCube::SOLVED.after(scramble.iter().map(|&turn| symmetry.turn(turn)));
            assert_eq!(symmetry.conjugate(&cube), image);
            assert_eq!(symmetry.inverse().conjugate(&image), cube);
            assert_eq!(symmetry.face(0) % 3 == 0, symmetry.index() < 16);
        }
    }
}
