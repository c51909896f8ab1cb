//! The order in which to fill faces.
//!
//! A search is as slow as its widest level, and a level is narrow when the filled part has a short
//! rim. So the order grows a compact patch, always taking the face that is bound most, or it is such
//! an order backwards, which leaves a compact hole to the last. An estimate picks among a few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pool::Pool;
use crate::model::{Orientation, Surface};

/// Up to `limit` faces that pass `is_allowed`, each the one bound most to those before it.
/// Each of `starts` that has not been reached begins a new patch.
pub(super) fn spread(
    surface: &Surface,
    starts: impl IntoIterator<Item = usize>,
    limit: usize,
    is_allowed: impl Fn(usize) -> bool,
    head_start: impl Fn(usize) -> u32,
) -> Vec<usize> {
    const TAKEN: u32 = u32::MAX;
    // For each face met, how strongly it is bound and when it was met. Older ones win ties.
    let mut met: FxHashMap<usize, (u32, usize)> = FxHashMap::default();
    let mut order = Vec::new();
    let mut queue = BinaryHeap::new();
    let mut starts = starts.into_iter();
    while order.len() < limit {
        let Some(face) = queue
            .pop()
            .map(|(_, _, face)| face)
            .or_else(|| starts.next())
        else {
            break;
        };
        if met
            .insert(face, (TAKEN, 0))
            .is_some_and(|(binding, _)| binding == TAKEN)
        {
            continue;
        }
        order.push(face);
        for &(other, strength) in surface
            .contacts(face)
            .iter()
            .filter(|&&(other, _)| is_allowed(other))
        {
            let now = met.len();
            let (binding, since) = met.entry(other).or_insert_with(|| (head_start(other), now));
            if *binding != TAKEN {
                *binding += strength;
                queue.push((*binding, Reverse(*since), other));
            }
        }
    }
    order
}

/// The faces from the sharpest down. A hole around a sharp corner has the shortest rim for its size.
pub(super) fn sharpest_first(surface: &Surface, faces: &[usize]) -> Vec<usize> {
    let mut faces = faces.to_vec();
    faces.sort_by_cached_key(|&face| {
        (0..4)
            .map(|side| surface.corners().at(face, side).len())
            .sum::<usize>()
    });
    faces
}

/// What filling faces in some order is expected to bring, if the pieces were random.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub nodes: f64,
    pub solutions: f64,
}

/// How likely random pieces are to fit.
///
/// Estimates use only + and *, which round alike on every machine, so the order is the same everywhere.
#[derive(Clone, Copy)]
pub(super) struct Probabilities {
    orientations: f64,
    edge: f64,
}

/// About this share of the pieces' corners is filled.
const CORNER_FILLED: f64 = 0.3;

impl Probabilities {
    pub(super) fn of(pool: &Pool) -> Self {
        Self {
            orientations: Orientation::all(pool.flips).len() as f64,
            edge: pool.match_chance(),
        }
    }

    /// The chance that this many faces leave a corner open, or close it if they are all that it has.
    fn corner(faces: usize, closed: bool) -> f64 {
        let none: f64 = std::iter::repeat_n(1.0 - CORNER_FILLED, faces).product();
        let one = faces as f64 * none * CORNER_FILLED / (1.0 - CORNER_FILLED);
        if closed { one } else { none + one }
    }
}

/// Faces to fill, among others that are filled or stay empty.
pub(super) struct Region<'a, F> {
    pub surface: &'a Surface,
    pub faces: &'a [usize],
    pub is_filled: F,
    pub pieces_left: usize,
}

impl<F: Fn(usize) -> bool> Region<'_, F> {
    /// The cheapest of the orders that begin or end at one of `pivots`.
    pub(super) fn best_order(
        &self,
        probabilities: Probabilities,
        pivots: impl IntoIterator<Item = usize>,
    ) -> (Vec<usize>, Estimate) {
        let inside: FxHashSet<usize> = self.faces.iter().copied().collect();
        let is_inside = |face: usize| inside.contains(&face);
        let mut best: Option<(Vec<usize>, Estimate)> = None;
        for (pivot, backwards) in pivots
            .into_iter()
            .flat_map(|pivot| [(pivot, true), (pivot, false)])
        {
            // Filled faces come before the region, and the other empty ones after it.
            let comes_earlier =
                |other: usize| !is_inside(other) && (self.is_filled)(other) != backwards;
            let head_start = |face| {
                self.surface
                    .contacts(face)
                    .iter()
                    .filter(|contact| comes_earlier(contact.0))
                    .map(|contact| contact.1)
                    .sum()
            };
            let starts = std::iter::once(pivot).chain(self.faces.iter().copied());
            let mut order = spread(
                self.surface,
                starts,
                self.faces.len(),
                is_inside,
                head_start,
            );
            if backwards {
                order.reverse();
            }
            let estimate = self.estimate(&order, probabilities);
            if best
                .as_ref()
                .is_none_or(|(_, least)| estimate.nodes < least.nodes)
            {
                best = Some((order, estimate));
            }
        }
        best.expect("a region has a pivot")
    }

    fn estimate(&self, order: &[usize], probabilities: Probabilities) -> Estimate {
        let mut done = FxHashSet::default();
        let mut estimate = Estimate {
            nodes: 0.0,
            solutions: 1.0,
        };
        for (placed, &face) in order.iter().enumerate() {
            let filled = |members: &[(usize, usize)]| {
                members
                    .iter()
                    .filter(|(other, _)| done.contains(other) || (self.is_filled)(*other))
                    .count()
            };
            let mut choices = (self.pieces_left - placed) as f64 * probabilities.orientations;
            for side in 0..4 {
                let edge = self.surface.edges().at(face, side);
                let corner = self.surface.corners().at(face, side);
                choices *= if filled(edge) > 0 {
                    probabilities.edge
                } else {
                    1.0
                };
                let before = filled(corner);
                choices *= Probabilities::corner(before + 1, before + 1 == corner.len())
                    / Probabilities::corner(before, false);
            }
            estimate.solutions *= choices;
            estimate.nodes += estimate.solutions;
            done.insert(face);
        }
        estimate
    }
}
