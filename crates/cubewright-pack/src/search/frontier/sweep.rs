//! The dynamic programming itself: fills one orbit of cells after another.

use std::collections::hash_map::Entry;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::budget::{Budget, Failure, STORE_WORK};
use super::count::Count;
use super::layout::Layout;
use super::leb128;
use super::matcher::{MATCHED, Matcher};
use crate::limits;
use crate::search::resume::digest::Digest;
use crate::search::resume::saved_count::SavedSweep;

/// A frontier's *tag* has the counters. With partial assemblies to start from, it has the state of
/// their [`Matcher`] from this bit up.
const MATCH_SHIFT: u32 = 40;
/// Base64 makes four bytes of three, and a checkpoint holds a little more than the frontiers.
const MOST_SAVED_BYTES: u64 = limits::CHECKPOINT_BYTES as u64 / 3 * 2;
/// Frontiers between two looks at the budget.
const CHECK_EVERY: usize = 256;

/// A sweep with frontiers of any width.
pub(super) trait Sweep {
    /// The first orbit that is still to be filled.
    fn orbit(&self) -> usize;

    /// Fills that orbit, and returns how many frontiers had it open. It can be saved after a stop.
    fn advance(&mut self, budget: &mut Budget) -> Result<usize, Failure>;

    /// The count, once all orbits are filled.
    fn total(&self) -> BigUint;

    /// Nothing if it is too large for a checkpoint.
    fn save(&self, layout: Digest) -> Option<SavedSweep>;

    /// Takes up a saved sweep of the same layout. One that makes no sense is unsuitable.
    fn restore(&mut self, saved: &SavedSweep, budget: &mut Budget) -> Result<(), Failure>;
}

/// A sweep at its beginning, unless the frontier or its tag would be too wide.
pub(super) fn begin(layout: &Layout) -> Option<Box<dyn Sweep + '_>> {
    if layout.starts.is_some() && layout.counters.width > MATCH_SHIFT {
        return None;
    }
    match layout.reach() / 64 {
        0 => Some(Box::new(Layers::<1>::new(layout))),
        1 => Some(Box::new(Layers::<2>::new(layout))),
        2..8 => Some(Box::new(Layers::<8>::new(layout))),
        _ => None,
    }
}

/// The filled orbits from the first empty one on, and the tag.
type Frontier<const WORDS: usize> = ([u64; WORDS], u64);
/// The frontiers that have the same first empty orbit, each with the number of ways to reach it.
type Layer<const WORDS: usize> = FxHashMap<Frontier<WORDS>, Count>;

struct Layers<'a, const WORDS: usize> {
    layout: &'a Layout,
    matcher: Matcher,
    /// The bits of a tag that are the matcher's.
    match_mask: u64,
    layers: Vec<Layer<WORDS>>,
    orbit: usize,
}

impl<'a, const WORDS: usize> Layers<'a, WORDS> {
    /// A table has spare room, and holds its old entries too while it grows.
    const ENTRY_BYTES: usize = 2 * (size_of::<(Frontier<WORDS>, Count)>() + 1);

    fn new(layout: &'a Layout) -> Self {
        let (matcher, first) = Matcher::new(layout.starts.as_deref().unwrap_or_default());
        let match_mask = if layout.starts.is_some() {
            u64::MAX << MATCH_SHIFT
        } else {
            0
        };
        let mut layers = vec![Layer::default(); layout.blocks.len() + 1];
        if layout.starts.is_none() || first != MATCHED {
            let tag = layout.counters.start | (first as u64) << MATCH_SHIFT;
            layers[0].insert(([0; WORDS], tag), Count::Small(1));
        }
        Self {
            layout,
            matcher,
            match_mask,
            layers,
            orbit: 0,
        }
    }

    fn match_state(&self, tag: u64) -> usize {
        ((tag & self.match_mask) >> MATCH_SHIFT) as usize
    }

    /// The blocks that may be laid in a state of the matcher, each as what it adds to a frontier.
    fn moves(&mut self, state: usize) -> Vec<Frontier<WORDS>> {
        let mut moves = Vec::new();
        for block in &self.layout.blocks[self.orbit] {
            let mut added = block.copies;
            if state != MATCHED {
                let Some(next) = self.matcher.after(state, self.orbit as u32, block.step) else {
                    continue;
                };
                added |= (next as u64).wrapping_sub(state as u64) << MATCH_SHIFT;
            }
            let mut mask = [0; WORDS];
            for offset in &block.offsets {
                mask[offset / 64] |= 1 << (offset % 64);
            }
            moves.push((mask, added));
        }
        moves
    }

    /// Adds `count` to every frontier that one of `moves` leads to. Returns the work done.
    #[inline]
    fn extend(
        &mut self,
        (filled, tag): Frontier<WORDS>,
        count: &Count,
        moves: &[Frontier<WORDS>],
    ) -> f64 {
        let overflow = self.layout.counters.overflow;
        let layers = &mut self.layers[self.orbit..];
        let mut work = moves.len() as f64;
        for &(mask, added) in moves {
            let tag = tag.wrapping_add(added);
            if (0..WORDS).any(|word| mask[word] & filled[word] != 0) || tag & overflow != 0 {
                continue;
            }
            let (open, skipped) = shift_out(std::array::from_fn(|word| mask[word] | filled[word]));
            match layers[skipped].entry((open, tag)) {
                Entry::Occupied(mut entry) => entry.get_mut().add(count),
                Entry::Vacant(entry) => _ = entry.insert(count.clone()),
            }
            work += STORE_WORK;
        }
        work
    }

