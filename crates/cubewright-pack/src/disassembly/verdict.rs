use super::chain::Chain;

/// Whether an assembly comes apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It comes apart into single pieces, or groups that may stay together.
    Apart(Disassembly),
    /// It does not.
    Locked(Locked),
}

/// How hard an assembly is to take apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    pub(super) level: Vec<u32>,
}

impl Disassembly {
    pub(super) fn new(chain: &Chain) -> Self {
        let level = level(chain);
        Self {
            level: if level.is_empty() { vec![1] } else { level },
        }
    }

    /// The moves to each separation, as in a level of "7.3": the first separation, then those
    /// of the part that stays, then those of the part that left. Parts that come apart with one move
    /// for every separation are left out. Never empty.
    pub fn level(&self) -> &[u32] {
        &self.level
    }
}

/// Empty when every separation takes one move.
fn level(chain: &Chain) -> Vec<u32> {
    let mut parts: Vec<_> = chain
        .separations
        .iter()
        .map(|separation| {
            (
                separation.slides.len() as u32 + 1,
                level(&separation.leaving),
            )
        })
        .collect();
    while parts
        .pop_if(|(moves, leaving)| *moves == 1 && leaving.is_empty())
        .is_some()
    {}
    let staying = parts.iter().map(|(moves, _)| moves);
    staying
        .chain(parts.iter().rev().flat_map(|(_, leaving)| leaving))
        .copied()
        .collect()
}

/// Pieces that no straight moves separate, even with all the others out of the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Locked {
    pub(super) pieces: Vec<usize>,
}

impl Locked {
    /// Their positions in [`Solution::pieces`], in ascending order.
    pub fn pieces(&self) -> &[usize] {
        &self.pieces
    }
}
