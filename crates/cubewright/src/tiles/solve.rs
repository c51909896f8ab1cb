//! `tiles solve`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use cubewright_draw::tiles::{self, View};
use cubewright_tiles::{Listing, Puzzle, Solution};

use super::input::PuzzleArguments;
use super::report::{self, Stats};
use crate::cli::output::{self, PictureFile};
use crate::cli::{Context, Failure, Outcome, progress};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// List at most this many solutions [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Also list solutions that are rotations or reflections of each other
    #[arg(long)]
    keep_symmetric: bool,
    /// Start the search of a large shape elsewhere, to find other solutions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What to show, in the picture if there is one [default: a cube's net, or a larger shape's steps]
    #[arg(long, value_enum)]
    view: Option<ViewName>,
    /// Also write a picture of the first solution: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureFile>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ViewName {
    /// The faces unfolded
    Net,
    /// The finished shape from two sides
    #[value(name = "3d")]
    Solid,
    /// Numbered building steps
    Steps,
    /// Only the numbers, as text
    Table,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let (puzzle, pieces) = self.puzzle.read()?;
        let control = context.control();
        let listing = Listing::default()
            .with_symmetric(self.keep_symmetric)
            .with_seed(self.seed);
        let listing = if self.all {
            listing
        } else {
            listing.with_limit(self.limit.unwrap_or(1))
        };

        let mut first = None;
        let mut listed = 0;
        let mut printed = Ok(());
        let count = puzzle.list(&listing, &control, |solution| {
            listed += 1;
            if listed == 1 && !context.json {
                pieces.note_numbering();
            }
            printed = if context.json {
                output::json(&solution)
            } else {
                self.print(&puzzle, &solution, listed)
            };
            first.get_or_insert(solution);
            if printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        progress::clear();
        // The picture is wanted even if the reader of the text has gone.
        if let (Some(file), Some(first)) = (&self.output, &first) {
            file.write(&tiles::picture(
                &pieces.title(),
                &puzzle,
                first,
                self.views().1,
            )?)?;
        }
        printed?;

        if self.is_a_list() && count.complete && listed > 0 && !context.json {
            output::note(report::totals(&count));
        }
        if self.puzzle.stats {
            let stats = Stats::of(&puzzle, &count);
            if context.json {
                output::json(&BTreeMap::from([("stats", stats)]))
            } else {
                output::line(stats.text())
            }?;
        }
        match count.stopped {
            Some(stopped) => Err(stopped.into()),
            None if listed == 0 => Err(Failure::no(report::why_none(&puzzle, &pieces, &control))),
            None => Ok(()),
        }
    }

    fn is_a_list(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// The view of the text, and that of the picture.
    fn views(&self) -> (View, View) {
        let view = match self.view {
            None => View::Overview,
            Some(ViewName::Net) => View::Net,
            Some(ViewName::Solid) => View::Solid,
            Some(ViewName::Steps) => View::Steps,
            Some(ViewName::Table) => return (View::Table, View::Overview),
        };
        (
            if self.output.is_some() {
                View::Overview
            } else {
                view
            },
            view,
        )
    }

    fn print(&self, puzzle: &Puzzle, solution: &Solution, number: u64) -> Outcome {
        let text = tiles::text(puzzle, solution, self.views().0, output::terminal())?;
        if self.is_a_list() {
            output::line(format_args!("Solution {number}\n{text}\n"))
        } else {
            output::line(text)
        }
    }
}
