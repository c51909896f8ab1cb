//! The fast search: Herbert Kociemba's two-phase algorithm.
//!
//! Phase 1 brings the cube into the subgroup H = <U, D, R2, L2, F2, B2>, and phase 2 solves it
//! there. Most phase-1 solutions leave too long a phase 2, so the work is to list them and turn
//! them down quickly. `phase1_search` tries their prefixes and `phase1_table` has their suffixes;
//! `phase2_table` turns them down.

mod batch;
mod coset;
mod filter;
mod move_pruning;
mod move_tables;
mod permutation;
mod phase1_search;
mod phase1_table;
mod phase2_table;
mod request;
mod rules;
mod shared_search;
mod table_size;
#[cfg(test)]
pub(crate) mod tests;
mod turns;

use std::cmp::Reverse;

use cubewright_control::{Control, Progress};

use self::move_tables::Direction;
pub(crate) use self::move_tables::MoveTables;
use self::phase1_search::Phase1Search;
pub(crate) use self::request::{Effort, Outcome, Request};
pub(crate) use self::rules::Rules;
use self::shared_search::{Goal, Halt, Mode, SharedSearch};
pub(crate) use self::table_size::{SearchTables, TableSize};
use crate::Metric;
use crate::arch::{Simd, with_best_simd};
use crate::model::cubie::CubieCube;

/// A cube this close to solved gets a shortest solution.
pub(crate) const ALWAYS_SHORTEST: usize = 8;
/// Stands for no limit. No cube needs nearly as many moves, under any rules.
const UNLIMITED: usize = 99;
/// From this level on, a search is long enough to report on.
const FIRST_SLOW_LEVEL: usize = 6;

/// Searches with `tables`, which are missing if they are evidently damaged.
pub(crate) fn solve(
    tables: Option<SearchTables>,
    cube: &CubieCube,
    request: &Request,
    control: &Control,
) -> Outcome {
    let Some(tables) = tables else {
        return Outcome::Unverified {
            small_will_do: false,
        };
    };
    with_best_simd!(|simd| solve_with(simd, tables, cube, request, control))
}

fn solve_with(
    simd: impl Simd,
    tables: SearchTables,
    cube: &CubieCube,
    request: &Request,
    control: &Control,
) -> Outcome {
    if *cube == CubieCube::SOLVED {
        return Outcome::Shortest(Vec::new());
    }
    let goal = match request.effort {
        Effort::Least | Effort::AtMost(_) => Goal::First,
        Effort::Levels(_) => Goal::Shortest,
        Effort::Time(time) => Goal::ShorterUntil(control.elapsed().saturating_add(time)),
        Effort::Lookups(lookups) => Goal::ShorterFor(lookups),
    };
    let directions = tables.move_tables.directions(cube, request.faces);
    let limit = request.max_length.unwrap_or(UNLIMITED).min(UNLIMITED);

    let near = SharedSearch::new(
        tables,
        cube,
        Goal::Shortest,
        limit.min(ALWAYS_SHORTEST),
        control,
    );
    let end = search_exhaustively(simd, &near, &directions[0]);
    if end.is_err() || near.has_solution() || limit <= ALWAYS_SHORTEST {
        return outcome(near, end, true);
    }
    let search = SharedSearch::new(tables, cube, goal, limit, control);
    let mut end = search_heuristically(simd, &search, &directions, request.effort);
    if end.is_ok() {
        // Near H, countless sequences lead into it, and each would have to be turned down.
        let furthest = directions
            .iter()
            .min_by_key(|direction| Reverse(direction.pieces_outside_h()));
        end = search_exhaustively(simd, &search, furthest.expect("there is a direction"));
    }
    outcome(search, end, matches!(goal, Goal::ShorterFor(_)))
}

/// Goes on for as long as that is quicker than to search exhaustively.
fn search_heuristically(
    simd: impl Simd,
    search: &SharedSearch,
    directions: &[Direction],
    effort: Effort,
) -> Result<(), Halt> {
    let mut phase1 = Phase1Search::new(simd, search, directions, Mode::Heuristic);
    let bonus = usize::from(search.tables.move_tables.rules.metric == Metric::QuarterTurn);
    let mut level = 0;
    while level + search.tables.phase1.depth + 2 <= search.limit() {
        report(search, "searching", level);
        phase1.level(level)?;
        match effort {
            Effort::Levels(last) if level >= last + bonus && search.has_solution() => {
                return Err(Halt::GoodEnough);
            }
            Effort::AtMost(last) if level >= last + bonus => return Err(Halt::EffortSpent),
            _ => level += 1,
        }
    }
    Ok(())
}

/// Tries every solution within the limit, which one direction is enough for.
fn search_exhaustively(
    simd: impl Simd,
    search: &SharedSearch,
    direction: &Direction,
) -> Result<(), Halt> {
    let mut phase1 = Phase1Search::new(
        simd,
        search,
        std::slice::from_ref(direction),
        Mode::Exhaustive,
    );
    let mut level = 0;
    while level == 0 || level + search.tables.phase1.depth <= search.limit() {
        report(search, "ruling out the rest", level);
        phase1.level(level)?;
        level += 1;
    }
    Ok(())
}

fn report(search: &SharedSearch, task: &str, level: usize) {
    if level >= FIRST_SLOW_LEVEL {
        let progress =
            || Progress::new(task).with_detail(format!("for at most {} moves", search.limit()));
        search.control.report(progress);
    }
}

fn outcome(search: SharedSearch, end: Result<(), Halt>, small_will_do: bool) -> Outcome {
    let is_verified = search.tables.is_verified;
    let any_will_do = search.goal == Goal::First;
    match (end, search.into_best()) {
        (Ok(()), Some(turns)) if is_verified => Outcome::Shortest(turns),
        (Ok(()), None) if is_verified => Outcome::TooLong,
        (Err(Halt::GoodEnough | Halt::EffortSpent), Some(turns)) => Outcome::Solved(turns),
        (Err(Halt::EffortSpent), None) => Outcome::GaveUp,
        (Err(Halt::Stopped(_)), Some(turns)) if any_will_do => Outcome::Solved(turns),
        (Err(Halt::Stopped(reason)), best) => Outcome::Stopped(reason, best),
        _ => Outcome::Unverified { small_will_do },
    }
}
