//! Sharing tasks out among the threads of a [`Control`].

use std::sync::Mutex;

use cubewright_control::{Control, Stopped};

/// Hands `tasks` out in order to the threads of `control`, until they are done or one fails.
pub(super) fn for_each_task<T>(
    control: &Control,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    let is_single = tasks.size_hint().1.is_some_and(|count| count <= 1);
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().expect("taking a task does not panic").next();
    let worker = || {
        while let Some(task) = next() {
            control.check()?;
            work(task)?;
        }
        Ok(())
    };
    if is_single {
        worker()
    } else {
        on_every_thread(control, &worker)
    }
}

/// It is not generic, so that the code that starts threads is compiled once.
fn on_every_thread(
    control: &Control,
    worker: &(dyn Fn() -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    control.run_workers(|_| worker()).into_iter().collect()
}
