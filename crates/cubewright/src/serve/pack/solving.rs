//! Listing, counting and planning. The server keeps nothing: a search's checkpoint goes to the client, which
//! sends it back to go on.

use std::ops::ControlFlow;
use std::time::Duration;

use cubewright_control::Control;
use cubewright_pack::{Cell, Checkpoint, Event, Found, Outcome, Plan, Puzzle, Search, State, Step};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::puzzle::{PuzzleJson, checked_solution};
use crate::pack::tally::Record;
use crate::serve::events::{Ended, Events};
use crate::serve::jobs::Job;
use crate::serve::refusal::Answer;
use crate::serve::request::{MOST_SOLUTIONS, from_one_to, one};

/// The most work that a reload of the page loses.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solve {
    puzzle: PuzzleJson,
    #[serde(default)]
    disassemble: bool,
    resume: Option<String>,
    #[serde(default = "one")]
    limit: u64,
    seconds: Option<f64>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    puzzle: PuzzleJson,
    #[serde(default)]
    disassemble: bool,
    resume: Option<String>,
}

pub fn solve(question: Solve, job: &Job, events: &Events) -> Answer<Ended> {
    let Solve {
        puzzle,
        disassemble,
        resume,
        limit,
        seconds,
        seed,
    } = question;
    let puzzle = puzzle.validated()?;
    let search = prepare(&puzzle, disassemble, resume)?
        .with_limit(from_one_to(MOST_SOLUTIONS, "limit", limit)?)
        .with_shortcut(seed.is_some())
        .with_seed(seed.unwrap_or_default());
    let time = seconds
        .map(Duration::try_from_secs_f64)
        .transpose()
        .map_err(|_| "`seconds` must be 0 or more")?;
    let control = time
        .into_iter()
        .fold(job.control.clone(), Control::with_time_limit);
    events.start();
    Ok(ending(
        &puzzle,
        search.list(&control, |event| relay(&puzzle, event, events))?,
    ))
}

pub fn count(
    Count {
        puzzle,
        disassemble,
        resume,
    }: Count,
    job: &Job,
    events: &Events,
) -> Answer<Ended> {
    let puzzle = puzzle.validated()?;
    let search = prepare(&puzzle, disassemble, resume)?;
    events.start();
    Ok(ending(
        &puzzle,
        search.count_with(&job.control, |event| relay(&puzzle, event, events))?,
    ))
}

fn prepare(puzzle: &Puzzle, disassemble: bool, resume: Option<String>) -> Answer<Search<'_>> {
    let search = Search::new(puzzle)
        .with_disassembly(disassemble)
        .with_checkpoints(CHECKPOINT_EVERY);
    let saved = resume.map(|text| {
        Checkpoint::from_bytes(text.as_bytes())?
            .state_of(puzzle)
            .map(Option::<&_>::cloned)
    });
    let state = saved
        .transpose()
        .map_err(|error| format!("`resume` cannot be used: {error}"))?
        .flatten();
    Ok(state.into_iter().fold(search, Search::with_state))
}

/// The counts so far, and the text that goes on from them.
#[derive(Serialize)]
struct Standing<'a> {
    #[serde(flatten)]
    counts: Record<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resume: Option<String>,
}

impl<'a> Standing<'a> {
    fn new(puzzle: &Puzzle, state: &State, reason: Option<&'a str>) -> Self {
        let resume =
            (!state.is_complete()).then(|| Checkpoint::new(puzzle, state.clone()).to_string());
        Self {
            counts: Record::new(state, reason),
            resume,
        }
    }
}

fn ending(
    puzzle: &Puzzle,
    Outcome {
        state,
        stopped,
        reason,
        ..
    }: Outcome,
) -> Ended {
    Ended::new(stopped, Standing::new(puzzle, &state, reason.as_deref()))
}

fn relay(puzzle: &Puzzle, event: Event<'_>, events: &Events) -> ControlFlow<()> {
    #[derive(Serialize)]
    struct Levelled<S> {
        #[serde(flatten)]
        solution: S,
        #[serde(skip_serializing_if = "Option::is_none")]
        level: Option<Vec<u32>>,
    }
    match event {
        Event::Solution(Found {
            solution, level, ..
        }) => events.send(
            "solution",
            Levelled {
                solution: solution.named(puzzle),
                level,
            },
        ),
        Event::Checkpoint(state) => events.send("checkpoint", Standing::new(puzzle, state, None)),
        _ => ControlFlow::Continue(()),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    puzzle: PuzzleJson,
    solution: Box<RawValue>,
}

pub fn plan(Build { puzzle, solution }: Build, job: &Job, events: &Events) -> Answer<Ended> {
    let puzzle = puzzle.validated()?;
    let solution = checked_solution(&puzzle, &solution)?;
    events.start();
    Ok(match Plan::new(&puzzle, &solution, &job.control) {
        Ok(Ok(plan)) => Ended::new(None, steps(&plan)),
        Ok(Err(locked)) => Ended::new(None, json!({ "locked": locked.pieces() })),
        Err(stopped) => Ended::bare(Some(stopped)),
    })
}

/// The pieces in hand at a step are a range of the order in which they appear, which keeps the answer small.
fn steps(plan: &Plan) -> Value {
    let whole = plan.steps().last().map(Step::scene).unwrap_or_default();
    let order: Vec<_> = whole.iter().map(|&(piece, _)| piece).collect();
    let step = |step: &Step| {
        let scene = step.scene();
        let first = order
            .iter()
            .position(|&piece| piece == scene[0].0)
            .unwrap_or_default();
        let shifted = scene.iter().filter(|(_, by)| *by != Cell::ORIGIN);
        json!({
            "action": step.action(),
            "aside": step.is_aside(),
            "moving": step.moving(),
            "by": step.direction() * step.distance() as i32,
            "present": [first, first + scene.len()],
            "shifted": Vec::from_iter(shifted.map(|(piece, by)| json!({ "piece": piece, "by": by }))),
        })
    };
    json!({ "order": order, "steps": Vec::from_iter(plan.steps().iter().map(step)) })
}
