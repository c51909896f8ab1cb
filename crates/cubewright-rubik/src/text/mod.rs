//! Reads what people type: moves and states.

pub(crate) mod diagnostics;
pub(crate) mod notation;
pub(crate) mod stickers;
