//! Keeps one drawing or rendering within its caller's limits.

use std::cell::Cell;

use cubewright_control::{Control, Stopped};

/// So many steps of about a microsecond pass between two looks at the clock.
const TICKS_PER_CHECK: u32 = 256;

/// A [`Control`], and the bytes that the work holds so far.
pub(crate) struct Budget {
    control: Control,
    held: Cell<u64>,
    ticks: Cell<u32>,
}

impl Budget {
    pub(crate) fn new(control: &Control) -> Self {
        Self {
            control: control.clone(),
            held: Cell::new(0),
            ticks: Cell::new(0),
        }
    }

    /// Whether the work may go on, and take this many more bytes for a while.
    pub(crate) fn check_room(&self, bytes: u64) -> Result<(), Stopped> {
        self.control.check()?;
        match self.control.memory_limit() {
            Some(limit) if self.held.get().saturating_add(bytes) > limit => {
                Err(Stopped::MemoryLimit)
            }
            _ => Ok(()),
        }
    }

    /// Whether the work may go on.
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        self.check_room(0)
    }

    /// The same for the inside of a loop, where most calls only count.
    pub(crate) fn tick(&self) -> Result<(), Stopped> {
        self.tick_beside(0)
    }

    /// The same for a loop that has made this many bytes so far, which are not counted yet.
    pub(crate) fn tick_beside(&self, bytes: u64) -> Result<(), Stopped> {
        let ticks = self.ticks.get();
        self.ticks.set((ticks + 1) % TICKS_PER_CHECK);
        if ticks == 0 {
            self.check_room(bytes)
        } else {
            Ok(())
        }
    }

    /// Counts bytes that stay in use until the work ends. The next check sees them.
    pub(crate) fn count(&self, bytes: u64) {
        self.held.set(self.held.get().saturating_add(bytes));
    }

    /// Counts such bytes, and checks at once.
    pub(crate) fn hold(&self, bytes: u64) -> Result<(), Stopped> {
        self.count(bytes);
        self.check()
    }
}

/// The bytes of `count` things of `each` bytes, which may be more than a `usize` holds.
pub(crate) fn bytes_for(count: usize, each: usize) -> u64 {
    (count as u64).saturating_mul(each as u64)
}

/// The result of work that can fail only by being stopped, when nothing stops it.
pub(crate) fn unlimited<T>(work: impl FnOnce(&Budget) -> Result<T, Stopped>) -> T {
    work(&Budget::new(&Control::new())).expect("a new control has no limits")
}
