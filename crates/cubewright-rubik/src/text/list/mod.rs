//! Reads a file of cubes, one on each line.

mod cells;
mod table;
#[cfg(test)]
mod tests;

use super::diagnostics::{Notes, excerpt, is_space};
use super::notation::{is_mostly_moves, note_comment};
use crate::ParseErrorKind::{Count, Syntax};
use crate::{
    Face, FaceOrder, Moves, Notation, Note, NoteKind, ParseError, Parsed, Size, Stickers,
    TypedCube, limits,
};
use cells::{SEPARATORS, Splitter};
use table::Header;

/// Reads a list of scrambles or of states, line by line. The list may be numbered, or be a CSV or TSV
/// table with other columns. Each line is answered at once, so the list may come through a pipe.
///
/// ```
/// use cubewright_rubik::{CubeList, ListLine, Notation, TypedCube};
///
/// let mut list = CubeList::of_scrambles(Notation::default());
/// assert!(matches!(list.read("No,Scramble,Time"), ListLine::Skipped(_)));
/// let ListLine::Cube(cube) = list.read("1,R U F,14.02") else { panic!() };
/// assert_eq!(cube.value, TypedCube::Moves("R U F".parse()?));
/// # Ok::<(), cubewright_rubik::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CubeList {
    notation: Notation,
    /// `None` in a list of scrambles.
    face_order: Option<FaceOrder>,
    splitter: Splitter,
    header: Option<Header>,
    /// Whether any line so far was more than a comment or a title.
    has_begun: bool,
    /// Whether the last cube had a number before it, so that `E2` is one too.
    is_numbered: bool,
}

/// What one line of a [`CubeList`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListLine {
    /// Nothing, or only empty cells.
    Blank,
    /// A comment, a title or a header row.
    Skipped(Vec<Note>),
    /// A cube, which is not yet [checked](TypedCube::check).
    Cube(Parsed<TypedCube>),
    /// Text that stands where a cube should. The error's span counts from the start of the line.
    Unreadable(ParseError),
}

type Read = Result<Parsed<TypedCube>, ParseError>;

impl CubeList {
    /// For a list whose cubes are given as moves.
    pub fn of_scrambles(notation: Notation) -> CubeList {
        CubeList {
            notation,
            face_order: None,
            splitter: Splitter::new(),
            header: None,
            has_begun: false,
            is_numbered: false,
        }
    }

    /// For a list whose cubes are given as stickers.
    pub fn of_states(size: Size, face_order: FaceOrder) -> CubeList {
        CubeList {
            face_order: Some(face_order),
            ..CubeList::of_scrambles(Notation::new(size))
        }
    }

    /// Reads the next line, which has no line end.
    pub fn read(&mut self, line: &str) -> ListLine {
        if let Err(error) = ParseError::refuse_longer(line, limits::MOVES_BYTES, "the line takes") {
            return ListLine::Unreadable(error);
        }
        if line
            .chars()
            .all(|symbol| is_space(symbol) || SEPARATORS.contains(&symbol))
        {
            return ListLine::Blank;
        }
        let is_heading = Notation::is_heading(line) && !self.is_state_with_hashes(line);
        if (is_heading || !self.has_begun)
            && let Some(skipped) = self.header_row(line)
        {
            return skipped;
        }
        if is_heading {
            let mut notes = Notes::default();
            note_comment(&mut notes, line, self.notation);
            return ListLine::Skipped(notes.into_vec());
        }
        let read = self.cube(line).and_then(|cube| refuse_no_moves(cube, line));
        let error = match read {
            Ok(cube) => {
                self.has_begun = true;
                self.is_numbered =
                    has_note(&cube, NoteKind::Timer) || has_note(&cube, NoteKind::Column);
                return ListLine::Cube(cube);
            }
            Err(error) => error,
        };
        // Files are often joined, each with its own title and header.
        if let Some(skipped) = self.bare_label(line).or_else(|| self.header_row(line)) {
            return skipped;
        }
        // Any other title cannot be told from a mistyped cube, and to skip that would put every
        // answer beside the wrong one.
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first && self.may_be_title(line, &error) {
            return ListLine::Unreadable(
                error.with_advice("if this line is a title, begin it with #"),
            );
        }
        ListLine::Unreadable(error)
    }

