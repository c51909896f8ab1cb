//! Finds the names that a typed state gives its faces: `U:`, `"front": [...]`, `Top face`.

use super::span::{Span, lines};
use crate::text::face_names::{face_lettered, face_named};
use crate::{Face, FaceOrder, Size};

#[derive(Clone)]
pub(super) struct Label {
    pub face: Face,
    pub span: Span,
}

/// Six labels, one for each face, or none.
pub(super) fn find(text: &str) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    for line in lines(text) {
        let content = &text[line.clone()];
        let bare = content.trim_matches(|symbol: char| !symbol.is_alphanumeric());
        let mut at = 0;
        while let Some(skipped) = content[at..].find(char::is_alphanumeric) {
            let start = at + skipped;
            let after_word = content[start..].trim_start_matches(char::is_alphanumeric);
            at = content.len() - after_word.len();
            let word = &content[start..at];
            let tail = label_tail(&content[at..]);
            let is_marked = tail > 0 || bare.len() == word.len();
            let Some(face) = face_named(word).or_else(|| face_lettered(word).filter(|_| is_marked))
            else {
                continue;
            };
            at += tail;
            let span = line.start + start..line.start + at;
            let is_full = labels.len() == 6;
            match labels.last_mut() {
                // "Up (U)" names its face twice.
                Some(last) if last.face == face && span.start - last.span.end < 4 => {
                    last.span.end = span.end
                }
                _ if is_full => return Vec::new(),
                _ => labels.push(Label { face, span }),
            }
        }
    }
    if faces(&labels).is_some() {
        labels
    } else {
        Vec::new()
    }
}

/// The length of what belongs to a label after its name: ` face`, a remark in brackets, a colon.
fn label_tail(rest: &str) -> usize {
    const LONGEST_REMARK: usize = 24;
    let mut tail = rest.trim_start_matches([' ', '\t']);
    let mut length = 0;
    if tail
        .get(..4)
        .is_some_and(|word| word.eq_ignore_ascii_case("face") || word.eq_ignore_ascii_case("side"))
    {
        length = rest.len() - tail.len() + 4;
        tail = tail[4..].trim_start_matches([' ', '\t']);
    }
    if tail.starts_with('(')
        && let Some(close) = tail
            .bytes()
            .take(LONGEST_REMARK)
            .position(|byte| byte == b')')
    {
        tail = &tail[close + 1..];
    }
    let tail = tail.trim_start_matches([' ', '\t', '"', '\'', ')', ']']);
    match tail.strip_prefix([':', '=']) {
        Some(after) => rest.len() - after.len(),
        None => length,
    }
}

/// Takes out labels that nothing marks as such, as in `U wwwwwwwww R rrrrrrrrr ...`.
pub(super) fn take_leading_letters(text: &str, tokens: &mut Vec<Span>, size: Size) -> Vec<Label> {
    if tokens.len() != size.stickers() + 6 {
        return Vec::new();
    }
    let label = |span: &Span| {
        let face = face_lettered(&text[span.clone()])?;
        if text[span.end..].starts_with(char::is_alphanumeric) {
            return None;
        }
        let span = span.clone();
        Some(Label { face, span })
    };
    let labels: Vec<Label> = tokens
        .iter()
        .step_by(size.area() + 1)
        .filter_map(label)
        .collect();
    if faces(&labels).is_none() {
        return Vec::new();
    }
    tokens.retain(|token| labels.iter().all(|label| label.span != *token));
    labels
}

fn faces(labels: &[Label]) -> Option<FaceOrder> {
    FaceOrder::new(&labels.iter().map(|label| label.face).collect::<Vec<_>>()).ok()
}

/// How many stickers follow each label. Labels that stand side by side, as above a net, head nothing.
fn counts(labels: &[Label], tokens: &[Span]) -> Option<Vec<usize>> {
    let before = |label: &Label| tokens.partition_point(|token| token.start < label.span.start);
    let starts: Vec<usize> = labels.iter().map(before).chain([tokens.len()]).collect();
    let counts: Vec<usize> = starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let empty = counts.iter().filter(|&&count| count == 0).count();
    if empty < 2 { Some(counts) } else { None }
}

/// The order of the faces, if each label is followed by its stickers.
pub(super) fn order(labels: &[Label], tokens: &[Span]) -> Option<FaceOrder> {
    counts(labels, tokens).and(faces(labels))
}

/// The first label that is followed by a wrong number of stickers, and that number.
pub(super) fn uneven<'a>(
    labels: &'a [Label],
    tokens: &[Span],
    size: Size,
) -> Option<(&'a Label, usize)> {
    labels
        .iter()
        .zip(counts(labels, tokens)?)
        .find(|&(_, count)| count != size.area())
}
