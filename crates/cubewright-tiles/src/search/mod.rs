//! The search for any shape.
//!
//! `walk` is the search itself, over the `pool`'s index and in an `order` of the faces. Exhaustive
//! walks count and prove; `grow` uses short walks to find a solution of a large shape early;
//! `rounds` shares both among threads, and `classes` merges symmetric solutions.

mod classes;
mod grow;
mod handiness;
mod order;
mod pool;
mod rounds;
mod walk;

use std::ops::ControlFlow;

use cubewright_control::Control;

use self::classes::Classes;
use self::grow::{Grower, Site};
use self::order::{Odds, Region, sharpest_first};
use self::pool::Stock;
pub(crate) use self::pool::{Lie, Pool};
pub(crate) use self::rounds::Goal;
use self::rounds::Rounds;
use self::walk::{Pause, Walk};
use crate::puzzle::Count;
use crate::surface::Surface;

/// Orders are tried from as many faces as keep their number times the shape's faces under this.
const PLANNING_EFFORT: usize = 1200;
/// Growers are of no use in a tree with fewer nodes.
const SMALL_TREE_NODES: f64 = 1e6;

/// A search of a surface that has no more faces than the pool has pieces.
pub(crate) struct Search<'a> {
    pub surface: &'a Surface,
    pub pool: &'a Pool,
    pub goal: Goal,
    /// Whether to hand over every solution of a class, and not only one.
    pub keep_symmetric: bool,
    pub seed: u64,
    /// The search gives up, incomplete, in the round after this many nodes.
    pub max_nodes: u64,
}

impl Search<'_> {
    /// Hands `on_solution` the lie on each face, and the size of that solution's class.
    pub(crate) fn run(
        &self,
        control: &Control,
        mut on_solution: impl FnMut(&[Lie], u64) -> ControlFlow<()>,
    ) -> Count {
        let Self {
            surface,
            pool,
            goal,
            ..
        } = *self;
        let faces: Vec<usize> = (0..surface.faces().len()).collect();
        let odds = Odds::of(pool);
        let pivots = sharpest_first(surface, &faces)
            .into_iter()
            .take(PLANNING_EFFORT.div_ceil(faces.len()));
        let region = Region {
            surface,
            faces: &faces,
            is_filled: |_| false,
            pieces_left: pool.piece_count(),
        };
        let (order, estimate) = region.best_order(odds, pivots);

        let classes = Classes::new(surface, pool, &order);
        let walk = Walk::new(surface, pool, &order, |_| None, Stock::full(pool))
            .starting_with(|&lie| classes.may_come_first(lie))
            .without_repeats(classes.levels_like_first());
        let site = (goal != Goal::Count && estimate.nodes > SMALL_TREE_NODES)
            .then(|| Site::new(surface, pool, odds));
        let grower = site.as_ref().map(|site| Grower::new(site, self.seed));

        let shared_bytes = 2 * pool.bytes() + 1024 * faces.len();
        let rounds = Rounds {
            classes: &classes,
            order: &order,
            estimate,
            goal,
            max_nodes: self.max_nodes,
            shared_bytes,
        };
        let mut by_face = vec![0; faces.len()];
        rounds.run(walk, grower, control, |lowest| {
            let size = classes.size_if_lowest(lowest).unwrap_or(1);
            let members = if self.keep_symmetric {
                classes.members(lowest)
            } else {
                vec![lowest.to_vec()]
            };
            members.iter().try_for_each(|member| {
                order
                    .iter()
                    .zip(member)
                    .for_each(|(&face, &lie)| by_face[face] = lie);
                on_solution(&by_face, size)
            })
        })
    }
}

/// The cubes that have the pool's first piece on face A as it was given.
pub(crate) struct PinnedCubes {
    /// The lies on A to F.
    pub cubes: Vec<[Lie; 6]>,
    pub nodes: u64,
}

/// A, B and D meet at a corner, so the third face already has two edges to match.
const CUBE_ORDER: [usize; 6] = [0, 1, 3, 2, 4, 5];

impl PinnedCubes {
    /// Six pieces have few enough arrangements that this needs no limits.
    pub(crate) fn find(pool: &Pool) -> Self {
        let mut walk = Walk::new(
            &Surface::cube(),
            pool,
            &CUBE_ORDER,
            |_| None,
            Stock::full(pool),
        )
        .starting_with(|&lie| lie == 0);
        let mut cubes = Vec::new();
        while walk.run(u64::MAX) == Pause::Solution {
            let mut cube = [0; 6];
            CUBE_ORDER
                .iter()
                .zip(walk.solution())
                .for_each(|(&face, lie)| cube[face] = lie);
            cubes.push(cube);
        }
        Self {
            cubes,
            nodes: walk.nodes,
        }
    }

    /// For each cube, a name that it shares with exactly the cubes that are symmetric to it.
    pub(crate) fn classes(&self, pool: &Pool) -> Vec<Vec<Lie>> {
        let classes = Classes::new(&Surface::cube(), pool, &[0, 1, 2, 3, 4, 5]);
        self.cubes.iter().map(|cube| classes.lowest(cube)).collect()
    }
}
