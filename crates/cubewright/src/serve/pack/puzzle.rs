//! A packing puzzle and its solutions, in the API's JSON.

use std::collections::{HashMap, HashSet};

use cubewright_pack::{AssemblyReader, Cell, Colour, Piece, Puzzle, Solution, Target, limits};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::serve::refusal::Answer;

/// Every rule that a puzzle file can hold, so that nothing is lost between opening and saving.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleJson {
    #[serde(default)]
    name: String,
    target: TargetJson,
    pieces: Vec<PieceJson>,
    #[serde(default = "yes")]
    turn_over: bool,
    max_holes: Option<usize>,
    /// Colour 1 and on.
    #[serde(default)]
    colours: Vec<ColourJson>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TargetJson {
    cells: Vec<Cell>,
    #[serde(default)]
    optional: Vec<Cell>,
    #[serde(default)]
    colours: Vec<(Cell, u8)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceJson {
    name: String,
    cells: Vec<Cell>,
    min: usize,
    max: usize,
    #[serde(default)]
    marked: bool,
    #[serde(default)]
    colours: Vec<(Cell, u8)>,
    #[serde(default)]
    groups: Vec<GroupJson>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupJson {
    id: u32,
    count: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ColourJson {
    rgb: [u8; 3],
    /// The target's colours that a piece's cell of this colour may lie on.
    fits: Vec<u8>,
}

fn yes() -> bool {
    true
}

fn coloured(cells: &[Cell], colour_at: impl Fn(usize) -> Colour) -> Vec<(Cell, u8)> {
    let numbered = cells
        .iter()
        .enumerate()
        .map(|(index, &cell)| (cell, colour_at(index).number()));
    numbered.filter(|&(_, number)| number != 0).collect()
}

fn colouring(colours: Vec<(Cell, u8)>) -> impl Fn(Cell) -> Colour {
    let colours: HashMap<_, _> = colours.into_iter().collect();
    move |cell| {
        colours
            .get(&cell)
            .map_or(Colour::NEUTRAL, |&number| Colour::new(number))
    }
}

impl From<&Puzzle> for PuzzleJson {
    fn from(puzzle: &Puzzle) -> Self {
        let target = puzzle.target();
        let cells = |optional| {
            let chosen = target
                .cells()
                .iter()
                .enumerate()
                .filter(|&(index, _)| target.is_optional(index) == optional);
            chosen.map(|(_, &cell)| cell).collect()
        };
        let piece = |piece: &Piece| PieceJson {
            name: piece.name().to_owned(),
            cells: piece.shape().cells().to_vec(),
            min: piece.min(),
            max: piece.max(),
            marked: piece.is_marked(),
            colours: coloured(piece.shape().cells(), |index| piece.colours()[index]),
            groups: piece
                .groups()
                .iter()
                .map(|group| GroupJson {
                    id: group.id,
                    count: group.count,
                })
                .collect(),
        };
        let colour = |(own, rgb)| {
            let fitting = puzzle
                .colours()
                .filter(|&(other, _)| puzzle.allows(own, other));
            ColourJson {
                rgb,
                fits: fitting.map(|(other, _)| other.number()).collect(),
            }
        };
        let colours = coloured(target.cells(), |index| target.colour(index));
        Self {
            name: puzzle.name().to_owned(),
            target: TargetJson {
                cells: cells(false),
                optional: cells(true),
                colours,
            },
            pieces: puzzle.pieces().iter().map(piece).collect(),
            turn_over: puzzle.turn_over(),
            max_holes: puzzle.max_holes(),
            colours: puzzle.colours().map(colour).collect(),
        }
    }
}

impl PuzzleJson {
    pub fn validated(self) -> Answer<Puzzle> {
        let TargetJson {
            cells,
            optional,
            colours,
        } = self.target;
        let may_stay_empty: HashSet<_> = optional.iter().copied().collect();
        let target = Target::new(cells.into_iter().chain(optional).collect())
            .with_optional(|cell| may_stay_empty.contains(&cell))
            .with_colours(colouring(colours));
        let mut builder = Puzzle::builder(target)
            .name(self.name)
            .pieces(self.pieces.into_iter().map(PieceJson::into_piece))
            .turn_over(self.turn_over)
            .max_holes(self.max_holes);
        if self.colours.len() > limits::COLOURS {
            return Err(format!(
                "there are more than {} colours, which is the limit",
                limits::COLOURS
            )
            .into());
        }
        for (ColourJson { rgb, fits }, own) in self.colours.into_iter().zip((1..).map(Colour::new))
        {
            builder = fits
                .into_iter()
                .fold(builder.rgb(own, rgb), |builder, other| {
                    builder.allow(own, Colour::new(other))
                });
        }
        Ok(builder.build()?)
    }
}

impl PieceJson {
    fn into_piece(self) -> Piece {
        let piece = Piece::new(self.name, self.cells.into_iter().collect())
            .with_range(self.min, self.max)
            .with_marked(self.marked)
            .with_colours(colouring(self.colours));
        self.groups.into_iter().fold(piece, |piece, group| {
            piece.with_group(group.id, group.count)
        })
    }
}

/// A whole solution in the command line's JSON. Its pieces stay in the order given.
pub fn checked_solution(puzzle: &Puzzle, solution: &RawValue) -> Answer<Solution> {
    let line = solution
        .get()
        .starts_with('{')
        .then(|| AssemblyReader::new(puzzle).read_line(solution.get()));
    let line = line
        .transpose()
        .map_err(|error| error.cause)?
        .flatten()
        .ok_or("`solution` must be an object")?;
    let solution = line.assembly?;
    puzzle.check(&solution)?;
    Ok(solution)
}
