//! The pruning table, as a search reads it.

use super::table_spec::{MasksByDistance, TableSpec};

/// A finished table. A wrong bit in it could hide a solution, so it must have been verified.
pub(crate) struct PruningTable<'a> {
    pub(super) spec: TableSpec,
    pub(super) words: &'a [u64],
    pub(super) masks: MasksByDistance,
}

impl<'a> PruningTable<'a> {
    pub(crate) fn new(spec: TableSpec, words: &'a [u64]) -> Self {
        assert_eq!(
            size_of_val(words) as u64,
            spec.bytes(),
            "the words are those of another table"
        );
        Self {
            spec,
            words,
            masks: spec.masks(),
        }
    }
}
