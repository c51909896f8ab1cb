use std::iter::repeat_n;

use cubewright_voxel::Cell;
use serde::Serialize;

use crate::Puzzle;

/// Pieces in their places: a solution, or a partial assembly when some are still missing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Solution {
    /// One item for each copy that is placed.
    pub pieces: Vec<Placed>,
}

/// One copy of a piece in its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Placed {
    /// Its position in [`Puzzle::pieces`].
    pub piece: usize,
    /// The cells of the target that it covers, ascending.
    pub cells: Vec<Cell>,
}

impl Placed {
    /// A copy of the piece at this position of [`Puzzle::pieces`], on these cells.
    pub fn new(piece: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { piece, cells }
    }
}

impl FromIterator<Placed> for Solution {
    fn from_iter<I: IntoIterator<Item = Placed>>(pieces: I) -> Self {
        Self {
            pieces: pieces.into_iter().collect(),
        }
    }
}

#[derive(Serialize)]
struct NamedSolution<'a> {
    pieces: Vec<NamedPiece<'a>>,
}

#[derive(Serialize)]
struct NamedPiece<'a> {
    name: &'a str,
    cells: &'a [Cell],
}

impl Solution {
    /// The JSON form, `{"pieces":[{"name":"Y","cells":[[0,0,0], ...]}, ...]}`, ready for serde.
    ///
    /// # Panics
    /// If a piece is not one of `puzzle`'s.
    pub fn named<'a>(&'a self, puzzle: &'a Puzzle) -> impl Serialize + 'a {
        let name = |placed: &'a Placed| NamedPiece {
            name: puzzle.pieces()[placed.piece].name(),
            cells: &placed.cells,
        };
        NamedSolution {
            pieces: self.pieces.iter().map(name).collect(),
        }
    }
}

impl Puzzle {
    /// Turns placed copies of kinds into a solution, in order of entry and then of cells.
    pub(crate) fn name_pieces(
        &self,
        copies: impl IntoIterator<Item = (usize, Vec<Cell>)>,
    ) -> Solution {
        let first_entry =
            |(kind, cells): (usize, _)| Placed::new(self.kinds()[kind].entries[0], cells);
        let mut solution: Solution = copies.into_iter().map(first_entry).collect();
        solution.pieces.sort_unstable();
        self.deal_names(&mut solution);
        solution.pieces.sort_unstable();
        solution
    }

    /// Shares the copies of each kind among its entries. Every entry is dealt its `min` before any
    /// gets more, so a total within the kind's range leaves each entry within its own.
    pub(crate) fn deal_names(&self, solution: &mut Solution) {
        if self.kinds().len() == self.pieces().len() {
            return;
        }
        // For each kind, the entries that its copies get in turn. They are listed as they are needed.
        let mut turns: Vec<_> = self
            .kinds()
            .iter()
            .map(|kind| {
                let entries = || {
                    kind.entries
                        .iter()
                        .map(|&entry| (entry, &self.pieces()[entry]))
                };
                let required = entries().flat_map(|(entry, piece)| repeat_n(entry, piece.min()));
                let further =
                    entries().flat_map(|(entry, piece)| repeat_n(entry, piece.max() - piece.min()));
                required.chain(further)
            })
            .collect();
        for placed in &mut solution.pieces {
            if let Some(entry) = turns[self.kind_of(placed.piece)].next() {
                placed.piece = entry;
            }
        }
    }
}
