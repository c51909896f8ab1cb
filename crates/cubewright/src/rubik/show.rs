//! `rubik show`.

use cubewright_draw::rubik::{self as draw, View};
use cubewright_rubik::{CheckError, Cube, Stickers};
use serde_json::json;

use super::check;
use super::drawing::Drawing;
use super::input::CubeInput;
use crate::cli::{Context, Outcome, output};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ViewName {
    /// Unfolded: U above and D below the row L F R B
    Net,
    /// From two opposite corners
    #[value(name = "3d")]
    Solid,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cubewright rubik show \"M2 E2 S2\"
  cubewright rubik show \"Rw U 3Fw2\" --size 7 --view 3d -o cube.png
  cubewright rubik show R U --scheme U=black")]
pub struct Arguments {
    #[command(flatten)]
    cube: CubeInput,
    /// How to show the six faces
    #[arg(long, default_value = "net", ignore_case = true)]
    view: ViewName,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let given = self.cube.stickers()?;
        let scheme = &self.drawing.scheme;
        let scheme = &given.as_ref().map_or_else(
            || scheme.clone(),
            |stickers| self.cube.scheme_for(stickers, scheme),
        );
        let stickers =
            given.unwrap_or_else(|| Stickers::from(&Cube::solved(self.cube.reading.size)));
        let view = match self.view {
            ViewName::Net => View::Net,
            ViewName::Solid => View::Solid,
        };
        let mut marked = Vec::new();
        if let Err(CheckError::Impossible(diagnosis)) = stickers.check() {
            output::note(
                "note: this cube cannot be solved; `rubik check` says what is wrong with the marked stickers",
            );
            marked = check::at_fault(&diagnosis);
        }
        match &self.drawing.output {
            Some(file) => file.write(&draw::cube(&stickers, view, scheme, &marked))?,
            None if context.json => {}
            None => output::raw(
                draw::cube_text(&stickers, view, scheme, &marked, output::terminal()).as_bytes(),
            )?,
        }
        if context.json {
            let state: String = stickers
                .colours()
                .iter()
                .map(|face| face.map_or('?', |face| face.letter()))
                .collect();
            output::json(&json!({ "state": state }))?;
        }
        Ok(())
    }
}
