//! The pass over the text, and what it keeps on the way.

use std::ops::Range;

use super::cursor::Cursor;
use super::quotes;
use crate::ParseErrorKind::{Limit, Syntax};
use crate::text::diagnostics::{Notes, excerpt};
use crate::{Face, Move, Moves, Notation, NoteKind, ParseError, Parsed, Size, limits};

/// Every group is the tail of the one list `moves` while it is read, and is expanded in place.
pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub notation: Notation,
    pub moves: Vec<Move>,
    /// The parts of `moves` that were written as `^( )`.
    pub on_inverse: Vec<Range<usize>>,
    pub notes: Notes,
    pub style: Style,
    /// The moves written out so far, those that a repeat of 0 took back included: it bounds the work.
    pub spent: usize,
    /// How many brackets are open.
    pub depth: usize,
    /// How many moves came before the current line.
    pub line_start: usize,
    pub has_numbered_line: bool,
    /// Whether the text came out of a link, where the notation is always SiGN.
    pub is_in_link: bool,
}

/// What has been seen of the way the text is written. Some things can be judged only at its end.
#[derive(Default)]
pub(super) struct Style {
    pub has_turns: bool,
    /// Whether any move was more than a face letter, so that the text is no state.
    pub has_more_than_letters: bool,
    pub runs_together: bool,
    pub has_capitals: bool,
    /// The first letter such as `r` that was read as a wide turn.
    pub lowercase_wide: Option<Face>,
    /// The first pair such as `Rr`.
    pub paired_wide: Option<Face>,
    /// Whether labels or step counts show that this is a fewest-moves solution.
    pub is_fewest_moves: bool,
    /// Whether some round brackets had no effect on their moves.
    pub has_idle_brackets: bool,
    /// The first thing that was left out.
    pub left_out: Option<Range<usize>>,
}

