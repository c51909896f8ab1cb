//! What the pictures of all three puzzles share.

use cubewright_control::Control;
use cubewright_draw::{DrawError, Format, Picture, PieceStyle, Terminal};
use serde::{Deserialize, Serialize};

use crate::{Download, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum PictureFormat {
    #[default]
    Svg,
    Png,
    Pdf,
    /// Drawn with characters.
    Text,
    /// Drawn with characters, and coloured for a terminal.
    Ansi,
}

impl PictureFormat {
    /// The format that a file name's extension stands for.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match Format::from_extension(extension)? {
            Format::Svg => Some(Self::Svg),
            Format::Png => Some(Self::Png),
            Format::Pdf => Some(Self::Pdf),
            _ => None,
        }
    }

    /// Makes the file with whichever of the two functions this format takes.
    pub(crate) fn draw(
        self,
        control: &Control,
        picture: impl FnOnce() -> Result<Picture, DrawError>,
        text: impl FnOnce(Terminal) -> Result<String, DrawError>,
    ) -> Result<Download> {
        let rendered = |format| picture()?.render_within(format, control);
        let (extension, bytes) = match self {
            Self::Svg => ("svg", rendered(Format::Svg)?),
            Self::Png => ("png", rendered(Format::Png)?),
            Self::Pdf => ("pdf", rendered(Format::Pdf)?),
            Self::Text => ("txt", text(Terminal::Plain)?.into_bytes()),
            Self::Ansi => ("txt", text(Terminal::Colour)?.into_bytes()),
        };
        Ok(Download { extension, bytes })
    }
}

/// How a piece is shown, on the page and in every picture alike.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Style {
    pub label: String,
    /// As `#rrggbb`.
    pub colour: String,
    /// The colour in which the label can be read on it.
    pub ink: String,
    /// A box or a cage around other pieces, to be drawn translucent.
    pub see_through: bool,
}

impl From<PieceStyle> for Style {
    fn from(style: PieceStyle) -> Self {
        Self {
            label: style.label,
            colour: style.colour.to_string(),
            ink: style.colour.ink().to_string(),
            see_through: style.is_see_through,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Styles {
    pub styles: Vec<Style>,
}

pub(crate) fn styles(styles: impl IntoIterator<Item = PieceStyle>) -> Vec<Style> {
    styles.into_iter().map(Style::from).collect()
}
