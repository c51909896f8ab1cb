//! The phase-2 table: for each distance, a filter of the cubes in H that are that close to solved.
//!
//! So one read says whether a phase-1 solution can be finished in the moves that are left, and the
//! same filters then lead the way.

use cubewright_control::{Control, Stopped};

use super::filter::{Filter, FilterWriter, MEMBERS_PER_WORD};
use super::move_tables::MoveTables;
use super::permutation::{Permutation, hash};
use crate::arch::Simd;
use crate::model::cubie::CubieCube;

const MOST_DEPTH: usize = 22;
/// The depth, and where each filter ends.
const HEADER_WORDS: usize = MOST_DEPTH + 2;

#[derive(Clone, Copy)]
pub(super) struct Phase2Table<'a> {
    /// The greatest distance that has a filter.
    pub(super) depth: usize,
    filters: [Filter<'a>; MOST_DEPTH + 1],
}

impl<'a> Phase2Table<'a> {
    /// Nothing if the header makes no sense.
    pub(super) fn new(words: &'a [u64]) -> Option<Self> {
        let depth = usize::try_from(words[0])
            .ok()
            .filter(|&depth| depth <= MOST_DEPTH)?;
        let mut filters = [Filter::default(); _];
        let mut start = HEADER_WORDS;
        for (filter, &end) in filters.iter_mut().zip(&words[1..=depth + 1]) {
            let end = usize::try_from(end).ok()?;
            if end <= start {
                return None;
            }
            *filter = Filter(words.get(start..end)?);
            start = end;
        }
        Some(Self { depth, filters })
    }

    /// The filter for a distance, if the table reaches that far.
    #[inline(always)]
    pub(super) fn within(&self, distance: usize) -> Option<Filter<'a>> {
        if distance > self.depth {
            return None;
        }
        self.filters.get(distance).copied()
    }
}

/// Fills zeroed `words` as deep as they allow, by breadth-first search. The last and largest set of
/// cubes is never listed: it goes straight into its filter, repeats and all.
pub(super) fn build(
    simd: impl Simd,
    move_tables: &MoveTables,
    words: &mut [u64],
    control: &Control,
) -> Result<(), Stopped> {
    let mut balls = vec![vec![Permutation::of(&CubieCube::SOLVED).key()]];
    let mut start = HEADER_WORDS;
    loop {
        let depth = balls.len() - 1;
        let end = start + words_for(balls[depth].len());
        let mut filter = FilterWriter::new(&mut words[start..end]);
        for &key in balls[depth].iter() {
            filter.insert(hash(key));
        }
        drop(filter);
        words[1 + depth] = end as u64;
        start = end;

        // Sizes grow by a steady factor, which foretells the next two.
        let size = balls[depth].len() as u64;
        let before = balls[depth.saturating_sub(1)].len() as u64;
        let next = words_for((size * size / before) as usize);
        let after_next = size * size / before * size / before;
        let room = words.len() - start;
        if depth + 1 == MOST_DEPTH || next + words_for(after_next as usize) > room {
            let end = start + next.min(room);
            words[0] = depth as u64 + 1;
            words[2 + depth] = end as u64;
            let mut filter = FilterWriter::new(&mut words[start..end]);
            return grow(simd, move_tables, &balls, control, |key| {
                filter.insert(hash(key))
            });
        }
        let mut ball = Vec::new();
        grow(simd, move_tables, &balls, control, |key| ball.push(key))?;
        ball.sort_unstable();
        ball.dedup();
        ball.shrink_to_fit();
        balls.push(ball);
    }
}

fn words_for(members: usize) -> usize {
    (members / MEMBERS_PER_WORD + 1).next_multiple_of(8)
}

/// Visits, with repeats, every cube that is at most one move further out than the last of `balls`.
fn grow(
    simd: impl Simd,
    move_tables: &MoveTables,
    balls: &[Vec<u64>],
    control: &Control,
    mut visit: impl FnMut(u64),
) -> Result<(), Stopped> {
    let MoveTables {
        successors,
        permutations,
        ..
    } = move_tables;
    for &key in &balls[balls.len() - 1] {
        visit(key);
    }
    for (cost, ball) in (1..=2).zip(balls.iter().rev()) {
        let turns = successors.allowed() & successors.within_h & successors.costing(cost);
        if turns.is_empty() {
            continue;
        }
        // Short calls, so that a browser soon changes to its optimised code.
        for keys in ball.chunks(1 << 10) {
            control.check()?;
            simd.enter(
                #[inline(always)]
                || {
                    for &key in keys {
                        let cube = Permutation::from_key(key);
                        for turn in turns {
                            permutations.reductions(
                                simd,
                                cube.then(simd, permutations.turn(turn)),
                                &mut visit,
                            );
                        }
                    }
                },
            );
        }
    }
    Ok(())
}
