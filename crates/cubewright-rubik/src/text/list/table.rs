//! Finds the cube in a row of a table: by the header if there is one, or else by the look of the cells.

use cubewright_text::counted;

use super::cells::{SEPARATORS, is_extra_number, is_figures};
use super::{CubeList, ListLine, Read, noted};
use crate::ParseErrorKind::{Ambiguous, Syntax};
use crate::text::diagnostics::{Notes, excerpt};
use crate::text::notation::{is_mostly_moves, words};
use crate::text::parse::plain_state;
use crate::{NoteKind, ParseError};

/// What a header row may call the column of cubes, the surest first.
const SCRAMBLE_COLUMNS: [&str; 4] = ["scramble", "algorithm", "alg", "sequence"];
const STATE_COLUMNS: [&str; 4] = ["state", "facelet", "sticker", "cube"];

/// What a header row has said of the rows below it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    separator: char,
    columns: usize,
    cube_column: usize,
}

impl CubeList {
    /// Takes in a row of names. One of them must name the column of cubes, except at the top of a file.
    pub(super) fn header_row(&mut self, line: &str) -> Option<ListLine> {
        let separator = SEPARATORS.into_iter().find(|&sign| line.contains(sign));
        let separator = separator.unwrap_or(',');
        let cells = self.splitter.cells(line, separator);
        // `#` alone heads a column of numbers.
        let is_comment = cells.first()?.starts_with(['#', '/']) && cells[0] != "#";
        let is_data =
            |cell: &String| is_figures(cell) || is_extra_number(cell) || self.is_like_cube(cell);
        if is_comment || cells.iter().any(is_data) {
            return None;
        }
        let cube_column = self.cube_column(&cells);
        if cube_column.is_none() && (self.has_begun || !self.is_row_of_names(line, &cells)) {
            return None;
        }
        self.header = None;
        if let Some(cube_column) = cube_column
            && cells.len() > 1
        {
            self.header = Some(Header {
                separator,
                columns: cells.len(),
                cube_column,
            });
        }
        self.has_begun = true;
        let mut notes = Notes::default();
        notes.add(NoteKind::Label, || {
            format!("`{}` is left out as a header", excerpt(line))
        });
        Some(ListLine::Skipped(notes.into_vec()))
    }

    fn cube_column(&self, header: &[String]) -> Option<usize> {
        let names = match self.face_order {
            Some(_) => STATE_COLUMNS,
            None => SCRAMBLE_COLUMNS,
        };
        let column = |name| {
            header
                .iter()
                .position(|cell| cell.to_lowercase().trim_end_matches('s') == name)
        };
        names.into_iter().find_map(column)
    }

    fn is_row_of_names(&self, line: &str, cells: &[String]) -> bool {
        // A state in colour words is a row of names too.
        let may_be_state = self.face_order.is_some() && line.len() >= self.notation.size.stickers();
        let names = cells.iter().filter(|cell| self.is_name(cell)).count();
        !may_be_state && names > 1 && 2 * names > cells.len()
    }

    /// Whether a cell is a word or two, such as a person's name, and could not be mistyped moves.
    fn is_name(&self, cell: &str) -> bool {
        let is_word = |word: &str| {
            let is_capitalised = word.len() > 2 && word.starts_with(char::is_uppercase);
            !is_mostly_moves(word, self.notation) && (is_capitalised || self.parse(word).is_err())
        };
        let is_plain = |symbol: char| symbol.is_alphanumeric() || " ._-".contains(symbol);
        cell.len() > 1
            && cell.chars().all(is_plain)
            && (1..=3).contains(&words(cell).count())
            && words(cell).all(is_word)
    }

    fn is_like_cube(&self, cell: &str) -> bool {
        match self.face_order {
            Some(order) => plain_state(cell, self.notation.size, order).is_some(),
            None => {
                !is_figures(cell) && (cell.contains("://") || is_mostly_moves(cell, self.notation))
            }
        }
    }

