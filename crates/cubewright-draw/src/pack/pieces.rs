//! The pieces by themselves: the sheet of a puzzle, and the list of parts for a solution.

use cubewright_control::Stopped;
use cubewright_pack::{Piece, Puzzle};
use cubewright_text::counted;
use cubewright_voxel::{Cell, Shape, Symmetry};

use super::assembly::{Assembly, entry_heading, title};
use super::layers::{Grid, by_layer};
use super::styles::entry_styles;
use crate::budget::Budget;
use crate::canvas::{Canvas, Paint};
use crate::font::Font;
use crate::sheet::{Card, Sheet, TEXT_WIDTH};
use crate::voxels::{CELL, Scene, Solid};
use crate::{Colour, PieceStyle};

/// Larger pieces are drawn as they were given, without trying their other sides.
const MOST_CELLS_TO_TURN: usize = 200;
/// The size of a cell in a piece's layers, against one in its 3D view.
const LAYER_SCALE: f64 = 0.42;
const LAYERS_ABREAST: usize = 4;
/// For a shape that has no one colour.
const NEUTRAL: Colour = Colour::hex(0xb0b6c1);

/// Every piece of a puzzle with its number of copies, and the shape to be filled.
pub(super) fn sheet(puzzle: &Puzzle, budget: &Budget) -> Result<Sheet, Stopped> {
    let mut sheet = Sheet::new(title(puzzle), "");
    sheet.section("The pieces", "");
    let mut cards = Vec::new();
    for (entry, style) in entry_styles(puzzle).iter().enumerate() {
        cards.push(Card {
            heading: entry_heading(puzzle, entry, style),
            caption: copies(&puzzle.pieces()[entry]),
            ..card(puzzle, entry, style.colour, budget)?
        });
    }
    sheet.cards(&cards, columns(puzzle));
    add_target(&mut sheet, puzzle, budget)?;
    Ok(sheet)
}

fn add_target(sheet: &mut Sheet, puzzle: &Puzzle, budget: &Budget) -> Result<(), Stopped> {
    let target = puzzle.target();
    let mut required = Vec::new();
    let mut optional = Vec::new();
    let mut dots = Vec::new();
    for (index, &cell) in target.cells().iter().enumerate() {
        if target.is_optional(index) {
            optional.push(cell);
        } else {
            required.push(cell);
        }
        dots.extend(dot(puzzle, cell, target.colour(index)));
    }
    let has_optional = !optional.is_empty();
    let key = if has_optional {
        " The pale ones may stay empty."
    } else {
        ""
    };
    sheet.section("The shape to fill", &(target_summary(puzzle) + key));
    let solids = [
        Solid::new(required, NEUTRAL),
        Solid::new(optional, Colour::WHITE),
    ];
    let figure = figure(target.shape(), &solids, &dots, has_optional, budget)?;
    let columns = if target.shape().size().x > 6 { 1 } else { 3 };
    sheet.cards(&[Card::of(figure)], columns);
    Ok(())
}

/// A card for each entry that a solution uses. Copies share a grey one, and a row of tags below
/// gives the label and the colour of each.
pub(super) fn add_parts(
    sheet: &mut Sheet,
    assembly: &Assembly,
    budget: &Budget,
) -> Result<(), Stopped> {
    let puzzle = assembly.puzzle;
    let mut uses: Vec<Vec<&PieceStyle>> = vec![Vec::new(); puzzle.pieces().len()];
    for (placed, style) in assembly.solution.pieces.iter().zip(&assembly.styles) {
        uses[placed.piece].push(style);
    }
    let mut cards = Vec::new();
    let mut tags = Vec::new();
    for (entry, styles) in uses.iter_mut().enumerate() {
        match styles[..] {
            [] => {}
            [only] => cards.push(Card {
                heading: entry_heading(puzzle, entry, only),
                ..card(puzzle, entry, only.colour, budget)?
            }),
            _ => {
                cards.push(Card {
                    heading: entry_heading(puzzle, entry, &assembly.entry_styles[entry]),
                    caption: format!("{} of these", styles.len()),
                    ..card(puzzle, entry, NEUTRAL, budget)?
                });
                styles.sort_by_key(|style| (style.label.len(), &style.label));
                tags.extend(styles.iter().copied());
            }
        }
    }
    sheet.cards(&cards, columns(puzzle));
    add_tags(sheet, &tags);
    Ok(())
}

fn add_tags(sheet: &mut Sheet, styles: &[&PieceStyle]) {
    const ABREAST: usize = 25;
    const HEIGHT: f64 = 14.0;
    let pitch = TEXT_WIDTH / ABREAST as f64;
    let width = pitch - 2.0;
    for row in styles.chunks(ABREAST) {
        let mut canvas = Canvas::new(TEXT_WIDTH, HEIGHT);
        for (column, style) in row.iter().enumerate() {
            let left = column as f64 * pitch;
            canvas.rectangle([left, 0.0], [width, HEIGHT], 3.0, Paint::fill(style.colour));
            let font = Font::new(7.5).bold().centred().coloured(style.colour.ink());
            let middle = [left + width / 2.0, HEIGHT / 2.0];
            canvas.text(middle, &style.label, font.fitted(&style.label, width - 2.0));
        }
        sheet.block(&canvas);
    }
}

/// How many pieces' cards fit in a row.
fn columns(puzzle: &Puzzle) -> usize {
    let is_small = |piece: &Piece| (0..3).all(|axis| piece.shape().size()[axis] <= 5);
    if puzzle.pieces().iter().all(is_small) {
        5
    } else {
        3
    }
}

