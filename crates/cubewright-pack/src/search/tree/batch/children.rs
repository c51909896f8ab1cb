//! Turns the kernel's sparse rows of children into a list.

use super::Batch;
use super::table::Table;

/// A child of a batch, or a word of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    /// A bit for each of 64 lanes.
    lanes: u64,
    step: u32,
    first_lane: u32,
}

/// Fills the batch's `children`, in no useful order.
#[inline(always)]
pub(super) fn collect(batch: &mut Batch, table: &Table) {
    let slots = table.moves.len();
    let marks = &mut batch.marks[..slots.next_multiple_of(8)];
    marks[slots..].fill(0);

    // Most groups of slots have few marks. Writing four whether or not they are there avoids a
    // branch that cannot be predicted.
    let marks = marks.as_chunks::<8>().0;
    let marked: usize = marks
        .iter()
        .map(|&group| u64::from_le_bytes(group).count_ones() as usize)
        .sum();
    grow(&mut batch.marked, marked + 4);
    let mut len = 0;
    for (group, &bytes) in marks.iter().enumerate() {
        let mut bits = u64::from_le_bytes(bytes);
        let end = len + bits.count_ones() as usize;
        loop {
            for word in &mut batch.marked[len..len + 4] {
                *word = 64 * group as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            len += 4;
            if bits == 0 {
                break;
            }
        }
        len = end;
    }

    grow(&mut batch.found, marked);
    let mut total = 0;
    for (found, &word) in batch.found.iter_mut().zip(&batch.marked[..marked]) {
        let slot = word as usize / 8;
        *found = Found {
            lanes: batch.live[slot].0[word as usize % 8],
            step: table.moves[slot],
            first_lane: word % 8 * 64,
        };
        total += found.lanes.count_ones() as usize;
    }

    // Each round takes one child from every word and drops the words that are then empty.
    grow(&mut batch.children, total);
    batch.child_total = total;
    let mut words = &mut batch.found[..marked];
    let mut children = &mut batch.children[..total];
    while !words.is_empty() {
        let round;
        (round, children) = children.split_at_mut(words.len());
        let mut kept = 0;
        for (index, child) in round.iter_mut().enumerate() {
            let word = words[index];
            let lane = word.first_lane + word.lanes.trailing_zeros();
            *child = (lane, word.step);
            let lanes = word.lanes & word.lanes.wrapping_sub(1);
            words[kept] = Found { lanes, ..word };
            kept += usize::from(lanes != 0);
        }
        words = &mut words[..kept];
    }
}

/// Fills the batch's `child_counts`.
#[inline(always)]
pub(super) fn count(batch: &mut Batch) {
    batch.child_counts.fill(0);
    for &(lane, _) in &batch.children[..batch.child_total] {
        batch.child_counts[lane as usize % super::LANES] += 1;
    }
}

fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
}
