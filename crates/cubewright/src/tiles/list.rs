//! `tiles list`: the built-in sets.

use cubewright_tiles::BuiltIn;
use serde_json::json;

use crate::cli::{Context, Outcome, output};

pub fn run(context: &Context) -> Outcome {
    let width = BuiltIn::all()
        .iter()
        .map(|set| set.name().len())
        .max()
        .unwrap_or(0);
    BuiltIn::all().iter().try_for_each(|set| {
        let name = set.name();
        let size = set.pieces()[0].size();
        let about = set.about();
        match context.json {
            true => output::json(&json!({"name": name, "size": size, "about": about})),
            false => output::line(format_args!("{name:width$}  {size}x{size}  {about}")),
        }
    })
}
