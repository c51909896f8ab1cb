//! The 2x2x2, which is solved any way up and small enough to search completely.
//!
//! Turning a face is turning the opposite one and holding the cube differently, so one face of
//! each axis does everything. With U, R and F the DBL corner stays put, and the other seven have
//! 7! x 3^6 = 3,674,160 positions.

use std::sync::{LazyLock, OnceLock};

use cubewright_control::Control;

use super::{Metric, Query, Solutions, Unfinished, bfs};
use crate::model::canonical;
use crate::model::cubie::{CubeSymmetry, CubieCube, FaceTurn};

const FIXED_CORNER: usize = 6;
const MOVING_CORNERS: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];
const PERMUTATIONS: usize = 5040;
const TWISTS: usize = 729;
const URF_FACES: u8 = 0b111;
const URF_TURNS: usize = 9;
const UNSEEN: u8 = u8::MAX;

/// A shortest solution in half turns of U, R and F.
pub(crate) fn shortest(cube: &CubieCube) -> Vec<FaceTurn> {
    solve_with_urf(cube, &Query::new(Metric::HalfTurn)).swap_remove(0)
}

/// The shortest solutions of the corners of `cube`. Where the query allows a face of each axis,
/// they use only one of each; the others are the same solutions with a change of grip.
pub(crate) fn solve(
    cube: &CubieCube,
    query: &Query,
    control: &Control,
) -> Result<Solutions, Unfinished> {
    let Some(onto_allowed) =
        CubeSymmetry::all().find(|s| (0..3).all(|face| query.allows_face(s.face(face))))
    else {
        return bfs::connect(&corners_of(*cube), &ROTATIONS, query, control, corners_of);
    };
    let solutions = solve_with_urf(&onto_allowed.inverse().conjugate(cube), query);
    Ok(canonical::distinct(solutions.iter().map(|turns| {
        turns.iter().map(|&turn| onto_allowed.turn(turn)).collect()
    })))
}

/// The number of positions at each distance.
pub(super) fn counts(metric: Metric) -> &'static [u64] {
    &Distances::get(metric).counts
}

fn solve_with_urf(cube: &CubieCube, query: &Query) -> Solutions {
    // Naming the pieces as if the cube were held otherwise brings the fixed corner home.
    let renamed = (ROTATIONS.iter().map(|&rotation| rotation * *cube))
        .find(|cube| {
            (
                usize::from(cube.corners[FIXED_CORNER]),
                cube.twists[FIXED_CORNER],
            ) == (FIXED_CORNER, 0)
        })
        .expect("a rotation brings any corner home");
    let start = permutation_index(&renamed) * TWISTS + twist_index(&renamed);
    let distances = &Distances::get(query.metric).of_position;
    let length = usize::from(distances[start]);
    if !query.allows_length(length) {
        return Vec::new();
    }
    let steps = Query {
        faces: URF_FACES,
        ..*query
    }
    .steps();
    canonical::descents(
        &start,
        length,
        &steps,
        query.all,
        &|&position, step, left| {
            Some(MOVES.after(position, step)).filter(|&next| usize::from(distances[next]) == left)
        },
    )
}

fn corners_of(cube: CubieCube) -> CubieCube {
    CubieCube {
        corners: cube.corners,
        twists: cube.twists,
        ..CubieCube::SOLVED
    }
}

/// The solved 2x2x2 in each of the 24 ways to hold it.
static ROTATIONS: LazyLock<Vec<CubieCube>> = LazyLock::new(|| {
    let mut rotations = vec![CubieCube::SOLVED];
    for known in 0..24 {
        for face in 0..3 {
            let rotated = corners_of(
                rotations[known].after([FaceTurn::new(face, 1), FaceTurn::new(face + 3, 3)]),
            );
            if !rotations.contains(&rotated) {
                rotations.push(rotated);
            }
        }
    }
    rotations
});

fn permutation_index(cube: &CubieCube) -> usize {
    let pieces = MOVING_CORNERS.map(|place| cube.corners[place]);
    (0..7).fold(0, |index, i| {
        index * (7 - i)
            + pieces[i + 1..]
                .iter()
                .filter(|&&later| later < pieces[i])
                .count()
    })
}

fn twist_index(cube: &CubieCube) -> usize {
    cube.twists[..6]
        .iter()
        .fold(0, |index, &twist| 3 * index + usize::from(twist))
}

/// What each turn of U, R and F does to the two parts of a position's number.
struct MoveTables {
    permutations: Vec<[u16; URF_TURNS]>,
    twists: Vec<[u16; URF_TURNS]>,
}

