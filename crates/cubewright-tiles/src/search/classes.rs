//! Solutions that a rotation or reflection of the shape carries to each other.
//!
//! A solution here is a list of lies, one for each face of the search's order.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::pool::{Lie, Pool};
use crate::piece::Orientation;
use crate::surface::Surface;

/// The image of a piece whose mirror image is not in the pool.
const ABSENT: Lie = Lie::MAX;

/// A symmetry: for each level, the level whose tile comes to it and how that tile changes.
struct Shuffle {
    is_rotation: bool,
    sources: Vec<(u32, Orientation)>,
}

pub(super) struct Classes<'a> {
    pool: &'a Pool,
    shuffles: Vec<Shuffle>,
    /// For each lie, what it becomes under each orientation.
    images: Vec<[Lie; 8]>,
}

impl<'a> Classes<'a> {
    pub(super) fn new(surface: &Surface, pool: &'a Pool, order: &[usize]) -> Self {
        let mut level_of = vec![0; order.len()];
        order
            .iter()
            .zip(0..)
            .for_each(|(&face, level)| level_of[face] = level);
        let shuffles = surface.motions().iter().map(|motion| Shuffle {
            is_rotation: motion.is_rotation,
            sources: order
                .iter()
                .map(|&face| motion.sources[face])
                .map(|(from, change)| (level_of[from as usize], change))
                .collect(),
        });
        let lies = 0..pool.first_lie(pool.kinds.len());
        // Backwards, so that the lowest of the lies that look alike stays: the one that the search uses.
        let with_look: FxHashMap<_, _> = lies
            .clone()
            .rev()
            .map(|lie| (pool.look(lie), lie))
            .collect();
        let images = lies.map(|lie| pool.look(lie)).map(|look| {
            std::array::from_fn(|change| {
                with_look
                    .get(&look.oriented(Orientation::from_index(change)))
                    .copied()
                    .unwrap_or(ABSENT)
            })
        });
        Self {
            pool,
            shuffles: shuffles.collect(),
            images: images.collect(),
        }
    }

    /// The symmetries that carry every solution to a solution.
    fn sure_shuffles(&self) -> impl Iterator<Item = &Shuffle> {
        self.shuffles
            .iter()
            .filter(|shuffle| shuffle.is_rotation || self.pool.flips)
    }

    /// The levels whose tile such a symmetry brings to the first level.
    pub(super) fn levels_like_first(&self) -> impl Iterator<Item = usize> {
        self.sure_shuffles()
            .map(|shuffle| shuffle.sources[0].0 as usize)
            .filter(|&level| level > 0)
    }

    /// Whether the lowest solution of a class can begin with this lie.
    pub(super) fn may_come_first(&self, lie: Lie) -> bool {
        let in_place = self
            .sure_shuffles()
            .map(|shuffle| shuffle.sources[0])
            .filter(|&(from, _)| from == 0);
        in_place
            .into_iter()
            .all(|(_, change)| self.images[lie as usize][change.index()] >= lie)
    }

    /// The symmetries that carry this solution to a solution. Without flips, a reflection does so
    /// only if the pool also has the mirror images of the pieces in use.
    fn shuffles_of(&self, solution: &[Lie]) -> impl Iterator<Item = &Shuffle> + use<'_, 'a> {
        let mirror = Orientation::new(true, 0).index();
        let mirrored = || {
            solution
                .iter()
                .map(|&lie| self.images[lie as usize][mirror])
        };
        let can_mirror = self.pool.flips
            || mirrored().all(|lie| lie != ABSENT) && {
                let mut kinds: Vec<usize> = mirrored().map(|lie| self.pool.kind_of(lie)).collect();
                kinds.sort_unstable();
                kinds
                    .chunk_by(usize::eq)
                    .all(|copies| copies.len() <= self.pool.kinds[copies[0]].pieces.len())
            };
        self.shuffles
            .iter()
            .filter(move |shuffle| shuffle.is_rotation || can_mirror)
    }

    fn image(&self, shuffle: &Shuffle, solution: &[Lie]) -> impl Iterator<Item = Lie> {
        shuffle
            .sources
            .iter()
            .map(|&(from, change)| self.images[solution[from as usize] as usize][change.index()])
    }

    /// The number of solutions in the class, if this is its lowest.
    pub(super) fn size_if_lowest(&self, solution: &[Lie]) -> Option<u64> {
        let mut all = 0;
        let mut fixing = 0;
        for shuffle in self.shuffles_of(solution) {
            match self.image(shuffle, solution).cmp(solution.iter().copied()) {
                Ordering::Less => return None,
                Ordering::Equal => fixing += 1,
                Ordering::Greater => {}
            }
            all += 1;
        }
        Some(all / fixing)
    }

    /// The lowest solution of the class.
    pub(super) fn lowest(&self, solution: &[Lie]) -> Vec<Lie> {
        let mut lowest = solution.to_vec();
        for shuffle in self.shuffles_of(solution) {
            if self.image(shuffle, solution).lt(lowest.iter().copied()) {
                lowest.clear();
                lowest.extend(self.image(shuffle, solution));
            }
        }
        lowest
    }

    /// The whole class, in ascending order.
    pub(super) fn members(&self, solution: &[Lie]) -> Vec<Vec<Lie>> {
        let mut members: Vec<Vec<Lie>> = self
            .shuffles_of(solution)
            .map(|shuffle| self.image(shuffle, solution).collect())
            .collect();
        members.sort_unstable();
        members.dedup();
        members
    }
}
