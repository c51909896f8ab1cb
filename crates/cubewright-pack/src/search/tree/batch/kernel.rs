//! Expands a batch of nodes, bit-sliced: a row holds one fact for all of them, so one vector
//! instruction tests a placement, or adds it to a count, in 512 nodes.

#![allow(unsafe_code)]

use super::lanes::{Kernel, Lanes, Row};
use super::table::{Item, PADDING, RowOffset, Table};
use super::{Batch, Exclusion, Holes, children, pockets};
use crate::search::cover::problem::{Counter, DENSE_WORDS, Problem};

/// Bits of a count in the first try, with the top one meaning "too many", and in the second.
const COARSE: usize = 5;
const FINE: usize = 13;

pub(super) struct Expand<'a> {
    pub batch: &'a mut Batch,
    pub problem: &'a Problem<'a>,
    pub table: &'a Table,
    pub holes: Holes,
    pub exclusions: &'a [Exclusion<'a>],
}

impl Kernel for Expand<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let batch = &mut *self.batch;
        let table = self.table;
        // With these and the table's own invariants, every offset in the table is in bounds.
        assert!(batch.used.len() > 64 * table.words && batch.chosen.len() == batch.used.len());
        assert!(batch.live.len() >= table.moves.len());

        for (from, to) in batch
            .words
            .as_chunks()
            .0
            .iter()
            .zip(batch.used.as_chunks_mut().0)
        {
            transpose::<L>(from, to);
        }
        let mut slot = 1;
        let mut cell = 0;
        for run in &table.runs {
            let cells = &table.cells[cell..][..run.len * run.volume];
            let live = &mut batch.live[slot..][..run.len];
            by_volume!(
                run.volume,
                find_live::<L>(&batch.used, run.row, cells, live, run.volume)
            );
            slot += run.len;
            cell += cells.len();
        }
        for exclusion in self.exclusions {
            let lanes = L::load(&Row::first(exclusion.lanes.end))
                .without(L::load(&Row::first(exclusion.lanes.start)));
            for &slot in exclusion.slots {
                batch.live[slot] = L::load(&batch.live[slot]).without(lanes).row();
            }
        }
        let holes_left = match self.choose::<L, COARSE>(false) {
            Some(holes_left) => holes_left,
            None => self.choose::<L, FINE>(true).unwrap_or(L::splat(0)),
        };
        self.branch(holes_left);
        children::collect(self.batch, table);
        match self.problem.cell_count().div_ceil(64) {
            1 => pockets::sift::<L, 1>(self.batch, self.problem),
            2 => pockets::sift::<L, 2>(self.batch, self.problem),
            3 => pockets::sift::<L, 3>(self.batch, self.problem),
            _ => pockets::sift::<L, DENSE_WORDS>(self.batch, self.problem),
        }
        children::count(self.batch);
    }
}

/// The item with the fewest placements so far, in each lane.
struct Best<L, const BITS: usize> {
    count: [L; BITS],
    found: L,
}

impl<L: Lanes, const BITS: usize> Best<L, BITS> {
    /// Takes `count` in those of `lanes` where it is the first or the lowest, and returns them.
    #[inline(always)]
    fn offer(&mut self, count: &[L; BITS], lanes: L) -> Row {
        let mut lower = L::splat(0);
        for (&new, &old) in count.iter().zip(&self.count) {
            lower = (new ^ old).select(old, lower);
        }
        let better = lanes.without(self.found.without(lower));
        for (&new, old) in count.iter().zip(&mut self.count) {
            *old = better.select(new, *old);
        }
        self.found = self.found | lanes;
        better.row()
    }
}

