//! Reads one move.

use super::parser::Parser;
use crate::ParseErrorKind::{Ambiguous, Syntax, WrongSize};
use crate::{Face, Layers, Lowercase, Move, NoteKind, ParseError, Size};

/// The layers that a move's name stands for, as seen from a face.
#[derive(Clone, Copy)]
enum Block {
    /// From one layer to another, counted from 1.
    Depths(Face, usize, usize),
    /// `M` or `x`.
    Named(Face, Layers),
}

impl Parser<'_> {
    /// Reads `R`, `3Rw2'`, `2-3r`, `M` or `x`.
    pub(super) fn turn(&mut self) -> Result<(), ParseError> {
        let start = self.cursor.at;
        let block = match self.letter_pair() {
            Some(face) => Block::Depths(face, 1, 2),
            None => self.block()?,
        };
        if let Block::Depths(face, 1, 1) = block {
            self.refuse_old_suffix(start, face)?;
        }
        let amount = self.amount(start)?;
        let before = self.moves.len();
        self.push(block, amount.quarters());

        let size = self.notation.size;
        let made = self.moves.get(before).copied();
        let result = || made.map_or("no move".to_owned(), |turn| format!("`{turn}`"));
        if !(1..=3).contains(&amount.times) {
            self.note(NoteKind::Amount, start, |typed| {
                format!("`{typed}` comes to {}", result())
            });
        }
        if matches!(block, Block::Depths(_, 1, last) if last == size.get()) {
            self.note(NoteKind::WholeCube, start, |typed| {
                format!(
                    "`{typed}` turns the whole {size} cube, so it is {}",
                    result()
                )
            });
        }
        self.style.has_turns = true;
        self.style.has_more_than_letters |=
            self.cursor.at > start + 1 || matches!(block, Block::Named(..));
        self.spend(self.moves.len() - before, start)
    }

    fn push(&mut self, block: Block, quarters: i32) {
        let size = self.notation.size;
        match block {
            Block::Named(face, layers) => self.moves.extend(Move::new(face, layers, quarters)),
            Block::Depths(face, first, last) if first == 1 || last == size.get() => {
                self.moves
                    .extend(Move::of_depths(face, first..=last, quarters, size));
            }
            Block::Depths(face, first, last) => {
                for depth in first..=last {
                    self.moves
                        .extend(Move::of_depths(face, depth..=depth, quarters, size));
                }
            }
        }
    }

    /// Older texts on big cubes name both layers of a wide turn: `Rr2`, `(R'r')` or `(R r)`.
    /// Steps over such a pair, up to the amount after its second letter.
    fn letter_pair(&mut self) -> Option<Face> {
        let lowercase = self.notation.lowercase;
        if self.notation.size <= Size::THREE || lowercase == Lowercase::Face || self.is_in_link {
            return None;
        }
        let is_amount = |symbol| matches!(symbol, '2' | '\'');
        let before = self.cursor.previous().unwrap_or(' ');
        let mut ahead = self.cursor;
        let first = ahead.take()?;
        let face = Face::from_letter(first.to_ascii_uppercase())?;
        let first_amount = ahead.eat_while(is_amount);
        let is_spaced = before == '(' && ahead.eat(" ");
        let second = ahead.take()?;
        let name_end = ahead;
        let second_amount = ahead.eat_while(is_amount);

        let is_pair = first != second && first.eq_ignore_ascii_case(&second);
        let turn_together = first_amount == second_amount || first_amount.is_empty() && !is_spaced;
        let stands_alone = if is_spaced {
            ahead.is_at(")")
        } else {
            !before.is_alphanumeric() && !ahead.peek().is_some_and(char::is_alphanumeric)
        };
        if !(is_pair && turn_together && stands_alone) {
            return None;
        }
        if lowercase == Lowercase::Wide {
            self.style.paired_wide.get_or_insert(face);
        }
        self.cursor = name_end;
        Some(face)
    }

    /// Reads a move's letter, with the layers before it and its `w`.
    fn block(&mut self) -> Result<Block, ParseError> {
        let start = self.cursor.at;
        let from = self.cursor.number();
        let to = self.cursor.range_end();
        let letter = self.cursor.peek().unwrap_or(' ');
        let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) else {
            if from.is_some() {
                return Err(self.stray_number(start));
            }
            return self.slice_or_rotation(letter);
        };
        self.style.runs_together |= self.cursor.previous().is_some_and(char::is_alphabetic);
        self.style.has_capitals |= letter.is_uppercase();
        self.cursor.advance();
        let has_w = self.cursor.eat("wW");
        let meaning = if letter.is_lowercase() {
            self.notation.lowercase
        } else {
            Lowercase::Face
        };
        if meaning == Lowercase::Wide && self.cursor.at == start + 1 {
            self.style.lowercase_wide.get_or_insert(face);
        }
        let (first, last) = match (from, to) {
            (Some(from), Some(to)) => (from.min(to), from.max(to)),
            _ if has_w || meaning == Lowercase::Wide => (1, from.unwrap_or(2)),
            (Some(depth), _) => (depth, depth),
            _ if meaning == Lowercase::Slice => (2, 2),
            _ => (1, 1),
        };

        let size = self.notation.size;
        if first == 0 || last == 0 {
            let typed = self.cursor.typed(start);
            let message = format!("`{typed}` is not a move: layers are counted from 1");
            return Err(self.cursor.error(Syntax, start, message));
        }
        if last > size.get() {
            let typed = self.cursor.typed(start);
            let message = format!("`{typed}` needs more layers than a {size} cube has");
            return Err(self.cursor.error(WrongSize, start, message));
        }
        Ok(Block::Depths(face, first, last))
    }

    fn slice_or_rotation(&mut self, letter: char) -> Result<Block, ParseError> {
        let face = match letter.to_ascii_uppercase() {
            'M' => Face::L,
            'E' => Face::D,
            'X' => Face::R,
            'Y' => Face::U,
            'S' | 'Z' => Face::F,
            _ => return Err(self.unknown_word()),
        };
        if self.cursor.eat("XYZxyz") {
            return Ok(Block::Named(face, Layers::All));
        }
        // Otherwise "red" and "sexy" would be moves.
        let beside = [self.cursor.previous(), self.cursor.peek_second()];
        let is_in_word = beside
            .into_iter()
            .flatten()
            .any(|symbol| symbol.is_alphabetic() && !"ia".contains(symbol));
        if letter.is_lowercase() && is_in_word && self.notation.lowercase != Lowercase::Face {
            return Err(self.unknown_word());
        }
        self.slice(face, letter.is_lowercase())
    }

    /// `M` is the middle layer. In SiGN, `m` is all the inner layers.
    fn slice(&mut self, face: Face, is_lower_case: bool) -> Result<Block, ParseError> {
        let start = self.cursor.at;
        let size = self.notation.size;
        let layers = size.get();
        self.cursor.advance();
        let is_all_inner =
            self.cursor.eat("wW") || is_lower_case && self.notation.lowercase == Lowercase::Wide;
        if is_all_inner && layers > 3 {
            return Ok(Block::Depths(face, 2, layers - 1));
        }
        if layers % 2 == 1 {
            return Ok(Block::Named(face, Layers::Middle));
        }
        let typed = self.cursor.typed(start);
        let message = format!("`{typed}` turns the middle layer, and a {size} cube has none");
        let error = self.cursor.error(WrongSize, start, message);
        let quarters = self.amount(start)?.quarters();
        let inner = Layers::Inner((layers / 2) as u8);
        if layers > 2
            && let Some(near) = Move::new(face, inner, quarters)
            && let Some(far) = Move::new(face.opposite(), inner, -quarters)
        {
            let both = format!("{near} {far}");
            return Err(error.with_readings([both, near.to_string(), far.to_string()]));
        }
        Err(error)
    }

    /// Old texts write `Rs` for a slice, `Rm` for the layer behind R and `Rc` for the whole cube.
    fn refuse_old_suffix(&self, start: usize, face: Face) -> Result<(), ParseError> {
        let mut ahead = self.cursor;
        let Some(suffix @ ('s' | 'm' | 'c')) = ahead.take() else {
            return Ok(());
        };
        if self.notation.lowercase == Lowercase::Face
            || ahead.peek().is_some_and(char::is_alphabetic)
        {
            return Ok(());
        }
        let (meaning, reading) = match suffix {
            's' => (
                "two opposite faces",
                Some(format!("{face} {}'", face.opposite())),
            ),
            'm' => ("the layer behind a face", Some(format!("2{face}"))),
            _ => (
                "the whole cube",
                Move::new(face, Layers::All, 1).map(|turn| turn.to_string()),
            ),
        };
        let typed = ahead.typed(start);
        let message =
            format!("`{typed}` is not standard notation; old texts turn {meaning} with it");
        Err(ahead
            .error(Ambiguous, start, message)
            .with_readings(reading))
    }
}
