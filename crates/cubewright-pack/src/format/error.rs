use std::ops::Range;

/// Why a puzzle or a solution cannot be read, or cannot be written in the form asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct FormatError {
    /// What is wrong, as a sentence.
    pub cause: String,
    /// The line of the text, from 1, if the fault has a place.
    pub line: Option<usize>,
    /// The bytes of the text that are at fault, if they are known.
    pub span: Option<Range<usize>>,
}

impl FormatError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            line: None,
            span: None,
        }
    }

    pub(crate) fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            line: Some(line),
            span: None,
        }
    }

    /// Finding the line reads the text up to it, so an error must not be made only to be dropped.
    pub(crate) fn at(text: &str, span: Range<usize>, cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            line: Some(line_of(text, span.start)),
            span: Some(span),
        }
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub(super) fn line_of(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

/// Someone's text as it is shown in a message: quoted, escaped and cut short.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    format!(
        "{shown:?}{}",
        if shown.len() < text.len() { "..." } else { "" }
    )
}
