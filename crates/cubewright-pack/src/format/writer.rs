use super::FormatError;
use crate::Puzzle;

/// What the two formats' writers have in common.
pub(super) trait Writer {
    fn add(&mut self, puzzle: &Puzzle, notes: &mut Vec<String>) -> Result<(), FormatError>;
    fn finish(self, comment: &str, notes: &mut Vec<String>) -> Result<Vec<u8>, FormatError>;
}
