//! The fast solver: Herbert Kociemba's two-phase algorithm.
//!
//! Phase 1 brings the cube into the subgroup H = <U, D, R2, L2, F2, B2>, and phase 2 solves it
//! there. Most phase-1 solutions leave too long a phase 2, so the work is to list them and turn
//! them down quickly. [`random_turns`] and [`suffixes`] do the first, and [`phase2`] the second.

mod batch;
mod coset;
mod filter;
mod move_pruning;
mod permutation;
mod phase1_search;
mod phase1_table;
mod phase2_table;
mod rules;
mod shared_search;
mod size;
#[cfg(test)]
pub(crate) mod tests;
mod turns;

use std::time::Duration;

use cubewright_control::{Control, Progress, Stopped};

use self::coset::{Cosets, Packed};
use self::move_pruning::MovePruning;
use self::permutation::Permutations;
use self::phase1_search::{Mode, Phase1Search};
use self::phase1_table::Phase1Table;
use self::phase2_table::Phase2Table;
pub(crate) use self::rules::Rules;
use self::rules::Successors;
use self::shared_search::{Direction, Goal, Halt, SharedSearch};
pub(crate) use self::size::TableSize;
use self::turns::{STAY, TurnSet};
use super::{FaceSet, Metric};
use crate::arch::{Simd, with_best_simd};
use crate::model::cubie::{CubeSymmetry, CubieCube, FaceTurn};

/// A cube this close to solved gets a shortest solution.
const NEAR: usize = 8;
/// Stands for no limit. No cube needs nearly as many moves, under any rules.
const UNLIMITED: usize = 99;
/// From this level on, a search is long enough to report on.
const FIRST_SLOW_LEVEL: usize = 6;

/// The move tables and symmetries of one set of rules. They are quick to make, and never stored.
pub(crate) struct MoveTables {
    rules: Rules,
    successors: Successors,
    cosets: Cosets,
    permutations: Permutations,
    inverses: [CubeSymmetry; 48],
    /// By whether the search is exhaustive, a symmetry and the last turn of a prefix: the turns
    /// that a suffix for the image may start with. Turns of opposite faces can be split between
    /// the two in either order, and only an exhaustive search needs both.
    junctions: [[[TurnSet; STAY + 1]; 16]; 2],
    /// By a symmetry and a set of faces: the turns whose images are of those faces.
    turns_onto: [[TurnSet; 64]; 16],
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
    fn directions(&self, cube: &CubieCube, faces: FaceSet) -> Vec<Direction> {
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

/// The tables as a search reads them.
#[derive(Clone, Copy)]
pub(crate) struct SearchTables<'a> {
    move_tables: &'a MoveTables,
    move_pruning: Option<MovePruning<'a>>,
    phase1: Phase1Table<'a>,
    phase2: Phase2Table<'a>,
    /// How many moves beyond its table a heuristic phase 2 searches.
    extra_depth: usize,
    /// Whether the contents are known to match their checksum. If not, nothing is proved with them.
    is_verified: bool,
}

/// What is asked for, besides the metric of the tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    /// As the cube is held. They must be able to solve it.
    pub(crate) faces: FaceSet,
    pub(crate) max_length: Option<usize>,
    pub(crate) effort: Effort,
}

/// How long a search goes on for shorter solutions, once it has one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Least,
    /// As `Least`, but it gives up if there is none by the end of this level.
    AtMost(usize),
    /// Counted from its start.
    Time(Duration),
    /// To the end of this level. Each takes about 13 times as long as the one before. Levels
    /// of quarter turns are smaller, so they get one more.
    Levels(usize),
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Solved(Vec<FaceTurn>),
    Shortest(Vec<FaceTurn>),
    /// It is proved that no solution is short enough.
    TooLong,
    /// Only after [`Effort::AtMost`].
    GaveUp,
    /// With the best solution so far, if any was short enough.
    Stopped(Stopped, Option<Vec<FaceTurn>>),
    /// The tables must be checked before more can be said. If `near`, small ones will do as well.
    Unverified {
        near: bool,
    },
}

pub(crate) fn solve(
    tables: SearchTables,
    cube: &CubieCube,
    request: &Request,
    control: &Control,
) -> Outcome {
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
        Effort::Time(time) => Goal::ShorterUntil(control.elapsed().saturating_add(time)),
        Effort::Levels(_) => Goal::Shortest,
    };
    let directions = tables.move_tables.directions(cube, request.faces);
    let limit = request.max_length.unwrap_or(UNLIMITED).min(UNLIMITED);

    let near = SharedSearch::new(tables, cube, Goal::Shortest, limit.min(NEAR), control);
    let suffix = search_exhaustively(simd, &near, &directions);
    if suffix.is_err() || near.has_solution() || limit <= NEAR {
        return outcome(near, suffix, true);
    }
    let search = SharedSearch::new(tables, cube, goal, limit, control);
    let suffix = search_heuristically(simd, &search, &directions, request.effort)
        .and_then(|()| search_exhaustively(simd, &search, &directions));
    outcome(search, suffix, false)
}

/// Searches hopefully, for as long as that is quicker than to search exhaustively.
fn search_heuristically(
    simd: impl Simd,
    search: &SharedSearch,
    directions: &[Direction],
    effort: Effort,
) -> Result<(), Halt> {
    let mut phase1 = Phase1Search::new(simd, search, directions, Mode::Heuristic);
    let bonus = usize::from(search.tables.move_tables.rules.metric == Metric::QuarterTurn);
    (0..)
        .take_while(|level| level + search.tables.phase1.depth + 2 <= search.limit())
        .try_for_each(|level| {
            report(search, "searching", level);
            phase1.level(level)?;
            match effort {
                Effort::Levels(last) if level >= last + bonus && search.has_solution() => {
                    Err(Halt::GoodEnough)
                }
                Effort::AtMost(last) if level >= last + bonus => Err(Halt::EffortSpent),
                _ => Ok(()),
            }
        })
}

/// Tries every solution within the limit, which one direction is enough for.
fn search_exhaustively(
    simd: impl Simd,
    search: &SharedSearch,
    directions: &[Direction],
) -> Result<(), Halt> {
    let mut phase1 = Phase1Search::new(simd, search, &directions[..1], Mode::Exhaustive);
    (0..)
        .take_while(|&level| level == 0 || level + search.tables.phase1.depth <= search.limit())
        .try_for_each(|level| {
            report(search, "ruling out the rest", level);
            phase1.level(level)
        })
}

fn report(search: &SharedSearch, task: &str, level: usize) {
    if level >= FIRST_SLOW_LEVEL {
        search.control.report(|| {
            Progress::new(task).with_detail(format!("for at most {} moves", search.limit()))
        });
    }
}

fn outcome(search: SharedSearch, suffix: Result<(), Halt>, near: bool) -> Outcome {
    let is_verified = search.tables.is_verified;
    let any_will_do = search.goal == Goal::First;
    match (suffix, search.into_best()) {
        (Ok(()), Some(turns)) if is_verified => Outcome::Shortest(turns),
        (Ok(()), None) if is_verified => Outcome::TooLong,
        (Err(Halt::GoodEnough), Some(turns)) => Outcome::Solved(turns),
        (Err(Halt::Stopped(_)), Some(turns)) if any_will_do => Outcome::Solved(turns),
        (Err(Halt::Stopped(reason)), best) => Outcome::Stopped(reason, best),
        (Err(Halt::EffortSpent), _) => Outcome::GaveUp,
        _ => Outcome::Unverified { near },
    }
}
