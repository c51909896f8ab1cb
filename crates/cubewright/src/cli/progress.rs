//! The progress bar on standard error.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cubewright_control::Progress;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

/// Tasks that end sooner never show a bar.
const DELAY: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;

struct Task {
    name: String,
    began: Instant,
    /// A resumed search does not begin at zero.
    first_fraction: Option<f64>,
    bar: Option<ProgressBar>,
}

fn current() -> MutexGuard<'static, Option<Task>> {
    static TASK: Mutex<Option<Task>> = Mutex::new(None);
    TASK.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

pub fn is_shown() -> bool {
    stderr().is_terminal()
}

pub fn show(progress: &Progress) {
    let mut current = current();
    current.take_if(|task| task.name != progress.task);
    let task = current.get_or_insert_with(|| Task {
        name: progress.task.clone(),
        began: Instant::now(),
        first_fraction: None,
        bar: None,
    });
    task.first_fraction = task.first_fraction.or(progress.fraction);
    let elapsed = task.began.elapsed();
    if elapsed < DELAY {
        return;
    }
    let time_left = progress
        .fraction
        .zip(task.first_fraction)
        .and_then(|(now, first)| {
            Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - now) / (now - first)).ok()
        });
    let parts = [
        progress.found.map(|found| match u64::try_from(found) {
            Ok(found) => format!("{} found", HumanCount(found)),
            Err(_) => format!("{found} found"),
        }),
        time_left.map(|left| format!("about {} left", HumanDuration(left))),
        Some(progress.detail.clone()).filter(|detail| !detail.is_empty()),
    ];
    let template = match progress.fraction {
        Some(_) => "{prefix} {bar:24.cyan/blue} {percent:>2}% {wide_msg}",
        None => "{prefix} {spinner:.cyan} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template)
        .expect("the templates are valid")
        .progress_chars("━╸─");
    let bar = task.bar.get_or_insert_with(|| {
        ProgressBar::new(STEPS)
            .with_style(style.clone())
            .with_prefix(progress.task.clone())
    });
    bar.set_style(style);
    bar.set_message(parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    bar.set_position((progress.fraction.unwrap_or(0.0) * STEPS as f64) as u64);
}

/// Removes the bar, as when a search has ended.
pub fn clear() {
    current().take();
}

/// Lifts the bar off the screen while `write` prints.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let bar = current().as_ref().and_then(|task| task.bar.clone());
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
