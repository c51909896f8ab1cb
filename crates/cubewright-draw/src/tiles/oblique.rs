//! A 3D view in characters. Fronts are square, and depth runs up and to the right.

use cubewright_voxel::Cell;

use super::assembly::Assembly;
use super::solid::Side;
use crate::budget::{Budget, bytes_for};
use crate::palette::{HUES, terminal_shades};
use crate::voxels::nearness;
use crate::{Colour, DrawError, Terminal};

/// Without colour, each hue has a pattern.
const PATTERNS: [char; HUES] = [
    '█', '░', '▓', '·', '▒', '/', '#', '-', 'x', ':', '\\', '=', '+', 'o', '~', '%', '|', '*', '^',
    '@',
];
/// Views are drawn at twice the scale if they then stay within this many characters.
const NARROW: i64 = 80;
const WIDEST: i64 = 250;

/// A tile, and whether this is its top (0), front (1) or right side (2). Two pixels, one above the other, make a character.
type Pixel = Option<(usize, usize)>;

struct Raster {
    width: usize,
    /// The rows from the bottom up.
    pixels: Vec<Pixel>,
    /// A number at the pixel where it starts.
    numbers: Vec<([usize; 2], usize)>,
}

pub(super) fn both_sides(
    assembly: &Assembly,
    terminal: Terminal,
    budget: &Budget,
) -> Result<String, DrawError> {
    let mut views = Vec::new();
    for side in [Side::Above, Side::Below] {
        let drawing = Raster::of(assembly, side, budget)?.text(assembly, terminal);
        views.push(format!("{}\n{drawing}", side.caption(assembly)));
    }
    Ok(views.join("\n\n"))
}

impl Raster {
    fn of(assembly: &Assembly, side: Side, budget: &Budget) -> Result<Self, DrawError> {
        let size = assembly.puzzle.piece_size();
        let cubes = side.turn(assembly.puzzle.surface().shape().size());
        let [x, y, z] =
            <[i32; 3]>::from(cubes).map(|cubes| i64::from(cubes.abs()) * (size as i64 - 1) + 1);
        if 2 * x.max(z) + y > WIDEST {
            return Err(DrawError::TooLarge(
                "this shape is too large for a 3D view in text: write a picture".into(),
            ));
        }
        // The pixels by which a cell goes back. Its front is twice that.
        let depth = if 2 * (2 * x + y) <= NARROW { 2 } else { 1 };
        let width = (2 * x + y) as usize * depth;
        let height = ((2 * z + y) as usize * depth).next_multiple_of(2);

        budget.check_room(bytes_for(
            assembly.tiles.len() * size * size,
            size_of::<(Cell, usize)>(),
        ))?;
        let tiles = assembly.tiles.iter().enumerate();
        let mut cells: Vec<(Cell, usize)> = tiles
            .clone()
            .flat_map(|(index, tile)| tile.cells().map(move |cell| (side.turn(cell), index)))
            .collect();
        cells.sort_unstable_by_key(|&(cell, _)| nearness(cell));
        let (low, _) = Cell::bounds(cells.iter().map(|&(cell, _)| cell)).unwrap_or_default();
        let project = |cell: Cell| {
            [cell.x - low.x, cell.z - low.z].map(|at| (2 * at + cell.y - low.y) as usize * depth)
        };

        let mut raster = Self {
            width,
            pixels: vec![None; width * height],
            numbers: Vec::new(),
        };
        for (cell, tile) in cells {
            budget.tick()?;
            let [left, bottom] = project(cell);
            let front = 2 * depth;
            let mut set = |x: usize, y: usize, shade| {
                raster.pixels[(bottom + y) * width + left + x] = Some((tile, shade))
            };
            for along in 0..front {
                for up in 0..front {
                    set(along, up, 1);
                }
                for back in 0..depth {
                    set(front + back, along + back + 1, 2);
                    set(along + back, front + back, 0);
                }
            }
        }
        for (index, tile) in tiles.filter(|(_, tile)| side.sees(tile.face())) {
            let ends = [1, size - 2].map(|at| project(side.turn(tile.face().cell(size, at, at))));
            let outward = side.turn(tile.face().outward());
            // From a cell's corner to the middle of its front, top or right side, in half pixels.
            let offset = [2 + outward.z + 3 * outward.x, 2 + outward.x + 3 * outward.z]
                .map(|half| half as usize * depth);
            let [x, y] = [0, 1].map(|axis| (ends[0][axis] + ends[1][axis] + offset[axis]) / 2);
            let digits = assembly.number(index).to_string().len();
            let start = x.saturating_sub(digits / 2);
            let is_shown = |x: usize| {
                x < width && raster.pixels[y * width + x].is_some_and(|(shown, _)| shown == index)
            };
            if (start..start + digits).all(is_shown) {
                raster.numbers.push(([start, y], index));
            }
        }
        Ok(raster)
    }

    fn text(&self, assembly: &Assembly, terminal: Terminal) -> String {
        let colour = |(tile, shade): (usize, usize)| terminal_shades(assembly.hues[tile])[shade];
        let character = |(&lower, &upper): (&Pixel, &Pixel)| match (terminal, upper, lower) {
            (_, None, None) => " ".to_owned(),
            (Terminal::Plain, Some((tile, _)), _) | (Terminal::Plain, _, Some((tile, _))) => {
                PATTERNS[assembly.hues[tile]].into()
            }
            (_, Some(upper), Some(lower)) => terminal.paint_with("▀", colour(upper), colour(lower)),
            (_, Some(upper), None) => terminal.ink("▀", colour(upper)),
            (_, None, Some(lower)) => terminal.ink("▄", colour(lower)),
        };
        let line = |pair: &[Pixel]| {
            pair.iter()
                .zip(&pair[self.width..])
                .map(character)
                .collect()
        };
        let mut lines: Vec<Vec<String>> = self.pixels.chunks(2 * self.width).map(line).collect();
        for &([start, y], tile) in &self.numbers {
            for (x, digit) in (start..).zip(assembly.number(tile).to_string().chars()) {
                let ground = self.pixels[y * self.width + x].map_or(Colour::WHITE, colour);
                lines[y / 2][x] = terminal.paint(&digit.to_string(), ground);
            }
        }
        lines
            .iter()
            .rev()
            .map(|line| line.concat().trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    }
}
