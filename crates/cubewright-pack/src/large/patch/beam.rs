//! Covering a patch by beam search.
//!
//! Partial covers with equally many cells left compete, and only the most promising go on. A
//! depth-first search would spend nearly all its time below early choices that are plainly poor.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashSet;
use twox_hash::XxHash3_64;

use super::candidates::Patch;
use super::entropy::{Entropy, Scaler};
use super::partial::Partial;
use crate::large::effort::{Effort, Failure};
use crate::large::layout::stock::Stock;

/// With room for more pieces than this the beam is narrower: states cost more, and few die yet.
const WIDEST_AT_PIECES: usize = 14;
const ROOT: Link = Link {
    parent: u32::MAX,
    candidate: u32::MAX,
};

/// How the score of a partial cover is measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    /// See [`Partial::roominess`].
    Roominess,
    /// Far sharper, and some ten times the work.
    Entropy,
}

impl Measure {
    /// So many candidates are tried for each place in the beam.
    fn branches(self) -> usize {
        match self {
            Self::Roominess => 6,
            Self::Entropy => 2,
        }
    }
}

/// What a search is to do.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// It builds on the cells below this number, and on the other required ones only when it must.
    pub inner: usize,
    /// It ends when no more than so many required cells are left.
    pub left: usize,
    /// The most partial covers in a level.
    pub width: usize,
    pub measure: Measure,
    /// About the most bytes to use.
    pub memory: usize,
}

/// How a search of a patch ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// These candidates, in the order of their choice, reach the aim.
    Covered(Vec<usize>),
    /// Nothing was left untried.
    Impossible,
    Unknown,
}

/// The last candidate of a partial cover, and where the ones before it are in [`Beam::trail`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Link {
    parent: u32,
    candidate: u32,
}

#[derive(Default)]
struct State {
    link: Link,
    /// The same for partial covers that use the same cells and kinds.
    key: u64,
    /// The sum of its candidates' merits.
    merit: i64,
    partial: Partial,
    entropy: Entropy,
}

/// The best partial covers so far with some number of cells left.
#[derive(Default)]
struct Level {
    states: Vec<State>,
    /// The score and the position of each state, the worst on top.
    ranking: BinaryHeap<Reverse<(i64, usize)>>,
    seen: FxHashSet<u64>,
}

impl Level {
    fn best(&self) -> Option<Link> {
        self.ranking
            .iter()
            .min()
            .map(|&Reverse((_, best))| self.states[best].link)
    }
}

struct Beam<'a> {
    patch: &'a Patch,
    aim: Aim,
    /// The most states in a level, and the most candidates tried on a state, from the level in hand.
    width: usize,
    branches: usize,
    /// By the number of required cells left.
    levels: BTreeMap<usize, Level>,
    trail: Vec<Link>,
    scaler: Scaler,
    /// States to reuse for their buffers.
    spare: Vec<State>,
    /// How many more states the memory allows.
    room: isize,
    is_exhaustive: bool,
}

/// Searches an indexed patch.
pub(crate) fn cover(
    patch: &Patch,
    aim: Aim,
    stock: &mut Stock,
    effort: &mut Effort,
) -> Result<Ending, Failure> {
    let mut root = State {
        link: ROOT,
        partial: Partial::new(patch),
        ..State::default()
    };
    if root.partial.is_dead() {
        return Ok(Ending::Impossible);
    }
    let mut scaler = Scaler::default();
    if aim.measure == Measure::Entropy {
        let steps;
        (root.entropy, steps) = scaler.start(&root.partial, patch);
        effort.spend(steps)?;
    }
    // Each place in the beam also leaves a link at every level.
    let room = aim.memory / (8 * patch.words() + 12 * patch.required + 2 * size_of::<State>());
    let widest_at = WIDEST_AT_PIECES * patch.mean_volume();
    let width_at = |left: usize| {
        (aim.width.min(room / 2) * widest_at)
            .div_ceil(left.max(widest_at))
            .max(1)
    };
    let mut beam = Beam {
        patch,
        aim,
        width: 0,
        branches: 0,
        levels: BTreeMap::new(),
        trail: Vec::new(),
        scaler,
        spare: Vec::new(),
        room: room as isize,
        is_exhaustive: true,
    };
    let first = Level {
        states: vec![root],
        ranking: [Reverse((0, 0))].into(),
        seen: FxHashSet::default(),
    };
    beam.levels.insert(patch.required, first);
    while let Some((left, level)) = beam.levels.pop_last() {
        beam.width = width_at(left);
        beam.branches = (aim.measure.branches() * beam.width / level.states.len().max(1))
            .max(aim.measure.branches());
        for Reverse((_, position)) in level.ranking.into_sorted_vec() {
            beam.branch(&level.states[position], left, stock, effort)?;
        }
        beam.room += level.states.len() as isize;
        beam.spare.extend(level.states);
        if let Some(link) = beam
            .levels
            .range(..=aim.left)
            .find_map(|(_, level)| level.best())
        {
            let mut chosen: Vec<_> = beam.chosen(link).collect();
            chosen.reverse();
            return Ok(Ending::Covered(chosen));
        }
    }
    Ok(if beam.is_exhaustive {
        Ending::Impossible
    } else {
        Ending::Unknown
    })
}

