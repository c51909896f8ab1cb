//! Pieces, solutions and steps for the terminal.

use cubewright_pack::{Plan, Puzzle, Solution};
use cubewright_voxel::{Cell, Shape};

use super::labels::{Labels, entry_name};
use super::layers::owners;
use super::pieces::{copies, target_summary};
use super::steps::sentence;
use super::title;
use crate::{Terminal, palette, printable};

const LINE_WIDTH: usize = 90;
const GAP: &str = "   ";

/// A solution or partial assembly, layer by layer. Cells of the target that stay empty are dots.
pub fn layers(puzzle: &Puzzle, solution: &Solution, terminal: Terminal) -> String {
    labelled_layers(puzzle, &Labels::new(puzzle, solution), terminal)
}

/// The layers of a solution, and the numbered steps of its plan.
pub fn step_list(puzzle: &Puzzle, solution: &Solution, plan: &Plan, terminal: Terminal) -> String {
    let labels = Labels::new(puzzle, solution).in_order_of(plan);
    let mut text = labelled_layers(puzzle, &labels, terminal)
        + "\n\nThe front is the lowest row of each layer.";
    let width = plan.steps().len().to_string().len();
    for (index, step) in plan.steps().iter().enumerate() {
        text += &format!("\n{:>width$}. {}", index + 1, sentence(step, &labels));
    }
    text
}

/// The target and each piece of a puzzle, layer by layer.
pub fn piece_list(puzzle: &Puzzle, terminal: Terminal) -> String {
    let target = puzzle.target();
    let mut parts = vec![format!(
        "{}\n{}",
        printable(title(puzzle)),
        target_summary(puzzle)
    )];
    let is_plain_box = Shape::cuboid(target.shape().size()).len() == target.required_len();
    if !is_plain_box {
        let mark = |cell| {
            target.index_of(cell).map_or(" .", |index| {
                if target.is_optional(index) {
                    " ?"
                } else {
                    " #"
                }
            })
        };
        parts.push(side_by_side(target.shape(), 2, |cell| {
            mark(cell).to_owned()
        }));
    }
    for (entry, piece) in puzzle.pieces().iter().enumerate() {
        let square = |cell| match piece.shape().contains(cell) {
            true => terminal.paint(" #", palette::nth(entry)),
            false => " .".to_owned(),
        };
        parts.push(format!(
            "{}, {}\n{}",
            entry_name(puzzle, entry),
            copies(piece),
            side_by_side(piece.shape(), 2, square)
        ));
    }
    parts.join("\n\n")
}

fn labelled_layers(puzzle: &Puzzle, labels: &Labels<'_>, terminal: Terminal) -> String {
    let owners = owners(labels.solution);
    let width = (0..labels.solution.pieces.len())
        .map(|piece| labels.label(piece).len())
        .max()
        .unwrap_or(1);
    let square = |cell| match owners.get(&cell) {
        Some(&piece) => terminal.paint(
            &format!("{:>width$} ", labels.label(piece)),
            labels.colour(piece),
        ),
        None => format!(
            "{:>width$} ",
            if puzzle.target().shape().contains(cell) {
                "."
            } else {
                ""
            }
        ),
    };
    let text = side_by_side(puzzle.target().shape(), width + 1, square);
    match labels.legend() {
        legend if legend.is_empty() => text,
        legend => format!("{text}\n{legend}"),
    }
}

/// The layers of the box around `shape`, as many in a row as fit. Each square is `width` columns wide.
fn side_by_side(shape: &Shape, width: usize, square: impl Fn(Cell) -> String) -> String {
    let corner = shape.corner();
    let size = shape.size();
    let heading = |z: i32| {
        if z == 0 {
            "bottom".to_owned()
        } else {
            format!("layer {}", z + 1)
        }
    };
    let drawn = size.x as usize * width;
    let column = drawn.max(heading(size.z - 1).len());
    let layers: Vec<i32> = (0..size.z).collect();
    let band = |layers: &[i32]| {
        let line = |part: &dyn Fn(i32) -> String| {
            layers
                .iter()
                .map(|&z| part(z))
                .collect::<Vec<_>>()
                .join(GAP)
        };
        let row = |y, z| {
            (0..size.x)
                .map(|x| square(corner + Cell::new(x, y, z)))
                .collect::<String>()
        };
        let headings = (size.z > 1).then(|| line(&|z| format!("{:column$}", heading(z))));
        let rows = (0..size.y)
            .rev()
            .map(|y| line(&|z| row(y, z) + &" ".repeat(column - drawn)));
        headings
            .into_iter()
            .chain(rows)
            .map(|line| line.trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    };
    let abreast = ((LINE_WIDTH + GAP.len()) / (column + GAP.len())).max(1);
    layers
        .chunks(abreast)
        .map(band)
        .collect::<Vec<_>>()
        .join("\n\n")
}
