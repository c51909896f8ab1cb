//! Flat views as text: the table of numbers, the net and the building steps.

use std::collections::BTreeMap;

use cubewright_tiles::{Orientation, Piece, Solution};

use super::assembly::{Assembly, Step, coordinate, terminal_shades};
use super::layout::{self, Spot};
use crate::Terminal;

/// Steps that would be more characters wide are given as numbers.
const WIDEST_DRAWING: usize = 100;

/// Lines of text, all `width` characters wide when printed.
struct Block {
    width: usize,
    lines: Vec<String>,
}

impl Block {
    fn of_text(text: String) -> Self {
        Self {
            width: text.chars().count(),
            lines: vec![text],
        }
    }

    /// A piece under its label. Two characters make a square cell.
    fn of_piece(label: &str, look: &Piece, hue: usize, terminal: Terminal) -> Self {
        let [_, colour, _] = terminal_shades(hue);
        let width = label.len().max(2 * look.size());
        let row = |row: usize| {
            let cells: Vec<bool> = (0..look.size())
                .map(|column| look.is_filled(row, column))
                .collect();
            let runs = cells.chunk_by(bool::eq).map(|run| match run[0] {
                true => terminal.paint_with(&"██".repeat(run.len()), colour, colour),
                false => "  ".repeat(run.len()),
            });
            runs.collect::<String>() + &" ".repeat(width - 2 * look.size())
        };
        Self {
            width,
            lines: std::iter::once(format!("{label:width$}"))
                .chain((0..look.size()).map(row))
                .collect(),
        }
    }
}

/// Blocks by column and row, in columns as wide as their widest. Drawings get an empty line between rows.
fn grid(blocks: impl IntoIterator<Item = ([i32; 2], Block)>) -> String {
    let blocks: BTreeMap<(i32, i32), Block> = blocks
        .into_iter()
        .map(|([column, row], block)| ((row, column), block))
        .collect();
    let mut widths: BTreeMap<i32, usize> = BTreeMap::new();
    for (&(_, column), block) in &blocks {
        widths
            .entry(column)
            .and_modify(|width| *width = block.width.max(*width))
            .or_insert(block.width);
    }
    let blocks: Vec<_> = blocks.into_iter().collect();
    let mut lines = Vec::new();
    let mut previous_height = 0;
    for row in blocks.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
        let height = row
            .iter()
            .map(|(_, block)| block.lines.len())
            .max()
            .unwrap_or(0);
        lines.extend((previous_height > 1).then(String::new));
        previous_height = height;
        lines.extend((0..height).map(|line| {
            let mut text = String::new();
            let mut row = row.iter().peekable();
            for (&column, &width) in &widths {
                let block = row
                    .next_if(|(place, _)| place.1 == column)
                    .map(|(_, block)| block);
                let part =
                    block.and_then(|block| Some((block.lines.get(line)?.as_str(), block.width)));
                let (part, used) = part.unwrap_or_default();
                text.extend([part, &" ".repeat(width + 3 - used)]);
            }
            text.trim_end().to_owned()
        }));
    }
    lines.join("\n")
}

fn numbers(assembly: &Assembly, piece: usize, way: Orientation) -> String {
    match assembly.puzzle.flips() {
        true => format!("{} {} {}", piece + 1, u8::from(way.flipped()), way.turns()),
        false => format!("{} {}", piece + 1, way.turns()),
    }
}

fn legend(assembly: &Assembly) -> &'static str {
    if assembly.puzzle.flips() {
        "piece flipped turns"
    } else {
        "piece turns"
    }
}

