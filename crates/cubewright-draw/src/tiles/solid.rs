//! Tiles in 3D: cell by cell, or as plain squares where the notches would be too small to see.

use std::ops::Range;

use cubewright_control::Stopped;
use cubewright_tiles::Face;
use cubewright_voxel::Cell;

use super::assembly::Assembly;
use crate::Colour;
use crate::budget::Budget;
use crate::canvas::{Canvas, Paint, Point};
use crate::font::Font;
use crate::voxels::{CELL, Camera, Emphasis, Scene, Solid, along, centre, nearness};

/// The most cells that one picture draws one by one, in all its scenes together.
const MOST_CELLS: usize = 40_000;
/// Scenes with more tiles have no numbers, which would be too small to read.
const MOST_NUMBERED: usize = 700;

/// From where a shape is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// Shows the faces D on top, E in front and A on the right.
    Above,
    /// Upside down, with F on top, C in front and B on the right.
    Below,
}

impl Side {
    /// A rotation, so pieces keep their handedness.
    pub(super) fn turn(self, cell: Cell) -> Cell {
        if self == Self::Above {
            cell
        } else {
            Cell::new(cell.y, cell.x, -cell.z)
        }
    }

    /// Whether the outside of a face looks at the viewer.
    pub(super) fn sees(self, face: Face) -> bool {
        nearness(self.turn(face.outward())) > 0
    }

    pub(super) fn caption(self, assembly: &Assembly) -> &'static str {
        match (self, assembly.is_cube()) {
            (Self::Above, true) => "D on top, E in front, A right",
            (Self::Below, true) => "F on top, C in front, B right",
            (Self::Above, false) => "Top, front and right side",
            (Self::Below, false) => "Upside down: bottom, left side and back",
        }
    }
}

/// The finished shape, for a picture that shows it from both sides.
pub(super) fn finished(
    assembly: &Assembly,
    side: Side,
    budget: &Budget,
) -> Result<Canvas, Stopped> {
    let stage = Stage::new(assembly, side, 2 * assembly.tiles.len());
    let tiles: Vec<usize> = (0..assembly.tiles.len()).collect();
    let mut canvas = stage.camera.canvas();
    stage.draw(&mut canvas, &tiles, |_| Emphasis::Normal, budget)?;
    Ok(canvas)
}

/// Draws scenes of one assembly that line up.
pub(super) struct Stage<'a> {
    assembly: &'a Assembly<'a>,
    side: Side,
    /// The size at which tiles are drawn: their own, or `COARSE`.
    size: usize,
    has_notches: bool,
    camera: Camera,
}

/// A plain square spans three cells of the scene, so that one of them is its middle.
const COARSE: usize = 3;

impl<'a> Stage<'a> {
    /// A stage for a picture that draws this many tiles in all.
    pub(super) fn new(assembly: &'a Assembly, side: Side, tiles_drawn: usize) -> Self {
        let own_size = assembly.puzzle.piece_size();
        let has_notches = assembly.is_cube() && tiles_drawn <= 12
            || tiles_drawn * (own_size - 1).pow(2) <= MOST_CELLS;
        let size = if has_notches { own_size } else { COARSE };
        let corners = assembly
            .tiles
            .iter()
            .flat_map(|tile| corners(tile.face(), size));
        Self {
            assembly,
            side,
            size,
            has_notches,
            camera: Camera::around(corners.map(|cell| side.turn(cell))),
        }
    }

    /// The tiles of `order` in the range, after those before it, which are pale, and in a faint frame of the rest.
    pub(super) fn step(
        &self,
        order: &[usize],
        new: Range<usize>,
        budget: &Budget,
    ) -> Result<Canvas, Stopped> {
        let mut canvas = self.camera.canvas();
        let mut frame = Vec::new();
        for &tile in order[new.end..].iter().take(MOST_NUMBERED) {
            let square = self.square(tile);
            frame.extend([0, 1, 2, 3].map(|side| [square[side], square[(side + 1) % 4]]));
        }
        canvas.segments(&frame, Paint::stroke(Colour::RULE, 0.45 * self.size as f64));
        let emphasis = |place| {
            if new.contains(&place) {
                Emphasis::Strong
            } else {
                Emphasis::Faded
            }
        };
        let shows_last = self.draw(&mut canvas, &order[..new.end], emphasis, budget)?;
        // A lone piece may be hidden, or too small to stand out by its colour.
        if let [only] = order[new]
            && !(shows_last && self.has_notches)
        {
            let width = 0.012 * canvas.width.max(canvas.height);
            canvas.polygon(&self.square(only), Paint::stroke(Colour::ACCENT, width));
        }
        Ok(canvas)
    }

