//! Pieces lying flat, with their numbers.

use cubewright_control::Stopped;
use cubewright_tiles::{Orientation, Piece};

use super::assembly::Assembly;
use super::layout::Spot;
use super::outline::outline;
use crate::Colour;
use crate::budget::Budget;
use crate::canvas::{Canvas, Paint, Point};
use crate::font::Font;

/// The side of a piece on the canvas, whatever its size in cells.
pub(super) const SIDE: f64 = 100.0;
/// The room between pieces that are drawn apart.
pub(super) const GAP: f64 = 9.0;
/// The room for a face's letter.
const LETTER_ROOM: f64 = 24.0;

/// What the marks on the pieces of a net or a panel mean.
pub(super) fn key(assembly: &Assembly) -> String {
    let mut key =
        "Seen from outside. ▲ points at the side that was given as the piece’s top.".to_owned();
    if assembly
        .tiles
        .iter()
        .any(|tile| tile.orientation().flipped())
    {
        key += " A piece marked “flip” is turned over.";
    }
    key
}

/// Draws a piece that looks like this. A small triangle points at the side that was typed as its top.
pub(super) fn piece(
    canvas: &mut Canvas,
    corner: Point,
    look: &Piece,
    number: usize,
    way: Orientation,
    colour: Colour,
) {
    let cell = SIDE / look.size() as f64;
    let at = |[x, y]: Point| [corner[0] + x, corner[1] + y];
    let corners: Vec<Point> = outline(look, |line| line as f64 * cell, 0.0)
        .into_iter()
        .map(at)
        .collect();
    canvas.polygon(
        &corners,
        Paint::fill(colour).outlined(Colour::INK, (cell / 6.0).clamp(0.6, 1.6)),
    );

    // The marks are laid out for a solid inside of 60 units, and shrink with a smaller one.
    let scale = ((SIDE - 2.0 * cell) / 60.0).min(1.0);
    let from_middle = |[x, y]: Point| at([SIDE / 2.0 + scale * x, SIDE / 2.0 + scale * y]);
    let ink = colour.ink();
    let number = number.to_string();
    let font = Font::new(25.0 * scale).bold().centred().coloured(ink);
    let raised = if way.flipped() { -5.0 } else { 0.0 };
    canvas.text(
        from_middle([0.0, raised]),
        &number,
        font.fitted(&number, 39.0 * scale),
    );
    if way.flipped() {
        canvas.rectangle(
            from_middle([-14.0, 7.0]),
            [28.0 * scale, 12.5 * scale],
            6.25 * scale,
            Paint::fill(ink),
        );
        canvas.text(
            from_middle([0.0, 13.0]),
            "flip",
            Font::new(10.0 * scale).bold().centred().coloured(colour),
        );
    }
    let mut triangle = [[0.0, -27.5], [4.5, -22.0], [-4.5, -22.0]];
    for _ in 0..way.turns() {
        triangle = triangle.map(|[x, y]| [y, -x]);
    }
    canvas.polygon(&triangle.map(from_middle), Paint::fill(ink));
}

/// Tiles of one plane, locked into each other.
pub(super) fn panel(
    assembly: &Assembly,
    spots: &[Spot],
    budget: &Budget,
) -> Result<Canvas, Stopped> {
    tiles(assembly, spots, true, 0.0, budget)
}

/// A net, with each side's letter. The sides of a box are flat, so their tiles are locked.
pub(super) fn net(assembly: &Assembly, spots: &[Spot], budget: &Budget) -> Result<Canvas, Stopped> {
    let is_locked = assembly.is_box();
    let mut canvas = tiles(assembly, spots, is_locked, LETTER_ROOM, budget)?;
    for letter in 'A'..='F' {
        let mut corners = spots
            .iter()
            .filter(|spot| assembly.tiles[spot.tile].face().letter() == letter)
            .map(|spot| corner(assembly, spot, is_locked, LETTER_ROOM));
        let Some([mut left, mut top]) = corners.next() else {
            continue;
        };
        let mut right = left + SIDE;
        let mut bottom = top + SIDE;
        for [x, y] in corners {
            left = left.min(x);
            top = top.min(y);
            right = right.max(x + SIDE);
            bottom = bottom.max(y + SIDE);
        }
        let size = (14.0 + (bottom - top) / 50.0).min(30.0);
        let font = Font::new(size).bold().centred().coloured(Colour::MUTED);
        let at = match letter {
            'D' | 'F' => [left - size, (top + bottom) / 2.0],
            'E' => [right + 0.75 * size, (top + bottom) / 2.0],
            _ => [(left + right) / 2.0, top - 0.85 * size],
        };
        canvas.text(at, &letter.to_string(), font);
    }
    Ok(canvas)
}

fn corner(assembly: &Assembly, spot: &Spot, is_locked: bool, margin: f64) -> Point {
    let cell = SIDE / assembly.puzzle.piece_size() as f64;
    let (pitch, fold) = if is_locked {
        (SIDE - cell, cell + GAP)
    } else {
        (SIDE + GAP, 4.0 * GAP)
    };
    [0, 1].map(|axis| {
        margin + f64::from(spot.place[axis]) * pitch + f64::from(spot.folds[axis]) * fold
    })
}

fn tiles(
    assembly: &Assembly,
    spots: &[Spot],
    is_locked: bool,
    margin: f64,
    budget: &Budget,
) -> Result<Canvas, Stopped> {
    let mut canvas = Canvas::default();
    let corners: Vec<Point> = spots
        .iter()
        .map(|spot| corner(assembly, spot, is_locked, margin))
        .collect();
    for &[x, y] in &corners {
        canvas.rectangle(
            [x, y],
            [SIDE; 2],
            0.0,
            Paint::fill(Colour::PANEL.mix(Colour::RULE, 0.25)),
        );
        canvas.width = canvas.width.max(x + SIDE + margin);
        canvas.height = canvas.height.max(y + SIDE + margin);
    }
    for (spot, &corner) in spots.iter().zip(&corners) {
        budget.tick_beside(canvas.bytes())?;
        let tile = &assembly.tiles[spot.tile];
        piece(
            &mut canvas,
            corner,
            &tile.look(),
            tile.piece() + 1,
            tile.orientation(),
            assembly.colour(spot.tile),
        );
    }
    budget.hold(canvas.bytes())?;
    Ok(canvas)
}
