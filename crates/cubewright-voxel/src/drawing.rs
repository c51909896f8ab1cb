//! Shapes as text: layers from the bottom up with an empty line between them, each seen from above.

use std::collections::HashMap;

use crate::Cell;

/// The mark of a place with no cell.
const EMPTY: char = '.';

/// Why a drawing cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct DrawingError {
    /// The line of the drawing, from 1.
    pub line: usize,
    /// What is wrong, as a sentence.
    pub cause: String,
}

struct Row<'a> {
    line: usize,
    indent: &'a str,
    text: &'a str,
}

impl Row<'_> {
    fn error(&self, cause: impl Into<String>) -> DrawingError {
        DrawingError {
            line: self.line,
            cause: cause.into(),
        }
    }
}

/// The cells of a drawing, each with its mark, which must be one of `marks`.
///
/// In each layer x runs to the right and the last row is y = 0; `.` is a place with no cell. These
/// make no difference: CRLF, a byte-order mark, trailing blanks, indenting all rows alike, blanks
/// between all the marks, leaving out `.` at the end of a row, and extra empty lines. A blank that
/// might stand for a missing cell is an error.
pub fn read_drawing(drawing: &str, marks: &str) -> Result<Vec<(Cell, char)>, DrawingError> {
    let layers = layers(drawing);
    let rows = || layers.iter().flatten();
    let Some(first) = rows().next() else {
        return Ok(Vec::new());
    };
    let spaced = rows().all(|row| {
        row.text
            .split_whitespace()
            .all(|word| word.chars().count() == 1)
    });
    let mut cells = Vec::new();
    for (z, layer) in layers.iter().enumerate() {
        for (from_top, row) in layer.iter().enumerate() {
            let places = row.text.chars().filter(|mark| !mark.is_whitespace());
            for (x, mark) in places.enumerate().filter(|&(_, mark)| mark != EMPTY) {
                if !marks.contains(mark) {
                    let known: Vec<_> = marks.chars().map(|mark| format!("'{mark}'")).collect();
                    let known = known.join(", ");
                    return Err(row.error(format!(
                        "{mark:?} is not part of a drawing: use {known} for a cell and '.' for none"
                    )));
                }
                cells.push((
                    Cell::new(x as i32, (layer.len() - 1 - from_top) as i32, z as i32),
                    mark,
                ));
            }
            if row.indent != first.indent {
                return Err(row.error("this row is not indented like the first: indent all rows alike, and write '.' where there is no cell"));
            }
            if row.text.contains(char::is_whitespace) && (!spaced || has_uneven_gaps(row.text)) {
                return Err(
                    row.error("this row has a blank inside it: write '.' where there is no cell")
                );
            }
        }
    }
    Ok(cells)
}

/// A wide gap between spaced-out marks may be a missing cell.
fn has_uneven_gaps(text: &str) -> bool {
    text.chars().count() + 1 != 2 * text.split_whitespace().count()
}

fn layers(drawing: &str) -> Vec<Vec<Row<'_>>> {
    let drawing = drawing.trim_start_matches('\u{feff}');
    let line_end = if drawing.contains('\n') { '\n' } else { '\r' };
    let mut layers = vec![Vec::new()];
    for (index, line) in drawing.split(line_end).enumerate() {
        let text = line.trim();
        match layers.last_mut() {
            Some(layer) if !text.is_empty() => {
                layer.push(Row {
                    line: index + 1,
                    indent: &line[..line.len() - line.trim_start().len()],
                    text,
                });
            }
            Some(layer) if layer.is_empty() => {}
            _ => layers.push(Vec::new()),
        }
    }
    layers
}

/// The drawing of the smallest box around these marked cells, without a final newline.
pub fn write_drawing(cells: impl IntoIterator<Item = (Cell, char)>) -> String {
    let marks: HashMap<Cell, char> = cells.into_iter().collect();
    let Some((low, high)) = Cell::bounds(marks.keys().copied()) else {
        return String::new();
    };
    let row = |y, z| -> String {
        (low.x..=high.x)
            .map(|x| *marks.get(&Cell::new(x, y, z)).unwrap_or(&EMPTY))
            .collect()
    };
    let layer = |z| {
        (low.y..=high.y)
            .rev()
            .map(|y| row(y, z))
            .collect::<Vec<_>>()
            .join("\n")
    };
    (low.z..=high.z).map(layer).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    const CLEAN: &str = ".#\n##\n\n..\n#.";

    #[test]
    fn the_last_row_of_the_first_layer_holds_the_origin() {
        let shape: Shape = CLEAN.parse().unwrap();
        assert_eq!(
            shape.cells(),
            [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 1, 0]].map(Cell::from)
        );
        assert_eq!(shape.to_string(), CLEAN);
    }

    #[test]
    fn untidy_drawings_read_like_the_clean_one() {
        for untidy in [
            "\u{feff}.#\r\n##\r\n\r\n..\r\n#.\r\n",
            ".#\r##\r\r..\r#.",
            "\n\t.#  \n\t##\n \n\n\t.\n\t#\n",
            ". #\n# #\n\n. .\n# .",
            ".\t#\n#\t#\n\n#",
        ] {
            assert_eq!(untidy.parse::<Shape>(), CLEAN.parse(), "{untidy:?}");
        }
    }

    #[test]
    fn doubtful_drawings_are_refused_with_their_line() {
        for (doubtful, line, cause) in [
            (" #\n##", 2, "indented"),
            ("###\n# #", 2, "blank"),
            ("# # #\n#   #", 2, "blank"),
            ("##\n\n#x", 3, "'x'"),
        ] {
            let error = doubtful.parse::<Shape>().unwrap_err();
            assert!(
                error.line == line && error.cause.contains(cause),
                "{doubtful:?}: {error:?}"
            );
        }
    }
}
