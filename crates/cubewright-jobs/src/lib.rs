//! Everything that a user can ask of Cubewright, written once for every front end.
//!
//! A request is a struct that implements [`Job`] or [`StreamingJob`]. Running it gives a typed
//! answer or an [`Error`] with a kind. The command line builds requests from its flags. The server
//! and the browser's engine read them from JSON, through [`api`]. Nothing here touches a file, a
//! terminal or a socket.
//!
//! ```
//! use cubewright_jobs::pack::{CountPackings, OpenPacking};
//! use cubewright_jobs::{Context, Job, StreamingJob};
//!
//! let context = Context::default();
//! let soma = OpenPacking::built_in("soma").run(&context)?.puzzle;
//! let counted = CountPackings::new(soma).run_quietly(&context)?;
//! assert_eq!(counted.tally.distinct.to_string(), "240");
//! # Ok::<(), cubewright_jobs::Error>(())
//! ```
//!
//! The JSON of requests and answers is kept in every later release. The Rust names are only for
//! Cubewright's own front ends, and may change: programs should use the puzzles' own crates.

// A field whose name and type say it all has no comment, here or in the JSON schema.
#![allow(missing_docs)]

pub mod api;
mod catalogue;
mod count;
pub mod defaults;
mod error;
mod file;
mod given;
mod job;
pub mod pack;
mod picture;
pub mod rubik;
pub mod tiles;

pub use catalogue::{Catalogue, ListBuiltIns};
pub use count::Count;
pub use error::{Error, ErrorKind, Excerpt, Remedy, Result};
pub use file::{Download, File, Lines};
pub use given::Given;
pub use job::{Context, Ending, Event, Events, Job, NoItem, Note, StreamingJob};
pub use picture::{PictureFormat, Style};

/// A cell as `[x, y, z]`.
pub type Point = [i32; 3];
