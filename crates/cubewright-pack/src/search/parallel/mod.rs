//! The tree search on many threads. The [`scheduler`] gives each [`worker`] tasks from the
//! [`task_queue`], and passes solutions, checkpoints and [`progress`] to the caller.

mod progress;
mod repeats;
pub(super) mod scheduler;
mod signals;
mod task_queue;
mod worker;
