//! Splits a typed state into one symbol for each sticker.
//!
//! A `#` may be a comment or a sticker, and `wr` one sticker or two. The number of stickers is known,
//! so each way of reading is tried and the one that gives that number is taken.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::labels::{self, Label};
use crate::text::diagnostics::{Notes, excerpt, is_invisible};
use crate::{FaceOrder, Moves, Notation, NoteKind, ParseError, ParseErrorKind, Size};

pub(super) type Span = Range<usize>;

/// A few slips are faults of the cube; more different symbols than this mean that the text is no state.
const MOST_SYMBOLS: usize = 12;

pub(super) struct Split {
    pub tokens: Vec<Span>,
    /// The order of the faces, if labels gave it.
    pub labelled: Option<FaceOrder>,
    pub notes: Notes,
}

/// What one sticker is written as.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Word,
    Letter,
    /// Also punctuation, except what lists and frames are made of.
    Symbol,
    /// Also what frames are made of.
    SymbolOrRule,
    AnyCharacter,
}

/// The text with some parts blanked out, byte for byte, so that places in it stay the same.
#[derive(Clone)]
struct Masked {
    text: String,
    labels: Vec<Label>,
    left_out: Option<Span>,
}

pub(super) fn split(text: &str, size: Size) -> Result<Split, ParseError> {
    // The nearest miss, to explain a failure with: how bad it is, its tokens and its labels.
    let mut nearest: Option<(usize, Vec<Span>, Vec<Label>)> = None;
    let mut doubtful = None;
    for masked in maskings(text) {
        for unit in [
            Unit::Word,
            Unit::Letter,
            Unit::Symbol,
            Unit::SymbolOrRule,
            Unit::AnyCharacter,
        ] {
            let mut found = tokens(&masked.text, unit);
            let mut labels = masked.labels.clone();
            if labels.is_empty() {
                labels = labels::take_leading_letters(text, &mut found, size);
            }
            let symbols = distinct(text, &found);
            // A "title" made of the cube's own symbols is a row too many, and must not be dropped.
            let is_row = |title: &str| distinct(title, &tokens(title, unit)).is_subset(&symbols);
            if labels.is_empty()
                && masked
                    .left_out
                    .clone()
                    .is_some_and(|span| is_row(&text[span]))
            {
                continue;
            }
            let fits =
                found.len() == size.stickers() && labels::uneven(&labels, &found, size).is_none();
            if fits && symbols.len() <= MOST_SYMBOLS {
                let mut notes = Notes::default();
                if let Some(span) = masked.left_out.clone() {
                    notes.add(NoteKind::Label, || {
                        format!("`{}` is left out as a title", excerpt(&text[span]))
                    });
                }
                let split = Split {
                    labelled: labels::order(&labels, &found),
                    tokens: found,
                    notes,
                };
                if symbols.len() == 6 {
                    return Ok(split);
                }
                doubtful.get_or_insert(split);
                continue;
            }
            let badness =
                symbols.len().abs_diff(6) * size.stickers() + found.len().abs_diff(size.stickers());
            if nearest.as_ref().is_none_or(|(least, ..)| badness < *least) {
                nearest = Some((badness, found, labels));
            }
        }
    }
    let (_, found, labels) = nearest.unwrap_or_default();
    doubtful.ok_or_else(|| failure(text, &found, &labels, size))
}

/// The ways to tell stickers from the text around them, the likeliest first.
fn maskings(text: &str) -> Vec<Masked> {
    let whole = Masked {
        text: text.to_owned(),
        labels: Vec::new(),
        left_out: None,
    };
    let mut plain = whole.clone();
    for line in lines(text) {
        if let Some(at) = comment_start(&text[line.clone()]) {
            plain.blank(line.start + at..line.end);
        }
    }
    let mut all = Vec::new();
    let labels = labels::find(&plain.text);
    if let Some(title) = labels.first().map(|first| 0..first.span.start) {
        let mut labelled = plain.clone();
        labels
            .iter()
            .for_each(|label| labelled.blank(label.span.clone()));
        labelled.blank(title.clone());
        let left_out = plain.text[title.clone()]
            .contains(char::is_alphanumeric)
            .then_some(title);
        all.push(Masked {
            labels,
            left_out,
            ..labelled
        });
    }
    all.push(plain.clone());
    if whole.text != plain.text {
        all.push(whole);
    }
    let mut untitled = plain.clone();
    for line in lines(text)
        .filter(|line| plain.text[line.clone()].contains(|symbol| !is_blank(symbol)))
        .take(2)
    {
        untitled.blank(line.clone());
        untitled.left_out = Some(untitled.left_out.map_or(line.start, |span| span.start)..line.end);
        all.push(untitled.clone());
    }
    let mut unprefixed = plain.clone();
    for line in lines(text) {
        if let Some(length) = plain.text[line.clone()].find([':', '=']) {
            unprefixed.blank(line.start..line.start + length + 1);
            unprefixed
                .left_out
                .get_or_insert(line.start..line.start + length + 1);
        }
    }
    all.extend(unprefixed.left_out.is_some().then_some(unprefixed));
    all
}

