//! The layer plan: each layer of a solution from above.

use cubewright_pack::{Puzzle, Solution};
use cubewright_voxel::{Cell, Shape};
use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::{check_size, title};
use crate::canvas::{Canvas, Font, Paint, Point};
use crate::sheet::{Card, Sheet};
use crate::voxels::CELL;
use crate::{Colour, DrawError, Picture};

const UP: Cell = Cell::new(0, 0, 1);
/// Room for the heavy outline, and above for a card's number.
const RIM: f64 = 3.0;

/// A plan of each layer of a solution or partial assembly.
pub fn layer_plan(puzzle: &Puzzle, solution: &Solution) -> Result<Picture, DrawError> {
    check_size(puzzle.target().cells().len(), "")?;
    let labels = Labels::new(puzzle, solution);
    let mut sheet = Sheet::new(title(puzzle), &key(puzzle, &labels));
    add_layers(&mut sheet, puzzle, &labels);
    Ok(Picture::sheet(sheet))
}

pub(super) fn owners(solution: &Solution) -> FxHashMap<Cell, usize> {
    let pieces = solution.pieces.iter().enumerate();
    pieces
        .flat_map(|(piece, placed)| placed.cells.iter().map(move |&cell| (cell, piece)))
        .collect()
}

/// How to read the plan.
pub(super) fn key(puzzle: &Puzzle, labels: &Labels<'_>) -> String {
    let view = match puzzle.target().shape().size().z {
        1 => "Seen from above, with the front at the bottom.",
        _ => {
            "Each layer is seen from above, with the front at the bottom. A triangle marks where a piece goes on upwards."
        }
    };
    format!("{view}\n{}", labels.legend())
}

pub(super) fn add_layers(sheet: &mut Sheet, puzzle: &Puzzle, labels: &Labels<'_>) {
    let target = puzzle.target().shape();
    let owners = owners(labels.solution);
    let size = target.size();
    let grid = Grid::around(target);
    let card = |(index, cells): (usize, &Vec<Cell>)| {
        let mut figure = grid.canvas();
        for &cell in cells {
            match owners.get(&cell) {
                Some(&piece) => grid.filled(
                    &mut figure,
                    cell,
                    labels,
                    piece,
                    owners.get(&(cell + UP)) == Some(&piece),
                ),
                None => grid.square(
                    &mut figure,
                    cell,
                    Paint::fill(Colour::PANEL).outlined(Colour::RULE, 1.0),
                ),
            }
        }
        grid.borders(&mut figure, cells, |cell| owners.get(&cell).copied());
        let heading = match index {
            _ if size.z == 1 => String::new(),
            0 => "Layer 1, the bottom".to_owned(),
            _ => format!("Layer {}", index + 1),
        };
        Card {
            figure,
            heading,
            ..Card::default()
        }
    };
    let cards: Vec<Card> = by_layer(target).iter().enumerate().map(card).collect();
    let columns = match size.x {
        ..=3 => 4,
        4..=8 => 3,
        9..=16 => 2,
        _ => 1,
    };
    sheet.cards(
        &cards,
        if size.z == 1 && size.x > 6 {
            1
        } else {
            columns
        },
    );
}

/// The cells of each layer of a shape, from the bottom up.
pub(super) fn by_layer(shape: &Shape) -> Vec<Vec<Cell>> {
    let bottom = shape.corner().z;
    let mut layers = vec![Vec::new(); shape.size().z as usize];
    for &cell in shape.cells() {
        layers[(cell.z - bottom) as usize].push(cell);
    }
    layers
}

/// A frame for one layer of a shape, with y up the page.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    corner: Cell,
    size: Cell,
}

impl Grid {
    pub(super) fn around(shape: &Shape) -> Self {
        Self {
            corner: shape.corner(),
            size: shape.size(),
        }
    }

    pub(super) fn canvas(self) -> Canvas {
        Canvas::new(
            f64::from(self.size.x) * CELL + 2.0 * RIM,
            f64::from(self.size.y) * CELL + 2.0 * RIM,
        )
    }

    /// The point that is `right` and `down` from a cell's top left corner, in cells.
    fn at(self, cell: Cell, right: f64, down: f64) -> Point {
        let from_corner = cell - self.corner;
        [
            f64::from(from_corner.x) + right,
            f64::from(self.size.y - 1 - from_corner.y) + down,
        ]
        .map(|v| RIM + v * CELL)
    }

    pub(super) fn square(self, canvas: &mut Canvas, cell: Cell, paint: Paint) {
        canvas.rectangle(self.at(cell, 0.0, 0.0), [CELL; 2], 0.0, paint);
    }

    fn filled(
        self,
        canvas: &mut Canvas,
        cell: Cell,
        labels: &Labels<'_>,
        piece: usize,
        rises: bool,
    ) {
        let colour = labels.colour(piece);
        let label = labels.label(piece);
        let ink = colour.contrasting();
        self.square(
            canvas,
            cell,
            Paint::fill(colour).outlined(colour.mix(ink, 0.15), 0.6),
        );
        let font = Font::new(0.4 * CELL)
            .bold()
            .centred()
            .coloured(ink)
            .fitted(&label, 0.75 * CELL);
        canvas.text(self.at(cell, 0.5, 0.55), &label, font);
        if rises {
            let corners = [(0.79, 0.1), (0.9, 0.28), (0.68, 0.28)]
                .map(|(right, down)| self.at(cell, right, down));
            canvas.polygon(&corners, Paint::fill(ink));
        }
    }

    /// Heavy lines around each piece's part of the layer.
    pub(super) fn borders(
        self,
        canvas: &mut Canvas,
        cells: &[Cell],
        owner: impl Fn(Cell) -> Option<usize>,
    ) {
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        let beyond = [
            Cell::new(0, 1, 0),
            Cell::new(1, 0, 0),
            Cell::new(0, -1, 0),
            Cell::new(-1, 0, 0),
        ];
        let mut lines = Vec::new();
        for &cell in cells.iter().filter(|&&cell| owner(cell).is_some()) {
            for side in (0..4).filter(|&side| owner(cell + beyond[side]) != owner(cell)) {
                lines.push(
                    [corners[side], corners[side + 1]]
                        .map(|(right, down)| self.at(cell, right, down)),
                );
            }
        }
        canvas.segments(lines, Paint::stroke(Colour::INK, 2.0));
    }
}
