//! A vector drawing: x runs to the right and y runs down, as in SVG.

use std::fmt::{self, Write};

use crate::{Colour, font, printable};

pub(crate) type Point = [f64; 2];

/// The distance between lines of text, in font sizes.
const LINE_HEIGHT: f64 = 1.4;

/// How a figure is filled and outlined.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Paint {
    fill: Option<Colour>,
    stroke: Option<(Colour, f64)>,
    dashed: bool,
}

impl Paint {
    pub(crate) fn fill(colour: Colour) -> Self {
        Self {
            fill: Some(colour),
            ..Self::default()
        }
    }

    pub(crate) fn stroke(colour: Colour, width: f64) -> Self {
        Self::default().outlined(colour, width)
    }

    pub(crate) fn outlined(self, colour: Colour, width: f64) -> Self {
        Self {
            stroke: Some((colour, width)),
            ..self
        }
    }

    pub(crate) fn dashed(self) -> Self {
        Self {
            dashed: true,
            ..self
        }
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fill {
            Some(colour) => write!(f, "fill=\"{colour}\"")?,
            None => f.write_str("fill=\"none\"")?,
        }
        if let Some((colour, width)) = self.stroke {
            write!(f, " stroke=\"{colour}\" stroke-width=\"{}\"", Short(width))?;
            if self.dashed {
                write!(f, " stroke-dasharray=\"{0} {0}\"", Short(3.0 * width))?;
            }
        }
        Ok(())
    }
}

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    size: f64,
    colour: Colour,
    bold: bool,
    anchor: &'static str,
}

impl Font {
    pub(crate) const fn new(size: f64) -> Self {
        Self {
            size,
            colour: Colour::INK,
            bold: false,
            anchor: "start",
        }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(crate) const fn centred(self) -> Self {
        Self {
            anchor: "middle",
            ..self
        }
    }

    pub(crate) const fn right_aligned(self) -> Self {
        Self {
            anchor: "end",
            ..self
        }
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        font::width(text, self.bold) * self.size
    }

    /// This font, made smaller if need be so that `text` is at most `width` wide.
    pub(crate) fn fitted(self, text: &str, width: f64) -> Self {
        Self {
            size: self.size * (width / self.width(text)).min(1.0),
            ..self
        }
    }
}

/// A number with at most three decimals, which keeps files small and is exact enough in millimetres.
pub(crate) struct Short(pub(crate) f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 1000.0).round() / 1000.0 + 0.0)
    }
}

/// A drawing and the size of its frame. Nothing is clipped, and the size may be set afterwards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    pub(crate) width: f64,
    pub(crate) height: f64,
    elements: String,
}

