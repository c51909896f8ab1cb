//! Reads groups, commutators and conjugates, and writes them out as plain moves.

use std::ops::Range;

use super::amount::Amount;
use super::parser::Parser;
use crate::ParseErrorKind::{Ambiguous, Limit, Syntax};
use crate::{Face, Layers, Move, NoteKind, ParseError, limits};

impl Parser<'_> {
    /// The `3` of `3(R U)` or `3*(R U)`.
    pub(super) fn leading_repeat(&mut self) -> Option<usize> {
        let mut ahead = self.cursor;
        let times = ahead.number()?;
        if ahead.eat("x") || ahead.eat_after_blanks("*") {
            ahead.skip_blanks();
        }
        if !ahead.is_at("([{") {
            return None;
        }
        self.cursor = ahead;
        Some(times)
    }

    /// Reads from an opening bracket to the end of the amount after the closing one.
    pub(super) fn group(&mut self, start: usize, leading_times: usize) -> Result<(), ParseError> {
        let first = self.moves.len();
        let is_square = self.cursor.is_at("[");
        self.brackets()?;
        self.doubt_times_sign(start)?;
        let mut amount = self.amount(start)?;
        amount.times = amount.times.saturating_mul(leading_times);
        if amount == Amount::ONCE {
            self.style.has_idle_brackets |= !is_square;
            return Ok(());
        }
        self.repeat(first, amount, start)
    }

    fn brackets(&mut self) -> Result<(), ParseError> {
        let open_at = self.cursor.at;
        let opener = self.cursor.take().unwrap_or('(');
        let opening = self.cursor.since(open_at);
        self.descend(open_at)?;
        if opener == '[' {
            self.refuse_old_rotation(open_at)?;
            self.square(open_at, false)?;
        } else if self.sequence(false)? == 1 {
            self.notes.add(NoteKind::OtherMeaning, || {
                "a comma in round brackets only separates moves; a commutator is written `[A, B]`"
                    .to_owned()
            });
        }
        self.depth -= 1;

        let closer = match opener {
            '(' => ')',
            '{' => '}',
            _ => ']',
        };
        let close_at = self.cursor.at;
        match self.cursor.take() {
            Some(found) if found == closer => Ok(()),
            Some(found) => {
                let message =
                    format!("this `{found}` stands where `{closer}` should close the `{opener}`");
                Err(self.cursor.error(Syntax, close_at, message))
            }
            None => {
                let message = format!("this `{opener}` is never closed");
                Err(ParseError::new(Syntax, opening, message))
            }
        }
    }

    fn descend(&mut self, start: usize) -> Result<(), ParseError> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let limit = limits::NESTING;
            let message = format!("brackets are nested deeper than the limit of {limit}");
            return Err(self.cursor.error(Limit, start, message));
        }
        Ok(())
    }

    /// The inside of `[A]`, `[A, B]`, `[A/B]`, `[A: B]` or `[A: B, C]`.
    fn square(&mut self, start: usize, in_commutator: bool) -> Result<(), ParseError> {
        let spent_before = self.spent;
        let first = self.moves.len();
        self.sequence(true)?;
        let left = first..self.moves.len();
        let spent_between = self.spent;

        let sign_at = self.cursor.at;
        let Some(sign @ (',' | ':' | '/')) = self.cursor.peek() else {
            return Ok(());
        };
        self.cursor.advance();
        let sign_span = self.cursor.since(sign_at);
        let is_commutator = sign != ':';
        if in_commutator && is_commutator {
            let message = "a commutator `[A, B]` or `[A/B]` has only one comma or slash; \
                           a plain list of moves needs no brackets";
            return Err(ParseError::new(Ambiguous, sign_span, message));
        }

        self.descend(sign_at)?;
        self.square(start, is_commutator)?;
        self.depth -= 1;
        let right = left.end..self.moves.len();
        if spent_before == spent_between || spent_between == self.spent {
            let message = format!("this `{sign}` needs moves on both sides");
            return Err(ParseError::new(Syntax, sign_span, message));
        }
        match sign {
            ':' => self.undo(left, start),
            ',' => {
                self.undo(left, start)?;
                self.undo(right, start)
            }
            // The slash commutator is A B A2 B' A.
            _ => {
                self.redo_twice(left.clone(), start)?;
                self.undo(right, start)?;
                self.redo(left, start)
            }
        }
    }

    /// Lists of blindfold algorithms leave out the outer brackets: `U: [R, D]`.
    pub(super) fn bare_conjugate(&mut self) -> Result<(), ParseError> {
        let colon = self.cursor.at;
        let setup = self.line_start..self.moves.len();
        self.cursor.advance();
        let message = "this colon could end a label or the setup of a conjugate";
        let doubt = self.cursor.error(Ambiguous, colon, message);
        let doubt = doubt.with_readings(["[A: B]", "B // label"]);
        let has_inverse = self
            .on_inverse
            .last()
            .is_some_and(|part| part.end > setup.start);
        self.cursor.skip_blanks();
        if setup.is_empty() || has_inverse || !self.cursor.is_at("[") {
            return Err(doubt);
        }
        if self.style.runs_together && !self.style.has_more_than_letters {
            self.notes.add(NoteKind::OtherMeaning, || {
                "the letters before the colon are read as setup moves, not as a label".to_owned()
            });
        }
        self.group(self.cursor.at, 1)?;
        if !self.cursor.is_at_line_end() {
            return Err(doubt);
        }
        self.undo(setup, colon)
    }

    /// Reads `^(R U)`, the moves that a fewest-moves solver found on the inverse scramble.
    pub(super) fn inverse_group(&mut self) -> Result<(), ParseError> {
        let start = self.cursor.at;
        let first = self.moves.len();
        self.cursor.advance();
        if self.depth > 0 {
            let message = "moves on the inverse, `^( )`, cannot stand inside other brackets";
            return Err(self.cursor.error(Syntax, start, message));
        }
        self.group(start, 1)?;
        self.style.has_more_than_letters = true;
        self.on_inverse.push(first..self.moves.len());
        Ok(())
    }

    /// Appends some earlier moves.
    fn redo(&mut self, earlier: Range<usize>, start: usize) -> Result<(), ParseError> {
        self.spend(earlier.len(), start)?;
        self.style.has_more_than_letters = true;
        self.moves.extend_from_within(earlier);
        Ok(())
    }

    fn redo_twice(&mut self, earlier: Range<usize>, start: usize) -> Result<(), ParseError> {
        if let [turn] = self.moves[earlier.clone()] {
            let quarters = 2 * i32::from(turn.turns());
            self.moves
                .extend(Move::new(turn.face(), turn.layers(), quarters));
            return self.spend(1, start);
        }
        self.redo(earlier.clone(), start)?;
        self.redo(earlier, start)
    }

    /// Appends the inverse of some earlier moves.
    fn undo(&mut self, earlier: Range<usize>, start: usize) -> Result<(), ParseError> {
        let first = self.moves.len();
        self.redo(earlier, start)?;
        invert(&mut self.moves[first..]);
        Ok(())
    }

    /// Applies an amount to the moves from `first` on.
    fn repeat(&mut self, first: usize, amount: Amount, start: usize) -> Result<(), ParseError> {
        let once = first..self.moves.len();
        self.spend(
            once.len().saturating_mul(amount.times.saturating_sub(1)),
            start,
        )?;
        self.style.has_more_than_letters = true;
        if amount.is_reversed {
            invert(&mut self.moves[first..]);
        }
        if amount.times == 0 {
            self.note(NoteKind::Amount, start, |typed| {
                format!("`{typed}` comes to no move")
            });
            self.moves.truncate(first);
        } else if !once.is_empty() {
            for _ in 1..amount.times {
                self.moves.extend_from_within(once.clone());
            }
        }
        Ok(())
    }

    /// After a group, `x2` is a rotation to some writers and "twice" to others.
    fn doubt_times_sign(&mut self, start: usize) -> Result<(), ParseError> {
        let is_apart = self.cursor.is_at(" ");
        let mut ahead = self.cursor;
        if !ahead.eat_after_blanks("xX") {
            return Ok(());
        }
        let Some(times) = ahead.number() else {
            return Ok(());
        };
        if times == 2 && is_apart || ahead.is_at("'") {
            self.note(NoteKind::OtherMeaning, start, |group| {
                format!(
                    "`x{times}` after a group is read as a rotation; a repeat is `{group}{times}`"
                )
            });
            return Ok(());
        }
        let group = self.cursor.typed(start);
        let rotation = ["", " x", " x2", " x'"][times % 4];
        let message = format!("`x{times}` could be a repeat or a rotation");
        let error = ahead.error(Ambiguous, self.cursor.at, message);
        Err(error.with_readings([format!("{group}{times}"), format!("{group}{rotation}")]))
    }

    /// Older regulations wrote rotations as `[r]`, `[u']` and `[f2]`.
    fn refuse_old_rotation(&self, start: usize) -> Result<(), ParseError> {
        let mut ahead = self.cursor;
        let Some(letter @ 'a'..='z') = ahead.take() else {
            return Ok(());
        };
        let mut quarters = if ahead.eat("2") { 2 } else { 1 };
        if ahead.eat("'") {
            quarters = -quarters;
        }
        let inside = ahead.typed(self.cursor.at);
        if let Some(face) = Face::from_letter(letter.to_ascii_uppercase())
            && let Some(rotation) = Move::new(face, Layers::All, quarters)
            && ahead.eat("]")
        {
            let message =
                format!("`[{inside}]` is a rotation in older notation, or else a move in brackets");
            let error = ahead.error(Ambiguous, start, message);
            return Err(error.with_readings([rotation.to_string(), inside]));
        }
        Ok(())
    }
}

fn invert(moves: &mut [Move]) {
    moves.reverse();
    for turn in moves {
        *turn = turn.inverse();
    }
}
