//! A finished picture, and the kinds of file that it can become.

use cubewright_control::Control;

use crate::DrawError;
use crate::budget::Budget;
use crate::canvas::{Canvas, Unit};
use crate::render;
use crate::sheet::Sheet;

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
    Sheet(Sheet),
}

/// A finished picture, ready to be written in any [`Format`].
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    content: Content,
    unit: Unit,
}

impl Picture {
    /// One figure on white. `title` is the file's title and is not drawn.
    pub(crate) fn figure(title: &str, canvas: Canvas) -> Self {
        Self {
            title: title.to_owned(),
            content: Content::Figure(canvas),
            unit: Unit::Pixel,
        }
    }

    /// A figure whose unit is the millimetre.
    pub(crate) fn true_size(title: &str, canvas: Canvas) -> Self {
        Self {
            unit: Unit::Millimetre,
            ..Self::figure(title, canvas)
        }
    }

    pub(crate) fn sheet(sheet: Sheet) -> Self {
        Self {
            title: sheet.title.clone(),
            content: Content::Sheet(sheet),
            unit: Unit::Point,
        }
    }

    /// The bytes of the picture's file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, DrawError> {
        self.render_within(format, &Control::new())
    }

    /// The same within the limits of `control`. The picture itself counts against the memory limit.
    pub fn render_within(&self, format: Format, control: &Control) -> Result<Vec<u8>, DrawError> {
        let budget = &Budget::new(control);
        let whole = match &self.content {
            Content::Figure(canvas) => canvas.clone(),
            Content::Sheet(sheet) => sheet.whole(),
        };
        budget.hold(whole.bytes())?;
        match format {
            Format::Svg => render::svg(&self.title, &whole, self.unit, budget),
            Format::Png => render::png(&whole, self.unit, budget),
            Format::Pdf => {
                let pages = match &self.content {
                    Content::Figure(_) => vec![whole],
                    Content::Sheet(sheet) => sheet.pages(),
                };
                render::pdf(&self.title, &pages, self.unit, budget)
            }
        }
    }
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
    fn pages_hold_every_card_once() {
        let pages = sheet("card", 40).pages();
        assert!(pages.len() > 1);
        let mut cards = 0;
        for page in pages {
            assert_eq!(page.height, crate::sheet::PAGE[1]);
            let svg = Picture::figure("", page).render(Format::Svg).unwrap();
            cards += String::from_utf8_lossy(&svg).matches(">1</text>").count();
        }
        assert_eq!(cards, 40);
    }
}
