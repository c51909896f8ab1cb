//! `tiles show`: the pieces as they were read.

use cubewright_jobs::Job;
use cubewright_jobs::tiles::DrawPieces;
use serde_json::json;

use super::input::PieceSources;
use crate::cli::file::PictureFile;
use crate::cli::{Common, Outcome, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: PieceSources,
    /// Write a picture instead: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureFile>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let context = common.context();
        let pieces = self.sources.read(&context)?;
        let draw = |format| {
            DrawPieces {
                pieces: pieces.opened.pieces.clone().into(),
                title: pieces.title(),
                format,
            }
            .run(&context)
        };
        if let Some(file) = &self.output {
            file.write(draw(file.format)?)
        } else if common.json {
            output::json(&json!({"pieces": pieces.opened.pieces}))
        } else {
            pieces.note_numbering();
            output::text_picture(&draw(output::text_format())?)
        }
    }
}
