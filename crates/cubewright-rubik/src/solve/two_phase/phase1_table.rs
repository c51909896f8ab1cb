//! The phase-1 table: for each coset near H, every short sequence that leads from it into H.
//!
//! The search tries the first turns of phase 1 and looks the rest up here. Only cosets whose twist
//! is the least of its images are kept. A filter turns most other cosets away in one read, and the
//! sequences lie in buckets by their coset's hash.

use cubewright_control::{Control, Stopped};

use super::coset::Coset;
use super::filter::{Filter, FilterWriter, SPREAD};
use super::move_tables::MoveTables;
use super::turns::{Path, TurnSet};
use crate::arch::prefetch;
use crate::model::cubie::{CubieCube, FaceTurn};

const MOST_TURNS: usize = 8;
const PATH_BITS: u32 = MOST_TURNS as u32 * Path::TURN_BITS;
const COST_BITS: u32 = 4;
const CHECK_SHIFT: u32 = PATH_BITS + COST_BITS;

/// How much room the table has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacity {
    pub(super) filter_words: usize,
    /// At least 12, so that the bucket and an entry's check bits hold all of a key.
    pub(super) bucket_bits: u32,
    pub(super) entries: usize,
}

impl Capacity {
    /// The depth, padded to a cache line.
    const HEADER_WORDS: usize = 8;

    /// Each bucket's first entry as 32 bits, and the end of the last.
    const fn start_words(self) -> usize {
        (1 << self.bucket_bits) / 2 + 8
    }

    pub(super) const fn words(self) -> usize {
        Self::HEADER_WORDS + self.filter_words + self.start_words() + self.entries
    }

    #[inline(always)]
    fn bucket(self, hash: u64) -> usize {
        (hash as u32 >> (32 - self.bucket_bits)) as usize
    }
}

/// The hash of a coset's key. Its lower half is different for each key.
#[inline(always)]
pub(super) fn hash(key: u32) -> u64 {
    u64::from(key).wrapping_mul(SPREAD)
}

/// A sequence into H: from the top, the lowest bits of its coset's hash, its cost and its turns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Suffix(u64);

impl Suffix {
    #[inline(always)]
    pub(super) fn belongs_to(self, hash: u64) -> bool {
        (self.0 ^ hash << CHECK_SHIFT) >> CHECK_SHIFT == 0
    }

    #[inline(always)]
    pub(super) fn cost(self) -> usize {
        (self.0 >> PATH_BITS) as usize % (1 << COST_BITS)
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        self.0 % (1 << PATH_BITS)
    }

    #[inline(always)]
    pub(super) fn path(self) -> Path {
        Path(self.bits().into())
    }

    /// The index of the first turn, or [`STAY`](super::turns::STAY).
    #[inline(always)]
    pub(super) fn first(self) -> usize {
        let shift = (self.bits() | 1).ilog2() / Path::TURN_BITS * Path::TURN_BITS;
        Path((self.bits() >> shift).into()).last()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Phase1Table<'a> {
    capacity: Capacity,
    /// The table has every suffix that costs less than this, and those with one more turn in front.
    pub(super) depth: usize,
    pub(super) filter: Filter<'a>,
    starts: &'a [u32],
    entries: &'a [u64],
}

impl<'a> Phase1Table<'a> {
    /// Nothing if the header makes no sense.
    pub(super) fn new(capacity: Capacity, words: &'a [u64]) -> Option<Self> {
        let (header, rest) = words.split_at(Capacity::HEADER_WORDS);
        let (filter, rest) = rest.split_at(capacity.filter_words);
        let (starts, entries) = rest.split_at(capacity.start_words());
        let depth = usize::try_from(header[0])
            .ok()
            .filter(|depth| (2..=MOST_TURNS).contains(depth))?;
        Some(Self {
            capacity,
            depth,
            filter: Filter(filter),
            starts: bytemuck::cast_slice(starts),
            entries,
        })
    }

    #[inline(always)]
    pub(super) fn prefetch_bucket(&self, hash: u64) {
        prefetch(self.starts, self.capacity.bucket(hash));
    }

    /// Starts to load the suffixes in a hash's bucket. Some may belong to other cosets.
    #[inline(always)]
    pub(super) fn bucket(&self, hash: u64) -> Bucket<'a> {
        let bucket = self.capacity.bucket(hash);
        let start = self.starts[bucket] as usize;
        let end = self.starts[bucket + 1] as usize;
        prefetch(self.entries, start);
        prefetch(self.entries, end.wrapping_sub(1));
        Bucket(self.entries.get(start..end).unwrap_or_default())
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bucket<'a>(&'a [u64]);

impl Bucket<'_> {
    #[inline(always)]
    pub(super) fn suffixes(self) -> impl ExactSizeIterator<Item = Suffix> {
        self.0.iter().map(|&entry| Suffix(entry))
    }
}