    /// The layers that may have frontiers.
    fn open_layers(&self) -> impl Iterator<Item = &Layer<WORDS>> {
        self.layers[self.orbit..].iter().take(64 * WORDS + 1)
    }

    /// The memory in use, with `other_room` more entries and so much on the heap for each count.
    fn bytes(&self, other_room: usize, heap_bytes: usize) -> u64 {
        let room = other_room + self.open_layers().map(Layer::capacity).sum::<usize>();
        room as u64 * (Self::ENTRY_BYTES + heap_bytes) as u64 + self.matcher.bytes
    }

    /// Reads one frontier into its layer, if it lies within the target and has a valid tag.
    fn read_frontier(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let layer = self
            .orbit
            .checked_add(leb128::read(bytes)?.try_into().ok()?)?;
        let mut filled = [0; WORDS];
        let mut end = layer;
        for (index, word) in filled.iter_mut().enumerate() {
            *word = leb128::read(bytes)?;
            if let Some(top) = word.checked_ilog2() {
                end = layer.checked_add(64 * index + top as usize + 1)?;
            }
        }
        let tag = leb128::read(bytes)?;
        if end >= self.layers.len() || self.match_state(tag) >= self.matcher.states.len() {
            return None;
        }
        self.layers[layer].insert((filled, tag), Count::read(bytes)?);
        Some(())
    }
}

impl<const WORDS: usize> Sweep for Layers<'_, WORDS> {
    fn orbit(&self) -> usize {
        self.orbit
    }

    fn advance(&mut self, budget: &mut Budget) -> Result<usize, Failure> {
        let layer = std::mem::take(&mut self.layers[self.orbit]);
        let len = layer.len();
        let own_room = layer.capacity();
        let matched_moves = self.moves(MATCHED);
        let mut other_moves = FxHashMap::default();
        let mut work = 0.0;
        let mut heap_bytes = 0;
        let mut entries = layer.into_iter();
        while let Some((frontier, count)) = entries.next() {
            let moves = match self.match_state(frontier.1) {
                MATCHED => &matched_moves,
                state => other_moves.entry(state).or_insert_with(|| {
                    work += (self.matcher.states[state].len() * matched_moves.len()) as f64;
                    self.moves(state)
                }),
            };
            work += self.extend(frontier, &count, moves);
            heap_bytes = heap_bytes.max(count.heap_bytes());
            if entries.len().is_multiple_of(CHECK_EVERY) {
                if self.matcher.states.len() >> (u64::BITS - MATCH_SHIFT) != 0 {
                    return Err(Failure::Unsuitable);
                }
                let spent =
                    budget.spend(std::mem::take(&mut work), self.bytes(own_room, heap_bytes));
                if spent == Err(Failure::Stopped) {
                    self.layers[self.orbit].extend(&mut entries);
                }
                spent?;
            }
        }
        self.orbit += 1;
        Ok(len)
    }

    fn total(&self) -> BigUint {
        let mut total = BigUint::ZERO;
        for (&(_, tag), count) in &self.layers[self.orbit] {
            if self.match_state(tag) == MATCHED && self.layout.counters.has_enough(tag) {
                total += count.to_big();
            }
        }
        total
    }

    fn save(&self, layout: Digest) -> Option<SavedSweep> {
        let mut bytes = Vec::new();
        for (distance, layer) in self.open_layers().enumerate() {
            for ((filled, tag), count) in layer {
                leb128::write(&mut bytes, distance as u64);
                for &word in filled {
                    leb128::write(&mut bytes, word);
                }
                leb128::write(&mut bytes, *tag);
                count.write(&mut bytes);
                if bytes.len() as u64 + self.matcher.bytes > MOST_SAVED_BYTES {
                    return None;
                }
            }
        }
        Some(SavedSweep {
            layout,
            orbit: self.orbit,
            matches: self.matcher.states.clone(),
            frontiers: BASE64_STANDARD.encode(bytes),
        })
    }

    fn restore(&mut self, saved: &SavedSweep, budget: &mut Budget) -> Result<(), Failure> {
        let bytes = BASE64_STANDARD
            .decode(&saved.frontiers)
            .map_err(|_| Failure::Unsuitable)?;
        self.matcher
            .restore(&saved.matches)
            .ok_or(Failure::Unsuitable)?;
        if saved.orbit >= self.layers.len() {
            return Err(Failure::Unsuitable);
        }
        self.layers[0].clear();
        self.orbit = saved.orbit;
        let mut rest = &bytes[..];
        let mut read = 0_usize;
        while !rest.is_empty() {
            self.read_frontier(&mut rest).ok_or(Failure::Unsuitable)?;
            read += 1;
            if read.is_multiple_of(CHECK_EVERY) {
                budget.spend(0.0, self.bytes(0, 0))?;
            }
        }
        Ok(())
    }
}

/// Shifts out the filled orbits at the front, and says how many they were.
#[inline]
fn shift_out<const WORDS: usize>(filled: [u64; WORDS]) -> ([u64; WORDS], usize) {
    let words = filled.iter().take_while(|&&word| word == u64::MAX).count();
    let word = |index: usize| filled.get(words + index).copied().unwrap_or(0);
    let bits = word(0).trailing_ones();
    let shifted =
        |index| ((u128::from(word(index + 1)) << 64 | u128::from(word(index))) >> bits) as u64;
    (std::array::from_fn(shifted), 64 * words + bits as usize)
}
