//! Which turns are allowed, what they cost, and which sequences of them are worth trying.

use super::turns::{Path, STAY, TurnSet};
use crate::model::cubie::FaceTurn;
use crate::model::symmetry::CubeSymmetry;
use crate::{FaceSet, Metric};

/// A metric and a set of faces. Each has tables of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) metric: Metric,
    /// In the standard position among all the ways to hold the cube.
    pub(crate) faces: FaceSet,
}

impl Rules {
    pub(crate) const USUAL: Self = Self {
        metric: Metric::HalfTurn,
        faces: FaceSet::ALL,
    };

    /// Holds the cube with as many of the faces on the U-D axis as can be, which makes H largest.
    pub(crate) fn new(metric: Metric, faces: FaceSet) -> Self {
        if faces == FaceSet::ALL {
            return Self { metric, faces };
        }
        let images = CubeSymmetry::all().map(|symmetry| faces.image(symmetry));
        let standard =
            images.min_by_key(|image| (!image.allows(0), !image.allows(3), image.bits()));
        Self {
            metric,
            faces: standard.unwrap_or(faces),
        }
    }

    /// All the different rules.
    pub(crate) fn all() -> Vec<Self> {
        let of_metric = |metric| FaceSet::every().map(move |faces| Self { metric, faces });
        let all = [Metric::HalfTurn, Metric::QuarterTurn]
            .into_iter()
            .flat_map(of_metric);
        all.filter(|rules| Self::new(rules.metric, rules.faces) == *rules)
            .collect()
    }

    /// The symmetries that keep both H and the allowed faces.
    pub(super) fn symmetries(self) -> impl Iterator<Item = CubeSymmetry> + Clone {
        CubeSymmetry::all()
            .take(16)
            .filter(move |&symmetry| self.faces.image(symmetry) == self.faces)
    }
}

/// The sequences that the search tries: none that cancels, and one order of turns that commute.
pub(super) struct Successors {
    /// What may follow each turn, or come first at [`STAY`].
    after: [TurnSet; STAY + 1],
    /// The turns that cost one move, and those that cost two.
    by_cost: [TurnSet; 2],
    /// The turns that keep a cube in H.
    pub(super) within_h: TurnSet,
    /// The clockwise quarter turns of R, F, L and B.
    exits: TurnSet,
    /// After an exit: as in `after`, but the opposite face must make an exit too.
    after_exit: [TurnSet; STAY + 1],
}

impl Successors {
    pub(super) fn new(rules: Rules) -> Self {
        let is_exit = |turn: FaceTurn| !turn.face().is_multiple_of(3) && turn.quarters() == 1;
        let follows = |turn: FaceTurn, last: usize| {
            rules.faces.allows(turn.face())
                && (last == STAY || turn.may_follow(FaceTurn::from_index(last)))
        };
        Self {
            after: std::array::from_fn(|last| TurnSet::of(|turn| follows(turn, last))),
            by_cost: [1, 2].map(|cost| TurnSet::of(|turn| rules.metric.cost(turn) == cost)),
            within_h: TurnSet::of(|turn| turn.face().is_multiple_of(3) || turn.quarters() == 2),
            exits: TurnSet::of(|turn| follows(turn, STAY) && is_exit(turn)),
            after_exit: std::array::from_fn(|last| {
                TurnSet::of(|turn| {
                    follows(turn, last) && (turn.face() % 3 != last / 3 % 3 || is_exit(turn))
                })
            }),
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, last: usize) -> TurnSet {
        self.after[last]
    }

    #[inline(always)]
    pub(super) fn allowed(&self) -> TurnSet {
        self.after[STAY]
    }

    /// The next turns of a path that leads out of H. Its first turns are clockwise quarter turns:
    /// R' is R2 and then R, and R2 is in H, so the search's `Variants` make up for the others.
    #[inline(always)]
    pub(super) fn leaving_h(&self, path: Path) -> TurnSet {
        if path == Path::EMPTY {
            self.exits
        } else if path.without_last() == Path::EMPTY {
            self.after_exit[path.last()]
        } else {
            self.after[path.last()]
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, turn: usize) -> usize {
        1 + usize::from(self.by_cost[1].has(turn))
    }

    /// The turns that cost exactly this much.
    #[inline(always)]
    pub(super) fn costing(&self, cost: usize) -> TurnSet {
        self.by_cost
            .get(cost.wrapping_sub(1))
            .copied()
            .unwrap_or_default()
    }

    /// The turns that cost at most this much.
    #[inline(always)]
    pub(super) fn within(&self, cost: usize) -> TurnSet {
        if cost >= 2 {
            self.allowed()
        } else {
            self.costing(cost)
        }
    }
}
