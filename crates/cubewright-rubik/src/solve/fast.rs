//! Runs the two-phase solver on the best table at hand.

use std::time::Duration;

use cubewright_control::{Control, Stopped};

use super::table_cache::TwoPhaseTable;
use super::two_phase::{self, Effort, Outcome, Request, Rules};
use super::{FaceSet, Method, Metric, Solution, SolveError, SolveOptions, Solver};
use crate::Size;
use crate::model::cubie::{CubieCube, FaceTurn};

/// No cube needs more half turns (Rokicki, Kociemba, Davidson and Dethridge, 2010).
const GODS_NUMBER: usize = 20;
/// With no limit, the first solution can be several moves longer than the best of these levels.
const UNLIMITED_LEVELS: usize = 3;
/// The search takes about a second to the end of this level.
const LAST_QUICK_LEVEL: usize = 6;

/// Nearly every cube has a solution of this length.
fn always_quick(metric: Metric) -> usize {
    if metric == Metric::QuarterTurn {
        24
    } else {
        19
    }
}

impl Solver {
    pub(super) fn solve_fast(
        &self,
        cube: &CubieCube,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Solution, SolveError> {
        let rules = Rules::new(options.metric, options.faces);
        let max_length = options
            .max_length
            .or((rules == Rules::USUAL).then_some(GODS_NUMBER));
        let may_be_hopeless = max_length.is_some_and(|max| max < always_quick(options.metric));
        let effort = match options.improve_for {
            Duration::ZERO if may_be_hopeless => Effort::AtMost(LAST_QUICK_LEVEL),
            Duration::ZERO if max_length.is_none() => Effort::Levels(UNLIMITED_LEVELS),
            Duration::ZERO => Effort::Least,
            time => Effort::Time(time),
        };
        let request = Request {
            faces: options.faces,
            max_length,
            effort,
        };
        match self.run_two_phase(cube, rules, &request, control)? {
            // To prove that there is no solution, the optimal solver is far quicker.
            Outcome::GaveUp
                if self
                    .optimal_table(options.metric, control)
                    .is_ok_and(|table| table.is_ready()) =>
            {
                let options = SolveOptions {
                    method: Method::Optimal,
                    ..options.clone()
                };
                Ok(self
                    .solve_exactly(Size::THREE, cube, &options, false, control)?
                    .swap_remove(0))
            }
            Outcome::GaveUp => {
                let request = Request {
                    effort: Effort::Least,
                    ..request
                };
                answer(
                    self.run_two_phase(cube, rules, &request, control)?,
                    rules,
                    &request,
                )
            }
            outcome => answer(outcome, rules, &request),
        }
    }

    /// With the large table if it is there and gives no cause for doubt.
    fn run_two_phase(
        &self,
        cube: &CubieCube,
        rules: Rules,
        request: &Request,
        control: &Control,
    ) -> Result<Outcome, SolveError> {
        let mut outcome = Outcome::Unverified { near: false };
        if let Some(large) = self.cache.large(rules, control)? {
            outcome = large.solve(cube, request, control);
            if outcome == (Outcome::Unverified { near: false })
                && self.cache.verify_large(&large, control)?
            {
                outcome = large.solve(cube, request, control);
            }
        }
        Ok(match outcome {
            Outcome::Unverified { .. } => self
                .cache
                .small(rules, control)?
                .solve(cube, request, control),
            outcome => outcome,
        })
    }

    /// The best solution, of any length, to the end of a level of the search. Effort that is counted
    /// in levels, with the small table, gives the same answer on every run.
    pub(super) fn solve_well(
        &self,
        cube: &CubieCube,
        options: &SolveOptions,
        levels: usize,
        control: &Control,
    ) -> Result<Solution, SolveError> {
        let rules = Rules::new(options.metric, options.faces);
        let request = Request {
            faces: options.faces,
            max_length: None,
            effort: Effort::Levels(levels),
        };
        answer(
            self.cache
                .small(rules, control)?
                .solve(cube, &request, control),
            rules,
            &request,
        )
    }

    /// At most 20 turns, which depend neither on the installed tables nor on the threads.
    pub(crate) fn solve_reproducibly(
        &self,
        cube: &CubieCube,
        control: &Control,
    ) -> Result<Vec<FaceTurn>, SolveError> {
        let request = Request {
            faces: FaceSet::ALL,
            max_length: Some(GODS_NUMBER),
            effort: Effort::Least,
        };
        let alone = control.clone().with_threads(1);
        match self
            .cache
            .small(Rules::USUAL, control)?
            .solve(cube, &request, &alone)
        {
            Outcome::Solved(turns) | Outcome::Shortest(turns) => Ok(turns),
            Outcome::Stopped(reason, _) => Err(reason.into()),
            outcome => unreachable!("every cube has a solution, not {outcome:?}"),
        }
    }
}

impl TwoPhaseTable {
    fn solve(&self, cube: &CubieCube, request: &Request, control: &Control) -> Outcome {
        self.for_search()
            .map_or(Outcome::Unverified { near: false }, |view| {
                two_phase::solve(view, cube, request, control)
            })
    }
}

fn answer(outcome: Outcome, rules: Rules, request: &Request) -> Result<Solution, SolveError> {
    let solution = |turns: Vec<FaceTurn>, optimal| Solution::new(&turns, rules.metric, optimal);
    match outcome {
        // The time limit may cut the improving short, but it did not come before the answer.
        Outcome::Solved(turns) | Outcome::Stopped(Stopped::TimeLimit, Some(turns)) => {
            Ok(solution(turns, false))
        }
        Outcome::Shortest(turns) => Ok(solution(turns, true)),
        Outcome::TooLong => Err(match request.max_length {
            Some(max_length) => SolveError::TooLong { max_length },
            None => SolveError::Unreachable {
                faces: request.faces,
            },
        }),
        Outcome::Stopped(reason, best) => Err(SolveError::Stopped {
            reason,
            at_least: 0,
            best: best.map(|turns| solution(turns, false)),
        }),
        Outcome::GaveUp => unreachable!("a search that may give up has its own caller"),
        Outcome::Unverified { .. } => {
            unreachable!("a table that matches its checksum gives right answers")
        }
    }
}
