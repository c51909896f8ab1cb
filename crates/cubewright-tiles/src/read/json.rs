//! JSON arrays of matrices. Values stay raw, so that each one's place in the text gives its line.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::{Collector, Row};
use super::error::Failure;
use super::grid::is_piece_on_each_line;

/// How deep the lists and objects around a matrix may be.
const MAX_NESTING: usize = 6;
/// What an item of an array takes while that is read.
const VALUE_BYTES: u64 = 16;

/// Returns whether the text was JSON. Bracketed rows that are not, as numpy prints them, are a grid.
pub(super) fn read(text: &str, found: &mut Collector) -> Result<bool, Failure> {
    let Some(start) = start_of_json(text) else {
        return Ok(false);
    };
    found.check_memory(VALUE_BYTES * text.matches(',').count() as u64)?;
    let reader = Reader {
        text,
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
    };
    // What closes a statement of a program, or a fence of Markdown.
    let values = text[start..].trim_end_matches(|c: char| c.is_whitespace() || ";`".contains(c));
    let values: Result<Vec<&RawValue>, _> = serde_json::Deserializer::from_str(values)
        .into_iter()
        .collect();
    match values {
        // One row on each line is a grid too.
        Ok(values) if values.len() > 1 && values.iter().all(|value| row(value).is_some()) => {
            Ok(false)
        }
        Ok(values) => {
            for value in values {
                reader.pieces(value, 0, found)?;
            }
            Ok(true)
        }
        Err(error) => {
            let balanced = text.matches('[').count() == text.matches(']').count();
            let row_on_each_line = text.lines().all(|line| line.matches('[').count() <= 3);
            if balanced && row_on_each_line && !text[start..].starts_with('{') {
                return Ok(false);
            }
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            Err(Failure::new(
                reader.line(&text[start..]) + error.line().max(1) - 1,
                format!("this is not valid JSON: {cause}"),
            ))
        }
    }
}

/// Where the first line that opens an array or object starts, if only titles or `name =` come before it.
fn start_of_json(text: &str) -> Option<usize> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let assigned = line.split_once('=').filter(|(name, value)| {
            !name.contains(['[', '{']) && value.trim_start().starts_with('[')
        });
        let content = assigned.map_or(line, |(_, value)| value).trim_start();
        let is_title = content.starts_with('[') && content[1..].starts_with(char::is_alphabetic);
        if content.starts_with(['[', '{']) && !is_title {
            return Some(start + line.len() - content.len());
        }
        if !content.is_empty()
            && !content.starts_with("```")
            && !content.contains(char::is_alphabetic)
        {
            return None;
        }
        start += line.len();
    }
    None
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    if !value.get().starts_with('[') {
        return None;
    }
    serde_json::from_str(value.get()).ok()
}

fn cell(value: &RawValue) -> Option<bool> {
    match value.get().trim_matches('"') {
        "1" | "1.0" | "true" | "#" => Some(true),
        "0" | "0.0" | "false" | "." => Some(false),
        _ => None,
    }
}

/// A row is an array of cells, or a string such as "10100" or "#.#..".
fn row(value: &RawValue) -> Option<Vec<bool>> {
    if let Some(items) = items(value) {
        return items.into_iter().map(cell).collect();
    }
    let text = value.get().strip_prefix('"')?.strip_suffix('"')?;
    let cells = text.chars().filter(|c| !" ,".contains(*c));
    cells
        .map(|c| match c {
            '1' | '#' | 'X' | 'x' => Some(true),
            '0' | '.' | '-' => Some(false),
            _ => None,
        })
        .collect()
}

struct Reader<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl Reader<'_> {
    /// The line on which a part of the text starts.
    fn line(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    /// Reads a matrix, or whatever holds matrices.
    fn pieces(
        &self,
        value: &RawValue,
        nesting: usize,
        found: &mut Collector,
    ) -> Result<(), Failure> {
        let line = self.line(value.get());
        if nesting > MAX_NESTING {
            return Err(Failure::new(
                line,
                format!("the arrays are nested more than {MAX_NESTING} deep"),
            ));
        }
        let Some(parts) = items(value) else {
            return self
                .contents_of_object(value)?
                .into_iter()
                .try_for_each(|part| self.pieces(part, nesting + 1, found));
        };
        found.control.check()?;
        let Some(&first) = parts.first() else {
            return Ok(());
        };
        if cell(first).is_some() {
            let cells: Option<Vec<bool>> = parts.into_iter().map(cell).collect();
            return found.flat(line, &cells.ok_or_else(|| self.bad_row(value))?);
        }
        let holds_rows = first.get().starts_with('"')
            || items(first).is_some_and(|inner| {
                inner.first().is_none_or(|part| {
                    cell(part).is_some() || !part.get().starts_with(['[', '{', '"'])
                })
            });
        if !holds_rows {
            return parts
                .into_iter()
                .try_for_each(|part| self.pieces(part, nesting + 1, found));
        }
        let rows = parts.into_iter().map(|part| {
            Ok(Row {
                line: self.line(part.get()),
                cells: row(part).ok_or_else(|| self.bad_row(part))?,
            })
        });
        let rows = rows.collect::<Result<Vec<Row>, Failure>>()?;
        if is_piece_on_each_line(&rows) {
            rows.iter()
                .try_for_each(|row| found.flat(row.line, &row.cells))
        } else {
            found.matrix(&rows)
        }
    }

    fn bad_row(&self, value: &RawValue) -> Failure {
        let culprit = items(value)
            .and_then(|parts| parts.into_iter().find(|part| cell(part).is_none()))
            .unwrap_or(value);
        let shown: String = culprit.get().chars().take(20).collect();
        Failure::new(
            self.line(culprit.get()),
            format!("expected 0 or 1, not {shown:?}"),
        )
    }

    /// The value under `pieces`, or under `rows` in an object that is one piece, or else the values
    /// of an object whose keys name pieces. Keys that only describe the object are ignored.
    fn contents_of_object<'v>(&self, value: &'v RawValue) -> Result<Vec<&'v RawValue>, Failure> {
        let line = self.line(value.get());
        let Members(mut members) = serde_json::from_str(value.get())
            .map_err(|_| Failure::new(line, "expected an array of rows of 0 and 1"))?;
        members.retain(|(key, _)| {
            !["name", "title", "seed", "dead_ends"].contains(&key.to_lowercase().as_str())
        });
        let is_known = |key: &str| ["pieces", "rows"].contains(&key.to_lowercase().as_str());
        let are_names = members.len() > 1
            && members
                .iter()
                .all(|(key, member)| !is_known(key) && member.get().starts_with('['));
        match members.iter().find(|(key, _)| !is_known(key) && !are_names) {
            Some((key, member)) => Err(Failure::new(
                self.line(member.get()),
                format!("unknown key {key:?}: put the matrices under \"pieces\""),
            )),
            None if members.is_empty() => Err(Failure::new(
                line,
                "expected the key \"pieces\" with an array of matrices",
            )),
            None => Ok(members.into_iter().map(|(_, member)| member).collect()),
        }
    }
}

/// An object's members in their order. A map would lose those whose key is repeated.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
