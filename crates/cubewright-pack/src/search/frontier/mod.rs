//! Counts solutions without visiting them, where many partial assemblies leave the same work.
//!
//! Cells are filled in the order of a sweep. All that matters of a partial assembly is then its
//! frontier and the copies used, so equal ones are merged and carry a count. Burnside's lemma gives
//! `distinct`: it is the mean, over the symmetries, of the number of solutions that each keeps.

use std::collections::hash_map::Entry;

use cubewright_control::{Control, Progress};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::cover::problem::{Copies, Move, Problem, is_counted};
use super::symmetry::group::{Motions, Symmetries};

/// The work of storing a frontier, where trying a placement is 1.
const STORE_WORK: f64 = 10.0;

/// Why there is no count.
pub(super) enum Failure {
    /// It needs more work or more bytes than were allowed, or a wider frontier than there is room for.
    Unsuitable,
    /// The control says why.
    Stopped,
}

pub(super) struct FrontierCount<'a> {
    pub problem: &'a Problem<'a>,
    pub symmetries: &'a Symmetries<'a>,
    pub control: &'a Control,
    /// The work that is still allowed.
    pub work: f64,
    pub bytes: u64,
}

/// A placement with its images under one motion, on that motion's orbits of cells.
struct Block {
    /// Distances from its first orbit.
    offsets: Vec<usize>,
    /// What it adds to the packed counters.
    copies: u64,
}

/// Counters packed into a word. Each starts so that its top bit is set when it passes its maximum.
#[derive(Default)]
struct Counters {
    /// For each kind and then for holes: the lowest bit, the width and the range.
    fields: Vec<Option<(u32, u32, Copies)>>,
    start: u64,
    overflow: u64,
}

impl Counters {
    fn new(problem: &Problem, copies: &[Copies]) -> Option<Self> {
        let is_needed = |kind: usize| {
            copies[kind].max > 0 && is_counted(problem.puzzle, copies, kind, problem.max_holes)
        };
        let of_kinds = (0..copies.len()).map(|kind| is_needed(kind).then_some(copies[kind]));
        let of_holes = problem.hole_counter.map(|_| Copies {
            min: 0,
            max: problem.max_holes,
        });
        let mut counters = Self::default();
        let mut low = 0;
        for range in of_kinds.chain([of_holes]) {
            let width = range.map_or(0, |range| range.max.ilog2() + 2);
            (low + width <= u64::BITS).then_some(())?;
            if let Some(range) = range {
                counters.start |= ((1 << (width - 1)) - 1 - range.max as u64) << low;
                counters.overflow |= 1 << (low + width - 1);
            }
            counters.fields.push(range.map(|range| (low, width, range)));
            low += width;
        }
        Some(counters)
    }

    /// What to add for one more of each of these fields, unless that alone is too many.
    fn increment(&self, fields: impl Iterator<Item = usize>) -> Option<u64> {
        fields
            .filter_map(|field| self.fields[field])
            .try_fold(0, |sum, (low, _, _)| {
                Some(sum + (1 << low)).filter(|sum| (self.start + sum) & self.overflow == 0)
            })
    }

    fn has_enough(&self, packed: u64) -> bool {
        let count = |low: u32, width: u32| ((packed - self.start) >> low) & ((1 << width) - 1);
        self.fields
            .iter()
            .flatten()
            .all(|&(low, width, range)| count(low, width) >= range.min as u64)
    }
}

