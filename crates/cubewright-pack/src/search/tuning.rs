use super::tree::batch::{self, Instructions};

/// Choices that change no answer. Tests vary them to reach every path with small puzzles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub instructions: Instructions,
    /// The most nodes in a batch.
    pub lanes: usize,
    /// The work after which a worker returns its task to the queue, in the units of [`batch::Table::cost`].
    pub turn: u64,
    pub holes: Option<batch::Holes>,
    /// Whether to count by dynamic programming over a frontier.
    pub frontier: Option<bool>,
    /// Break all symmetry and use all threads, even where that costs more than it saves.
    pub is_thorough: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        let instructions = Instructions::fastest();
        Self {
            instructions,
            lanes: batch::LANES,
            turn: 50_000_000,
            holes: None,
            frontier: None,
            is_thorough: false,
        }
    }
}
