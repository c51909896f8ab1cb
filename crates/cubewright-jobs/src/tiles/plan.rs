//! The steps that build a solution.

use cubewright_draw::tiles as draw;
use cubewright_tiles::Puzzle;
use serde::{Deserialize, Serialize};

use super::Layout;
use crate::picture::styles;
use crate::{Context, Given, Job, Result, Style};

/// Says in which order to add a solution's tiles, and how.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlanTiles {
    pub puzzle: Given<Puzzle>,
    pub tiles: Given<Layout>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TilesPlan {
    pub steps: Vec<TileStep>,
    /// One for each of `tiles`.
    pub styles: Vec<Style>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TileStep {
    /// The tile that is added, as its place in `tiles` from 0.
    pub tile: usize,
    pub caption: String,
}

impl Job for PlanTiles {
    type Answer = TilesPlan;

    fn run(self, _: &Context) -> Result<TilesPlan> {
        let puzzle = self.puzzle.valid()?;
        let solution = self.tiles.valid()?.of(&puzzle)?;
        let steps = draw::steps(&puzzle, &solution)?.into_iter();
        Ok(TilesPlan {
            steps: steps
                .map(|step| TileStep {
                    tile: step.tile,
                    caption: step.caption,
                })
                .collect(),
            styles: styles(draw::tile_styles(&solution)),
        })
    }
}
