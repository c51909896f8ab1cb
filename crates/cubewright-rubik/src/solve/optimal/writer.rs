//! Setting bits all over a table from several threads.
//!
//! An atomic write costs more than all the other work for a coset. So each thread sorts its writes
//! by region, and makes those of one region together under that region's lock. That also keeps
//! the page tables which they need in the cache.

use std::sync::Mutex;

use super::coset::{Arithmetic, Burst, Coset};
use super::filter::{Key, Order};
use super::reader::select;
use super::table_spec::MasksByDistance;
use crate::arch::Simd;
use crate::arch::prefetch;

const MOST_REGIONS: usize = 64;
/// The writes to one region that are made together.
const WRITES: usize = 512;
/// The writes between fetching a word and changing it.
const AHEAD: usize = 64;

/// A table under construction, cut into regions of `1 << shift` words.
pub(super) struct Regions<'a> {
    words: usize,
    shift: u32,
    regions: Vec<Mutex<&'a mut [u64]>>,
}

impl<'a> Regions<'a> {
    pub(super) fn new(words: &'a mut [u64]) -> Self {
        let len = words.len().div_ceil(MOST_REGIONS).next_power_of_two();
        assert!(
            u32::try_from(len).is_ok(),
            "an offset within a region has 32 bits"
        );
        Self {
            words: words.len(),
            shift: len.ilog2(),
            regions: words.chunks_mut(len).map(Mutex::new).collect(),
        }
    }

    /// The region of `key`, and the write to make there.
    #[inline(always)]
    fn write(&self, key: Key, distance: u16) -> (usize, Write) {
        let index = key.index(self.words);
        (
            index >> self.shift,
            Write {
                offset: (index % (1 << self.shift)) as u32,
                order: key.order(),
                distance,
            },
        )
    }
}

#[derive(Clone, Copy, Default)]
struct Write {
    offset: u32,
    order: Order,
    distance: u16,
}

pub(super) struct Writer<'a, 'w, S> {
    simd: S,
    table: &'a Regions<'w>,
    masks: &'a MasksByDistance,
    arithmetic: &'static Arithmetic,
    burst: Burst,
    /// The distances of the cosets in the burst, of which there are `len`.
    distances: [u16; Burst::LEN],
    len: usize,
    /// For each region, the writes that wait and their number. The odd length of the rows spreads
    /// their ends over the sets of the cache.
    waiting: Vec<[Write; WRITES + 8]>,
    counts: [usize; MOST_REGIONS],
}

impl<'a, 'w, S: Simd> Writer<'a, 'w, S> {
    pub(super) fn new(simd: S, table: &'a Regions<'w>, masks: &'a MasksByDistance) -> Self {
        Self {
            simd,
            table,
            masks,
            arithmetic: Arithmetic::get(),
            burst: Burst::new(),
            distances: [0; _],
            len: 0,
            waiting: vec![[Write::default(); _]; table.regions.len()],
            counts: [0; _],
        }
    }

    /// Sets the bits of `coset` and of its symmetric images, by [`finish`](Self::finish) at the latest.
    #[inline(always)]
    pub(super) fn enter(&mut self, coset: Coset, distance: usize) {
        let place = self.len % Burst::LEN;
        self.burst.set(self.simd, place, coset);
        self.distances[place] = distance as u16;
        self.len = place + 1;
        if self.len == Burst::LEN {
            self.sort_burst();
        }
    }

    #[inline(always)]
    pub(super) fn finish(mut self) {
        self.sort_burst();
        for region in 0..self.waiting.len() {
            self.flush(region);
        }
    }

    #[inline(always)]
    fn sort_burst(&mut self) {
        let simd = self.simd;
        let arithmetic = self.arithmetic;
        let len = std::mem::take(&mut self.len);
        let mut keys = [Key::default(); Burst::LEN];
        self.burst.keys(simd, arithmetic, &mut keys[..len]);
        // With the regions known beforehand, the address of each store is ready soon.
        let mut writes = [(0, Write::default()); Burst::LEN];
        for place in 0..len {
            writes[place] = self.table.write(keys[place], self.distances[place]);
        }
        for &write in &writes[..len] {
            self.add(write);
        }
        let mut tied = [0; Burst::LEN];
        let mut ties = 0;
        select(
            len,
            |place| self.burst.is_tied(place),
            |place| {
                tied[ties] = place as u8;
                ties += 1;
            },
        );
        for place in tied[..ties].iter().map(|&place| usize::from(place)) {
            arithmetic.other_keys(
                simd,
                self.burst.coset(place),
                #[inline(always)]
                |key| self.add(self.table.write(key, self.distances[place])),
            );
        }
    }

    #[inline(always)]
    fn add(&mut self, (region, write): (usize, Write)) {
        let count = self.counts[region];
        self.waiting[region][count % WRITES] = write;
        self.counts[region] = count + 1;
        if count + 1 == WRITES {
            self.flush(region);
        }
    }

    #[inline(never)]
    fn flush(&mut self, region: usize) {
        let writes = &self.waiting[region][..std::mem::take(&mut self.counts[region])];
        let mut locked = self.table.regions[region].lock().expect("no holder panics");
        let words = &mut **locked;
        for write in writes.iter().take(AHEAD) {
            prefetch(words, write.offset as usize);
        }
        for (number, write) in writes.iter().enumerate() {
            if let Some(later) = writes.get(number + AHEAD) {
                prefetch(words, later.offset as usize);
            }
            words[write.offset as usize] |= self.masks[usize::from(write.distance)].of(write.order);
        }
    }
}
