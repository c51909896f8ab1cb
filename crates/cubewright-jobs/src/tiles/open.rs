//! Reading pieces and shapes.

use cubewright_text::{box_sides, decode};
use cubewright_tiles::{
    Piece, PuzzleError, ReadError, Surface, limits, read_pieces_within, read_shape,
};
use serde::{Deserialize, Serialize};

use crate::catalogue::built_in_tiles;
use crate::given::optional;
use crate::{Context, Error, File, Given, Job, Point, Result};

/// A message names this many of a file's faults.
const MOST_FAULTS: usize = 12;

/// Reads pieces: a built-in set, a file, or several `sources` one after the other.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct OpenTiles {
    pub built_in: Option<String>,
    pub file: Option<Given<File>>,
    #[serde(default)]
    pub sources: Vec<PieceSource>,
}

/// Either a built-in set or a file.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PieceSource {
    pub built_in: Option<String>,
    pub file: Option<Given<File>>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OpenedTiles {
    #[cfg_attr(test, schemars(with = "Vec<super::puzzle::Matrix>"))]
    pub pieces: Vec<Piece>,
    pub sources: Vec<SourceRange>,
}

/// The pieces that came from one source.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SourceRange {
    pub name: String,
    /// The numbers of its first and its last piece, from 1.
    pub first: usize,
    pub last: usize,
    /// The line on which each starts. A built-in set has no lines.
    pub lines: Vec<usize>,
}

impl Job for OpenTiles {
    type Answer = OpenedTiles;

    fn run(mut self, context: &Context) -> Result<OpenedTiles> {
        if self.sources.is_empty() {
            self.sources.push(PieceSource {
                built_in: self.built_in,
                file: self.file,
            });
        } else if self.built_in.is_some() || self.file.is_some() {
            return Err(Error::bad_input(
                "give `sources`, or one `built_in` or `file`",
            ));
        }
        let mut opened = OpenedTiles::default();
        for source in self.sources {
            match (source.built_in, optional(source.file)?) {
                (Some(name), None) => {
                    let set = built_in_tiles(&name)?;
                    opened.add(name, set.pieces(), Vec::new())?;
                }
                (None, Some(File { name, bytes })) => {
                    let list = read_pieces_within(&decode(&bytes), &context.control)?;
                    let list = list.map_err(|error| unreadable(&name, &error))?;
                    opened.add(name, list.pieces, list.lines)?;
                }
                _ => return Err(Error::bad_input("give either `built_in` or `file`")),
            }
        }
        Ok(opened)
    }
}

impl OpenedTiles {
    /// What [`OpenTiles`] answers for a built-in set, without linking the readers of files.
    pub fn built_in(name: &str) -> Result<Self> {
        let mut opened = Self::default();
        opened.add(name.to_owned(), built_in_tiles(name)?.pieces(), Vec::new())?;
        Ok(opened)
    }

    fn add(&mut self, name: String, pieces: Vec<Piece>, lines: Vec<usize>) -> Result<()> {
        let before = self.pieces.len();
        if let (Some(earlier), Some(new)) = (self.pieces.first(), pieces.first())
            && earlier.size() != new.size()
        {
            let mixed = PuzzleError::MixedSizes {
                piece: before,
                size: new.size(),
                expected: earlier.size(),
            };
            return Err(Error::in_file(&name, lines.first().copied(), mixed));
        }
        if before + pieces.len() > limits::PIECES {
            return Err(Error::in_file(&name, None, PuzzleError::TooManyPieces));
        }
        self.pieces.extend(pieces);
        self.sources.push(SourceRange {
            name,
            first: before + 1,
            last: self.pieces.len(),
            lines,
        });
        Ok(())
    }
}

/// The first faults of a file, each with its line.
fn unreadable(name: &str, error: &ReadError) -> Error {
    let shown = error.faults.iter().take(MOST_FAULTS);
    let mut lines: Vec<_> = shown
        .map(|fault| Error::in_file(name, fault.line, &fault.message).message)
        .collect();
    if error.faults.len() > MOST_FAULTS {
        lines.push(format!("and {} more", error.faults.len() - MOST_FAULTS));
    }
    Error::bad_input(lines.join("\n"))
}

/// Reads a shape to build: a `box` of unit cubes such as `2x2x1`, or a `file` with a drawing.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct OpenShape {
    #[serde(rename = "box")]
    pub sides: Option<String>,
    pub file: Option<Given<File>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OpenedShape {
    /// The unit cubes.
    pub shape: Vec<Point>,
    /// The exposed faces, each of which takes a piece.
    pub faces: usize,
    #[serde(skip)]
    pub surface: Surface,
}

impl Job for OpenShape {
    type Answer = OpenedShape;

    fn run(self, _: &Context) -> Result<OpenedShape> {
        let surface = match (self.sides, optional(self.file)?) {
            (Some(text), None) => {
                let not_a_box = || {
                    Error::bad_input(format!("{text} is neither a file nor a box such as 2x2x1"))
                };
                let sides = box_sides(&text).ok_or_else(not_a_box)?;
                let sides = sides.map(|side| side.try_into().unwrap_or(u32::MAX));
                Surface::cuboid(sides).map_err(|error| Error::in_file(&text, None, error))?
            }
            (None, Some(File { name, bytes })) => {
                let shape =
                    read_shape(&decode(&bytes)).map_err(|error| unreadable(&name, &error))?;
                Surface::new(&shape).map_err(|error| Error::in_file(&name, None, error))?
            }
            _ => return Err(Error::bad_input("give either `box` or `file`")),
        };
        Ok(OpenedShape {
            shape: surface
                .shape()
                .cells()
                .iter()
                .map(|&cube| cube.into())
                .collect(),
            faces: surface.faces().len(),
            surface,
        })
    }
}