impl FrontierCount<'_> {
    /// `distinct` and `total`.
    pub fn count(&mut self) -> Result<(BigUint, BigUint), Failure> {
        let copies = &self.problem.copies;
        let full = self.symmetries.full;
        let partial = self.symmetries.partial;
        let shared = self.shared_ranges().ok_or(Failure::Unsuitable)?;
        let total = self.kept_by(0, copies)?;
        // The other symmetries keep fewer solutions, and having come so far is worth more effort.
        self.work *= 8.0;
        let mut distinct =
            (&total + self.sum(full.filter(|motion| motion != 0), copies)?) / full.len();
        if !partial.is_empty() && shared.iter().all(|range| range.min <= range.max) {
            // Solutions within the shared ranges have mirror images, so their classes pair up.
            let by_full = self.sum(full, &shared)?;
            let by_partial = self.sum(partial, &shared)?;
            distinct += (&by_full + by_partial) / (2 * full.len());
            distinct -= by_full / full.len();
        }
        Ok((distinct, total))
    }

    /// The ranges within which the partial symmetries are full, if they all act as one mirror does.
    fn shared_ranges(&self) -> Option<Vec<Copies>> {
        let symmetries = self.symmetries;
        let copies = &self.problem.copies;
        let Some(mirror) = symmetries.partial.iter().next() else {
            return Some(copies.clone());
        };
        let shared = |kind: usize| {
            let twin = symmetries.kind(mirror, kind);
            let is_twin = |motion| {
                symmetries
                    .kind_images(motion, kind)
                    .all(|image| image == twin)
            };
            let of_twin = twin.map_or(Copies { min: 0, max: 0 }, |twin| copies[twin]);
            let range = Copies {
                min: copies[kind].min.max(of_twin.min),
                max: copies[kind].max.min(of_twin.max),
            };
            symmetries.partial.iter().all(is_twin).then_some(range)
        };
        (0..copies.len())
            .map(shared)
            .collect::<Option<_>>()
            .filter(|_| symmetries.partial.len() == symmetries.full.len())
    }

    fn sum(&mut self, motions: Motions, copies: &[Copies]) -> Result<BigUint, Failure> {
        motions
            .iter()
            .map(|motion| self.kept_by(motion, copies))
            .sum()
    }

    /// The number of solutions within these ranges that a motion carries to themselves.
    fn kept_by(&mut self, motion: usize, copies: &[Copies]) -> Result<BigUint, Failure> {
        let counters = Counters::new(self.problem, copies).ok_or(Failure::Unsuitable)?;
        self.spend(STORE_WORK * self.problem.placements.cell_count() as f64, 0)?;
        let blocks = self.blocks(motion, copies, &counters);
        let reach = blocks
            .iter()
            .flatten()
            .flat_map(|block| block.offsets.last())
            .max();
        match reach.map_or(0, |reach| reach / 64) {
            0 => self.sweep::<1>(&blocks, &counters),
            1 => self.sweep::<2>(&blocks, &counters),
            2..8 => self.sweep::<8>(&blocks, &counters),
            _ => Err(Failure::Unsuitable),
        }
    }

    /// The blocks that begin at each orbit of cells.
    fn blocks(&self, motion: usize, copies: &[Copies], counters: &Counters) -> Vec<Vec<Block>> {
        let problem = self.problem;
        let placements = &self.problem.placements;
        let mut orbit_of = vec![None; problem.cell_count()];
        let mut sizes = Vec::new();
        let mut blocks = Vec::new();
        for first in problem.sweep.iter().map(|&cell| cell as usize) {
            let mut cell = first;
            let mut size = 0;
            while orbit_of[cell].is_none() {
                orbit_of[cell] = Some(sizes.len());
                cell = self.symmetries.cell(motion, cell);
                size = size + 1;
            }
            if size > 0 {
                let holes = counters.increment(std::iter::repeat_n(copies.len(), size));
                let hole = holes
                    .filter(|_| problem.may_stay_empty(first))
                    .map(|copies| Block {
                        offsets: vec![0],
                        copies,
                    });
                blocks.push(Vec::from_iter(hole));
                sizes.push(size);
            }
        }
        let block = |placement: Move| {
            let mut images = vec![placement];
            loop {
                match self
                    .symmetries
                    .image(motion, images[images.len() - 1])
                    .filter(|&image| image >= placement)?
                {
                    image if image == placement => break,
                    image => images.push(image),
                }
            }
            let cells = placements.cells(placement as usize);
            let mut orbits: Vec<usize> = cells
                .iter()
                .filter_map(|&cell| orbit_of[cell as usize])
                .collect();
            orbits.sort_unstable();
            orbits.dedup();
            let are_disjoint = orbits.iter().map(|&orbit| sizes[orbit]).sum::<usize>()
                == images.len() * cells.len();
            let kinds = || images.iter().map(|&image| placements.kind(image as usize));
            (are_disjoint && kinds().all(|kind| copies[kind].max > 0)).then_some(())?;
            let offsets = orbits.iter().map(|orbit| orbit - orbits[0]).collect();
            Some((
                orbits[0],
                Block {
                    offsets,
                    copies: counters.increment(kinds())?,
                },
            ))
        };
        for (first, block) in (0..placements.len() as Move).filter_map(block) {
            blocks[first].push(block);
        }
        blocks
    }

    /// A frontier is `WORDS` words of bits, from its first empty orbit on.
    fn sweep<const WORDS: usize>(
        &mut self,
        blocks: &[Vec<Block>],
        counters: &Counters,
    ) -> Result<BigUint, Failure> {
        type Layer<const WORDS: usize> = FxHashMap<([u64; WORDS], u64), Count>;
        // A table has spare room, and holds its old entries too while it grows.
        let entry_bytes = 2 * (size_of::<([u64; WORDS], u64, Count)>() + 1);
        let mut layers: Vec<Layer<WORDS>> = (0..=blocks.len()).map(|_| Layer::default()).collect();
        layers[0].insert(([0; WORDS], counters.start), Count::Small(1));
        for (orbit, here) in blocks.iter().enumerate() {
            let masks: Vec<_> = here
                .iter()
                .map(|block| (mask::<WORDS>(&block.offsets), block.copies))
                .collect();
            let layer = std::mem::take(&mut layers[orbit]);
            let later = &mut layers[orbit + 1..];
            let own_room = layer.capacity();
            let mut work = 0.0;
            let mut heap_bytes = 0;
            let len = layer.len();
            for (index, ((filled, used), count)) in layer.into_iter().enumerate() {
                for &(mask, copies) in &masks {
                    if (0..WORDS).any(|word| mask[word] & filled[word] != 0)
                        || (used + copies) & counters.overflow != 0
                    {
                        continue;
                    }
                    let (frontier, skipped) =
                        advance(std::array::from_fn(|word| mask[word] | filled[word]));
                    match later[skipped - 1].entry((frontier, used + copies)) {
                        Entry::Occupied(mut entry) => entry.get_mut().add(&count),
                        Entry::Vacant(entry) => _ = entry.insert(count.clone()),
                    }
                    work += STORE_WORK;
                }
                work += masks.len() as f64;
                heap_bytes = heap_bytes.max(count.heap_bytes());
                if index % 256 == 255 || index + 1 == len {
                    let room = own_room
                        + later
                            .iter()
                            .take(64 * WORDS)
                            .map(Layer::capacity)
                            .sum::<usize>();
                    self.spend(
                        std::mem::take(&mut work),
                        (room * (entry_bytes + heap_bytes)) as u64,
                    )?;
                }
            }
            if len > 1 << 12 {
                self.control.report(|| {
                    Progress::new("counting").with_fraction(orbit as f64 / blocks.len() as f64)
                });
            }
        }
        let ends = layers.pop().unwrap_or_default().into_iter();
        Ok(ends
            .filter(|((_, used), _)| counters.has_enough(*used))
            .map(|(_, count)| count.to_big())
            .sum())
    }

    fn spend(&mut self, work: f64, bytes: u64) -> Result<(), Failure> {
        self.control.check().map_err(|_| Failure::Stopped)?;
        self.work -= work;
        if self.work < 0.0 || bytes > self.bytes {
            Err(Failure::Unsuitable)
        } else {
            Ok(())
        }
    }
}

