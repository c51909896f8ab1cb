//! Reads what people type: moves, states, and files with one of them on each line.
//!
//! `notation` reads moves and `stickers` reads states. `parse` has the ways in to both, and `list`
//! builds on that. All of them report through `diagnostics`.

pub(crate) mod diagnostics;
mod face_names;
pub(crate) mod list;
pub(crate) mod notation;
pub(crate) mod parse;
pub(crate) mod stickers;
