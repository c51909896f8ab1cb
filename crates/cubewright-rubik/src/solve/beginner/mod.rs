//! The beginner method: layer by layer, with a reason for every step.

mod algorithms;
mod first_layers;
mod held_cube;
mod last_layer;
mod stage;
mod start;
mod teacher;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use algorithms::Algorithm;
pub use stage::{Stage, StageError};

use crate::{Cube, Layers, Move, Moves, Solvable};
use held_cube::Grip;
use teacher::Teacher;

/// A solution as a person would learn it. It needs no tables and no search.
///
/// The first layer is built on the side that is furthest along, or else on white, and finished
/// stages are left out. The moves include rotations of the whole cube.
///
/// ```
/// use cubewright_rubik::{Lesson, Moves, Size, Solvable};
///
/// let scramble: Moves = "R U2 R' U' R U' R'".parse()?;
/// let lesson = Lesson::new(&Solvable::after(Size::THREE, &scramble)?);
/// let [stage] = lesson.stages() else { panic!() };
/// assert_eq!(stage.name, "last-layer-face");
/// assert_eq!(stage.steps[0].algorithm.unwrap().name, "Sune");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    stages: Vec<LessonStage>,
    remaining: Solvable,
}

/// The part of a [`Lesson`] that reaches one aim.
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
        &self.moves[self
            .moves
            .iter()
            .take_while(|turn| turn.layers() == Layers::All)
            .count()..]
    }
}

impl LessonStage {
    fn new(
        stage: Option<Stage>,
        title: String,
        explanation: String,
        steps: Vec<Step>,
    ) -> LessonStage {
        let moves = steps
            .iter()
            .flat_map(|step| step.moves.iter().copied())
            .collect();
        LessonStage {
            stage,
            name: stage.map_or("finish", Stage::name),
            title,
            moves,
            explanation,
            steps,
        }
    }
}

impl Lesson {
    /// Teaches the whole solution.
    pub fn new(cube: &Solvable) -> Lesson {
        Lesson::of_stages(cube, Stage::ALL.iter().copied())
    }

    /// Teaches the stages before `stage`, and leaves the [rest](Lesson::remaining) to a search.
    pub fn until(cube: &Solvable, stage: Stage) -> Lesson {
        Lesson::of_stages(
            cube,
            Stage::ALL.iter().copied().filter(|&taught| taught < stage),
        )
    }

    fn of_stages(cube: &Solvable, stages: impl Iterator<Item = Stage>) -> Lesson {
        let mut teacher = Teacher::new(cube);
        let stages = stages.filter_map(|stage| teacher.teach(stage)).collect();
        Lesson {
            stages,
            remaining: cube.turned_to(&teacher.into_grip().cube),
        }
    }

    /// The cube as the lesson leaves it.
    pub fn remaining(&self) -> Solvable {
        self.remaining.clone()
    }

    /// Adds a last stage of these moves, which should solve the [remaining](Lesson::remaining) cube.
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the cube.
    #[must_use]
    pub fn finished_with(mut self, moves: Moves) -> Lesson {
        if moves.is_empty() {
            return self;
        }
        let rotations = moves
            .iter()
            .take_while(|turn| turn.layers() == Layers::All)
            .count();
        let held = Grip::choices(self.remaining.cube())[0].after(&moves[..rotations]);
        let end = held.after(&moves[rotations..]).cube;
        let step = Step {
            hold: teacher::hold(&held, &self.remaining, rotations > 0),
            explanation: "Make these moves exactly. They fit this cube only, so there is nothing to learn by heart."
                .to_owned(),
            moves,
            algorithm: None,
            finished: (0..end.size().stickers()).collect(),
            cube: held.cube,
            stickers: Vec::new(),
            goal: Vec::new(),
        };
        let aim = "A search found a short way to solve the rest at once.".to_owned();
        self.stages.push(LessonStage::new(
            None,
            "A short finish".to_owned(),
            aim,
            vec![step],
        ));
        self.remaining = self.remaining.turned_to(&end);
        self
    }

    /// The stages that were not finished already, in order.
    pub fn stages(&self) -> &[LessonStage] {
        &self.stages
    }

    /// The moves of all the stages.
    pub fn moves(&self) -> Moves {
        self.stages
            .iter()
            .flat_map(|stage| stage.moves.iter().copied())
            .collect()
    }
}
