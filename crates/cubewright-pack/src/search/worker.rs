//! One thread's turns at exploring, and at taking assemblies apart.
//!
//! In a listing, where a turn ends and how the rest is split depend on the task alone, never on
//! timing. That is what makes the order the same with any number of threads.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::time::Duration;

use cubewright_control::{Control, Stopped};

use super::agenda::{Tally, Task, stored_size};
use super::branch::{Branch, Job, Listed};
use super::classes::{Class, Classifier};
use super::crew::Signals;
use super::explorer::Explorer;
use super::problem::Move;
use super::run::Setting;
use crate::disassembly::Analyser;
use crate::{Cell, Verdict};

/// The work between two looks at the clock, and for checking one piece of a solution.
const CHECK_WORK: u64 = 500_000;
const WORK_PER_SOLVED_MOVE: u64 = 16;

/// A count hands in its work only for checkpoints and progress, so its turns are this much longer.
const COUNTING_TURNS: u64 = 6;

/// A listing stops splitting its jobs this many turns from the plan, lest an endless one fill the memory.
const MOST_SPLITS: u32 = 48;

/// A turn keeps up to this many moves of solutions. The first turns keep fewer, to answer sooner.
const MOST_KEPT_BITS: u32 = 17;

/// Judging is handed in after this time.
const JUDGING_TURN: Duration = Duration::from_millis(100);

/// What became of a task.
#[derive(Default)]
pub(super) struct Turn {
    pub tally: Tally,
    pub left: Vec<Task>,
    pub stopped: Option<Stopped>,
}

pub(super) struct Worker<'a> {
    setting: &'a Setting<'a>,
    branches: &'a [Branch],
    signals: &'a Signals,
    /// The caller's, and also stopped when the run is over.
    control: Control,
    is_listing: bool,
    explorer: Explorer<'a>,
    classifier: Classifier<'a>,
    analyser: Option<Analyser>,
    /// The pieces of the assembly last judged, most of which the next one has too.
    judged: Vec<(Move, Vec<Cell>)>,
    /// The least assembly so far that does not come apart.
    locked: Option<Vec<Move>>,
}

impl<'a> Worker<'a> {
    pub fn new(
        setting: &'a Setting<'a>,
        branches: &'a [Branch],
        signals: &'a Signals,
        is_listing: bool,
        judging_memory: u64,
    ) -> Self {
        let Setting {
            search,
            problem,
            symmetries,
            starts,
            holes,
            ..
        } = *setting;
        let explorer = Explorer::new(problem, holes, search.tuning);
        let classifier = Classifier::new(problem, symmetries, starts);
        let analyser = search
            .disassembly
            .then(|| Analyser::new(problem.puzzle, judging_memory));
        let control = setting
            .control
            .clone()
            .with_extra_switch(signals.over.clone());
        Self {
            setting,
            branches,
            signals,
            control,
            is_listing,
            explorer,
            classifier,
            analyser,
            judged: Vec::new(),
            locked: None,
        }
    }

    pub fn into_locked(self) -> Option<Vec<Move>> {
        self.locked
    }

    pub fn take_turn(&mut self, task: Task) -> Turn {
        match task {
            Task::Explore { job, turns } => self.explore(&job, turns),
            Task::Judge { branch, assemblies } => self.judge(branch, assemblies),
            Task::List(_) => Turn {
                left: vec![task],
                ..Turn::default()
            },
        }
    }

    fn explore(&mut self, job: &Job, turns: u32) -> Turn {
        let branch = &self.branches[job.branch];
        self.explorer.begin(branch, job);
        self.classifier.enter(branch);
        // Setting up must stay a small part of a turn.
        let turn_work = self.setting.search.tuning.turn * (1 + self.explorer.work() / 2_000_000);
        let most_work = if self.is_listing {
            turn_work
        } else {
            COUNTING_TURNS * turn_work
        };
        let most_kept = 1 << turns.saturating_mul(4).min(MOST_KEPT_BITS);

        let mut turn = Turn::default();
        let mut listed = Vec::new();
        let mut assemblies = VecDeque::new();
        let mut path = Vec::new();
        let mut kept = 0;
        let mut solution_work = 0;
        let mut next_check = 0;
        let mut is_shared = self.is_listing && turns < MOST_SPLITS;
        while !self.explorer.is_done() {
            turn.tally.nodes += self.explorer.step() as u64;
            while self.explorer.pop_solution(&mut path) {
                solution_work += WORK_PER_SOLVED_MOVE * path.len() as u64;
                let Some(class) = self.classifier.classify(&path) else {
                    continue;
                };
                if self.analyser.is_some() && self.is_wanted(&class) {
                    kept += stored_size(&path);
                    assemblies.push_back(path.clone());
                } else {
                    count(&class, &mut turn.tally);
                    kept += self.list(&class, None, &mut listed) * stored_size(&path);
                }
            }
            let work = self.explorer.work() + solution_work;
            if work >= most_work || kept >= most_kept {
                break;
            }
            if work >= next_check {
                next_check = work + CHECK_WORK;
                turn.stopped = self.control.check().err();
                if turn.stopped.is_some() {
                    break;
                }
                if !self.is_listing && work >= turn_work / 32 && self.is_needed_elsewhere() {
                    break;
                }
            }
        }
        is_shared |= !self.is_listing && self.is_needed_elsewhere();
        turn.left = vec![
            Task::List(listed),
            Task::Judge {
                branch: job.branch,
                assemblies,
            },
        ];
        let turns = turns.saturating_add(1);
        turn.left.extend(
            self.explorer
                .rest(is_shared)
                .map(|job| Task::Explore { job, turns }),
        );
        turn
    }

