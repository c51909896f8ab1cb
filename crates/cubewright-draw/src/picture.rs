use std::borrow::Cow;

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::{tiny_skia, usvg};

use crate::canvas::{Canvas, Short};
use crate::sheet::Sheet;
use crate::{DrawError, font, printable};

/// A long sheet is rendered more coarsely so that its PNG stays within this many pixels.
const MOST_PIXELS: f64 = 48e6;
/// Below this many pixels to a point, a sheet's captions cannot be read.
const LEAST_SHEET_SCALE: f64 = 0.9;
/// The most bytes of SVG on one page that is rendered, which takes about ten times as much memory.
const MOST_RENDERED_BYTES: usize = 48 << 20;
/// Setting one text takes as much memory as this many bytes of other elements.
const BYTES_PER_TEXT: usize = 1000;
const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Vector graphics, on one page.
    Svg,
    /// Pixels, on one page.
    Png,
    /// For printing: instructions and sheets are broken into A4 pages.
    Pdf,
}

impl Format {
    /// The format that a file name's extension, without the dot and in either case, stands for.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
enum Content {
    Figure(Canvas),
    /// In millimetres and with no background, for cutting.
    TrueSize(Canvas),
    Sheet(Sheet),
}

/// A finished picture, ready to be written in any [`Format`].
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    content: Content,
}

impl Picture {
    /// One figure on white. `title` is the file's title and is not drawn.
    pub(crate) fn figure(title: &str, canvas: Canvas) -> Self {
        Self {
            title: title.to_owned(),
            content: Content::Figure(canvas),
        }
    }

    /// A figure whose unit is the millimetre.
    pub(crate) fn true_size(title: &str, canvas: Canvas) -> Self {
        Self {
            title: title.to_owned(),
            content: Content::TrueSize(canvas),
        }
    }

    pub(crate) fn sheet(sheet: Sheet) -> Self {
        Self {
            title: sheet.title.clone(),
            content: Content::Sheet(sheet),
        }
    }

    /// The bytes of the picture's file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, DrawError> {
        match format {
            Format::Svg => Ok(self.svg(&self.whole()).into_bytes()),
            Format::Png => self.png(),
            Format::Pdf => self.pdf(),
        }
    }

    fn whole(&self) -> Cow<'_, Canvas> {
        match &self.content {
            Content::Figure(canvas) | Content::TrueSize(canvas) => Cow::Borrowed(canvas),
            Content::Sheet(sheet) => Cow::Owned(sheet.whole()),
        }
    }

    fn svg(&self, canvas: &Canvas) -> String {
        let [width, height] = [canvas.width, canvas.height].map(Short);
        let ground = format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n");
        let (unit, ground) = match self.content {
            Content::Figure(_) => ("", ground.as_str()),
            Content::Sheet(_) => ("pt", ground.as_str()),
            Content::TrueSize(_) => ("mm", ""),
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
             <title>{}</title>\n{ground}{}</svg>\n",
            font::FAMILY,
            quick_xml::escape::escape(printable(&self.title)),
            canvas.elements(),
        )
    }

    fn tree(&self, canvas: &Canvas) -> Result<usvg::Tree, DrawError> {
        let elements = canvas.elements();
        if elements.len() + BYTES_PER_TEXT * elements.matches("<text").count() > MOST_RENDERED_BYTES
        {
            let cause = "this is over the limit of detail for a PNG picture or one PDF page: write an .svg file";
            return Err(DrawError::TooLarge(cause.into()));
        }
        let svg = self.svg(canvas);
        let options = usvg::Options {
            fontdb: font::database(&svg),
            ..usvg::Options::default()
        };
        usvg::Tree::from_str(&svg, &options).map_err(render_error)
    }

    /// The size of `canvas` on paper, in points.
    fn points(&self, canvas: &Canvas) -> [f64; 2] {
        let unit = if matches!(self.content, Content::TrueSize(_)) {
            POINTS_PER_MILLIMETRE
        } else {
            1.0
        };
        [canvas.width * unit, canvas.height * unit]
    }

    fn png(&self) -> Result<Vec<u8>, DrawError> {
        let canvas = self.whole();
        let [width, height] = self.points(&canvas);
        let scale = (MOST_PIXELS / (width * height)).sqrt().min(2.0);
        if scale < LEAST_SHEET_SCALE && matches!(self.content, Content::Sheet(_)) {
            return Err(DrawError::TooLarge(
                "this is too long for one PNG picture: write a .pdf file".into(),
            ));
        }
        let tree = self.tree(&canvas)?;
        let mut pixels = tiny_skia::Pixmap::new(
            (width * scale).ceil() as u32,
            (height * scale).ceil() as u32,
        )
        .ok_or_else(|| render_error("it has no area"))?;
        pixels.fill(tiny_skia::Color::WHITE);
        let zoom = (width * scale) as f32 / tree.size().width();
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(zoom, zoom),
            &mut pixels.as_mut(),
        );
        pixels.encode_png().map_err(render_error)
    }

    fn pdf(&self) -> Result<Vec<u8>, DrawError> {
        let pages = match &self.content {
            Content::Sheet(sheet) => sheet.pages(),
            _ => vec![self.whole().into_owned()],
        };
        let mut document = krilla::Document::new();
        document.set_metadata(
            Metadata::new()
                .title(printable(&self.title).into_owned())
                .creator("Cubewright".into()),
        );
        for canvas in pages {
            let [width, height] = self.points(&canvas);
            let size = Size::from_wh(width as f32, height as f32)
                .ok_or_else(|| render_error("it has no area"))?;
            let tree = self.tree(&canvas)?;
            let mut page = document.start_page_with(PageSettings::new(size));
            let mut surface = page.surface();
            let drawn = surface.draw_svg(&tree, size, SvgSettings::default());
            surface.finish();
            page.finish();
            drawn.ok_or_else(|| render_error("a page could not be drawn"))?;
        }
        document
            .finish()
            .map_err(|error| render_error(format!("{error:?}")))
    }
}

