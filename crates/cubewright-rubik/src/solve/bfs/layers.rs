//! Breadth-first layers: the positions at one distance, as a sorted array without duplicates.

use cubewright_control::{Control, Stopped};

use super::sort::{CHUNK, sort};
use crate::Metric;
use crate::model::canonical;
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::solve::parallel::for_each_task;
use crate::solve::query::Query;
use crate::solve::representative;
use crate::tables::available_memory;

/// The positions that one task expands, in a few milliseconds.
pub(crate) const TASK_POSITIONS: usize = 2048;

/// The memory that a search may use when the caller sets no limit, if the machine has as much.
const DEFAULT_MEMORY: u64 = 2 << 30;
/// What is kept back from the limit for the program itself, its stacks and its small tables.
const RESERVED_MEMORY: u64 = 24_000_000;

/// A position and a turn that leads to it from the layer before, in five bits a piece.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u128);

impl Entry {
    const TURN_BITS: u32 = 5;
    const NO_TURN: u128 = (1 << Self::TURN_BITS) - 1;
    /// Fills unused room, and sorts after every position.
    const VACANT: Self = Self(u128::MAX);

    #[inline]
    pub(crate) fn new(cube: &CubieCube, last: Option<FaceTurn>) -> Self {
        let corners = (0..8).fold(0u64, |bits, i| {
            bits << 5 | u64::from(cube.corners[i] << 2 | cube.twists[i])
        });
        let edges = (0..12).fold(0u64, |bits, i| {
            bits << 5 | u64::from(cube.edges[i] << 1 | cube.flips[i])
        });
        let position = u128::from(corners) << 64 | u128::from(edges);
        Self(position << Self::TURN_BITS | last.map_or(Self::NO_TURN, |turn| turn.index() as u128))
    }

    /// The same entry for all symmetric images of `cube`, each seen through `view`.
    #[inline]
    pub(crate) fn of_class(
        cube: &CubieCube,
        last: FaceTurn,
        view: impl Fn(CubieCube) -> CubieCube,
    ) -> Self {
        representative::choices(cube)
            .map(|symmetry| Self::new(&view(symmetry.conjugate(cube)), Some(symmetry.turn(last))))
            .min()
            .expect("some symmetry is chosen")
    }

    #[inline]
    fn position(self) -> u128 {
        self.0 >> Self::TURN_BITS
    }

    #[inline]
    pub(crate) fn cube(self) -> CubieCube {
        let corner = |i: usize| ((self.position() >> 64) as u64 >> (5 * (7 - i))) as u8 & 31;
        let edge = |i: usize| (self.position() as u64 >> (5 * (11 - i))) as u8 & 31;
        CubieCube {
            corners: std::array::from_fn(|i| corner(i) >> 2),
            twists: std::array::from_fn(|i| corner(i) & 3),
            edges: std::array::from_fn(|i| edge(i) >> 1),
            flips: std::array::from_fn(|i| edge(i) & 1),
        }
    }

    /// Whether `turn` might lead further from the start.
    #[inline]
    pub(crate) fn may_take(self, metric: Metric, turn: FaceTurn) -> bool {
        let last = self.0 & Self::NO_TURN;
        last == Self::NO_TURN
            || !canonical::cancels(metric, FaceTurn::from_index(last as usize), turn)
    }
}

#[inline]
pub(crate) fn contains(layer: &[Entry], cube: &CubieCube) -> bool {
    let wanted = Entry::new(cube, None).position();
    layer
        .binary_search_by_key(&wanted, |entry| entry.position())
        .is_ok()
}

/// The bytes that layers may take under the memory limit of `control`.
pub(crate) fn budget(control: &Control) -> u64 {
    let default =
        || available_memory().map_or(DEFAULT_MEMORY, |available| available.min(DEFAULT_MEMORY));
    control
        .memory_limit()
        .unwrap_or_else(default)
        .saturating_sub(RESERVED_MEMORY)
}

