//! Filling the target from its walls inwards, and keeping the inner face of the packing smooth.
//!
//! A piece with few ways to tile space, such as the Y pentacube alone, seldom fits a ragged hollow.
//! So a beam search covers part of a wide window of free cells, and only the pieces that it laid
//! first are kept: they are known to leave a face on which more can be built. Pieces are taken back
//! in the reverse order, which also leaves such a face.

use rand_chacha::ChaCha8Rng;

use crate::large::effort::{Effort, Failure};
use crate::large::layout::order::{Order, squared_distance};
use crate::large::layout::sites::Layout;
use crate::large::patch::beam::{self, Aim, Ending, Measure};
use crate::large::patch::builder::{NOISE, PatchBuilder, Request};
use crate::large::portfolio::{Method, luby};
use crate::large::problem::{Packing, Problem};

/// These are volumes, in average pieces. Of a window, the inner part is built on, and of what is
/// built, the start is kept and the rest only shows that there is a way on.
const WINDOW: usize = 240;
const INNER: usize = 72;
const KEPT: usize = 40;
const FEWEST_KEPT: usize = 8;
const LOOKAHEAD: usize = 24;
/// With no more than this left, all of it is covered at once.
const LAST: usize = 64;
/// The fewest pieces that are taken back after a failure.
const RETREAT: usize = 32;
const FIRST_WIDTH: usize = 4;

pub(crate) struct Lookahead<'a> {
    layout: Layout<'a>,
    builder: PatchBuilder,
    rng: ChaCha8Rng,
    memory: usize,
    /// A site of each piece, in the order of laying.
    history: Vec<u32>,
    /// All sites before this are covered.
    front: u32,
    /// The most pieces that have been laid, and the failures since that grew much.
    record: usize,
    failures: u32,
    width: usize,
}

impl Method for Lookahead<'_> {
    fn advance(&mut self, effort: &mut Effort) -> Result<Option<Packing>, Failure> {
        let Some(front) = self.layout.free_sites(self.front).next() else {
            return Ok(Some(self.layout.packing()));
        };
        self.front = front;
        let unit = self.layout.problem.mean_volume();
        let window = self.layout.free_around(front, WINDOW * unit, effort)?;
        let is_whole = window.len() < WINDOW * unit;
        let (kept, left) = match window.len().saturating_sub(LAST * unit) {
            0 => (window.len(), 0),
            beyond => {
                let kept = (beyond + FEWEST_KEPT * unit).min(KEPT * unit);
                (kept, window.len() - kept - LOOKAHEAD * unit)
            }
        };
        let thrifty = left > 0 && self.failures.is_multiple_of(2);
        let memory = self.memory / 2;
        let request = Request {
            required: &window,
            front: u32::MAX,
            thrifty,
            noise: NOISE,
            memory,
        };
        let is_complete = self
            .builder
            .make(&self.layout, &request, &mut self.rng, effort)?;
        let inner = if is_whole { window.len() } else { INNER * unit };
        let aim = Aim {
            inner,
            left,
            width: self.width,
            measure: Measure::Entropy,
            memory,
        };
        let end = beam::cover(&self.builder.patch, aim, &mut self.layout.stock, effort)?;
        match end {
            Ending::Covered(chosen) => self.keep(&chosen, kept),
            Ending::Impossible if is_complete && self.layout.is_empty() => {
                return Err(Failure::Hopeless);
            }
            Ending::Impossible | Ending::Unknown => {
                if end == Ending::Unknown {
                    self.width = self.width.saturating_add(self.width / 3);
                }
                let trouble = self
                    .builder
                    .patch
                    .bare_cell()
                    .map_or(front, |cell| window[cell]);
                self.retreat((window.len() < self.layout.free).then_some(trouble));
            }
        }
        Ok(None)
    }
}

impl<'a> Lookahead<'a> {
    /// Starts on a plausible problem with patches of at most about `memory` bytes, unless too many
    /// cells would stay empty.
    pub fn new(problem: &'a Problem<'a>, memory: usize, mut rng: ChaCha8Rng) -> Option<Self> {
        let layout = Layout::new(problem, Order::Inwards, &mut rng)?;
        let builder = PatchBuilder::new(&layout);
        let history = Vec::new();
        Some(Self {
            layout,
            builder,
            rng,
            memory,
            history,
            front: 0,
            record: 0,
            failures: 0,
            width: FIRST_WIDTH,
        })
    }

    /// Lays candidates in order until they have `cells`.
    fn keep(&mut self, chosen: &[usize], cells: usize) {
        let free = self.layout.free.saturating_sub(cells);
        for &candidate in chosen {
            if self.layout.free <= free {
                break;
            }
            let piece = self.builder.piece(candidate);
            self.history.push(piece.sites[0]);
            self.layout.lay(piece);
        }
        if self.history.len() > self.record + KEPT / 2 {
            self.record = self.history.len();
            self.failures = 0;
            self.width = (self.width - self.width / 16).max(FIRST_WIDTH);
        }
    }

    /// Takes back the latest pieces: of those near the `trouble`, if that is only part of the hollow.
    fn retreat(&mut self, trouble: Option<u32>) {
        self.failures += 1;
        let count = RETREAT * luby(self.failures) as usize;
        let mut places: Vec<_> = (0..self.history.len()).collect();
        if let Some(trouble) = trouble {
            let cell = |site: u32| self.layout.sites[site as usize].cell;
            places.sort_by_cached_key(|&place| {
                squared_distance(cell(self.history[place]), cell(trouble))
            });
            places.truncate(2 * count);
            places.sort_unstable();
        }
        for &place in places.iter().rev().take(count) {
            let lifted = self.layout.lift(self.history.remove(place));
            self.front = lifted
                .into_iter()
                .flat_map(|laid| laid.sites)
                .fold(self.front, u32::min);
        }
    }
}
