use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::phase1_table::Capacity;
use super::*;
use crate::FaceSet;
use crate::arch::Portable;
use crate::model::cubie::FaceTurn;
use crate::solve::bfs;
use crate::solve::query::Query;

/// Random turns of `faces`, of which none cancels. One axis alone may give fewer than `length`.
pub(crate) fn random_turns(seed: u64, length: usize, faces: FaceSet) -> Vec<FaceTurn> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut turns = Vec::<FaceTurn>::new();
    for _ in 0..100 * length {
        let turn = FaceTurn::from_index(random.random_range(0..18));
        if turns.len() < length
            && faces.allows(turn.face())
            && turns.last().is_none_or(|&last| turn.may_follow(last))
        {
            turns.push(turn);
        }
    }
    turns
}

/// So shallow that even short solutions need every stage of the search.
const TINY: TableSize = TableSize {
    phase1: Capacity {
        filter_words: 500,
        bucket_bits: 12,
        entries: 2000,
    },
    phase2_words: 2000,
    ..TableSize::SMALL
};

/// The large table's parts, in little more than the small one's time.
pub(crate) const WITH_MOVE_PRUNING: TableSize = TableSize {
    name: "fast",
    has_move_pruning: true,
    ..TableSize::SMALL
};

pub(crate) const SUPERFLIP: CubieCube = CubieCube {
    flips: [1; 12],
    ..CubieCube::SOLVED
};

struct Built {
    size: TableSize,
    move_tables: MoveTables,
    words: Vec<u64>,
}

impl Built {
    fn new(size: TableSize, rules: Rules) -> Self {
        let move_tables = MoveTables::new(rules);
        let mut words = vec![0; size.spec(rules).bytes as usize / 8];
        size.build(&move_tables, &mut words, &Control::new())
            .unwrap();
        Self {
            size,
            move_tables,
            words,
        }
    }

    fn tables(&self) -> SearchTables<'_> {
        self.size
            .tables(&self.move_tables, &self.words, true)
            .unwrap()
    }
}

fn request(faces: FaceSet, max_length: usize, effort: Effort) -> Request {
    Request {
        faces,
        max_length: Some(max_length),
        effort,
    }
}

#[test]
fn searching_to_the_end_agrees_with_breadth_first_search() {
    let half = Metric::HalfTurn;
    let quarter = Metric::QuarterTurn;
    let cases = [
        (half, "URFDLB", 9),
        (quarter, "URFDLB", 7),
        (half, "URFLB", 9),
        (quarter, "RFDLB", 8),
    ];
    let few_faces = [
        (half, "RFLB", 10),
        (half, "DLB", 11),
        (quarter, "RF", 12),
        (half, "RUL", 11),
        (quarter, "FB", 2),
    ];
    for (metric, faces, length) in cases.into_iter().chain(few_faces) {
        let faces = faces.parse().unwrap();
        let control = Control::new();
        let built = Built::new(TINY, Rules::new(metric, faces));
        for seed in 0..12 {
            let mut turns = random_turns(seed, length - seed as usize % 3, faces);
            if seed % 4 == 0 {
                // Half turns alone leave the cube in H on every axis.
                for turn in turns.iter_mut().skip(2) {
                    *turn = FaceTurn::new(turn.face(), 2);
                }
                turns.truncate(if metric == quarter { 5 } else { length });
            }
            let cube = CubieCube::SOLVED.after(turns);
            let query = Query {
                faces: FaceSet::bits(faces),
                ..Query::new(metric)
            };
            let distance = metric.length(&bfs::solve(&cube, &query, &control).unwrap()[0]);
            let run = |max_length, effort| {
                solve(
                    Some(built.tables()),
                    &cube,
                    &request(faces, max_length, effort),
                    &control,
                )
            };

            let Outcome::Shortest(found) = run(distance + 2, Effort::Time(Duration::MAX)) else {
                panic!("{faces} {seed}")
            };
            assert_eq!(
                (metric.length(&found), cube.after(found.clone())),
                (distance, CubieCube::SOLVED)
            );
            assert!(found.iter().all(|turn| faces.allows(turn.face())));
            if distance > 0 {
                assert_eq!(
                    run(distance - 1, Effort::Least),
                    Outcome::TooLong,
                    "{faces} {seed}"
                );
            }
        }
    }
}

/// Every proof rests on this search alone, and the heuristic one before it could hide its gaps.
#[test]
fn the_exhaustive_search_misses_no_scramble() {
    for metric in [Metric::HalfTurn, Metric::QuarterTurn] {
        let built = Built::new(TINY, Rules::new(metric, FaceSet::ALL));
        let control = Control::new();
        for seed in 0..1500 {
            let turns = random_turns(
                seed,
                if metric == Metric::HalfTurn { 7 } else { 6 },
                FaceSet::ALL,
            );
            let cube = CubieCube::SOLVED.after(turns.clone());
            let directions = built.move_tables.directions(&cube, FaceSet::ALL);
            let search = SharedSearch::new(
                built.tables(),
                &cube,
                Goal::First,
                metric.length(&turns),
                &control,
            );
            assert_eq!(
                search_exhaustively(
                    Portable,
                    &search,
                    directions.iter().cycle().nth(seed as usize % 6).unwrap()
                ),
                Err(Halt::GoodEnough),
                "{turns:?}"
            );
        }
    }
}

#[test]
fn neither_move_pruning_nor_threads_nor_the_instruction_set_change_an_answer() {
    let built = Built::new(WITH_MOVE_PRUNING, Rules::USUAL);
    assert_eq!(
        (built.tables().phase1.depth, built.tables().phase2.depth),
        (7, 9)
    );
    let plain = SearchTables {
        move_pruning: None,
        ..built.tables()
    };
    let alone = Control::new();
    let random = |seed| {
        (
            CubieCube::SOLVED.after(random_turns(seed, 60, FaceSet::ALL)),
            if seed < 6 { 19 } else { 20 },
        )
    };
    for (cube, max_length) in (0..60).map(random).chain([(SUPERFLIP, 20)]) {
        let request = request(FaceSet::ALL, max_length, Effort::Least);
        let outcome = solve_with(Portable, plain, &cube, &request, &alone);
        assert!(matches!(&outcome, Outcome::Solved(turns) if turns.len() <= max_length));
        assert_eq!(
            solve(
                Some(built.tables()),
                &cube,
                &request,
                &Control::new().with_threads(3)
            ),
            outcome
        );
    }
}

#[test]
fn a_damaged_table_gives_a_right_answer_or_none() {
    let mut built = Built::new(TINY, Rules::USUAL);
    let sound = built.words.clone();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for seed in 0..40 {
        built.words.clone_from(&sound);
        let start = random.random_range(0..sound.len());
        for word in built.words.iter_mut().skip(start).take(1 << (seed % 13)) {
            *word = [
                0,
                u64::MAX,
                random.random(),
                *word ^ 1 << random.random_range(0..64),
            ][seed as usize % 4];
        }
        let Some(tables) = TINY.tables(&built.move_tables, &built.words, false) else {
            continue;
        };
        let cube = CubieCube::SOLVED.after(random_turns(seed, 9, FaceSet::ALL));
        match solve(
            Some(tables),
            &cube,
            &request(FaceSet::ALL, 11, Effort::Least),
            &Control::new(),
        ) {
            Outcome::Solved(turns) => assert_eq!(cube.after(turns), CubieCube::SOLVED),
            outcome => assert!(matches!(outcome, Outcome::Unverified { .. }), "{outcome:?}"),
        }
    }
}
