//! Splits a line of a CSV or TSV file into cells, and says what a cell holds.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::text::diagnostics::is_space;

/// The surest first: where semicolons separate the cells, commas are often decimal points.
pub(super) const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// A reader takes long to make, so there is one for each separator.
#[derive(Clone, Debug)]
pub(super) struct Splitter(Box<[(char, Reader); 3]>);

impl Splitter {
    pub fn new() -> Splitter {
        let reader = |separator| {
            (
                separator,
                ReaderBuilder::new().delimiter(separator as u8).build(),
            )
        };
        Splitter(Box::new(SEPARATORS.map(reader)))
    }

    /// The cells, without their quotes and the blanks around them.
    pub fn cells(&mut self, line: &str, separator: char) -> Vec<String> {
        let Some((_, reader)) = self.0.iter_mut().find(|(other, _)| *other == separator) else {
            return Vec::new();
        };
        reader.reset();
        let mut cells = Vec::new();
        let mut input = line.as_bytes();
        let mut cell = vec![0; line.len() + 1];
        let mut length = 0;
        loop {
            let (result, read, written) = reader.read_field(input, &mut cell[length..]);
            input = &input[read..];
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    let text = String::from_utf8_lossy(&cell[..length]);
                    cells.push(text.trim_matches(is_space).to_owned());
                    length = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

/// Whether a cell is a number, a time or a date.
pub(super) fn is_figures(cell: &str) -> bool {
    // csTimer puts a comment in square brackets directly after a time.
    let figures = match cell.split_once('[') {
        Some((time, _))
            if time.contains('.') && !time.ends_with([' ', '.']) && cell.ends_with(']') =>
        {
            time
        }
        _ => cell,
    };
    let figures = figures.replace("DNF", "0").replace("DNS", "0");
    let is_figure = |symbol: char| symbol.is_ascii_digit() || " .,:+-/=()@#TZ".contains(symbol);
    figures.contains(|symbol: char| symbol.is_ascii_digit()) && figures.chars().all(is_figure)
}

/// Whether a cell is `E1` or `E2`, as competitions number their extra scrambles.
pub(super) fn is_extra_number(cell: &str) -> bool {
    matches!(cell.trim_end_matches('.').as_bytes(), [b'E', b'1'..=b'9'])
}
