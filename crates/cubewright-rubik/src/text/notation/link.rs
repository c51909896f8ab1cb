//! Reads the moves out of a link to alg.cubing.net or Twizzle.

use super::parser::Parser;
use crate::ParseErrorKind::{Link, WrongSize};
use crate::text::diagnostics::excerpt;
use crate::{Notation, NoteKind, ParseError, Size};

#[derive(Clone, Copy, PartialEq)]
enum Site {
    AlgCubingNet,
    Twizzle,
}

/// What the query of a link says.
#[derive(Default)]
struct Query {
    setup: String,
    alg: String,
    /// The 3x3x3 if not given.
    puzzle: Option<String>,
    /// Whether the page plays the alg so that it ends at the setup, rather than starts there.
    is_anchored_at_end: bool,
}

impl Parser<'_> {
    /// Reads a link, if one begins here.
    pub(super) fn link(&mut self) -> Result<(), ParseError> {
        let mut ahead = self.cursor;
        ahead.eat_after_blanks("<");
        ahead.skip_blanks();
        let start = ahead.at;
        let url = ahead.eat_while(|symbol| !" \n>".contains(symbol));
        let address = after_scheme(url).unwrap_or(url);
        let site = Site::at(address);
        if site.is_none() && address == url && !url.starts_with("www.") {
            return Ok(());
        }
        let Some(site) = site.filter(|_| !self.is_in_link) else {
            let message =
                "only links to alg.cubing.net and Twizzle can be read; paste the moves themselves";
            return Err(ahead.error(Link, start, message));
        };
        let query = Query::read(site, address).map_err(|cause| ahead.error(Link, start, cause))?;

        let size = self.notation.size;
        let puzzle = query.puzzle.as_deref().unwrap_or("3x3x3");
        match puzzle.parse::<Size>() {
            Ok(linked) if linked == size => {}
            Ok(linked) => {
                let message = format!("this link is for the {linked}, not the {size}");
                return Err(ahead.error(WrongSize, start, message));
            }
            Err(_) => {
                let message = format!("this link is for another puzzle, `{}`", excerpt(puzzle));
                return Err(ahead.error(Link, start, message));
            }
        }

        self.cursor = ahead;
        self.linked_moves(&query.setup, "setup", start)?;
        self.linked_moves(&query.alg, "alg", start)?;
        self.cursor.eat(">");
        if query.is_anchored_at_end && !query.alg.is_empty() {
            self.notes.add(NoteKind::Link, || {
                "the link's alg is made forwards, although its page starts from the cube that the alg solves".to_owned()
            });
        } else if !query.setup.is_empty() && !query.alg.is_empty() {
            self.notes.add(NoteKind::Link, || {
                "the link is read as its setup followed by its alg".to_owned()
            });
        }
        Ok(())
    }

    fn linked_moves(&mut self, text: &str, part: &str, start: usize) -> Result<(), ParseError> {
        let mut inner = Parser::new(text, Notation::new(self.notation.size));
        inner.is_in_link = true;
        inner.spent = self.spent;
        if let Err(error) = inner.read() {
            return Err(error.within(&format!("the link's {part}"), self.cursor.since(start)));
        }
        self.spent = inner.spent;
        self.style.has_turns |= inner.style.has_turns;
        self.style.has_more_than_letters = true;
        self.style.left_out.get_or_insert(self.cursor.since(start));
        // The other part may have the moves that this one lacks.
        inner.style.left_out = None;
        let read = inner.finish();
        self.notes.extend(read.notes);
        self.moves.extend(read.value);
        Ok(())
    }
}

/// What follows the `https://` or the like at the start of a text.
fn after_scheme(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let address = rest.strip_prefix("://")?;
    let has_host =
        address.starts_with(|symbol: char| symbol.is_alphanumeric() || "/[".contains(symbol));
    (rest.len() < text.len() && has_host).then_some(address)
}

pub(super) fn has_scheme(text: &str) -> bool {
    after_scheme(text.trim_start()).is_some()
}

impl Site {
    fn at(address: &str) -> Option<Site> {
        let (host, _) = address.split_once(['/', '?'])?;
        match host.to_ascii_lowercase().trim_start_matches("www.") {
            "alg.cubing.net" => Some(Site::AlgCubingNet),
            "twizzle.net" | "alpha.twizzle.net" => Some(Site::Twizzle),
            _ => None,
        }
    }

    /// The moves in a value that is already percent-decoded.
    fn moves(self, value: &str) -> String {
        if self == Site::Twizzle {
            return value.to_owned();
        }
        // A blank is written `_` and a prime `-`. The signs themselves are written as entities,
        // except that older links leave the dash of `2-3r` as it is.
        let mut moves = String::new();
        let mut symbols = value.chars().peekable();
        while let Some(symbol) = symbols.next() {
            let is_range = moves.ends_with(|last: char| last.is_ascii_digit())
                && symbols.peek().is_some_and(char::is_ascii_digit);
            moves.push(match symbol {
                '_' => ' ',
                '-' if !is_range => '\'',
                _ => symbol,
            });
        }
        moves
            .replace("&#45;", "-")
            .replace("&#95;", "_")
            .replace("&#2b;", "+")
    }
}

impl Query {
    fn read(site: Site, address: &str) -> Result<Query, &'static str> {
        let (_, pairs) = address.split_once('?').unwrap_or_default();
        let mut query = Query::default();
        for (key, value) in form_urlencoded::parse(pairs.as_bytes()) {
            // A link that was copied from a page's source has `&amp;` between its pairs.
            match key.trim_start_matches("amp;") {
                "setup" | "setup-alg" | "experimental-setup-alg" => {
                    query.setup = site.moves(&value)
                }
                "alg" => query.alg = site.moves(&value),
                "puzzle" | "puzzle-description" => query.puzzle = Some(value.into_owned()),
                "type" => {
                    query.is_anchored_at_end = value == "alg" || value.ends_with("with-setup")
                }
                "setup-anchor" | "experimental-setup-anchor" => {
                    query.is_anchored_at_end = value == "end"
                }
                key if key.starts_with('#') => {
                    return Err("this link is damaged: a `&#` in it is not percent-encoded");
                }
                _ => {}
            }
        }
        if query.setup.is_empty() && query.alg.is_empty() {
            return Err("this link holds no moves");
        }
        Ok(query)
    }
}
