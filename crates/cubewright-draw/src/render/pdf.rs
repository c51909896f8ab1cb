//! Canvases as the pages of a PDF file. Each page is compressed before the next is begun.

use cubewright_control::Stopped;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use tiny_skia::PathSegment;

use super::file::failure;
use super::glyphs::{Run, Typesetter};
use super::leaves::{Leaf, Placed, flatten};
use super::paths;
use crate::budget::{Budget, bytes_for};
use crate::canvas::{self, Canvas, Paint, Unit};
use crate::font::{self, Font};
use crate::{Colour, DrawError, printable};

/// Compressing cannot be stopped, so a crowded page is written in parts of this many elements.
const ELEMENTS_IN_PART: usize = 8192;
/// What a part takes before it is compressed, for each element.
const PLAIN_BYTES: usize = 400;
/// Compressed pages take about this much less than their canvases. At the end they are held twice.
const COMPRESSION: u64 = 4;

pub(crate) fn pdf(
    title: &str,
    pages: &[Canvas],
    unit: Unit,
    budget: &Budget,
) -> Result<Vec<u8>, DrawError> {
    budget.hold(pages.iter().map(Canvas::bytes).sum::<u64>() / COMPRESSION * 2)?;
    let mut document = krilla::Document::new();
    let metadata = Metadata::new().title(printable(title).into_owned());
    document.set_metadata(metadata.creator("Cubewright".into()));
    let mut painter = Painter::new(budget);
    for canvas in pages {
        let scale = unit.in_points();
        let [width, height] = [canvas.width, canvas.height].map(|side| (side * scale) as f32);
        let size = Size::from_wh(width, height).ok_or_else(|| failure("it has no area"))?;
        let leaves = flatten(canvas, scale, budget)?;
        let plain_bytes = bytes_for(leaves.len().min(ELEMENTS_IN_PART), PLAIN_BYTES);
        budget.check_room(size_of_val(&leaves[..]) as u64 + plain_bytes)?;
        let mut page = document.start_page_with(PageSettings::new(size));
        painter.paint_page(&mut page.surface(), &leaves)?;
    }
    let file = document.finish();
    file.map_err(|error| failure(format!("{error:?}")))
}

struct Painter<'a> {
    /// Regular and bold.
    faces: [krilla::text::Font; 2],
    typesetter: Typesetter,
    budget: &'a Budget,
}

impl<'a> Painter<'a> {
    fn new(budget: &'a Budget) -> Self {
        let faces = font::files().map(|file| krilla::text::Font::new(file.into(), 0));
        Self {
            faces: faces.map(|face| face.expect("the built-in fonts are valid")),
            typesetter: Typesetter::default(),
            budget,
        }
    }

    fn paint_page(&mut self, page: &mut Surface, leaves: &[Placed]) -> Result<(), Stopped> {
        let mut parts = leaves.chunks(ELEMENTS_IN_PART);
        self.paint_part(page, parts.next().unwrap_or_default())?;
        for part in parts {
            let mut stream = page.stream_builder();
            self.paint_part(&mut stream.surface(), part)?;
            let graphic = Graphic::new(stream.finish(), false);
            page.draw_graphic(graphic);
        }
        Ok(())
    }

    fn paint_part(&mut self, surface: &mut Surface, leaves: &[Placed]) -> Result<(), Stopped> {
        for &Placed { leaf, transform } in leaves {
            self.budget.tick()?;
            surface.push_transform(&pdf_transform(transform));
            match leaf {
                Leaf::Figure(outline, &paint) => paint_path(surface, paths::path(outline), paint),
                Leaf::Text(&baseline, text, &font) => self.write(surface, baseline, text, font),
            }
            surface.pop();
        }
        Ok(())
    }

    /// Text in the built-in font stays text, which a reader can search and copy.
    fn write(&mut self, surface: &mut Surface, baseline: canvas::Point, text: &str, font: Font) {
        let paint = Paint::fill(font.colour);
        let Some(run) = Run::of(baseline, text, font) else {
            let letters = self.typesetter.outline(baseline, text, font);
            return paint_path(surface, letters, paint);
        };
        let mut glyphs = Vec::new();
        for glyph in run.glyphs {
            glyphs.push(KrillaGlyph {
                glyph_id: GlyphId::new(glyph.id.0.into()),
                text_range: glyph.letter,
                x_advance: glyph.advance,
                y_advance: 0.0,
                x_offset: 0.0,
                y_offset: 0.0,
                location: None,
            });
        }
        let start = Point::from_xy(run.start[0], run.start[1]);
        let face = self.faces[usize::from(font.is_bold)].clone();
        set_paint(surface, paint);
        surface.draw_glyphs(start, &glyphs, face, text, font.size as f32, false);
    }
}

fn paint_path(surface: &mut Surface, path: Option<tiny_skia::Path>, paint: Paint) {
    if let Some(path) = path.as_ref().and_then(pdf_path) {
        set_paint(surface, paint);
        surface.draw_path(&path);
    }
}

fn set_paint(surface: &mut Surface, paint: Paint) {
    let fill = |colour| Fill {
        paint: pdf_colour(colour).into(),
        opacity: NormalizedF32::new(1.0 - paint.transparency).unwrap_or(NormalizedF32::ONE),
        ..Fill::default()
    };
    let dash = |length| StrokeDash {
        array: vec![length; 2],
        offset: 0.0,
    };
    let stroke = |colour| Stroke {
        paint: pdf_colour(colour).into(),
        width: paint.stroke_width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: paint.dash().map(dash),
        ..Stroke::default()
    };
    surface.set_fill(paint.fill.map(fill));
    // To PDF, a width of 0 means the thinnest line there is.
    let outline = paint.stroke.filter(|_| paint.stroke_width > 0.0);
    surface.set_stroke(outline.map(stroke));
}

fn pdf_colour(colour: Colour) -> rgb::Color {
    let [red, green, blue] = colour.components();
    rgb::Color::new(red, green, blue)
}

fn pdf_transform(from: tiny_skia::Transform) -> Transform {
    Transform::from_row(from.sx, from.ky, from.kx, from.sy, from.tx, from.ty)
}

fn pdf_path(from: &tiny_skia::Path) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in from.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}
