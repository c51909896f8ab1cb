//! New sets of pieces.

use cubewright_tiles::{DesignError, DesignOptions, Difficulty, Piece, design, limits};
use serde::{Deserialize, Serialize};

use crate::given::{from_one_to, given_as_text, optional};
use crate::{Context, Ending, Error, Events, Given, Result, StreamingJob};

const PIECES_IN_SET: u64 = 6;

given_as_text!(Difficulty);

/// Designs sets of six pieces that each make a cube in exactly one way.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DesignTiles {
    /// The cells along a piece's side.
    pub size: Option<usize>,
    /// `easy`, `medium` or `hard`.
    pub difficulty: Option<Given<Difficulty>>,
    /// How many sets, from this seed and the next ones.
    pub sets: Option<u64>,
    /// The same seed gives the same set. The default is a random one.
    pub seed: Option<u64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum DesignItem {
    Set(DesignedSet),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DesignedSet {
    pub seed: u64,
    /// The partial cubes that lead nowhere.
    pub dead_ends: u64,
    #[cfg_attr(test, schemars(with = "Vec<super::puzzle::Matrix>"))]
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DesignedSets {
    /// Six for each set.
    #[cfg_attr(test, schemars(with = "Vec<super::puzzle::Matrix>"))]
    pub pieces: Vec<Piece>,
    /// That of the first set.
    pub seed: u64,
}

impl Ending for DesignedSets {}

impl StreamingJob for DesignTiles {
    type Item = DesignItem;
    type Answer = DesignedSets;

    fn stream(
        self,
        context: &Context,
        events: &mut Events<'_, DesignItem>,
    ) -> Result<DesignedSets> {
        let sets = from_one_to(
            limits::PIECES as u64 / PIECES_IN_SET,
            "sets",
            self.sets.unwrap_or(1),
        )?;
        let mut options = DesignOptions::default().with_difficulty(optional(self.difficulty)?);
        options.size = self.size.unwrap_or(options.size);
        // A random seed is short enough to type again.
        let seed = self.seed.unwrap_or(context.entropy >> 32);
        let mut pieces = Vec::new();
        events.start();
        for index in 0..sets {
            options.seed = seed.wrapping_add(index);
            let designed = design(&options, &context.control).map_err(|error| match error {
                DesignError::Stopped(stopped) => stopped.into(),
                error => Error::bad_input(error),
            })?;
            pieces.extend_from_slice(&designed.pieces);
            let set = DesignedSet {
                seed: options.seed,
                dead_ends: designed.dead_ends,
                pieces: designed.pieces,
            };
            if events.send(DesignItem::Set(set)).is_break() {
                break;
            }
        }
        Ok(DesignedSets { pieces, seed })
    }
}
