//! Breaks the puzzle's symmetry by orbital branching.
//!
//! Every solution covers a given cell or uses a given piece. So sort those placements into orbits
//! under the group: the n-th branch pins one placement of the n-th orbit and excludes all of the
//! earlier orbits. The symmetries that keep the pin are then broken in the same way. Which cell or
//! piece to take is decided by sampling, with an effort in proportion to the search.

use cubewright_control::{Control, Stopped};

use super::group::{Motions, Symmetries};
use crate::search::cover::problem::{Copies, Move, Problem, bit};
use crate::search::cover::subproblem::{Branch, Subproblem};
use crate::search::tree::batch::{Holes, LANES};
use crate::search::tree::depth_first::check_memory;
use crate::search::tree::sampling::Sampler;

/// Context up a branch costs about as much as this many nodes.
const BRANCH_NODES: f64 = 8.0 * LANES as f64;

/// One batch of samples is allowed for this many batches of search. Samples cost more, as their tables are wider.
/// They also run on one thread, and twice as many hardly give a smaller tree.
const BATCHES_PER_SAMPLE: f64 = 60.0;

/// StopOnExit the symmetry alone is sampled after this many ways of breaking it.
const UNBROKEN_TURN: usize = 4;

/// How many more cells and pieces are compared where a branch is too small to sample.
const GUESSED: usize = 3;

/// The most that a sample may cost to decide when to branch on holes.
const MOST_WORK_FOR_HOLES: u64 = 200_000_000;

/// The most moves that all branches together may pin and exclude.
const MOST_STORED: usize = 1 << 20;

/// Branches that hold at least one solution of every class between them.
pub(crate) struct Branching {
    pub branches: Vec<Branch>,
    /// Estimates.
    pub nodes: f64,
    pub solutions: f64,
}

impl Branching {
    pub fn of_unknown_size(branches: Vec<Branch>) -> Self {
        Self {
            branches,
            nodes: f64::INFINITY,
            solutions: 0.0,
        }
    }
}

/// The branches that one cell or piece gives, each with the group that is left.
#[derive(Default)]
struct Split {
    branches: Vec<Branch>,
    groups: Vec<Motions>,
    /// Whether it is the parent itself, with its symmetry left alone.
    is_unbroken: bool,
    /// The sums of the samples taken, and how many those were.
    nodes: Vec<f64>,
    solutions: f64,
    samples: f64,
}

impl Split {
    fn sample(&mut self, sampler: &mut Sampler) -> Result<(), Stopped> {
        let subproblems: Vec<_> = (0..self.branches.len()).map(Subproblem::whole).collect();
        let sample = sampler.sample(&self.branches, &subproblems)?;
        self.nodes.resize(subproblems.len(), 0.0);
        for (sum, nodes) in self.nodes.iter_mut().zip(&sample.nodes) {
            *sum += nodes;
        }
        self.solutions += sample
            .solutions
            .iter()
            .map(|(_, _, weight)| weight)
            .sum::<f64>();
        self.samples += 1.0;
        Ok(())
    }

    /// The expected nodes, once the symmetry that is left has been broken too, which is never free.
    fn cost(&self) -> f64 {
        let share = |group: Motions| (0.2 + 1.0 / group.len() as f64).min(1.0);
        let cost =
            |(nodes, &group): (&f64, &Motions)| nodes / self.samples * share(group) + BRANCH_NODES;
        self.nodes.iter().zip(&self.groups).map(cost).sum()
    }

    /// The cost without a sample, given that the parent, with this group, has `nodes`. Branching where
    /// the search itself would not is taken to waste some of the gain, and more so with many branches.
    fn guess(&self, nodes: f64, group: Motions) -> f64 {
        let branches = self.branches.len() as f64;
        if self.is_unbroken {
            nodes
        } else {
            nodes * (1.3 + branches / 50.0) / group.len() as f64 + branches * BRANCH_NODES
        }
    }
}

