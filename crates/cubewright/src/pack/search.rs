//! What `pack solve` and `pack count` share: the flags of a search, and running it with its files.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cubewright_pack::{
    Event, Found, Journal, JournalError, Outcome as Ending, Puzzle, Search, SearchError, Shard,
    Solution,
};

use super::input::{PuzzleArguments, assembly_lines, no_assemblies, right_assembly};
use super::is_same_file;
use crate::cli::{Failure, Outcome, input, output, process};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
/// The most cells in all the partial assemblies of `--start`, which are held in memory.
const MOST_START_CELLS: usize = 2_000_000;

#[derive(Debug, clap::Args)]
pub struct SearchArguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// Find which assemblies come apart by straight moves, and in how many
    #[arg(long)]
    disassemble: bool,
    /// Only solutions that extend a line of this file (JSON lines or vector lines)
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Save progress here every few seconds; the same command then resumes
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,
    /// Search only part I of N, for `pack merge` to add up
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,
    /// Run at the lowest priority, so that the computer stays usable
    #[arg(long, help_heading = "Long runs")]
    background: bool,
}

/// A search whose input has been read.
pub struct Job<'a> {
    arguments: &'a SearchArguments,
    pub puzzle: Puzzle,
    pub start: Vec<Solution>,
    /// The line that each of those was read from.
    start_lines: Vec<usize>,
    save: Option<&'a Path>,
}

impl SearchArguments {
    /// Reads the input and sets the priority. Call it before any thread starts.
    pub fn prepare<'a>(&'a self, save: Option<&'a Path>) -> Outcome<Job<'a>> {
        self.check_files(save)?;
        process::survive_file_size_limit();
        if self.background
            && let Err(error) = process::lower_priority()
        {
            output::note(format!("note: cannot lower the priority: {error}"));
        }
        let puzzle = self.puzzle.load()?;
        let start = self
            .start
            .as_ref()
            .map(|path| read_start(&puzzle, path))
            .transpose()?;
        let (start_lines, start) = start.into_iter().flatten().unzip();
        Ok(Job {
            arguments: self,
            puzzle,
            start,
            start_lines,
            save,
        })
    }

    fn check_files(&self, save: Option<&Path>) -> Outcome {
        let files = [
            ("the puzzle", self.puzzle.path()),
            ("--start", self.start.as_deref()),
            ("--checkpoint", self.checkpoint.as_deref()),
            ("--save", save),
        ];
        let stream = Some(Path::new("-"));
        if self.checkpoint.as_deref() == stream {
            return Err(Failure::bad_input("--checkpoint needs a file, not -"));
        }
        for (index, (name, path)) in files.iter().enumerate() {
            let is_same = |other: Option<&Path>| {
                path.zip(other)
                    .is_some_and(|(a, b)| a == b || is_same_file(a, b))
            };
            if let Some((other, _)) = files[..index].iter().find(|(_, other)| is_same(*other)) {
                let place = if *path == stream {
                    "standard input"
                } else {
                    "the same file"
                };
                return Err(Failure::bad_input(format!(
                    "{other} and {name} cannot both be {place}"
                )));
            }
        }
        Ok(())
    }
}

fn read_start(puzzle: &Puzzle, path: &Path) -> Outcome<Vec<(usize, Solution)>> {
    let mut start = Vec::new();
    let mut cells = 0;
    for read in assembly_lines(puzzle, path)? {
        let read = read?;
        let line = read.line;
        let assembly = right_assembly(path, read)?;
        cells += assembly
            .pieces
            .iter()
            .map(|placed| placed.cells.len())
            .sum::<usize>()
            .max(1);
        if cells > MOST_START_CELLS {
            let cause = format!(
                "the assemblies to start from are over the limit of {MOST_START_CELLS} cells"
            );
            return Err(Failure::in_file(&input::name(path), Some(line), cause));
        }
        start.push((line, assembly));
    }
    if start.is_empty() {
        Err(no_assemblies(path))
    } else {
        Ok(start)
    }
}

/// Where a running search sends its solutions and states.
pub type Sink<'s> = &'s mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send);

impl Job<'_> {
    pub fn open_journal(&self) -> Outcome<Journal<'_>> {
        let checkpoint = self.arguments.checkpoint.as_deref();
        Journal::open(&self.puzzle, checkpoint, self.save).map_err(Failure::bad_input)
    }

    /// The search from its beginning.
    pub fn search(&self) -> Search<'_> {
        let search = Search::new(&self.puzzle).with_start(self.start.clone());
        self.arguments
            .shard
            .into_iter()
            .fold(search, Search::with_shard)
            .with_disassembly(self.arguments.disassemble)
    }

    /// Lets `engine` run the search from where the journal left it, and keeps the journal up to date.
    pub fn run(
        &self,
        journal: &mut Journal<'_>,
        engine: impl FnOnce(Search<'_>, Sink<'_>) -> Result<Ending, SearchError>,
        mut show: impl FnMut(Found) -> Outcome + Send,
    ) -> Outcome<Ending> {
        let mut search = journal
            .state()
            .cloned()
            .into_iter()
            .fold(self.search(), Search::with_state);
        if self.arguments.checkpoint.is_some() {
            search = search.with_checkpoints(CHECKPOINT_INTERVAL);
        }
        let mut handled = Ok(());
        let ending = engine(search, &mut |event| {
            if handled.is_ok() {
                handled = match event {
                    Event::Solution(found) => journal
                        .add(&found)
                        .map_err(|error| self.unwritten(error))
                        .and_then(|()| show(found)),
                    Event::Checkpoint(state) => {
                        journal.save(state).map_err(|error| self.unwritten(error))
                    }
                    _ => Ok(()),
                };
            }
            if handled.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        // After a failure the last state may have a solution behind it that nobody got.
        handled?;
        let ending = ending.map_err(|error| self.failure(error))?;
        journal
            .save(&ending.state)
            .map_err(|error| self.unwritten(error))?;
        Ok(ending)
    }

    fn unwritten(&self, error: JournalError) -> Failure {
        match self.arguments.checkpoint {
            Some(_) => Failure::bad_input(format!(
                "{error}\nThe last good checkpoint is kept: the same command resumes from it."
            )),
            None => Failure::bad_input(error),
        }
    }

    pub fn failure(&self, error: SearchError) -> Failure {
        let SearchArguments {
            start, checkpoint, ..
        } = self.arguments;
        match (error, start, checkpoint) {
            (SearchError::BadStart { index, cause, .. }, Some(path), _) => Failure::in_file(
                &input::name(path),
                self.start_lines.get(index).copied(),
                cause,
            ),
            (error @ (SearchError::OtherSearch(_) | SearchError::BadState), _, Some(path)) => {
                Failure::in_file(&input::name(path), None, error)
            }
            (error, ..) => error.into(),
        }
    }

    /// Fails if a limit or a signal ended the search, and says how to go on.
    pub fn require_no_stop(&self, ending: &Ending) -> Outcome {
        let Some(stopped) = ending.stopped else {
            return Ok(());
        };
        let advice = match &self.arguments.checkpoint {
            Some(path) => format!("the same command resumes from {}", path.display()),
            None => "with --checkpoint FILE, a search can be resumed".to_owned(),
        };
        Err(Failure::new(
            stopped.into(),
            format!("Stopped: {stopped}; {advice}."),
        ))
    }
}
