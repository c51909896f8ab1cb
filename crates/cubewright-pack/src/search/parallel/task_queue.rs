//! The tasks of a search, in the order in which their solutions are listed.
//!
//! A task stays here, unchanged, while a worker has it, and is then replaced in one step by its
//! counts and by the tasks that are left of it. So the queue is a true checkpoint at every moment.

use std::collections::VecDeque;

use crate::search::cover::problem::Move;
use crate::search::cover::subproblem::{Listed, Paths, Subproblem, Work};
use crate::search::resume::State;

/// Workers stop running ahead of the listing once this many moves wait to be analysed or listed.
/// All of them have to be saved after a stop, so there are no more than keep the workers busy.
const WAITING_MOVES_PER_WORKER: usize = 1 << 18;
const MOST_WAITING_MOVES: usize = 1 << 21;

/// How far from the front a task may be taken, which bounds the time to find one.
const REACH: usize = 4096;

/// The most assemblies that a worker takes to analyse at once.
const MOST_TO_ANALYSE: usize = 64;

#[derive(Clone)]
pub(crate) enum Task {
    /// `turns` is how many turns lie between it and a subproblem of the plan.
    Explore { subproblem: Subproblem, turns: u32 },
    /// Assemblies of a branch, each as its moves, that have been neither counted nor taken apart.
    Disassemble {
        branch: usize,
        assemblies: VecDeque<Vec<Move>>,
    },
    /// Solutions that have been counted.
    List(Vec<Listed>),
}

impl Task {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Explore { subproblem, .. } => subproblem.paths.is_empty(),
            Self::Disassemble { assemblies, .. } => assemblies.is_empty(),
            Self::List(listed) => listed.is_empty(),
        }
    }

    fn waiting_moves(&self) -> usize {
        match self {
            Self::Explore { .. } => 0,
            Self::Disassemble { assemblies, .. } => {
                assemblies.iter().map(|moves| stored_size(moves)).sum()
            }
            Self::List(listed) => listed
                .iter()
                .map(|listed| stored_size(&listed.placements))
                .sum(),
        }
    }
}

/// The room that a solution takes, in moves.
pub(crate) fn stored_size(moves: &[Move]) -> usize {
    moves.len() + 16
}

/// What one turn of a worker adds to the counts.
#[derive(Default)]
pub(crate) struct Tally {
    pub distinct: u64,
    pub total: u64,
    pub separable: u64,
    pub max_level: u32,
    pub nodes: u64,
}

struct Entry {
    task: Task,
    worker: Option<usize>,
}

pub(crate) struct TaskQueue {
    entries: VecDeque<Entry>,
    waiting_moves: usize,
    /// The counts so far. What it says is left is out of date.
    pub state: State,
}

impl TaskQueue {
    pub fn new(subproblems: Vec<Subproblem>, unlisted: Vec<Listed>, state: State) -> Self {
        let explore = subproblems.into_iter().map(|subproblem| Task::Explore {
            subproblem,
            turns: 0,
        });
        let tasks = [Task::List(unlisted)]
            .into_iter()
            .chain(explore)
            .filter(|task| !task.is_empty());
        let entries: VecDeque<_> = tasks.map(|task| Entry { task, worker: None }).collect();
        let waiting_moves = entries.iter().map(|entry| entry.task.waiting_moves()).sum();
        Self {
            entries,
            waiting_moves,
            state: State {
                left: None,
                ..state
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Gives the first task that can be done now to one of `workers` workers.
    pub fn take(&mut self, worker: usize, workers: usize, may_list: bool) -> Option<Task> {
        let most_waiting = MOST_WAITING_MOVES.min(workers.saturating_mul(WAITING_MOVES_PER_WORKER));
        let is_ready = |(position, entry): (usize, &Entry)| {
            entry.worker.is_none()
                && match entry.task {
                    Task::Explore { .. } => position == 0 || self.waiting_moves < most_waiting,
                    Task::Disassemble { .. } => true,
                    Task::List(_) => position == 0 && may_list,
                }
        };
        let position = self
            .entries
            .iter()
            .take(REACH)
            .enumerate()
            .position(is_ready)?;
        if let Task::Disassemble { branch, assemblies } = &mut self.entries[position].task {
            let share = (assemblies.len() / (4 * workers)).clamp(1, MOST_TO_ANALYSE);
            if share < assemblies.len() {
                let task = Task::Disassemble {
                    branch: *branch,
                    assemblies: assemblies.drain(..share).collect(),
                };
                self.entries.insert(position, Entry { task, worker: None });
            }
        }
        self.entries[position].worker = Some(worker);
        Some(self.entries[position].task.clone())
    }

    /// Replaces the task that `worker` has.
    pub fn complete(&mut self, worker: usize, tally: &Tally, left: Vec<Task>) {
        let position = self
            .entries
            .iter()
            .position(|entry| entry.worker == Some(worker));
        let position = position.expect("a worker completes only what it took");
        self.waiting_moves -= self
            .entries
            .remove(position)
            .map_or(0, |entry| entry.task.waiting_moves());
        for task in left.into_iter().rev().filter(|task| !task.is_empty()) {
            self.waiting_moves += task.waiting_moves();
            self.entries.insert(position, Entry { task, worker: None });
        }
        let state = &mut self.state;
        state.distinct += tally.distinct;
        state.total += tally.total;
        state.separable = state.separable.saturating_add(tally.separable);
        state.max_level = state.max_level.max(tally.max_level);
        state.nodes = state.nodes.saturating_add(tally.nodes);
    }

    /// How many assemblies wait to be analysed.
    pub fn unanalysed(&self) -> usize {
        let mut count = 0;
        for entry in &self.entries {
            if let Task::Disassemble { assemblies, .. } = &entry.task {
                count += assemblies.len();
            }
        }
        count
    }

    /// The subproblems that are left to explore.
    pub fn subproblems(&self) -> Vec<Subproblem> {
        let mut subproblems = Vec::new();
        for entry in &self.entries {
            if let Task::Explore { subproblem, .. } = &entry.task {
                subproblems.push(subproblem.clone());
            }
        }
        subproblems
    }

    /// All that is left, but for the branches. `pins` gives the number of pins in a branch.
    pub fn work(&self, pins: impl Fn(usize) -> usize) -> Work {
        let mut work = Work::default();
        for entry in &self.entries {
            match &entry.task {
                Task::Explore { subproblem, .. } => work.subproblems.push(subproblem.clone()),
                Task::List(listed) => work.unlisted.extend_from_slice(listed),
                Task::Disassemble { branch, assemblies } => {
                    let mut paths = Paths::default();
                    for moves in assemblies {
                        paths.push(&moves[pins(*branch)..]);
                    }
                    work.subproblems.push(Subproblem {
                        branch: *branch,
                        paths,
                    });
                }
            }
        }
        work
    }
}
