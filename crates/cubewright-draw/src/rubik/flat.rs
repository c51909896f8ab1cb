//! The flat views: the net, and the top layer from above.

use cubewright_rubik::Face;

use super::look::{BODY, Look, PITCH, Patch, Sticker, WIDTH};
use crate::Colour;
use crate::canvas::{Canvas, Paint};
use crate::font::Font;

/// The faces of the net, row by row.
pub(super) const NET: [[Option<Face>; 4]; 3] = [
    [None, Some(Face::U), None, None],
    [Some(Face::L), Some(Face::F), Some(Face::R), Some(Face::B)],
    [None, Some(Face::D), None, None],
];

/// The plastic round a face, beyond that between its stickers.
const RIM: f64 = 0.5;
const CORNER: f64 = 1.8;

/// The net, with faces `side` wide and their names set at `label_size`.
pub(super) fn net(look: &Look, side: f64, label_size: f64) -> Canvas {
    let step = 1.05 * side;
    let font = Font::new(label_size).coloured(Colour::MUTED);
    // The names of the four sides stand under them, above the bottom face.
    let tops = [0.0, step, 2.0 * step + 1.3 * label_size];
    let mut canvas = Canvas::new(side + 3.0 * step, tops[2] + side);
    for (faces, top) in NET.into_iter().zip(tops) {
        for (place, face) in faces.into_iter().enumerate() {
            let Some(face) = face else { continue };
            let left = place as f64 * step;
            canvas.place_fitted(&square(look, face), [left, top], [side; 2]);
            if matches!(face, Face::U | Face::D) {
                let beside = [left + side + 0.6 * label_size, top + side / 2.0];
                canvas.text(beside, face.name(), font);
            } else {
                let under = [left + side / 2.0, top + side + 0.75 * label_size];
                canvas.text(under, face.name(), font.centred());
            }
        }
    }
    canvas
}

fn square(look: &Look, face: Face) -> Canvas {
    let n = look.size.get();
    let span = n as f64 * PITCH + 2.0 * RIM;
    let patch = |at: usize| Patch {
        sticker: look.at(face, at / n, at % n),
        middle: [at % n, at / n].map(|steps| RIM + (steps as f64 + 0.5) * PITCH),
        size: [WIDTH; 2],
    };
    let mut square = Canvas::new(span, span);
    square.rectangle([0.0; 2], [span; 2], CORNER, Paint::fill(BODY));
    look.draw(&mut square, &(0..n * n).map(patch).collect::<Vec<_>>());
    square
}

/// The top face within the top rows of the four sides, as a grid whose corners are empty.
pub(super) fn plan_grid(look: &Look) -> Vec<Vec<Option<Sticker>>> {
    let n = look.size.get();
    let sticker =
        |row: usize, column: usize| match ((1..=n).contains(&row), (1..=n).contains(&column)) {
            (true, true) => Some(look.at(Face::U, row - 1, column - 1)),
            (false, true) if row == 0 => Some(look.at(Face::B, 0, n - column)),
            (false, true) => Some(look.at(Face::F, 0, column - 1)),
            (true, false) if column == 0 => Some(look.at(Face::L, 0, row - 1)),
            (true, false) => Some(look.at(Face::R, 0, n - row)),
            (false, false) => None,
        };
    let unmarked = |row, column| {
        sticker(row, column).map(|sticker| Sticker {
            mark: None,
            ..sticker
        })
    };
    (0..n + 2)
        .map(|row| (0..n + 2).map(|column| unmarked(row, column)).collect())
        .collect()
}

/// The top layer from above, `side` wide in all, with the front at the bottom.
pub(super) fn plan(look: &Look, side: f64) -> Canvas {
    const FLAP: f64 = 5.5;
    let n = look.size.get();
    let span = n as f64 * PITCH + 2.0 * FLAP;
    let mut layer = Canvas::default();
    let near = FLAP - RIM;
    layer.rectangle(
        [near, 0.0],
        [span - 2.0 * near, span],
        CORNER,
        Paint::fill(BODY),
    );
    layer.rectangle(
        [0.0, near],
        [span, span - 2.0 * near],
        CORNER,
        Paint::fill(BODY),
    );
    // The middle and the width of a row or a column.
    let lane = |at: usize| match at {
        0 => (FLAP / 2.0, FLAP - 2.0),
        _ if at > n => (span - FLAP / 2.0, FLAP - 2.0),
        _ => (FLAP + (at as f64 - 0.5) * PITCH, WIDTH),
    };
    let mut patches = Vec::new();
    for (row, stickers) in plan_grid(look).into_iter().enumerate() {
        for (column, sticker) in stickers.into_iter().enumerate() {
            let (x, width) = lane(column);
            let (y, height) = lane(row);
            patches.extend(sticker.map(|sticker| Patch {
                sticker,
                middle: [x, y],
                size: [width, height],
            }));
        }
    }
    look.draw(&mut layer, &patches);
    let mut canvas = Canvas::new(side, side);
    canvas.place(&layer, [0.0; 2], side / span);
    canvas
}
