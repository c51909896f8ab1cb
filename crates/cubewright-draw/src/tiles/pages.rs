//! Pictures of one page with their titles and keys, and the sheet of loose pieces.

use cubewright_control::Stopped;
use cubewright_text::counted;
use cubewright_tiles::{Orientation, Piece};

use super::assembly::Assembly;
use super::flat::{self, GAP, SIDE};
use super::layout;
use super::solid::{self, Side};
use crate::budget::Budget;
use crate::canvas::{Canvas, Point};
use crate::font::Font;
use crate::sheet::Sheet;
use crate::terminal::shortened;
use crate::{Colour, DrawError, Picture, palette};

const MARGIN: f64 = 24.0;
const MOST_PIECES: usize = 6000;
/// Pieces come in sets of six.
const ABREAST: usize = 6;

/// `body` under a title and over a note, which grow with it.
fn titled(title: &str, body: &Canvas, note: &str) -> Picture {
    let scale = (760.0 / body.width).clamp(0.45, 1.0);
    let width = (body.width * scale).max(420.0);
    let zoom = (width / 760.0).max(1.0);
    let margin = MARGIN * zoom;
    let title_font = Font::new(20.0 * zoom).bold();
    let note_font = Font::new(11.5 * zoom).coloured(Colour::MUTED);

    let mut canvas = Canvas::new(width + 2.0 * margin, 0.0);
    let mut top = 0.75 * margin;
    top += canvas.paragraph([margin, top], width, &shortened(title, 160), title_font);
    canvas.place_centred(body, [margin, top], [width, body.height * scale], scale);
    top += body.height * scale + 6.0 * zoom;
    top += canvas.paragraph([margin, top], width, note, note_font);
    canvas.height = top + 0.75 * margin;
    Picture::figure(title, canvas)
}

/// Draws the finished shape in a square whose side is `room`, with a caption at its foot.
fn captioned(
    canvas: &mut Canvas,
    assembly: &Assembly,
    side: Side,
    [left, top]: Point,
    room: f64,
    budget: &Budget,
) -> Result<(), Stopped> {
    let font = Font::new(7.0 + room / 60.0)
        .centred()
        .coloured(Colour::MUTED);
    let figure = solid::finished(assembly, side, budget)?;
    canvas.place_fitted(&figure, [left, top], [room, room - 1.5 * font.size]);
    canvas.text(
        [left + room / 2.0, top + room - font.size],
        side.caption(assembly),
        font,
    );
    Ok(())
}

/// A cube's net, with the cube beside it.
pub(super) fn cube(title: &str, assembly: &Assembly, budget: &Budget) -> Result<Picture, Stopped> {
    let mut body = flat::net(assembly, &layout::nets(assembly)[0], budget)?;
    let left = body.width + GAP;
    let room = body.height / 2.0;
    for (side, top) in [(Side::Above, -GAP), (Side::Below, room - GAP / 2.0)] {
        captioned(&mut body, assembly, side, [left, top], room, budget)?;
    }
    body.width = left + room;
    Ok(titled(title, &body, &flat::key(assembly)))
}

pub(super) fn net(title: &str, assembly: &Assembly, budget: &Budget) -> Result<Picture, Stopped> {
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
        let net = flat::net(assembly, spots, budget)?;
        body.place(&net, [0.0, body.height], 1.0);
        body.width = body.width.max(net.width);
        body.height += net.height;
    }
    let sides = if assembly.is_cube() {
        ""
    } else {
        "A is the right side, B the back, C the left, D the top, E the front, F the bottom.  "
    };
    Ok(titled(
        title,
        &body,
        &format!("{sides}{}", flat::key(assembly)),
    ))
}

pub(super) fn solid(title: &str, assembly: &Assembly, budget: &Budget) -> Result<Picture, Stopped> {
    let room = (36.0 * (assembly.tiles.len() as f64).sqrt()).clamp(300.0, 1500.0);
    let mut body = Canvas::new(2.0 * room + MARGIN, room);
    for (side, left) in [(Side::Above, 0.0), (Side::Below, room + MARGIN)] {
        captioned(&mut body, assembly, side, [left, 0.0], room, budget)?;
    }
    Ok(titled(title, &body, ""))
}

pub(super) fn pieces(title: &str, pieces: &[Piece], budget: &Budget) -> Result<Picture, DrawError> {
    if pieces.len() > MOST_PIECES {
        return Err(DrawError::TooLarge(format!(
            "a picture may have {MOST_PIECES} pieces, and these are {}",
            pieces.len()
        )));
    }
    let pitch = SIDE + 2.0 * GAP;
    let as_given = Orientation::default();
    let mut sheet = Sheet::new(title, &counted(pieces.len(), "piece"));
    for (row, set) in pieces.chunks(ABREAST).enumerate() {
        let mut canvas = Canvas::new(ABREAST as f64 * pitch, pitch);
        for (column, piece) in set.iter().enumerate() {
            let index = ABREAST * row + column;
            let corner = [GAP + column as f64 * pitch, GAP];
            flat::piece(
                &mut canvas,
                corner,
                piece,
                index + 1,
                as_given,
                palette::colour(index),
            );
        }
        budget.hold(canvas.bytes())?;
        sheet.block(&canvas);
    }
    Ok(Picture::sheet(sheet))
}
