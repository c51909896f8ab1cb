//! The built-in typeface, so that pictures look the same on a machine with no fonts.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, Source};
use ttf_parser::Face;

/// Verdana stands in where an SVG viewer lacks DejaVu, since their letters are about as wide.
pub(crate) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

fn files() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    files().map(|file| Face::parse(file, 0).expect("the built-in fonts are valid"))
});

/// The width of one line of `text` at a font size of 1.
pub(crate) fn width(text: &str, bold: bool) -> f64 {
    let face = &FACES[usize::from(bold)];
    let advance = |c| {
        face.glyph_index(c)
            .and_then(|glyph| face.glyph_hor_advance(glyph))
    };
    text.chars()
        .map(|c| {
            advance(c).map_or(1.0, |units| {
                f64::from(units) / f64::from(face.units_per_em())
            })
        })
        .sum()
}

/// The fonts for rendering `text`. The system's are slow to load, so only other scripts get them.
pub(crate) fn database(text: &str) -> Arc<Database> {
    let mut fonts = Database::new();
    for file in files() {
        fonts.load_font_source(Source::Binary(Arc::new(file)));
    }
    if text
        .chars()
        .any(|c| !c.is_ascii() && FACES[0].glyph_index(c).is_none())
    {
        fonts.load_system_fonts();
    }
    Arc::new(fonts)
}

/// Breaks `text` at blanks, and inside words that are too long, into lines at most `most` wide.
pub(crate) fn wrap(text: &str, bold: bool, most: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        let mut used = 0.0;
        for word in paragraph.split_inclusive(' ') {
            let parts: Vec<&str> = match width(word.trim_end(), bold) > most {
                true => word.split_inclusive(|_| true).collect(),
                false => vec![word],
            };
            for part in parts {
                if used + width(part.trim_end(), bold) > most && !line.is_empty() {
                    lines.push(line.trim_end().to_owned());
                    (line, used) = (String::new(), 0.0);
                }
                line.push_str(part);
                used += width(part, bold);
            }
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_within_the_width() {
        let text = format!("a few short words and {}", "W".repeat(40));
        let lines = wrap(&text, false, 8.0);
        assert!(lines.iter().all(|line| width(line, false) <= 8.0));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
