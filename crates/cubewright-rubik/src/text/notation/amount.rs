//! Reads what follows a move or a group: `2`, `'`, `2'`, `'2`, `i`, `^-1`, `²`.

use super::cursor::value;
use super::parser::Parser;
use crate::ParseErrorKind::Ambiguous;
use crate::text::diagnostics::excerpt;
use crate::{NoteKind, ParseError, Size};

/// How often a move or a group is made, and in which direction.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Amount {
    pub times: usize,
    pub is_reversed: bool,
}

impl Amount {
    pub const ONCE: Amount = Amount {
        times: 1,
        is_reversed: false,
    };

    /// The clockwise quarter turns of a move with this amount.
    pub fn quarters(self) -> i32 {
        let quarters = (self.times % 4) as i32;
        if self.is_reversed {
            -quarters
        } else {
            quarters
        }
    }
}

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

impl Parser<'_> {
    /// Reads the amount of the move or group that lies between `start` and the cursor.
    pub(super) fn amount(&mut self, start: usize) -> Result<Amount, ParseError> {
        let name = &self.cursor.text[start..self.cursor.at];
        let mut amount = Amount::ONCE;
        let mut has_number = false;
        loop {
            if self.prime(start, name)? {
                if amount.is_reversed {
                    return Err(self.two_primes(start, name));
                }
                amount.is_reversed = true;
            } else if !has_number && let Some(number) = self.times(start)? {
                has_number = true;
                amount.times = number.times;
                amount.is_reversed ^= number.is_reversed;
            } else {
                return Ok(amount);
            }
        }
    }

    /// Steps over any of the signs for anticlockwise.
    fn prime(&mut self, start: usize, name: &str) -> Result<bool, ParseError> {
        match self.cursor.peek() {
            Some('\'' | 'i' | 'I' | '⁻') => {}
            Some('a' | 'A') => self.notes.add(NoteKind::Anticlockwise, || {
                let name = excerpt(name);
                format!("`{name}a` is read as `{name}'`, anticlockwise; some old texts mean an anti-slice by it")
            }),
            Some('"') => {
                self.cursor.advance();
                return Err(self.two_primes(start, name));
            }
            Some('-') if self.is_dash_a_prime(start)? => {}
            _ => return Ok(false),
        }
        self.cursor.advance();
        Ok(true)
    }

    fn is_dash_a_prime(&self, start: usize) -> Result<bool, ParseError> {
        let next = self.cursor.peek_second().unwrap_or(' ');
        if !next.is_alphabetic() && !"([".contains(next) {
            return Ok(next != '>');
        }
        // After `R'` the dash can only be a separator; after `R` it could be a prime.
        if self.cursor.previous() == Some('\'') {
            return Ok(false);
        }
        let typed = self.cursor.typed(start);
        let mut ahead = self.cursor;
        ahead.advance();
        let message = "this dash could mean anticlockwise, or only separate two moves";
        let error = ahead.error(Ambiguous, start, message);
        Err(error.with_readings([format!("{typed}' {next}"), format!("{typed} {next}")]))
    }

    /// Reads `2`, `²`, `^-2`, `*2` or `+`.
    fn times(&mut self, start: usize) -> Result<Option<Amount>, ParseError> {
        let forwards = |times| Amount {
            times,
            ..Amount::ONCE
        };
        let raised = self
            .cursor
            .eat_while(|symbol| !symbol.is_ascii() && SUPERSCRIPTS.contains(symbol));
        if !raised.is_empty() {
            let digits = raised.chars().filter_map(|digit| {
                let place = SUPERSCRIPTS.chars().position(|other| other == digit)?;
                char::from_digit(place as u32, 10)
            });
            return Ok(Some(forwards(value(&digits.collect::<String>()))));
        }
        let mut power = self.cursor;
        if power.eat_after_blanks("^*") {
            let is_reversed = power.eat_after_blanks("-");
            power.skip_blanks();
            let Some(times) = power.number() else {
                return Ok(None);
            };
            self.cursor = power;
            return Ok(Some(Amount { times, is_reversed }));
        }
        if self.cursor.eat("+") {
            return Ok(Some(Amount::ONCE));
        }
        let digits_start = self.cursor.at;
        let times = self.cursor.number();
        if times.is_some() && self.notation.size > Size::THREE {
            self.refuse_shared_digits(start, digits_start)?;
        }
        Ok(times.map(forwards))
    }

    /// On a big cube, the 3 of `x3Uw` may belong to either move.
    fn refuse_shared_digits(&self, start: usize, digits_start: usize) -> Result<(), ParseError> {
        let text = self.cursor.text;
        let digits_end = self.cursor.at;
        let mut next = self.cursor;
        next.range_end();
        if !next.eat("URFDLBurfdlb") {
            return Ok(());
        }
        next.eat("wW");
        // The next move could have the last digit or the last two, if the cube has that layer.
        let mut cuts = vec![digits_end];
        for (at, _) in text[digits_start..digits_end].char_indices().rev().take(2) {
            let cut = digits_start + at;
            if (2..=self.notation.size.get()).contains(&value(&text[cut..digits_end])) {
                cuts.push(cut);
            }
        }
        if cuts.len() == 1 {
            return Ok(());
        }
        let message = format!(
            "in `{}` the number could belong to either move",
            next.typed(start)
        );
        let reading = |cut: usize| format!("{} {}", excerpt(&text[start..cut]), next.typed(cut));
        let error = next.error(Ambiguous, start, message);
        Err(error.with_readings(cuts.into_iter().map(reading)))
    }

    fn two_primes(&self, start: usize, name: &str) -> ParseError {
        let name = excerpt(name);
        let typed = self.cursor.typed(start);
        let message = format!("`{typed}` has two primes, which texts use in different ways");
        let error = self.cursor.error(Ambiguous, start, message);
        error.with_readings([format!("{name}2"), format!("{name}'"), name])
    }
}
