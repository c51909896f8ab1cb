//! What turns and symmetries do to the coordinates, under one set of rules.

use super::coset::{Cosets, Packed};
use super::permutation::Permutations;
use super::rules::{Rules, Successors};
use super::turns::{STAY, TurnSet};
use crate::FaceSet;
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::model::symmetry::CubeSymmetry;

/// The cube held with one axis upright, and perhaps inverted. Each has other phase-1 solutions.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    pub(super) cube: CubieCube,
    pub(super) packed: Packed,
    /// Carries the direction's turns back to the cube as it is held.
    pub(super) back: CubeSymmetry,
    pub(super) inverted: bool,
}

impl Direction {
    /// A rough measure of how far the cube is from H: its twists, flips and stray slice edges.
    pub(super) fn pieces_outside_h(&self) -> usize {
        let cube = &self.cube;
        let turned = cube
            .twists
            .iter()
            .chain(&cube.flips)
            .filter(|&&turn| turn != 0)
            .count();
        turned + cube.edges[8..].iter().filter(|&&edge| edge < 8).count()
    }
}

/// The move tables and symmetries of one set of rules. They are quick to make, and never stored.
pub(crate) struct MoveTables {
    pub(super) rules: Rules,
    pub(super) successors: Successors,
    pub(super) cosets: Cosets,
    pub(super) permutations: Permutations,
    pub(super) inverses: [CubeSymmetry; 48],
    /// By whether the search is exhaustive, a symmetry and the last turn of a prefix: the turns
    /// that a suffix for the image may start with. Turns of opposite faces can be split between
    /// the two in either order, and only an exhaustive search needs both.
    pub(super) junctions: [[[TurnSet; STAY + 1]; 16]; 2],
    /// By a symmetry and a set of faces: the turns whose images are of those faces.
    pub(super) turns_onto: [[TurnSet; 64]; 16],
}

impl MoveTables {
    pub(crate) fn new(rules: Rules) -> Self {
        let inverses = std::array::from_fn(|index| CubeSymmetry::from_index(index).inverse());
        let junction = |exhaustive: bool, back: CubeSymmetry, last: usize| {
            if last == STAY {
                return TurnSet::EVERYTHING;
            }
            let last = FaceTurn::from_index(last);
            TurnSet::of(|first| {
                if exhaustive {
                    back.turn(first).face() != last.face()
                } else {
                    back.turn(first).may_follow(last)
                }
            })
        };
        Self {
            rules,
            successors: Successors::new(rules),
            cosets: Cosets::new(rules),
            permutations: Permutations::new(rules),
            inverses,
            turns_onto: std::array::from_fn(|symmetry| {
                let images: [_; 6] =
                    std::array::from_fn(|face| CubeSymmetry::from_index(symmetry).face(face));
                std::array::from_fn(|faces| {
                    TurnSet::of(|turn| faces >> images[turn.face()] & 1 == 1)
                })
            }),
            junctions: [false, true].map(|exhaustive| {
                std::array::from_fn(|symmetry| {
                    std::array::from_fn(|last| junction(exhaustive, inverses[symmetry], last))
                })
            }),
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The different ways to hold `cube`, and its inverse, so that `faces` are those of the rules.
    pub(super) fn directions(&self, cube: &CubieCube, faces: FaceSet) -> Vec<Direction> {
        let mut directions: Vec<Direction> = Vec::with_capacity(6);
        let mut axes = [false; 3];
        for symmetry in CubeSymmetry::all().step_by(if faces.is_all() { 16 } else { 1 }) {
            let back = self.inverses[symmetry.index()];
            let fits = faces.is_all() || faces.image(symmetry) == self.rules.faces;
            if fits && !std::mem::replace(&mut axes[back.face(0) % 3], true) {
                let image = symmetry.conjugate(cube);
                for (cube, inverted) in [(image, false), (image.inverse(), true)] {
                    if directions.iter().all(|direction| direction.cube != cube) {
                        directions.push(Direction {
                            cube,
                            packed: Packed::of(&cube),
                            back,
                            inverted,
                        });
                    }
                }
            }
        }
        directions
    }
}
