//! `rubik solve`.

mod answer;
mod batch;

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Duration;

use cubewright_draw::rubik as draw;
use cubewright_rubik::{FaceSet, Method, Metric, Solution, SolveOptions, Stage};

use self::answer::Job;
use self::batch::LineKind;
use super::drawing::Drawing;
use super::input::{CubeInput, scheme_for_typed};
use super::{check, lesson, tables};
use crate::cli::{Context, Failure, Outcome, output, parse_duration};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum MethodName {
    /// At most 20 moves, at once
    Fast,
    /// A proved shortest solution; builds a large table the first time
    Optimal,
    /// A proved shortest solution without tables, up to about 12 moves
    Bfs,
    /// Layer by layer, with every step explained
    Beginner,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum MetricName {
    /// Every turn of a face is one move
    Htm,
    /// A half turn is two moves
    Qtm,
}

impl From<MetricName> for Metric {
    fn from(name: MetricName) -> Self {
        match name {
            MetricName::Htm => Self::HalfTurn,
            MetricName::Qtm => Self::QuarterTurn,
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "A solution is for the cube as it is held when the scramble ends.

Examples:
  cubewright rubik solve \"R U F\"
  cubewright rubik solve                    (asks for the cube face by face)
  cubewright rubik solve --method beginner -o steps.pdf
  cubewright rubik solve --scrambles scrambles.txt --json
  cubewright rubik solve --state - --faces URFDL --improve-for 10ms < cube.txt
  cubewright rubik solve \"R2 L2 U2 D2 F2 B2\" --method optimal --all --memory 100M"
)]
pub struct Arguments {
    #[command(flatten)]
    cube: CubeInput,
    /// Solve a file with one scramble on each line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "state", "states", "output"])]
    scrambles: Option<PathBuf>,
    /// Solve a file with one state on each line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "state", "output"])]
    states: Option<PathBuf>,
    /// How to solve it [default: fast; optimal with --all; beginner with --finish-from]
    #[arg(long, ignore_case = true)]
    method: Option<MethodName>,
    /// How moves are counted
    #[arg(long, default_value = "htm", ignore_case = true)]
    metric: MetricName,
    /// The most moves allowed [default: 20 for the fast method with all faces and half turns, else no limit]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Spend this long on each cube, such as 10ms, looking for a shorter fast solution
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    improve_for: Option<Duration>,
    /// Solve to this pattern, and not to the solved cube
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    to: Option<String>,
    /// Turn only these faces, such as URFDL
    #[arg(long, default_value_t)]
    faces: FaceSet,
    /// List every shortest solution
    #[arg(long, conflicts_with = "output")]
    all: bool,
    /// Teach the stages before this one, and finish with a short solution
    #[arg(long, value_name = "STAGE")]
    finish_from: Option<Stage>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let job = Job {
            solver: tables::solver(),
            options: self.options(context)?,
            all: self.all,
            json: context.json,
        };
        job.options.check(self.cube.reading.size, self.all)?;
        match (&self.scrambles, &self.states) {
            (Some(path), _) => {
                batch::solve(path, LineKind::Scramble, &self.cube.reading, &job, context)
            }
            (_, Some(path)) => {
                batch::solve(path, LineKind::State, &self.cube.reading, &job, context)
            }
            (None, None) => self.solve_one(&job, context),
        }
    }

    fn options(&self, context: &Context) -> Outcome<SolveOptions> {
        let mut options = SolveOptions::new(match self.method {
            Some(MethodName::Beginner) => Method::Beginner,
            Some(MethodName::Optimal) => Method::Optimal,
            Some(MethodName::Bfs) => Method::BreadthFirst,
            None if self.finish_from.is_some() => Method::Beginner,
            None if self.all => Method::Optimal,
            Some(MethodName::Fast) | None => Method::Fast,
        });
        options.metric = self.metric.into();
        options.max_length = self.max_length;
        options.improve_for = self.improve_for.unwrap_or_default();
        options.faces = self.faces;
        options.finish_from = self.finish_from;
        if let Some(state) = &self.to {
            let target = self.cube.reading.stickers(state).and_then(|stickers| {
                let scheme = scheme_for_typed(&stickers, &self.drawing.scheme);
                check::solvable(&stickers, self.cube.reading.face_order, &scheme, context)
            });
            options.target = Some(
                target.inspect_err(|_| output::note("The pattern after --to cannot be used."))?,
            );
        }
        Ok(options)
    }

    fn solve_one(&self, job: &Job, context: &Context) -> Outcome {
        let stickers = self.cube.stickers_or_ask()?;
        let scheme = &self.cube.scheme_for(&stickers, &self.drawing.scheme);
        let cube = check::solvable(&stickers, self.cube.reading.face_order, scheme, context)?;
        let answer = job.answer(&cube, &context.control());
        match answer.solutions.as_slice() {
            [
                Solution {
                    lesson: Some(lesson),
                    ..
                },
            ] if !job.json => lesson::print(lesson, scheme)?,
            _ => output::raw(job.printed(&answer, None).as_bytes())?,
        }
        if let Some(solution) = answer.solutions.first() {
            if stdout().is_terminal() && !job.json && solution.lesson.is_none() {
                output::note(summary(solution));
            }
            if let Some(file) = &self.drawing.output {
                file.write(&match &solution.lesson {
                    Some(lesson) => draw::lesson(lesson, scheme),
                    None => draw::solution(cube.cube(), &solution.moves, scheme),
                })?;
            }
        }
        answer
            .error
            .map_or(Ok(()), |error| Err(Failure::from(error)))
    }
}

fn summary(solution: &Solution) -> String {
    match (solution.length, solution.optimal) {
        (0, _) => "No moves are needed.".to_owned(),
        (1, _) => "1 move.".to_owned(),
        (length, true) => format!("{length} moves, the fewest possible."),
        (length, false) => format!("{length} moves."),
    }
}
