//! Pictures of pieces and of solutions.

use cubewright_draw::tiles::{self as draw, View};
use cubewright_tiles::{Piece, Puzzle, limits};
use serde::Deserialize;

use super::Layout;
use crate::picture::{Styles, styles};
use crate::{Context, Download, Error, Given, Job, PictureFormat, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TilesView {
    /// The faces unfolded
    Net,
    /// The finished shape from two sides
    #[cfg_attr(feature = "clap", value(name = "3d"))]
    #[serde(rename = "3d")]
    Solid,
    /// Numbered building steps
    Steps,
    /// Only the numbers, as text
    Table,
}

impl From<TilesView> for View {
    fn from(view: TilesView) -> Self {
        match view {
            TilesView::Net => Self::Net,
            TilesView::Solid => Self::Solid,
            TilesView::Steps => Self::Steps,
            TilesView::Table => Self::Table,
        }
    }
}

/// Draws a solution.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DrawTiles {
    pub puzzle: Given<Puzzle>,
    pub tiles: Given<Layout>,
    #[serde(default)]
    pub title: String,
    /// The default is a cube's net, or a larger shape's steps.
    pub view: Option<TilesView>,
    #[serde(default)]
    pub format: PictureFormat,
}

impl Job for DrawTiles {
    type Answer = Download;

    fn run(self, context: &Context) -> Result<Download> {
        let control = &context.control;
        let puzzle = self.puzzle.valid()?;
        let solution = self.tiles.valid()?.of(&puzzle)?;
        let view = self.view.map(View::from).unwrap_or_default();
        self.format.draw(
            control,
            || draw::picture_within(&self.title, &puzzle, &solution, view, control),
            |terminal| draw::text_within(&puzzle, &solution, view, terminal, control),
        )
    }
}

/// Draws loose pieces with their numbers.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DrawPieces {
    pub pieces: Given<Vec<Piece>>,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub format: PictureFormat,
}

impl Job for DrawPieces {
    type Answer = Download;

    fn run(self, context: &Context) -> Result<Download> {
        let control = &context.control;
        let pieces = self.pieces.valid()?;
        self.format.draw(
            control,
            || draw::piece_sheet_within(&self.title, &pieces, control),
            |terminal| draw::piece_list_within(&pieces, terminal, control),
        )
    }
}

/// The label and the colour of each of this many loose pieces.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StyleTiles {
    pub count: usize,
}

impl Job for StyleTiles {
    type Answer = Styles;

    fn run(self, _: &Context) -> Result<Styles> {
        if self.count > limits::PIECES {
            return Err(Error::bad_input(
                cubewright_tiles::PuzzleError::TooManyPieces,
            ));
        }
        Ok(Styles {
            styles: styles((0..self.count).map(draw::piece_style)),
        })
    }
}
