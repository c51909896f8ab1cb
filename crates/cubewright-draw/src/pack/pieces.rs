//! The sheet of pieces.

use cubewright_pack::{Piece, Puzzle};
use cubewright_voxel::{Cell, Shape, Symmetry};

use super::labels::entry_name;
use super::layers::{Grid, by_layer};
use super::{check_size, title};
use crate::canvas::{Canvas, Paint};
use crate::sheet::{Card, Sheet, counted};
use crate::voxels::{CELL, Scene, Solid, View};
use crate::{Colour, DrawError, Picture, palette};

/// Larger pieces are drawn as they were given, without trying their other sides.
const MOST_CELLS_TO_TURN: usize = 200;
/// The size of a cell in a piece's layers, against one in its 3D view.
const LAYER_SCALE: f64 = 0.42;
const LAYERS_ABREAST: usize = 4;

/// Every piece of a puzzle with its number of copies, and the shape to be filled.
pub fn piece_sheet(puzzle: &Puzzle) -> Result<Picture, DrawError> {
    let target = puzzle.target();
    check_size(
        target.cells().len()
            + puzzle
                .pieces()
                .iter()
                .map(|piece| piece.shape().len())
                .sum::<usize>(),
        "",
    )?;
    let mut sheet = Sheet::new(title(puzzle), "");
    sheet.section("The pieces", "");
    let cards: Vec<Card> = (0..puzzle.pieces().len())
        .map(|entry| card(puzzle, entry, palette::nth(entry)))
        .collect();
    sheet.cards(&cards, columns(puzzle));

    let has_optional = target.required_len() < target.cells().len();
    let key = if has_optional {
        " The pale ones may stay empty."
    } else {
        ""
    };
    sheet.section("The shape to fill", &(target_summary(puzzle) + key));
    let part = |optional: bool, colour: Colour| {
        let cells = target
            .cells()
            .iter()
            .enumerate()
            .filter(|&(index, _)| target.is_optional(index) == optional);
        Solid::new(cells.map(|(_, &cell)| cell), colour)
    };
    let solids = [
        part(false, Colour::RULE.mix(Colour::MUTED, 0.3)),
        part(true, Colour::WHITE),
    ];
    let colours =
        (0..target.cells().len()).map(|index| (target.cells()[index], target.colour(index)));
    let figure = figure(
        target.shape(),
        &solids,
        &dots(puzzle, colours),
        has_optional,
    );
    sheet.cards(
        &[Card {
            figure,
            ..Card::default()
        }],
        if target.shape().size().x > 6 { 1 } else { 3 },
    );
    Ok(Picture::sheet(sheet))
}

/// How many pieces' cards fit in a row.
pub(super) fn columns(puzzle: &Puzzle) -> usize {
    let longest = |piece: &Piece| {
        <[i32; 3]>::from(piece.shape().size())
            .into_iter()
            .max()
            .unwrap_or(1)
    };
    if puzzle.pieces().iter().all(|piece| longest(piece) <= 5) {
        5
    } else {
        3
    }
}

pub(super) fn card(puzzle: &Puzzle, entry: usize, colour: Colour) -> Card {
    let piece = &puzzle.pieces()[entry];
    let turn = if puzzle.turn_over() {
        best_side(piece.shape())
    } else {
        Symmetry::IDENTITY
    };
    let shape = piece.shape().transformed(turn);
    let colours = piece
        .shape()
        .cells()
        .iter()
        .map(|&cell| turn.apply(cell))
        .zip(piece.colours().iter().copied());
    let solid = Solid::new(shape.cells().iter().copied(), colour);
    let figure = figure(
        &shape,
        &[solid],
        &dots(puzzle, colours),
        hidden_cells(&shape) > 0,
    );
    Card {
        figure,
        heading: entry_name(puzzle, entry),
        caption: copies(piece),
        ..Card::default()
    }
}

pub(super) fn copies(piece: &Piece) -> String {
    let copies = match (piece.min(), piece.max()) {
        (1, 1) => return counted(piece.shape().len(), "cell"),
        (min, max) if min == max => min.to_string(),
        (min, max) => format!("{min} to {max}"),
    };
    format!("{}, use {copies}", counted(piece.shape().len(), "cell"))
}

