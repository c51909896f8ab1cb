//! Backtracking: depth first through a list of faces, stopping and going on when asked.
//!
//! The order of the faces is fixed, so each joint is handed from one face to the next that shares
//! it. A placed piece overwrites what it hands on, and going back needs to undo nothing but the stock.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::pool::{ANY_ROW, CORNER_PLACES, Pool, Stock, Variant};
use crate::model::Surface;

/// How a face is joined to the others, which is known before the search starts.
struct Wiring {
    /// Which of a border's readings of each side runs along the joint.
    readings: [usize; 4],
    /// For each side, the index row of the empty edge, or `ANY_ROW` if a later face shares the edge.
    first_rows: [usize; 4],
    /// For each side, all the edge's cells if this face is its last, or else none.
    closes_edge: [u64; 4],
    /// The corner row when no corner is filled yet, and what a filled corner adds to it (wrapping).
    corner_row: u8,
    corner_row_changes: [u8; 4],
    /// Where each joint goes next, as 4 times a level plus a side. Finished joints go past the last level.
    next_edges: [u32; 4],
    next_corners: [u32; 4],
    /// Whether the index lets through pieces that do not fit: for a long edge, or one of four faces.
    needs_check: bool,
    /// Whether a rotation can bring this face to the first one. See `Backtracker::without_repeats`.
    is_like_first: bool,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The untried candidates are `next..end` of its own list.
    next: u32,
    end: u32,
    /// How many there were before any were given to another backtracker.
    width: u32,
    chosen: Variant,
}

/// Why a backtracker paused.
#[derive(PartialEq, Eq)]
pub(super) enum Pause {
    Solution,
    OutOfNodes,
    Finished,
}

#[derive(Clone)]
pub(super) struct Backtracker<'a> {
    pool: &'a Pool,
    wirings: Arc<[Wiring]>,
    /// What the earlier faces have filled of each level's joints.
    edges: Vec<u64>,
    corners: Vec<u8>,
    levels: Vec<Level>,
    candidates: Vec<Variant>,
    stock: Stock,
    /// The levels before this one hold a piece.
    depth: usize,
    /// The pieces placed so far, counting those taken off again.
    pub nodes: u64,
}

impl<'a> Backtracker<'a> {
    /// A search through the faces of `order`, around those for which `placed` gives a piece.
    pub(super) fn new(
        surface: &Surface,
        pool: &'a Pool,
        order: &[usize],
        placed: impl Fn(usize) -> Option<Variant>,
        stock: Stock,
    ) -> Self {
        let level_of: FxHashMap<usize, usize> = order
            .iter()
            .enumerate()
            .map(|(level, &face)| (face, level))
            .collect();
        let slots = 4 * order.len();
        let mut edges = vec![0; slots + 1];
        let mut corners = vec![0; slots + 1];
        let reading = |face, side| side + 4 * usize::from(surface.runs_back(face, side));

        let wiring = |(level, &face): (usize, &usize)| {
            // Where a joint goes next, and whether it ends here.
            let route = |members: &[(usize, usize)]| {
                let later = members.iter().filter_map(|(other, side)| {
                    Some(4 * level_of.get(other).filter(|&&at| at > level)? + side)
                });
                let next = later.min().unwrap_or(slots);
                let is_covered = |&(other, _): &(usize, usize)| {
                    level_of.contains_key(&other) || placed(other).is_some()
                };
                (next as u32, next == slots && members.iter().all(is_covered))
            };
            let edge_routes = [0, 1, 2, 3].map(|side| route(surface.edges().at(face, side)));
            let corner_routes = [0, 1, 2, 3].map(|side| route(surface.corners().at(face, side)));
            let border = |other| placed(other).map(|variant| &pool.borders[variant as usize]);
            for side in 0..4 {
                for &(other, at) in surface.edges().at(face, side) {
                    if let Some(border) = border(other) {
                        edges[4 * level + side] |= border.edges[reading(other, at)];
                    }
                }
                for &(other, at) in surface.corners().at(face, side) {
                    if let Some(border) = border(other) {
                        corners[4 * level + side] |= border.corners >> at & 1;
                    }
                }
            }
            let closes_corner = |side: usize| corner_routes[side].1;
            Wiring {
                readings: [0, 1, 2, 3].map(|side| reading(face, side)),
                first_rows: [0, 1, 2, 3].map(|side| {
                    if edge_routes[side].1 {
                        pool.first_row_of_reading(reading(face, side))
                    } else {
                        ANY_ROW
                    }
                }),
                closes_edge: edge_routes
                    .map(|(_, closes)| if closes { pool.edge_mask() } else { 0 }),
                corner_row: (0..4)
                    .filter(|&side| closes_corner(side))
                    .map(|side| 2 * CORNER_PLACES[side])
                    .sum(),
                corner_row_changes: [0, 1, 2, 3].map(|side| {
                    if closes_corner(side) {
                        CORNER_PLACES[side].wrapping_neg()
                    } else {
                        CORNER_PLACES[side]
                    }
                }),
                next_edges: edge_routes.map(|(next, _)| next),
                next_corners: corner_routes.map(|(next, _)| next),
                needs_check: pool.key_mask() != pool.edge_mask()
                    || (0..4).any(|side| surface.edges().at(face, side).len() > 2),
                is_like_first: false,
            }
        };
        let wirings = order.iter().enumerate().map(wiring).collect();
        let levels = vec![Level::default(); order.len()];
        let mut backtracker = Self {
            pool,
            wirings,
            edges,
            corners,
            levels,
            candidates: Vec::new(),
            stock,
            depth: 0,
            nodes: 0,
        };
        backtracker.list_candidates(0, 0);
        backtracker
    }

