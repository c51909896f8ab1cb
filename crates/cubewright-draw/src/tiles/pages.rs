//! Whole pictures: figures with their titles and keys, and sheets of building steps.

use cubewright_tiles::{Orientation, Piece};

use super::assembly::Assembly;
use super::flat::{self, GAP, SIDE};
use super::layout;
use super::solid::{Side, Stage};
use crate::canvas::{Canvas, Font};
use crate::sheet::{Card, Sheet, counted, shortened};
use crate::{Colour, DrawError, Picture, palette};

const MARGIN: f64 = 24.0;
/// The most tiles in all the steps' scenes together.
const MOST_TILES_IN_STEPS: usize = 1_000_000;
const MOST_PIECES: usize = 6000;

/// What the marks on the pieces mean.
fn key(assembly: &Assembly) -> String {
    let flips = assembly
        .tiles
        .iter()
        .any(|tile| tile.orientation().flipped());
    let flips = if flips {
        " A piece marked “flip” is turned over."
    } else {
        ""
    };
    format!("Seen from outside. ▲ points at the side that was given as the piece’s top.{flips}")
}

/// `body` under a title and over a note, which grow with it.
fn titled(title: &str, body: &Canvas, note: &str) -> Picture {
    let scale = (760.0 / body.width).clamp(0.45, 1.0);
    let width = (body.width * scale).max(420.0);
    let zoom = (width / 760.0).max(1.0);
    let margin = MARGIN * zoom;
    let mut canvas = Canvas::default();
    let mut top = 0.75 * margin;
    top += canvas.paragraph(
        [margin, top],
        width,
        &shortened(title, 160),
        Font::new(20.0 * zoom).bold(),
    );
    canvas.place(
        body,
        [margin + (width - body.width * scale) / 2.0, top],
        scale,
    );
    top += body.height * scale + 6.0 * zoom;
    top += canvas.paragraph(
        [margin, top],
        width,
        note,
        Font::new(11.5 * zoom).coloured(Colour::MUTED),
    );
    (canvas.width, canvas.height) = (width + 2.0 * margin, top + 0.75 * margin);
    Picture::figure(title, canvas)
}

/// Draws `figure` as large as fits in a box, in its middle.
fn fit(canvas: &mut Canvas, figure: &Canvas, [left, top]: [f64; 2], [width, height]: [f64; 2]) {
    let scale = (width / figure.width).min(height / figure.height);
    canvas.place(
        figure,
        [
            left + (width - figure.width * scale) / 2.0,
            top + (height - figure.height * scale) / 2.0,
        ],
        scale,
    );
}

fn finished(assembly: &Assembly, side: Side) -> Canvas {
    Stage::new(assembly, side, 2 * assembly.tiles.len()).finished()
}

/// Draws the finished shape in a square, with a caption at its foot.
fn captioned(
    canvas: &mut Canvas,
    assembly: &Assembly,
    side: Side,
    [left, top]: [f64; 2],
    room: f64,
) {
    let font_size = 7.0 + room / 60.0;
    fit(
        canvas,
        &finished(assembly, side),
        [left, top],
        [room, room - 1.5 * font_size],
    );
    let font = Font::new(font_size).centred().coloured(Colour::MUTED);
    canvas.text(
        [left + room / 2.0, top + room - font_size],
        side.caption(assembly),
        font,
    );
}

/// A cube's net, with the cube beside it.
pub(super) fn cube(title: &str, assembly: &Assembly) -> Picture {
    let mut body = flat::net(assembly, &layout::nets(assembly)[0]);
    let left = body.width + GAP;
    let room = body.height / 2.0;
    captioned(&mut body, assembly, Side::Above, [left, -GAP], room);
    captioned(
        &mut body,
        assembly,
        Side::Below,
        [left, room - GAP / 2.0],
        room,
    );
    body.width = left + room;
    titled(title, &body, &key(assembly))
}

pub(super) fn net(title: &str, assembly: &Assembly) -> Picture {
    let mut body = Canvas::default();
    for (depth, spots) in layout::nets(assembly).iter().enumerate() {
        if depth > 0 {
            body.text(
                [0.0, body.height + SIDE / 4.0],
                "Behind those:",
                Font::new(26.0).bold(),
            );
            body.height += SIDE * 0.75;
        }
        let net = flat::net(assembly, spots);
        body.place(&net, [0.0, body.height], 1.0);
        (body.width, body.height) = (body.width.max(net.width), body.height + net.height);
    }
    let sides = if assembly.is_cube() {
        ""
    } else {
        "A is the right side, B the back, C the left, D the top, E the front, F the bottom.  "
    };
    titled(title, &body, &format!("{sides}{}", key(assembly)))
}