    fn is_needed_elsewhere(&self) -> bool {
        self.signals.is_hungry.load(Ordering::Relaxed) && self.explorer.can_share()
    }

    fn is_wanted(&self, class: &Class) -> bool {
        class.is_distinct || (self.is_listing && self.setting.search.symmetric)
    }

    /// Adds what a listing wants of the class last classified, and returns how many solutions that is.
    fn list(&mut self, class: &Class, level: Option<Vec<u32>>, listed: &mut Vec<Listed>) -> usize {
        if !self.is_listing || !self.is_wanted(class) {
            0
        } else if self.setting.search.symmetric {
            let with_level = |placements| Listed {
                placements,
                level: level.clone(),
            };
            listed.extend(self.classifier.images().into_iter().map(with_level));
            class.size
        } else {
            listed.push(Listed {
                placements: self.classifier.solution().to_vec(),
                level,
            });
            1
        }
    }

    fn judge(&mut self, branch: usize, mut assemblies: VecDeque<Vec<Move>>) -> Turn {
        self.classifier.enter(&self.branches[branch]);
        let control = self.setting.control;
        let mut turn = Turn::default();
        let mut listed = Vec::new();
        let end = control.elapsed() + JUDGING_TURN;
        while let Some(moves) = assemblies.front() {
            if let Some(class) = self.classifier.classify(moves) {
                match self.level() {
                    Err(stopped) => {
                        turn.stopped = Some(stopped);
                        break;
                    }
                    Ok(Some(level)) => {
                        turn.tally.separable += u64::from(class.is_distinct);
                        turn.tally.max_level = turn.tally.max_level.max(level[0]);
                        self.list(&class, Some(level), &mut listed);
                    }
                    Ok(None)
                        if self
                            .locked
                            .as_deref()
                            .is_none_or(|least| self.classifier.solution() < least) =>
                    {
                        self.locked = Some(self.classifier.solution().to_vec());
                    }
                    Ok(None) => {}
                }
                count(&class, &mut turn.tally);
            }
            assemblies.pop_front();
            if !listed.is_empty() || control.elapsed() >= end {
                break;
            }
        }
        turn.left = vec![Task::List(listed), Task::Judge { branch, assemblies }];
        turn
    }

    /// The level of the assembly last classified, if it comes apart. A count needs only its first number.
    fn level(&mut self) -> Result<Option<Vec<u32>>, Stopped> {
        let (Some(analyser), control) = (&mut self.analyser, &self.control) else {
            return Ok(None);
        };
        let problem = self.setting.problem;
        let placements = self.classifier.solution();
        if self.is_listing {
            return Ok(
                match analyser.analyse(&problem.solution(placements), control)? {
                    Verdict::Apart(disassembly) => Some(disassembly.level().to_vec()),
                    Verdict::Locked(_) => None,
                },
            );
        }
        self.judged
            .resize(placements.len(), (Move::MAX, Vec::new()));
        for (judged, &placement) in self
            .judged
            .iter_mut()
            .zip(placements)
            .filter(|(judged, new)| judged.0 != **new)
        {
            *judged = (placement, problem.cells_of(placement));
        }
        let entry = |placement: Move| {
            problem.puzzle.kinds()[problem.placements.kind(placement as usize)].entries[0]
        };
        let pieces = self
            .judged
            .iter()
            .map(|(placement, cells)| (entry(*placement), &cells[..]));
        Ok(analyser
            .first_level(pieces, control)?
            .map(|moves| vec![moves]))
    }
}

fn count(class: &Class, tally: &mut Tally) {
    tally.distinct += u64::from(class.is_distinct);
    tally.total += class.size as u64;
}
