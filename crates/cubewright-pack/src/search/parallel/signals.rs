use std::sync::atomic::AtomicBool;

use cubewright_control::StopSwitch;

/// What workers look at between two batches.
#[derive(Default)]
pub(crate) struct Signals {
    /// The run is over, although work may be left.
    pub over: StopSwitch,
    /// A worker has nothing to do.
    pub has_idle_worker: AtomicBool,
}
