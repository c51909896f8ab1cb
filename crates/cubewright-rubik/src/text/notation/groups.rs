//! Reads sequences, groups, commutators and conjugates, and writes them out as plain moves.

use super::cursor::Cursor;
use super::margins;
use super::turn::Amount;
use crate::ParseErrorKind::{Ambiguous, Limit, Syntax};
use crate::text::diagnostics::{Notes, excerpt};
use crate::{Face, Move, Moves, Notation, NoteKind, ParseError, Parsed, limits};

/// Every group is the tail of the one list `moves` while it is read, and is expanded in place.
pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub notation: Notation,
    pub moves: Vec<Move>,
    pub notes: Notes,
    /// The moves written out so far, those that a repeat of 0 took back included: it bounds the work.
    spent: usize,
    depth: usize,
    /// How many moves came before the current line.
    pub line_start: usize,
    pub numbered_lines: usize,
    /// Whether every move was a face letter and nothing more, as in a state.
    pub only_letters: bool,
    pub run_together: bool,
    pub seen_capital: bool,
    pub lowercase_wide: Option<Face>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, notation: Notation) -> Parser<'a> {
        Parser {
            cursor: Cursor { text, at: 0 },
            notation,
            moves: Vec::new(),
            notes: Notes::default(),
            spent: 0,
            depth: 0,
            line_start: 0,
            numbered_lines: 0,
            only_letters: true,
            run_together: false,
            seen_capital: false,
            lowercase_wide: None,
        }
    }

    pub fn read(&mut self) -> Result<(), ParseError> {
        let whole = self.cursor.text;
        for part in margins::unquoted(whole) {
            self.cursor = Cursor {
                text: &whole[..part.end],
                at: part.start,
            };
            self.line_opening()?;
            self.sequence(false)?;
            if let Some(closer) = self.cursor.peek() {
                let start = self.cursor.at;
                self.cursor.advance();
                return Err(self.cursor.error(
                    Syntax,
                    start,
                    format!("this `{closer}` closes no bracket"),
                ));
            }
        }
        Ok(())
    }

    /// If the text was nothing but face letters, whether they all stood apart.
    pub fn bare_letters(&self) -> Option<bool> {
        self.only_letters.then_some(!self.run_together)
    }

    pub fn finish(mut self) -> Parsed<Moves> {
        if let Some(face) = self.lowercase_wide.filter(|_| !self.seen_capital) {
            let letter = face.letter();
            let small = face.letter().to_ascii_lowercase();
            let message =
                || format!("lower-case letters are read as wide turns: `{small}` is `{letter}w`");
            self.notes.add(NoteKind::LowercaseWide, message);
        }
        self.notes.with(self.moves.into())
    }

    /// Counts moves against the limit, before the memory for them is taken.
    pub fn spend(&mut self, moves: usize, start: usize) -> Result<(), ParseError> {
        self.spent = self.spent.saturating_add(moves);
        if self.spent > limits::MOVES {
            let message = format!(
                "written out, this makes more than the limit of {} moves",
                limits::MOVES
            );
            return Err(self.cursor.error(Limit, start, message));
        }
        Ok(())
    }

    /// Reads up to a closing bracket or the end, or within square brackets up to a comma or colon.
    /// Returns the number of commas passed.
    fn sequence(&mut self, in_square: bool) -> Result<usize, ParseError> {
        let mut commas = 0;
        while let Some(symbol) = self.cursor.peek() {
            let start = self.cursor.at;
            match symbol {
                ')' | ']' | '}' => break,
                ',' | ':' if in_square => break,
                '\n' => {
                    self.cursor.advance();
                    if self.depth == 0 {
                        self.line_opening()?;
                    }
                }
                ' ' | ',' | ';' | '_' => {
                    commas += usize::from(symbol == ',');
                    self.cursor.advance();
                }
                '/' | '#' if self.comment()? => {}
                '-' | '.' | '·' | '•' | '…' | '|' | '/' | '↑' | '↓' | '→' => self.mark(),
                ':' if self.depth == 0 => self.bare_conjugate()?,
                '@' | '0'..='9' if self.timestamp() => {}
                '(' if self.depth == 0 && self.length_note()? => {}
                '(' | '[' | '{' => self.group(start, 1)?,
                '0'..='9' => match self.leading_repeat() {
                    Some(times) => self.group(start, times)?,
                    None => self.turn()?,
                },
                _ => self.turn()?,
            }
        }
        Ok(commas)
    }

    fn comment(&mut self) -> Result<bool, ParseError> {
        let start = self.cursor.at;
        let rest = self.cursor.rest();
        if let Some(inside) = rest.strip_prefix("/*") {
            let unclosed = || {
                ParseError::new(
                    Syntax,
                    start..start + 2,
                    "this comment is never closed by `*/`",
                )
            };
            self.cursor.at += inside.find("*/").ok_or_else(unclosed)? + 4;
        } else if self.cursor.peek() == Some('#') || self.cursor.peek_second() == Some('/') {
            self.cursor.at += self.cursor.line().len();
        }
        Ok(self.cursor.at != start)
    }

    fn mark(&mut self) {
        let start = self.cursor.at;
        if self.cursor.eat("-") {
            self.cursor.eat(">");
        } else {
            self.cursor.advance();
        }
        let cursor = self.cursor;
        self.notes.add(NoteKind::Mark, || {
            format!("`{}` is read as a pause, not a move", cursor.typed(start))
        });
    }

    /// The `3` of `3(R U)` or `3*(R U)`.
    fn leading_repeat(&mut self) -> Option<usize> {
        let mut ahead = self.cursor;
        let times = ahead.number()?;
        let mut sign = ahead;
        sign.skip_blanks();
        if ahead.eat("x") || sign.eat("*") {
            ahead.at = ahead.at.max(sign.at);
            ahead.skip_blanks();
        }
        matches!(ahead.peek(), Some('(' | '[' | '{')).then(|| {
            self.cursor = ahead;
            times
        })
    }

    fn group(&mut self, start: usize, leading_times: usize) -> Result<(), ParseError> {
        let first = self.moves.len();
        let open_at = self.cursor.at;
        let opener = self.cursor.peek().unwrap_or('(');
        self.cursor.advance();
        let opening = self.cursor.since(open_at);
        self.descend(open_at)?;
        let closer = match opener {
            '(' => ')',
            '{' => '}',
            _ => ']',
        };
        if opener == '[' {
            self.refuse_old_rotation(open_at)?;
            self.square(open_at, false)?;
        } else if self.sequence(false)? == 1 {
            let message =
                "a comma in round brackets only separates moves; a commutator is written `[A, B]`";
            self.notes
                .add(NoteKind::OtherMeaning, || message.to_owned());
        }
        self.depth -= 1;
        let close_at = self.cursor.at;
        let found = self.cursor.peek();
        self.cursor.advance();
        match found {
            Some(found) if found == closer => {}
            Some(found) => {
                let message =
                    format!("this `{found}` stands where `{closer}` should close the `{opener}`");
                return Err(self.cursor.error(Syntax, close_at, message));
            }
            None => {
                return Err(ParseError::new(
                    Syntax,
                    opening,
                    format!("this `{opener}` is never closed"),
                ));
            }
        }
        self.doubt_times_sign(start)?;
        let Amount { times, reversed } = self.amount(start)?;
        self.repeat(
            first,
            Amount {
                times: times.saturating_mul(leading_times),
                reversed,
            },
            start,
        )
    }

    fn descend(&mut self, start: usize) -> Result<(), ParseError> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!(
                "brackets are nested deeper than the limit of {}",
                limits::NESTING
            );
            return Err(self.cursor.error(Limit, start, message));
        }
        Ok(())
    }

    /// The inside of `[A]`, `[A, B]`, `[A: B]` or `[A: B, C]`.
    fn square(&mut self, start: usize, after_comma: bool) -> Result<(), ParseError> {
        let first = self.moves.len();
        let spent = self.spent;
        self.sequence(true)?;
        let sign_at = self.cursor.at;
        let second = self.moves.len();
        let spent_on_first = self.spent;
        let Some(sign @ (',' | ':')) = self.cursor.peek() else {
            return Ok(());
        };
        self.cursor.advance();
        let sign_span = self.cursor.since(sign_at);
        if after_comma && sign == ',' {
            let message =
                "a commutator `[A, B]` has only one comma; a plain list of moves needs no brackets";
            return Err(ParseError::new(Ambiguous, sign_span, message));
        }
        self.descend(sign_at)?;
        self.square(start, sign == ',')?;
        self.depth -= 1;
        if spent == spent_on_first || spent_on_first == self.spent {
            return Err(ParseError::new(
                Syntax,
                sign_span,
                format!("this `{sign}` needs moves on both sides"),
            ));
        }
        let end = self.moves.len();
        self.undo(first..second, start)?;
        if sign == ',' {
            self.undo(second..end, start)
        } else {
            Ok(())
        }
    }

    /// Lists of blindfold algorithms leave out the outer brackets: `U: [R, D]`.
    fn bare_conjugate(&mut self) -> Result<(), ParseError> {
        let colon = self.cursor.at;
        let setup = self.line_start..self.moves.len();
        self.cursor.advance();
        let message = "this colon could end a label or the setup of a conjugate";
        let doubt = self
            .cursor
            .error(Ambiguous, colon, message)
            .reading("[A: B]")
            .reading("B // label");
        self.cursor.skip_blanks();
        if setup.is_empty() || self.cursor.peek() != Some('[') {
            return Err(doubt);
        }
        self.group(self.cursor.at, 1)?;
        if !margins::is_at_line_end(self.cursor) {
            return Err(doubt);
        }
        self.undo(setup, colon)
    }

    /// Appends the inverse of some earlier moves.
    fn undo(&mut self, range: std::ops::Range<usize>, start: usize) -> Result<(), ParseError> {
        self.spend(range.len(), start)?;
        self.only_letters = false;
        for at in range.rev() {
            self.moves.push(self.moves[at].inverse());
        }
        Ok(())
    }

    fn repeat(&mut self, first: usize, amount: Amount, start: usize) -> Result<(), ParseError> {
        let length = self.moves.len() - first;
        self.spend(length.saturating_mul(amount.times.saturating_sub(1)), start)?;
        self.only_letters &= amount.times == 1 && !amount.reversed;
        if amount.reversed {
            self.moves[first..].reverse();
            self.moves[first..]
                .iter_mut()
                .for_each(|turn| *turn = turn.inverse());
        }
        if amount.times == 0 {
            let cursor = self.cursor;
            self.notes.add(NoteKind::Amount, || {
                format!("`{}` comes to no move", cursor.typed(start))
            });
            self.moves.truncate(first);
        } else if length > 0 {
            (1..amount.times).for_each(|_| self.moves.extend_from_within(first..first + length));
        }
        Ok(())
    }

    /// After a group, `x2` is a rotation to some writers and "twice" to others.
    fn doubt_times_sign(&mut self, start: usize) -> Result<(), ParseError> {
        let mut ahead = self.cursor;
        let attached = ahead.eat_while(|symbol| symbol == ' ').is_empty();
        let Some(times) = ahead.eat("xX").then(|| ahead.number()).flatten() else {
            return Ok(());
        };
        let group = self.cursor.typed(start);
        if times == 2 && !attached || ahead.peek() == Some('\'') {
            let message = || {
                format!(
                    "`x{times}` after a group is read as a rotation; a repeat is `{group}{times}`"
                )
            };
            self.notes.add(NoteKind::OtherMeaning, message);
            return Ok(());
        }
        let rotation = ["", " x", " x2", " x'"][times % 4];
        let error = ahead.error(
            Ambiguous,
            self.cursor.at,
            format!("`x{times}` could be a repeat or a rotation"),
        );
        Err(error
            .reading(format!("{group}{times}"))
            .reading(format!("{group}{rotation}")))
    }

    /// Older regulations wrote rotations as `[r]`, `[u']` and `[f2]`.
    fn refuse_old_rotation(&self, start: usize) -> Result<(), ParseError> {
        let mut ahead = self.cursor;
        let letter = ahead
            .peek()
            .filter(char::is_ascii_lowercase)
            .map(|letter| letter.to_ascii_uppercase());
        let Some(face) = letter.and_then(Face::from_letter) else {
            return Ok(());
        };
        ahead.advance();
        let quarters = if ahead.eat("2") { 2 } else { 1 } * if ahead.eat("'") { -1 } else { 1 };
        let inside = excerpt(&ahead.text[self.cursor.at..ahead.at]);
        match Move::new(face, crate::Layers::All, quarters) {
            Some(rotation) if ahead.eat("]") => {
                let message = format!(
                    "`[{inside}]` is a rotation in older notation, or else a move in brackets"
                );
                Err(ahead
                    .error(Ambiguous, start, message)
                    .reading(rotation.to_string())
                    .reading(inside))
            }
            _ => Ok(()),
        }
    }
}
