//! A plan for a laser cutter, or a model for a 3D printer.

use cubewright_draw::Format;
use cubewright_draw::tiles::{ExportOptions, cutting_plan_within, model_within};
use cubewright_tiles::Piece;
use serde::Deserialize;

use crate::given::yes;
use crate::{Context, Download, Given, Job, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TilesFormat {
    /// A cutting plan.
    Svg,
    /// A cutting plan.
    Pdf,
    /// A model.
    Stl,
}

/// Makes the file from which real pieces are cut or printed. Lengths are in millimetres.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ExportTiles {
    pub pieces: Given<Vec<Piece>>,
    pub format: TilesFormat,
    /// Of the material. It is also the depth of the notches.
    pub thickness: Option<f64>,
    /// Of the finished cube. The default is the thickness times the pieces' size.
    pub side: Option<f64>,
    /// For a plan: the width that the cutter burns away.
    pub kerf: Option<f64>,
    /// For a model: the gap between two pieces.
    pub clearance: Option<f64>,
    /// Of the sheet or the printer's bed. By default the pieces lie about square.
    pub sheet_width: Option<f64>,
    /// Whether a plan has the pieces' numbers.
    #[serde(default = "yes")]
    pub numbers: bool,
}

impl Job for ExportTiles {
    type Answer = Download;

    fn run(self, context: &Context) -> Result<Download> {
        let control = &context.control;
        let pieces = self.pieces.valid()?;
        let mut options = ExportOptions::default()
            .with_side(self.side)
            .with_sheet_width(self.sheet_width)
            .with_numbers(self.numbers);
        options.thickness = self.thickness.unwrap_or(options.thickness);
        options.kerf = self.kerf.unwrap_or(options.kerf);
        options.clearance = self.clearance.unwrap_or(options.clearance);
        let plan = |format| {
            cutting_plan_within(&pieces, &options, control)?.render_within(format, control)
        };
        let (extension, bytes) = match self.format {
            TilesFormat::Svg => ("svg", plan(Format::Svg)?),
            TilesFormat::Pdf => ("pdf", plan(Format::Pdf)?),
            TilesFormat::Stl => ("stl", model_within(&pieces, &options, control)?),
        };
        Ok(Download { extension, bytes })
    }
}