impl Canvas {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self {
            width,
            height,
            elements: String::new(),
        }
    }

    /// The SVG elements drawn so far.
    pub(crate) fn elements(&self) -> &str {
        &self.elements
    }

    fn push(&mut self, element: fmt::Arguments<'_>) {
        writeln!(self.elements, "{element}").expect("a string accepts any text");
    }

    /// Any SVG path, for curves.
    pub(crate) fn path(&mut self, data: &str, paint: Paint) {
        self.push(format_args!("<path d=\"{data}\" {paint}/>"));
    }

    pub(crate) fn polygon(&mut self, corners: &[Point], paint: Paint) {
        self.path(&(path_data(corners) + "Z"), paint);
    }

    pub(crate) fn line(&mut self, points: &[Point], paint: Paint) {
        self.path(&path_data(points), paint);
    }

    /// Many separate strokes as one element.
    pub(crate) fn segments(
        &mut self,
        segments: impl IntoIterator<Item = [Point; 2]>,
        paint: Paint,
    ) {
        let data: String = segments
            .into_iter()
            .map(|segment| path_data(&segment))
            .collect();
        if !data.is_empty() {
            self.path(&data, paint);
        }
    }

    /// A rectangle whose corners are rounded by `radius`.
    pub(crate) fn rectangle(&mut self, corner: Point, size: Point, radius: f64, paint: Paint) {
        let [x, y, width, height, radius] =
            [corner[0], corner[1], size[0], size[1], radius].map(Short);
        self.push(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {paint}/>"
        ));
    }

    pub(crate) fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        let [x, y, radius] = [centre[0], centre[1], radius].map(Short);
        self.push(format_args!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>"
        ));
    }

    /// An arrow along `points` with its tip at the last, and a white rim so that it shows on any ground.
    pub(crate) fn arrow(&mut self, points: &[Point], colour: Colour, width: f64) {
        let Some(&tip) = points.last() else { return };
        let head_length = 3.2 * width;
        let distance = |point: &Point| (point[0] - tip[0]).hypot(point[1] - tip[1]);
        let outside_head = points
            .iter()
            .rposition(|point| distance(point) >= head_length)
            .unwrap_or(0);
        let before = points[outside_head];
        let back = [0, 1]
            .map(|i| (before[i] - tip[i]) / distance(&before).max(f64::EPSILON) * head_length);
        let neck = [tip[0] + back[0], tip[1] + back[1]];
        let barb = |side: f64| [neck[0] - side * back[1], neck[1] + side * back[0]];
        let shaft: Vec<Point> = points[..=outside_head]
            .iter()
            .copied()
            .chain([neck])
            .collect();
        for (colour, rim) in [(Colour::WHITE, 0.9 * width), (colour, 0.0)] {
            self.line(&shaft, Paint::stroke(colour, width + rim));
            self.polygon(
                &[tip, barb(0.5), barb(-0.5)],
                Paint::fill(colour).outlined(colour, rim),
            );
        }
    }

    /// One line of text, with the middle of its capitals at the height of `at`.
    pub(crate) fn text(&mut self, at: Point, text: &str, font: Font) {
        let [x, y, size] = [at[0], at[1] + 0.36 * font.size, font.size].map(Short);
        let weight = if font.bold {
            " font-weight=\"bold\""
        } else {
            ""
        };
        let text = quick_xml::escape::escape(printable(text));
        let Font { colour, anchor, .. } = font;
        self.push(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\" text-anchor=\"{anchor}\"{weight}>{text}</text>"
        ));
    }

    /// Text wrapped to `width`, from `top` down. Returns its height.
    pub(crate) fn paragraph(&mut self, top: Point, width: f64, text: &str, font: Font) -> f64 {
        let lines = font::wrap(text, font.bold, width / font.size);
        let step = LINE_HEIGHT * font.size;
        for (index, line) in lines.iter().enumerate() {
            self.text([top[0], top[1] + (index as f64 + 0.5) * step], line, font);
        }
        lines.len() as f64 * step
    }

    /// Draws `other` on a slanted plane, with its origin and its unit steps in x and y at these points.
    pub(crate) fn place_slanted(&mut self, other: &Self, [origin, across, down]: [Point; 3]) {
        let [[a, b], [c, d]] = [across, down].map(|step| [0, 1].map(|i| step[i] - origin[i]));
        let [x, y] = origin.map(Short);
        self.push(format_args!(
            "<g transform=\"matrix({a:.5} {b:.5} {c:.5} {d:.5} {x} {y})\">\n{}</g>",
            other.elements
        ));
    }

    /// Draws `other`, scaled, with its top left corner at `corner`.
    pub(crate) fn place(&mut self, other: &Self, corner: Point, scale: f64) {
        let [x, y] = corner.map(Short);
        self.push(format_args!(
            "<g transform=\"translate({x} {y}) scale({scale:.5})\">\n{}</g>",
            other.elements
        ));
    }
}

fn path_data(points: &[Point]) -> String {
    let command = |index| if index == 0 { 'M' } else { 'L' };
    points
        .iter()
        .enumerate()
        .map(|(i, &[x, y])| format!("{}{} {}", command(i), Short(x), Short(y)))
        .collect()
}
