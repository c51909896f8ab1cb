//! Makes moves on a cube and writes each step down.

use super::algorithms::Algorithm;
use super::held_cube::{HeldCube, SIDES, next, quarters, rotation, turn};
use super::stage::Stage;
use super::start;
use super::step::{LessonStage, Step};
use crate::Face::{self, D, F, R, U};
use crate::{Layers, Move, Moves, Solvable};

/// Finds the next step of a stage, and may turn the whole cube for it. Nothing ends the stage.
pub(super) type NextStep = fn(&mut Teacher<'_>) -> Option<Advice>;

pub(super) struct Teacher<'a> {
    pub held: HeldCube,
    /// The cube as it was held when the last step ended. Rotations since then belong to the next step.
    settled: HeldCube,
    named: &'a Solvable,
    stage: Stage,
    steps: Vec<Step>,
}

/// What a step is, apart from how the cube is held for it.
#[derive(Default)]
pub(super) struct Advice {
    pub explanation: String,
    pub stickers: Vec<usize>,
    pub goal: Vec<usize>,
    /// A first turn of the bottom, to which the side colours are then matched in place of the centres.
    pub bottom_turn: Option<Move>,
    /// The other turns before the algorithm.
    pub turns: Vec<Option<Move>>,
    pub algorithm: Option<&'static Algorithm>,
}

impl<'a> Teacher<'a> {
    pub fn new(cube: &'a Solvable) -> Teacher<'a> {
        let (settled, colour) = start::choose(cube.cube());
        let held = settled.after(&rotation(settled.centres, |centres| {
            centres[D as usize] == colour
        }));
        Teacher {
            held,
            settled,
            named: cube,
            stage: Stage::Cross,
            steps: Vec::new(),
        }
    }

    /// Teaches a stage, unless it is finished already. The earlier stages must be.
    pub fn teach(&mut self, stage: Stage, next_step: NextStep) -> Option<LessonStage> {
        self.stage = stage;
        while let Some(advice) = next_step(self) {
            // Each of four pieces is taken out at most once and put in once, besides one lining up.
            assert!(
                self.steps.len() < 9,
                "the {stage} stage goes round in circles"
            );
            self.follow(advice);
        }
        let steps = std::mem::take(&mut self.steps);
        if steps.is_empty() {
            return None;
        }
        let first = self.name(D);
        let last = self.name(U);
        Some(LessonStage {
            stage: Some(stage),
            name: stage.name(),
            title: stage.title(first, last),
            moves: steps
                .iter()
                .flat_map(|step| step.moves.iter().copied())
                .collect(),
            explanation: stage.aim(first, last),
            steps,
            hold: stage.hold(first, last),
            end: self.held.cube.clone(),
            finished: self.finished(true),
        })
    }

    /// The cube as the last step leaves it.
    pub fn into_held(self) -> HeldCube {
        self.settled
    }

    /// What the learner calls the colour that belongs on a face.
    pub fn name(&self, face: Face) -> &'a str {
        self.named.colour_name(self.held.centre(face))
    }

    /// A piece by its colours, such as `white-green edge`.
    pub fn piece_name(&self, piece: &[Face]) -> String {
        let colours: Vec<&str> = piece.iter().map(|&face| self.name(face)).collect();
        format!(
            "{} {}",
            colours.join("-"),
            if piece.len() == 3 { "corner" } else { "edge" }
        )
    }

    /// Turns the whole cube so that this side is in front.
    pub fn face(&mut self, side: Face) {
        self.held
            .apply(Move::new(U, Layers::All, quarters(side, F)).as_slice());
    }

    /// Matches the side colours to the centres again, after turns of the bottom carried them along.
    pub fn go_by_the_centres(&mut self) {
        self.held.go_by_the_centres();
        self.settled.go_by_the_centres();
    }

    /// Advice about a piece that is on its way to its place.
    pub fn placing<const N: usize>(&self, piece: [Face; N]) -> Advice {
        Advice {
            stickers: self.held.stickers(self.held.find(piece)).into(),
            goal: self.held.stickers(piece).into(),
            ..Advice::default()
        }
    }

