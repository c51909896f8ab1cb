//! The clock of `--time-limit`. It stands still while the program does nothing but wait for input.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

struct Activity {
    is_waiting_for_input: bool,
    /// Lines of a batch that have been read and not yet answered. One thread may wait for the next
    /// while the others work on these.
    lines_in_work: usize,
    idle_since: Option<Instant>,
    earlier_idle_time: Duration,
}

fn activity() -> MutexGuard<'static, Activity> {
    static ACTIVITY: Mutex<Activity> = Mutex::new(Activity {
        is_waiting_for_input: false,
        lines_in_work: 0,
        idle_since: None,
        earlier_idle_time: Duration::ZERO,
    });
    ACTIVITY.lock().unwrap_or_else(PoisonError::into_inner)
}

fn update(change: impl FnOnce(&mut Activity)) {
    let mut activity = activity();
    change(&mut activity);
    if activity.is_waiting_for_input && activity.lines_in_work == 0 {
        activity.idle_since.get_or_insert_with(Instant::now);
    } else if let Some(since) = activity.idle_since.take() {
        activity.earlier_idle_time += since.elapsed();
    }
}

/// A clock that gives the working time from now.
pub fn start() -> impl Fn() -> Duration {
    let began = Instant::now();
    move || {
        let activity = activity();
        let now = activity.idle_since.unwrap_or_else(Instant::now);
        now.duration_since(began)
            .saturating_sub(activity.earlier_idle_time)
    }
}

pub fn while_waiting_for_input<T>(wait: impl FnOnce() -> T) -> T {
    update(|activity| activity.is_waiting_for_input = true);
    let input = wait();
    update(|activity| activity.is_waiting_for_input = false);
    input
}

pub fn line_was_read() {
    update(|activity| activity.lines_in_work += 1);
}

pub fn line_was_answered() {
    update(|activity| activity.lines_in_work -= 1);
}

/// Whether every line so far has its answer, and the next has yet to come.
pub fn is_idle() -> bool {
    activity().idle_since.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_counts_only_while_a_line_is_in_work() {
        let clock = start();
        let time_of_a_pause = || {
            let before = clock();
            std::thread::sleep(Duration::from_millis(5));
            clock() - before
        };
        assert_eq!(while_waiting_for_input(time_of_a_pause), Duration::ZERO);
        line_was_read();
        assert!(while_waiting_for_input(time_of_a_pause) >= Duration::from_millis(5));
        while_waiting_for_input(|| {
            line_was_answered();
            assert_eq!(time_of_a_pause(), Duration::ZERO);
        });
        assert!(time_of_a_pause() >= Duration::from_millis(5));
    }
}
