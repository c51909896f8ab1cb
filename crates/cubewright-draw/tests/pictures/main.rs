//! The pictures from outside: what they show, and that they stop at a limit.

mod samples;
mod snapshots;
