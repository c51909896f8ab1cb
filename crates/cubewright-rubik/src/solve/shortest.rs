//! Runs the solvers whose answers are proved shortest.

use cubewright_control::Control;

use super::{Method, Solution, SolveError, SolveOptions, Solver};
use crate::model::cubie::{CubieCube, FaceTurn};

use crate::solve::{Query, Unfinished, bfs, optimal};
use crate::{Size, Solvable};

/// How hard the two-phase solver tries for a bound: some milliseconds.
const BOUND_LEVELS: usize = 4;
/// Up to this length, breadth-first search lists every solution sooner than a table could be opened.
const LISTED_WITHOUT_TABLE: usize = 8;

type Found = Result<Vec<Vec<FaceTurn>>, Unfinished>;

impl Solver {
    /// One shortest solution or `all`. The list is never empty.
    pub(super) fn solve_exactly(
        &self,
        size: Size,
        cube: &CubieCube,
        options: &SolveOptions,
        all: bool,
        control: &Control,
    ) -> Result<Vec<Solution>, SolveError> {
        let query = Query {
            faces: options.faces.bits(),
            max_length: options.max_length,
            all,
            ..Query::new(options.metric)
        };
        match options.method {
            _ if size == Size::TWO => answers(
                size,
                cube,
                options,
                self.cache
                    .two_by_two(options.metric, control)?
                    .solve(cube, &query, control),
                None,
            ),
            Method::BreadthFirst => {
                answers(size, cube, options, bfs::solve(cube, &query, control), None)
            }
            _ => self.solve_optimally(cube, options, query, control),
        }
    }

    /// The two-phase solver gives a first solution. It is the best so far, and only shorter ones
    /// are left to look for.
    fn solve_optimally(
        &self,
        cube: &CubieCube,
        options: &SolveOptions,
        mut query: Query,
        control: &Control,
    ) -> Result<Vec<Solution>, SolveError> {
        let plan = self.cache.choose_optimal(options.metric, control)?;
        let first = self.solve_well(cube, options, BOUND_LEVELS, control);
        let fits =
            |solution: &Solution| options.max_length.is_none_or(|max| solution.length <= max);
        let first = first.map_err(|error| match error {
            SolveError::Stopped {
                reason,
                at_least,
                best,
            } => SolveError::Stopped {
                reason,
                at_least,
                best: best.filter(fits),
            },
            error => error,
        })?;
        let is_proved = first.optimal;
        let best = Some(first).filter(fits);
        if is_proved && (best.is_none() || !query.all) {
            return answers(Size::THREE, cube, options, Ok(Vec::new()), best);
        }
        if is_proved
            && best
                .as_ref()
                .is_some_and(|best| best.length <= LISTED_WITHOUT_TABLE)
        {
            return answers(
                Size::THREE,
                cube,
                options,
                bfs::solve(cube, &query, control),
                best,
            );
        }

        let stored = match self.cache.optimal(plan, control).map_err(SolveError::from) {
            Err(SolveError::Stopped {
                reason, at_least, ..
            }) => {
                return Err(SolveError::Stopped {
                    reason,
                    at_least,
                    best,
                });
            }
            stored => stored?,
        };
        let mut control = control.clone();
        if let Some(Solution { moves, length, .. }) = &best {
            query.max_length = Some(if query.all { *length } else { length - 1 });
            let outer = control.clone();
            let so_far = format!("best so far {length}: {moves}");
            control = control.with_progress(move |progress| {
                let joint = if progress.detail.is_empty() { "" } else { ", " };
                outer.report(|| {
                    progress
                        .clone()
                        .with_detail(format!("{}{joint}{so_far}", progress.detail))
                });
            });
        }
        let found = optimal::solve(
            cube,
            &query,
            &optimal::Table::new(plan, stored.words()),
            &control,
        );
        answers(Size::THREE, cube, options, found, best)
    }
}

/// Replays what was found. If nothing was, then `best` is proved shortest.
fn answers(
    size: Size,
    cube: &CubieCube,
    options: &SolveOptions,
    found: Found,
    best: Option<Solution>,
) -> Result<Vec<Solution>, SolveError> {
    let replayed = |turns: &Vec<FaceTurn>| {
        let end = cube.after(turns.iter().copied());
        assert!(
            Solvable::from_cubie(size, end).is_solved(),
            "{turns:?} is no solution"
        );
        Solution::new(turns, options.metric, true)
    };
    match (found, best, options.max_length) {
        (Err(Unfinished { stopped, at_least }), best, _) => Err(SolveError::Stopped {
            reason: stopped,
            at_least,
            best,
        }),
        (Ok(found), ..) if !found.is_empty() => Ok(found.iter().map(replayed).collect()),
        (Ok(_), Some(best), _) => Ok(vec![Solution {
            optimal: true,
            ..best
        }]),
        (Ok(_), None, Some(max_length)) => Err(SolveError::TooLong { max_length }),
        (Ok(_), None, None) => Err(SolveError::Unreachable {
            faces: options.faces,
        }),
    }
}
