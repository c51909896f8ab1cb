//! Filling the target cell by cell, and mending it where it gets stuck.
//!
//! The cells are put in an order, and all before the front are covered. When nothing fits on the
//! front cell, more and more of the pieces around it are lifted and the patch is solved afresh. Lifted
//! cells beyond the front need not be covered again yet, so the trouble moves on with the front, and
//! only the last patch has to come out even. The work grows in proportion to the target.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::large::effort::{Effort, Failure};
use crate::large::layout::order::Order;
use crate::large::layout::sites::{Laid, Layout};
use crate::large::patch::beam::{self, Aim, Ending, Measure};
use crate::large::patch::builder::{NOISE, PatchBuilder, Request};
use crate::large::portfolio::{Method, luby};
use crate::large::problem::{Packing, Problem};

/// How many pieces are lifted, in turn, to mend one place.
const LIFTS: [usize; 9] = [0, 1, 2, 4, 7, 11, 16, 24, 36];
/// Fillers are kept back while fewer pieces than this are lifted.
const THRIFTY_LIFTS: usize = 8;
/// With room for no more pieces than this, a patch takes in all that is left.
const LAST_PIECES: usize = 6;

pub(crate) struct Sweep<'a> {
    layout: Layout<'a>,
    builder: PatchBuilder,
    rng: ChaCha8Rng,
    memory: usize,
    front: u32,
    /// The furthest front at which mending has failed, and the failures since that moved on much.
    furthest: u32,
    setbacks: u32,
}

impl Method for Sweep<'_> {
    fn advance(&mut self, effort: &mut Effort) -> Result<Option<Packing>, Failure> {
        let Some(front) = self.layout.free_sites(self.front).next() else {
            return Ok(Some(self.layout.packing()));
        };
        self.front = front;
        if !self.mend(effort)? {
            self.retreat(effort)?;
        }
        Ok(None)
    }
}

impl<'a> Sweep<'a> {
    /// A sweep of a plausible problem with patches of at most about `memory` bytes, unless too many
    /// cells would stay empty.
    pub fn new(
        problem: &'a Problem<'a>,
        order: Order,
        memory: usize,
        mut rng: ChaCha8Rng,
    ) -> Option<Self> {
        let layout = Layout::new(problem, order, &mut rng)?;
        Some(Self {
            builder: PatchBuilder::new(&layout),
            layout,
            rng,
            memory,
            front: 0,
            furthest: 0,
            setbacks: 0,
        })
    }

    fn last_sites(&self) -> usize {
        LAST_PIECES * self.layout.problem.mean_volume()
    }

    /// Covers the front cell without uncovering any before it. If that fails, nothing has changed.
    fn mend(&mut self, effort: &mut Effort) -> Result<bool, Failure> {
        let front = self.front;
        let is_last = self.layout.free <= self.last_sites();
        let trouble: Vec<_> = if is_last {
            self.layout.free_sites(front).collect()
        } else {
            vec![front]
        };
        let mut lifted: Vec<Laid> = Vec::new();
        for count in LIFTS {
            lifted.extend(self.layout.lift_around(
                &trouble,
                count - lifted.len(),
                &mut self.rng,
                effort,
            )?);
            let bared = lifted
                .iter()
                .flat_map(|laid| &laid.sites)
                .filter(|&&site| is_last || site < front);
            let mut required: Vec<_> = bared.chain(&trouble).copied().collect();
            required.sort_unstable();
            let request = Request {
                required: &required,
                front: if is_last { u32::MAX } else { front },
                thrifty: count < THRIFTY_LIFTS && !is_last,
                noise: if self.setbacks > 0 { NOISE } else { 0 },
                memory: self.memory / 2,
            };
            let is_complete = self
                .builder
                .make(&self.layout, &request, &mut self.rng, effort)?;
            let width = (1 + count / 2) * luby(self.setbacks + 1) as usize;
            let aim = Aim {
                inner: required.len(),
                left: 0,
                width,
                measure: Measure::Roominess,
                memory: self.memory / 2,
            };
            match beam::cover(&self.builder.patch, aim, &mut self.layout.stock, effort)? {
                Ending::Covered(chosen) => {
                    for candidate in chosen.into_iter() {
                        self.layout.lay(self.builder.piece(candidate));
                    }
                    return Ok(true);
                }
                Ending::Impossible if is_complete && self.layout.is_empty() => {
                    return Err(Failure::Hopeless);
                }
                Ending::Impossible | Ending::Unknown => {}
            }
        }
        for laid in lifted.into_iter() {
            self.layout.lay(laid);
        }
        Ok(false)
    }

    /// Clears the place, to come at it again by another way.
    fn retreat(&mut self, effort: &mut Effort) -> Result<(), Failure> {
        if self.front as usize > self.furthest as usize + 4 * self.last_sites() {
            self.furthest = self.front;
            self.setbacks = 0;
        }
        self.setbacks += 1;
        let count = self.rng.random_range(4..=36_u32) * luby(self.setbacks);
        let lifted =
            self.layout
                .lift_around(&[self.front], count as usize, &mut self.rng, effort)?;
        self.front = lifted
            .into_iter()
            .flat_map(|laid| laid.sites)
            .fold(self.front, u32::min);
        Ok(())
    }
}