/// A card that shows an entry from its best side, and has no words yet.
fn card(puzzle: &Puzzle, entry: usize, colour: Colour, budget: &Budget) -> Result<Card, Stopped> {
    let piece = &puzzle.pieces()[entry];
    let turn = if puzzle.turn_over() && piece.shape().len() <= MOST_CELLS_TO_TURN {
        best_side(piece.shape(), budget)?
    } else {
        Symmetry::IDENTITY
    };
    let shape = piece.shape().transformed(turn);
    let coloured_cells = piece.shape().cells().iter().zip(piece.colours());
    let dots: Vec<_> = coloured_cells
        .filter_map(|(&cell, &colour)| dot(puzzle, turn.apply(cell), colour))
        .collect();
    let solids = [Solid::new(shape.cells().iter().copied(), colour)];
    let with_layers = hidden_cells(&shape, budget)? > 0;
    let card = Card::of(figure(&shape, &solids, &dots, with_layers, budget)?);
    budget.hold(card.bytes())?;
    Ok(card)
}

pub(super) fn copies(piece: &Piece) -> String {
    let cells = counted(piece.shape().len(), "cell");
    match (piece.min(), piece.max()) {
        (1, 1) => cells,
        (min, max) if min == max => format!("{cells}, use {min}"),
        (min, max) => format!("{cells}, use {min} to {max}"),
    }
}

pub(super) fn target_summary(puzzle: &Puzzle) -> String {
    let target = puzzle.target();
    let sides = match target.shape().size() {
        Cell { x, y, z: 1 } => format!("{x}x{y}"),
        Cell { x, y, z } => format!("{x}x{y}x{z}"),
    };
    let required = counted(target.required_len(), "cell");
    match target.cells().len() - target.required_len() {
        0 => format!("Fill {required} in {sides}."),
        optional => format!("Fill {required} in {sides}; {optional} more may be filled."),
    }
}

/// The rotation that shows the most cells, and of those the one that lies flattest and widest.
fn best_side(shape: &Shape, budget: &Budget) -> Result<Symmetry, Stopped> {
    let mut candidates = Vec::new();
    for turn in Symmetry::rotations() {
        let turned = shape.transformed(turn);
        let bottom = turned.corner().z;
        let size = turned.size();
        let raised = turned.cells().iter().filter(|cell| cell.z > bottom).count();
        let drawbacks = (hidden_cells(&turned, budget)?, size.z, raised, size.y);
        candidates.push((drawbacks, turn));
    }
    let best = candidates
        .into_iter()
        .min_by_key(|&(drawbacks, _)| drawbacks);
    Ok(best.expect("there are 24 rotations").1)
}

fn hidden_cells(shape: &Shape, budget: &Budget) -> Result<usize, Stopped> {
    let solids = [Solid::new(shape.cells().iter().copied(), Colour::WHITE)];
    Scene::new(&solids, budget)?.count_hidden(shape.cells(), budget)
}

/// The mark on a cell that a colour rule speaks of.
fn dot(puzzle: &Puzzle, cell: Cell, colour: cubewright_pack::Colour) -> Option<(Cell, Colour)> {
    let index = usize::from(colour.number()).checked_sub(1)?;
    let (_, [red, green, blue]) = puzzle.colours().nth(index)?;
    Some((cell, Colour::new(red, green, blue)))
}

/// A 3D view with a dot on each coloured cell, and under it the layers if the view hides something.
fn figure(
    shape: &Shape,
    solids: &[Solid],
    dots: &[(Cell, Colour)],
    with_layers: bool,
    budget: &Budget,
) -> Result<Canvas, Stopped> {
    let scene = Scene::new(solids, budget)?;
    let camera = scene.camera();
    let mut picture = scene.drawn(budget)?;
    for &(cell, colour) in dots {
        budget.tick()?;
        let paint = Paint::fill(colour).outlined(Colour::INK, 1.0);
        for middle in scene.sides_in_view(cell) {
            picture.circle(camera.project(middle), 0.16 * CELL, paint);
        }
    }
    if !with_layers || shape.size().z == 1 {
        return Ok(picture);
    }

    let grid = Grid::around(shape);
    let layers = by_layer(shape);
    let width = (grid.canvas().width + CELL / 2.0) * LAYER_SCALE;
    let height = (grid.canvas().height + CELL / 2.0) * LAYER_SCALE;
    let row_width = layers.len().min(LAYERS_ABREAST) as f64 * width;
    let rows = layers.len().div_ceil(LAYERS_ABREAST) as f64;
    let mut whole = Canvas::new(picture.width.max(row_width), picture.height + rows * height);
    whole.place(&picture, [(whole.width - picture.width) / 2.0, 0.0], 1.0);
    for (index, cells) in layers.iter().enumerate() {
        budget.check_room(whole.bytes())?;
        let mut layer = grid.canvas();
        layer.rectangle(
            [0.0; 2],
            [layer.width, layer.height],
            0.0,
            Paint::fill(Colour::PANEL),
        );
        for &cell in cells {
            if let Some(owner) = scene.owner(cell) {
                let paint = Paint::fill(solids[owner].colour).outlined(Colour::MUTED, 1.0);
                grid.square(&mut layer, cell, paint);
            }
        }
        grid.borders(&mut layer, cells, |cell| scene.owner(cell));
        let left = (whole.width - row_width) / 2.0 + (index % LAYERS_ABREAST) as f64 * width;
        let top = picture.height + (index / LAYERS_ABREAST) as f64 * height;
        whole.place(&layer, [left, top], LAYER_SCALE);
    }
    Ok(whole)
}
