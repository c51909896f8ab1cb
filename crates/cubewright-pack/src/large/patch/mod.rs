//! A small part of the target: the [`builder`] lists its [`candidates`], and [`beam`] search covers it.

pub(super) mod beam;
pub(super) mod builder;
pub(super) mod candidates;
pub(super) mod entropy;
mod partial;