/// The layers at each distance from some starting positions.
pub(crate) struct Layers {
    metric: Metric,
    steps: Vec<FaceTurn>,
    layers: Vec<Vec<Entry>>,
}

impl Layers {
    pub(crate) fn new(starts: &[CubieCube], query: &Query) -> Self {
        let mut first: Vec<_> = starts.iter().map(|cube| Entry::new(cube, None)).collect();
        first.sort_unstable();
        Self {
            metric: query.metric,
            steps: query.steps(),
            layers: vec![first],
        }
    }

    /// The distance of the outermost layer.
    pub(crate) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub(crate) fn at(&self, distance: usize) -> &[Entry] {
        &self.layers[distance]
    }

    pub(crate) fn outermost(&self) -> &[Entry] {
        self.at(self.depth())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.layers
            .iter()
            .map(|layer| size_of_val(&layer[..]) as u64)
            .sum()
    }

    /// Adds a layer if all layers then fit into `budget` bytes. `entry` files a position that a
    /// turn has reached.
    pub(crate) fn grow(
        &mut self,
        budget: u64,
        control: &Control,
        entry: impl Fn(CubieCube, FaceTurn) -> Entry + Sync,
    ) -> Result<(), Stopped> {
        let parents = self.outermost();
        let metric = self.metric;
        let children = |parent: Entry| {
            self.steps
                .iter()
                .filter(move |&&step| parent.may_take(metric, step))
        };
        // Every entry of a layer rules out equally many steps.
        let branching = parents
            .first()
            .map_or(0, |&parent| children(parent).count())
            .max(1);
        let len = parents
            .len()
            .checked_mul(branching)
            .ok_or(Stopped::MemoryLimit)?;
        let mut layer = Vec::new();
        if self.bytes() + len as u64 * size_of::<Entry>() as u64 > budget
            || layer.try_reserve_exact(len).is_err()
        {
            return Err(Stopped::MemoryLimit);
        }
        while layer.len() < len {
            control.check()?;
            layer.resize(len.min(layer.len() + CHUNK), Entry::VACANT);
        }

        let tasks = parents
            .chunks(TASK_POSITIONS)
            .zip(layer.chunks_mut(TASK_POSITIONS * branching));
        for_each_task(control, tasks, |(parents, room)| {
            for (&parent, room) in parents.iter().zip(room.chunks_mut(branching)) {
                let cube = parent.cube();
                for (&step, slot) in children(parent).zip(room) {
                    *slot = entry(cube * *step.cube(), step);
                }
            }
            Ok(())
        })?;
        sort(&mut layer, control)?;
        layer.truncate(layer.partition_point(|&entry| entry != Entry::VACANT));
        // A step can be undone, so it never leads further back than the layer before its own.
        let before = self
            .depth()
            .checked_sub(1)
            .map_or(&[][..], |depth| self.at(depth));
        keep_new(&mut layer, [parents, before], control)?;
        layer.shrink_to_fit();
        self.layers.push(layer);
        Ok(())
    }
}

/// Keeps the first entry of each position that is not `known`. All three lists are sorted.
fn keep_new(
    layer: &mut Vec<Entry>,
    mut known: [&[Entry]; 2],
    control: &Control,
) -> Result<(), Stopped> {
    let mut kept = 0;
    let mut previous = Entry::VACANT.position();
    for index in 0..layer.len() {
        if index % CHUNK == 0 {
            control.check()?;
        }
        let entry = layer[index];
        let mut is_new = entry.position() != previous;
        previous = entry.position();
        for known in &mut known {
            while let [first, rest @ ..] = *known
                && first.position() <= entry.position()
            {
                is_new &= first.position() != entry.position();
                *known = rest;
            }
        }
        layer[kept] = entry;
        kept += usize::from(is_new);
    }
    layer.truncate(kept);
    Ok(())
}
