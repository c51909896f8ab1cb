//! A packing in the making: the [`order`] of its cells, the pieces on its [`sites`], and the
//! [`stock`] of those still to lay.

pub(super) mod order;
pub(super) mod sites;
pub(super) mod stock;
