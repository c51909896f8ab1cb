//! The routes under `/api/rubik`.

mod cube;
mod solving;

use axum::Json;
use axum::response::Response;
use cubewright_draw::rubik::{self as draw, Scheme, View};
use cubewright_rubik::{CheckError, Cube, Moves, Notation, Scrambler, SolveError};
use serde::Deserialize;
use serde_json::{Value, json};

use self::cube::{Layers, stickers, turns};
use self::solving::SOLVER;
use super::files::PictureFormat;
use super::jobs::{Job, Routes, quick, search};
use super::refusal::{Answer, Refusal};
use super::request::from_one_to;

/// Each move is an object in the answer, and the page animates them all.
const MOST_MOVES: usize = 10_000;
const MOST_SCRAMBLES: u64 = 100;

pub fn routes() -> Routes {
    Routes::new()
        .route("/moves", quick(moves))
        .route("/scramble", quick(scramble))
        .route("/check", quick(check))
        .route("/picture", quick(picture))
        .route("/sheet", quick(sheet))
        .route("/solve", search(solving::solve))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Typed {
    #[serde(default)]
    size: Layers,
    moves: String,
}

fn moves(
    Typed {
        size: Layers(size),
        moves,
    }: Typed,
    _: &Job,
) -> Answer<Json<Value>> {
    let read = Moves::parse(&moves, &Notation::new(size))?;
    if read.value.len() > MOST_MOVES {
        return Err(format!(
            "that is more than {MOST_MOVES} moves, the most that the server makes at once"
        )
        .into());
    }
    let notes: Vec<_> = read.notes.iter().map(ToString::to_string).collect();
    Ok(Json(
        json!({ "moves": turns(&read.value, size), "state": Cube::after(size, &read.value), "notes": notes }),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scramble {
    #[serde(default)]
    size: Layers,
    #[serde(default = "rand::random")]
    seed: u64,
}

fn nth_scramble(scrambler: &Scrambler, index: u64, job: &Job) -> Answer<Moves> {
    scrambler
        .scramble(index, &SOLVER, &job.control)
        .map_err(|error| match error {
            SolveError::Stopped { reason, .. } => Refusal::stopped(reason),
            error => error.into(),
        })
}

fn scramble(
    Scramble {
        size: Layers(size),
        seed,
    }: Scramble,
    job: &Job,
) -> Answer<Json<Value>> {
    let moves = nth_scramble(&Scrambler::new(size, seed), 0, job)?;
    Ok(Json(
        json!({ "moves": turns(&moves, size), "state": Cube::after(size, &moves) }),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Painted {
    #[serde(default)]
    size: Layers,
    state: String,
}

fn check(
    Painted {
        size: Layers(size),
        state,
    }: Painted,
    _: &Job,
) -> Answer<Json<Value>> {
    Ok(Json(match stickers(size, &state)?.check() {
        Err(CheckError::Impossible(found)) => {
            json!({ "solvable": false, "faults": found.faults, "explanations": found.explanations })
        }
        other => {
            json!({ "solvable": other.is_ok().then_some(true), "faults": [], "explanations": [] })
        }
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Portrait {
    #[serde(default)]
    size: Layers,
    state: String,
    #[serde(default)]
    view: ViewName,
    #[serde(default)]
    format: PictureFormat,
}

#[derive(Default, Deserialize)]
enum ViewName {
    #[default]
    #[serde(rename = "net")]
    Net,
    #[serde(rename = "3d")]
    Solid,
}

fn picture(
    Portrait {
        size: Layers(size),
        state,
        view,
        format,
    }: Portrait,
    _: &Job,
) -> Answer<Response> {
    let view = match view {
        ViewName::Net => View::Net,
        ViewName::Solid => View::Solid,
    };
    format.download(&draw::cube(
        &stickers(size, &state)?,
        view,
        &Scheme::default(),
        &[],
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sheet {
    #[serde(default)]
    size: Layers,
    count: u64,
    #[serde(default = "rand::random")]
    seed: u64,
    #[serde(default)]
    format: PictureFormat,
}

fn sheet(
    Sheet {
        size: Layers(size),
        count,
        seed,
        format,
    }: Sheet,
    job: &Job,
) -> Answer<Response> {
    let scrambler = Scrambler::new(size, seed);
    let scrambles = (0..from_one_to(MOST_SCRAMBLES, "count", count)?)
        .map(|index| nth_scramble(&scrambler, index, job));
    let scrambles: Vec<_> = scrambles.collect::<Result<_, _>>()?;
    format.download(&draw::scrambles(size, &scrambles, &Scheme::default())?)
}
