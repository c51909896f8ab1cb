//! The routes under `/api/tiles`.

use std::num::NonZeroUsize;

use axum::Json;
use axum::response::Response;
use cubewright_draw::tiles::{self as draw, ExportOptions, View};
use cubewright_tiles::{
    BuiltIn, Cell, DesignError, DesignOptions, Difficulty, Fix, Listing, Orientation, Piece,
    Puzzle, Surface, read_pieces,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::events::{Ended, Events};
use super::files::{InlineFile, PictureFormat, Source, download};
use super::jobs::{Job, Routes, quick, search};
use super::refusal::Answer;
use super::request::{MOST_SOLUTIONS, from_one_to, one};
use crate::cli::input;
use crate::tiles::input::unreadable;

const MOST_SETS: u64 = 1000;
/// In the pieces of one answer, which is built whole in memory.
const MOST_CELLS: u64 = 300_000;

pub fn routes() -> Routes {
    Routes::new()
        .route("/open", quick(open))
        .route("/picture", quick(picture))
        .route("/export", quick(export))
        .route("/solve", search(solve))
        .route("/count", search(count))
        .route("/design", search(design))
}

/// A piece's rows from the top, of 1 for a cell and 0 for a notch.
#[derive(Deserialize)]
struct Matrix(Vec<Vec<u8>>);

fn pieces(matrices: &[Matrix]) -> Answer<Vec<Piece>> {
    let piece = |(Matrix(rows), number): (&Matrix, usize)| {
        if rows.iter().flatten().any(|&cell| cell > 1) {
            return Err(format!("piece {number}: a cell is 0 or 1").into());
        }
        let rows: Vec<Vec<_>> = rows
            .iter()
            .map(|row| row.iter().map(|&cell| cell == 1).collect())
            .collect();
        Ok(Piece::from_rows(&rows).map_err(|fault| format!("piece {number} {fault}"))?)
    };
    matrices.iter().zip(1..).map(piece).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleJson {
    pieces: Vec<Matrix>,
    #[serde(default)]
    flip: bool,
    shape: Option<Vec<Cell>>,
}

impl PuzzleJson {
    fn validated(self) -> Answer<Puzzle> {
        let surface = self.shape.map_or(Ok(Surface::cube()), |cubes| {
            Surface::new(&cubes.into_iter().collect())
        })?;
        Ok(Puzzle::new(pieces(&self.pieces)?, surface)?.with_flips(self.flip))
    }
}

fn fits_an_answer(pieces: u64, size: usize) -> Answer<()> {
    if pieces.saturating_mul(size.saturating_pow(2) as u64) <= MOST_CELLS {
        return Ok(());
    }
    let cause = format!(
        "{pieces} pieces of {size} x {size} are over the server's limit of {MOST_CELLS} cells"
    );
    Err(format!("{cause}; the command line takes more").into())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Open {
    built_in: Option<String>,
    file: Option<InlineFile>,
}

fn open(Open { built_in, file }: Open, _: &Job) -> Answer<Json<Value>> {
    let pieces = match Source::new(built_in, file)? {
        Source::BuiltIn(name) => BuiltIn::named(&name)
            .ok_or_else(|| Source::unknown(&name))?
            .pieces(),
        Source::File(file) => {
            read_pieces(&input::decode(&file.bytes()?))
                .map_err(|error| unreadable(&file.name, &error))?
                .pieces
        }
    };
    fits_an_answer(pieces.len() as u64, pieces.first().map_or(0, Piece::size))?;
    Ok(Json(json!({ "pieces": pieces })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Solve {
    puzzle: PuzzleJson,
    #[serde(default = "one")]
    limit: u64,
}

fn solve(Solve { puzzle, limit }: Solve, job: &Job, events: &Events) -> Answer<Ended> {
    let puzzle = puzzle.validated()?;
    fits_an_answer(
        puzzle.surface().faces().len() as u64,
        puzzle.pieces()[0].size(),
    )?;
    let listing = Listing::default().with_limit(from_one_to(MOST_SOLUTIONS, "limit", limit)?);
    events.start();
    let order = puzzle.surface().building_steps().concat();
    let count = puzzle.list(&listing, &job.control, |solution| {
        events.send(
            "solution",
            json!({ "tiles": solution.tiles(), "order": order }),
        )
    });
    if count.distinct > 0 || !count.complete {
        return Ok(Ended::new(
            count.stopped,
            json!({ "complete": count.complete }),
        ));
    }
    let explanation = puzzle.explain(&job.control);
    let reason = explanation
        .reason
        .map_or("every way to place the pieces was tried".into(), |reason| {
            reason.to_string()
        });
    let fix = |fix: &Fix| json!({ "piece": fix.piece + 1, "row": fix.row + 1, "column": fix.column + 1, "needs_flip": fix.needs_flips });
    let fixes: Vec<_> = explanation.fixes.iter().map(fix).collect();
    Ok(Ended::new(
        None,
        json!({ "complete": true, "reason": reason, "fixes": fixes }),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Count {
    puzzle: PuzzleJson,
}

fn count(Count { puzzle }: Count, job: &Job, events: &Events) -> Answer<Ended> {
    let puzzle = puzzle.validated()?;
    events.start();
    let count = puzzle.count(&job.control);
    Ok(Ended::new(count.stopped, count))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Design {
    size: Option<usize>,
    difficulty: Option<String>,
    #[serde(default = "one")]
    sets: u64,
    #[serde(default = "rand::random")]
    seed: u64,
}

fn design(
    Design {
        size,
        difficulty,
        sets,
        seed,
    }: Design,
    job: &Job,
    events: &Events,
) -> Answer<Ended> {
    let sets = from_one_to(MOST_SETS, "sets", sets)?;
    let difficulty = difficulty
        .map(|name| name.parse::<Difficulty>())
        .transpose()?;
    let mut options = DesignOptions::default().with_difficulty(difficulty);
    options.size = size.unwrap_or(options.size);
    fits_an_answer(6 * sets, options.size)?;
    events.start();
    let mut pieces = Vec::new();
    for set in 0..sets {
        options.seed = seed.wrapping_add(set);
        match cubewright_tiles::design(&options, &job.control) {
            Ok(design) => pieces.extend(design.pieces),
            Err(DesignError::Stopped(stopped)) => return Ok(Ended::bare(Some(stopped))),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(Ended::new(None, json!({ "pieces": pieces })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Portrait {
    puzzle: PuzzleJson,
    tiles: Vec<Laid>,
    #[serde(default)]
    title: String,
    #[serde(default)]
    format: PictureFormat,
}

/// A tile as `solve` sent it. Its other keys follow from these.
#[derive(Deserialize)]
struct Laid {
    piece: NonZeroUsize,
    flipped: bool,
    turns: u8,
}

fn picture(
    Portrait {
        puzzle,
        tiles,
        title,
        format,
    }: Portrait,
    _: &Job,
) -> Answer<Response> {
    let puzzle = puzzle.validated()?;
    let lie = |tile: &Laid| {
        (
            tile.piece.get() - 1,
            Orientation::new(tile.flipped, tile.turns),
        )
    };
    let solution = puzzle.assemble(&Vec::from_iter(tiles.iter().map(lie)))?;
    format.download(&draw::picture(&title, &puzzle, &solution, View::Overview)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Export {
    pieces: Vec<Matrix>,
    format: ExportFormat,
    thickness: Option<f64>,
    kerf: Option<f64>,
    clearance: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ExportFormat {
    Svg,
    Stl,
}

fn export(export: Export, _: &Job) -> Answer<Response> {
    let pieces = pieces(&export.pieces)?;
    let mut options = ExportOptions::default();
    options = export
        .thickness
        .into_iter()
        .fold(options, ExportOptions::with_thickness);
    options = export
        .kerf
        .into_iter()
        .fold(options, ExportOptions::with_kerf);
    options = export
        .clearance
        .into_iter()
        .fold(options, ExportOptions::with_clearance);
    match export.format {
        ExportFormat::Svg => PictureFormat::Svg.download(&draw::cutting_plan(&pieces, &options)?),
        ExportFormat::Stl => Ok(download("stl", draw::model(&pieces, &options)?)),
    }
}
