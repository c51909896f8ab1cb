//! A solution with what all its pictures share.

use cubewright_tiles::{Puzzle, Solution, Tile};

use super::styles::hues;
use crate::budget::{Budget, bytes_for};
use crate::{Colour, DrawError, palette};

/// What the lists and maps of any view take for each tile.
const TILE_BYTES: usize = 500;

pub(super) struct Assembly<'a> {
    pub puzzle: &'a Puzzle,
    pub tiles: &'a [Tile],
    /// For each tile, its colour's number. Tiles that meet differ.
    pub hues: Vec<usize>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        solution: &'a Solution,
        budget: &Budget,
    ) -> Result<Self, DrawError> {
        let tiles = solution.tiles();
        let faces = puzzle.surface().faces().iter().copied();
        if !tiles.iter().map(Tile::face).eq(faces) || tiles[0].look().size() != puzzle.piece_size()
        {
            let cause = "the solution belongs to another puzzle";
            return Err(DrawError::BadSetting(cause.into()));
        }
        budget.hold(bytes_for(tiles.len(), TILE_BYTES))?;
        Ok(Self {
            puzzle,
            tiles,
            hues: hues(tiles, budget)?,
        })
    }

    pub(super) fn is_cube(&self) -> bool {
        self.tiles.len() == 6
    }

    pub(super) fn is_box(&self) -> bool {
        let shape = self.puzzle.surface().shape();
        let size = shape.size();
        size.x as u64 * size.y as u64 * size.z as u64 == shape.len() as u64
    }

    pub(super) fn colour(&self, tile: usize) -> Colour {
        palette::colour(self.hues[tile])
    }

    /// The number by which people know a tile's piece.
    pub(super) fn number(&self, tile: usize) -> usize {
        self.tiles[tile].piece() + 1
    }
}
