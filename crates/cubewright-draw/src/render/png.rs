//! A canvas as pixels. They are drawn and compressed a band of rows at a time, so that the whole
//! image is never in memory.

use std::io::Write;
use std::ops::Range;

use cubewright_control::Stopped;
use tiny_skia::{FillRule, LineCap, LineJoin, Path, Pixmap, Rect, Stroke, StrokeDash, Transform};

use super::file::{File, failure};
use super::glyphs::Typesetter;
use super::leaves::{Leaf, Placed, flatten};
use super::paths;
use crate::budget::{Budget, bytes_for};
use crate::canvas::{Canvas, Paint, Unit};
use crate::{Colour, DrawError};

/// A long picture is rendered more coarsely, since viewers balk at more pixels.
const MOST_PIXELS: f64 = 48e6;
const PIXELS_PER_POINT: f64 = 2.0;
/// Below this many pixels to a point, a sheet's captions cannot be read.
const LEAST_SHEET_SCALE: f64 = 0.9;
const PIXELS_IN_BAND: u32 = 1 << 19;
/// Flat colours shrink well without a long search for matches.
const DEFLATE_LEVEL: u8 = 3;

pub(crate) fn png(canvas: &Canvas, unit: Unit, budget: &Budget) -> Result<Vec<u8>, DrawError> {
    let square_points = canvas.width * canvas.height * unit.in_points().powi(2);
    let sharpness = (MOST_PIXELS / square_points).sqrt().min(PIXELS_PER_POINT);
    if sharpness < LEAST_SHEET_SCALE && unit == Unit::Point {
        let cause = "this is too long for one PNG picture: write a .pdf file";
        return Err(DrawError::TooLarge(cause.into()));
    }
    let scale = sharpness * unit.in_points();
    let width = (canvas.width * scale).ceil() as u32;
    let height = (canvas.height * scale).ceil() as u32;
    let band_height = (PIXELS_IN_BAND / width.max(1)).max(1).min(height);
    budget.hold(bytes_for(width as usize, 4 * band_height as usize))?;
    let mut band = Pixmap::new(width, band_height).ok_or_else(|| failure("it has no area"))?;
    let mut painter = Painter::new(flatten(canvas, scale, budget)?, budget)?;

    let mut file = File::new(budget);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(DEFLATE_LEVEL));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(failure)?;
    let mut rows = writer.stream_writer().map_err(failure)?;
    for top in (0..height).step_by(band_height as usize) {
        budget.check()?;
        painter.paint_band(&mut band, top)?;
        // The ground is opaque, so the premultiplied pixels are the plain ones.
        let length = 4 * width * band_height.min(height - top);
        let pixels = &band.data()[..length as usize];
        rows.write_all(pixels).map_err(failure)?;
    }
    rows.finish().map_err(failure)?;
    writer.finish().map_err(failure)?;
    budget.check()?;
    Ok(file.bytes)
}

struct Painter<'a> {
    leaves: Vec<Placed<'a>>,
    /// For each leaf, the rows that it may touch.
    rows: Vec<Range<f32>>,
    typesetter: Typesetter,
    budget: &'a Budget,
}

impl<'a> Painter<'a> {
    fn new(leaves: Vec<Placed<'a>>, budget: &'a Budget) -> Result<Self, Stopped> {
        let each = size_of::<Placed>() + size_of::<Range<f32>>();
        budget.hold(bytes_for(leaves.len(), each))?;
        let mut rows = Vec::with_capacity(leaves.len());
        for placed in &leaves {
            budget.tick()?;
            rows.push(rows_touched(placed).unwrap_or(0.0..0.0));
        }
        Ok(Self {
            leaves,
            rows,
            typesetter: Typesetter::default(),
            budget,
        })
    }

    fn paint_band(&mut self, band: &mut Pixmap, top: u32) -> Result<(), Stopped> {
        let top = top as f32;
        let bottom = top + band.height() as f32;
        band.fill(tiny_skia::Color::WHITE);
        for (placed, rows) in self.leaves.iter().zip(&self.rows) {
            if rows.end <= top || rows.start >= bottom {
                continue;
            }
            self.budget.tick()?;
            let (path, paint) = match placed.leaf {
                Leaf::Figure(outline, &paint) => (paths::path(outline), paint),
                Leaf::Text(&baseline, text, &font) => {
                    let letters = self.typesetter.outline(baseline, text, font);
                    (letters, Paint::fill(font.colour))
                }
            };
            if let Some(path) = path {
                paint_path(
                    band,
                    &path,
                    paint,
                    placed.transform.post_translate(0.0, -top),
                );
            }
        }
        Ok(())
    }
}

fn rows_touched(placed: &Placed) -> Option<Range<f32>> {
    let bounds = match placed.leaf {
        Leaf::Figure(outline, paint) => {
            let rim = paint.stroke_width;
            paths::path(outline)?.bounds().outset(rim, rim)?
        }
        Leaf::Text(baseline, text, font) => {
            // Wide enough for any anchor, and high enough for stacked accents.
            let reach = (font.width(text) + font.size) as f32;
            let [x, y] = baseline.map(|at| at as f32);
            Rect::from_xywh(x, y, 0.0, 0.0)?.outset(reach, 2.0 * font.size as f32)?
        }
    };
    let bounds = bounds.transform(placed.transform)?;
    // Smoothing reaches one pixel further.
    Some(bounds.top() - 1.0..bounds.bottom() + 1.0)
}

fn paint_path(band: &mut Pixmap, path: &Path, paint: Paint, transform: Transform) {
    if let Some(colour) = paint.fill {
        let ink = ink(colour, paint.transparency);
        band.fill_path(path, &ink, FillRule::Winding, transform, None);
    }
    if let Some(colour) = paint.stroke
        && paint.stroke_width > 0.0
    {
        let dash = paint.dash();
        let stroke = Stroke {
            width: paint.stroke_width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: dash.and_then(|length| StrokeDash::new(vec![length; 2], 0.0)),
            ..Stroke::default()
        };
        band.stroke_path(path, &ink(colour, 0.0), &stroke, transform, None);
    }
}

fn ink(colour: Colour, transparency: f32) -> tiny_skia::Paint<'static> {
    let [red, green, blue] = colour.components();
    let alpha = (255.0 * (1.0 - transparency)).round() as u8;
    let mut ink = tiny_skia::Paint::default();
    ink.set_color_rgba8(red, green, blue, alpha);
    ink
}
