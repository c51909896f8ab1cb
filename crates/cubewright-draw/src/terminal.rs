//! Text pictures: their colours, and what makes any text safe to print.

use std::borrow::Cow;

use anstyle::{RgbColor, Style};

use crate::Colour;

/// What a text picture may use. Every picture can be read without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terminal {
    /// Characters only.
    Plain,
    /// Characters and the 256 ANSI colours.
    Colour,
}

impl Terminal {
    /// `text` on a ground of `colour`.
    pub(crate) fn paint(self, text: &str, colour: Colour) -> String {
        self.paint_with(text, colour.ink(), colour)
    }

    /// `text` in the colour `ink` on a ground of `ground`.
    pub(crate) fn paint_with(self, text: &str, ink: Colour, ground: Colour) -> String {
        self.styled(text, ink, Some(ground))
    }

    /// `text` in the colour `ink` on the terminal's own ground.
    pub(crate) fn ink(self, text: &str, ink: Colour) -> String {
        self.styled(text, ink, None)
    }

    fn styled(self, text: &str, ink: Colour, ground: Option<Colour>) -> String {
        let nearest = |colour: Colour| {
            let [red, green, blue] = colour.components();
            anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()
        };
        match self {
            Self::Plain => text.to_owned(),
            Self::Colour => {
                let style = Style::new()
                    .fg_color(Some(nearest(ink)))
                    .bg_color(ground.map(nearest));
                format!("{style}{text}{style:#}")
            }
        }
    }
}

/// `text` as one line that cannot steer a terminal or break an XML file: control characters, and
/// those that reverse the direction of writing, are replaced.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let harmless = |c: char| {
        if c.is_whitespace() {
            ' '
        } else {
            char::REPLACEMENT_CHARACTER
        }
    };
    Cow::Owned(
        text.chars()
            .map(|c| if steers(c) { harmless(c) } else { c })
            .collect(),
    )
}

/// At most `letters` of `text`, with an ellipsis for the rest.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The items on lines of their own, numbered from 1.
pub(crate) fn numbered(items: &[String]) -> String {
    let width = items.len().to_string().len();
    let line = |(number, item)| format!("{number:>width$}. {item}");
    let lines: Vec<String> = (1_usize..).zip(items).map(line).collect();
    lines.join("\n")
}