/// Whether to branch early or late on cells that may stay empty.
pub(crate) fn choose_holes(problem: &Problem, control: &Control) -> Result<Holes, Stopped> {
    let sample_work = 3 * problem.placements.cell_count() as u64 * problem.depth() as u64;
    let is_affordable =
        sample_work <= MOST_WORK_FOR_HOLES && check_memory(problem, control).is_ok();
    if problem.max_holes == 0 || !problem.is_feasible || !is_affordable {
        return Ok(Holes::Late);
    }
    let whole = [Branch::default()];
    let mut sampler = Sampler::new(problem, &whole[0], Holes::Late, control);
    let late = sampler
        .sample(&whole, &[Subproblem::whole(0)])?
        .total_nodes();
    sampler.holes = Holes::Early;
    let early = sampler
        .sample(&whole, &[Subproblem::whole(0)])?
        .total_nodes();
    Ok(if early < late {
        Holes::Early
    } else {
        Holes::Late
    })
}

pub(crate) struct Planner<'a> {
    pub problem: &'a Problem<'a>,
    pub symmetries: &'a Symmetries<'a>,
    pub holes: Holes,
    pub control: &'a Control,
    /// The most work left to spend on samples, in the units of [`Sampler::spent`].
    pub effort: u64,
    /// Whether to go on however small the branches are.
    pub is_thorough: bool,
}

