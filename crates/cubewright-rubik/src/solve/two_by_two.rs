//! The 2x2x2, which is solved any way up and small enough to search completely.
//!
//! Turning a face is turning the opposite one and holding the cube differently, so one face of
//! each axis does everything. With U, R and F the DBL corner stays put, and the other seven have
//! 7! x 3^6 = 3,674,160 positions.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use cubewright_control::{Control, Stopped};

use super::bfs;
use super::query::{Query, Solutions, Unfinished};
use crate::model::canonical;
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::model::symmetry::CubeSymmetry;
use crate::tables::{Spec, Table};
use crate::{Metric, TableError, TableStore};

const FIXED_CORNER: usize = 6;
const MOVING_CORNERS: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];
const PERMUTATIONS: usize = 5040;
const TWISTS: usize = 729;
const URF_FACES: u8 = 0b111;
const URF_TURNS: usize = 9;
const UNSEEN: u8 = u8::MAX;

/// The distance of every position from solved, in one byte each.
#[derive(Clone)]
pub(crate) struct DistanceTable {
    metric: Metric,
    table: Arc<Table>,
}

impl DistanceTable {
    pub(super) fn spec(metric: Metric) -> Spec {
        let name = match metric {
            Metric::HalfTurn => "2x2x2",
            Metric::QuarterTurn => "2x2x2-qtm",
        };
        Spec {
            name: name.into(),
            version: 1,
            bytes: (PERMUTATIONS * TWISTS) as u64,
            memory: 4 << 20,
            build_time: Duration::from_millis(60),
        }
    }

    pub(super) fn open_or_build(
        store: &TableStore,
        metric: Metric,
        control: &Control,
    ) -> Result<Self, TableError> {
        let fill =
            |words: &mut [u64]| fill_distances(metric, bytemuck::cast_slice_mut(words), control);
        let table = store.open_or_build(&Self::spec(metric), control, fill)?;
        Ok(Self { metric, table })
    }

    pub(super) fn metric(&self) -> Metric {
        self.metric
    }

    fn distances(&self) -> &[u8] {
        bytemuck::cast_slice(self.table.words())
    }

    /// The number of moves in a shortest solution.
    pub(crate) fn distance(&self, cube: &CubieCube) -> usize {
        self.distances()[position_of(cube)].into()
    }

    /// The shortest solutions of the corners of `cube`. Where the query allows a face of each axis,
    /// they use only one of each; the others are the same solutions with the cube held otherwise.
    pub(super) fn solve(
        &self,
        cube: &CubieCube,
        query: &Query,
        control: &Control,
    ) -> Result<Solutions, Unfinished> {
        let is_onto_allowed =
            |symmetry: &CubeSymmetry| (0..3).all(|face| query.allows_face(symmetry.face(face)));
        let Some(onto_allowed) = CubeSymmetry::all().find(is_onto_allowed) else {
            return bfs::connect(&corners_of(*cube), &ROTATIONS, query, control, corners_of);
        };
        let solutions = self.solve_with_urf(&onto_allowed.inverse().conjugate(cube), query);
        let as_held =
            |turns: &Vec<FaceTurn>| turns.iter().map(|&turn| onto_allowed.turn(turn)).collect();
        Ok(canonical::distinct(solutions.iter().map(as_held)))
    }

    fn solve_with_urf(&self, cube: &CubieCube, query: &Query) -> Solutions {
        let distances = self.distances();
        let start = position_of(cube);
        let length = usize::from(distances[start]);
        if !query.allows_length(length) {
            return Vec::new();
        }
        let closer = |&position: &usize, step, left| {
            Some(MOVES.after(position, step)).filter(|&next| usize::from(distances[next]) == left)
        };
        canonical::descents(&start, length, &urf_steps(self.metric), query.all, &closer)
    }

    /// A solution of exactly `length` turns of U, R and F, in which no face follows itself. The table
    /// must be that for half turns. `random_below` decides which of the many such solutions it is.
    pub(crate) fn solve_in_exactly(
        &self,
        cube: &CubieCube,
        length: usize,
        random_below: &mut dyn FnMut(usize) -> usize,
    ) -> Option<Vec<FaceTurn>> {
        let mut turns = Vec::new();
        if self.extend(position_of(cube), length, &mut turns, random_below) {
            Some(turns)
        } else {
            None
        }
    }

    /// Whether `turns`, which lead to `position`, can be made a solution by `left` more.
    fn extend(
        &self,
        position: usize,
        left: usize,
        turns: &mut Vec<FaceTurn>,
        random_below: &mut dyn FnMut(usize) -> usize,
    ) -> bool {
        if left == 0 {
            return position == 0;
        }
        let distances = self.distances();
        let first = random_below(URF_TURNS);
        for index in first..first + URF_TURNS {
            let turn = FaceTurn::from_index(index % URF_TURNS);
            let next = MOVES.after(position, turn);
            if turns.last().is_none_or(|&last| turn.may_follow(last))
                && usize::from(distances[next]) < left
            {
                turns.push(turn);
                if self.extend(next, left - 1, turns, random_below) {
                    return true;
                }
                turns.pop();
            }
        }
        false
    }
}

