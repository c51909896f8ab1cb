//! Splits a typed state into one symbol for each sticker.
//!
//! A `#` may be a comment or a sticker, and `wr` one sticker or two. The number of stickers is known,
//! so each way of reading is tried and the one that gives that number is taken.

use cubewright_text::counted;
use rustc_hash::FxHashSet;

use super::UNSEEN;
use super::labels::{self, Label};
use super::span::{Span, lines};
use crate::text::diagnostics::{Notes, excerpt, is_space};
use crate::{FaceOrder, NoteKind, ParseError, ParseErrorKind, Size};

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
    /// Also `?`, for a sticker that was not seen.
    WordOrUnseen,
    LetterOrUnseen,
    /// Also punctuation, except what lists and frames are made of.
    Symbol,
    /// Also what frames are made of.
    SymbolOrRule,
    AnyCharacter,
}

/// The likeliest first.
const UNITS: [Unit; 7] = [
    Unit::Word,
    Unit::Letter,
    Unit::WordOrUnseen,
    Unit::LetterOrUnseen,
    Unit::Symbol,
    Unit::SymbolOrRule,
    Unit::AnyCharacter,
];

/// One way to read the text.
#[derive(Default)]
struct Attempt {
    tokens: Vec<Span>,
    labels: Vec<Label>,
    title: Option<Span>,
    /// How many different colours the tokens name.
    colours: usize,
}

/// The text with some parts blanked out, byte for byte, so that places in it stay the same.
#[derive(Clone)]
struct Masked {
    text: String,
    labels: Vec<Label>,
    title: Option<Span>,
}

pub(super) fn split(text: &str, size: Size) -> Result<Split, ParseError> {
    let mut doubtful = None;
    let mut nearest: Option<Attempt> = None;
    for masked in maskings(text) {
        for attempt in UNITS
            .iter()
            .filter_map(|&unit| masked.attempt(text, unit, size))
        {
            if !attempt.fits(size) {
                let misses = nearest.into_iter().chain([attempt]);
                nearest = misses.min_by_key(|miss| miss.distance(size));
            } else if attempt.colours == 6 {
                return Ok(attempt.into_split(text));
            } else {
                doubtful.get_or_insert(attempt);
            }
        }
    }
    match doubtful {
        Some(attempt) => Ok(attempt.into_split(text)),
        None => Err(failure(text, &nearest.unwrap_or_default(), size)),
    }
}

/// The sizes for which some way of reading the text gives the right number of stickers.
pub(crate) fn likely_sizes(text: &str) -> Vec<Size> {
    let mut sizes = Vec::new();
    for masked in maskings(text) {
        for unit in UNITS {
            let count = tokens(&masked.text, unit).len();
            // Six of the tokens may be labels.
            let size = size_with(count).or(size_with(count.saturating_sub(6)));
            sizes.extend(size.filter(|size| !sizes.contains(size)));
        }
    }
    sizes
}

fn size_with(stickers: usize) -> Option<Size> {
    let size = Size::new((stickers / 6).isqrt()).ok();
    size.filter(|size| size.stickers() == stickers)
}

impl Attempt {
    fn fits(&self, size: Size) -> bool {
        self.tokens.len() == size.stickers()
            && self.colours <= MOST_SYMBOLS
            && labels::uneven(&self.labels, &self.tokens, size).is_none()
    }

    /// How far this is from a state. The nearest miss explains a failure.
    fn distance(&self, size: Size) -> usize {
        self.colours.abs_diff(6) * size.stickers() + self.tokens.len().abs_diff(size.stickers())
    }

    fn into_split(self, text: &str) -> Split {
        let mut notes = Notes::default();
        if let Some(title) = self.title {
            notes.add(NoteKind::Label, || {
                format!("`{}` is left out as a title", excerpt(&text[title]))
            });
        }
        Split {
            labelled: labels::order(&self.labels, &self.tokens),
            tokens: self.tokens,
            notes,
        }
    }
}

/// The ways to tell stickers from the text around them, the likeliest first.
fn maskings(text: &str) -> Vec<Masked> {
    let whole = Masked {
        text: text.to_owned(),
        labels: Vec::new(),
        title: None,
    };
    let mut uncommented = whole.clone();
    for line in lines(text) {
        if let Some(at) = comment_start(&text[line.clone()]) {
            uncommented.blank(line.start + at..line.end);
        }
    }
    let mut all = Vec::from_iter(uncommented.without_labels());
    all.push(uncommented.clone());
    if whole.text != uncommented.text {
        all.push(whole);
    }
    all.extend(uncommented.without_first_lines(text));
    all.extend(uncommented.without_prefixes(text));
    all
}

/// `# note` and `// note` are comments, but `#ff0000` is a colour.
fn comment_start(line: &str) -> Option<usize> {
    let is_comment = |&at: &usize| {
        let after = line[at + 1..].bytes().take(7);
        let hex_digits = after.take_while(u8::is_ascii_hexdigit).count();
        let begins_word = line[..at].chars().next_back().is_none_or(is_space);
        begins_word && hex_digits != 3 && hex_digits != 6
    };
    let hash = line.match_indices('#').map(|(at, _)| at).find(is_comment);
    [hash, line.find("//")].into_iter().flatten().min()
}

impl Masked {
    fn blank(&mut self, span: Span) {
        let blanks = " ".repeat(span.len());
        self.text.replace_range(span, &blanks);
    }

    /// Without the names of the six faces, and without the title before them.
    fn without_labels(&self) -> Option<Masked> {
        let labels = labels::find(&self.text);
        let title = 0..labels.first()?.span.start;
        let mut masked = self.clone();
        for label in &labels {
            masked.blank(label.span.clone());
        }
        masked.blank(title.clone());
        if self.text[title.clone()].contains(char::is_alphanumeric) {
            masked.title = Some(title);
        }
        masked.labels = labels;
        Some(masked)
    }

