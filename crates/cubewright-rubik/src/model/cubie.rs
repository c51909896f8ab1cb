//! The 3x3x3 as its 8 corners and 12 edges: the group that the solvers work in.
//!
//! Places and pieces are numbered as in Herbert Kociemba's description of the two-phase algorithm.
//! Corners: URF UFL ULB UBR DFR DLF DBL DRB. Edges: UR UF UL UB DR DF DL DB FR FL BL BR. Faces:
//! U R F D L B. A piece's orientation says on which of its place's faces, in the order of the
//! place's name, the piece's first sticker lies; corner names go round clockwise.

use std::fmt;
use std::ops::Mul;
use std::sync::LazyLock;

/// The faces of each corner place, clockwise from U or D.
pub(crate) const CORNER_FACES: [[u8; 3]; 8] = [
    [0, 1, 2],
    [0, 2, 4],
    [0, 4, 5],
    [0, 5, 1],
    [3, 2, 1],
    [3, 4, 2],
    [3, 5, 4],
    [3, 1, 5],
];

/// The faces of each edge place.
pub(crate) const EDGE_FACES: [[u8; 2]; 12] = [
    [0, 1],
    [0, 2],
    [0, 4],
    [0, 5],
    [3, 1],
    [3, 2],
    [3, 4],
    [3, 5],
    [2, 1],
    [2, 4],
    [5, 4],
    [5, 1],
];

/// One of the 18 turns of an outer face, numbered U U2 U' R R2 R' and so on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FaceTurn(u8);

impl FaceTurn {
    /// `face` from 0 to 5 and 1 to 3 clockwise `quarters`.
    #[inline]
    pub(crate) const fn new(face: usize, quarters: usize) -> Self {
        Self::from_index(3 * face + quarters - 1)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 18);
        Self(index as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..18).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn face(self) -> usize {
        self.index() / 3
    }

    #[inline]
    pub(crate) const fn quarters(self) -> usize {
        self.index() % 3 + 1
    }

    #[inline]
    pub(crate) const fn inverse(self) -> Self {
        Self::new(self.face(), 4 - self.quarters())
    }

    /// Whether this may come after `previous` in a sequence where nothing cancels: turns of
    /// opposite faces commute, so only U before D, R before L and F before B are allowed.
    #[inline]
    pub(crate) const fn may_follow(self, previous: Self) -> bool {
        self.face() != previous.face() && self.face() + 3 != previous.face()
    }

    /// The solved cube after this turn.
    #[inline]
    pub(crate) fn cube(self) -> &'static CubieCube {
        static CUBES: LazyLock<[CubieCube; 18]> = LazyLock::new(|| {
            std::array::from_fn(|index| {
                let turn = FaceTurn::from_index(index);
                (0..turn.quarters()).fold(CubieCube::SOLVED, |cube, _| {
                    cube * quarter_turn(turn.face())
                })
            })
        });
        &CUBES[self.index()]
    }
}

impl fmt::Debug for FaceTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            ["U", "R", "F", "D", "L", "B"][self.face()],
            ["", "2", "'"][self.quarters() - 1]
        )
    }
}

/// Which piece is in each place, and how it is turned there. `a * b` is `a` followed by `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CubieCube {
    pub(crate) corners: [u8; 8],
    /// From 0 to 2.
    pub(crate) twists: [u8; 8],
    pub(crate) edges: [u8; 12],
    /// 0 or 1. Quarter turns of F and B flip their edges.
    pub(crate) flips: [u8; 12],
}

impl CubieCube {
    pub(crate) const SOLVED: Self = Self {
        corners: [0, 1, 2, 3, 4, 5, 6, 7],
        twists: [0; 8],
        edges: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
        flips: [0; 12],
    };

    /// This cube after `turns`.
    pub(crate) fn after(self, turns: impl IntoIterator<Item = FaceTurn>) -> Self {
        turns
            .into_iter()
            .fold(self, |cube, turn| cube * *turn.cube())
    }

