//! APL assignments such as `Bin[1;;]←5 5⍴1 0 1 0 0,1 1 1 1 1,…`.

use std::collections::BTreeMap;

use super::collector::Collector;
use super::error::Failure;
use crate::limits::{PIECE_SIZE, PIECES};
use crate::model::{PieceFault, PuzzleError};

// Pages from before Unicode show the bytes of an APL font as Windows or Latin-1 characters.
const RESHAPE: [char; 3] = ['⍴', 'ρ', '½'];
const ASSIGN: [char; 3] = ['←', '„', '\u{84}'];
const COMMENT: [char; 2] = ['⍝', '©'];

/// `target←shape⍴cells`.
struct Assignment {
    line: usize,
    name: String,
    /// The `k` of `name[k;;]`.
    index: Option<usize>,
    shape: Vec<usize>,
    cells: Vec<bool>,
}

fn without_comment(line: &str) -> &str {
    line.split(COMMENT).next().unwrap_or_default()
}

/// Whether some line reshapes to two or more dimensions, which a title's "2½ inches" does not.
pub(super) fn is_apl(text: &str) -> bool {
    text.lines()
        .filter_map(|line| without_comment(line).split_once(RESHAPE))
        .any(|(before, _)| {
            let shape = before.rsplit(ASSIGN).next().unwrap_or_default();
            shape
                .split(|c: char| !c.is_ascii_digit())
                .filter(|number| !number.is_empty())
                .count()
                >= 2
                && (before.contains(ASSIGN) || !shape.contains(|c: char| c.is_ascii_alphabetic()))
        })
}

pub(super) fn read(text: &str, found: &mut Collector) -> Result<(), Failure> {
    // The garbled characters, garbled once more by reading their UTF-8 as Windows-1252.
    let text = text.replace("â€ž", "←").replace('Â', "");
    let assignments = assignments(&text)?;
    for same_name in assignments.chunk_by(|a, b| a.name == b.name && b.index.is_some()) {
        let (whole, slices) = match same_name {
            [first, rest @ ..] if first.index.is_none() => (Some(first), rest),
            slices => (None, slices),
        };
        match whole {
            Some(whole) if slices.is_empty() => whole.collect(found)?,
            _ => collect_slices(whole, slices, found)?,
        }
    }
    Ok(())
}

/// Takes `Bin[k;;]←…` in the order of k, and checks that they fill the array, if it was declared.
fn collect_slices(
    declaration: Option<&Assignment>,
    slices: &[Assignment],
    found: &mut Collector,
) -> Result<(), Failure> {
    let name = &slices[0].name;
    if let Some(whole) = declaration.filter(|whole| whole.cells.len() > 1) {
        let message = format!(
            "this changes a piece that line {} gives; write each piece once",
            whole.line
        );
        return Err(Failure::new(slices[0].line, message));
    }
    let mut by_index = BTreeMap::new();
    for (index, slice) in slices
        .iter()
        .filter_map(|slice| Some((slice.index?, slice)))
    {
        if let Some(earlier) = by_index.insert(index, slice) {
            return Err(Failure::new(
                slice.line,
                format!("{name}[{index};;] is also given on line {}", earlier.line),
            ));
        }
    }
    let origin = usize::from(!by_index.contains_key(&0));
    let declared = declaration
        .and_then(|whole| whole.shape.first().copied())
        .unwrap_or(by_index.len());
    if let Some(missing) = (0..declared)
        .map(|k| k + origin)
        .find(|index| !by_index.contains_key(index))
    {
        let line = declaration.unwrap_or(&slices[0]).line;
        return Err(Failure::new(
            line,
            format!("{name}[{missing};;] is never given"),
        ));
    }
    if let Some((index, slice)) = by_index.iter().nth(declared) {
        return Err(Failure::new(
            slice.line,
            format!("{name}[{index};;] is past the {declared} pieces that were declared"),
        ));
    }
    by_index.values().try_for_each(|slice| slice.collect(found))
}

