//! Pieces, solutions and steps for the terminal.

use cubewright_control::Stopped;
use cubewright_pack::{Plan, Puzzle};
use cubewright_voxel::{Cell, Shape};

use super::assembly::{Assembly, entry_heading, title};
use super::captions::{self, Order};
use super::pieces::{copies, target_summary};
use super::styles::{entry_styles, owners};
use crate::budget::{Budget, bytes_for};
use crate::terminal::numbered;
use crate::{Terminal, printable};

const LINE_WIDTH: usize = 90;
const GAP: &str = "   ";
/// What a map from cells to their pieces takes for each cell.
const OWNER_BYTES: usize = 60;

/// The layers of a solution, and the numbered steps of its plan.
pub(super) fn steps(
    assembly: &Assembly,
    plan: &Plan,
    order: Order,
    terminal: Terminal,
    budget: &Budget,
) -> Result<String, Stopped> {
    let layers = layers(assembly, terminal, budget)?;
    let steps = numbered(&captions::all(assembly, plan, order, budget)?);
    let text = format!("{layers}\n\nThe front is the lowest row of each layer.\n{steps}");
    Ok(text.trim_end().to_owned())
}

/// The target and each piece of a puzzle, layer by layer.
pub(super) fn pieces(
    puzzle: &Puzzle,
    terminal: Terminal,
    budget: &Budget,
) -> Result<String, Stopped> {
    let target = puzzle.target();
    let mut parts = vec![format!(
        "{}\n{}",
        printable(title(puzzle)),
        target_summary(puzzle)
    )];
    if volume(target.shape()) != target.required_len() as u64 {
        let mark = |cell| match target.index_of(cell) {
            Some(index) if target.is_optional(index) => " ?",
            Some(_) => " #",
            None => " .",
        };
        parts.push(side_by_side(target.shape(), 2, mark, budget)?);
    }
    for (entry, style) in entry_styles(puzzle).iter().enumerate() {
        let piece = &puzzle.pieces()[entry];
        let filled = terminal.paint(" #", style.colour);
        let square = |cell| {
            if piece.shape().contains(cell) {
                filled.as_str()
            } else {
                " ."
            }
        };
        let drawing = side_by_side(piece.shape(), 2, square, budget)?;
        let heading = entry_heading(puzzle, entry, style);
        parts.push(format!("{heading}, {}\n{drawing}", copies(piece)));
    }
    Ok(parts.join("\n\n"))
}

/// A solution or partial assembly, layer by layer.
pub(super) fn layers(
    assembly: &Assembly,
    terminal: Terminal,
    budget: &Budget,
) -> Result<String, Stopped> {
    let target = assembly.puzzle.target().shape();
    budget.hold(bytes_for(target.len(), OWNER_BYTES))?;
    let owners = owners(assembly.solution);
    let labels = assembly.styles.iter().map(|style| style.label.len());
    let width = labels.max().unwrap_or(1);
    let padded = |label: &str| format!("{label:>width$} ");
    let square = |cell| match owners.get(&cell) {
        Some(&piece) => {
            let style = &assembly.styles[piece];
            terminal.paint(&padded(&style.label), style.colour)
        }
        None if target.contains(cell) => padded("."),
        None => padded(""),
    };
    let mut text = side_by_side(target, width + 1, square, budget)?;
    let legend = assembly.legend();
    if !legend.is_empty() {
        text.push('\n');
        text.push_str(&legend);
    }
    Ok(text)
}

/// The cells in the box around a shape.
fn volume(shape: &Shape) -> u64 {
    let size = shape.size();
    (size.x as u64 * size.y as u64).saturating_mul(size.z as u64)
}

/// The layers of the box around `shape`, as many in a row as fit. Each square is `width` columns wide.
fn side_by_side<S: AsRef<str>>(
    shape: &Shape,
    width: usize,
    square: impl Fn(Cell) -> S,
    budget: &Budget,
) -> Result<String, Stopped> {
    let corner = shape.corner();
    let size = shape.size();
    let heading = |z: i32| match z {
        0 => "bottom".to_owned(),
        _ => format!("layer {}", z + 1),
    };
    let drawn = size.x as usize * width;
    let column = drawn.max(heading(size.z - 1).len());
    let padding = " ".repeat(column - drawn) + GAP;
    let abreast = ((LINE_WIDTH + GAP.len()) / (column + GAP.len())).max(1);

    let mut text = String::new();
    for first in (0..size.z).step_by(abreast) {
        let band = first..size.z.min(first + abreast as i32);
        if first > 0 {
            text.push('\n');
        }
        if size.z > 1 {
            let headings: Vec<_> = band
                .clone()
                .map(|z| format!("{:column$}", heading(z)))
                .collect();
            text.push_str(headings.join(GAP).trim_end());
            text.push('\n');
        }
        for y in (0..size.y).rev() {
            let mut line = String::new();
            for z in band.clone() {
                for x in 0..size.x {
                    budget.tick()?;
                    line.push_str(square(corner + Cell::new(x, y, z)).as_ref());
                }
                line.push_str(&padding);
            }
            // The text is copied once more when it is joined to the rest.
            budget.count(bytes_for(line.len(), 2));
            text.push_str(line.trim_end());
            text.push('\n');
        }
    }
    text.pop();
    budget.check()?;
    Ok(text)
}