    pub(crate) fn inverse(&self) -> Self {
        let mut inverse = Self::SOLVED;
        for (place, &piece) in self.corners.iter().enumerate() {
            inverse.corners[usize::from(piece)] = place as u8;
            inverse.twists[usize::from(piece)] = (3 - self.twists[place]) % 3;
        }
        for (place, &piece) in self.edges.iter().enumerate() {
            inverse.edges[usize::from(piece)] = place as u8;
            inverse.flips[usize::from(piece)] = self.flips[place];
        }
        inverse
    }
}

impl Mul for CubieCube {
    type Output = Self;

    #[inline]
    fn mul(self, next: Self) -> Self {
        let mut product = next;
        for place in 0..8 {
            let from = usize::from(next.corners[place]);
            let twist = self.twists[from] + next.twists[place];
            (product.corners[place], product.twists[place]) =
                (self.corners[from], twist.min(twist.wrapping_sub(3)));
        }
        for place in 0..12 {
            let from = usize::from(next.edges[place]);
            (product.edges[place], product.flips[place]) =
                (self.edges[from], self.flips[from] ^ next.flips[place]);
        }
        product
    }
}

/// Whether a permutation of 0..n takes an odd number of swaps.
pub(crate) fn is_odd(permutation: &[u8]) -> bool {
    let inversions = |(i, piece): (usize, &u8)| {
        permutation[..i]
            .iter()
            .filter(|&earlier| earlier > piece)
            .count()
    };
    permutation
        .iter()
        .enumerate()
        .map(inversions)
        .sum::<usize>()
        % 2
        == 1
}

/// Where each face goes when the whole cube turns a quarter clockwise about `face`.
fn faces_after_rotation(face: usize) -> [u8; 6] {
    let mut images = [0, 1, 2, 3, 4, 5];
    // A corner's faces go round clockwise, so the rotation carries the one after `face` to the last.
    for corner in CORNER_FACES {
        if let Some(at) = corner.iter().position(|&f| usize::from(f) == face) {
            images[usize::from(corner[(at + 1) % 3])] = corner[(at + 2) % 3];
        }
    }
    images
}

/// The place that has just these faces, and the position of `faces[0]` in its name.
fn locate<const N: usize>(places: &[[u8; N]], faces: [u8; N]) -> (usize, u8) {
    let place = places
        .iter()
        .position(|name| faces.iter().all(|face| name.contains(face)));
    let place = place.expect("a symmetry carries places to places");
    (
        place,
        places[place]
            .iter()
            .take_while(|&&face| face != faces[0])
            .count() as u8,
    )
}

fn quarter_turn(face: usize) -> CubieCube {
    fn turn<const N: usize>(
        places: &[[u8; N]],
        face: usize,
        pieces: &mut [u8],
        orientations: &mut [u8],
    ) {
        let images = faces_after_rotation(face);
        for (piece, name) in places
            .iter()
            .enumerate()
            .filter(|(_, name)| name.contains(&(face as u8)))
        {
            let (place, orientation) = locate(places, name.map(|f| images[usize::from(f)]));
            (pieces[place], orientations[place]) = (piece as u8, orientation);
        }
    }
    let mut cube = CubieCube::SOLVED;
    turn(&CORNER_FACES, face, &mut cube.corners, &mut cube.twists);
    turn(&EDGE_FACES, face, &mut cube.edges, &mut cube.flips);
    cube
}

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

    fn turns(text: &str) -> Vec<FaceTurn> {
        text.split(' ')
            .map(|word| {
                FaceTurn::all()
                    .find(|turn| format!("{turn:?}") == word)
                    .unwrap()
            })
            .collect()
    }

    #[test]
    fn turns_go_clockwise() {
        assert_eq!(FaceTurn::new(0, 1).cube().edges[1], 0, "U carries UR to UF");
        assert_eq!(FaceTurn::new(1, 1).cube().twists, [2, 0, 0, 1, 1, 0, 0, 2]);
    }

    #[test]
    fn the_published_superflip_flips_every_edge() {
        let cube =
            CubieCube::SOLVED.after(turns("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"));
        assert_eq!(
            cube,
            CubieCube {
                flips: [1; 12],
                ..CubieCube::SOLVED
            }
        );
    }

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
