//! `tiles list`: the built-in sets.

use cubewright_jobs::{Job, ListBuiltIns};

use crate::cli::{Common, Outcome, output};

pub fn run(common: &Common) -> Outcome {
    let sets = ListBuiltIns {}.run(&common.context())?.tiles;
    if common.json {
        return sets.iter().try_for_each(output::json);
    }
    let width = sets.iter().map(|set| set.name.len()).max().unwrap_or(0);
    for set in &sets {
        output::line(format_args!(
            "{:width$}  {1}x{1}  {2}",
            set.name, set.size, set.about
        ))?;
    }
    Ok(())
}