    /// Draws `tiles`, each with the emphasis of its place among them. Returns whether the last
    /// one shows its number.
    fn draw(
        &self,
        canvas: &mut Canvas,
        tiles: &[usize],
        emphasis: impl Fn(usize) -> Emphasis,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let solid = |(place, &tile)| self.solid(tile, emphasis(place));
        let solids: Vec<Solid> = tiles.iter().enumerate().map(solid).collect();
        if self.has_notches {
            self.camera
                .draw(canvas, &Scene::new(&solids, budget)?, budget)?;
        } else {
            self.squares(canvas, tiles, &solids);
        }
        let mut shows_last = false;
        if self.assembly.tiles.len() <= MOST_NUMBERED {
            let scene = Scene::new(&solids, budget)?;
            for (&tile, solid) in tiles.iter().zip(&solids) {
                shows_last = self.number(canvas, &scene, tile, solid);
            }
        }
        budget.hold(canvas.bytes())?;
        Ok(shows_last)
    }

    fn solid(&self, index: usize, emphasis: Emphasis) -> Solid {
        let tile = &self.assembly.tiles[index];
        let cells: Vec<Cell> = if self.has_notches {
            tile.cells().collect()
        } else {
            let cell = |at| tile.face().cell(COARSE, at / COARSE, at % COARSE);
            (0..COARSE * COARSE).map(cell).collect()
        };
        let turned = cells.into_iter().map(|cell| self.side.turn(cell));
        Solid {
            emphasis,
            ..Solid::new(turned, self.assembly.colour(index))
        }
    }

    fn square(&self, tile: usize) -> [Point; 4] {
        corners(self.assembly.tiles[tile].face(), self.size)
            .map(|cell| self.camera.project(centre(self.side.turn(cell))))
    }

    fn squares(&self, canvas: &mut Canvas, tiles: &[usize], solids: &[Solid]) {
        let mut tiles: Vec<_> = tiles.iter().zip(solids).collect();
        tiles.sort_by_key(|(_, solid)| nearness(solid.cells[COARSE * COARSE / 2]));
        for (&tile, solid) in tiles {
            let outward = self.side.turn(self.assembly.tiles[tile].face().outward());
            let mut paint = solid.outline();
            paint.fill = Some(solid.face_colour(outward));
            canvas.polygon(&self.square(tile), paint);
        }
    }

    /// Writes a tile's number on whichever of its sides looks at the viewer, unless something hides it.
    /// Returns whether it did.
    fn number(&self, canvas: &mut Canvas, scene: &Scene, index: usize, solid: &Solid) -> bool {
        let tile = &self.assembly.tiles[index];
        let face = tile.face();
        let span = (self.size - 1) as f64;
        let [right, up, outward] =
            [face.right(), face.up(), face.outward()].map(|step| self.side.turn(step));
        let towards = if self.side.sees(face) {
            outward
        } else {
            -outward
        };
        let top_left = centre(self.side.turn(face.cell(self.size, 0, 0)));
        let middle = along(along(top_left, right, span / 2.0), up, -span / 2.0);
        let skin = along(middle, towards, 0.5);
        let reach = 0.3 * (span - 1.0);
        let probes = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
        let is_shown = |(a, b)| scene.shows(along(along(skin, right, a * reach), up, b * reach));
        if !probes.into_iter().all(is_shown) {
            return false;
        }
        let (at, room) = if self.has_notches {
            (skin, (span - 1.0) * CELL)
        } else {
            (middle, 1.6 * CELL)
        };
        let ink = solid.face_colour(outward).ink();
        let font = Font::new(0.34 * room).bold().centred().coloured(ink);
        let number = self.assembly.number(index).to_string();
        let width = if outward.x == 0 { 0.8 } else { 0.52 };
        canvas.text(
            self.camera.project(at),
            &number,
            font.fitted(&number, width * room),
        );
        true
    }
}

fn corners(face: Face, size: usize) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 1), (1, 0)]
        .map(|(row, column)| face.cell(size, row * (size - 1), column * (size - 1)))
}