impl Expand<'_> {
    /// Picks an item for each lane, and sorts the lanes into solved, branching and dead. Returns the
    /// lanes that may leave another cell empty, or nothing if the counts need more bits.
    #[inline(always)]
    fn choose<L: Lanes, const BITS: usize>(&mut self, is_final: bool) -> Option<L> {
        let batch = &mut *self.batch;
        let table = self.table;
        let problem = self.problem;
        let used = &batch.used[..];
        let live = &batch.live[..];
        let chosen = &mut batch.chosen[..];
        let none = L::splat(0);
        let active = L::load(&Row::first(batch.len));
        let covers = |item: &Item| &table.covers[item.start as usize..item.end as usize];
        let mut best = Best {
            count: [none; BITS],
            found: none,
        };
        let mut dead = none;

        for item in &table.exact {
            let open = active.without(L::load(&used[item.row as usize]));
            chosen[item.row as usize] = best.offer(&count(live, covers(item)), open);
        }
        for item in &table.counted {
            let Some(counter) = problem.counters[item.kind as usize] else {
                continue;
            };
            let count = count(live, covers(item));
            let needed = below::<L>(used, counter, problem.copies[item.kind as usize].min);
            dead = dead | needed.without(nonzero(&count));
            // Only the last copy's placements exclude each other.
            let mut last = active & needed;
            for row in &used[counter.low_bit..counter.full_bit] {
                last = last & L::load(row);
            }
            chosen[item.row as usize] = best.offer(&count, last);
        }

        let may_choose = if self.holes == Holes::Early {
            active
        } else {
            active.without(best.found)
        };
        let hole_rows = problem
            .hole_counter
            .map_or(0..0, |counter| counter.low_bit..counter.full_bit + 1);
        let hole_count = &mut batch.hole_count;
        hole_count.clear();
        hole_count.extend_from_slice(&used[hole_rows]);
        for item in &table.optional {
            let open = active.without(L::load(&used[item.row as usize]));
            let count = count(live, covers(item));
            let coverable = nonzero(&count);
            chosen[item.row as usize] = best.offer(&count, open & coverable & may_choose);
            // A cell that nothing covers is a hole already.
            if let Some((full, low)) = hole_count.split_last_mut() {
                let mut carry = open.without(coverable);
                dead = dead | (carry & L::load(full));
                for row in low {
                    (*row, carry) = ((L::load(row) ^ carry).row(), L::load(row) & carry);
                }
                *full = (L::load(full) | carry).row();
            }
        }

        let branching = (best.found & nonzero(&best.count)).without(dead);
        if !is_final && (branching & best.count[BITS - 1]).any() {
            return None;
        }
        batch.branching = branching.row();
        batch.solved = active.without(best.found | dead).row();
        // Each lane's choice is the last item that improved on those before.
        let mut undecided = branching;
        for items in [&table.optional, &table.counted, &table.exact] {
            for item in items.iter().rev() {
                let row = &mut chosen[item.row as usize];
                let improved = L::load(row);
                *row = (improved & undecided).row();
                undecided = undecided.without(improved);
            }
        }
        Some(match hole_count.last() {
            Some(full) => active.without(L::load(full)),
            None => active,
        })
    }

    /// Replaces each slot's live lanes with those in which it is a child, and notes the slots that
    /// a child may still use.
    #[inline(always)]
    fn branch<L: Lanes>(&mut self, holes_left: L) {
        let batch = &mut *self.batch;
        let table = self.table;
        let mut slot = 1;
        let mut cell = 0;
        for run in &table.runs {
            let slots = slot..slot + run.len;
            let cells = &table.cells[cell..][..run.len * run.volume];
            slot = slots.end;
            cell += cells.len();
            let rows = (
                &mut batch.live[slots.clone()],
                &mut batch.marks[slots.clone()],
                &mut batch.keep[slots],
            );
            by_volume!(
                run.volume,
                find_children::<L>(
                    &batch.chosen,
                    run.row,
                    &batch.branching,
                    cells,
                    rows,
                    run.volume
                )
            );
        }
        for item in &table.optional {
            let children = L::load(&batch.chosen[item.row as usize]) & holes_left;
            batch.live[slot] = children.row();
            batch.marks[slot] = children.nonzero_words();
            slot += 1;
        }
    }
}

/// Loads the row at an offset from a table.
///
/// # Safety
/// The offset must be that of one of `rows`.
#[inline(always)]
unsafe fn at<L: Lanes>(rows: &[Row], offset: RowOffset) -> L {
    debug_assert!(offset.row() < rows.len());
    // SAFETY: the caller's promise.
    L::load(unsafe { &*rows.as_ptr().byte_add(offset.bytes()) })
}

/// The union of `start` and the rows of some of a table's cells.
#[inline(always)]
fn union<L: Lanes>(mut start: L, rows: &[Row], cells: &[RowOffset]) -> L {
    for &offset in cells {
        // SAFETY: `rows` is the batch's `used` or `chosen`, whose lengths `run` has checked.
        start = start | unsafe { at(rows, offset) };
    }
    start
}

#[inline(always)]
fn find_live<L: Lanes, const VOLUME: usize>(
    used: &[Row],
    kind: usize,
    cells: &[RowOffset],
    live: &mut [Row],
    volume: usize,
) {
    let all = L::splat(u64::MAX);
    let used_up = L::load(&used[kind]);
    for (cells, live) in cells
        .chunks_exact(if VOLUME == 0 { volume } else { VOLUME })
        .zip(live)
    {
        *live = all.without(union(used_up, used, cells)).row();
    }
}