    /// Keeps only some candidates for the first face. For a backtracker that has not begun.
    pub(super) fn starting_with(mut self, is_kept: impl FnMut(&Variant) -> bool) -> Self {
        self.candidates.truncate(self.levels[0].end as usize);
        self.candidates.retain(is_kept);
        let width = self.candidates.len() as u32;
        self.levels[0] = Level {
            end: width,
            width,
            ..Level::default()
        };
        self
    }

    /// Gives the faces that a symmetry can bring to the first one no lower kind than the first has.
    /// The lowest solution of each class obeys this. For a backtracker that has not begun.
    pub(super) fn without_repeats(
        mut self,
        levels_like_first: impl Iterator<Item = usize>,
    ) -> Self {
        let wirings =
            Arc::get_mut(&mut self.wirings).expect("a new backtracker has not been split");
        for level in levels_like_first {
            wirings[level].is_like_first = true;
        }
        self
    }

    /// Finds the pieces that fit at a level, and stacks them from `start`.
    #[inline(always)]
    fn list_candidates(&mut self, level: usize, start: u32) {
        let pool = self.pool;
        let wiring = &self.wirings[level];
        let edges = &self.edges[4 * level..][..4];
        let corners = &self.corners[4 * level..][..4];
        let edge_row = |side: usize| {
            pool.row(
                wiring.first_rows[side]
                    + (!edges[side] & wiring.closes_edge[side] & pool.key_mask()) as usize,
            )
        };
        let mut corner_row = wiring.corner_row;
        for (filled, change) in corners.iter().zip(wiring.corner_row_changes) {
            corner_row = corner_row.wrapping_add(filled.wrapping_mul(change));
        }
        let top = edge_row(0);
        let right = edge_row(1);
        let bottom = edge_row(2);
        let left = edge_row(3);
        let by_corners = pool.row(usize::from(corner_row));
        let available = &self.stock.available[..by_corners.len()];
        let lowest = if wiring.is_like_first {
            pool.first_variant(pool.kind_of(self.levels[0].chosen))
        } else {
            0
        };
        let fits = |variant: Variant| {
            let own = |side: usize| pool.borders[variant as usize].edges[wiring.readings[side]];
            (0..4).all(|side| {
                own(side) & edges[side] == 0
                    && !(own(side) | edges[side]) & wiring.closes_edge[side] == 0
            })
        };

        self.candidates.truncate(start as usize);
        for word in lowest as usize / 64..available.len() {
            let mut bits = available[word]
                & by_corners[word]
                & top[word]
                & right[word]
                & bottom[word]
                & left[word];
            while bits != 0 {
                let variant = 64 * word as Variant + bits.trailing_zeros();
                bits &= bits - 1;
                if variant >= lowest && (!wiring.needs_check || fits(variant)) {
                    self.candidates.push(variant);
                }
            }
        }
        let end = self.candidates.len() as u32;
        self.levels[level] = Level {
            next: start,
            end,
            width: end - start,
            chosen: 0,
        };
    }

