//! The stages of the beginner method, and their names.

use std::fmt;
use std::str::FromStr;

/// A stage of the beginner method. It prints, and is read, as `middle-layer` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// The four edges of the first layer.
    Cross,
    /// The four corners of the first layer.
    FirstLayerCorners,
    /// The four edges of the middle layer.
    MiddleLayer,
    /// The last layer's edges show its colour on top.
    LastLayerCross,
    /// So do its corners.
    LastLayerFace,
    /// Its corners go to their places.
    LastLayerCorners,
    /// Its edges go to their places.
    LastLayerEdges,
}

/// Text that names no [`Stage`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stages are {}", crate::text::diagnostics::listed(Stage::ALL))]
#[non_exhaustive]
pub struct StageError;

impl Stage {
    /// The stages in the order in which they are taught.
    pub const ALL: &'static [Stage] = &[
        Stage::Cross,
        Stage::FirstLayerCorners,
        Stage::MiddleLayer,
        Stage::LastLayerCross,
        Stage::LastLayerFace,
        Stage::LastLayerCorners,
        Stage::LastLayerEdges,
    ];

    /// The stage's name in flags and in JSON.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The name, and then what else cubers call the stage or the part of a solve that begins with it.
    const fn names(self) -> &'static [&'static str] {
        match self {
            Stage::Cross => &["cross"],
            Stage::FirstLayerCorners => &["first-layer-corners", "first-layer", "corners", "f2l"],
            Stage::MiddleLayer => &["middle-layer", "second-layer", "middle"],
            Stage::LastLayerCross => &["last-layer-cross", "last-layer", "oll"],
            Stage::LastLayerFace => &["last-layer-face"],
            Stage::LastLayerCorners => &["last-layer-corners", "pll"],
            Stage::LastLayerEdges => &["last-layer-edges"],
        }
    }

    /// The heading of the stage, for a first layer of the colour `first` and a last of the colour `last`.
    pub(super) fn title(self, first: &str, last: &str) -> String {
        match self {
            Stage::Cross => format!("The {first} cross"),
            Stage::FirstLayerCorners => format!("The {first} corners"),
            Stage::MiddleLayer => "The middle layer".to_owned(),
            Stage::LastLayerCross => format!("The {last} cross"),
            Stage::LastLayerFace => format!("The {last} face"),
            Stage::LastLayerCorners => "The last corners".to_owned(),
            Stage::LastLayerEdges => "The last edges".to_owned(),
        }
    }

    pub(super) fn hold(self, first: &str, last: &str) -> String {
        match self {
            Stage::Cross | Stage::FirstLayerCorners => {
                format!("Hold the cube so that the {first} layer is built at the bottom.")
            }
            Stage::MiddleLayer => format!(
                "Hold the cube with {first} at the bottom, and turn it round only to face the next edge's centre."
            ),
            _ => format!(
                "Hold the cube with {first} at the bottom, so that the {last} layer is built on top."
            ),
        }
    }

    pub(super) fn aim(self, first: &str, last: &str) -> String {
        match self {
            Stage::Cross => format!(
                "Bring the four edges that have {first} to the bottom, {first} side down, each under the centre \
                 of its other colour. Centres never move, so they show where every piece belongs."
            ),
            Stage::FirstLayerCorners => format!(
                "Bring the four corners that have {first} to the bottom, {first} side down and with their other \
                 colours matching their neighbours. That finishes the first layer."
            ),
            Stage::MiddleLayer => format!(
                "Bring each of the four edges that have no {last} between the centres of its two colours. Each \
                 insert takes a corner out of the first layer and puts it back together with the edge."
            ),
            Stage::LastLayerCross => {
                format!(
                    "Flip the top edges until they make a {last} cross. Their sides need not match yet."
                )
            }
            Stage::LastLayerFace => {
                format!(
                    "Twist the top corners until the whole top is {last}. Their sides need not match yet."
                )
            }
            Stage::LastLayerCorners => {
                "Move the top corners to their places, so that their sides match the layer \
                                        below."
                    .to_owned()
            }
            Stage::LastLayerEdges => {
                "Move the top edges to their places. That solves the cube.".to_owned()
            }
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads a name in either case, with blanks or underscores for its hyphens. `last-layer` is the
/// first stage of the last layer.
impl FromStr for Stage {
    type Err = StageError;

    fn from_str(text: &str) -> Result<Stage, StageError> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        Stage::ALL
            .iter()
            .copied()
            .find(|stage| stage.names().contains(&name.as_str()))
            .ok_or(StageError)
    }
}