    /// A state may be written with `#` as one of its symbols, or in colours such as `#ff0000`.
    fn is_state_with_hashes(&self, line: &str) -> bool {
        let size = self.notation.size;
        let hashes = line.matches('#').count();
        let Some(face_order) = self.face_order.filter(|_| hashes > 1) else {
            return false;
        };
        let Ok(read) = Stickers::parse(line, size, face_order) else {
            return false;
        };
        let stickers = read.value;
        let is_symbol = Face::ALL.iter().any(|&face| stickers.name(face) == "#");
        let has_six_colours = Face::ALL
            .iter()
            .all(|&face| stickers.colours().contains(&Some(face)));
        has_six_colours && (is_symbol || hashes == size.stickers())
    }

    /// Whether a line that failed is words, rather than moves or stickers with a slip among them.
    fn may_be_title(&self, line: &str, error: &ParseError) -> bool {
        if !matches!(error.kind(), Syntax | Count) || !error.readings().is_empty() {
            return false;
        }
        match self.face_order {
            Some(_) => line.len() < self.notation.size.stickers() * 3 / 4,
            None => {
                line[..error.span().start].trim().is_empty()
                    && !is_mostly_moves(line, self.notation)
            }
        }
    }

    /// A label with nothing after it, such as `Scrambles:`.
    fn bare_label(&self, line: &str) -> Option<ListLine> {
        if !line.contains([':', '：']) {
            return None;
        }
        let read = Moves::parse(line, &self.notation).ok()?;
        if !has_note(&read, NoteKind::Label) || !has_note(&read, NoteKind::NoMoves) {
            return None;
        }
        let labels = read
            .notes
            .into_iter()
            .filter(|note| note.kind() == NoteKind::Label);
        Some(ListLine::Skipped(labels.collect()))
    }

    fn cube(&mut self, line: &str) -> Read {
        if let Some(read) = self.row(line) {
            return read;
        }
        let start = self.number_end(line);
        let read = self
            .parse(&line[start..])
            .map_err(|error| error.shifted(start))?;
        if start == 0 {
            return Ok(read);
        }
        Ok(noted(read, NoteKind::Timer, || {
            format!("numbers such as `{}` are left out", excerpt(&line[..start]))
        }))
    }

    fn parse(&self, text: &str) -> Read {
        Ok(match self.face_order {
            Some(order) => Stickers::parse(text, self.notation.size, order)?.map(TypedCube::State),
            None => Moves::parse(text, &self.notation)?.map(TypedCube::Moves),
        })
    }

    /// Where the number before a cube ends, or 0. In a list even `3 R U` is numbered.
    fn number_end(&self, line: &str) -> usize {
        let text = line.trim_start_matches(is_space);
        let is_extra = self.is_numbered && text.starts_with('E');
        let digits = &text[usize::from(is_extra)..];
        let after = digits.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        if after.len() == digits.len() {
            return 0;
        }
        let rest = if self.face_order.is_none() {
            // The reader of moves knows `3.` itself, and `3 (R U)` may be a repeat.
            let is_move = |rest: &&str| rest.trim_start().starts_with(char::is_alphabetic);
            after.strip_prefix(is_space).filter(is_move)
        } else if after.contains(|symbol: char| symbol.is_ascii_digit()) {
            // The stickers may be digits too.
            after.strip_prefix(". ").or(after.strip_prefix(") "))
        } else {
            after.strip_prefix(|symbol| is_space(symbol) || ".):,;".contains(symbol))
        };
        line.len() - rest.unwrap_or(line).len()
    }
}

/// A line with only a number or a time is no solved cube.
fn refuse_no_moves(cube: Parsed<TypedCube>, line: &str) -> Read {
    match cube
        .notes
        .iter()
        .find(|note| note.kind() == NoteKind::NoMoves)
    {
        Some(note) => Err(ParseError::new(Syntax, 0..line.len(), note.to_string())),
        None => Ok(cube),
    }
}

fn has_note<T>(read: &Parsed<T>, kind: NoteKind) -> bool {
    read.notes.iter().any(|note| note.kind() == kind)
}

fn noted<T>(read: Parsed<T>, kind: NoteKind, message: impl FnOnce() -> String) -> Parsed<T> {
    let mut notes = Notes::default();
    notes.add(kind, message);
    notes.extend(read.notes);
    notes.with(read.value)
}
