//! `tiles export`: a cutting plan or a printable model.

use std::path::PathBuf;

use cubewright_jobs::Job;
use cubewright_jobs::defaults::Defaults;
use cubewright_jobs::tiles::{ExportTiles, TilesFormat};
use serde_json::json;

use super::input::PieceSources;
use crate::cli::units::parse_millimetres;
use crate::cli::{Common, Failure, Outcome, file, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: PieceSources,
    /// A cutting plan in true millimetres (.svg or .pdf), or a printable model (.stl)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The thickness of the material, which is also the depth of the notches
    #[arg(long, value_name = "MM", default_value_t = Defaults::default().tile_thickness, value_parser = parse_millimetres)]
    thickness: f64,
    /// The side of the finished cube [default: the thickness times the piece's size]
    #[arg(long, value_name = "MM", value_parser = parse_millimetres)]
    side: Option<f64>,
    /// For a plan: the width that the cutter burns away; more makes a tighter fit [default: 0.15]
    #[arg(long, value_name = "MM", value_parser = parse_millimetres)]
    kerf: Option<f64>,
    /// For a model: the gap between two pieces; more makes a looser fit [default: 0.15]
    #[arg(long, value_name = "MM", value_parser = parse_millimetres)]
    clearance: Option<f64>,
    /// The width of the sheet or the printer's bed [default: the pieces lie about square]
    #[arg(long, value_name = "MM", value_parser = parse_millimetres)]
    sheet_width: Option<f64>,
    /// Leave the pieces' numbers out of a plan
    #[arg(long)]
    no_numbers: bool,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let format = self.format().map_err(Failure::bad_input)?;
        let context = common.context();
        let pieces = self.sources.read(&context)?.opened.pieces;
        let piece_count = pieces.len();
        let request = ExportTiles {
            pieces: pieces.into(),
            format,
            thickness: Some(self.thickness),
            side: self.side,
            kerf: self.kerf,
            clearance: self.clearance,
            sheet_width: self.sheet_width,
            numbers: !self.no_numbers,
        };
        file::write(&self.output, &request.run(&context)?.bytes)?;
        let file = self.output.display().to_string();
        if common.json {
            return output::json(&json!({"file": file, "pieces": piece_count}));
        }
        let defaults = Defaults::default();
        let play = match format {
            TilesFormat::Stl => format!(
                "clearance {}",
                self.clearance.unwrap_or(defaults.tile_clearance)
            ),
            _ => format!("kerf {}", self.kerf.unwrap_or(defaults.tile_kerf)),
        };
        output::note(format!(
            "Wrote {file}: thickness {} mm, {play} mm",
            self.thickness
        ));
        Ok(())
    }

    fn format(&self) -> Result<TilesFormat, &'static str> {
        let extension = self
            .output
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        match extension.as_str() {
            "svg" | "pdf" if self.clearance.is_some() => {
                Err("--clearance is for an .stl model: a plan's fit is set by --kerf")
            }
            "stl" if self.kerf.is_some() => {
                Err("--kerf is for a cutting plan: a model's fit is set by --clearance")
            }
            "svg" => Ok(TilesFormat::Svg),
            "pdf" => Ok(TilesFormat::Pdf),
            "stl" => Ok(TilesFormat::Stl),
            _ => Err("the name after -o must end in .svg, .pdf or .stl"),
        }
    }
}
