//! The placements that a batch of nodes may still use, laid out for the kernel.

use super::lanes::Row;
use crate::search::cover::problem::{Copies, Move, Problem, bit};

const ROW_BYTES: u32 = size_of::<Row>() as u32;

/// Lists of slots are padded to a multiple of this with slot 0, in which nothing is ever live.
pub(super) const PADDING: usize = 4;

/// Where one of a batch's rows lies, in bytes, which saves a shift for each load.
///
/// Only a [`Table`] makes these, so the kernel may load from one without a check.
#[derive(Clone, Copy)]
pub(super) struct RowOffset(u32);

impl RowOffset {
    const ZERO: Self = Self(0);

    #[inline(always)]
    fn of_row(row: u32) -> Self {
        Self(row * ROW_BYTES)
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 / ROW_BYTES) as usize
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.0 as usize
    }
}

/// Placements are numbered from 1 by *slot*.
///
/// The kernel relies on these for memory safety: every offset in `cells` is that of a cell's row
/// in a node of `words` words, every offset in `covers` is that of a slot, and the runs add up to
/// the slots and to `cells`.
#[derive(Default)]
pub(crate) struct Table {
    pub(super) words: usize,
    /// The move of each slot, and after those a hole for each optional item.
    pub(super) moves: Vec<Move>,
    pub(super) runs: Vec<Run>,
    /// The cells of each placement.
    pub(super) cells: Vec<RowOffset>,
    /// What must be covered exactly once: required cells, and pieces of which there is one.
    pub(super) exact: Vec<Item>,
    /// The other kinds of which some copies are required.
    pub(super) counted: Vec<Item>,
    /// The cells that may stay empty.
    pub(super) optional: Vec<Item>,
    /// The slots that cover each item.
    pub(super) covers: Vec<RowOffset>,
}

/// The consecutive slots of one kind.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The row that is set when no copy is left; the spare row after the node's if there is no limit.
    pub row: usize,
    pub volume: usize,
    pub len: usize,
}

/// Something to branch on.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// The row that is set when the item is used up.
    pub row: u32,
    /// For a kind of piece, which.
    pub kind: u32,
    pub start: u32,
    pub end: u32,
}

impl Table {
    /// For nodes that extend `node` by some of the ascending placements `live`.
    pub fn new(problem: &Problem, node: &[u64], live: &[Move]) -> Self {
        let spare_row = 64 * problem.words();
        let mut table = Self {
            words: problem.words(),
            moves: vec![problem.no_move()],
            ..Self::default()
        };
        let kind_of = |step: Move| problem.placements.kind(step as usize);
        let row_of =
            |kind: usize| problem.counters[kind].map_or(spare_row, |counter| counter.full_bit);
        let mut lengths = vec![0; spare_row + 1];
        for run in live.chunk_by(|&a, &b| kind_of(a) == kind_of(b)) {
            let kind = kind_of(run[0]);
            table.runs.push(Run {
                row: row_of(kind),
                volume: problem.volume(kind),
                len: run.len(),
            });
            lengths[row_of(kind)] = run.len();
        }
        table.moves.extend(live);
        table
            .cells
            .reserve_exact(table.runs.iter().map(|run| run.len * run.volume).sum());
        for &cell in live
            .iter()
            .flat_map(|&step| problem.placements.cells(step as usize))
        {
            table.cells.push(RowOffset::of_row(cell));
            lengths[cell as usize] += 1;
        }

        let mut next: Vec<Option<u32>> = vec![None; spare_row + 1];
        let mut end = 0;
        let mut item = |row: usize, kind: usize| {
            let start = end;
            end += lengths[row].next_multiple_of(PADDING) as u32;
            next[row] = Some(start);
            Item {
                row: row as u32,
                kind: kind as u32,
                start,
                end,
            }
        };
        for cell in problem
            .sweep
            .iter()
            .map(|&cell| cell as usize)
            .filter(|&cell| !bit(node, cell))
        {
            if problem.may_stay_empty(cell) {
                table.optional.push(item(cell, 0));
            } else {
                table.exact.push(item(cell, 0));
            }
        }
        for (kind, &copies) in problem.copies.iter().enumerate() {
            if copies.min > 0 && row_of(kind) != spare_row && !bit(node, row_of(kind)) {
                let item = item(row_of(kind), kind);
                if copies == Copies::ONE {
                    table.exact.push(item);
                } else {
                    table.counted.push(item);
                }
            }
        }
        table.covers = vec![RowOffset::ZERO; end as usize];
        for (index, &step) in live.iter().enumerate() {
            let cells = problem
                .placements
                .cells(step as usize)
                .iter()
                .map(|&cell| cell as usize);
            for row in cells.chain([row_of(kind_of(step))]) {
                if let Some(at) = &mut next[row] {
                    table.covers[*at as usize] = RowOffset::of_row(index as u32 + 1);
                    *at += 1;
                }
            }
        }
        table.add_holes(problem);
        table
    }

