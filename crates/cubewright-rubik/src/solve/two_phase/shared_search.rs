//! What the threads that search for one cube share: its directions, its goal and the best solution.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cubewright_control::{Control, Stopped};

use super::SearchTables;
use super::coset::Packed;
use crate::model::canonical::tidy;
use crate::model::cubie::{CubeSymmetry, CubieCube, FaceTurn, is_odd};
use crate::solve::Metric;

/// The look-ups after which a table that was never checked, and has led nowhere, is doubted.
const UNVERIFIED_LOOKUPS: u64 = 1 << 22;

/// The cube held with one axis upright, and perhaps inverted. Each has other phase-1 solutions.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    pub(super) cube: CubieCube,
    pub(super) packed: Packed,
    /// Carries the direction's turns back to the cube as it is held.
    pub(super) back: CubeSymmetry,
    pub(super) inverted: bool,
}

/// Why a search does not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The best solution is good enough.
    GoodEnough,
    Stopped(Stopped),
    /// The last level that the request allows has no solution.
    EffortSpent,
    /// The table may be damaged.
    Unverified,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Any solution within the limit.
    First,
    /// Ever shorter ones, until this time on the control's clock.
    ShorterUntil(Duration),
    /// Ever shorter ones. Threads would race for them, so one does the work, the same on every run.
    Shortest,
}

pub(super) struct SharedSearch<'a> {
    pub(super) tables: SearchTables<'a>,
    pub(super) control: &'a Control,
    pub(super) goal: Goal,
    cube: CubieCube,
    /// Longer solutions are of no use.
    limit: AtomicUsize,
    best: Mutex<Option<Vec<FaceTurn>>>,
    /// The unit of work in which the best solution was found. When any will do, earlier units are
    /// still finished, so that the answer is the one that a single thread would give.
    best_unit: AtomicUsize,
}

impl<'a> SharedSearch<'a> {
    pub(super) fn new(
        tables: SearchTables<'a>,
        cube: &CubieCube,
        goal: Goal,
        limit: usize,
        control: &'a Control,
    ) -> Self {
        let search = Self {
            tables,
            control,
            goal,
            cube: *cube,
            limit: 0.into(),
            best: None.into(),
            best_unit: usize::MAX.into(),
        };
        search.limit.store(search.attainable(limit), Relaxed);
        search
    }

    /// Each quarter turn changes the corners' parity, so then only every other length can work.
    fn attainable(&self, length: usize) -> usize {
        let quarters = self.tables.move_tables.rules.metric == Metric::QuarterTurn;
        length.saturating_sub(usize::from(
            quarters && (length % 2 == 1) != is_odd(&self.cube.corners),
        ))
    }

    #[inline(always)]
    pub(super) fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    fn best(&self) -> MutexGuard<'_, Option<Vec<FaceTurn>>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn into_best(self) -> Option<Vec<FaceTurn>> {
        self.best().take()
    }

    pub(super) fn has_solution(&self) -> bool {
        self.best_unit.load(Relaxed) != usize::MAX
    }

    /// Whether a solution from this unit of work on would come too late.
    #[inline(always)]
    pub(super) fn is_decided_before(&self, unit: usize) -> bool {
        self.goal == Goal::First && self.best_unit.load(Relaxed) < unit
    }

    /// Whether a thread that has made this many look-ups should go on.
    #[inline]
    pub(super) fn poll(&self, lookups: u64) -> Result<(), Halt> {
        match self.goal {
            Goal::ShorterUntil(time) if self.has_solution() && self.control.elapsed() >= time => {
                Err(Halt::GoodEnough)
            }
            _ if lookups > UNVERIFIED_LOOKUPS
                && !self.tables.is_verified
                && !self.has_solution() =>
            {
                Err(Halt::Unverified)
            }
            _ => self.control.check().map_err(Halt::Stopped),
        }
    }

    /// Takes a solution of a direction's cube, and replays it on the real one.
    pub(super) fn offer(
        &self,
        direction: &Direction,
        mut turns: Vec<FaceTurn>,
        unit: usize,
    ) -> Result<(), Halt> {
        if direction.inverted {
            turns.reverse();
        }
        for turn in &mut turns {
            *turn = direction.back.turn(if direction.inverted {
                turn.inverse()
            } else {
                *turn
            });
        }
        // Where the parts join, turns may merge, and what cancels may bring others together.
        let mut before = usize::MAX;
        while turns.len() < before && turns.windows(2).any(|pair| !pair[1].may_follow(pair[0])) {
            (before, turns) = (turns.len(), tidy(&turns));
        }
        let rules = self.tables.move_tables.rules;
        let length = rules.metric.length(&turns);
        let is_allowed = |turn: &FaceTurn| {
            rules
                .faces
                .allows(direction.back.inverse().face(turn.face()))
        };
        let keeps_to_the_faces = rules.faces.is_all() || turns.iter().all(is_allowed);
        if self.cube.after(turns.iter().copied()) != CubieCube::SOLVED || !keeps_to_the_faces {
            return Err(Halt::Unverified);
        }

        let mut best = self.best();
        if length <= self.limit() && !self.is_decided_before(unit) {
            *best = Some(turns);
            self.best_unit.store(unit, Relaxed);
            if self.goal == Goal::First {
                return Err(Halt::GoodEnough);
            }
            self.limit
                .store(self.attainable(length.saturating_sub(1)), Relaxed);
        }
        Ok(())
    }
}
