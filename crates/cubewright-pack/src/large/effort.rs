//! Work is counted in steps and not in seconds, so that a seed gives the same result everywhere.
//! A step takes a nanosecond or two.

use cubewright_control::Stopped;

/// Steps between two questions to the watcher; well under a millisecond.
const WATCH_EVERY: u64 = 1 << 16;

/// Why a method ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// It used up its steps or its ideas, or another method has succeeded in fewer.
    Spent,
    /// It searched the whole problem, so other methods would fail too.
    Hopeless,
    Stopped(Stopped),
}

/// Is told the steps spent so far, and may object to going on.
pub(super) type Watcher<'a> = &'a dyn Fn(u64) -> Result<(), Failure>;

pub(super) struct Effort<'a> {
    spent: u64,
    limit: u64,
    next_watch: u64,
    watch: Watcher<'a>,
}

impl<'a> Effort<'a> {
    /// Counts on from `spent` up to `limit`, unless `watch` objects sooner.
    pub fn new(spent: u64, limit: u64, watch: Watcher<'a>) -> Self {
        Self {
            spent,
            limit,
            next_watch: 0,
            watch,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.spent += steps as u64;
        if self.spent > self.limit {
            return Err(Failure::Spent);
        }
        if self.spent >= self.next_watch {
            (self.watch)(self.spent)?;
            self.next_watch = self.spent + WATCH_EVERY;
        }
        Ok(())
    }

    /// Gives `job` at most `steps` of these steps. None means that it used them up.
    pub fn lend<T>(
        &mut self,
        steps: u64,
        job: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<Option<T>, Failure> {
        let limit = self.limit;
        self.limit = limit.min(self.spent.saturating_add(steps));
        let result = job(self);
        self.limit = limit;
        match result {
            Err(Failure::Spent) => self.spend(0).map(|()| None),
            result => result.map(Some),
        }
    }
}
