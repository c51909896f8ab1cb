//! The pieces and the shape that the command line names.

use std::path::{Path, PathBuf};

use cubewright_tiles::{
    BuiltIn, Piece, Puzzle, PuzzleError, ReadError, Surface, limits, read_pieces, read_shape,
};

use crate::cli::{Failure, Outcome, input, output};

/// A message names this many of a file's faults.
const MOST_FAULTS: usize = 12;
/// A title or a note names this many sources.
const MOST_NAMES: usize = 12;

#[derive(Debug, clap::Args)]
pub struct PieceSources {
    /// Built-in sets (see `tiles list`) or files of pieces; - is standard input
    #[arg(required = true, value_name = "PIECES")]
    sources: Vec<PathBuf>,
}

/// The pieces of all sources, in order.
#[derive(Default)]
pub struct Pieces {
    pub pieces: Vec<Piece>,
    sources: Vec<Source>,
}

struct Source {
    name: String,
    first_piece: usize,
    /// Where each piece starts. A built-in set has no lines.
    lines: Vec<usize>,
}

impl PieceSources {
    pub fn read(&self) -> Outcome<Pieces> {
        if self.reads_of_standard_input() > 1 {
            return Err(Failure::bad_input(
                "standard input (-) can be read only once",
            ));
        }
        let mut all = Pieces::default();
        for path in &self.sources {
            let name = input::name(path);
            let (pieces, lines) = read_source(path, &name)?;
            if let Some(expected) = all
                .pieces
                .first()
                .map(Piece::size)
                .filter(|&size| size != pieces[0].size())
            {
                let mixed = PuzzleError::MixedSizes {
                    piece: all.pieces.len(),
                    size: pieces[0].size(),
                    expected,
                };
                return Err(Failure::in_file(&name, lines.first().copied(), mixed));
            }
            if all.pieces.len() + pieces.len() > limits::PIECES {
                return Err(Failure::in_file(&name, None, PuzzleError::TooManyPieces));
            }
            all.sources.push(Source {
                name,
                first_piece: all.pieces.len(),
                lines,
            });
            all.pieces.extend(pieces);
        }
        Ok(all)
    }

    fn reads_of_standard_input(&self) -> usize {
        self.sources
            .iter()
            .filter(|path| *path == Path::new("-"))
            .count()
    }
}

/// A built-in name wins, so a file called funny-cube is `./funny-cube`.
fn read_source(path: &Path, name: &str) -> Outcome<(Vec<Piece>, Vec<usize>)> {
    if let Some(set) = BuiltIn::named(name) {
        return Ok((set.pieces(), Vec::new()));
    }
    if path != Path::new("-") && matches!(path.try_exists(), Ok(false)) {
        let is_near =
            |set: &&BuiltIn| strsim::jaro_winkler(set.name(), &name.to_lowercase()) > 0.85;
        let hint = BuiltIn::all()
            .iter()
            .find(is_near)
            .map(|set| format!("did you mean {}?", set.name()));
        let hint = hint.unwrap_or_else(|| "`cubewright tiles list` shows the sets".to_owned());
        return Err(Failure::bad_input(format!(
            "there is no built-in set or file called {name}: {hint}"
        )));
    }
    let list = read_pieces(&input::read_text(path)?).map_err(|error| unreadable(name, &error))?;
    Ok((list.pieces, list.lines))
}

/// The first faults of a file, each with its line.
pub fn unreadable(name: &str, error: &ReadError) -> Failure {
    let faults = error
        .faults
        .iter()
        .map(|fault| Failure::in_file(name, fault.line, &fault.message).to_string());
    let more = (error.faults.len() > MOST_FAULTS)
        .then(|| format!("and {} more", error.faults.len() - MOST_FAULTS));
    Failure::bad_input(
        faults
            .take(MOST_FAULTS)
            .chain(more)
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

impl Pieces {
    /// For pictures: the sources' names, without their folders.
    pub fn title(&self) -> String {
        let names = self.sources.iter().map(|source| {
            source
                .name
                .rsplit(std::path::is_separator)
                .next()
                .unwrap_or_default()
        });
        match &self.sources[..] {
            [only] if only.name == input::name(Path::new("-")) => "Notched tiles".to_owned(),
            sources if sources.len() > MOST_NAMES / 2 => format!("{} pieces", self.pieces.len()),
            _ => names.collect::<Vec<_>>().join(", "),
        }
    }

    /// Where a piece was typed, such as "line 7 of mine.txt".
    pub fn origin(&self, piece: usize) -> Option<String> {
        let source = self
            .sources
            .iter()
            .rfind(|source| source.first_piece <= piece)?;
        Some(format!(
            "line {} of {}",
            source.lines.get(piece - source.first_piece)?,
            source.name
        ))
    }

    /// Says which numbers belong to which source, if there are several.
    pub fn note_numbering(&self) {
        if (2..=MOST_NAMES).contains(&self.sources.len()) {
            let ends = self.sources[1..]
                .iter()
                .map(|source| source.first_piece)
                .chain([self.pieces.len()]);
            let ranges =
                self.sources.iter().zip(ends).map(|(source, end)| {
                    format!("{}-{end} {}", source.first_piece + 1, source.name)
                });
            output::note(format!("Pieces: {}", ranges.collect::<Vec<_>>().join(", ")));
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct PuzzleArguments {
    #[command(flatten)]
    sources: PieceSources,
    /// Allow pieces to be turned over
    #[arg(long)]
    flip: bool,
    /// Build a box of unit cubes, such as 2x2x1, or the shape drawn in a file [default: one cube]
    #[arg(long, value_name = "BOX|FILE")]
    shape: Option<PathBuf>,
    /// Also print the size of the search space, and how many partial cubes survive each face
    #[arg(long)]
    pub stats: bool,
}

impl PuzzleArguments {
    pub fn read(&self) -> Outcome<(Puzzle, Pieces)> {
        if self.shape.as_deref() == Some(Path::new("-"))
            && self.sources.reads_of_standard_input() > 0
        {
            return Err(Failure::bad_input(
                "standard input (-) can give the pieces or the shape, but not both",
            ));
        }
        let surface = self
            .shape
            .as_deref()
            .map_or_else(|| Ok(Surface::cube()), surface)?;
        let read = self.sources.read()?;
        let puzzle = Puzzle::new(read.pieces.clone(), surface).map_err(Failure::bad_input)?;
        Ok((puzzle.with_flips(self.flip), read))
    }
}

fn surface(argument: &Path) -> Outcome<Surface> {
    let name = input::name(argument);
    if let Some(sides) = box_sides(&name) {
        return Surface::cuboid(sides)
            .map_err(|error| Failure::bad_input(format!("--shape {name}: {error}")));
    }
    if argument != Path::new("-") && matches!(argument.try_exists(), Ok(false)) {
        return Err(Failure::bad_input(format!(
            "--shape {name} is neither a file nor a box such as 2x2x1"
        )));
    }
    let shape =
        read_shape(&input::read_text(argument)?).map_err(|error| unreadable(&name, &error))?;
    Surface::new(&shape).map_err(|error| Failure::in_file(&name, None, error))
}

/// Two sides make a box that is one cube high.
fn box_sides(text: &str) -> Option<[u32; 3]> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u32::MAX))
    };
    match text
        .split(['x', 'X', '×', '*', ','])
        .map(str::trim)
        .map(side)
        .collect::<Option<Vec<u32>>>()?[..]
    {
        [x, y] => Some([x, y, 1]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}