/// A cube's row of numbers under the letters of the faces, then other rows that are the same cube.
pub(super) fn rows(assembly: &Assembly, solution: &Solution) -> String {
    let own = assembly
        .tiles
        .iter()
        .map(|tile| numbers(assembly, tile.piece(), tile.orientation()));
    let mut rows: Vec<Vec<String>> = vec![
        ('A'..='F').map(String::from).collect(),
        own.chain([format!("({})", legend(assembly))]).collect(),
    ];
    for row in solution.other_rows() {
        rows.push(
            row.iter()
                .map(|&(piece, way)| numbers(assembly, piece, way))
                .chain(["(the same cube)".into()])
                .collect(),
        );
    }
    let cells = rows.into_iter().zip(0..).flat_map(|(cells, row)| {
        cells
            .into_iter()
            .zip(0..)
            .map(move |(text, column)| ([column, row], Block::of_text(text)))
    });
    let unnamed = solution.stands_for() - 1 - solution.other_rows().len() as u64;
    match unnamed {
        1.. if assembly.puzzle.is_six_piece_cube() => {
            format!("{}\nand {unnamed} more for the same cube", grid(cells))
        }
        _ => grid(cells),
    }
}

fn drawn(assembly: &Assembly, index: usize, with_letter: bool, terminal: Terminal) -> Block {
    let tile = &assembly.tiles[index];
    let letter = if with_letter {
        format!("{}: ", tile.face().letter())
    } else {
        String::new()
    };
    let label = format!(
        "{letter}{}{}",
        tile.piece() + 1,
        if tile.orientation().flipped() {
            " flip"
        } else {
            ""
        }
    );
    Block::of_piece(&label, &tile.look(), assembly.hues[index], terminal)
}

pub(super) fn net(assembly: &Assembly, terminal: Terminal) -> String {
    let block = |spot: &Spot| (spot.place, drawn(assembly, spot.tile, true, terminal));
    let nets: Vec<String> = layout::nets(assembly)
        .iter()
        .map(|spots| grid(spots.iter().map(block)))
        .collect();
    nets.join("\n\nBehind those:\n\n")
}

/// The steps, with the coordinates of their cubes. Without a terminal, or if a step is wide, pieces are only numbers.
pub(super) fn steps(assembly: &Assembly, terminal: Option<Terminal>) -> String {
    let step = |(step, number): (Step, usize)| {
        let spots = layout::panel(assembly, &step.tiles);
        let columns = spots
            .iter()
            .map(|spot| spot.place[0] as usize + 1)
            .max()
            .unwrap_or(0);
        let terminal =
            terminal.filter(|_| columns * (2 * assembly.puzzle.piece_size() + 3) <= WIDEST_DRAWING);
        let blocks = spots.iter().flat_map(
            |&Spot {
                 tile: index,
                 place: [column, row],
                 ..
             }| {
                let tile = &assembly.tiles[index];
                let heading = |step| {
                    let (axis, value) = coordinate(tile.face().cube(), step);
                    Block::of_text(format!("{axis}={value}"))
                };
                let block = match terminal {
                    Some(terminal) => drawn(assembly, index, false, terminal),
                    None => Block::of_text(numbers(assembly, tile.piece(), tile.orientation())),
                };
                [
                    ([column, row], block),
                    ([column, -1], heading(tile.face().right())),
                    ([-1, row], heading(tile.face().up())),
                ]
            },
        );
        let legend = if terminal.is_some() {
            String::new()
        } else {
            format!(" ({})", legend(assembly))
        };
        format!(
            "Step {number}. {}, {}{legend}\n{}",
            step.name,
            step.bearing,
            grid(blocks)
        )
    };
    assembly
        .steps()
        .into_iter()
        .zip(1..)
        .map(step)
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub(super) fn pieces(pieces: &[Piece], terminal: Terminal) -> String {
    let widest = pieces
        .iter()
        .map(|piece| 2 * piece.size() + 3)
        .max()
        .unwrap_or(1);
    let columns = [6, 3, 2]
        .into_iter()
        .find(|columns| columns * widest <= 83)
        .unwrap_or(1);
    grid(pieces.iter().enumerate().map(|(index, piece)| {
        let block = Block::of_piece(&(index + 1).to_string(), piece, index, terminal);
        (
            [index % columns, index / columns].map(|at| at as i32),
            block,
        )
    }))
}
