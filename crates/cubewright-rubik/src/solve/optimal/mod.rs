//! The optimal 3x3x3 solver: iterative deepening, pruned by one large table.

mod build;
mod coset;
mod filter;
mod ordering;
mod prefixes;
mod reader;
mod search;
mod table;
mod table_spec;
#[cfg(test)]
mod tests;
mod writer;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use cubewright_control::{Control, Stopped};

use self::ordering::Tier;
use self::prefixes::Prefix;
use self::search::{DepthFirstSearch, Subtree};
pub(crate) use self::table::PruningTable;
use self::table_spec::MAX_LENGTH;
pub(crate) use self::table_spec::TableSpec;
use crate::Metric;
use crate::arch::{Simd, with_best_simd};
use crate::model::canonical;
use crate::model::cubie::{CubieCube, FaceTurn, is_odd};
use crate::solve::query::{Query, Solutions, Unfinished, report_depth};

/// The moves that a task makes before it scores positions, if the prefix leaves that many. Fewer
/// would not keep the batches full, and more would leave threads idle at the end.
const TASK_MOVES: usize = 3;
/// Prefixes stop growing here, at some tens of thousands.
const MAX_PREFIX: usize = 4;
/// The batches between two looks at the clock: about a millisecond.
const BATCHES_PER_CHECK: u32 = 64;
/// The most progress reports for one tier.
const REPORTS: usize = 500;

/// The shortest solutions of `cube`, which the allowed faces must be able to solve.
pub(crate) fn solve(
    cube: &CubieCube,
    query: &Query,
    table: &PruningTable,
    control: &Control,
) -> Result<Solutions, Unfinished> {
    with_best_simd!(|simd| solve_with(simd, cube, query, table, control))
}

fn solve_with(
    simd: impl Simd,
    cube: &CubieCube,
    query: &Query,
    table: &PruningTable,
    control: &Control,
) -> Result<Solutions, Unfinished> {
    assert_eq!(
        query.metric,
        table.spec.metric(),
        "the table is for the other metric"
    );
    let threads = table
        .spec
        .threads_within(control.threads(), control.memory_limit());
    let control = &control.clone().with_threads(threads);
    let symmetries = prefixes::symmetries_of(cube, query);
    let scored_at = ordering::scored_at(query.metric, table.spec.depth());
    for length in query.min_length..=MAX_LENGTH {
        if !query.allows_length(length) {
            break;
        }
        // Each quarter turn changes the corners' parity, so only every other length can work.
        if query.metric == Metric::QuarterTurn && (length % 2 == 1) != is_odd(&cube.corners) {
            continue;
        }
        let prefix_length = length
            .saturating_sub(scored_at + TASK_MOVES)
            .min(MAX_PREFIX);
        let prefixes = prefixes::up_to_symmetry(prefix_length, query, &symmetries);
        let tiers: &[_] = if query.all || length <= scored_at {
            &[Tier::WHOLE]
        } else {
            &Tier::BEST_FIRST
        };
        let pass = Pass::new(cube, query, control, length, prefixes, tiers);
        let found = pass.run(simd, table).map_err(|stopped| Unfinished {
            stopped,
            at_least: length,
        })?;
        if found.is_empty() {
            continue;
        }
        if !query.all {
            return Ok(found);
        }
        let mut images = Vec::new();
        for &symmetry in &symmetries {
            images.extend(
                found
                    .iter()
                    .map(|solution| prefixes::image(symmetry, solution)),
            );
        }
        return Ok(canonical::distinct(images));
    }
    Ok(Vec::new())
}

/// The search for solutions of one length, which the threads share task by task: each prefix
/// in the first tier, then each in the second, and so on.
struct Pass<'a> {
    cube: &'a CubieCube,
    query: &'a Query,
    control: &'a Control,
    length: usize,
    prefixes: Vec<Prefix>,
    tiers: &'static [Tier],
    next: AtomicUsize,
    /// When one solution is wanted, the first task that has one. Those before it are still
    /// finished, so that the answer is the one that a single thread would give.
    first_solved: AtomicUsize,
}

impl<'a> Pass<'a> {
    fn new(
        cube: &'a CubieCube,
        query: &'a Query,
        control: &'a Control,
        length: usize,
        prefixes: Vec<Prefix>,
        tiers: &'static [Tier],
    ) -> Self {
        Self {
            cube,
            query,
            control,
            length,
            prefixes,
            tiers,
            next: 0.into(),
            first_solved: usize::MAX.into(),
        }
    }

    fn run(&self, simd: impl Simd, table: &PruningTable) -> Result<Solutions, Stopped> {
        let work = |_| {
            let mut found = Vec::new();
            let end = self.work(
                &mut DepthFirstSearch::new(simd, table, self.query),
                &mut found,
            );
            (found, end)
        };
        let results = if self.prefixes.len() * self.tiers.len() <= 1 {
            vec![work(0)]
        } else {
            self.control.run_workers(work)
        };
        let (found, ends): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let mut found = found.concat();
        // A single solution is proved shortest even if a limit came right after it.
        if self.query.all || found.is_empty() {
            ends.into_iter().collect::<Result<(), _>>()?;
        }
        found.sort_unstable();
        if !self.query.all {
            found.truncate(1);
        }
        Ok(found.into_iter().map(|(_, solution)| solution).collect())
    }

    /// Does tasks until none is left, and adds each solution with its task's number.
    fn work(
        &self,
        search: &mut DepthFirstSearch<impl Simd>,
        found: &mut Vec<(usize, Vec<FaceTurn>)>,
    ) -> Result<(), Stopped> {
        let mut batches = 0u32;
        loop {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let is_needed = || number < self.first_solved.load(Ordering::Relaxed);
            if number >= self.prefixes.len() * self.tiers.len() || !is_needed() {
                return Ok(());
            }
            let tier = &self.tiers[number / self.prefixes.len()];
            let place = number % self.prefixes.len();
            if place.is_multiple_of(self.prefixes.len().div_ceil(REPORTS)) {
                let done = tier.before + tier.share * place as f64 / self.prefixes.len() as f64;
                report_depth(self.control, self.length, done);
            }
            let on_solution = |solution| {
                found.push((number, solution));
                if self.query.all {
                    return ControlFlow::Continue(());
                }
                self.first_solved.fetch_min(number, Ordering::Relaxed);
                ControlFlow::Break(Ok(()))
            };
            let go_on = || {
                let checked = if batches.is_multiple_of(BATCHES_PER_CHECK) {
                    self.control.check()
                } else {
                    Ok(())
                };
                batches = batches.wrapping_add(1);
                if checked.is_ok() && is_needed() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(checked)
                }
            };
            let prefix = &self.prefixes[place];
            let left = self.length - self.query.metric.length(&prefix.turns);
            let subtree = Subtree {
                cube: self.cube,
                prefix,
                left,
                tier,
            };
            if let ControlFlow::Break(end) = search.run(&subtree, on_solution, go_on) {
                end?;
            }
        }
    }
}
