//! `pack solve`: one solution, several or all.

use std::path::{Path, PathBuf};

use cubewright_pack::{BigUint, Found, Outcome as Ending, Puzzle};

use super::search::{Job, SearchArguments};
use super::show::PictureArguments;
use super::tally::{self, SOLUTIONS};
use crate::cli::{Context, Failure, Outcome, output, progress};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// List at most this many solutions
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Also list solutions that are rotations or reflections of others
    #[arg(long)]
    keep_symmetric: bool,
    /// How to print solutions [default: layers, or not at all when saving several]
    #[arg(long)]
    format: Option<Format>,
    /// Write the solutions to this new file as JSON lines, each once across resumes
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Chooses which solutions of a large puzzle are found
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    picture: PictureArguments,
    #[command(flatten)]
    search: SearchArguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Each layer from above, from the bottom up
    Layers,
    /// One line each, for pieces that are a stick with one nose
    Vectors,
    /// One line each, as with --json
    Json,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let format = self.format(context)?;
        let job = self.search.prepare(self.file())?;
        if format == Some(Format::Vectors) {
            job.puzzle
                .check_vector_lines()
                .map_err(Failure::bad_input)?;
        }
        let control = context.control();
        let mut journal = job.open_journal()?;
        let earlier = journal.listed();
        let has_met_none = journal
            .state()
            .is_none_or(|state| *state.total() == BigUint::ZERO);
        // Then the randomised methods found the one solution, and the search would list it again.
        if has_met_none && earlier > 0 && !self.is_single() {
            return Err(Failure::bad_input(
                "this checkpoint holds a single solution and no search to go on with: list more with a new one",
            ));
        }
        let mut printer = Printer {
            puzzle: &job.puzzle,
            format,
            is_single: self.is_single(),
            earlier,
            printed: 0,
        };
        let ending = job.run(
            &mut journal,
            |search, sink| {
                let search = search
                    .with_symmetric(self.keep_symmetric)
                    .with_seed(self.seed);
                let search = if self.is_single() {
                    search.with_shortcut(has_met_none)
                } else {
                    search
                };
                if self.all {
                    search
                } else {
                    search.with_limit(self.limit.saturating_sub(earlier))
                }
                .list(&control, sink)
            },
            |found| printer.print(&found),
        )?;
        progress::clear();
        let first = journal.first();
        if let Some(first) = first.as_ref().filter(|_| self.is_single() && earlier > 0) {
            printer.print(first)?;
        }
        self.summarise(journal.listed(), earlier, &ending);
        job.require_no_stop(&ending)?;
        match first {
            Some(first) => self
                .picture
                .write(&job.puzzle, first.solution, &job.start, &control),
            None => explain_none(&job, &ending),
        }
    }

    fn is_single(&self) -> bool {
        !self.all && self.limit == 1
    }

    /// Where solutions are saved, unless that is standard output.
    fn file(&self) -> Option<&Path> {
        self.save.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn format(&self, context: &Context) -> Outcome<Option<Format>> {
        let wants_json = context.json || self.save.is_some() && self.file().is_none();
        match self.format {
            None | Some(Format::Json) if wants_json => Ok(Some(Format::Json)),
            Some(_) if wants_json => {
                Err(Failure::bad_input("give --format or JSON output, not both"))
            }
            None if self.save.is_none() || self.is_single() => Ok(Some(Format::Layers)),
            format => Ok(format),
        }
    }

    fn summarise(&self, listed: u64, earlier: u64, ending: &Ending) {
        if listed == 0 || self.is_single() && self.file().is_none() {
            return;
        }
        let solutions = tally::counted(
            &listed.into(),
            if self.keep_symmetric { "" } else { "distinct " },
            SOLUTIONS,
        );
        let place = self
            .file()
            .map(|path| format!(" in {}", path.display()))
            .unwrap_or_default();
        let resumed = if earlier > 0 {
            format!(" ({earlier} from earlier runs)")
        } else {
            String::new()
        };
        let verb = if self.file().is_some() {
            "Saved"
        } else {
            "Listed"
        };
        let end = match ending.state.shard() {
            _ if !ending.state.is_complete() => "",
            Some(_) => " This shard has no more.",
            None if ending.state.separable().is_some() => " No others come apart.",
            None => " There are no more.",
        };
        output::note(format!("{verb} {solutions}{place}{resumed}.{end}"));
    }
}

/// A shard without solutions has done its part: it does not show that there are none.
fn explain_none(job: &Job<'_>, ending: &Ending) -> Outcome {
    let words = match (&ending.reason, tally::all_locked(&job.puzzle, ending)) {
        (Some(reason), _) => return Err(Failure::no(tally::no_solution(reason))),
        (None, Some(locked)) => locked,
        _ if ending.state.shard().is_some() => "This shard has no solution.".to_owned(),
        _ if !job.start.is_empty() => {
            "There is no solution that keeps those pieces where they are.".to_owned()
        }
        _ => "There is no solution: every way to place the pieces has been ruled out.".to_owned(),
    };
    if ending.state.shard().is_some_and(|shard| shard.count() > 1) {
        output::note(words);
        return Ok(());
    }
    Err(Failure::no(words))
}

struct Printer<'a> {
    puzzle: &'a Puzzle,
    format: Option<Format>,
    is_single: bool,
    /// The solutions of the runs that this one resumes.
    earlier: u64,
    printed: u64,
}

impl Printer<'_> {
    fn print(&mut self, found: &Found) -> Outcome {
        self.printed += 1;
        output::line(match self.format {
            None => return Ok(()),
            Some(Format::Json) => found.to_json_line(self.puzzle),
            Some(Format::Vectors) => found
                .solution
                .to_vector_line()
                .expect("the puzzle's pieces have been checked"),
            Some(Format::Layers) => {
                self.heading(found)
                    + &cubewright_draw::pack::layers(
                        self.puzzle,
                        &found.solution,
                        output::terminal(),
                    )
            }
        })
    }

    fn heading(&self, found: &Found) -> String {
        let gap = if self.printed > 1 { "\n" } else { "" };
        let number = self.earlier.saturating_add(self.printed);
        let level = found.level.as_ref().map(|level| {
            level
                .iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(".")
        });
        match (self.is_single, level) {
            (true, None) => String::new(),
            (true, Some(level)) => format!("Level {level}\n"),
            (false, None) => format!("{gap}Solution {number}\n"),
            (false, Some(level)) => format!("{gap}Solution {number}, level {level}\n"),
        }
    }
}
