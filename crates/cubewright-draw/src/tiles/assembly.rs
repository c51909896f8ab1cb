//! A solution with what all its pictures share: colours, and building steps with their words.

use std::collections::BTreeMap;

use cubewright_tiles::{Face, Puzzle, Solution, Tile};
use cubewright_voxel::Cell;
use rustc_hash::FxHashMap;

use crate::{Colour, DrawError, palette};

/// The number of colours that tiles have.
pub(super) const HUES: usize = 12;
/// The same hues for a terminal, each light, medium and dark. They are among its 256 colours, whose
/// nearest to a shaded hue is often another hue, or grey.
const TERMINAL_SHADES: [[u32; 3]; HUES] = [
    [0x5fafff, 0x0087ff, 0x005fd7],
    [0xffff5f, 0xffd700, 0xd7af00],
    [0xff5f5f, 0xd70000, 0xaf0000],
    [0xafffaf, 0x5fd787, 0x5faf5f],
    [0xaf87ff, 0x875fd7, 0x5f00af],
    [0xffaf5f, 0xff8700, 0xd75f00],
    [0xd7ffff, 0xafd7ff, 0x87afd7],
    [0x00af87, 0x00875f, 0x005f5f],
    [0xffd7d7, 0xffafd7, 0xd787af],
    [0x5f5fff, 0x0000d7, 0x000087],
    [0x5fffff, 0x00d7d7, 0x00afaf],
    [0xff87ff, 0xd75fd7, 0xaf00af],
];
/// A flat part that is more tiles across is built in several steps, so that its numbers can be read.
const WIDEST_STEP: i32 = 12;

pub(super) struct Assembly<'a> {
    pub puzzle: &'a Puzzle,
    pub tiles: &'a [Tile],
    /// For each tile, its colour's number. Tiles that meet differ.
    pub hues: Vec<usize>,
}

/// Tiles of one plane that are added together.
pub(super) struct Step {
    pub tiles: Vec<usize>,
    /// Such as "Left side" or "Left side at x = 2".
    pub name: String,
    /// How the drawing of the step is to be held.
    pub bearing: &'static str,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solution: &'a Solution) -> Result<Self, DrawError> {
        let tiles = solution.tiles();
        let same_faces = tiles
            .iter()
            .map(Tile::face)
            .eq(puzzle.surface().faces().iter().copied());
        if !same_faces || tiles[0].look().size() != puzzle.piece_size() {
            return Err(DrawError::BadSetting(
                "the solution belongs to another puzzle".into(),
            ));
        }
        Ok(Self {
            puzzle,
            tiles,
            hues: hues(tiles),
        })
    }

    pub(super) fn is_cube(&self) -> bool {
        self.tiles.len() == 6
    }

    pub(super) fn is_box(&self) -> bool {
        let shape = self.puzzle.surface().shape();
        <[i32; 3]>::from(shape.size())
            .map(i64::from)
            .iter()
            .product::<i64>()
            == shape.len() as i64
    }

    pub(super) fn colour(&self, tile: usize) -> Colour {
        palette::nth(self.hues[tile])
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        let is_box = self.is_box();
        let mut steps = Vec::new();
        for flat in self.puzzle.surface().building_steps() {
            let place = |tile: usize| self.tiles[tile].face().column_and_row();
            let left = flat.iter().map(|&tile| place(tile).0).min().unwrap_or(0);
            let bottom = flat.iter().map(|&tile| place(tile).1).max().unwrap_or(0);
            let mut parts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            for &tile in &flat {
                let (column, row) = place(tile);
                parts
                    .entry(((bottom - row) / WIDEST_STEP, (column - left) / WIDEST_STEP))
                    .or_default()
                    .push(tile);
            }
            let face = self.tiles[flat[0]].face();
            let (side, bearing) = words(face);
            let (axis, plane) = coordinate(face.cell(2, 0, 0), face.outward());
            let name = if is_box {
                side.to_owned()
            } else {
                format!("{side} at {axis} = {plane}")
            };
            let count = parts.len();
            steps.extend(parts.into_values().zip(1..).map(|(tiles, part)| {
                let name = if count == 1 {
                    name.clone()
                } else {
                    format!("{name}, part {part} of {count}")
                };
                Step {
                    tiles,
                    name,
                    bearing,
                }
            }));
        }
        steps
    }
}

/// The light, medium and dark colours of a hue, or of the piece with this index, on a terminal.
pub(super) fn terminal_shades(hue: usize) -> [Colour; 3] {
    TERMINAL_SHADES[hue % HUES].map(Colour::hex)
}

fn words(face: Face) -> (&'static str, &'static str) {
    match face.letter() {
        'A' => ("Right side", "seen from the right"),
        'B' => ("Back", "seen from behind"),
        'C' => ("Left side", "seen from the left"),
        'D' => ("Top", "seen from above, back edge at the top"),
        'E' => ("Front", "seen from the front"),
        _ => ("Bottom", "seen from below, front edge at the top"),
    }
}

/// The name of the axis along a unit step, and the cell's coordinate on it.
pub(super) fn coordinate(cell: Cell, step: Cell) -> (char, i32) {
    let axis = (0..3).find(|&axis| step[axis] != 0).unwrap_or(0);
    (['x', 'y', 'z'][axis], cell[axis])
}

/// Each piece has the colour of its number, or the next one that no tile at its corners has.
fn hues(tiles: &[Tile]) -> Vec<usize> {
    let mut at_corner: FxHashMap<Cell, u32> = FxHashMap::default();
    let hue = |tile: &Tile| {
        let corners =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| tile.face().cell(2, row, column));
        let taken = corners
            .iter()
            .filter_map(|corner| at_corner.get(corner))
            .fold(0, |all, hues| all | hues);
        let free = (0..HUES)
            .map(|later| (tile.piece() + later) % HUES)
            .find(|hue| taken >> hue & 1 == 0);
        let hue = free.unwrap_or(tile.piece() % HUES);
        corners
            .into_iter()
            .for_each(|corner| *at_corner.entry(corner).or_default() |= 1 << hue);
        hue
    };
    tiles.iter().map(hue).collect()
}
