//! Files of solutions or partial assemblies: one on each line, in JSON or as vectors.

use std::collections::HashMap;

use cubewright_text::closest;
use cubewright_voxel::{Cell, Shape};
use serde::{Deserialize, Serialize};

use super::{FormatError, quoted, vectors};
use crate::check::{Fault, FaultKind};
use crate::puzzle::is_near;
use crate::{Faults, Found, Placed, Puzzle, Solution, limits};

/// One line of a file of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssemblyLine {
    /// The number of the line, from 1.
    pub line: usize,
    /// Its pieces, if they pass [`Puzzle::check_partial`]. [`Puzzle::check`] tells whether they are all there.
    pub assembly: Result<Solution, Faults>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAssembly {
    #[serde(alias = "Pieces", alias = "PIECES")]
    pieces: Vec<WrittenPiece>,
    #[serde(alias = "Level", alias = "LEVEL")]
    #[cfg_attr(
        not(feature = "files"),
        expect(dead_code, reason = "only a journal reads it")
    )]
    level: Option<Vec<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPiece {
    #[serde(alias = "Name", alias = "NAME")]
    name: Option<String>,
    #[serde(alias = "Cells", alias = "CELLS")]
    cells: Vec<Cell>,
}

/// Reads a file of JSON lines or vector lines, one line at a time.
///
/// ```
/// use cubewright_pack::{AssemblyReader, Puzzle};
///
/// let y25 = Puzzle::built_in("y25").unwrap();
/// let line = AssemblyReader::new(&y25).read_line("0,0,0|3,0,0|2,1,0")?.unwrap();
/// assert_eq!(line.assembly.unwrap().pieces[0].cells.len(), 5);
/// # Ok::<(), cubewright_pack::FormatError>(())
/// ```
#[derive(Debug)]
pub struct AssemblyReader<'a> {
    names: Names<'a>,
    line: usize,
    past_title: bool,
}

impl<'a> AssemblyReader<'a> {
    /// A reader at the first line of a file of `puzzle`'s assemblies.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            names: Names::new(puzzle),
            line: 0,
            past_title: false,
        }
    }

    /// Reads the next line. One that cannot be read is an error; one that is read but wrong comes
    /// with its faults.
    ///
    /// There is nothing in an empty line, in one that begins with `#` or `//`, in a Markdown
    /// fence, or in a title of plain words before the first assembly.
    pub fn read_line(&mut self, text: &str) -> Result<Option<AssemblyLine>, FormatError> {
        self.line += 1;
        let text = text.trim_start_matches('\u{feff}').trim();
        if is_remark(text) || !self.past_title && is_title(text) {
            return Ok(None);
        }
        self.past_title = true;
        match read_pieces(text).and_then(|pieces| self.names.resolve(pieces)) {
            Ok(assembly) => Ok(Some(AssemblyLine {
                line: self.line,
                assembly,
            })),
            Err(cause) => Err(FormatError::on_line(self.line, cause)),
        }
    }
}

impl Found {
    /// The solution as one line of JSON, with its `level` if it has one, and without a line end.
    ///
    /// # Panics
    /// If a piece is not one of `puzzle`'s.
    pub fn to_json_line(&self, puzzle: &Puzzle) -> String {
        #[derive(Serialize)]
        struct Line<'a, Pieces> {
            #[serde(flatten)]
            pieces: Pieces,
            #[serde(skip_serializing_if = "Option::is_none")]
            level: Option<&'a [u32]>,
        }
        let line = Line {
            pieces: self.solution.named(puzzle),
            level: self.level.as_deref(),
        };
        serde_json::to_string(&line).expect("names and numbers can always be written")
    }

    /// Nothing unless the line is a solution of `puzzle`.
    #[cfg(feature = "files")]
    pub(crate) fn from_json_line(puzzle: &Puzzle, line: &str) -> Option<Self> {
        let WrittenAssembly { pieces, level } = read_json(line).ok()?;
        let solution = Names::new(puzzle).resolve(pieces).ok()?.ok()?;
        puzzle
            .check(&solution)
            .is_ok()
            .then_some(Self { solution, level })
    }
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

fn is_title(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !line.contains(['|', '{', '[', '='])
}

fn read_pieces(line: &str) -> Result<Vec<WrittenPiece>, String> {
    if !line.starts_with(['{', '[']) {
        return Ok(vectors::read(line)?
            .into_iter()
            .map(|cells| WrittenPiece { name: None, cells })
            .collect());
    }
    if line.starts_with('[') {
        return Err(
            "a solution in JSON is an object on one line, {\"pieces\":[...]}, not a list".into(),
        );
    }
    Ok(read_json(line)?.pieces)
}

