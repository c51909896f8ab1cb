//! The flat parts of a shape, for its table of numbers and for building a very large one.

use std::collections::BTreeMap;

use cubewright_tiles::Face;
use cubewright_voxel::Cell;

use super::assembly::Assembly;

/// A flat part that is more tiles across is cut into several, so that its numbers can be read.
const WIDEST_PANEL: i32 = 12;

/// Tiles of one plane that are added together.
pub(super) struct Panel {
    pub tiles: Vec<usize>,
    /// Such as "Left side" or "Left side at x = 2".
    pub name: String,
    /// From where the panel's drawing is seen.
    pub viewpoint: &'static str,
}

/// The panels in the order of building.
pub(super) fn panels(assembly: &Assembly) -> Vec<Panel> {
    let is_box = assembly.is_box();
    let mut panels = Vec::new();
    for flat in assembly.puzzle.surface().building_steps() {
        let face = assembly.tiles[flat[0]].face();
        let (side, viewpoint) = words(face);
        let (axis, plane) = coordinate(face.cell(2, 0, 0), face.outward());
        let parts = cut(assembly, &flat);
        let count = parts.len();
        for (number, tiles) in (1..).zip(parts) {
            let mut name = side.to_owned();
            if !is_box {
                name += &format!(" at {axis} = {plane}");
            }
            if count > 1 {
                name += &format!(", part {number} of {count}");
            }
            panels.push(Panel {
                tiles,
                name,
                viewpoint,
            });
        }
    }
    panels
}

/// Tiles of one plane in squares of at most [`WIDEST_PANEL`], from the bottom up.
fn cut(assembly: &Assembly, flat: &[usize]) -> Vec<Vec<usize>> {
    let place = |tile: usize| assembly.tiles[tile].face().column_and_row();
    let left = flat.iter().map(|&tile| place(tile).0).min().unwrap_or(0);
    let bottom = flat.iter().map(|&tile| place(tile).1).max().unwrap_or(0);
    let mut parts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for &tile in flat {
        let (column, row) = place(tile);
        let part = [bottom - row, column - left].map(|distance| distance / WIDEST_PANEL);
        parts.entry(part).or_default().push(tile);
    }
    parts.into_values().collect()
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
