//! `tiles solve`.

use std::collections::BTreeMap;

use cubewright_draw::tiles::{self as draw, View};
use cubewright_jobs::tiles::{DrawTiles, Layout, SolveTiles, TilesItem, TilesView};
use cubewright_jobs::{Context, Error, Job};
use cubewright_tiles::{Puzzle, Solution};

use super::input::PuzzleArguments;
use super::report;
use crate::cli::file::PictureFile;
use crate::cli::{Common, Failure, Outcome, WhenUnread, output, stream};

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
    view: Option<TilesView>,
    /// Also write a picture of the first solution: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureFile>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let context = common.context();
        let (puzzle, pieces) = self.puzzle.read(&context)?;
        let request = SolveTiles {
            puzzle: puzzle.clone().into(),
            limit: self.limit,
            all: self.all,
            keep_symmetric: self.keep_symmetric,
            seed: self.seed,
            stats: self.puzzle.stats,
        };
        let mut first = None;
        let mut listed = 0;
        let end = stream(
            request,
            &context,
            WhenUnread::Stop,
            |TilesItem::Solution { solution, .. }| {
                listed += 1;
                first.get_or_insert_with(|| Layout::from(&solution));
                if common.json {
                    return output::json(&solution);
                }
                if listed == 1 {
                    pieces.note_numbering();
                }
                self.print(&puzzle, &solution, listed, &context)
            },
        )?;
        if let (Some(file), Some(first)) = (&self.output, first) {
            let request = DrawTiles {
                puzzle: puzzle.into(),
                tiles: first.into(),
                title: pieces.title(),
                view: self.view.filter(|&view| view != TilesView::Table),
                format: file.format,
            };
            file.write(request.run(&context)?)?;
        }

        if self.is_a_list() && end.complete && listed > 0 && !common.json {
            output::note(report::totals(&end));
        }
        match &end.stats {
            Some(statistics) if common.json => {
                output::json(&BTreeMap::from([("stats", statistics)]))?
            }
            Some(statistics) => output::line(report::statistics(statistics))?,
            None => {}
        }
        match (end.stopped, &end.no_cube) {
            (Some(stopped), _) => Err(stopped.into()),
            (None, Some(no_cube)) => Err(Failure::no(report::why_none(no_cube, &pieces))),
            (None, None) => Ok(()),
        }
    }

    fn is_a_list(&self) -> bool {
        self.all || self.limit.is_some()
    }

    fn print(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        number: u64,
        context: &Context,
    ) -> Outcome {
        // With a picture, --view is the picture's, but for the table, which is only text.
        let view = match self.view {
            Some(view) if self.output.is_none() || view == TilesView::Table => view.into(),
            _ => View::Overview,
        };
        let text = draw::text_within(puzzle, solution, view, output::terminal(), &context.control);
        let text = text.map_err(Error::from)?;
        if self.is_a_list() {
            output::line(format_args!("Solution {number}\n{text}\n"))
        } else {
            output::line(text)
        }
    }
}