    /// Without a title of one line, and without one of two.
    fn without_first_lines(&self, text: &str) -> Vec<Masked> {
        let is_filled = |line: &Span| !self.text[line.clone()].chars().all(is_space);
        let mut all = Vec::new();
        let mut masked = self.clone();
        for line in lines(text).filter(is_filled).take(2) {
            masked.blank(line.clone());
            masked.title.get_or_insert(line.clone()).end = line.end;
            all.push(masked.clone());
        }
        all
    }

    /// Without whatever stands before a colon or an equals sign on each line.
    fn without_prefixes(&self, text: &str) -> Option<Masked> {
        let mut masked = self.clone();
        for line in lines(text) {
            if let Some(sign) = self.text[line.clone()].find([':', '=']) {
                let prefix = line.start..line.start + sign + 1;
                masked.blank(prefix.clone());
                masked.title.get_or_insert(prefix);
            }
        }
        masked.title.is_some().then_some(masked)
    }

    fn attempt(&self, text: &str, unit: Unit, size: Size) -> Option<Attempt> {
        if matches!(unit, Unit::WordOrUnseen | Unit::LetterOrUnseen) && !text.contains(UNSEEN) {
            return None;
        }
        let mut found = tokens(&self.text, unit);
        let mut labels = self.labels.clone();
        if labels.is_empty() {
            labels = labels::take_leading_letters(text, &mut found, size);
        }
        let symbols = distinct(text, &found);
        // A "title" made of the cube's own symbols is a row too many, and must not be dropped.
        if labels.is_empty()
            && let Some(title) = self.title.clone().map(|title| &text[title])
            && distinct(title, &tokens(title, unit)).is_subset(&symbols)
        {
            return None;
        }
        let has_unseen = symbols.len() > 6 && symbols.contains(&UNSEEN.to_string());
        Some(Attempt {
            tokens: found,
            labels,
            title: self.title.clone(),
            colours: symbols.len() - usize::from(has_unseen),
        })
    }
}

fn tokens(text: &str, unit: Unit) -> Vec<Span> {
    let is_list_mark =
        |symbol| ",;\"'()[]{}“”‘’".contains(symbol) || ('\u{2500}'..='\u{257f}').contains(&symbol);
    let mut tokens: Vec<Span> = Vec::new();
    let mut previous = ' ';
    for (at, symbol) in text.char_indices() {
        let counts = match unit {
            _ if is_space(symbol) => false,
            Unit::Word | Unit::Letter => symbol.is_alphanumeric(),
            Unit::WordOrUnseen | Unit::LetterOrUnseen => {
                symbol.is_alphanumeric() || symbol == UNSEEN
            }
            Unit::Symbol => !is_list_mark(symbol) && !"|/:".contains(symbol),
            Unit::SymbolOrRule => !is_list_mark(symbol),
            Unit::AnyCharacter => true,
        };
        // A capital after a small letter begins a word, as in "WhiteRed".
        let goes_on = matches!(unit, Unit::Word | Unit::WordOrUnseen)
            && previous.is_alphanumeric()
            && symbol.is_alphanumeric()
            && !(previous.is_lowercase() && symbol.is_uppercase());
        let end = at + symbol.len_utf8();
        match tokens.last_mut() {
            Some(last) if goes_on => last.end = end,
            _ if counts => tokens.push(at..end),
            _ => {}
        }
        previous = symbol;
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

fn failure(text: &str, nearest: &Attempt, size: Size) -> ParseError {
    let found = nearest.tokens.len();
    let all = 0..text.trim_end().len();
    if let Some(other) = size_with(found)
        && other != size
        && nearest.colours == 6
    {
        let message = format!("these are the {found} stickers of a {other} cube, not a {size}");
        return ParseError::new(ParseErrorKind::WrongSize, all, message);
    }
    if nearest.colours > MOST_SYMBOLS {
        let message =
            "a state has six different symbols, one for each colour, and this has many more";
        return ParseError::new(ParseErrorKind::Syntax, all, message);
    }
    if let Some((label, count)) = labels::uneven(&nearest.labels, &nearest.tokens, size) {
        let face = label.face.name();
        let count = counted(count, "sticker");
        let message = format!("the {face} face has {count}, but needs {}", size.area());
        return ParseError::new(ParseErrorKind::Count, label.span.clone(), message);
    }
    let wanted = size.stickers();
    let message = format!("a {size} cube has {wanted} stickers, but this state has {found}");
    let Some(group) = odd_group(text, &nearest.tokens, size) else {
        return ParseError::new(ParseErrorKind::Count, all, message);
    };
    let span = group[0].start..group[group.len() - 1].end;
    let message = format!("{message}; this part has {}", group.len());
    ParseError::new(ParseErrorKind::Count, span, message)
}

/// The first line, or else the first run between blanks, that holds no whole number of rows
/// while most others do.
fn odd_group<'a>(text: &str, tokens: &'a [Span], size: Size) -> Option<&'a [Span]> {
    let is_line_end: fn(char) -> bool = |symbol| symbol == '\n' || symbol == '\r';
    for separator in [is_line_end, char::is_whitespace] {
        let groups = tokens.chunk_by(|a, b| !text[a.end..b.start].contains(separator));
        let (whole, odd): (Vec<_>, Vec<_>) =
            groups.partition(|group| group.len().is_multiple_of(size.get()));
        if !odd.is_empty() && odd.len() < whole.len() {
            return Some(odd[0]);
        }
    }
    None
}
