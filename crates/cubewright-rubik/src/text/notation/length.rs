//! Reads the lengths that people write after moves, and holds the moves to them.

use cubewright_text::counted;

use super::cursor::Cursor;
use super::parser::Parser;
use crate::ParseErrorKind::Count;
use crate::{Layers, Move, NoteKind, ParseError};

/// A note gives the length in a few ways at most.
const MOST_LENGTHS: usize = 8;

/// One length in a note, such as `20f`.
#[derive(Clone, Copy)]
struct Length {
    number: usize,
    unit: Unit,
}

/// How a length is counted.
#[derive(Clone, Copy)]
enum Unit {
    Unnamed,
    FaceTurns,
    QuarterTurns,
    SliceTurns,
    Executed,
}

impl Parser<'_> {
    /// Steps over `(20f)`, `(18f*, 24q)` or `(20 moves)` at the end of a line. The length is that of
    /// the line or of the whole text so far.
    pub(super) fn length_note(&mut self) -> Result<bool, ParseError> {
        let start = self.cursor.at;
        let Some(lengths) = self.lengths() else {
            return Ok(false);
        };
        let typed = self.cursor.typed(start);
        let depth = lengths[0].number;
        let is_also_move = typed == format!("({depth}f)") && self.is_inner_layer(depth);
        let misfit = |moves: &[Move]| lengths.iter().find(|length| !length.fits(moves));

        let line_start = std::mem::replace(&mut self.line_start, self.moves.len());
        if misfit(&self.moves[line_start..]).is_some() {
            if let Some(length) = misfit(&self.moves) {
                let found = length.unit.count(&self.moves);
                let message = format!(
                    "the length note `{typed}` does not match the moves before it, which count {found}"
                );
                let error = self.cursor.error(Count, start, message);
                if is_also_move {
                    return Err(error.with_readings([format!("({found}f)"), format!("{depth}Fw")]));
                }
                return Err(error);
            }
            // Counting is work like any other, and a text may have a note on each of many lines.
            self.spend(self.moves.len() / 64, start)?;
        }
        if is_also_move {
            self.notes.add(NoteKind::Length, || {
                format!("`{typed}` is read as the length, not as the move `{depth}Fw`")
            });
        }
        Ok(true)
    }

    /// Steps over a length note, if the cursor is at one. It has at least one length.
    fn lengths(&mut self) -> Option<Vec<Length>> {
        let mut ahead = self.cursor;
        ahead.advance();
        let mut lengths = Vec::new();
        while !ahead.eat(")") {
            let number = ahead.number()?;
            ahead.skip_blanks();
            let name = ahead.eat_while(|symbol| symbol.is_ascii_alphabetic());
            let is_move = name == "F" && self.is_inner_layer(number);
            if is_move || lengths.len() == MOST_LENGTHS {
                return None;
            }
            let unit = Unit::named(name)?;
            lengths.push(Length { number, unit });
            ahead.eat_while(|symbol| "*, /".contains(symbol));
        }
        if lengths.is_empty() || !ahead.is_at_line_end() {
            return None;
        }
        self.cursor = ahead;
        Some(lengths)
    }

    fn is_inner_layer(&self, depth: usize) -> bool {
        (2..self.notation.size.get()).contains(&depth)
    }

    /// Steps over `(4/9)` or `(4-1/8)`: the moves of one step of a fewest-moves solution, and of all so far.
    /// Writers allow for cancelled moves in different ways, so a misfit is no error.
    pub(super) fn step_count(&mut self) -> bool {
        let start = self.cursor.at;
        let Some((number, end)) = step_count_at(self.cursor) else {
            return false;
        };
        self.cursor = end;
        self.style.is_fewest_moves = true;
        let line_start = std::mem::replace(&mut self.line_start, self.moves.len());
        let step = &self.moves[line_start..];
        let unit = Unit::Unnamed;
        if !(Length { number, unit }).fits(step) {
            let found = counted(step.len(), "move");
            self.note(NoteKind::Length, start, |typed| {
                format!("the count `{typed}` is left out, but its step has {found}")
            });
        }
        true
    }
}

pub(super) fn has_step_count(text: &str) -> bool {
    let mut brackets = text.match_indices('(');
    brackets.any(|(at, _)| step_count_at(Cursor { text, at }).is_some())
}

/// The first number of the step count that begins here, and the place after it.
fn step_count_at(mut cursor: Cursor<'_>) -> Option<(usize, Cursor<'_>)> {
    cursor.advance();
    let written = cursor.number()?;
    if cursor.eat("+-") {
        cursor.number()?;
    }
    if !cursor.eat_after_blanks("/") {
        return None;
    }
    cursor.skip_blanks();
    cursor.number()?;
    cursor.eat(")").then_some((written, cursor))
}

impl Length {
    /// Writers differ on whether slices and rotations count, so the plain number of moves also fits.
    fn fits(self, moves: &[Move]) -> bool {
        let units: &[Unit] = match self.unit {
            Unit::Unnamed => &[Unit::Executed, Unit::FaceTurns, Unit::SliceTurns],
            Unit::QuarterTurns => &[Unit::QuarterTurns],
            unit => &[Unit::Executed, unit],
        };
        units.iter().any(|unit| unit.count(moves) == self.number)
    }
}

impl Unit {
    fn named(name: &str) -> Option<Unit> {
        match name.to_ascii_lowercase().as_str() {
            "" | "move" | "moves" | "turn" | "turns" => Some(Unit::Unnamed),
            "f" | "h" | "ftm" | "htm" | "obtm" => Some(Unit::FaceTurns),
            "q" | "qtm" => Some(Unit::QuarterTurns),
            "s" | "stm" => Some(Unit::SliceTurns),
            "e" | "etm" => Some(Unit::Executed),
            _ => None,
        }
    }

    fn count(self, moves: &[Move]) -> usize {
        let cost = |turn: &Move| {
            let outer_turns = match turn.layers() {
                Layers::All => 0,
                Layers::Outer(_) => 1,
                Layers::Inner(_) | Layers::Middle => 2,
            };
            match self {
                Unit::QuarterTurns if turn.turns() == 2 => 2 * outer_turns,
                Unit::QuarterTurns | Unit::FaceTurns => outer_turns,
                Unit::SliceTurns => outer_turns.min(1),
                Unit::Unnamed | Unit::Executed => 1,
            }
        };
        moves.iter().map(cost).sum()
    }
}