static MOVES: LazyLock<MoveTables> = LazyLock::new(|| {
    let table = |len: usize, index: fn(&CubieCube) -> usize| {
        let mut rows = vec![None; len];
        let mut open = vec![CubieCube::SOLVED];
        while let Some(cube) = open.pop() {
            rows[index(&cube)].get_or_insert_with(|| {
                let children: [_; URF_TURNS] =
                    std::array::from_fn(|turn| cube * *FaceTurn::from_index(turn).cube());
                open.extend(children);
                children.map(|child| index(&child) as u16)
            });
        }
        rows.into_iter()
            .map(|row| row.expect("every value can be reached"))
            .collect()
    };
    MoveTables {
        permutations: table(PERMUTATIONS, permutation_index),
        twists: table(TWISTS, twist_index),
    }
});

impl MoveTables {
    #[inline]
    fn after(&self, position: usize, turn: FaceTurn) -> usize {
        usize::from(self.permutations[position / TWISTS][turn.index()]) * TWISTS
            + usize::from(self.twists[position % TWISTS][turn.index()])
    }
}

struct Distances {
    of_position: Vec<u8>,
    counts: Vec<u64>,
}

impl Distances {
    fn get(metric: Metric) -> &'static Self {
        static BUILT: [OnceLock<Distances>; 2] = [const { OnceLock::new() }; 2];
        BUILT[usize::from(metric == Metric::QuarterTurn)].get_or_init(|| Self::build(metric))
    }

    fn build(metric: Metric) -> Self {
        let steps = Query {
            faces: URF_FACES,
            ..Query::new(metric)
        }
        .steps();
        let moves = &*MOVES;
        let mut of_position = vec![UNSEEN; PERMUTATIONS * TWISTS];
        of_position[0] = 0;
        let mut counts = vec![1];
        while counts.iter().sum::<u64>() < of_position.len() as u64 {
            let depth = counts.len() as u8;
            // A turn carries the positions of one permutation to those of another, so the work
            // goes row by row within the cache, and without a branch to mispredict.
            for (row, targets) in moves.permutations.iter().enumerate() {
                let row: [u8; TWISTS] = of_position[row * TWISTS..][..TWISTS]
                    .try_into()
                    .expect("a whole row");
                let mut frontier = [0u16; TWISTS];
                let mut len = 0;
                for (twist, &distance) in row.iter().enumerate() {
                    frontier[len] = twist as u16;
                    len += usize::from(distance == depth - 1);
                }
                for step in &steps {
                    let target =
                        &mut of_position[usize::from(targets[step.index()]) * TWISTS..][..TWISTS];
                    for &twist in &frontier[..len] {
                        let distance = &mut target
                            [usize::from(moves.twists[usize::from(twist)][step.index()])];
                        *distance = depth.min(*distance);
                    }
                }
            }
            counts.push(
                of_position
                    .iter()
                    .filter(|&&distance| distance == depth)
                    .count() as u64,
            );
        }
        Self {
            of_position,
            counts,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::reference::{self, METRICS, scrambled};

    /// Judged by the stickers, so that it does not lean on [`ROTATIONS`].
    fn looks_solved(cube: &CubieCube) -> bool {
        use crate::model::cubie::CORNER_FACES;
        let mut colours = [None; 6];
        (0..8)
            .flat_map(|place| (0..3).map(move |sticker| (place, sticker)))
            .all(|(place, sticker)| {
                let colour = CORNER_FACES[usize::from(cube.corners[place])][sticker];
                let face = CORNER_FACES[place][(sticker + usize::from(cube.twists[place])) % 3];
                *colours[usize::from(face)].get_or_insert(colour) == colour
            })
    }

    #[test]
    fn it_lists_what_trying_every_sequence_finds() {
        for metric in METRICS {
            for (seed, faces) in (0..40).zip(
                [0b00_0111, 0b11_1000, 0b10_0011, 0b00_1011]
                    .into_iter()
                    .cycle(),
            ) {
                let query = Query {
                    faces,
                    all: true,
                    ..Query::new(metric)
                };
                let cube = ROTATIONS[seed as usize % 24]
                    * reference::random_cube(seed, seed as usize % 7, &query);
                let wanted = reference::shortest(&cube, &query, looks_solved);
                assert_eq!(solve(&cube, &query, &Control::new()).unwrap(), wanted);
            }
        }
    }

    #[test]
    fn any_cube_is_solved_within_eleven_moves() {
        for seed in 0..200 {
            let cube = reference::random_cube(seed, 40, &Query::new(Metric::HalfTurn));
            let solution = shortest(&cube);
            assert!(solution.len() <= 11 && solution.iter().all(|turn| turn.face() < 3));
            assert!(looks_solved(&cube.after(solution)));
        }
        assert_eq!(shortest(&scrambled("U D' R L'")), []);
    }

    #[test]
    fn no_solution_is_an_empty_list() {
        let cube = scrambled("R U F");
        let query = Query::new(Metric::HalfTurn);
        for query in [
            Query {
                faces: 0b11,
                ..query
            },
            Query {
                max_length: Some(2),
                ..query
            },
        ] {
            assert_eq!(solve(&cube, &query, &Control::new()), Ok(Vec::new()));
        }
    }
}
