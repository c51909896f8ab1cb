//! Writes canvases as files, an element at a time, so that a limit can stop it anywhere.
//!
//! SVG keeps a canvas's nesting and leaves the text to the viewer. PNG and PDF get a flat list of
//! its elements, with figures as `paths` and text as `glyphs`.

mod glyphs;
mod paths;
mod pdf;
mod png;
mod svg;

use std::io;

use cubewright_control::Stopped;
use tiny_skia::Transform;

pub(crate) use self::pdf::pdf;
pub(crate) use self::png::png;
pub(crate) use self::svg::svg;
use crate::DrawError;
use crate::budget::Budget;
use crate::canvas::{Canvas, Element, Outline, Paint, Point};
use crate::font::Font;

/// The length that 1 on a canvas stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A point on paper, and a pixel for an SVG viewer.
    Pixel,
    Point,
    /// For cutting. Such a picture has no white ground, which a cutter would take for a part.
    Millimetre,
}

impl Unit {
    fn in_points(self) -> f64 {
        match self {
            Self::Pixel | Self::Point => 1.0,
            Self::Millimetre => 72.0 / 25.4,
        }
    }
}

/// An element that is no group.
#[derive(Clone, Copy)]
enum Leaf<'a> {
    Figure(&'a Outline, &'a Paint),
    Text(&'a Point, &'a str, &'a Font),
}

/// A leaf, and what carries it to the page.
struct Placed<'a> {
    leaf: Leaf<'a>,
    transform: Transform,
}

/// The leaves of a canvas from the back to the front, enlarged by `scale`.
fn flatten<'a>(
    canvas: &'a Canvas,
    scale: f64,
    budget: &Budget,
) -> Result<Vec<Placed<'a>>, Stopped> {
    let mut leaves = Vec::new();
    let whole = Transform::from_scale(scale as f32, scale as f32);
    let mut open_groups = vec![(canvas.elements().iter(), whole)];
    while let Some((elements, transform)) = open_groups.last_mut() {
        let transform = *transform;
        let leaf = match elements.next() {
            Some(Element::Figure(outline, paint)) => Leaf::Figure(outline, paint),
            Some(Element::Text {
                baseline,
                text,
                font,
            }) => Leaf::Text(baseline, text, font),
            Some(Element::Group { matrix, elements }) => {
                let [a, b, c, d, x, y] = matrix.map(|value| value as f32);
                let inner = transform.pre_concat(Transform::from_row(a, b, c, d, x, y));
                open_groups.push((elements.iter(), inner));
                continue;
            }
            None => {
                open_groups.pop();
                continue;
            }
        };
        leaves.push(Placed { leaf, transform });
        budget.tick_beside(size_of_val(&leaves[..]) as u64)?;
    }
    Ok(leaves)
}

/// A file in memory, whose bytes count against the budget.
struct File<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
}

impl<'a> File<'a> {
    fn new(budget: &'a Budget) -> Self {
        let bytes = Vec::new();
        Self { bytes, budget }
    }
}

impl io::Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.count(bytes.len() as u64);
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failure(cause: impl ToString) -> DrawError {
    DrawError::Render(cause.to_string())
}