    /// The cube in a row. `None` if the line is no row: the same signs also stand between moves and
    /// between stickers.
    pub(super) fn row(&mut self, line: &str) -> Option<Read> {
        if let Some(header) = self.header
            && line.contains(header.separator)
        {
            return Some(self.row_under(header, line));
        }
        let mut separators = SEPARATORS.into_iter().filter(|&sign| line.contains(sign));
        separators.find_map(|separator| self.row_without_header(line, separator))
    }

    fn row_under(&mut self, header: Header, line: &str) -> Read {
        let Header {
            separator,
            columns,
            cube_column,
        } = header;
        let cells = self.splitter.cells(line, separator);
        if cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
            let found = counted(cells.len(), "cell");
            let message = format!(
                "this row has {found} and the header {columns}; a cell with {separator:?} in it needs quotes"
            );
            return Err(ParseError::new(Ambiguous, 0..line.len(), message));
        }
        match cells.get(cube_column) {
            Some(cell) if !cell.is_empty() => self.cell(line, cell),
            _ => {
                let column = cube_column + 1;
                let message = format!(
                    "this row has nothing in column {column}, where the header has the cubes"
                );
                Err(ParseError::new(Syntax, 0..line.len(), message))
            }
        }
    }

    fn row_without_header(&mut self, line: &str, separator: char) -> Option<Read> {
        let cells = self.splitter.cells(line, separator);
        let mut filled: Vec<&str> = cells.iter().map(String::as_str).collect();
        filled.retain(|cell| !cell.is_empty());
        let [first, second, ..] = filled[..] else {
            return None;
        };
        let is_extra = is_extra_number(first) && (self.is_numbered || words(second).count() > 1);
        let is_numbered = is_extra || is_figures(first);
        if is_extra {
            filled.remove(0);
        }
        let mut cubes = filled.clone();
        cubes.retain(|cell| self.is_like_cube(cell));
        filled.retain(|cell| !is_figures(cell));

        let is_of_states = self.face_order.is_some();
        let cell = match (&cubes[..], &filled[..]) {
            (&[cube], _) if is_numbered || is_of_states || self.is_name(first) => cube,
            // Among figures, the only text is the cube, even if it is mistyped.
            (&[cube], &[_]) => cube,
            (&[], &[text]) if is_numbered && (!is_of_states || text.len() > line.len() / 3) => text,
            // A row of csTimer's, with moves in its comment.
            (&[_, cube], _) if cells.len() > 4 && cube == cells[3] && is_figures(&cells[4]) => cube,
            (&[_, _, ..], _) => return self.several_cubes(line, &cubes, is_numbered, separator),
            _ => return None,
        };
        let note = || {
            format!(
                "the cube is taken from the cell `{}`, and the other cells are left out",
                excerpt(cell)
            )
        };
        Some(
            self.cell(line, cell)
                .map(|read| noted(read, NoteKind::Column, note)),
        )
    }

    fn several_cubes(
        &self,
        line: &str,
        cubes: &[&str],
        is_numbered: bool,
        separator: char,
    ) -> Option<Read> {
        let sequences = cubes.iter().filter(|cell| words(cell).count() > 1).count();
        let is_table = is_numbered && (sequences > 1 || self.parse(line).is_err());
        if is_table || self.face_order.is_some() {
            let message = format!(
                "{} cells of this row could each be the cube; a header row can say which, \
                 and a cube with {separator:?} in it needs quotes",
                cubes.len()
            );
            return Some(Err(ParseError::new(Ambiguous, 0..line.len(), message)));
        }
        if sequences < 2 || separator == ',' {
            return None;
        }
        let note = || {
            format!(
                "the moves on both sides of {separator:?} are read as one sequence, not as columns"
            )
        };
        Some(
            self.parse(line)
                .map(|read| noted(read, NoteKind::Column, note)),
        )
    }

    fn cell(&self, line: &str, cell: &str) -> Read {
        self.parse(cell).map_err(|error| match line.find(cell) {
            Some(start) => error.shifted(start),
            None => error.within("the cube's cell", 0..line.len()),
        })
    }
}
