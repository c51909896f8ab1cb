use std::time::Duration;

use cubewright_control::Control;

/// Checkpoints take at most one part in this many of the time, however large they are.
const TIME_SHARE: u32 = 10;

/// Says when a method that pauses for its checkpoints should send the next one.
pub(super) struct CheckpointTimer<'a> {
    control: &'a Control,
    interval: Option<Duration>,
    next: Duration,
}

impl<'a> CheckpointTimer<'a> {
    pub fn new(interval: Option<Duration>, control: &'a Control) -> Self {
        let next = control
            .elapsed()
            .saturating_add(interval.unwrap_or_default());
        Self {
            control,
            interval,
            next,
        }
    }

    pub fn when_due(&mut self, send: impl FnOnce()) {
        let Some(interval) = self.interval else {
            return;
        };
        let start = self.control.elapsed();
        if start < self.next {
            return;
        }
        send();
        let cost = self.control.elapsed().saturating_sub(start);
        let pause = if interval.is_zero() {
            interval
        } else {
            interval.max(TIME_SHARE * cost)
        };
        self.next = start.saturating_add(pause);
    }
}
