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
                let mut cube = CubieCube::SOLVED;
                for _ in 0..turn.quarters() {
                    cube = cube * quarter_turn(turn.face());
                }
                cube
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
        let mut cube = self;
        for turn in turns {
            cube = cube * *turn.cube();
        }
        cube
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
            product.corners[place] = self.corners[from];
            // Modulo 3, without a division or a branch.
            product.twists[place] = twist.min(twist.wrapping_sub(3));
        }
        for place in 0..12 {
            let from = usize::from(next.edges[place]);
            product.edges[place] = self.edges[from];
            product.flips[place] = self.flips[from] ^ next.flips[place];
        }
        product
    }
}

/// Whether a permutation of 0..n takes an odd number of swaps.
pub(crate) fn is_odd(permutation: &[u8]) -> bool {
    let mut inversions = 0;
    for (place, piece) in permutation.iter().enumerate() {
        inversions += permutation[..place]
            .iter()
            .filter(|&earlier| earlier > piece)
            .count();
    }
    inversions % 2 == 1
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
pub(super) fn locate<const N: usize>(places: &[[u8; N]], faces: [u8; N]) -> (usize, u8) {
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
            pieces[place] = piece as u8;
            orientations[place] = orientation;
        }
    }
    let mut cube = CubieCube::SOLVED;
    turn(&CORNER_FACES, face, &mut cube.corners, &mut cube.twists);
    turn(&EDGE_FACES, face, &mut cube.edges, &mut cube.flips);
    cube
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(crate) fn turns(text: &str) -> Vec<FaceTurn> {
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
}