/// The number of positions at each distance.
pub(super) fn counts(metric: Metric, control: &Control) -> Result<Vec<u64>, Stopped> {
    let mut distances = vec![0; PERMUTATIONS * TWISTS];
    fill_distances(metric, &mut distances, control)?;
    let mut counts = vec![0; 1 << u8::BITS];
    for distance in distances {
        counts[usize::from(distance)] += 1;
    }
    counts.retain(|&count| count > 0);
    Ok(counts)
}

fn urf_steps(metric: Metric) -> Vec<FaceTurn> {
    Query {
        faces: URF_FACES,
        ..Query::new(metric)
    }
    .steps()
}

/// A number below 3,674,160, and 0 for the solved cube.
fn position_of(cube: &CubieCube) -> usize {
    let is_home = |cube: &CubieCube| {
        usize::from(cube.corners[FIXED_CORNER]) == FIXED_CORNER && cube.twists[FIXED_CORNER] == 0
    };
    // Naming the pieces as if the cube were held otherwise brings the fixed corner home.
    let mut renamings = ROTATIONS.iter().map(|&rotation| rotation * *cube);
    let renamed = renamings
        .find(is_home)
        .expect("a rotation brings any corner home");
    permutation_index(&renamed) * TWISTS + twist_index(&renamed)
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
    let mut index = 0;
    for (place, piece) in pieces.iter().enumerate() {
        let smaller_later = pieces[place + 1..]
            .iter()
            .filter(|&later| later < piece)
            .count();
        index = index * (pieces.len() - place) + smaller_later;
    }
    index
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

/// Breadth-first search over all positions.
fn fill_distances(metric: Metric, distances: &mut [u8], control: &Control) -> Result<(), Stopped> {
    let steps = urf_steps(metric);
    let moves = &*MOVES;
    distances.fill(UNSEEN);
    distances[0] = 0;
    let mut depth = 0;
    while distances.contains(&UNSEEN) {
        control.check()?;
        depth += 1;
        // A turn carries the positions of one permutation to those of another, so the work goes
        // row by row within the cache, and without a branch to mispredict.
        for (row, targets) in moves.permutations.iter().enumerate() {
            let mut frontier = [0u16; TWISTS];
            let mut len = 0;
            for (twist, &distance) in distances[row * TWISTS..][..TWISTS].iter().enumerate() {
                frontier[len] = twist as u16;
                len += usize::from(distance == depth - 1);
            }
            for step in &steps {
                let target =
                    &mut distances[usize::from(targets[step.index()]) * TWISTS..][..TWISTS];
                for &twist in &frontier[..len] {
                    let distance =
                        &mut target[usize::from(moves.twists[usize::from(twist)][step.index()])];
                    *distance = depth.min(*distance);
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::reference::{self, METRICS, scrambled};

    fn table(metric: Metric) -> DistanceTable {
        static STORE: LazyLock<TableStore> = LazyLock::new(TableStore::in_memory);
        DistanceTable::open_or_build(&STORE, metric, &Control::new()).unwrap()
    }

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
            let table = table(metric);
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
                assert_eq!(table.solve(&cube, &query, &Control::new()).unwrap(), wanted);
            }
        }
    }

    #[test]
    fn any_cube_is_solved_within_eleven_moves() {
        let table = table(Metric::HalfTurn);
        let shortest = |cube: &CubieCube| {
            table
                .solve_with_urf(cube, &Query::new(Metric::HalfTurn))
                .remove(0)
        };
        for seed in 0..200 {
            let cube = reference::random_cube(seed, 40, &Query::new(Metric::HalfTurn));
            let solution = shortest(&cube);
            assert!(solution.len() <= 11 && solution.iter().all(|turn| turn.face() < 3));
            assert!(looks_solved(&cube.after(solution)));
        }
        assert_eq!(shortest(&scrambled("U D' R L'")), []);
    }

    /// Scrambles rest on this.
    #[test]
    fn every_position_that_is_not_nearly_solved_has_a_solution_of_exactly_eleven_moves() {
        // Bit `f`: the position has a solution of this length that begins with a turn of face `f`.
        let mut first_faces = vec![0u8; PERMUTATIONS * TWISTS];
        first_faces[0] = URF_FACES;
        let steps = urf_steps(Metric::HalfTurn);
        for _ in 0..11 {
            let mut longer = vec![0; first_faces.len()];
            for (position, &faces) in first_faces
                .iter()
                .enumerate()
                .filter(|(_, faces)| **faces != 0)
            {
                for &step in &steps {
                    let face = 1 << step.face();
                    longer[MOVES.after(position, step)] |= face * u8::from(faces & !face != 0);
                }
            }
            first_faces = longer;
        }
        let table = table(Metric::HalfTurn);
        let mut positions = first_faces.iter().zip(table.distances());
        assert!(positions.all(|(&faces, &distance)| faces != 0 || distance < 4));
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
            assert_eq!(
                table(query.metric).solve(&cube, &query, &Control::new()),
                Ok(Vec::new())
            );
        }
    }
}
