//! The label and the colour of each piece.

use cubewright_control::Stopped;
use cubewright_tiles::{Solution, Tile};
use cubewright_voxel::Cell;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, unlimited};
use crate::{PieceStyle, palette};

/// The style of the piece with this index, from 0, while it lies loose. Its label is its number.
pub fn piece_style(index: usize) -> PieceStyle {
    PieceStyle::new((index + 1).to_string(), index)
}

/// A style for each of a solution's [`tiles`](Solution::tiles). It is that of the loose piece,
/// except that of two tiles that meet and would have one colour, the second takes another.
pub fn tile_styles(solution: &Solution) -> Vec<PieceStyle> {
    let hues = unlimited(|budget| hues(solution.tiles(), budget));
    let style = |(tile, hue): (&Tile, usize)| PieceStyle {
        colour: palette::colour(hue),
        ..piece_style(tile.piece())
    };
    solution.tiles().iter().zip(hues).map(style).collect()
}

pub(super) fn hues(tiles: &[Tile], budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let corners = |tile: &Tile| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| tile.face().cell(2, row, column))
    };
    let mut at_corner: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
    for (index, tile) in tiles.iter().enumerate() {
        for corner in corners(tile) {
            at_corner.entry(corner).or_default().push(index);
        }
    }
    let mut neighbours = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        let meeting = corners(tile)
            .into_iter()
            .flat_map(|corner| &at_corner[&corner]);
        neighbours.push(meeting.copied().filter(|&other| other != index).collect());
    }
    let own: Vec<_> = tiles.iter().map(|tile| Some(tile.piece())).collect();
    palette::assign(&own, &neighbours, budget)
}
