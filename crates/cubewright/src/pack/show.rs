//! `pack show`, and the picture of `pack solve -o`.

use std::path::{Path, PathBuf};

use cubewright_control::Control;
use cubewright_draw::pack as draw;
use cubewright_pack::{Piece, Plan, Puzzle, Search, Solution, Step};
use serde_json::{Value, json};

use super::input::{PuzzleArguments, assembly_lines, no_assemblies, right_assembly};
use crate::cli::output::{self, PictureFile};
use crate::cli::{Context, Failure, Outcome, Status, input};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// A file of JSON lines or vector lines, or - for standard input
    solutions: Option<PathBuf>,
    /// Which of the file's solutions, from 1
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    solution: u64,
    /// What to show [default: steps, or pieces without SOLUTIONS]
    #[arg(long)]
    view: Option<View>,
    /// Write a picture: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureFile>,
}

/// The flags of `pack solve` for its picture.
#[derive(Clone, Debug, clap::Args)]
pub struct PictureArguments {
    /// Draw the first solution: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureFile>,
    /// What the picture shows [default: steps]
    #[arg(long, requires = "output")]
    view: Option<View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// Numbered steps, in an order that can be built
    Steps,
    /// Each layer from above
    Layers,
    /// The pieces moved apart, in 3D
    Exploded,
    /// The pieces and the shape to fill
    Pieces,
}

impl Arguments {
    pub fn run(mut self, context: &Context) -> Outcome {
        let path = self.puzzle.take_file(self.solutions)?;
        let view = self.view.unwrap_or(if path.is_some() {
            View::Steps
        } else {
            View::Pieces
        });
        if view == View::Exploded && self.output.is_none() {
            return Err(Failure::bad_input(
                "the exploded view is a picture: add -o FILE",
            ));
        }
        let puzzle = self.puzzle.load()?;
        let solution = match &path {
            Some(path) => nth_assembly(&puzzle, path, self.solution)?,
            None if view == View::Pieces => Solution::default(),
            None => {
                return Err(Failure::bad_input(
                    "this view needs a file of solutions; `pack solve -o FILE` finds and draws one",
                ));
            }
        };
        let drawing = Drawing::new(&puzzle, solution, &[], view, &context.control())?;
        match &self.output {
            Some(file) => drawing.write(&puzzle, file)?,
            None if context.json => {}
            None => output::line(drawing.text(&puzzle))?,
        }
        if context.json {
            output::json(&drawing.json(&puzzle))?;
        }
        if drawing.view == view {
            Ok(())
        } else {
            Err(Failure::silent(Status::No))
        }
    }
}

impl PictureArguments {
    /// Draws `solution`, of a search from `start`, if a picture was asked for.
    pub fn write(
        &self,
        puzzle: &Puzzle,
        solution: Solution,
        start: &[Solution],
        control: &Control,
    ) -> Outcome {
        let Some(file) = &self.output else {
            return Ok(());
        };
        Drawing::new(
            puzzle,
            solution,
            start,
            self.view.unwrap_or(View::Steps),
            control,
        )?
        .write(puzzle, file)
    }
}

fn nth_assembly(puzzle: &Puzzle, path: &Path, number: u64) -> Outcome<Solution> {
    let mut read = 0;
    for line in assembly_lines(puzzle, path)? {
        let line = line?;
        read += 1;
        if read == number {
            return right_assembly(path, line);
        }
    }
    Err(match read {
        0 => no_assemblies(path),
        _ => Failure::in_file(
            &input::name(path),
            None,
            format!("there is no solution {number}: the last is {read}"),
        ),
    })
}

/// What will be shown. That is the layers, in place of steps, if nothing can be built.
struct Drawing {
    view: View,
    solution: Solution,
    plan: Option<Plan>,
}

impl Drawing {
    /// A solution that stands in for a locked one extends `start` too.
    fn new(
        puzzle: &Puzzle,
        solution: Solution,
        start: &[Solution],
        view: View,
        control: &Control,
    ) -> Outcome<Self> {
        if view != View::Steps {
            return Ok(Self {
                view,
                solution,
                plan: None,
            });
        }
        match Plan::new(puzzle, &solution, control)? {
            Ok(plan) => {
                return Ok(Self {
                    view,
                    solution,
                    plan: Some(plan),
                });
            }
            Err(locked) => output::note(format!(
                "This assembly cannot be built: {}.",
                locked.describe(puzzle, &solution)
            )),
        }
        // A partial assembly is somebody's own, and no other solution stands in for it.
        if puzzle.check(&solution).is_ok() {
            if let Some(other) = Search::new(puzzle)
                .with_start(start.to_vec())
                .with_disassembly(true)
                .first_solution(control)?
                && let Ok(plan) = Plan::new(puzzle, &other, control)?
            {
                output::note("The steps are those of another solution, which can be built.");
                return Ok(Self {
                    view,
                    solution: other,
                    plan: Some(plan),
                });
            }
            let keeping = if start.is_empty() {
                ""
            } else {
                " that keeps those pieces where they are"
            };
            output::note(format!("Nor can any other solution{keeping}."));
        }
        output::note("Its layers are shown in place of steps.");
        Ok(Self {
            view: View::Layers,
            solution,
            plan: None,
        })
    }

    fn write(&self, puzzle: &Puzzle, file: &PictureFile) -> Outcome {
        file.write(&match (self.view, &self.plan) {
            (_, Some(plan)) => draw::instructions(puzzle, &self.solution, plan),
            (View::Pieces, _) => draw::piece_sheet(puzzle),
            (View::Exploded, _) => draw::exploded(puzzle, &self.solution),
            _ => draw::layer_plan(puzzle, &self.solution),
        }?)
    }

    fn text(&self, puzzle: &Puzzle) -> String {
        match (self.view, &self.plan) {
            (_, Some(plan)) => draw::step_list(puzzle, &self.solution, plan, output::terminal()),
            (View::Pieces, _) => draw::piece_list(puzzle, output::terminal()),
            _ => draw::layers(puzzle, &self.solution, output::terminal()),
        }
    }

    fn json(&self, puzzle: &Puzzle) -> Value {
        if self.view == View::Pieces {
            let entry = |piece: &Piece| json!({"name": piece.name(), "cells": piece.shape().cells(), "min": piece.min(), "max": piece.max()});
            let pieces: Vec<_> = puzzle.pieces().iter().map(entry).collect();
            return json!({"name": puzzle.name(), "target": puzzle.target().cells(), "pieces": pieces});
        }
        let mut record = json!(self.solution.named(puzzle));
        if let Some(plan) = &self.plan {
            let step = |step: &Step| {
                let by = step.direction() * step.distance() as i32;
                json!({"action": step.action(), "aside": step.is_aside(), "moving": step.moving(), "by": by})
            };
            record["steps"] = plan.steps().iter().map(step).collect();
        }
        record
    }
}