impl Beam<'_> {
    /// The candidates of a partial cover, the latest first.
    fn chosen(&self, link: Link) -> impl Iterator<Item = usize> + '_ {
        let links = std::iter::successors(Some(link), |link| {
            self.trail.get(link.parent as usize).copied()
        });
        links
            .take_while(|&link| link != ROOT)
            .map(|link| link.candidate as usize)
    }

    /// Offers the likeliest ways to cover the cell of `parent` that has the fewest.
    fn branch(
        &mut self,
        parent: &State,
        left: usize,
        stock: &mut Stock,
        effort: &mut Effort,
    ) -> Result<(), Failure> {
        let patch = self.patch;
        let used = || {
            self.chosen(parent.link)
                .map(|index| &patch.candidates[index])
        };
        for candidate in used() {
            stock.take(candidate.kind, candidate.optional);
        }
        let fitting = parent
            .partial
            .options(parent.partial.tightest(self.aim.inner), patch);
        let mut options: Vec<_> = fitting
            .filter(|&index| {
                stock.allows(
                    patch.candidates[index].kind,
                    patch.candidates[index].optional,
                )
            })
            .map(|index| (index, stock.is_last(patch.candidates[index].kind)))
            .collect();
        for candidate in used() {
            stock.put_back(candidate.kind, candidate.optional);
        }
        effort.spend(64 + 8 * options.len() + patch.required)?;

        if options.len() > self.branches {
            self.is_exhaustive = false;
            options.sort_by_cached_key(|&(index, _)| match self.aim.measure {
                Measure::Roominess => {
                    parent.partial.waste(index, patch) - patch.candidates[index].merit
                }
                Measure::Entropy => {
                    -4 * parent.entropy.likelihood(index, patch) - patch.candidates[index].merit
                }
            });
            options.truncate(self.branches);
        }
        self.trail.push(parent.link);
        options.into_iter().try_for_each(|(candidate, is_last)| {
            effort.spend(self.offer(parent, left, candidate, is_last))
        })
    }

    /// Adds a candidate to `parent`, whose link ends the trail, and keeps the result if it is among
    /// the best. Returns the steps that this took.
    fn offer(
        &mut self,
        parent: &State,
        left: usize,
        candidate: usize,
        is_last_copy: bool,
    ) -> usize {
        let patch = self.patch;
        let hash = |number: u64| XxHash3_64::oneshot(&number.to_le_bytes());
        let terms = patch.cells(candidate).iter().map(|&cell| hash(cell.into()));
        let key = terms
            .chain([hash(!(patch.candidates[candidate].kind as u64))])
            .fold(parent.key, u64::wrapping_add);
        let level = self
            .levels
            .entry(left - patch.required_cells(candidate).len())
            .or_default();
        let mut steps = 32;
        if !level.seen.insert(key) {
            return steps;
        }
        let mut child = self.spare.pop().unwrap_or_default();
        steps += child
            .partial
            .extend(&parent.partial, candidate, is_last_copy, patch);
        if child.partial.is_dead() {
            self.spare.push(child);
            return steps;
        }
        child.link = Link {
            parent: self.trail.len() as u32 - 1,
            candidate: candidate as u32,
        };
        child.key = key;
        child.merit = parent.merit + i64::from(patch.candidates[candidate].merit);
        let score = child.merit.saturating_add(match self.aim.measure {
            Measure::Roominess => child.partial.roominess(),
            Measure::Entropy => {
                let before = (&parent.partial, &parent.entropy);
                steps += self.scaler.follow(
                    &mut child.entropy,
                    before,
                    candidate,
                    &child.partial,
                    patch,
                );
                child.entropy.score()
            }
        });

        if level.states.is_empty() || (level.states.len() < self.width && self.room > 0) {
            level.ranking.push(Reverse((score, level.states.len())));
            level.states.push(child);
            self.room -= 1;
            return steps;
        }
        self.is_exhaustive = false;
        if let Some(mut worst) = level.ranking.peek_mut().filter(|worst| worst.0.0 < score) {
            worst.0.0 = score;
            std::mem::swap(&mut level.states[worst.0.1], &mut child);
        }
        self.spare.push(child);
        steps
    }
}
