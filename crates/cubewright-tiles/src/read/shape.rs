//! A drawing of the shape to build, which may have titles and comments.

use cubewright_voxel::Shape;

use super::error::ReadError;
use super::tidy::with_plain_line_ends;
use crate::limits::{CUBES, DRAWING_BYTES};
use crate::model::PuzzleError;

/// Reads a drawing: layers from the bottom up, each seen from above, with `#` for a cube and `.` for
/// none. Lines of words before, between and after the layers are skipped.
///
/// ```
/// let ring = cubewright_tiles::read_shape("A ring\n###\n#.#\n###")?;
/// assert_eq!(ring.len(), 8);
/// # Ok::<(), cubewright_tiles::ReadError>(())
/// ```
pub fn read_shape(text: &str) -> Result<Shape, ReadError> {
    if text.len() > DRAWING_BYTES {
        return Err(ReadError::new(
            None,
            format!(
                "the drawing is longer than {} MiB, which is the limit",
                DRAWING_BYTES >> 20
            ),
        ));
    }
    let mut drawing = String::new();
    let mut after_row = false;
    let mut words_after_row = None;
    for (number, line) in (1..).zip(with_plain_line_ends(text).lines()) {
        let is_words = is_words(line);
        let is_blank = line.trim().is_empty();
        if let Some(line) = words_after_row.filter(|_| !is_words && !is_blank) {
            let cause = "this line has rows right above and below it: put an empty line before it if a new layer starts here, or else move it";
            return Err(ReadError::new(line, cause));
        }
        if !is_words {
            words_after_row = None;
        } else if after_row {
            words_after_row = Some(number);
        }
        after_row = !is_words && !is_blank;
        drawing.extend([if is_words { "" } else { line }, "\n"]);
    }
    if drawing.matches('#').count() > CUBES {
        return Err(ReadError::new(None, PuzzleError::ShapeTooLarge.to_string()));
    }
    drawing
        .parse::<Shape>()
        .map_err(|error| ReadError::new(error.line, error.cause))
}

/// Rows of other marks, such as `xox`, are not words, and nor is a row with a remark after it.
/// Both are refused, since skipping them would change the shape.
fn is_words(line: &str) -> bool {
    let before_words = line.split(char::is_alphabetic).next().unwrap_or_default();
    let is_comment_mark = before_words.trim() == "#" || !before_words.contains(['#', '.']);
    let mut letters = line
        .chars()
        .filter(|c| c.is_alphabetic())
        .map(|c| c.to_ascii_lowercase());
    let first = letters.next();
    let is_varied = letters.any(|letter| Some(letter) != first && !"xo".contains(letter));
    is_comment_mark && (is_varied || first.is_some() && line.contains(['=', ':']))
}
