use std::time::Duration;

use super::{FaceSet, Metric};
use crate::{Solvable, Stage};

/// How a solution is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A short solution at once, by the two-phase algorithm. A cube within 8 moves of solved gets a
    /// shortest one, as does every 2x2x2.
    #[default]
    Fast,
    /// A solution that is proved shortest. It needs a large table, which is built if it is missing.
    Optimal,
    /// A solution that is proved shortest, without tables, for cubes up to about 12 moves deep.
    BreadthFirst,
    /// Layer by layer, as a [`Lesson`](crate::Lesson).
    Beginner,
}

/// What kind of solution is wanted. Start from [`new`](Self::new) or the default, and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How it is found.
    pub method: Method,
    /// How its moves are counted.
    pub metric: Metric,
    /// The most moves that it may have. If this is not set there is no limit, except for the fast
    /// method with all faces and half turns, where it is 20.
    pub max_length: Option<usize>,
    /// How long the fast method goes on looking for shorter ones, counted from its start.
    pub improve_for: Duration,
    /// The faces that it may turn, as the cube is held.
    pub faces: FaceSet,
    /// The pattern that it leads to, in place of the solved cube. A 3x3x3 is matched with it face
    /// by face, whatever the colours of their centres. A 2x2x2 may end any way up.
    pub target: Option<Solvable>,
    /// The stage from which the beginner method leaves the rest to the fast one.
    pub finish_from: Option<Stage>,
}

impl SolveOptions {
    /// The defaults, with this method.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            ..Self::default()
        }
    }
}
