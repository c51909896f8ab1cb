//! A solution of the cube, with the steps of its lesson if it has one.

use cubewright_rubik::{Lesson, Size, Solution};
use serde::Serialize;

use super::cube::Turns;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CubeSolution {
    pub moves: Turns,
    /// In the metric that was asked for.
    pub length: usize,
    /// Whether it is proved shortest.
    pub optimal: bool,
    #[serde(flatten)]
    pub teaching: Option<Teaching>,
    #[serde(skip)]
    pub lesson: Option<Box<Lesson>>,
}

/// What the beginner method adds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Teaching {
    stages: Vec<StageSummary>,
    steps: Vec<LessonStep>,
    /// Those that the lesson uses, for a sheet at its end.
    algorithms: Vec<NamedMoves>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StageSummary {
    title: String,
    /// What is solved when the stage is done.
    aim: String,
    /// How to hold the cube.
    hold: String,
    /// The cube when the stage is done, and the places of the stickers that are then solved.
    state: String,
    finished: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NamedMoves {
    name: &'static str,
    moves: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LessonStep {
    /// The title of its stage.
    stage: String,
    /// How to hold the cube.
    hold: String,
    explanation: String,
    /// The step covers the next this many moves.
    length: usize,
    /// The first this many of them turn the whole cube.
    rotations: usize,
    /// After those, the places of the pieces that the step is about.
    stickers: Vec<usize>,
    /// The name of the algorithm that it uses.
    algorithm: Option<&'static str>,
}

impl CubeSolution {
    pub(super) fn new(solution: Solution, size: Size) -> Self {
        Self {
            moves: Turns {
                moves: solution.moves,
                size,
            },
            length: solution.length,
            optimal: solution.optimal,
            teaching: solution.lesson.as_deref().map(Teaching::from),
            lesson: solution.lesson,
        }
    }
}

impl From<&Lesson> for Teaching {
    fn from(lesson: &Lesson) -> Self {
        let mut steps = Vec::new();
        for stage in lesson.stages() {
            steps.extend(stage.steps.iter().map(|step| LessonStep {
                stage: stage.title.clone(),
                hold: step.hold.clone(),
                explanation: step.explanation.clone(),
                length: step.moves.len(),
                rotations: step.moves.len() - step.turns().len(),
                stickers: step.stickers.clone(),
                algorithm: step.algorithm.map(|algorithm| algorithm.name),
            }));
        }
        let stages = lesson.stages().iter().map(|stage| StageSummary {
            title: stage.title.clone(),
            aim: stage.explanation.clone(),
            hold: stage.hold.clone(),
            state: stage.end.to_string(),
            finished: stage.finished.clone(),
        });
        let algorithms = lesson.algorithms().into_iter().map(|algorithm| NamedMoves {
            name: algorithm.name,
            moves: algorithm.moves.to_string(),
        });
        Self {
            stages: stages.collect(),
            steps,
            algorithms: algorithms.collect(),
        }
    }
}
