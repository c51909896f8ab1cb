//! A cube in someone's hands: where its pieces are, as seen from where they sit.

use crate::model::pieces::{ColourScheme, corners, edges};
use crate::model::size::{carried, frame};
use crate::{Cube, Face, Layers, Move, Size};

/// The four sides in the order in which `y`, or a turn of the top, brings them to the front.
pub(super) const SIDES: [Face; 4] = [Face::F, Face::R, Face::B, Face::L];

/// The side to the right of this one.
pub(super) fn next(side: Face) -> Face {
    carried(side, Face::D)
}

/// The clockwise quarter turns of the top that carry one side to another.
pub(super) fn quarters(from: Face, to: Face) -> i32 {
    let number = |side| {
        SIDES
            .iter()
            .position(|&other| other == side)
            .expect("only sides go round") as i32
    };
    (number(from) - number(to)).rem_euclid(4)
}

/// Of two neighbouring sides, the one that is in front when their common edge is at the front right.
pub(super) fn left_of(a: Face, b: Face) -> Face {
    if next(a) == b { a } else { b }
}

pub(super) fn turn(face: Face, quarters: i32) -> Option<Move> {
    Move::new(face, Layers::Outer(1), quarters)
}

/// A place or a piece is named by its faces. A piece's are those that it belongs on.
#[derive(Clone)]
pub(super) struct HeldCube {
    pub cube: Cube,
    /// The colour that belongs on each face. The 2x2x2 has no centres, so there it is a choice. While
    /// the first corners go in, the side colours are those of the bottom layer, however it is turned.
    pub centres: [Face; 6],
}

impl HeldCube {
    /// Every way of deciding which colour belongs where: by the centres, or by any one corner.
    pub fn choices(cube: &Cube) -> Vec<HeldCube> {
        let colours: Vec<Option<Face>> = cube.stickers().iter().copied().map(Some).collect();
        let scheme = ColourScheme::evident(cube.size(), &colours)
            .expect("a solvable cube shows which colours are opposite");
        let held = HeldCube {
            cube: cube.clone(),
            centres: Face::ALL.map(|face| scheme.colour_of(face)),
        };
        if held.has_edges() {
            return vec![held];
        }
        let by_corner = |place: &[Face; 3]| {
            let mut centres = held.centres;
            for (face, colour) in place.iter().zip(held.colours(*place)) {
                centres[*face as usize] = colour;
                centres[face.opposite() as usize] = scheme.colour_of(scheme.of(colour).opposite());
            }
            HeldCube {
                cube: cube.clone(),
                centres,
            }
        };
        corners(cube.size()).faces.iter().map(by_corner).collect()
    }

    pub fn has_edges(&self) -> bool {
        self.cube.size() == Size::THREE
    }

    pub fn centre(&self, face: Face) -> Face {
        self.centres[face as usize]
    }

    /// The colour of the centre piece on a face, if the cube has centres.
    pub fn centre_sticker(&self, face: Face) -> Option<Face> {
        Some(self.cube.stickers()[self.cube.size().centre(face)?])
    }

    pub fn go_by_the_centres(&mut self) {
        self.centres = Face::ALL.map(|face| self.centre_sticker(face).unwrap_or(self.centre(face)));
    }

    /// Turns the bottom, and takes the side colours along, so that its solved pieces stay solved.
    pub fn turn_bottom_with_its_colours(&mut self, turn: Option<Move>) {
        if let Some(turn) = turn {
            self.cube.apply(&[turn]);
            let alike = Move::new(turn.face(), Layers::All, turn.turns().into());
            self.centres = centres_after(self.centres, alike.as_slice());
        }
    }

    /// The face on which a colour belongs.
    pub fn home(&self, colour: Face) -> Face {
        Face::ALL
            .into_iter()
            .find(|&face| self.centre(face) == colour)
            .expect("every colour has a face")
    }

    /// The stickers of a place, in the order of its faces.
    pub fn stickers<const N: usize>(&self, place: [Face; N]) -> [usize; N] {
        let size = self.cube.size();
        let middle = |i: usize| {
            (size.get() as i32 - 1) * place.iter().map(|&face| frame(face)[0][i]).sum::<i32>()
        };
        place.map(|face| size.sticker_at([0, 1, 2].map(|i| middle(i) + frame(face)[0][i])))
    }

    pub fn colours<const N: usize>(&self, place: [Face; N]) -> [Face; N] {
        self.stickers(place)
            .map(|sticker| self.cube.stickers()[sticker])
    }

    /// The piece that is in a place, with its faces in the order in which they lie there.
    pub fn piece<const N: usize>(&self, place: [Face; N]) -> [Face; N] {
        self.colours(place).map(|colour| self.home(colour))
    }

    pub fn is_solved<const N: usize>(&self, place: [Face; N]) -> bool {
        self.colours(place) == place.map(|face| self.centre(face))
    }

    /// Where each side of a piece is.
    pub fn find<const N: usize>(&self, piece: [Face; N]) -> [Face; N] {
        let size = self.cube.size();
        let places: Vec<&[usize]> = match N {
            2 => edges()
                .stickers
                .iter()
                .map(|stickers| &stickers[..])
                .collect(),
            _ => corners(size)
                .stickers
                .iter()
                .map(|stickers| &stickers[..])
                .collect(),
        };
        let sides_in = |place: &[usize]| {
            let mut sides = piece;
            for side in &mut sides {
                let sticker = place
                    .iter()
                    .find(|&&at| self.cube.stickers()[at] == self.centre(*side))?;
                *side = size.place(*sticker).0;
            }
            Some(sides)
        };
        places
            .into_iter()
            .find_map(sides_in)
            .expect("a solvable cube has every piece")
    }

    pub fn apply(&mut self, moves: &[Move]) {
        self.cube.apply(moves);
        self.centres = centres_after(self.centres, moves);
    }

    #[must_use]
    pub fn after(&self, moves: &[Move]) -> HeldCube {
        let mut held = self.clone();
        held.apply(moves);
        held
    }
}

fn centres_after(mut centres: [Face; 6], moves: &[Move]) -> [Face; 6] {
    for turn in moves.iter().filter(|turn| turn.layers() == Layers::All) {
        for _ in 0..turn.turns() {
            centres = Face::ALL.map(|face| centres[carried(face, turn.face().opposite()) as usize]);
        }
    }
    centres
}

/// The fewest rotations that bring centres into a wanted position.
pub(super) fn rotation(centres: [Face; 6], wanted: impl Fn([Face; 6]) -> bool) -> Vec<Move> {
    let about = |face| {
        [1, 3, 2]
            .into_iter()
            .filter_map(move |quarters| Move::new(face, Layers::All, quarters))
    };
    let tilts = || about(Face::R).chain(about(Face::F));
    let single = about(Face::U).chain(tilts()).map(|turn| vec![turn]);
    let double = tilts().flat_map(|tilt| about(Face::U).map(move |turn| vec![tilt, turn]));
    let mut all = std::iter::once(Vec::new()).chain(single).chain(double);
    all.find(|moves| wanted(centres_after(centres, moves)))
        .expect("two rotations reach every way to hold a cube")
}