/// Fills zeroed `words` as deep as the capacity allows, by a counting sort on the buckets. `note` gets
/// the key of each suffix of full length.
pub(super) fn build(
    move_tables: &MoveTables,
    capacity: Capacity,
    words: &mut [u64],
    control: &Control,
    mut note: impl FnMut(u32),
) -> Result<(), Stopped> {
    let (header, rest) = words.split_at_mut(Capacity::HEADER_WORDS);
    let (filter, rest) = rest.split_at_mut(capacity.filter_words);
    let (starts, entries) = rest.split_at_mut(capacity.start_words());
    let starts: &mut [u32] = bytemuck::cast_slice_mut(starts);
    let lister = SuffixLister {
        move_tables,
        control,
        to_least_twists: move_tables.cosets.turns_to_least_twists(),
    };

    let mut count = |depth| {
        let mut total = 0;
        starts.fill(0);
        lister.list(depth, |batch| {
            total += batch.len();
            for &(key, _) in batch.iter() {
                prefetch(starts, capacity.bucket(hash(key)));
            }
            for &(key, _) in batch.iter() {
                starts[capacity.bucket(hash(key))] += 1;
            }
        })?;
        Ok(total)
    };
    // The count grows by a steady factor, which foretells whether one more move will fit.
    let mut depth = 5;
    let mut before = count(4)?;
    let mut total = count(5)?;
    while depth < MOST_TURNS
        && total as u64 * total as u64 / before as u64 <= capacity.entries as u64
    {
        depth += 1;
        before = total;
        total = count(depth)?;
    }
    while total > capacity.entries {
        depth -= 1;
        total = count(depth)?;
    }
    header[0] = depth as u64;

    let mut end = 0;
    for start in starts.iter_mut() {
        end += *start;
        *start = end;
    }
    let mut filter = FilterWriter::new(filter);
    let mut places = Vec::new();
    lister.list(depth, |batch| {
        for &(key, _) in batch.iter() {
            prefetch(starts, capacity.bucket(hash(key)));
        }
        for &(key, suffix) in batch {
            filter.insert(hash(key));
            if suffix.cost() >= depth {
                note(key);
            }
        }
        places.extend(batch.iter().map(|&(key, _)| {
            let start = &mut starts[capacity.bucket(hash(key))];
            *start -= 1;
            prefetch(entries, *start as usize);
            *start as usize
        }));
        for (place, &(key, suffix)) in places.drain(..).zip(batch) {
            entries[place] = hash(key) << CHECK_SHIFT | suffix.0;
        }
    })
}

/// Follows the paths out of H. Each, undone, is a suffix for the coset that it reaches.
struct SuffixLister<'a, F> {
    move_tables: &'a MoveTables,
    control: &'a Control,
    to_least_twists: F,
}

#[derive(Clone, Copy)]
struct PathFromH {
    coset: Coset,
    /// The turns that may come next.
    next: TurnSet,
    /// It has no check bits yet.
    undone: Suffix,
    turns: u32,
}

/// Phase1Table with the keys of their cosets.
type Batch = Vec<(u32, Suffix)>;

impl<F: Fn(Coset) -> TurnSet> SuffixLister<'_, F> {
    const BATCH: usize = 128;

    /// Hands over every suffix, a batch at a time.
    fn list(&self, depth: usize, mut take: impl FnMut(&Batch)) -> Result<(), Stopped> {
        let MoveTables {
            successors, cosets, ..
        } = self.move_tables;
        let coset = cosets.of(&CubieCube::SOLVED);
        let start = PathFromH {
            coset,
            next: successors.leaving_h(Path::EMPTY),
            undone: Suffix(0),
            turns: 0,
        };
        let mut batch = vec![(cosets.reduce(coset).0, start.undone)];
        self.record(&start, &mut batch);
        self.extend(&start, depth, &mut batch, &mut take)?;
        take(&batch);
        Ok(())
    }

    #[inline(always)]
    fn undone(&self, path: &PathFromH, turn: usize) -> Suffix {
        let inverse = FaceTurn::from_index(turn).inverse().index();
        let cost = self.move_tables.successors.cost(turn);
        Suffix(
            path.undone.0
                + ((inverse as u64 + 1) << (path.turns * Path::TURN_BITS))
                + ((cost as u64) << PATH_BITS),
        )
    }

    /// Adds the suffixes that are one turn longer than `path`.
    #[inline(always)]
    fn record(&self, path: &PathFromH, batch: &mut Batch) {
        let cosets = &self.move_tables.cosets;
        for turn in path.next & (self.to_least_twists)(path.coset) {
            batch.push((
                cosets.reduce(cosets.neighbours(path.coset)(turn)).0,
                self.undone(path, turn),
            ));
        }
    }

    /// Adds those that are two turns longer, or more.
    fn extend(
        &self,
        path: &PathFromH,
        depth: usize,
        batch: &mut Batch,
        take: &mut impl FnMut(&Batch),
    ) -> Result<(), Stopped> {
        let MoveTables {
            successors, cosets, ..
        } = self.move_tables;
        let neighbour = cosets.neighbours(path.coset);
        for turn in path.next & successors.within(depth - path.undone.cost() - 1) {
            let next = if path.turns == 0 {
                successors.leaving_h(Path::EMPTY.then(turn))
            } else {
                successors.after(turn)
            };
            let longer = PathFromH {
                coset: neighbour(turn),
                next,
                undone: self.undone(path, turn),
                turns: path.turns + 1,
            };
            self.record(&longer, batch);
            if longer.undone.cost() + 1 < depth {
                self.extend(&longer, depth, batch, take)?;
            }
        }
        if batch.len() >= Self::BATCH {
            self.control.check()?;
            take(batch);
            batch.clear();
        }
        Ok(())
    }
}
