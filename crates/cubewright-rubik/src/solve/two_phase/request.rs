//! What the two-phase search is asked, and how it can end.

use std::time::Duration;

use cubewright_control::Stopped;

use crate::FaceSet;
use crate::model::cubie::FaceTurn;

/// What is asked for, besides the metric of the tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    /// As the cube is held. They must be able to solve it.
    pub(crate) faces: FaceSet,
    pub(crate) max_length: Option<usize>,
    pub(crate) effort: Effort,
}

/// How long a search goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// Until the first solution.
    Least,
    /// As `Least`, but it gives up if there is none by the end of this level.
    AtMost(usize),
    /// For ever shorter solutions to the end of this level, or until the first. Each level takes
    /// about 13 times as long as the one before. Those of quarter turns are smaller, so they get one more.
    Levels(usize),
    /// For ever shorter solutions during this time. It may find none.
    Time(Duration),
    /// For ever shorter solutions during this many table look-ups, and as many again if it comes to
    /// a proof. It may find none.
    Lookups(u64),
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Solved(Vec<FaceTurn>),
    Shortest(Vec<FaceTurn>),
    /// It is proved that no solution is short enough.
    TooLong,
    /// The effort was spent before any solution was found.
    GaveUp,
    /// With the best solution so far, if any was short enough.
    Stopped(Stopped, Option<Vec<FaceTurn>>),
    /// The tables must be verified before more can be said.
    Unverified {
        /// The search is so short that the small table can repeat it sooner.
        small_will_do: bool,
    },
}
