//! Phase 1: tries every prefix of a given length, and leaves the suffixes to the table.
//!
//! A solution is `A h B`, with `h` a sequence in H. Turning the solved cube by `B` first, and then
//! by the scramble, leaves `A h` to be found, so the turns of `B` are *pre-moves*. Level `k` has
//! every way to spend `k` moves on pre-moves and on the prefix of `A`. Low levels leave the most
//! moves for `h`, so it pays to have many ways to fill them.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::batch::{Batch, Node, Variants};
use super::coset::{Coset, Packed};
use super::move_tables::Direction;
use super::shared_search::{Halt, Mode, SharedSearch};
use super::turns::{Path, TurnSet};
use crate::arch::Simd;
use crate::model::cubie::{CubieCube, FaceTurn};

/// A unit of work has at most this many moves to try: some microseconds.
const UNIT_MOVES: usize = 3;
/// A lower level is over before a thread could start.
const FIRST_SHARED_LEVEL: usize = 4;
const MOST_PREMOVES: usize = 8;

pub(super) struct Phase1Search<'a, S> {
    simd: S,
    search: &'a SharedSearch<'a>,
    directions: &'a [Direction],
    mode: Mode,
    batch: Batch<'a, S>,
    /// Every thread counts off the same units, and does those whose ticket it has drawn.
    unit: usize,
    ticket: Option<usize>,
}

impl<'a, S: Simd> Phase1Search<'a, S> {
    pub(super) fn new(
        simd: S,
        search: &'a SharedSearch<'a>,
        directions: &'a [Direction],
        mode: Mode,
    ) -> Self {
        Self {
            simd,
            search,
            directions,
            mode,
            batch: Batch::new(simd, search, directions, mode),
            unit: 0,
            ticket: None,
        }
    }

    /// Searches one level, with all the control's threads if it is large.
    pub(super) fn level(&mut self, level: usize) -> Result<(), Halt> {
        if level < FIRST_SHARED_LEVEL
            || self.search.goal.needs_one_thread()
            || self.search.control.threads() == 1
        {
            return self.work(level, None);
        }
        let &mut Self {
            simd,
            search,
            directions,
            mode,
            ..
        } = self;
        let tickets = AtomicUsize::new(0);
        let ends = search.control.run_workers(|_| {
            Phase1Search::new(simd, search, directions, mode).work(level, Some(&tickets))
        });
        ends.into_iter().collect()
    }

    fn work(&mut self, level: usize, tickets: Option<&AtomicUsize>) -> Result<(), Halt> {
        self.unit = 0;
        self.ticket = None;
        self.batch.level = level;
        let most_premoves = if self.mode == Mode::Heuristic {
            level.min(MOST_PREMOVES)
        } else {
            0
        };
        for premoves in 0..=most_premoves {
            self.premoves(
                &CubieCube::SOLVED,
                Path::EMPTY,
                premoves,
                level - premoves,
                tickets,
            )?;
        }
        self.batch.drain()
    }

    /// Spends `left` more moves on pre-moves, and then `moves` on prefixes.
    fn premoves(
        &mut self,
        turned: &CubieCube,
        path: Path,
        left: usize,
        moves: usize,
        tickets: Option<&AtomicUsize>,
    ) -> Result<(), Halt> {
        let move_tables = self.search.tables.move_tables;
        for turn in move_tables.successors.leaving_h(path) & move_tables.successors.within(left) {
            let turned = *turned * *FaceTurn::from_index(turn).cube();
            self.premoves(
                &turned,
                path.then(turn),
                left - move_tables.successors.cost(turn),
                moves,
                tickets,
            )?;
        }
        if left > 0 {
            return Ok(());
        }
        let mut first = path.turns().map(FaceTurn::index);
        let variants = Variants::of(first.next(), first.next());
        let turned = Packed::of(turned);
        let simd = self.simd;
        simd.enter(
            #[inline(always)]
            || {
                for (index, direction) in self.directions.iter().enumerate() {
                    let (cube, coset) =
                        move_tables
                            .cosets
                            .of_product(simd, &turned, &direction.packed);
                    let node = Node {
                        cube,
                        path: Path::EMPTY,
                        premoves: path.0 as u64,
                        unit: 0,
                        variants,
                        direction: index as u8,
                    };
                    self.split_into_units(node, coset, moves, tickets)?;
                }
                Ok(())
            },
        )
    }

    /// Splits the prefixes below `node` into units.
    fn split_into_units(
        &mut self,
        node: Node,
        coset: Coset,
        left: usize,
        tickets: Option<&AtomicUsize>,
    ) -> Result<(), Halt> {
        let move_tables = self.search.tables.move_tables;
        if left > UNIT_MOVES {
            let neighbour = move_tables.cosets.neighbours(coset);
            for turn in move_tables.successors.after(node.path.last()) {
                let child = node.after(self.simd, move_tables, turn);
                let left = left - move_tables.successors.cost(turn);
                self.split_into_units(child, neighbour(turn), left, tickets)?;
            }
            return Ok(());
        }
        let unit = self.unit;
        self.unit += 1;
        if let Some(tickets) = tickets {
            let ticket = *self
                .ticket
                .get_or_insert_with(|| tickets.fetch_add(1, Ordering::Relaxed));
            if ticket != unit {
                return Ok(());
            }
            self.ticket = None;
            if self.search.is_decided_before(unit) {
                self.batch.drain()?;
                return Err(Halt::GoodEnough);
            }
        }
        let node = Node {
            unit: unit as u32,
            ..node
        };
        self.extend(&node, coset, left)
    }

    fn extend(&mut self, node: &Node, coset: Coset, left: usize) -> Result<(), Halt> {
        let simd = self.simd;
        let move_tables = self.search.tables.move_tables;
        simd.enter(
            #[inline(always)]
            || {
                let successors = &move_tables.successors;
                let next = successors.after(node.path.last());
                let last_turns = if left == 0 {
                    TurnSet::ONLY_STAY
                } else {
                    next & successors.costing(left)
                };
                if !last_turns.is_empty() {
                    self.batch.add(node, coset, last_turns)?;
                }
                let neighbour = move_tables.cosets.neighbours(coset);
                for turn in next & successors.within(left.saturating_sub(1)) {
                    let child = node.after(simd, move_tables, turn);
                    match left - successors.cost(turn) {
                        1 => self.batch.add(
                            &child,
                            neighbour(turn),
                            successors.after(turn) & successors.costing(1),
                        )?,
                        left => self.extend(&child, neighbour(turn), left)?,
                    }
                }
                Ok(())
            },
        )
    }
}