    /// Searches on until the next solution, or until `nodes` has reached `node_limit`.
    pub(super) fn run(&mut self, node_limit: u64) -> Pause {
        let pool = self.pool;
        let mut depth = self.depth;
        let mut nodes = self.nodes;
        let pause = loop {
            let level = &mut self.levels[depth];
            if level.next == level.end {
                if depth == 0 {
                    break Pause::Finished;
                }
                depth -= 1;
                self.stock.put_back(pool, self.levels[depth].chosen);
                continue;
            }
            if nodes >= node_limit {
                break Pause::OutOfNodes;
            }
            nodes += 1;
            let variant = self.candidates[level.next as usize];
            let end = level.end;
            level.next += 1;
            level.chosen = variant;
            if depth + 1 == self.wirings.len() {
                break Pause::Solution;
            }
            let wiring = &self.wirings[depth];
            let border = &pool.borders[variant as usize];
            for side in 0..4 {
                let here = 4 * depth + side;
                self.edges[wiring.next_edges[side] as usize] =
                    self.edges[here] | border.edges[wiring.readings[side] % 8];
                self.corners[wiring.next_corners[side] as usize] =
                    self.corners[here] | border.corners >> side & 1;
            }
            self.stock.take(pool, variant);
            depth += 1;
            self.list_candidates(depth, end);
        };
        self.depth = depth;
        self.nodes = nodes;
        pause
    }

    /// The piece on each level, after `Pause::Solution`.
    pub(super) fn solution(&self) -> impl Iterator<Item = Variant> {
        self.levels.iter().map(|level| level.chosen)
    }

    /// Makes another of the present level's candidates the next. `pick` gets their number.
    pub(super) fn promote(&mut self, pick: impl FnOnce(u32) -> u32) {
        let Level { next, end, .. } = self.levels[self.depth];
        if end - next > 1 {
            self.candidates[next as usize..=(next + pick(end - next)) as usize].rotate_right(1);
        }
    }

    /// Takes every piece off again, and returns the stock as it came.
    pub(super) fn into_stock(mut self) -> Stock {
        for level in &self.levels[..self.depth] {
            self.stock.put_back(self.pool, level.chosen);
        }
        self.stock
    }

    /// Gives half of the untried candidates nearest the root to a new backtracker.
    pub(super) fn split(&mut self) -> Option<Self> {
        let at = self.levels[..self.depth]
            .iter()
            .position(|level| level.next < level.end)?;
        let mut other = Self {
            nodes: 0,
            depth: at,
            ..self.clone()
        };
        for level in &self.levels[at..self.depth] {
            other.stock.put_back(self.pool, level.chosen);
        }
        let middle = self.levels[at].next.midpoint(self.levels[at].end);
        self.levels[at].end = middle;
        other.levels[at].next = middle;
        Some(other)
    }

    /// The share of the whole tree that this backtracker has still to search, if siblings were equally large.
    pub(super) fn share_left(&self) -> f64 {
        let mut share = 1.0;
        let untried = self.levels[..=self.depth].iter().map(|level| {
            share /= f64::from(level.width.max(1));
            share * f64::from(level.end - level.next)
        });
        untried.sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.levels.len() * (size_of::<Level>() + 36)
            + self.candidates.capacity() * 4
            + self.pool.kinds.len() * 5
    }
}