    /// The number of placements.
    pub fn len(&self) -> usize {
        self.moves.len() - self.optional.len() - 1
    }

    /// The slot of a placement.
    pub fn slot(&self, placement: Move) -> Option<usize> {
        self.moves[1..=self.len()]
            .binary_search(&placement)
            .ok()
            .map(|index| index + 1)
    }

    /// What a batch costs with this table, in loads of a row or so.
    pub fn cost(&self) -> usize {
        2 * self.cells.len()
            + self.covers.len()
            + 4 * self.len()
            + 16 * self.exact.len()
            + 512 * self.words
    }

    pub fn bytes(&self) -> usize {
        4 * (self.moves.len() + self.cells.len() + self.covers.len()) + 16 * self.exact.len()
    }

    fn add_holes(&mut self, problem: &Problem) {
        self.moves.extend(
            self.optional
                .iter()
                .map(|item| problem.hole(item.row as usize)),
        );
    }

    /// Becomes the part of `wide` with the slots that have a 1 in `keep` and the items whose rows are `is_open`.
    /// `offsets` is scratch space.
    pub(super) fn narrow(
        &mut self,
        problem: &Problem,
        wide: &Self,
        keep: &[u8],
        is_open: impl Fn(usize) -> bool,
        offsets: &mut Vec<RowOffset>,
    ) {
        self.words = wide.words;
        self.runs.clear();
        // Each copy below writes at the cursor and advances it only to keep what it wrote: no branches.
        self.moves.resize(wide.moves.len() + 1, problem.no_move());
        self.moves[0] = problem.no_move();
        self.cells.resize(wide.cells.len(), RowOffset::ZERO);
        offsets.clear();
        offsets.resize(wide.len() + 1, RowOffset::ZERO);
        let mut from_slot = 1;
        let mut from_cell = 0;
        let mut slot = 1;
        let mut cell = 0;
        for run in &wide.runs {
            let slots = from_slot..from_slot + run.len;
            let first = slot;
            let keep = &keep[slots.clone()];
            for ((&kept, offset), &step) in keep
                .iter()
                .zip(&mut offsets[slots.clone()])
                .zip(&wide.moves[slots])
            {
                *offset = RowOffset::of_row(slot as u32 * u32::from(kept));
                self.moves[slot] = step;
                slot += usize::from(kept);
            }
            if slot > first {
                let from = &wide.cells[from_cell..][..run.len * run.volume];
                let to = &mut self.cells[cell..];
                by_volume!(run.volume, copy_kept(from, to, keep, run.volume));
                cell += (slot - first) * run.volume;
                self.runs.push(Run {
                    len: slot - first,
                    ..*run
                });
            }
            from_slot += run.len;
            from_cell += run.len * run.volume;
        }
        self.moves.truncate(slot);
        self.cells.truncate(cell);

        self.covers
            .resize(wide.covers.len() + PADDING, RowOffset::ZERO);
        let mut end = 0;
        let lists = [
            (&wide.exact, &mut self.exact),
            (&wide.counted, &mut self.counted),
            (&wide.optional, &mut self.optional),
        ];
        for (from, to) in lists {
            to.clear();
            for item in from.iter().filter(|item| is_open(item.row as usize)) {
                let start = end;
                for &old in &wide.covers[item.start as usize..item.end as usize] {
                    let offset = offsets[old.row()];
                    self.covers[end] = offset;
                    end += usize::from(offset.0 != 0);
                }
                self.covers[end..end + PADDING].fill(RowOffset::ZERO);
                end = end.next_multiple_of(PADDING);
                to.push(Item {
                    start: start as u32,
                    end: end as u32,
                    ..*item
                });
            }
        }
        self.covers.truncate(end);
        self.add_holes(problem);
    }
}

fn copy_kept<const VOLUME: usize>(
    from: &[RowOffset],
    to: &mut [RowOffset],
    keep: &[u8],
    volume: usize,
) {
    let volume = if VOLUME == 0 { volume } else { VOLUME };
    let mut at = 0;
    for (cells, &kept) in from.chunks_exact(volume).zip(keep) {
        to[at..at + volume].copy_from_slice(cells);
        at += volume * usize::from(kept);
    }
}
