//! What is asked of the searches whose answers are proved shortest.
//!
//! Each solver returns the shortest solution, or all of them in sorted order. An empty list means
//! that there is none within the query's length. Answers do not depend on the number of threads.

use cubewright_control::{Control, Progress, Stopped};

use crate::model::cubie::FaceTurn;
use crate::{FaceSet, Metric};

/// Which solutions are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    pub(crate) metric: Metric,
    /// Bit `f` is set when face `f` may be turned.
    pub(crate) faces: u8,
    /// No solution is shorter, so a search need not look for one.
    pub(crate) min_length: usize,
    pub(crate) max_length: Option<usize>,
    /// Every shortest solution, and not just one.
    pub(crate) all: bool,
}

impl Query {
    /// One solution of any length, with all faces.
    pub(crate) fn new(metric: Metric) -> Self {
        Self {
            metric,
            faces: FaceSet::ALL.bits(),
            min_length: 0,
            max_length: None,
            all: false,
        }
    }

    pub(crate) fn allows_face(&self, face: usize) -> bool {
        self.faces >> face & 1 == 1
    }

    pub(crate) fn allows_length(&self, length: usize) -> bool {
        self.max_length.is_none_or(|max| length <= max)
    }

    /// The allowed turns that count as one move.
    pub(crate) fn steps(&self) -> Vec<FaceTurn> {
        FaceTurn::all()
            .filter(|&turn| self.allows_face(turn.face()) && self.metric.cost(turn) == 1)
            .collect()
    }
}

/// A search that ended before its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unfinished {
    pub(crate) stopped: Stopped,
    /// Every shorter length is ruled out.
    pub(crate) at_least: usize,
}

pub(crate) type Solutions = Vec<Vec<FaceTurn>>;

/// Reports that the share `done` of the search for solutions of `length` moves is over.
pub(crate) fn report_depth(control: &Control, length: usize, done: f64) {
    control.report(|| {
        let progress = Progress::new(format!("trying {length} moves")).with_fraction(done);
        match length {
            0 | 1 => progress,
            _ => progress.with_detail(format!("no solution within {} moves", length - 1)),
        }
    });
}
