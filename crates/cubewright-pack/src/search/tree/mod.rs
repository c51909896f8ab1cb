//! The search tree on one thread, a [`batch`] of nodes at a time: searched [`depth_first`], or
//! estimated by [`sampling`].

pub(super) mod batch;
pub(super) mod depth_first;
pub(super) mod sampling;
