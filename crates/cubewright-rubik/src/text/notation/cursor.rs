//! A place in typed text, which sees each character in its plain ASCII form.

use std::ops::Range;

use crate::text::diagnostics::{excerpt, is_space};
use crate::{ParseError, ParseErrorKind};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The rest of the line, without its end.
    pub fn line(&self) -> &'a str {
        self.rest().split(is_line_end).next().unwrap_or_default()
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    pub fn peek_second(&self) -> Option<char> {
        self.rest().chars().nth(1).map(plain)
    }

    pub fn previous(&self) -> Option<char> {
        self.text[..self.at].chars().next_back().map(plain)
    }

    pub fn advance(&mut self) {
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
    }

    /// Steps over the next character, and gives it.
    pub fn take(&mut self) -> Option<char> {
        let symbol = self.peek();
        self.advance();
        symbol
    }

    pub fn is_at(&self, any_of: &str) -> bool {
        self.peek()
            .is_some_and(|symbol| any_of.chars().any(|other| other == symbol))
    }

    /// Whether nothing but a comment or a timer's date is left on the line.
    pub fn is_at_line_end(mut self) -> bool {
        self.eat_while(|symbol| matches!(symbol, ' ' | '.' | ';' | ','));
        self.peek().is_none() || self.is_at("\n#@") || self.eat("/") && self.is_at("/")
    }

    /// Steps over the next character if it is one of these.
    pub fn eat(&mut self, any_of: &str) -> bool {
        let is_found = self.is_at(any_of);
        if is_found {
            self.advance();
        }
        is_found
    }

    /// The same, with blanks allowed before it.
    pub fn eat_after_blanks(&mut self, any_of: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_blanks();
        let is_found = ahead.eat(any_of);
        if is_found {
            *self = ahead;
        }
        is_found
    }

    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&wanted) {
            self.advance();
        }
        &self.text[start..self.at]
    }

    /// Steps over blanks, but not over the end of a line.
    pub fn skip_blanks(&mut self) {
        self.eat_while(|symbol| symbol == ' ');
    }

    /// A number, which saturates: every use refuses one that large.
    pub fn number(&mut self) -> Option<usize> {
        let digits = self.eat_while(|symbol| symbol.is_ascii_digit());
        (!digits.is_empty()).then(|| value(digits))
    }

    /// The `-3` of `2-3r`.
    pub fn range_end(&mut self) -> Option<usize> {
        let mut ahead = *self;
        if !ahead.eat("-") {
            return None;
        }
        let last = ahead.number()?;
        *self = ahead;
        Some(last)
    }

    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.at
    }

    /// The text from `start` to here, fit to be quoted.
    pub fn typed(&self, start: usize) -> String {
        excerpt(&self.text[start..self.at])
    }

    pub fn error(
        &self,
        kind: ParseErrorKind,
        start: usize,
        message: impl Into<String>,
    ) -> ParseError {
        ParseError::new(kind, self.since(start), message)
    }
}

pub(super) fn value(digits: &str) -> usize {
    let mut number: usize = 0;
    for digit in digits.chars().filter_map(|digit| plain(digit).to_digit(10)) {
        number = number.saturating_mul(10).saturating_add(digit as usize);
    }
    number
}

fn is_line_end(symbol: char) -> bool {
    matches!(symbol, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// What a character stands for, whichever keyboard, word processor or web page it came from.
pub(super) fn plain(symbol: char) -> char {
    match symbol {
        '`' => '\'',
        '!'..='~' => symbol,
        '’' | '‘' | '‛' | '′' | '‵' | '´' | 'ʼ' | 'ʻ' | 'ʹ' | 'ˈ' | 'ˊ' | '΄' | '᾿' | '׳' | 'ꞌ'
        | '｀' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐'..='―' | '−' => '-',
        '×' | '∗' => '*',
        '、' => ',',
        '！'..='～' => char::from_u32(symbol as u32 - 0xfee0).unwrap_or(symbol),
        _ if is_line_end(symbol) => '\n',
        _ if is_space(symbol) => ' ',
        _ => symbol,
    }
}
