//! Reads one move, and the amount that follows a move or a group.

use super::cursor::{Cursor, value};
use super::groups::Parser;
use crate::ParseErrorKind::{Ambiguous, Syntax, WrongSize};
use crate::text::diagnostics::excerpt;
use crate::{Face, Layers, Lowercase, Move, NoteKind, ParseError};

/// How often a move or a group is made, and in which direction.
#[derive(Clone, Copy)]
pub(super) struct Amount {
    pub times: usize,
    pub reversed: bool,
}

/// What a move's letter, with its `w` and the layers before it, stands for.
enum Turned {
    Depths(Face, usize, usize),
    Named(Face, Layers),
}

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

impl Parser<'_> {
    /// Reads `R`, `3Rw2'`, `2-3r`, `M` or `x`.
    pub(super) fn turn(&mut self) -> Result<(), ParseError> {
        let start = self.cursor.at;
        let turned = self.turned(start)?;
        let name_end = self.cursor.at;
        let amount = self.amount(start)?;
        self.refuse_old_suffix(start, name_end, &turned)?;
        let quarters = (amount.times % 4) as i32 * if amount.reversed { -1 } else { 1 };
        let size = self.notation.size;
        let before = self.moves.len();
        match turned {
            Turned::Named(face, layers) => self.moves.extend(Move::new(face, layers, quarters)),
            Turned::Depths(face, first, last) if first == 1 || last == size.get() => {
                self.moves
                    .extend(Move::of_depths(face, first..=last, quarters, size));
            }
            Turned::Depths(face, first, last) => {
                self.moves.extend(
                    (first..=last).filter_map(|at| Move::of_depths(face, at..=at, quarters, size)),
                );
            }
        }
        let cursor = self.cursor;
        let made = &self.moves[before..];
        let result = || {
            if made.is_empty() {
                "no move".to_owned()
            } else {
                format!("`{}`", made[0])
            }
        };
        if !(1..=3).contains(&amount.times) {
            self.notes.add(NoteKind::Amount, || {
                format!("`{}` comes to {}", cursor.typed(start), result())
            });
        }
        if matches!(turned, Turned::Depths(_, 1, last) if last == size.get()) {
            let message = || {
                format!(
                    "`{}` turns the whole {size} cube, so it is {}",
                    cursor.typed(start),
                    result()
                )
            };
            self.notes.add(NoteKind::WholeCube, message);
        }
        self.only_letters &= cursor.at == start + 1 && matches!(turned, Turned::Depths(..));
        self.spend(self.moves.len() - before, start)
    }

    fn turned(&mut self, start: usize) -> Result<Turned, ParseError> {
        let first = self.cursor.number();
        let is_range = self.cursor.peek() == Some('-')
            && self
                .cursor
                .peek_second()
                .is_some_and(|c| c.is_ascii_digit());
        let last = if is_range && self.cursor.eat("-") {
            self.cursor.number()
        } else {
            None
        };
        let letter = self.cursor.peek().unwrap_or(' ');
        let beside_letter =
            |symbol: Option<char>| symbol.is_some_and(|c| c.is_alphabetic() && !"ia".contains(c));
        let in_word =
            beside_letter(self.cursor.previous()) || beside_letter(self.cursor.peek_second());
        let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) else {
            return match "MESmesXYZxyz".find(letter) {
                _ if first.is_some() => Err(self.stray_number(start)),
                // Otherwise "red" and "sexy" would be moves.
                Some(3..6) if in_word && self.notation.lowercase != Lowercase::Face => {
                    Err(self.unknown())
                }
                Some(index @ 0..6) => {
                    self.slice([Face::L, Face::D, Face::F][index % 3], index >= 3)
                }
                Some(index) => {
                    self.cursor.advance();
                    Ok(Turned::Named(
                        [Face::R, Face::U, Face::F][index % 3],
                        Layers::All,
                    ))
                }
                None => Err(self.unknown()),
            };
        };
        self.run_together |= self.cursor.previous().is_some_and(char::is_alphabetic);
        self.cursor.advance();
        let has_w = self.cursor.eat("wW");
        let lower = letter.is_lowercase();
        self.seen_capital |= !lower;
        let meaning = if lower {
            self.notation.lowercase
        } else {
            Lowercase::Face
        };
        let (first, last) = match (first, last) {
            (Some(first), Some(last)) => (first.min(last), first.max(last)),
            _ if has_w || meaning == Lowercase::Wide => (1, first.unwrap_or(2)),
            (Some(depth), _) => (depth, depth),
            _ if meaning == Lowercase::Slice => (2, 2),
            _ => (1, 1),
        };
        if meaning == Lowercase::Wide && !has_w && self.cursor.at == start + 1 {
            self.lowercase_wide.get_or_insert(face);
        }
        let size = self.notation.size;
        if first == 0 || last == 0 {
            let message = format!(
                "`{}` is not a move: layers are counted from 1",
                self.cursor.typed(start)
            );
            return Err(self.cursor.error(Syntax, start, message));
        }
        if last > size.get() {
            let message = format!(
                "`{}` needs more layers than a {size} cube has",
                self.cursor.typed(start)
            );
            return Err(self.cursor.error(WrongSize, start, message));
        }
        Ok(Turned::Depths(face, first, last))
    }

    /// `M` is the middle layer. In SiGN, `m` is all the inner layers.
    fn slice(&mut self, face: Face, lower: bool) -> Result<Turned, ParseError> {
        let start = self.cursor.at;
        let size = self.notation.size;
        self.cursor.advance();
        let n = size.get();
        let letter = face.letter();
        let all_inner =
            self.cursor.eat("wW") || lower && self.notation.lowercase == Lowercase::Wide;
        if all_inner && n > 3 {
            return Ok(Turned::Depths(face, 2, n - 1));
        }
        if n % 2 == 1 {
            return Ok(Turned::Named(face, Layers::Middle));
        }
        let message = format!(
            "`{}` turns the middle layer, and a {size} cube has none",
            self.cursor.typed(start)
        );
        let error = self.cursor.error(WrongSize, start, message);
        if n == 2 {
            return Err(error);
        }
        let near = format!("{}{letter}", n / 2);
        let far = format!("{}{}'", n / 2, face.opposite().letter());
        Err(error
            .reading(format!("{near} {far}"))
            .reading(near)
            .reading(far))
    }

    /// Reads what follows the move or group that began at `start`: `2`, `'`, `2'`, `'2`, `i`, `^-1`, `²`.
    pub(super) fn amount(&mut self, start: usize) -> Result<Amount, ParseError> {
        let name_end = self.cursor.at;
        let mut times = None;
        let mut reversed = false;
        loop {
            let here = self.cursor.at;
            if self.reversal(start, name_end)? {
                if std::mem::replace(&mut reversed, true) {
                    return Err(self.two_primes(start, name_end));
                }
            } else if times.is_none() {
                times = self.times(start, &mut reversed)?;
            }
            if self.cursor.at == here {
                return Ok(Amount {
                    times: times.unwrap_or(1),
                    reversed,
                });
            }
        }
    }

    fn reversal(&mut self, start: usize, name_end: usize) -> Result<bool, ParseError> {
        let name = || excerpt(&self.cursor.text[start..name_end]);
        match (self.cursor.peek(), self.cursor.peek_second()) {
            (Some('\'' | 'i' | 'I' | '⁻'), _) => {}
            (Some('a' | 'A'), _) => self.notes.add(NoteKind::Anticlockwise, || {
                let name = name();
                format!("`{name}a` is read as `{name}'`, anticlockwise; some old texts mean an anti-slice by it")
            }),
            (Some('"'), _) => {
                self.cursor.advance();
                return Err(self.two_primes(start, name_end));
            }
            (Some('-'), Some('>')) => return Ok(false),
            (Some('-'), Some(next)) if next.is_alphabetic() || next == '(' || next == '[' => {
                // After `R'` the dash can only be a separator; after `R` it could be a prime.
                if self.cursor.previous() == Some('\'') {
                    return Ok(false);
                }
                let typed = self.cursor.typed(start);
                self.cursor.advance();
                let message = "this dash could mean anticlockwise, or only separate two moves";
                let error = self.cursor.error(Ambiguous, start, message);
                return Err(error.reading(format!("{typed}' {next}")).reading(format!("{typed} {next}")));
            }
            (Some('-'), _) => {}
            _ => return Ok(false),
        }
        self.cursor.advance();
        Ok(true)
    }

    fn times(&mut self, start: usize, reversed: &mut bool) -> Result<Option<usize>, ParseError> {
        let raised = self
            .cursor
            .eat_while(|symbol| SUPERSCRIPTS.contains(symbol));
        if !raised.is_empty() {
            let digits = raised
                .chars()
                .filter_map(|digit| SUPERSCRIPTS.chars().position(|other| other == digit));
            return Ok(Some(digits.fold(0, |n: usize, digit| {
                n.saturating_mul(10).saturating_add(digit)
            })));
        }
        let mut power = self.cursor;
        power.skip_blanks();
        if power.eat("^*") {
            power.skip_blanks();
            let negative = power.eat("-");
            let times = power.number();
            if times.is_some() {
                (self.cursor, *reversed) = (power, *reversed != negative);
            }
            return Ok(times);
        }
        if self.cursor.eat("+") {
            return Ok(Some(1));
        }
        let digits_start = self.cursor.at;
        let times = self.cursor.number();
        self.refuse_shared_digits(start, digits_start)?;
        Ok(times)
    }

    /// On a big cube, the 3 of `x3Uw` may belong to either move.
    fn refuse_shared_digits(&self, start: usize, digits_start: usize) -> Result<(), ParseError> {
        let text = self.cursor.text;
        let layers = self.notation.size.get();
        let mut next = self.cursor;
        if next
            .peek_second()
            .is_some_and(|symbol| symbol.is_ascii_digit())
            && next.eat("-")
        {
            next.number();
        }
        if layers < 4 || !next.eat("URFDLBurfdlb") {
            return Ok(());
        }
        next.eat("wW");
        let digits = &text[digits_start..self.cursor.at];
        let cuts = digits
            .char_indices()
            .rev()
            .take(2)
            .filter(|&(at, _)| (2..=layers).contains(&value(&digits[at..])));
        let cuts: Vec<usize> = cuts.map(|(at, _)| digits_start + at).collect();
        if cuts.is_empty() {
            return Ok(());
        }
        let message = format!(
            "in `{}` the number could belong to either move",
            next.typed(start)
        );
        let reading = |cut: usize| format!("{} {}", excerpt(&text[start..cut]), next.typed(cut));
        let error = next
            .error(Ambiguous, start, message)
            .reading(reading(self.cursor.at));
        Err(cuts
            .into_iter()
            .fold(error, |error, cut| error.reading(reading(cut))))
    }

    fn two_primes(&self, start: usize, name_end: usize) -> ParseError {
        let name = excerpt(&self.cursor.text[start..name_end]);
        let message = format!(
            "`{}` has two primes, which texts use in different ways",
            self.cursor.typed(start)
        );
        self.cursor
            .error(Ambiguous, start, message)
            .reading(format!("{name}2"))
            .reading(format!("{name}'"))
            .reading(name)
    }

    /// Old texts write `Rs` for a slice, `Rm` for the layer behind R and `Rc` for the whole cube.
    fn refuse_old_suffix(
        &mut self,
        start: usize,
        name_end: usize,
        turned: &Turned,
    ) -> Result<(), ParseError> {
        let &Turned::Depths(face, 1, 1) = turned else {
            return Ok(());
        };
        let mut after = self.cursor;
        let suffix = after
            .peek()
            .filter(|_| self.notation.lowercase != Lowercase::Face);
        if after.at != name_end
            || !after.eat("smc")
            || after.peek().is_some_and(char::is_alphabetic)
        {
            return Ok(());
        }
        let letter = face.letter();
        let opposite = face.opposite().letter();
        let (meaning, reading) = match suffix {
            Some('s') => ("two opposite faces", format!("{letter} {opposite}'")),
            Some('m') => ("the layer behind a face", format!("2{letter}")),
            Some(_) => (
                "the whole cube",
                Move::new(face, Layers::All, 1)
                    .map(|x| x.to_string())
                    .unwrap_or_default(),
            ),
            None => return Ok(()),
        };
        let message = format!(
            "`{}` is not standard notation; old texts turn {meaning} with it",
            after.typed(start)
        );
        Err(after.error(Ambiguous, start, message).reading(reading))
    }

    fn stray_number(&mut self, start: usize) -> ParseError {
        self.cursor
            .eat_while(|symbol| symbol == '\'' || symbol.is_alphanumeric());
        let typed = self.cursor.typed(start);
        let message = format!("`{typed}` is not a move: a number needs a face letter beside it");
        let error = self.cursor.error(Syntax, start, message);
        let joined =
            word_before(self.cursor.text, start).filter(|_| !typed.contains(char::is_alphabetic));
        joined.into_iter().fold(error, |error, before| {
            error.reading(format!("{before}{typed}"))
        })
    }

    /// The error for a character that begins no move. It points at the whole word.
    pub(super) fn unknown(&self) -> ParseError {
        let text = self.cursor.text;
        let at = self.cursor.at;
        let symbol = self.cursor.peek().unwrap_or(' ');
        let mut end = Cursor { text, at };
        end.advance();
        if symbol == '\'' {
            let error = end.error(Syntax, at, "this prime has no move directly before it");
            return word_before(text, at)
                .into_iter()
                .fold(error, |error, before| error.reading(format!("{before}'")));
        }
        let mut start = at;
        if symbol.is_alphabetic() {
            start = text[..at].trim_end_matches(char::is_alphabetic).len();
            end.eat_while(char::is_alphabetic);
        }
        let word = end.typed(start);
        let hint = match lookalike(symbol) {
            Some(_) => format!("`{symbol}` only looks like a Latin letter"),
            None => {
                "the moves are U R F D L B, the slices M E S and the rotations x y z".to_owned()
            }
        };
        let error = end.error(Syntax, start, format!("`{word}` is not a move: {hint}"));
        let reading = lookalike(symbol)
            .map(String::from)
            .or_else(|| spelled_out(&word.to_lowercase()));
        reading.into_iter().fold(error, ParseError::reading)
    }
}

/// The move before the blanks that end at `at`, if it could still take an amount.
fn word_before(text: &str, at: usize) -> Option<String> {
    let word = text[..at].split_whitespace().next_back()?;
    word.ends_with(|last: char| last.is_ascii_alphabetic() || last == ')')
        .then(|| excerpt(word))
}

/// The move that a Cyrillic or Greek letter looks like.
fn lookalike(symbol: char) -> Option<char> {
    let at = "ВМЕХхуУΒΜΕΧΖΥ".chars().position(|other| other == symbol)?;
    "BMExxyyBMExzy".chars().nth(at)
}

/// The moves that a word is likely to mean.
fn spelled_out(word: &str) -> Option<String> {
    let moves = match word {
        "sexy" => "R U R' U'",
        "sledge" | "sledgehammer" => "R' F R F'",
        "sune" => "R U R' U R U2 R'",
        "t" => "U",
        _ => return crate::text::stickers::face_named(word).map(|face| face.letter().to_string()),
    };
    Some(moves.to_owned())
}
