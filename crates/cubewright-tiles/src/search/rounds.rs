//! Runs walks and growers on any number of threads, with the same results in the same order.
//!
//! The work goes in rounds. In a round each job gets a fixed number of nodes, whichever thread takes
//! it. Between rounds, on one thread, the finds are handed over in the order of the jobs and the
//! jobs are split. Nothing depends on the clock or on which job ends first.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cubewright_control::{Control, Progress, Stopped};
use rustc_hash::FxHashSet;

use super::classes::Classes;
use super::grow::Grower;
use super::order::Estimate;
use super::pool::Lie;
use super::walk::{Pause, Walk};
use crate::puzzle::Count;

/// The nodes of one job in one round: a few milliseconds.
const TURN_NODES: u64 = 1 << 17;
/// The most jobs of each sort.
const MAX_JOBS: usize = 64;
/// Large shapes get fewer jobs, so that their faces together stay under this.
const MAX_FACES_IN_JOBS: usize = 50_000;
/// A walk's turn also ends when its solutions hold this many tiles.
const MAX_TILES_IN_TURN: usize = 1 << 16;
/// Growers retire once the solutions listed hold this many tiles, since all must be remembered.
const MAX_TILES_REMEMBERED: usize = 1 << 22;
/// Walks are not expected to finish a tree with more nodes.
const HOPELESS_NODES: f64 = 1e11;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Count,
    /// One solution; the same that a longer listing starts with.
    First,
    List,
}

enum Job<'a> {
    Walk(Walk<'a>),
    Grow(Box<Grower<'a>>),
}

/// What one job did in one round.
#[derive(Default)]
struct Turn {
    /// The lowest solutions of their classes, unless the goal is to count.
    found: Vec<Vec<Lie>>,
    count: Count,
    is_finished: bool,
}

pub(super) struct Rounds<'a> {
    pub classes: &'a Classes<'a>,
    /// The faces in the order of the walks.
    pub order: &'a [usize],
    pub estimate: Estimate,
    pub goal: Goal,
    pub max_nodes: u64,
    pub shared_bytes: usize,
}

impl<'a> Rounds<'a> {
    /// Hands `on_class` the lowest solution of each class once. The count is of those handed over.
    pub(super) fn run(
        &self,
        walk: Walk<'a>,
        grower: Option<Grower<'a>>,
        control: &Control,
        mut on_class: impl FnMut(&[Lie]) -> ControlFlow<()>,
    ) -> Count {
        let mut jobs: Vec<Job> = grower
            .map(|grower| Job::Grow(Box::new(grower)))
            .into_iter()
            .chain([Job::Walk(walk)])
            .collect();
        let mut count = Count::default();
        let mut listed = FxHashSet::default();
        let mut farthest = 0;
        loop {
            count.stopped = control
                .check()
                .and_then(|()| self.check_memory(&jobs, listed.len(), control))
                .err();
            if count.stopped.is_some() || count.nodes >= self.max_nodes {
                return count;
            }
            let turns = self.round(&mut jobs, control);
            let has_growers = matches!(jobs[0], Job::Grow(_));
            for turn in &turns {
                count.add(&turn.count);
                for solution in &turn.found {
                    if listed.contains(solution) {
                        continue;
                    }
                    if has_growers {
                        listed.insert(solution.clone());
                    }
                    count.distinct += 1;
                    count.total += self.classes.size_if_lowest(solution).unwrap_or(0);
                    if on_class(solution).is_break() {
                        return count;
                    }
                }
            }
            let mut is_finished = turns.iter().map(|turn| turn.is_finished);
            jobs.retain(|_| is_finished.next() != Some(true));
            if listed.len() * self.order.len() >= MAX_TILES_REMEMBERED {
                jobs.retain(|job| matches!(job, Job::Walk(_)));
            }
            if !matches!(jobs.last(), Some(Job::Walk(_))) {
                return Count {
                    complete: true,
                    ..count
                };
            }
            control.report(|| self.progress(&jobs, &count));
            jobs = self.multiplied(jobs, &mut farthest);
        }
    }

    /// The turns of the first jobs: of all, unless the answer or a stop came before the later ones.
    fn round(&self, jobs: &mut [Job], control: &Control) -> Vec<Turn> {
        let threads = control.threads().min(jobs.len());
        let queue = Mutex::new(jobs.iter_mut().enumerate());
        let last_needed = AtomicUsize::new(usize::MAX);
        let work = |_| {
            let mut turns = Vec::new();
            while control.check().is_ok() {
                let next = queue.lock().expect("no job panics").next();
                let Some((index, job)) =
                    next.filter(|(index, _)| *index <= last_needed.load(Ordering::Relaxed))
                else {
                    break;
                };
                let turn = self.turn(job);
                if self.goal == Goal::First && !turn.found.is_empty() {
                    last_needed.fetch_min(index, Ordering::Relaxed);
                }
                turns.push((index, turn));
            }
            turns
        };
        let mut turns: Vec<_> = control
            .clone()
            .with_threads(threads)
            .run_workers(work)
            .into_iter()
            .flatten()
            .collect();
        turns.sort_unstable_by_key(|(index, _)| *index);
        turns
            .into_iter()
            .enumerate()
            .take_while(|(place, (index, _))| place == index)
            .map(|(_, (_, turn))| turn)
            .collect()
    }