impl Planner<'_> {
    pub fn plan(mut self) -> Result<Branching, Stopped> {
        let mut plan = Branching {
            branches: Vec::new(),
            nodes: 0.0,
            solutions: 0.0,
        };
        let mut open =
            std::collections::VecDeque::from([(Branch::default(), self.symmetries.full, None)]);
        let mut room = MOST_STORED;
        while let Some((branch, group, nodes)) = open.pop_front() {
            let is_root = nodes.is_none();
            let is_large = self.is_thorough || nodes > Some(8.0 * BRANCH_NODES);
            let is_worth_it = group != Motions::IDENTITY && self.effort > 0 && is_large;
            if !is_root && !is_worth_it {
                plan.branches.push(branch);
                continue;
            }
            let split = self.best_split(&branch, group, nodes, room)?;
            if is_root && split.samples == 0.0 {
                plan.nodes = f64::INFINITY;
            } else if is_root {
                plan.nodes = split.cost();
                plan.solutions = split.solutions / split.samples;
            }
            let even_share = nodes.unwrap_or(0.0) / split.branches.len() as f64;
            for (index, (child, &group)) in
                split.branches.into_iter().zip(&split.groups).enumerate()
            {
                room = room.saturating_sub(child.pins.len() + child.excluded.len());
                let nodes = match split.nodes.get(index) {
                    Some(sum) => sum / split.samples,
                    None => even_share,
                };
                open.push_back((child, group, Some(nodes)));
            }
        }
        Ok(plan)
    }

    /// `nodes` is the size of the branch if that has been estimated. If not, the result has been
    /// sampled, unless one sample is too much.
    fn best_split(
        &mut self,
        branch: &Branch,
        group: Motions,
        nodes: Option<f64>,
        room: usize,
    ) -> Result<Split, Stopped> {
        let mut sampler = Sampler::new(self.problem, branch, self.holes, self.control);
        self.control.check()?;
        let mut candidates = self.candidates(branch, group, room).into_iter();
        self.control.check()?;
        let unbroken = Split {
            branches: vec![branch.clone()],
            groups: vec![Motions::IDENTITY],
            is_unbroken: true,
            ..Split::default()
        };
        let mut splits = match candidates.next() {
            Some(covers) => vec![self.split(branch, group, &covers), unbroken],
            None => vec![unbroken],
        };
        let batch_cost = sampler.batch_cost() as f64;
        let allowance =
            |nodes: f64| (nodes / LANES as f64 / BATCHES_PER_SAMPLE * batch_cost) as u64;
        let budget = |nodes: f64| allowance(nodes).min(self.effort / 2);
        let two_samples = 2 * sampler.batch_cost() * self.problem.depth() as u64;

        if nodes.map_or(self.effort, budget) >= two_samples {
            splits[0].sample(&mut sampler)?;
            // Half of the budget goes on a first look at as many as possible, the likeliest first.
            let mut lowest = splits[0].cost();
            let mut tried = 1;
            while 2 * sampler.spent < budget(lowest) {
                if tried != UNBROKEN_TURN
                    && let Some(covers) = candidates.next()
                {
                    splits.insert(tried, self.split(branch, group, &covers));
                }
                let Some(split) = splits.get_mut(tried) else {
                    break;
                };
                split.sample(&mut sampler)?;
                lowest = lowest.min(split.cost());
                tried += 1;
            }
            splits.truncate(tried);
            // The rest goes on knock-out rounds.
            loop {
                splits.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
                splits.truncate(splits.len().div_ceil(2));
                if splits.len() == 1 || sampler.spent >= budget(splits[0].cost()) {
                    break;
                }
                for split in &mut splits {
                    split.sample(&mut sampler)?;
                }
            }
        } else if let Some(nodes) = nodes.filter(|_| !self.is_thorough) {
            splits.extend(
                candidates
                    .take(GUESSED)
                    .map(|covers| self.split(branch, group, &covers)),
            );
            splits.sort_by(|a, b| a.guess(nodes, group).total_cmp(&b.guess(nodes, group)));
        }
        self.effort = self
            .effort
            .saturating_sub(sampler.spent + 16 * sampler.batch_cost());
        Ok(splits.swap_remove(0))
    }

    /// The live placements of some cells and single pieces, no two of them symmetric, the likeliest first.
    fn candidates(&self, branch: &Branch, group: Motions, room: usize) -> Vec<Vec<Move>> {
        const MOST: usize = 48;
        let problem = self.problem;
        let symmetries = self.symmetries;
        let Some(node) = problem
            .node_after(&branch.pins)
            .filter(|_| group != Motions::IDENTITY)
        else {
            return Vec::new();
        };
        // For each cell and then each kind: the size of its orbit, if it is the first of that and must be covered.
        let cells = problem.cell_count();
        let orbit_size = |item: usize| {
            let image = |motion| match item.checked_sub(cells) {
                None => Some(symmetries.cell(motion, item)),
                Some(kind) => symmetries.kind(motion, kind).map(|kind| cells + kind),
            };
            let is_open = match item.checked_sub(cells) {
                None => !problem.may_stay_empty(item) && !bit(&node, item),
                Some(kind) => {
                    problem.copies[kind] == Copies::ONE
                        && problem.counters[kind].is_some_and(|c| !bit(&node, c.full_bit))
                }
            };
            (is_open && group.iter().all(|motion| image(motion) >= Some(item)))
                .then(|| group.len() / group.filter(|motion| image(motion) == Some(item)).len())
        };
        let mut items: Vec<_> = (0..cells + problem.copies.len())
            .map(|item| orbit_size(item).map(|size| (size, Vec::new())))
            .collect();
        for placement in problem.live(&node, &branch.excluded) {
            let covered = problem
                .placements
                .cells(placement as usize)
                .iter()
                .map(|&cell| cell as usize);
            for item in covered.chain([cells + problem.placements.kind(placement as usize)]) {
                if let Some((_, covers)) = &mut items[item] {
                    covers.push(placement);
                }
            }
        }
        // An item that the whole group keeps breaks all of its symmetry at once.
        let mut items: Vec<_> = items.into_iter().flatten().collect();
        items.retain(|(size, covers)| {
            let branches = (covers.len() * size).div_ceil(group.len());
            let excluded = covers.len() * (size - 1);
            branches * (branch.excluded.len() + branch.pins.len() + excluded + 64) <= room
        });
        items.sort_by_key(|(size, covers)| covers.len() * size.pow(3));
        items
            .into_iter()
            .take(MOST)
            .map(|(_, covers)| covers)
            .collect()
    }

    fn split(&self, branch: &Branch, group: Motions, covers: &[Move]) -> Split {
        let mut split = Split::default();
        let mut excluded = branch.excluded.clone();
        let mut is_done = vec![false; covers.len()];
        for (index, &pin) in covers.iter().enumerate() {
            if is_done[index] {
                continue;
            }
            excluded.sort_unstable();
            excluded.dedup();
            let pins = [&branch.pins[..], &[pin]].concat();
            split.branches.push(Branch {
                pins,
                excluded: excluded.clone(),
                start: None,
            });
            split.groups.push(self.symmetries.stabiliser(group, pin));
            for image in group
                .iter()
                .filter_map(|motion| self.symmetries.image(motion, pin))
            {
                match covers.binary_search(&image) {
                    // It clashes with every later pin, so need not be excluded.
                    Ok(index) => is_done[index] = true,
                    Err(_) => excluded.push(image),
                }
            }
        }
        split
    }
}