impl Style {
    /// Whoever writes `Rr` for two layers means one layer by `r`.
    pub fn spells_slices_in_lower_case(&self) -> bool {
        self.paired_wide.is_some() && self.lowercase_wide.is_some()
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, notation: Notation) -> Parser<'a> {
        Parser {
            cursor: Cursor { text, at: 0 },
            notation,
            moves: Vec::new(),
            on_inverse: Vec::new(),
            notes: Notes::default(),
            style: Style::default(),
            spent: 0,
            depth: 0,
            line_start: 0,
            has_numbered_line: false,
            is_in_link: false,
        }
    }

    pub fn read(&mut self) -> Result<(), ParseError> {
        let whole = self.cursor.text;
        for part in quotes::unquoted(whole) {
            self.cursor = Cursor {
                text: &whole[..part.end],
                at: part.start,
            };
            self.line_opening()?;
            self.sequence(false)?;
            if let Some(closer) = self.cursor.peek() {
                let start = self.cursor.at;
                self.cursor.advance();
                let message = format!("this `{closer}` closes no bracket");
                return Err(self.cursor.error(Syntax, start, message));
            }
        }
        Ok(())
    }

    /// Reads up to a closing bracket or the end, or within square brackets up to a comma, colon or
    /// slash. Returns the number of commas passed.
    pub fn sequence(&mut self, in_square: bool) -> Result<usize, ParseError> {
        let mut commas = 0;
        while let Some(symbol) = self.cursor.peek() {
            let start = self.cursor.at;
            let is_outermost = self.depth == 0;
            match symbol {
                ')' | ']' | '}' => break,
                '/' | '#' if self.comment()? => {}
                ',' | ':' | '/' if in_square => break,
                '\n' => {
                    self.cursor.advance();
                    if is_outermost {
                        self.line_opening()?;
                    }
                }
                ' ' | ',' | ';' | '_' => {
                    commas += usize::from(symbol == ',');
                    self.cursor.advance();
                }
                '-' | '.' | '·' | '•' | '…' | '|' | '/' | '↑' | '↓' | '→' => {
                    self.pause()
                }
                ':' if is_outermost => self.bare_conjugate()?,
                '^' if self.cursor.peek_second() == Some('(') => self.inverse_group()?,
                '@' | '0'..='9' if self.timestamp() => {}
                '(' if is_outermost && (self.step_count() || self.length_note()?) => {}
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

    fn pause(&mut self) {
        let start = self.cursor.at;
        if self.cursor.eat("-") {
            self.cursor.eat(">");
        } else {
            self.cursor.advance();
        }
        self.leave_out(NoteKind::Mark, start, |typed| {
            format!("`{typed}` is read as a pause, not a move")
        });
    }

    /// Adds a note on the text from `start` to the cursor.
    pub fn note(&mut self, kind: NoteKind, start: usize, message: impl FnOnce(String) -> String) {
        self.notes.add(kind, || message(self.cursor.typed(start)));
    }

    /// The same for text that turns nothing.
    pub fn leave_out(
        &mut self,
        kind: NoteKind,
        start: usize,
        message: impl FnOnce(String) -> String,
    ) {
        self.style.left_out.get_or_insert(self.cursor.since(start));
        self.note(kind, start, message);
    }

    /// Counts moves against the limit, before the memory for them is taken.
    pub fn spend(&mut self, moves: usize, start: usize) -> Result<(), ParseError> {
        self.spent = self.spent.saturating_add(moves);
        if self.spent > limits::MOVES {
            let limit = limits::MOVES;
            let message = format!("written out, this makes more than the limit of {limit} moves");
            return Err(self.cursor.error(Limit, start, message));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Parsed<Moves> {
        if !self.is_in_link {
            self.note_lower_case();
        }
        if self.style.is_fewest_moves && self.style.has_idle_brackets && self.on_inverse.is_empty()
        {
            self.notes.add(NoteKind::OtherMeaning, || {
                "round brackets only group moves; moves on the inverse are written `^(R U)`"
                    .to_owned()
            });
        }
        if let Some(span) = self.style.left_out.take()
            && !self.style.has_turns
        {
            let typed = excerpt(&self.cursor.text[span]);
            self.notes.add(NoteKind::NoMoves, || {
                format!("no moves are left once `{typed}` is left out")
            });
        }
        let moves = with_inverse_last(self.moves, &self.on_inverse);
        self.notes.with(moves.into())
    }

    fn note_lower_case(&mut self) {
        let Some(face) = self.style.paired_wide.or(self.style.lowercase_wide) else {
            return;
        };
        let small = face.letter().to_ascii_lowercase();
        if self.style.paired_wide.is_some() {
            self.notes.add(NoteKind::WideOrSlice, || {
                format!("`{face}{small}` is read as the two layers `{face}w`, as older texts on big cubes mean it")
            });
        } else if self.notation.size > Size::THREE {
            self.notes.add(NoteKind::WideOrSlice, || {
                format!("`{small}` is read as the wide turn `{face}w`, but most printed parity algorithms mean the slice `2{face}` by it")
            });
        } else if !self.style.has_capitals {
            self.notes.add(NoteKind::LowercaseWide, || {
                format!("lower-case letters are read as wide turns: `{small}` is `{face}w`")
            });
        }
    }
}

/// Moves that were found on the inverse scramble are undone after all the others, the last one first.
fn with_inverse_last(moves: Vec<Move>, on_inverse: &[Range<usize>]) -> Vec<Move> {
    if on_inverse.is_empty() {
        return moves;
    }
    let mut ordered = Vec::with_capacity(moves.len());
    let mut next = 0;
    for part in on_inverse {
        ordered.extend(&moves[next..part.start]);
        next = part.end;
    }
    ordered.extend(&moves[next..]);
    for part in on_inverse.iter().rev() {
        ordered.extend(moves[part.clone()].iter().rev().map(|turn| turn.inverse()));
    }
    ordered
}