    fn turn(&self, job: &mut Job) -> Turn {
        let mut turn = Turn::default();
        match job {
            Job::Grow(grower) => {
                grower.nodes = 0;
                if let Some(by_face) = grower.run(TURN_NODES) {
                    turn.found.push(
                        self.classes.lowest(
                            &self
                                .order
                                .iter()
                                .map(|&face| by_face[face])
                                .collect::<Vec<_>>(),
                        ),
                    );
                }
                turn.count.nodes = grower.nodes;
            }
            Job::Walk(walk) => {
                walk.nodes = 0;
                let mut solution = Vec::new();
                let mut tiles = 0;
                while tiles < MAX_TILES_IN_TURN {
                    let pause = walk.run(TURN_NODES);
                    if pause != Pause::Solution {
                        turn.is_finished = pause == Pause::Finished;
                        break;
                    }
                    solution.clear();
                    solution.extend(walk.solution());
                    tiles += solution.len();
                    match (self.classes.size_if_lowest(&solution), self.goal) {
                        (None, _) => {}
                        (Some(size), Goal::Count) => turn.count.add(&Count {
                            distinct: 1,
                            total: size,
                            ..Count::default()
                        }),
                        (Some(_), Goal::List) => turn.found.push(solution.clone()),
                        (Some(_), Goal::First) => {
                            turn.found.push(solution);
                            break;
                        }
                    }
                }
                turn.count.nodes = walk.nodes;
            }
        }
        turn
    }

    /// Doubles the jobs up to their limits. Growers come first, and multiply only when they are stuck.
    fn multiplied(&self, jobs: Vec<Job<'a>>, farthest: &mut usize) -> Vec<Job<'a>> {
        let mut growers = Vec::new();
        let mut walks = Vec::new();
        for job in jobs {
            match job {
                Job::Grow(grower) => growers.push(grower),
                Job::Walk(walk) => walks.push(walk),
            }
        }
        let most = (MAX_FACES_IN_JOBS / self.order.len()).clamp(2, MAX_JOBS);
        // The sort of job that is less likely to end the search gets an eighth of the work.
        let few_solutions = self.estimate.solutions < 1.0;
        let most_growers = if few_solutions {
            most.div_ceil(8)
        } else {
            most
        };
        if let Some(leader) = (0..growers.len())
            .rev()
            .max_by_key(|&index| growers[index].reached())
        {
            let reached = growers[leader].reached();
            if reached <= *farthest {
                for _ in growers.len()..most_growers.min(2 * growers.len()) {
                    let fork = growers[leader].fork();
                    growers.push(Box::new(fork));
                }
            }
            *farthest = reached.max(*farthest);
        }
        let is_hopeless =
            !growers.is_empty() && !few_solutions && self.estimate.nodes > HOPELESS_NODES;
        let most_walks = if is_hopeless {
            growers.len().div_ceil(8)
        } else {
            most
        };
        let room = most_walks.saturating_sub(walks.len());
        let halves: Vec<_> = walks
            .iter_mut()
            .filter_map(Walk::split)
            .take(room)
            .collect();
        growers
            .into_iter()
            .map(Job::Grow)
            .chain(walks.into_iter().chain(halves).map(Job::Walk))
            .collect()
    }

    fn check_memory(
        &self,
        jobs: &[Job],
        remembered: usize,
        control: &Control,
    ) -> Result<(), Stopped> {
        let of_job = |job: &Job| match job {
            Job::Walk(walk) => walk.bytes(),
            Job::Grow(_) => 16 * self.order.len(),
        };
        let bytes = || {
            self.shared_bytes
                + jobs.iter().map(of_job).sum::<usize>()
                + remembered * (4 * self.order.len() + 48)
        };
        if control
            .memory_limit()
            .is_some_and(|limit| bytes() as u64 > limit)
        {
            Err(Stopped::MemoryLimit)
        } else {
            Ok(())
        }
    }

    fn progress(&self, jobs: &[Job], count: &Count) -> Progress {
        let mut share_left = 0.0;
        let mut farthest = None;
        for job in jobs {
            match job {
                Job::Walk(walk) => share_left += walk.share_left(),
                Job::Grow(grower) => farthest = farthest.max(Some(grower.reached())),
            }
        }
        let task = if self.goal == Goal::Count {
            "counting"
        } else {
            "solving"
        };
        let progress = Progress::new(task)
            .with_fraction(1.0 - share_left)
            .with_found(count.distinct.into());
        match farthest.filter(|_| count.distinct == 0) {
            Some(faces) => {
                progress.with_detail(format!("{faces} of {} faces fit so far", self.order.len()))
            }
            None => progress,
        }
    }
}