fn read_json(line: &str) -> Result<WrittenAssembly, String> {
    let written: WrittenAssembly = serde_json::from_str(line).map_err(|error| explain(&error))?;
    if !written
        .pieces
        .iter()
        .flat_map(|piece| &piece.cells)
        .all(|&cell| is_near(cell))
    {
        return Err(format!(
            "a coordinate is over the limit of {}",
            limits::COORDINATE
        ));
    }
    Ok(written)
}

fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    if error.is_eof() {
        "the JSON ends too soon: each solution must be whole on one line".into()
    } else if let Some(key) = message
        .strip_prefix("unknown field `")
        .and_then(|rest| rest.split('`').next())
    {
        let meant =
            closest(key, ["pieces", "level", "name", "cells"]).filter(|&meant| meant != key);
        let advice = meant.map_or(
            "a solution is {\"pieces\":[{\"name\":...,\"cells\":...}]}".into(),
            |meant| format!("did you mean \"{meant}\"?"),
        );
        format!("unknown key {}: {advice}", quoted(key))
    } else {
        let message = message.replace("expected i32", "expected a whole number");
        format!(
            "the JSON is wrong at column {}: {}",
            error.column(),
            message.chars().take(200).collect::<String>()
        )
    }
}

/// Finds which entry a written piece is, by its name or else by its shape.
#[derive(Debug)]
struct Names<'a> {
    puzzle: &'a Puzzle,
    entry_by_name: HashMap<&'a str, usize>,
    kinds_by_shape: HashMap<&'a [Cell], Vec<usize>>,
}

impl<'a> Names<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let entry_by_name = puzzle
            .pieces()
            .iter()
            .enumerate()
            .map(|(entry, piece)| (piece.name(), entry))
            .collect();
        let mut kinds_by_shape = HashMap::<_, Vec<_>>::new();
        for (index, kind) in puzzle.kinds().iter().enumerate() {
            for same_cells in kind.orientations.chunk_by(|a, b| a.cells == b.cells) {
                kinds_by_shape
                    .entry(same_cells[0].cells.as_slice())
                    .or_default()
                    .push(index);
            }
        }
        Self {
            puzzle,
            entry_by_name,
            kinds_by_shape,
        }
    }

    fn resolve(&self, written: Vec<WrittenPiece>) -> Result<Result<Solution, Faults>, String> {
        let mut solution = Solution::default();
        let has_unnamed = written.iter().any(|piece| piece.name.is_none());
        for (index, WrittenPiece { name, cells }) in written.into_iter().enumerate() {
            let entry = match &name {
                Some(name) => self.by_name(name, index),
                None => self.by_shape(&cells, index)?,
            };
            match entry {
                Ok(entry) => solution.pieces.push(Placed::new(entry, cells)),
                Err(fault) => return Ok(Err(fault.into())),
            }
        }
        if has_unnamed {
            self.puzzle.deal_names(&mut solution);
        }
        Ok(self.puzzle.check_partial(&solution).map(|()| solution))
    }

    fn by_name(&self, name: &str, index: usize) -> Result<usize, Fault> {
        let in_any_case = || {
            let mut alike = self
                .entry_by_name
                .iter()
                .filter(|(known, _)| known.eq_ignore_ascii_case(name));
            alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(_, entry)| entry)
        };
        let unknown = || {
            Fault::of_piece(
                FaultKind::UnknownPiece,
                index,
                format!("the puzzle has no piece named {}", quoted(name)),
            )
        };
        self.entry_by_name
            .get(name)
            .or_else(in_any_case)
            .copied()
            .ok_or_else(unknown)
    }

    fn by_shape(&self, cells: &[Cell], index: usize) -> Result<Result<usize, Fault>, String> {
        let shape = cells.iter().copied().collect::<Shape>().normalized();
        let entry = |kind: usize| self.puzzle.kinds()[kind].entries[0];
        let name = |kind| self.puzzle.pieces()[entry(kind)].name();
        match self
            .kinds_by_shape
            .get(shape.cells())
            .map_or(&[][..], Vec::as_slice)
        {
            [] => Ok(Err(Fault::of_piece(
                FaultKind::WrongShape,
                index,
                format!(
                    "piece {} has the shape of none of the puzzle's pieces",
                    index + 1
                ),
            ))),
            &[kind] => Ok(Ok(entry(kind))),
            &[first, second, ..] => Err(format!(
                "piece {} could be {} or {}: use JSON lines with names",
                index + 1,
                name(first),
                name(second)
            )),
        }
    }
}
