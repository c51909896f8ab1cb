//! Opening and saving puzzles, their instructions and their printable pieces.

use std::io::{Cursor, Write};

use axum::Json;
use axum::response::Response;
use cubewright_draw::{Dimensions, pack as draw};
use cubewright_pack::{FileFormat, Plan, Puzzle, PuzzleFile};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::puzzle::{PuzzleJson, checked_solution};
use crate::pack::input;
use crate::serve::files::{InlineFile, PictureFormat, Source, download};
use crate::serve::jobs::Job;
use crate::serve::refusal::{Answer, Refusal};
use crate::serve::request::{from_one_to, one};

const MOST_MODEL_BYTES: usize = 128 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Open {
    built_in: Option<String>,
    file: Option<InlineFile>,
    #[serde(default = "one")]
    problem: usize,
}

#[derive(Serialize)]
pub struct Opened {
    puzzle: PuzzleJson,
    problems: usize,
}

pub fn open(
    Open {
        built_in,
        file,
        problem,
    }: Open,
    _: &Job,
) -> Answer<Json<Opened>> {
    let (puzzle, problems) = match Source::new(built_in, file)? {
        Source::BuiltIn(name) => {
            from_one_to(1, "problem", problem)?;
            (
                Puzzle::built_in(&name).ok_or_else(|| Source::unknown(&name))?,
                1,
            )
        }
        Source::File(file) => {
            let source = input::Source::parse(file.name.clone(), &file.bytes()?)?;
            let problems = source.file.problem_count();
            (
                source.problem(from_one_to(problems, "problem", problem)? - 1)?,
                problems,
            )
        }
    };
    Ok(Json(Opened {
        puzzle: PuzzleJson::from(&puzzle),
        problems,
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    puzzle: PuzzleJson,
    format: FormatName,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FormatName {
    Toml,
    Xmpuzzle,
}

/// The file comes inside JSON, beside the notes on what its format could not hold.
pub fn save(Save { puzzle, format }: Save, _: &Job) -> Answer<Json<Value>> {
    let (name, format) = match format {
        FormatName::Toml => ("puzzle.toml", FileFormat::Toml),
        FormatName::Xmpuzzle => ("puzzle.xmpuzzle", FileFormat::BurrTools),
    };
    let written = PuzzleFile::from(puzzle.validated()?).convert(format, None)?;
    Ok(Json(
        json!({ "file": InlineFile::new(name, &written.bytes), "notes": written.notes }),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instructions {
    puzzle: PuzzleJson,
    solution: Box<RawValue>,
    #[serde(default)]
    format: PictureFormat,
}

pub fn instructions(
    Instructions {
        puzzle,
        solution,
        format,
    }: Instructions,
    job: &Job,
) -> Answer<Response> {
    let puzzle = puzzle.validated()?;
    let solution = checked_solution(&puzzle, &solution)?;
    let plan = Plan::new(&puzzle, &solution, &job.control).map_err(Refusal::stopped)?;
    let plan = plan.map_err(|locked| {
        format!(
            "it cannot be built: {}",
            locked.describe(&puzzle, &solution)
        )
    })?;
    format.download(&draw::instructions(&puzzle, &solution, &plan)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    puzzle: PuzzleJson,
    cell_size: f64,
    clearance: f64,
    bevel: f64,
}

pub fn export(
    Export {
        puzzle,
        cell_size,
        clearance,
        bevel,
    }: Export,
    job: &Job,
) -> Answer<Response> {
    let puzzle = puzzle.validated()?;
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut bytes = 0;
    for model in draw::models(&puzzle, Dimensions::new(cell_size, clearance, bevel)?) {
        job.control.check().map_err(Refusal::stopped)?;
        let model = model?;
        bytes += model.stl.len();
        if bytes > MOST_MODEL_BYTES {
            let most = MOST_MODEL_BYTES >> 20;
            return Err(format!(
                "the models take more than {most} MB; `cubewright pack export` writes them"
            )
            .into());
        }
        archive.start_file(&model.file_name, SimpleFileOptions::default())?;
        archive.write_all(&model.stl)?;
    }
    Ok(download("zip", archive.finish()?.into_inner()))
}
