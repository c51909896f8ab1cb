//! What the threads that search for one cube share: its directions, its goal and the best solution.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cubewright_control::{Control, Stopped};

use super::move_tables::Direction;
use super::table_size::SearchTables;
use crate::Metric;
use crate::model::canonical::tidy;
use crate::model::cubie::{CubieCube, FaceTurn, is_odd};

/// The look-ups after which a table that was never checked, and has led nowhere, is doubted.
const UNVERIFIED_LOOKUPS: u64 = 1 << 22;

/// How a search spends its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// With pre-moves, and with phase 2 cut off where it would be slow.
    Heuristic,
    /// Misses nothing.
    Exhaustive,
}

/// Why a search does not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The best solution is good enough.
    GoodEnough,
    Stopped(Stopped),
    /// The request allows no more search.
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
    /// Ever shorter ones, for this many look-ups.
    ShorterFor(u64),
    /// Ever shorter ones.
    Shortest,
}

impl Goal {
    /// Threads would race for shorter solutions, so one does the work where the answer must be the
    /// same on every run.
    pub(super) fn needs_one_thread(self) -> bool {
        matches!(self, Self::ShorterFor(_) | Self::Shortest)
    }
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
        if quarters && (length % 2 == 1) != is_odd(&self.cube.corners) {
            return length.saturating_sub(1);
        }
        length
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
            Goal::ShorterUntil(time) if self.control.elapsed() >= time => Err(Halt::EffortSpent),
            Goal::ShorterFor(most) if lookups >= most => Err(Halt::EffortSpent),
            Goal::First | Goal::Shortest
                if lookups > UNVERIFIED_LOOKUPS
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
        // Where the parts join, turns may merge.
        let turns = tidy(&turns);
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