pub(super) fn target_summary(puzzle: &Puzzle) -> String {
    let target = puzzle.target();
    let size = puzzle.target().shape().size();
    let sides = if size.z == 1 {
        format!("{}x{}", size.x, size.y)
    } else {
        format!("{}x{}x{}", size.x, size.y, size.z)
    };
    match target.cells().len() - target.required_len() {
        0 => format!(
            "Fill {} in {sides}.",
            counted(target.required_len(), "cell")
        ),
        optional => {
            format!(
                "Fill {} in {sides}; {optional} more may be filled.",
                counted(target.required_len(), "cell")
            )
        }
    }
}

/// The rotation that shows the most cells, and of those the one that lies flattest and widest.
fn best_side(shape: &Shape) -> Symmetry {
    let drawbacks = |&turn: &Symmetry| {
        let turned = shape.transformed(turn);
        let bottom = turned.corner().z;
        let size = turned.size();
        let raised = turned.cells().iter().filter(|cell| cell.z > bottom).count();
        (hidden_cells(&turned), size.z, raised, size.y)
    };
    let turns = Symmetry::rotations().filter(|_| shape.len() <= MOST_CELLS_TO_TURN);
    turns.min_by_key(drawbacks).unwrap_or(Symmetry::IDENTITY)
}

fn hidden_cells(shape: &Shape) -> usize {
    let scene = Scene::new(&[Solid::new(shape.cells().iter().copied(), Colour::WHITE)]);
    shape
        .cells()
        .iter()
        .filter(|&&cell| scene.faces_in_view(cell).next().is_none())
        .count()
}

fn dots(
    puzzle: &Puzzle,
    colours: impl Iterator<Item = (Cell, cubewright_pack::Colour)>,
) -> Vec<(Cell, Colour)> {
    let looks: Vec<_> = puzzle
        .colours()
        .map(|(_, [red, green, blue])| Colour::new(red, green, blue))
        .collect();
    let look = |colour: cubewright_pack::Colour| {
        looks
            .get(usize::from(colour.number()).checked_sub(1)?)
            .copied()
    };
    colours
        .filter_map(|(cell, colour)| Some((cell, look(colour)?)))
        .collect()
}

/// A 3D view with a dot on each coloured cell, and under it the layers if the view hides something.
fn figure(shape: &Shape, solids: &[Solid], dots: &[(Cell, Colour)], with_layers: bool) -> Canvas {
    let view = View::around(shape.cells().iter().copied());
    let scene = Scene::new(solids);
    let mut picture = view.canvas();
    view.solids(&mut picture, solids);
    for &(cell, colour) in dots {
        for middle in scene.faces_in_view(cell) {
            picture.circle(
                view.project(middle),
                0.16 * CELL,
                Paint::fill(colour).outlined(Colour::INK, 1.0),
            );
        }
    }
    if !with_layers || shape.size().z == 1 {
        return picture;
    }

    let grid = Grid::around(shape);
    let layers = by_layer(shape);
    let [width, height] =
        [grid.canvas().width, grid.canvas().height].map(|side| (side + CELL / 2.0) * LAYER_SCALE);
    let row_width = layers.len().min(LAYERS_ABREAST) as f64 * width;
    let rows = layers.len().div_ceil(LAYERS_ABREAST) as f64;
    let mut whole = Canvas::new(picture.width.max(row_width), picture.height + rows * height);
    whole.place(&picture, [(whole.width - picture.width) / 2.0, 0.0], 1.0);
    for (index, cells) in layers.iter().enumerate() {
        let mut layer = grid.canvas();
        layer.rectangle(
            [0.0; 2],
            [layer.width, layer.height],
            0.0,
            Paint::fill(Colour::PANEL),
        );
        for (&cell, owner) in cells
            .iter()
            .filter_map(|cell| Some((cell, scene.owner(*cell)?)))
        {
            grid.square(
                &mut layer,
                cell,
                Paint::fill(solids[owner].colour).outlined(Colour::MUTED, 1.0),
            );
        }
        grid.borders(&mut layer, cells, |cell| scene.owner(cell));
        let [column, row] =
            [index % LAYERS_ABREAST, index / LAYERS_ABREAST].map(|place| place as f64);
        whole.place(
            &layer,
            [
                (whole.width - row_width) / 2.0 + column * width,
                picture.height + row * height,
            ],
            LAYER_SCALE,
        );
    }
    whole
}