fn mask<const WORDS: usize>(offsets: &[usize]) -> [u64; WORDS] {
    let mut mask = [0; WORDS];
    for offset in offsets.iter() {
        mask[offset / 64] |= 1 << (offset % 64);
    }
    mask
}

/// Shifts out the filled orbits at the front, and says how many they were.
#[inline]
fn advance<const WORDS: usize>(filled: [u64; WORDS]) -> ([u64; WORDS], usize) {
    let words = filled.iter().take_while(|&&word| word == u64::MAX).count();
    let word = |index: usize| filled.get(words + index).copied().unwrap_or(0);
    let bits = word(0).trailing_ones();
    let shifted =
        |index| ((u128::from(word(index + 1)) << 64 | u128::from(word(index))) >> bits) as u64;
    (std::array::from_fn(shifted), 64 * words + bits as usize)
}

/// A count that takes no memory of its own until it has to.
#[derive(Clone)]
enum Count {
    Small(u64),
    Big(Box<BigUint>),
}

impl Count {
    #[inline]
    fn add(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Small(sum), &Self::Small(other)) if sum.checked_add(other).is_some() => {
                *sum += other
            }
            (Self::Small(small), other) => *self = Self::Big(Box::new(other.to_big() + *small)),
            (Self::Big(sum), Self::Small(other)) => **sum += *other,
            (Self::Big(sum), Self::Big(other)) => **sum += &**other,
        }
    }

    fn to_big(&self) -> BigUint {
        match self {
            Self::Small(count) => (*count).into(),
            Self::Big(count) => (**count).clone(),
        }
    }

    /// With the allocator's overhead, and room for the sums that it will be part of.
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Small(count) if count.leading_zeros() > 8 => 0,
            Self::Small(_) => 64,
            Self::Big(count) => 64 + count.bits() as usize / 4,
        }
    }
}
