/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as "counting" or "building the table".
    pub task: String,
    /// The estimated share of the task that is done, from 0 to 1, where there is an estimate.
    pub fraction: Option<f64>,
    /// The solutions found so far, where the task finds solutions.
    pub found: Option<u128>,
    /// Anything else worth showing, such as "no solution within 16 moves".
    pub detail: String,
}

impl Progress {
    /// A report on `task` with nothing else known.
    pub fn new(task: impl Into<String>) -> Self {
        Self {
            task: task.into(),
            ..Self::default()
        }
    }

    /// Sets the share that is done, clamped to the range from 0 to 1.
    pub fn with_fraction(mut self, fraction: f64) -> Self {
        self.fraction = (!fraction.is_nan()).then(|| fraction.clamp(0.0, 1.0));
        self
    }

    /// Sets the number of solutions so far.
    pub fn with_found(mut self, found: u128) -> Self {
        self.found = Some(found);
        self
    }

    /// Sets the detail.
    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = detail.into();
        self
    }
}