fn render_error(cause: impl ToString) -> DrawError {
    DrawError::Render(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::Card;

    fn sheet(title: &str, cards: usize) -> Sheet {
        let card = Card {
            number: "1".into(),
            figure: Canvas::new(10.0, 10.0),
            heading: title.into(),
            ..Card::default()
        };
        let mut sheet = Sheet::new(title, "");
        sheet.cards(&vec![card; cards], 3);
        sheet
    }

    #[test]
    fn names_stay_text_in_every_format() {
        let picture = Picture::sheet(sheet("</text><script>&\u{0}\u{1b}\u{ffff}", 1));
        let svg = String::from_utf8(picture.render(Format::Svg).unwrap()).unwrap();
        assert!(
            svg.contains("&lt;script&gt;&amp;")
                && !svg.contains("<script")
                && !svg.contains('\u{1b}')
        );
        assert!(picture.render(Format::Png).unwrap().starts_with(b"\x89PNG"));
        assert!(picture.render(Format::Pdf).unwrap().starts_with(b"%PDF"));
    }

    #[test]
    fn a_page_that_would_fill_the_memory_is_left_to_svg() {
        let mut canvas = Canvas::new(10.0, 10.0);
        (0..50_000).for_each(|_| canvas.text([0.0; 2], "1", crate::canvas::Font::new(9.0)));
        let picture = Picture::figure("labels", canvas);
        assert!(picture.render(Format::Svg).is_ok());
        for format in [Format::Png, Format::Pdf] {
            assert!(matches!(
                picture.render(format),
                Err(DrawError::TooLarge(_))
            ));
        }
    }

    #[test]
    fn pages_hold_every_card_once() {
        let pages = sheet("card", 40).pages();
        assert!(
            pages.len() > 1
                && pages
                    .iter()
                    .all(|page| page.height == crate::sheet::PAGE[1])
        );
        assert_eq!(
            pages
                .iter()
                .map(|page| page.elements().matches(">1</text>").count())
                .sum::<usize>(),
            40
        );
    }
}
