use cubewright_control::Progress;

/// A layer with fewer frontiers is done too soon to be worth a report.
const REPORTED_LAYER: usize = 1 << 12;
/// Every motion but the identity has about half as many orbits of cells, or fewer.
const LATER_SWEEP_WORK: f64 = 0.5;

/// Says how far a count has come. While the layers still grow, nothing tells how much work is left,
/// or whether the count will fit its memory, so there is no fraction.
#[derive(Default)]
pub(super) struct CountProgress {
    /// How many sweeps the count has, and how many of them are done.
    pub sweeps: usize,
    pub sweeps_done: usize,
    largest_layer: usize,
    /// The last orbit at which the layers grew by much.
    grew_at: usize,
}

impl CountProgress {
    /// The report that is due after a layer of `len` frontiers, at `orbit` of `orbits`.
    pub fn after_layer(
        &mut self,
        len: usize,
        orbit: usize,
        orbits: usize,
        reach: usize,
    ) -> Option<Progress> {
        if len > self.largest_layer + self.largest_layer / 4 {
            self.largest_layer = len;
            self.grew_at = orbit;
        }
        if len <= REPORTED_LAYER {
            return None;
        }
        let progress = Progress::new("counting");
        let share = orbit as f64 / orbits as f64;
        let done = match self.sweeps_done {
            0 if orbit <= self.grew_at + reach => return Some(progress),
            0 => share,
            done => 1.0 + LATER_SWEEP_WORK * ((done - 1) as f64 + share),
        };
        let all = 1.0 + LATER_SWEEP_WORK * (self.sweeps - 1) as f64;
        Some(progress.with_fraction(done / all))
    }
}
