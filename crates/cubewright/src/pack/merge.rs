//! `pack merge`: adds up the shards of a search.

use std::path::PathBuf;

use cubewright_jobs::Job;
use cubewright_jobs::pack::MergeShards;
use cubewright_pack::limits;

use super::tally;
use crate::cli::{Common, Outcome, input};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The finished checkpoints of all the shards, in any order
    #[arg(required = true, value_name = "CHECKPOINT")]
    checkpoints: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let context = common.context();
        let mut checkpoints = Vec::new();
        for path in &self.checkpoints {
            checkpoints.push(input::read_at_most(path, limits::CHECKPOINT_BYTES)?.into());
        }
        tally::print(&MergeShards { checkpoints }.run(&context)?, common)
    }
}
