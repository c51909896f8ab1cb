//! Places in a typed state.

use std::ops::Range;

pub(super) type Span = Range<usize>;

/// Where each line lies, whether it ends in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    text.split(['\n', '\r']).map(move |line| {
        let span = start..start + line.len();
        start = span.end + 1;
        span
    })
}
