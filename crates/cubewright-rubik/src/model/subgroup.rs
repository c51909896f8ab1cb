//! Which cubes the turns of some faces can solve, by the Schreier-Sims algorithm.
//!
//! This follows Donald Knuth, "Efficient representation of perm groups" (1991).

use std::sync::OnceLock;

use crate::FaceSet;
use crate::model::cubie::{CubieCube, FaceTurn};

const PLACES: usize = 8 + 12;

pub(crate) fn can_solve(faces: FaceSet, cube: &CubieCube) -> bool {
    static GROUPS: [OnceLock<Group>; 64] = [const { OnceLock::new() }; _];
    // The turns of any five faces can make those of the sixth.
    faces.bits().count_ones() >= 5
        || GROUPS[usize::from(faces.bits())]
            .get_or_init(|| Group::of(faces))
            .contains(0, *cube)
}

/// For each place, the subgroup that leaves the places before it as they are.
struct Group(Vec<Subgroup>);

#[derive(Clone, Default)]
struct Subgroup {
    generators: Vec<CubieCube>,
    /// For each thing that the subgroup can bring to the place, one cube that does.
    transversal: [Option<CubieCube>; 24],
}

/// The piece in a place and how it is turned, as a number below 24.
fn content(cube: &CubieCube, place: usize) -> usize {
    usize::from(match place.checked_sub(8) {
        None => 3 * cube.corners[place] + cube.twists[place],
        Some(place) => 2 * cube.edges[place] + cube.flips[place],
    })
}

impl Group {
    fn of(faces: FaceSet) -> Self {
        let mut group = Self(vec![Subgroup::default(); PLACES]);
        for (place, subgroup) in group.0.iter_mut().enumerate() {
            subgroup.transversal[content(&CubieCube::SOLVED, place)] = Some(CubieCube::SOLVED);
        }
        for face in (0..6).filter(|&face| faces.allows(face)) {
            group.add(0, *FaceTurn::new(face, 1).cube());
        }
        group
    }

    fn contains(&self, first_place: usize, mut cube: CubieCube) -> bool {
        for place in first_place..PLACES {
            let Some(known) = self.0[place].transversal[content(&cube, place)] else {
                return false;
            };
            cube = known.inverse() * cube;
        }
        true
    }

    fn add(&mut self, place: usize, generator: CubieCube) {
        if !self.contains(place, generator) {
            self.0[place].generators.push(generator);
            for known in self.0[place].transversal.into_iter().flatten() {
                self.visit(place, generator * known);
            }
        }
    }

    fn visit(&mut self, place: usize, cube: CubieCube) {
        match &mut self.0[place].transversal[content(&cube, place)] {
            &mut Some(known) => self.add(place + 1, known.inverse() * cube),
            unknown => {
                *unknown = Some(cube);
                for generator in self.0[place].generators.clone() {
                    self.visit(place, generator * cube);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_have_their_published_orders() {
        let order = |faces: &str| -> u128 {
            let group = Group::of(faces.parse().unwrap());
            group
                .0
                .iter()
                .map(|subgroup| subgroup.transversal.iter().flatten().count() as u128)
                .product()
        };
        assert_eq!(
            ["U", "UD", "RU", "RUF"].map(order),
            [4, 16, 73_483_200, 170_659_735_142_400]
        );
        assert_eq!(
            ["URFDL", "URFDLB"].map(order),
            [43_252_003_274_489_856_000; 2]
        );
    }
}
