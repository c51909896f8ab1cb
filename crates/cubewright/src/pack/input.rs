//! The puzzle that a command is about, and files of its assemblies.

use std::path::{Path, PathBuf};

use cubewright_pack::{AssemblyLine, AssemblyReader, FormatError, Puzzle, PuzzleFile, Solution};

use crate::cli::{Failure, Outcome, input, output};

/// The ways to name a puzzle.
#[derive(Clone, Debug, clap::Args)]
pub struct PuzzleArguments {
    /// A built-in name (see `pack list`), a .toml or .xmpuzzle file, or - for standard input
    puzzle: Option<PathBuf>,
    /// Instead of PUZZLE: fill this box, such as 5x5x5 or 10x6
    #[arg(long = "box", value_name = "SIDES", requires = "pieces")]
    sides: Option<String>,
    /// With --box: the pieces, such as 25Y, pentominoes or "6*1x2x2, 3 cube" (see `pack list --pieces`)
    #[arg(long, value_name = "LIST", requires = "sides")]
    pieces: Option<String>,
    /// Which of the file's problems, from 1 [default: 1]
    #[arg(long, value_name = "K", conflicts_with = "sides", value_parser = problem_position)]
    problem: Option<usize>,
}

/// The position, from 0, of the problem with this number.
pub fn problem_position(number: &str) -> Result<usize, &'static str> {
    number
        .trim()
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .ok_or("problems are numbered from 1")
}

impl PuzzleArguments {
    /// The file that follows PUZZLE on the command line, where `second` is the argument in that
    /// place. With --box there is no PUZZLE, so the file comes first. Call this before `load`.
    pub fn take_file(&mut self, second: Option<PathBuf>) -> Outcome<Option<PathBuf>> {
        if self.puzzle == second && self.path() == Some(Path::new("-")) {
            return Err(Failure::bad_input(
                "the puzzle and the solutions cannot both come from standard input",
            ));
        }
        Ok(second.or_else(|| self.puzzle.take_if(|_| self.sides.is_some())))
    }

    pub fn load(&self) -> Outcome<Puzzle> {
        match (&self.puzzle, self.sides.as_ref().zip(self.pieces.as_ref())) {
            (Some(path), None) => {
                let source = Source::open(path)?;
                let puzzle = source.problem(self.problem.unwrap_or(0))?;
                if let (None, count @ 2..) = (self.problem, source.file.problem_count()) {
                    output::note(format!(
                        "This is problem 1 of {count} in {}; --problem chooses another.",
                        source.name
                    ));
                }
                Ok(puzzle)
            }
            (None, Some((sides, pieces))) => {
                Puzzle::from_shorthand(sides, pieces).map_err(Failure::bad_input)
            }
            (Some(_), Some(_)) => Err(Failure::bad_input(
                "give a puzzle, or --box and --pieces, but not both",
            )),
            (None, None) => Err(Failure::bad_input(
                "which puzzle? Give a name from `cubewright pack list`, a file, or --box 5x5x5 --pieces 25Y",
            )),
        }
    }

    /// The file that the puzzle may be read from.
    pub fn path(&self) -> Option<&Path> {
        self.puzzle.as_deref()
    }
}

/// A puzzle file that has been read, with what it takes to point at its faults.
pub struct Source {
    pub file: PuzzleFile,
    name: String,
    text: String,
}

impl Source {
    /// A built-in puzzle or a file. A built-in name wins, so a file called soma is `./soma`.
    pub fn open(path: &Path) -> Outcome<Self> {
        let name = input::name(path);
        if let Some(puzzle) = Puzzle::built_in(&name) {
            return Ok(Self {
                file: puzzle.into(),
                name,
                text: String::new(),
            });
        }
        let is_bare_word = path != Path::new("-") && !name.contains(['.', '/', '\\']);
        if is_bare_word && !path.exists() {
            return Err(unknown_name(&name));
        }
        Self::parse(name, &input::read_bytes(path)?)
    }

    /// TOML or BurrTools' XML, in any encoding, from the input that messages call `name`.
    pub fn parse(name: String, bytes: &[u8]) -> Outcome<Self> {
        let (file, text) = if PuzzleFile::is_burrtools(bytes) && !bytes.starts_with(b"<\0") {
            (PuzzleFile::from_burrtools(bytes), String::new())
        } else {
            let text = input::decode(bytes);
            let is_xml = PuzzleFile::is_burrtools(text.as_bytes());
            (
                if is_xml {
                    PuzzleFile::from_burrtools(text.as_bytes())
                } else {
                    PuzzleFile::from_toml(&text)
                },
                text,
            )
        };
        Ok(Self {
            file: file.map_err(|error| failure(&name, &text, error))?,
            name,
            text,
        })
    }

    /// The problem at this position, from 0.
    pub fn problem(&self, index: usize) -> Outcome<Puzzle> {
        self.file
            .problem(index)
            .map_err(|error| self.failure(error))
    }

    pub fn failure(&self, error: FormatError) -> Failure {
        failure(&self.name, &self.text, error)
    }
}

fn failure(name: &str, text: &str, error: FormatError) -> Failure {
    let failure = Failure::in_file(name, error.line, error.cause);
    match error.span {
        Some(span) => failure.pointing_at(text, span),
        None => failure,
    }
}

fn unknown_name(name: &str) -> Failure {
    let likeness =
        |known: &&str| (strsim::jaro_winkler(&name.to_lowercase(), known) * 100.0) as u32;
    let advice = match Puzzle::built_in_names()
        .max_by_key(likeness)
        .filter(|known| likeness(known) >= 80)
    {
        Some(meant) => format!("did you mean {meant}?"),
        None => "`cubewright pack list` shows the names".into(),
    };
    Failure::bad_input(format!(
        "there is no built-in puzzle or file called {name}: {advice}"
    ))
}

/// The assemblies in a file of JSON lines or vector lines, right or wrong, as they are read.
pub fn assembly_lines<'a>(
    puzzle: &'a Puzzle,
    path: &Path,
) -> Outcome<impl Iterator<Item = Outcome<AssemblyLine>> + use<'a>> {
    let name = input::name(path);
    let mut reader = AssemblyReader::new(puzzle);
    let read = move |line: Outcome<(usize, String)>| {
        reader
            .read_line(&line?.1)
            .map_err(|error| failure(&name, "", error))
    };
    Ok(input::lines(path)?.map(read).filter_map(Result::transpose))
}

/// The solution or partial assembly on a line of that file. A wrong one is bad input.
pub fn right_assembly(
    path: &Path,
    AssemblyLine { line, assembly, .. }: AssemblyLine,
) -> Outcome<Solution> {
    assembly.map_err(|faults| Failure::in_file(&input::name(path), Some(line), faults))
}

pub fn no_assemblies(path: &Path) -> Failure {
    Failure::in_file(
        &input::name(path),
        None,
        "it holds no assemblies (JSON lines or vector lines)",
    )
}
