//! Phase 1: tries every beginning of a given length, and leaves the endings to the table.
//!
//! A solution is `A h B`, with `h` a sequence in H. Turning the solved cube by `B` first, and then
//! by the scramble, leaves `A h` to be found, so the turns of `B` are *pre-moves*. Level `k` has
//! every way to spend `k` moves on pre-moves and on the beginning of `A`. Low levels leave the most
//! moves for `h`, so it pays to have many ways to fill them.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::batch::{Batch, Node, Variants};
use super::coset::{Coset, Packed};
use super::shared_search::{Goal, Halt, Hunt, Lane};
use super::turns::{Path, TurnSet};
use crate::arch::Simd;
use crate::model::cubie::{CubieCube, FaceTurn};

/// A unit of work has at most this many moves to try: some microseconds.
const UNIT_MOVES: usize = 3;
/// A lower level is over before a thread could start.
const FIRST_SHARED_LEVEL: usize = 4;
const MOST_PREMOVES: usize = 8;

/// How a search spends its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    /// With pre-moves, and with phase 2 cut off where it would be slow.
    Hopeful,
    /// Misses nothing.
    Exhaustive,
}

pub(super) struct Walker<'a, S> {
    simd: S,
    hunt: &'a Hunt<'a>,
    lanes: &'a [Lane],
    manner: Manner,
    batch: Batch<'a, S>,
    /// Every thread counts off the same units, and does those whose ticket it has drawn.
    unit: usize,
    ticket: Option<usize>,
}

impl<'a, S: Simd> Walker<'a, S> {
    pub(super) fn new(simd: S, hunt: &'a Hunt<'a>, lanes: &'a [Lane], manner: Manner) -> Self {
        Self {
            simd,
            hunt,
            lanes,
            manner,
            batch: Batch::new(simd, hunt, lanes, manner),
            unit: 0,
            ticket: None,
        }
    }

    /// Searches one level, with all the control's threads if it is large.
    pub(super) fn level(&mut self, level: usize) -> Result<(), Halt> {
        if level < FIRST_SHARED_LEVEL
            || self.hunt.goal == Goal::Shortest
            || self.hunt.control.threads() == 1
        {
            return self.work(level, None);
        }
        let &mut Self {
            simd,
            hunt,
            lanes,
            manner,
            ..
        } = self;
        let tickets = AtomicUsize::new(0);
        let ends = hunt
            .control
            .run_workers(|_| Walker::new(simd, hunt, lanes, manner).work(level, Some(&tickets)));
        ends.into_iter().collect()
    }

    fn work(&mut self, level: usize, tickets: Option<&AtomicUsize>) -> Result<(), Halt> {
        (self.unit, self.ticket, self.batch.level) = (0, None, level);
        let most_premoves = if self.manner == Manner::Hopeful {
            level.min(MOST_PREMOVES)
        } else {
            0
        };
        let walked = (0..=most_premoves).try_for_each(|premoves| {
            self.premoves(
                &CubieCube::SOLVED,
                Path::EMPTY,
                premoves,
                level - premoves,
                tickets,
            )
        });
        match walked {
            Ok(()) => self.batch.drain(),
            Err(halt) => Err(halt),
        }
    }

    /// Spends `left` more moves on pre-moves, and then `moves` on beginnings.
    fn premoves(
        &mut self,
        turned: &CubieCube,
        path: Path,
        left: usize,
        moves: usize,
        tickets: Option<&AtomicUsize>,
    ) -> Result<(), Halt> {
        let geometry = self.hunt.view.geometry;
        for turn in geometry.grammar.leaving_h(path) & geometry.grammar.within(left) {
            let turned = *turned * *FaceTurn::from_index(turn).cube();
            self.premoves(
                &turned,
                path.then(turn),
                left - geometry.grammar.cost(turn),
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
                for (index, lane) in self.lanes.iter().enumerate() {
                    let (cube, coset) = geometry.cosets.of_product(simd, &turned, &lane.packed);
                    let (path, premoves, lane) = (Path::EMPTY, path.0 as u64, index as u8);
                    self.share(
                        Node {
                            cube,
                            path,
                            premoves,
                            unit: 0,
                            variants,
                            lane,
                        },
                        coset,
                        moves,
                        tickets,
                    )?;
                }
                Ok(())
            },
        )
    }

    /// Splits the beginnings below `node` into units.
    fn share(
        &mut self,
        node: Node,
        coset: Coset,
        left: usize,
        tickets: Option<&AtomicUsize>,
    ) -> Result<(), Halt> {
        let geometry = self.hunt.view.geometry;
        if left > UNIT_MOVES {
            let neighbour = geometry.cosets.neighbours(coset);
            return geometry
                .grammar
                .after(node.path.last())
                .try_for_each(|turn| {
                    let child = node.after(self.simd, geometry, turn);
                    self.share(
                        child,
                        neighbour(turn),
                        left - geometry.grammar.cost(turn),
                        tickets,
                    )
                });
        }
        let unit = self.unit;
        self.unit += 1;
        if let Some(tickets) = tickets {
            if *self
                .ticket
                .get_or_insert_with(|| tickets.fetch_add(1, Ordering::Relaxed))
                != unit
            {
                return Ok(());
            }
            self.ticket = None;
            if self.hunt.is_decided_before(unit) {
                return self.batch.drain().and(Err(Halt::Content));
            }
        }
        self.extend(
            &Node {
                unit: unit as u32,
                ..node
            },
            coset,
            left,
        )
    }

    fn extend(&mut self, node: &Node, coset: Coset, left: usize) -> Result<(), Halt> {
        let simd = self.simd;
        let geometry = self.hunt.view.geometry;
        simd.enter(
            #[inline(always)]
            || {
                let grammar = &geometry.grammar;
                let next = grammar.after(node.path.last());
                let last_turns = if left == 0 {
                    TurnSet::ONLY_STAY
                } else {
                    next & grammar.costing(left)
                };
                if !last_turns.is_empty() {
                    self.batch.add(node, coset, last_turns)?;
                }
                let neighbour = geometry.cosets.neighbours(coset);
                for turn in next & grammar.within(left.saturating_sub(1)) {
                    let child = node.after(simd, geometry, turn);
                    match left - grammar.cost(turn) {
                        1 => self.batch.add(
                            &child,
                            neighbour(turn),
                            grammar.after(turn) & grammar.costing(1),
                        )?,
                        left => self.extend(&child, neighbour(turn), left)?,
                    }
                }
                Ok(())
            },
        )
    }
}
