//! For the tests: positions, and a solver that is too plain to be wrong.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Metric;
use crate::model::canonical;
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::solve::query::{Query, Solutions};

pub(super) const METRICS: [Metric; 2] = [Metric::HalfTurn, Metric::QuarterTurn];
pub(super) const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

pub(super) fn scrambled(text: &str) -> CubieCube {
    let turn = |word| {
        FaceTurn::all()
            .find(|turn| format!("{turn:?}") == word)
            .unwrap()
    };
    CubieCube::SOLVED.after(text.split(' ').map(turn))
}

pub(super) fn random_cube(seed: u64, length: usize, query: &Query) -> CubieCube {
    CubieCube::SOLVED.after(random_turns(seed, length, query))
}

/// Random moves that `query` allows and that do not cancel outright.
pub(super) fn random_turns(seed: u64, length: usize, query: &Query) -> Vec<FaceTurn> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let steps = query.steps();
    let mut moves: Vec<FaceTurn> = Vec::new();
    while moves.len() < length {
        let step = steps[rng.random_range(0..steps.len())];
        if moves
            .last()
            .is_none_or(|&last| !canonical::cancels(query.metric, last, step))
        {
            moves.push(step);
        }
    }
    moves
}

/// Every shortest solution, by trying all sequences of each length in turn.
pub(super) fn shortest(
    cube: &CubieCube,
    query: &Query,
    is_solved: fn(&CubieCube) -> bool,
) -> Solutions {
    let mut sequences = vec![(0, *cube, Vec::<FaceTurn>::new())];
    for length in 0.. {
        let (now, mut later): (Vec<_>, Vec<_>) = sequences
            .into_iter()
            .partition(|(cost, ..)| *cost == length);
        let mut solutions: Vec<_> = now
            .iter()
            .filter(|(_, cube, _)| is_solved(cube))
            .map(|s| s.2.clone())
            .collect();
        if !solutions.is_empty() {
            solutions.sort();
            return solutions;
        }
        for (_, cube, moves) in now {
            for turn in FaceTurn::all().filter(|turn| query.allows_face(turn.face())) {
                if moves.last().is_none_or(|&last| turn.may_follow(last)) {
                    later.push((
                        length + query.metric.cost(turn),
                        cube * *turn.cube(),
                        [&moves[..], &[turn]].concat(),
                    ));
                }
            }
        }
        sequences = later;
    }
    unreachable!()
}
