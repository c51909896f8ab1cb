//! Makes moves on a cube and writes each step down.

use super::held_cube::{Grip, SIDES, next, quarters, rotation, turn};
use super::{Algorithm, LessonStage, Stage, Step, first_layers, last_layer, start};
use crate::Face::{self, D, F, R, U};
use crate::{Layers, Move, Moves, Solvable};

pub(super) struct Teacher<'a> {
    pub grip: Grip,
    /// The grip in which the last step ended. Rotations since then belong to the next step.
    settled: Grip,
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
    /// The turns before the algorithm.
    pub turns: Vec<Option<Move>>,
    pub algorithm: Option<&'static Algorithm>,
}

impl<'a> Teacher<'a> {
    pub fn new(cube: &'a Solvable) -> Teacher<'a> {
        let (settled, colour) = start::choose(cube.cube());
        let grip = settled.after(&rotation(settled.centres, |centres| {
            centres[D as usize] == colour
        }));
        Teacher {
            grip,
            settled,
            named: cube,
            stage: Stage::Cross,
            steps: Vec::new(),
        }
    }

    /// Teaches a stage, unless it is finished already. The earlier stages must be.
    pub fn teach(&mut self, stage: Stage) -> Option<LessonStage> {
        self.stage = stage;
        let next_step: fn(&mut Teacher<'_>) -> Option<Advice> = match stage {
            Stage::FirstLayerCorners => first_layers::corner,
            Stage::LastLayerFace => last_layer::face,
            Stage::LastLayerCorners => last_layer::corners,
            _ if !self.grip.has_edges() => return None,
            Stage::Cross => first_layers::cross_edge,
            Stage::MiddleLayer => first_layers::middle_edge,
            Stage::LastLayerCross => last_layer::cross,
            Stage::LastLayerEdges => last_layer::edges,
        };
        while let Some(advice) = next_step(self) {
            // Each of four pieces is taken out at most once and put in once, after one lining up.
            assert!(
                self.steps.len() < 9,
                "the {stage} stage goes round in circles"
            );
            self.follow(advice);
        }
        let steps = std::mem::take(&mut self.steps);
        let first = self.name(D);
        let last = self.name(U);
        (!steps.is_empty()).then(|| {
            LessonStage::new(
                Some(stage),
                stage.title(first, last),
                stage.aim(first, last),
                steps,
            )
        })
    }

    /// The cube as the last step leaves it.
    pub fn into_grip(self) -> Grip {
        self.settled
    }

    /// What the learner calls the colour that belongs on a face.
    pub fn name(&self, face: Face) -> &'a str {
        self.named.colour_name(self.grip.centre(face))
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
        self.grip
            .apply(Move::new(U, Layers::All, quarters(side, F)).as_slice());
    }

    fn follow(&mut self, advice: Advice) {
        let mut moves = Moves::from(rotation(self.settled.centres, |centres| {
            centres == self.grip.centres
        }));
        let hold = hold(&self.grip, self.named, !moves.is_empty());
        let rotations = moves.len();
        moves.extend(advice.turns.into_iter().flatten());
        moves.extend(
            advice
                .algorithm
                .iter()
                .flat_map(|algorithm| algorithm.moves.iter().copied()),
        );
        let cube = self.grip.cube.clone();
        let finished = self.finished();
        self.grip.apply(&moves[rotations..]);
        self.settled = self.grip.clone();
        let Advice {
            explanation,
            stickers,
            goal,
            algorithm,
            ..
        } = advice;
        self.steps.push(Step {
            hold,
            explanation,
            moves,
            algorithm,
            cube,
            stickers,
            goal,
            finished,
        });
    }

    /// The stickers that earlier steps have put right, and the centres.
    fn finished(&self) -> Vec<usize> {
        let grip = &self.grip;
        let stage = self.stage;
        let mut stickers: Vec<usize> = Face::ALL
            .iter()
            .filter_map(|&face| grip.cube.size().centre(face))
            .collect();
        for side in SIDES {
            let edges = [
                (Stage::Cross, [D, side]),
                (Stage::MiddleLayer, [side, next(side)]),
            ];
            for (from, edge) in edges
                .into_iter()
                .chain([(Stage::LastLayerEdges, [U, side])])
            {
                if stage >= from && grip.has_edges() && grip.is_solved(edge) {
                    stickers.extend(grip.stickers(edge));
                }
            }
            for (from, layer) in [(Stage::FirstLayerCorners, D), (Stage::LastLayerEdges, U)] {
                if stage >= from && grip.is_solved([layer, side, next(side)]) {
                    stickers.extend(grip.stickers([layer, side, next(side)]));
                }
            }
            if stage > Stage::LastLayerCross && grip.has_edges() {
                stickers.push(grip.stickers([U, side])[0]);
            }
            if stage > Stage::LastLayerFace {
                stickers.push(grip.stickers([U, side, next(side)])[0]);
            }
        }
        stickers.sort_unstable();
        stickers.dedup();
        stickers
    }
}

/// How to hold the cube: by its centres or, where it has none, by one corner.
pub(super) fn hold(grip: &Grip, named: &Solvable, is_new: bool) -> String {
    let verb = if is_new {
        "Turn the whole cube to have"
    } else {
        "Keep"
    };
    if grip.has_edges() {
        let [top, front] = [U, F].map(|face| named.colour_name(grip.centre(face)));
        return format!("{verb} the {top} centre on top and the {front} centre in front.");
    }
    let [top, front, right] = grip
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
