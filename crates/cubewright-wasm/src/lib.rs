//! The site's engine: the jobs of [`cubewright_jobs::api`] as WebAssembly modules, which a web
//! worker calls for one job at a time. docs/site.md describes both sides.
//!
//! For any other target this crate is empty.

#![cfg(target_family = "wasm")]

mod heartbeat;
mod host;
pub mod routes;
mod runner;
mod tables;

pub use runner::run;