#[inline(always)]
fn find_children<L: Lanes, const VOLUME: usize>(
    chosen: &[Row],
    kind: usize,
    branching: &Row,
    cells: &[RowOffset],
    (live, marks, keep): (&mut [Row], &mut [u8], &mut [u8]),
    volume: usize,
) {
    let by_kind = L::load(&chosen[kind]);
    let branching = L::load(branching);
    let placements = cells.chunks_exact(if VOLUME == 0 { volume } else { VOLUME });
    for (((cells, row), mark), keep) in placements.zip(live).zip(marks).zip(keep) {
        let live = L::load(row);
        let covers_choice = union(by_kind, chosen, cells);
        let children = live & covers_choice;
        *row = children.row();
        *mark = children.nonzero_words();
        *keep = u8::from((live & branching).without(covers_choice).any());
    }
}

/// In each lane, how many of the slots are live: a tree of carry-save adders, as in Harley and
/// Seal's population count. The top bit sticks.
#[inline(always)]
fn count<L: Lanes, const BITS: usize>(live: &[Row], slots: &[RowOffset]) -> [L; BITS] {
    let mut count = [L::splat(0); BITS];
    let (eights, rest) = slots.as_chunks::<PADDING>().0.as_chunks();
    for [first, second] in eights {
        let first = add_four(&mut count, live, first);
        let second = add_four(&mut count, live, second);
        let carry;
        (count[2], carry) = count[2].add(first, second);
        carry_into(&mut count, 3, carry);
    }
    if let [four] = rest {
        let carry = add_four(&mut count, live, four);
        carry_into(&mut count, 2, carry);
    }
    count
}

/// Adds four slots to the two low bits, and returns the carry.
#[inline(always)]
fn add_four<L: Lanes, const BITS: usize>(
    count: &mut [L; BITS],
    live: &[Row],
    slots: &[RowOffset; PADDING],
) -> L {
    // SAFETY: these are slots of the table, and `run` has checked that `live` has a row for each.
    let [a, b, c, d] = unsafe {
        [
            at(live, slots[0]),
            at(live, slots[1]),
            at(live, slots[2]),
            at(live, slots[3]),
        ]
    };
    let (ones, first) = count[0].add(a, b);
    let (ones, second) = ones.add(c, d);
    let (twos, carry) = count[1].add(first, second);
    count[0] = ones;
    count[1] = twos;
    carry
}

#[inline(always)]
fn carry_into<L: Lanes, const BITS: usize>(count: &mut [L; BITS], from: usize, mut carry: L) {
    for bit in &mut count[from..BITS - 1] {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
    count[BITS - 1] = count[BITS - 1] | carry;
}

#[inline(always)]
fn nonzero<L: Lanes, const BITS: usize>(count: &[L; BITS]) -> L {
    let mut any = count[0];
    for &bit in &count[1..] {
        any = any | bit;
    }
    any
}

/// The lanes in which a counter has counted fewer than `copies`.
#[inline(always)]
fn below<L: Lanes>(used: &[Row], counter: Counter, copies: usize) -> L {
    let bound = counter.start + copies as u64;
    let mut lower = L::splat(0);
    for (bit, row) in used[counter.low_bit..=counter.full_bit].iter().enumerate() {
        let bound = L::splat((bound >> bit & 1).wrapping_neg());
        lower = (L::load(row) ^ bound).select(bound, lower);
    }
    lower
}

/// Transposes eight 64 x 64 matrices of bits, one in each word of the rows, by swapping ever
/// smaller blocks. Three rounds at a time stay in registers.
#[inline(always)]
fn transpose<L: Lanes>(from: &[Row; 64], to: &mut [Row; 64]) {
    let mut rows = [L::splat(0); 8];
    for first in 0..8 {
        for (index, row) in rows.iter_mut().enumerate() {
            *row = L::load(&from[first + 8 * index]);
        }
        swap_blocks(&mut rows, 8);
        for (index, row) in rows.iter().enumerate() {
            to[first + 8 * index] = row.row();
        }
    }
    for group in to.as_chunks_mut::<8>().0 {
        for (row, stored) in rows.iter_mut().zip(&*group) {
            *row = L::load(stored);
        }
        swap_blocks(&mut rows, 1);
        for (row, stored) in rows.iter().zip(group) {
            *stored = row.row();
        }
    }
}

#[inline(always)]
fn swap_blocks<L: Lanes>(rows: &mut [L; 8], unit: u32) {
    swap_round(rows, [0, 1, 2, 3], 4, unit);
    swap_round(rows, [0, 1, 4, 5], 2, unit);
    swap_round(rows, [0, 2, 4, 6], 1, unit);
}

#[inline(always)]
fn swap_round<L: Lanes>(rows: &mut [L; 8], uppers: [usize; 4], distance: usize, unit: u32) {
    let width = unit * distance as u32;
    let low_blocks = L::splat(u64::MAX / ((1 << width) + 1));
    for upper in uppers {
        let a = rows[upper];
        let b = rows[upper + distance];
        rows[upper] = low_blocks.select(a, b.shift_up(width));
        rows[upper + distance] = low_blocks.select(a.shift_down(width), b);
    }
}