    /// Advice about a piece that must leave the place where it is.
    pub fn freeing<const N: usize>(&self, place: [Face; N]) -> Advice {
        Advice {
            stickers: self.held.stickers(place).into(),
            ..Advice::default()
        }
    }

    fn follow(&mut self, advice: Advice) {
        let rotations = rotation(self.settled.centres, |centres| centres == self.held.centres);
        let mut turns: Vec<Move> = advice.turns.into_iter().flatten().collect();
        if let Some(algorithm) = advice.algorithm {
            turns.extend(&algorithm.moves);
        }
        self.steps.push(Step {
            hold: hold(&self.held, self.named, !rotations.is_empty()),
            explanation: advice.explanation,
            moves: Moves::from([&rotations, advice.bottom_turn.as_slice(), &turns].concat()),
            algorithm: advice.algorithm,
            cube: self.held.cube.clone(),
            stickers: advice.stickers,
            goal: advice.goal,
            finished: self.finished(false),
        });
        self.held.turn_bottom_with_its_colours(advice.bottom_turn);
        self.held.apply(&turns);
        self.settled = self.held.clone();
    }

    /// The stickers that the steps so far have put right, and the centres.
    fn finished(&self, is_stage_over: bool) -> Vec<usize> {
        let held = &self.held;
        let has_begun = |stage: Stage| self.stage >= stage;
        let is_over = |stage: Stage| self.stage > stage || self.stage == stage && is_stage_over;
        let size = held.cube.size();
        let mut stickers: Vec<usize> = Face::ALL
            .iter()
            .filter_map(|&face| size.centre(face))
            .collect();
        for side in SIDES {
            let edges = [
                (Stage::Cross, [D, side]),
                (Stage::MiddleLayer, [side, next(side)]),
                (Stage::LastLayerEdges, [U, side]),
            ];
            for (stage, edge) in edges {
                if has_begun(stage) && held.has_edges() && held.is_solved(edge) {
                    stickers.extend(held.stickers(edge));
                }
            }
            if is_over(Stage::LastLayerCross) && held.has_edges() {
                stickers.push(held.stickers([U, side])[0]);
            }
            let bottom_corner = [D, side, next(side)];
            if has_begun(Stage::FirstLayerCorners) && held.is_solved(bottom_corner) {
                stickers.extend(held.stickers(bottom_corner));
            }
            let top_corner = held.stickers([U, side, next(side)]);
            if is_over(Stage::LastLayerCorners) {
                stickers.extend(top_corner);
            } else if is_over(Stage::LastLayerFace) {
                stickers.push(top_corner[0]);
            }
        }
        stickers.sort_unstable();
        stickers.dedup();
        stickers
    }
}

/// How to hold the cube: by its centres or, where it has none, by one corner.
pub(super) fn hold(held: &HeldCube, named: &Solvable, is_new: bool) -> String {
    let verb = if is_new {
        "Turn the whole cube to have"
    } else {
        "Keep"
    };
    if let [Some(top), Some(front)] = [U, F].map(|face| held.centre_sticker(face)) {
        let [top, front] = [top, front].map(|colour| named.colour_name(colour));
        return format!("{verb} the {top} centre on top and the {front} centre in front.");
    }
    let [top, front, right] = held
        .colours([U, F, R])
        .map(|colour| named.colour_name(colour));
    let verb = if is_new {
        verb
    } else {
        "Keep the same hold, which now has"
    };
    format!("{verb} the {top}-{front}-{right} corner at the top front right, with {top} on top.")
}

/// The turn of the top that carries one side to another.
pub(super) fn top_turn(from: Face, to: Face) -> Option<Move> {
    turn(U, quarters(from, to))
}

/// Says to turn the top until something is `so`, or that it is so already.
pub(super) fn turn_top_until(turn: Option<Move>, subject: &str, so: &str) -> String {
    match turn {
        Some(_) => format!("Turn the top until {subject} is {so}, then"),
        None => format!(
            "{}{} is already {so}, so",
            subject[..1].to_uppercase(),
            &subject[1..]
        ),
    }
}