fn assignments(text: &str) -> Result<Vec<Assignment>, Failure> {
    let mut all: Vec<Assignment> = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        for statement in without_comment(content).split(['⋄', '◊']) {
            if let Some((head, values)) = statement.split_once(RESHAPE) {
                // Each piece may have a declaration too.
                if all.len() > 2 * PIECES {
                    return Err(Failure::new(line, PuzzleError::TooManyPieces.to_string()));
                }
                let cells = cells(values)
                    .map_err(|word| Failure::new(line, format!("expected 0 or 1, not {word:?}")))?;
                all.push(Assignment {
                    cells,
                    ..Assignment::from_head(line, head)?
                });
            } else if let (Some(last), Ok(more)) = (all.last_mut(), cells(statement)) {
                // A long line that the page wrapped. Numbers after a complete array are some display.
                if last.cells.len() < last.cell_count() {
                    last.cells.extend(more);
                }
            } else if statement
                .split_once(ASSIGN)
                .is_some_and(|(target, _)| target.contains(';'))
            {
                return Err(Failure::new(
                    line,
                    "expected a whole piece, as in Bin[1;;]←5 5⍴1 0 1 0 0,…",
                ));
            }
        }
    }
    Ok(all)
}

/// The values of a vector, or the first word that is not one.
fn cells(values: &str) -> Result<Vec<bool>, &str> {
    let words = values.split(|c: char| c.is_whitespace() || ",()".contains(c));
    let mut cells = Vec::new();
    for word in words {
        if !word.bytes().all(|digit| matches!(digit, b'0' | b'1')) {
            return Err(word);
        }
        cells.extend(word.bytes().map(|digit| digit == b'1'));
    }
    Ok(cells)
}

impl Assignment {
    /// Reads what comes before the `⍴`.
    fn from_head(line: usize, head: &str) -> Result<Self, Failure> {
        let (target, shape) = head.rsplit_once(ASSIGN).unwrap_or(("", head));
        let numbers = shape
            .split(|c: char| c.is_whitespace() || ",()".contains(c))
            .filter(|word| !word.is_empty());
        let shape = numbers
            .map(str::parse)
            .collect::<Result<Vec<usize>, _>>()
            .ok()
            .filter(|shape| matches!(shape.len(), 2 | 3));
        let shape = shape
            .ok_or_else(|| Failure::new(line, "expected a shape such as 5 5 or 6 5 5 before ⍴"))?;

        // A function's listing has a line number such as [3] in front.
        let mut target = target.trim();
        if let Some((_, rest)) = target
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
        {
            target = rest;
        }
        let mut name = target;
        let mut index = None;
        if let Some((before, rest)) = target.split_once('[') {
            let digits = rest.trim_end_matches(|c: char| c.is_whitespace() || ";]".contains(c));
            let Ok(number) = digits.trim().parse() else {
                return Err(Failure::new(
                    line,
                    "expected a piece's number, as in Bin[1;;]",
                ));
            };
            name = before;
            index = Some(number);
        }
        Ok(Self {
            line,
            name: name.trim().to_uppercase(),
            index,
            shape,
            cells: Vec::new(),
        })
    }

    fn cell_count(&self) -> usize {
        let product = self.shape.iter().copied().reduce(usize::saturating_mul);
        product.unwrap_or(1)
    }

    fn collect(&self, found: &mut Collector) -> Result<(), Failure> {
        let height = self.shape[self.shape.len() - 2];
        let width = self.shape[self.shape.len() - 1];
        if self.index.is_none() && self.shape.len() == 3 && self.cells.len() == 1 {
            return Ok(()); // It only declares the array.
        }
        if height.max(width) > PIECE_SIZE || height * width == 0 {
            let size = if height.min(width) == 0 {
                0
            } else {
                height.max(width)
            };
            return found.refuse(self.line, PieceFault::Size(size));
        }
        if self.cells.len() != self.cell_count() {
            // APL would repeat or drop values without a word, which hides a typo.
            return found.refuse(
                self.line,
                format_args!(
                    "has {} values where its shape needs {}",
                    self.cells.len(),
                    self.cell_count()
                ),
            );
        }
        for matrix in self.cells.chunks(height * width) {
            found.wrapped(self.line, matrix, width)?;
        }
        Ok(())
    }
}
