//! The cube itself: faces, moves, stickers, pieces, and the group that they form.

mod algebra;
pub(crate) mod canonical;
pub(crate) mod cube;
pub(crate) mod cubie;
pub(crate) mod face;
pub(crate) mod face_set;
pub(crate) mod metric;
pub(crate) mod moves;
pub(crate) mod pieces;
pub(crate) mod random;
pub(crate) mod size;
pub(crate) mod subgroup;
