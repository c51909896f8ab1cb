//! `tiles export`: a cutting plan or a printable model.

use std::path::PathBuf;

use cubewright_draw::Format;
use cubewright_draw::tiles::{ExportOptions, cutting_plan, model};
use serde_json::json;

use super::input::PieceSources;
use crate::cli::{Context, Failure, Outcome, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: PieceSources,
    /// A cutting plan in true millimetres (.svg or .pdf), or a printable model (.stl)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The thickness of the material, which is also the depth of the notches
    #[arg(long, value_name = "MM", default_value_t = ExportOptions::default().thickness, value_parser = millimetres)]
    thickness: f64,
    /// The side of the finished cube [default: the thickness times the piece's size]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    side: Option<f64>,
    /// For a plan: the width that the cutter burns away; more makes a tighter fit [default: 0.15]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    kerf: Option<f64>,
    /// For a model: the gap between two pieces; more makes a looser fit [default: 0.15]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    clearance: Option<f64>,
    /// The width of the sheet or the printer's bed [default: the pieces lie about square]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    sheet_width: Option<f64>,
    /// Leave the pieces' numbers out of a plan
    #[arg(long)]
    no_numbers: bool,
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .trim_end_matches("mm")
        .trim_end()
        .parse()
        .map_err(|_| "write millimetres, such as 3 or 0.15")
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let extension = self
            .output
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let plan = Format::from_extension(&extension).filter(|&format| format != Format::Png);
        match (plan, self.kerf, self.clearance) {
            (None, ..) if extension != "stl" => {
                Err("the name after -o must end in .svg, .pdf or .stl")
            }
            (None, Some(_), _) => {
                Err("--kerf is for a cutting plan: a model's fit is set by --clearance")
            }
            (Some(_), _, Some(_)) => {
                Err("--clearance is for an .stl model: a plan's fit is set by --kerf")
            }
            _ => Ok(()),
        }
        .map_err(Failure::bad_input)?;

        let pieces = self.sources.read()?.pieces;
        let mut options = ExportOptions::default()
            .with_thickness(self.thickness)
            .with_side(self.side)
            .with_sheet_width(self.sheet_width)
            .with_numbers(!self.no_numbers);
        options.kerf = self.kerf.unwrap_or(options.kerf);
        options.clearance = self.clearance.unwrap_or(options.clearance);
        let (bytes, play) = match plan {
            Some(format) => (
                cutting_plan(&pieces, &options)?.render(format)?,
                format!("kerf {}", options.kerf),
            ),
            None => (
                model(&pieces, &options)?,
                format!("clearance {}", options.clearance),
            ),
        };
        output::write_file(&self.output, &bytes)?;
        let file = self.output.display().to_string();
        let thickness = options.thickness;
        if context.json {
            return output::json(&json!({"file": file, "pieces": pieces.len()}));
        }
        output::note(format!("Wrote {file}: thickness {thickness} mm, {play} mm"));
        Ok(())
    }
}
