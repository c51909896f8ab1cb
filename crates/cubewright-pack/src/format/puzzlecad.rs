//! Shapes as puzzlecad writes them: a string for each layer from the bottom up, with `|` between
//! its rows. Unlike in a drawing, the first row is y = 0.

use std::collections::HashSet;

use cubewright_voxel::Cell;

/// Whether a shape's text is in this notation and not a drawing.
pub(super) fn is_one_line_shape(text: &str) -> bool {
    let text = text.trim();
    !text.contains('\n') && (text.contains('|') || !text.contains('#'))
}

/// Whether a text is more likely a name than one row of cells.
pub(super) fn is_word(text: &str) -> bool {
    let letters: HashSet<char> = text.trim().chars().collect();
    letters.iter().all(|mark| mark.is_alphanumeric())
        && (letters.len() > 2 || letters.iter().any(char::is_ascii_digit))
}

/// The cells of the layer at height `z`. Every letter is a cell, whichever component it names.
pub(crate) fn read_layer(text: &str, z: i32) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    let mut next = Cell::new(0, 0, z);
    let mut marks = text.trim().chars();
    while let Some(mark) = marks.next() {
        match mark {
            '|' => next = Cell::new(0, next.y + 1, z),
            '.' => next.x += 1,
            '{' => skip_annotation(&mut marks)?,
            'a'..='z' | 'A'..='Z' | '#' => {
                cells.push(next);
                next.x += 1;
            }
            _ => {
                return Err(format!(
                    "{mark:?} is not part of a one-line shape: use 'x' for a cell, '.' for none and '|' between rows"
                ));
            }
        }
    }
    Ok(cells)
}

/// Joints and labels do not change which cells are filled; `components` cuts cells into parts.
fn skip_annotation(marks: &mut std::str::Chars) -> Result<(), String> {
    let rest = marks.as_str();
    let (annotation, after) = rest
        .split_once('}')
        .ok_or("a '{' in this shape is never closed")?;
    if annotation.contains("components") {
        return Err(
            "this shape uses puzzlecad's diagonal components, but only whole cubes are supported"
                .into(),
        );
    }
    *marks = after.chars();
    Ok(())
}
