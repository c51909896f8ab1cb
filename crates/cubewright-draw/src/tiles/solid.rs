//! Tiles in 3D: cell by cell, or as plain squares where the notches would be too small to see.

use std::ops::Range;

use cubewright_tiles::Face;
use cubewright_voxel::Cell;

use super::assembly::Assembly;
use crate::Colour;
use crate::canvas::{Canvas, Font, Paint};
use crate::voxels::{CELL, Emphasis, Scene, Solid, View, along, centre};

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
        let outward = self.turn(face.outward());
        outward.x - outward.y + outward.z > 0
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

/// Draws scenes of one assembly that line up.
pub(super) struct Stage<'a> {
    assembly: &'a Assembly<'a>,
    side: Side,
    /// The size at which tiles are drawn: their own, or `COARSE`.
    size: usize,
    has_notches: bool,
    view: View,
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
            view: View::around(corners.map(|cell| side.turn(cell))),
        }
    }

    pub(super) fn finished(&self) -> Canvas {
        let all: Vec<usize> = (0..self.assembly.tiles.len()).collect();
        self.scene(&all, 0..all.len())
    }

    /// The tiles of `order` in the range, after those before it, which are pale, and in a faint frame of the rest.
    pub(super) fn scene(&self, order: &[usize], new: Range<usize>) -> Canvas {
        let mut canvas = self.view.canvas();
        let to_come = order[new.end..].iter().map(|&tile| self.square(tile));
        let frame = to_come
            .flat_map(|square| [0, 1, 2, 3].map(|side| [square[side], square[(side + 1) % 4]]));
        canvas.segments(
            frame.take(4 * MOST_NUMBERED),
            Paint::stroke(Colour::RULE, 0.45 * self.size as f64),
        );

        let order = &order[..new.end];
        let solid = |(place, &tile)| self.solid(tile, place < new.start);
        let solids: Vec<Solid> = order.iter().enumerate().map(solid).collect();
        if self.has_notches {
            self.view.solids(&mut canvas, &solids);
        } else {
            self.squares(&mut canvas, order, &solids);
        }
        if self.assembly.tiles.len() <= MOST_NUMBERED {
            let scene = Scene::new(&solids);
            order[new]
                .iter()
                .for_each(|&tile| self.number(&mut canvas, &scene, tile));
        }
        canvas
    }

    fn solid(&self, index: usize, is_pale: bool) -> Solid {
        let tile = &self.assembly.tiles[index];
        let whole =
            (0..COARSE * COARSE).map(|at| tile.face().cell(COARSE, at / COARSE, at % COARSE));
        let cells: Vec<Cell> = if self.has_notches {
            tile.cells().collect()
        } else {
            whole.collect()
        };
        let solid = Solid::new(
            cells.into_iter().map(|cell| self.side.turn(cell)),
            self.assembly.colour(index),
        );
        Solid {
            emphasis: if is_pale {
                Emphasis::Faded
            } else {
                Emphasis::Normal
            },
            ..solid
        }
    }

    fn square(&self, tile: usize) -> [[f64; 2]; 4] {
        corners(self.assembly.tiles[tile].face(), self.size)
            .map(|cell| self.view.project(centre(self.side.turn(cell))))
    }

    fn squares(&self, canvas: &mut Canvas, tiles: &[usize], solids: &[Solid]) {
        let mut tiles: Vec<_> = tiles.iter().zip(solids).collect();
        let middle = |solid: &Solid| solid.cells[COARSE * COARSE / 2];
        tiles.sort_by_key(|(_, solid)| middle(solid).x - middle(solid).y + middle(solid).z);
        for (&tile, solid) in tiles {
            let outward = self.side.turn(self.assembly.tiles[tile].face().outward());
            let shade = 0.24 * f64::from(outward.x.abs()) + 0.1 * f64::from(outward.y.abs());
            let (paleness, ink) = if solid.emphasis == Emphasis::Faded {
                (0.72, Colour::MUTED)
            } else {
                (0.0, Colour::INK)
            };
            let colour = solid
                .colour
                .mix(Colour::WHITE, paleness)
                .mix(Colour::INK, shade);
            canvas.polygon(&self.square(tile), Paint::fill(colour).outlined(ink, 1.5));
        }
    }

    /// Writes a tile's number on whichever of its sides looks at the viewer, unless something hides it.
    fn number(&self, canvas: &mut Canvas, scene: &Scene, index: usize) {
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
        if probes
            .iter()
            .all(|&(a, b)| scene.shows(along(along(skin, right, a * reach), up, b * reach)))
        {
            let (at, room) = if self.has_notches {
                (skin, (span - 1.0) * CELL)
            } else {
                (middle, 1.6 * CELL)
            };
            let ground = self
                .assembly
                .colour(index)
                .mix(Colour::INK, 0.2 * f64::from(outward.x.abs()));
            let font = Font::new(0.34 * room)
                .bold()
                .centred()
                .coloured(ground.contrasting());
            let number = (tile.piece() + 1).to_string();
            let width = if outward.x == 0 { 0.8 } else { 0.52 };
            canvas.text(
                self.view.project(at),
                &number,
                font.fitted(&number, width * room),
            );
        }
    }
}

fn corners(face: Face, size: usize) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 1), (1, 0)]
        .map(|(row, column)| face.cell(size, row * (size - 1), column * (size - 1)))
}
