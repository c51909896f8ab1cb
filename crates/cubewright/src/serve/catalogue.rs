//! The list of built-in puzzles.

use axum::Json;
use cubewright_pack::Puzzle;
use cubewright_tiles::BuiltIn;
use serde::Deserialize;
use serde_json::{Value, json};

use super::jobs::Job;
use super::refusal::Answer;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

pub fn built_ins(_: Nothing, _: &Job) -> Answer<Json<Value>> {
    let entry = |name: &str, title: &str| json!({ "name": name, "title": title });
    let pack = Puzzle::built_in_names()
        .filter_map(|name| Some(entry(name, Puzzle::built_in(name)?.name())));
    let tiles = BuiltIn::all()
        .iter()
        .map(|set| entry(set.name(), &as_title(set.name())));
    Ok(Json(
        json!({ "pack": Vec::from_iter(pack), "tiles": Vec::from_iter(tiles) }),
    ))
}

/// "Funny cube" for `funny-cube`.
fn as_title(name: &str) -> String {
    let mut title = name.replace('-', " ");
    title[..1].make_ascii_uppercase();
    title
}
