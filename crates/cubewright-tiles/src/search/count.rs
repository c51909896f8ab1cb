use cubewright_control::Stopped;

/// How many solutions a search found. Unless it is complete, there may be more.
///
/// In JSON: `{"distinct":26,"total":52,"complete":true}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Count {
    /// Classes of solutions that a rotation or reflection of the shape carries to each other.
    pub distinct: u64,
    /// Legrand's rows for six pieces on one cube. Otherwise all solutions, with copies of a piece
    /// interchangeable.
    pub total: u64,
    /// Whether the search came to its end.
    pub complete: bool,
    /// The limit that ended the search early, if one did.
    #[serde(skip)]
    pub stopped: Option<Stopped>,
    /// About how many times the search put a piece on a face.
    #[serde(skip)]
    pub nodes: u64,
}

impl Count {
    pub(super) fn add(&mut self, other: &Self) {
        self.distinct += other.distinct;
        self.total += other.total;
        self.nodes += other.nodes;
    }
}
