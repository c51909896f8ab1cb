//! `tiles count`.

use cubewright_jobs::tiles::CountTiles;

use super::input::PuzzleArguments;
use super::report;
use crate::cli::{Common, Outcome, WhenUnread, output, stream};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let context = common.context();
        let (puzzle, pieces) = self.puzzle.read(&context)?;
        let request = CountTiles {
            puzzle: puzzle.into(),
            stats: self.puzzle.stats,
        };
        let mut end = stream(request, &context, WhenUnread::Finish, |_| Ok(()))?;
        let no_cube = end.no_cube.take();
        if common.json {
            output::json(&end)?;
        } else {
            output::line(report::totals(&end))?;
            if let Some(statistics) = &end.stats {
                output::line(report::statistics(statistics))?;
            }
        }
        if let Some(no_cube) = no_cube {
            output::note(report::why_none(&no_cube, &pieces));
        }
        match end.stopped {
            Some(stopped) => Err(stopped.into()),
            None => Ok(()),
        }
    }
}