/// `# note` and `// note` are comments, but `#ff0000` is a colour.
fn comment_start(line: &str) -> Option<usize> {
    let is_comment = |&at: &usize| {
        let is_hex = matches!(
            line[at + 1..]
                .bytes()
                .take(7)
                .take_while(u8::is_ascii_hexdigit)
                .count(),
            3 | 6
        );
        line[..at].chars().next_back().is_none_or(is_blank) && !is_hex
    };
    line.match_indices('#')
        .map(|(at, _)| at)
        .find(is_comment)
        .into_iter()
        .chain(line.find("//"))
        .min()
}

impl Masked {
    fn blank(&mut self, span: Span) {
        let blanks = " ".repeat(span.len());
        self.text.replace_range(span, &blanks);
    }
}

/// Where each line lies, whether it ends in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    text.split(['\n', '\r']).map(move |line| {
        let span = start..start + line.len();
        start = span.end + 1;
        span
    })
}

fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol)
}

fn tokens(text: &str, unit: Unit) -> Vec<Span> {
    let is_list_mark =
        |symbol| ",;\"'()[]{}“”‘’".contains(symbol) || ('\u{2500}'..='\u{257f}').contains(&symbol);
    let mut tokens: Vec<Span> = Vec::new();
    let mut after_small_letter = false;
    for (at, symbol) in text.char_indices() {
        let counts = match unit {
            _ if is_blank(symbol) => false,
            Unit::Word | Unit::Letter => symbol.is_alphanumeric(),
            Unit::Symbol => !is_list_mark(symbol) && !"|/:".contains(symbol),
            Unit::SymbolOrRule => !is_list_mark(symbol),
            Unit::AnyCharacter => true,
        };
        // A capital after a small letter begins a word, as in "WhiteRed".
        let goes_on = unit == Unit::Word && !(after_small_letter && symbol.is_uppercase());
        match tokens.last_mut() {
            Some(last) if counts && goes_on && last.end == at => last.end += symbol.len_utf8(),
            _ if counts => tokens.push(at..at + symbol.len_utf8()),
            _ => {}
        }
        after_small_letter = symbol.is_lowercase();
    }
    tokens
}

/// The different symbols, in lower case. Counting stops when there are far too many.
fn distinct(text: &str, tokens: &[Span]) -> FxHashSet<String> {
    let mut typed = FxHashSet::default();
    for token in tokens {
        if typed.insert(&text[token.clone()]) && typed.len() > 64 {
            break;
        }
    }
    typed.into_iter().map(str::to_lowercase).collect()
}

fn failure(text: &str, tokens: &[Span], labels: &[Label], size: Size) -> ParseError {
    let found = tokens.len();
    let wanted = size.stickers();
    let all = 0..text.trim_end().len();
    let symbols = distinct(text, tokens).len();
    if text.contains(['\'', '’', '2']) && Moves::is_readable(text, Notation::new(size)) {
        return ParseError::new(
            ParseErrorKind::Syntax,
            all,
            "these are moves, not the colours of a cube's stickers",
        );
    }
    let other_size = Size::new((found / 6).isqrt())
        .ok()
        .filter(|&other| other.stickers() == found && other != size);
    if let Some(other) = other_size.filter(|_| symbols == 6) {
        let message = format!("these are the {found} stickers of a {other} cube, not a {size}");
        return ParseError::new(ParseErrorKind::WrongSize, all, message);
    }
    if symbols > MOST_SYMBOLS {
        let message =
            "a state has six different symbols, one for each colour, and this has many more";
        return ParseError::new(ParseErrorKind::Syntax, all, message);
    }
    if let Some((label, count)) = labels::uneven(labels, tokens, size) {
        let message = format!(
            "the {} face has {count} stickers, but needs {}",
            label.face.name(),
            size.area()
        );
        return ParseError::new(ParseErrorKind::Count, label.span.clone(), message);
    }
    let message = format!("a {size} cube has {wanted} stickers, but this state has {found}");
    match odd_group(text, tokens, size) {
        Some((span, count)) => ParseError::new(
            ParseErrorKind::Count,
            span,
            format!("{message}; this part has {count}"),
        ),
        None => ParseError::new(ParseErrorKind::Count, all, message),
    }
}

/// The first line, or else the first run between blanks, that holds no whole number of rows.
fn odd_group(text: &str, tokens: &[Span], size: Size) -> Option<(Span, usize)> {
    let separators: [fn(char) -> bool; 2] = [
        |symbol| symbol == '\n' || symbol == '\r',
        char::is_whitespace,
    ];
    separators.into_iter().find_map(|separator| {
        let groups: Vec<&[Span]> = tokens
            .chunk_by(|a, b| !text[a.end..b.start].contains(separator))
            .collect();
        let odd: Vec<&&[Span]> = groups
            .iter()
            .filter(|group| group.len() % size.get() != 0)
            .collect();
        let group = odd.first().filter(|_| odd.len() * 2 < groups.len())?;
        Some((group[0].start..group[group.len() - 1].end, group.len()))
    })
}