pub(super) fn solid(title: &str, assembly: &Assembly) -> Picture {
    let room = (36.0 * (assembly.tiles.len() as f64).sqrt()).clamp(300.0, 1500.0);
    let mut body = Canvas::new(2.0 * room + MARGIN, room);
    captioned(&mut body, assembly, Side::Above, [0.0, 0.0], room);
    captioned(&mut body, assembly, Side::Below, [room + MARGIN, 0.0], room);
    titled(title, &body, "")
}

pub(super) fn steps(title: &str, assembly: &Assembly) -> Result<Picture, DrawError> {
    let steps = assembly.steps();
    let order: Vec<usize> = steps
        .iter()
        .flat_map(|step| step.tiles.iter().copied())
        .collect();
    let tiles_drawn = steps.len() * order.len() / 2;
    if tiles_drawn > MOST_TILES_IN_STEPS {
        let count = steps.len();
        return Err(DrawError::TooLarge(format!(
            "{count} steps of this size are too many to draw: draw the net, or print the steps as text"
        )));
    }
    let mut sheet = Sheet::new(
        title,
        &format!("{} pieces in {} steps", order.len(), steps.len()),
    );
    let view = |side: Side| Card {
        figure: finished(assembly, side),
        caption: side.caption(assembly).into(),
        ..Card::default()
    };
    sheet.cards(&[view(Side::Above), view(Side::Below)], 2);
    sheet.section(
        "Building",
        &format!(
            "Lay out the pieces of each step as on the left, then add them as on the right. {}",
            key(assembly)
        ),
    );

    let panels: Vec<Canvas> = steps
        .iter()
        .map(|step| flat::panel(assembly, &layout::panel(assembly, &step.tiles)))
        .collect();
    let widest = panels.iter().map(|panel| panel.width).fold(0.0, f64::max);
    let columns = if widest <= 2.7 * SIDE { 2 } else { 1 };
    let stage = Stage::new(assembly, Side::Above, tiles_drawn);
    let room = (0.75
        * panels
            .iter()
            .map(|panel| panel.height)
            .fold(widest, f64::max))
    .max(2.7 * SIDE);
    let mut placed = 0;
    let cards = steps
        .iter()
        .zip(&panels)
        .zip(1..)
        .map(|((step, panel), number)| {
            let scene = stage.scene(&order, placed..placed + step.tiles.len());
            placed += step.tiles.len();
            // The card's number needs the top left corner.
            let left = 0.05 * (widest + room) * columns as f64;
            let mut figure = Canvas::new(
                left + widest + 2.0 * GAP + room,
                panel
                    .height
                    .max(room * (scene.height / scene.width).min(1.0)),
            );
            let height = figure.height;
            figure.place(
                panel,
                [
                    left + (widest - panel.width) / 2.0,
                    (height - panel.height) / 2.0,
                ],
                1.0,
            );
            fit(
                &mut figure,
                &scene,
                [left + widest + 2.0 * GAP, 0.0],
                [room, height],
            );
            let caption = format!("{}, {}", counted(step.tiles.len(), "piece"), step.bearing);
            Card {
                number: number.to_string(),
                figure,
                heading: step.name.clone(),
                caption,
            }
        });
    sheet.cards(&cards.collect::<Vec<_>>(), columns);
    Ok(Picture::sheet(sheet))
}

/// Six to a row, as they come in sets.
pub(super) fn pieces(title: &str, pieces: &[Piece]) -> Result<Picture, DrawError> {
    if pieces.len() > MOST_PIECES {
        return Err(DrawError::TooLarge(format!(
            "a picture may have {MOST_PIECES} pieces, and these are {}",
            pieces.len()
        )));
    }
    let pitch = SIDE + 2.0 * GAP;
    let rows = pieces.chunks(6).enumerate().map(|(row, set)| {
        let mut canvas = Canvas::new(6.0 * pitch, pitch);
        for (column, piece) in set.iter().enumerate() {
            let index = 6 * row + column;
            let corner = [GAP + column as f64 * pitch, GAP];
            flat::piece(
                &mut canvas,
                corner,
                piece,
                index + 1,
                Orientation::default(),
                palette::nth(index),
            );
        }
        canvas
    });
    let mut sheet = Sheet::new(title, &counted(pieces.len(), "piece"));
    rows.for_each(|row| sheet.block(&row));
    Ok(Picture::sheet(sheet))
}
