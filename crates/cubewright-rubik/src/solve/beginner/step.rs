//! The parts of a lesson: its stages and their steps.

use serde::Serialize;

use super::algorithms::Algorithm;
use super::stage::Stage;
use crate::{Cube, Layers, Move, Moves};

/// The part of a [`Lesson`](crate::Lesson) that reaches one aim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LessonStage {
    /// `None` for a finish that a search found.
    #[serde(skip)]
    pub stage: Option<Stage>,
    /// The [name](Stage::name) of the stage, or `finish`.
    pub name: &'static str,
    /// A heading for people, such as `The white cross`.
    pub title: String,
    /// The moves of all its steps.
    pub moves: Moves,
    /// The aim, in plain sentences.
    pub explanation: String,
    /// At least one step.
    pub steps: Vec<Step>,
    /// How to hold the cube throughout the stage, in a sentence.
    #[serde(skip)]
    pub hold: String,
    /// The cube as it is held when the stage is done.
    #[serde(skip)]
    pub end: Cube,
    /// The stickers of [`end`](Self::end) that are then in place, centres included: a picture of the aim.
    #[serde(skip)]
    pub finished: Vec<usize>,
}

/// One thing to look for and the moves that deal with it. Stickers are places in [`Step::cube`], from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// How to hold the cube, in a sentence.
    pub hold: String,
    /// Which pieces move and why.
    pub explanation: String,
    /// The rotations that lead to that hold, and then the turns.
    pub moves: Moves,
    /// The algorithm with which the moves end, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<&'static Algorithm>,
    /// The cube as it is held, after the rotations and before the turns.
    #[serde(rename = "state")]
    pub cube: Cube,
    /// The stickers to look at.
    pub stickers: Vec<usize>,
    /// The place to which the step takes a piece, if it is about one piece.
    #[serde(skip)]
    pub goal: Vec<usize>,
    /// The centres, and the stickers that earlier steps have put right.
    #[serde(skip)]
    pub finished: Vec<usize>,
}

impl Step {
    /// The moves to make on [`Step::cube`]: all but the rotations.
    pub fn turns(&self) -> &[Move] {
        &self.moves[leading_rotations(&self.moves)..]
    }
}

/// The number of rotations of the whole cube with which `moves` begin.
pub(super) fn leading_rotations(moves: &[Move]) -> usize {
    moves
        .iter()
        .take_while(|turn| turn.layers() == Layers::All)
        .count()
}
