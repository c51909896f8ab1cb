//! What the lesson says, on paper and in a terminal alike.

use cubewright_rubik::{Algorithm, Face, Lesson, LessonStage, Move, Size, Stage, Step};
use cubewright_text::counted;

use crate::rubik::Scheme;
use crate::rubik::words::NOTATION;

pub(super) const ALGORITHMS_HEADING: &str = "The algorithms to remember";

fn steps(lesson: &Lesson) -> impl Iterator<Item = &Step> {
    lesson.stages().iter().flat_map(|stage| &stage.steps)
}

pub(super) fn summary(lesson: &Lesson) -> String {
    match steps(lesson).count() {
        0 => "There is nothing to do: the cube is solved.".to_owned(),
        count => format!(
            "{} in {}.",
            counted(count, "step"),
            counted(lesson.stages().len(), "stage")
        ),
    }
}

/// What a learner must know first, and which colours stand in for those that the pictures do not have.
pub(super) fn basics(lesson: &Lesson, scheme: &Scheme) -> String {
    let cube = lesson.remaining();
    let pieces = match cube.size() {
        Size::TWO => "",
        _ => "A corner piece has three colours, an edge two and a centre one. ",
    };
    let renamed = Face::ALL
        .into_iter()
        .filter(|&face| cube.colour_name(face) != scheme.name(face));
    let renamed: Vec<String> = renamed
        .map(|face| format!("{} as {}", cube.colour_name(face), scheme.name(face)))
        .collect();
    let colours = if renamed.is_empty() {
        String::new()
    } else {
        format!(" The pictures show {}.", renamed.join(", "))
    };
    format!("{pieces}{NOTATION}{colours}")
}

/// Whether all that matters in a stage can be seen from above.
pub(super) fn is_last_layer(stage: &LessonStage) -> bool {
    stage.stage >= Some(Stage::LastLayerCross)
}

/// A step's turns, with its algorithm set apart and named: `U'  R U R'  (right trigger)`.
pub(super) fn turns_of(step: &Step) -> String {
    let written = |moves: &[Move]| {
        moves
            .iter()
            .map(Move::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let Some(algorithm) = step.algorithm else {
        return written(step.turns());
    };
    let set_up = written(&step.turns()[..step.turns().len() - algorithm.moves.len()]);
    let then = if set_up.is_empty() { "" } else { ", then " };
    format!("{set_up}{then}{} ({})", algorithm.moves, algorithm.name)
}

/// Each algorithm of the lesson, with the titles of the stages that use it.
pub(super) fn algorithm_uses(lesson: &Lesson) -> Vec<(&'static Algorithm, String)> {
    let mut uses = Vec::new();
    for algorithm in lesson.algorithms() {
        let is_used = |stage: &&LessonStage| {
            stage
                .steps
                .iter()
                .any(|step| step.algorithm == Some(algorithm))
        };
        let stages = lesson.stages().iter().filter(is_used);
        let titles: Vec<&str> = stages.map(|stage| stage.title.as_str()).collect();
        uses.push((algorithm, titles.join(", ")));
    }
    uses
}
