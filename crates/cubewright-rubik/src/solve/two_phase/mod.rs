//! The fast solver: Herbert Kociemba's two-phase algorithm.
//!
//! Phase 1 brings the cube into the subgroup H = <U, D, R2, L2, F2, B2>, and phase 2 solves it
//! there. Most phase-1 solutions leave too long a phase 2, so the work is to list them and turn
//! them down quickly. [`walk`] and [`endings`] do the first, and [`homes`] the second.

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
use self::move_pruning::Guide;
use self::permutation::Permutations;
use self::phase1_search::{Manner, Walker};
use self::phase1_table::Endings;
use self::phase2_table::Homes;
use self::rules::Grammar;
pub(crate) use self::rules::Rules;
use self::shared_search::{Goal, Halt, Hunt, Lane};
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
pub(crate) struct Geometry {
    rules: Rules,
    grammar: Grammar,
    cosets: Cosets,
    permutations: Permutations,
    inverses: [CubeSymmetry; 48],
    /// By whether the search is exhaustive, a symmetry and the last turn of a beginning: the turns
    /// that an ending for the image may start with. Turns of opposite faces can be split between
    /// the two in either order, and only an exhaustive search needs both.
    junctions: [[[TurnSet; STAY + 1]; 16]; 2],
    /// By a symmetry and a set of faces: the turns whose images are of those faces.
    turns_onto: [[TurnSet; 64]; 16],
}

impl Geometry {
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
            grammar: Grammar::new(rules),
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
    fn lanes(&self, cube: &CubieCube, faces: FaceSet) -> Vec<Lane> {
        let mut lanes: Vec<Lane> = Vec::with_capacity(6);
        let mut axes = [false; 3];
        for symmetry in CubeSymmetry::all().step_by(if faces.is_all() { 16 } else { 1 }) {
            let back = self.inverses[symmetry.index()];
            let fits = faces.is_all() || faces.image(symmetry) == self.rules.faces;
            if fits && !std::mem::replace(&mut axes[back.face(0) % 3], true) {
                let image = symmetry.conjugate(cube);
                for (cube, inverted) in [(image, false), (image.inverse(), true)] {
                    if lanes.iter().all(|lane| lane.cube != cube) {
                        lanes.push(Lane {
                            cube,
                            packed: Packed::of(&cube),
                            back,
                            inverted,
                        });
                    }
                }
            }
        }
        lanes
    }
}

/// The tables as a search reads them.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    geometry: &'a Geometry,
    guide: Option<Guide<'a>>,
    endings: Endings<'a>,
    homes: Homes<'a>,
    /// How many moves beyond its table a hopeful phase 2 searches.
    reach: usize,
    /// Whether the contents are known to match their checksum. If not, nothing is proved with them.
    is_checked: bool,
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
pub(crate) enum Verdict {
    Solved(Vec<FaceTurn>),
    Shortest(Vec<FaceTurn>),
    /// It is proved that no solution is short enough.
    TooLong,
    /// Only after [`Effort::AtMost`].
    GaveUp,
    /// With the best solution so far, if any was short enough.
    Stopped(Stopped, Option<Vec<FaceTurn>>),
    /// The tables must be checked before more can be said. If `near`, small ones will do as well.
    Doubt {
        near: bool,
    },
}

pub(crate) fn solve(view: View, cube: &CubieCube, request: &Request, control: &Control) -> Verdict {
    with_best_simd!(|simd| solve_with(simd, view, cube, request, control))
}

fn solve_with(
    simd: impl Simd,
    view: View,
    cube: &CubieCube,
    request: &Request,
    control: &Control,
) -> Verdict {
    if *cube == CubieCube::SOLVED {
        return Verdict::Shortest(Vec::new());
    }
    let goal = match request.effort {
        Effort::Least | Effort::AtMost(_) => Goal::First,
        Effort::Time(time) => Goal::ShorterUntil(control.elapsed().saturating_add(time)),
        Effort::Levels(_) => Goal::Shortest,
    };
    let lanes = view.geometry.lanes(cube, request.faces);
    let limit = request.max_length.unwrap_or(UNLIMITED).min(UNLIMITED);

    let near = Hunt::new(view, cube, Goal::Shortest, limit.min(NEAR), control);
    let ending = exhaust(simd, &near, &lanes);
    if ending.is_err() || near.has_solution() || limit <= NEAR {
        return verdict(near, ending, true);
    }
    let hunt = Hunt::new(view, cube, goal, limit, control);
    let ending =
        explore(simd, &hunt, &lanes, request.effort).and_then(|()| exhaust(simd, &hunt, &lanes));
    verdict(hunt, ending, false)
}

/// Searches hopefully, for as long as that is quicker than to search exhaustively.
fn explore(simd: impl Simd, hunt: &Hunt, lanes: &[Lane], effort: Effort) -> Result<(), Halt> {
    let mut walker = Walker::new(simd, hunt, lanes, Manner::Hopeful);
    let bonus = usize::from(hunt.view.geometry.rules.metric == Metric::QuarterTurn);
    (0..)
        .take_while(|level| level + hunt.view.endings.depth + 2 <= hunt.limit())
        .try_for_each(|level| {
            report(hunt, "searching", level);
            walker.level(level)?;
            match effort {
                Effort::Levels(last) if level >= last + bonus && hunt.has_solution() => {
                    Err(Halt::Content)
                }
                Effort::AtMost(last) if level >= last + bonus => Err(Halt::Tired),
                _ => Ok(()),
            }
        })
}

/// Tries every solution within the limit, which one lane is enough for.
fn exhaust(simd: impl Simd, hunt: &Hunt, lanes: &[Lane]) -> Result<(), Halt> {
    let mut walker = Walker::new(simd, hunt, &lanes[..1], Manner::Exhaustive);
    (0..)
        .take_while(|&level| level == 0 || level + hunt.view.endings.depth <= hunt.limit())
        .try_for_each(|level| {
            report(hunt, "ruling out the rest", level);
            walker.level(level)
        })
}

fn report(hunt: &Hunt, task: &str, level: usize) {
    if level >= FIRST_SLOW_LEVEL {
        hunt.control.report(|| {
            Progress::new(task).with_detail(format!("for at most {} moves", hunt.limit()))
        });
    }
}

fn verdict(hunt: Hunt, ending: Result<(), Halt>, near: bool) -> Verdict {
    let is_checked = hunt.view.is_checked;
    let any_will_do = hunt.goal == Goal::First;
    match (ending, hunt.into_best()) {
        (Ok(()), Some(turns)) if is_checked => Verdict::Shortest(turns),
        (Ok(()), None) if is_checked => Verdict::TooLong,
        (Err(Halt::Content), Some(turns)) => Verdict::Solved(turns),
        (Err(Halt::Stopped(_)), Some(turns)) if any_will_do => Verdict::Solved(turns),
        (Err(Halt::Stopped(reason)), best) => Verdict::Stopped(reason, best),
        (Err(Halt::Tired), _) => Verdict::GaveUp,
        _ => Verdict::Doubt { near },
    }
}
