//! `pack merge`: adds up the shards of a search.

use std::path::{Path, PathBuf};

use cubewright_pack::Checkpoint;

use super::tally;
use crate::cli::{Context, Failure, Outcome, input};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The finished checkpoints of all the shards, in any order
    #[arg(required = true, value_name = "CHECKPOINT")]
    checkpoints: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let shards = self
            .checkpoints
            .iter()
            .map(|path| read(path))
            .collect::<Outcome<Vec<_>>>()?;
        let sum = Checkpoint::merge(&shards).map_err(|error| match error.position() {
            Some(position) => {
                Failure::in_file(&input::name(&self.checkpoints[position]), None, error)
            }
            None => Failure::bad_input(error),
        })?;
        tally::print(&sum, None, context)
    }
}

fn read(path: &Path) -> Outcome<Checkpoint> {
    let read = if path == Path::new("-") {
        Checkpoint::from_bytes(&input::read_bytes(path)?)
    } else {
        Checkpoint::read(path)
    };
    read.map_err(|error| Failure::in_file(&input::name(path), None, error))
}
