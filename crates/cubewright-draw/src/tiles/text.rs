//! Flat views as text: the table of numbers, the net and the building steps.

use std::collections::BTreeMap;

use cubewright_control::Stopped;
use cubewright_tiles::{Orientation, Piece, Solution};

use super::assembly::Assembly;
use super::layout;
use super::panels::{coordinate, panels};
use crate::Terminal;
use crate::budget::{Budget, bytes_for, unlimited};
use crate::palette::terminal_shades;
use crate::terminal::numbered;

/// The blanks between two columns.
const GAP: usize = 3;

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
        let mut lines = vec![format!("{label:width$}")];
        for row in 0..look.size() {
            let cells: Vec<bool> = (0..look.size())
                .map(|column| look.is_filled(row, column))
                .collect();
            let mut line = String::new();
            for run in cells.chunk_by(bool::eq) {
                if run[0] {
                    line += &terminal.paint_with(&"██".repeat(run.len()), colour, colour);
                } else {
                    line += &"  ".repeat(run.len());
                }
            }
            lines.push(line + &" ".repeat(width - 2 * look.size()));
        }
        Self { width, lines }
    }
}

/// Blocks by row and column. Rows and columns without any take no room.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<i32, BTreeMap<i32, Block>>,
    /// The widest block of each column.
    widths: BTreeMap<i32, usize>,
}

impl Grid {
    fn put(&mut self, [column, row]: [i32; 2], block: Block) {
        let width = self.widths.entry(column).or_default();
        *width = block.width.max(*width);
        self.rows.entry(row).or_default().insert(column, block);
    }

    /// Puts in a drawing, which may be large enough to matter.
    fn put_within(
        &mut self,
        place: [i32; 2],
        block: Block,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let lines = block
            .lines
            .iter()
            .map(|line| line.capacity() + 2 * size_of::<String>());
        budget.hold(lines.sum::<usize>() as u64)?;
        self.put(place, block);
        Ok(())
    }

    /// The rows under each other, with an empty line after each row of drawings.
    fn text(&self, budget: &Budget) -> Result<String, Stopped> {
        let mut text = String::new();
        for blocks in self.rows.values() {
            let height = blocks
                .values()
                .map(|block| block.lines.len())
                .max()
                .unwrap_or(0);
            for index in 0..height {
                let line = self.line(blocks, index);
                // The text is copied once more when it is joined to the rest.
                budget.hold(bytes_for(line.len(), 2))?;
                text.push_str(line.trim_end());
                text.push('\n');
            }
            if height > 1 {
                text.push('\n');
            }
        }
        text.truncate(text.trim_end_matches('\n').len());
        Ok(text)
    }

    fn line(&self, blocks: &BTreeMap<i32, Block>, index: usize) -> String {
        let mut line = String::new();
        for (column, width) in &self.widths {
            let mut blanks = width + GAP;
            if let Some(block) = blocks.get(column)
                && let Some(part) = block.lines.get(index)
            {
                line.push_str(part);
                blanks -= block.width;
            }
            line.extend(std::iter::repeat_n(' ', blanks));
        }
        line
    }
}

fn numbers(assembly: &Assembly, piece: usize, way: Orientation) -> String {
    if assembly.puzzle.flips() {
        format!("{} {} {}", piece + 1, u8::from(way.flipped()), way.turns())
    } else {
        format!("{} {}", piece + 1, way.turns())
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
    let mut grid = Grid::default();
    for (column, tile) in (0..).zip(assembly.tiles) {
        let own = numbers(assembly, tile.piece(), tile.orientation());
        grid.put([column, 0], Block::of_text(tile.face().letter().into()));
        grid.put([column, 1], Block::of_text(own));
    }
    grid.put([6, 1], Block::of_text(format!("({})", legend(assembly))));
    for (row, entries) in (2..).zip(solution.other_rows()) {
        for (column, &(piece, way)) in (0..).zip(entries) {
            grid.put([column, row], Block::of_text(numbers(assembly, piece, way)));
        }
        grid.put([6, row], Block::of_text("(the same cube)".into()));
    }
    let mut text = unlimited(|budget| grid.text(budget));
    let unnamed = solution.stands_for() - 1 - solution.other_rows().len() as u64;
    if unnamed > 0 && assembly.puzzle.is_six_piece_cube() {
        text += &format!("\nand {unnamed} more for the same cube");
    }
    text
}

pub(super) fn net(
    assembly: &Assembly,
    terminal: Terminal,
    budget: &Budget,
) -> Result<String, Stopped> {
    let mut nets = Vec::new();
    for spots in layout::nets(assembly) {
        let mut grid = Grid::default();
        for spot in spots {
            let tile = &assembly.tiles[spot.tile];
            let mut label = format!("{}: {}", tile.face().letter(), assembly.number(spot.tile));
            if tile.orientation().flipped() {
                label += " flip";
            }
            let block = Block::of_piece(&label, &tile.look(), assembly.hues[spot.tile], terminal);
            grid.put_within(spot.place, block, budget)?;
        }
        nets.push(grid.text(budget)?);
    }
    Ok(nets.join("\n\nBehind those:\n\n"))
}

/// A line for each piece.
pub(super) fn steps(assembly: &Assembly, budget: &Budget) -> Result<String, Stopped> {
    let captions: Vec<String> = super::steps::all(assembly)
        .into_iter()
        .map(|step| step.caption)
        .collect();
    let text = numbered(&captions);
    budget.hold(bytes_for(text.len(), 3))?;
    Ok(format!(
        "A piece's drawn side is the one that the list of pieces shows.\n{text}"
    ))
}

/// The numbers of each panel's pieces, under and beside the coordinates of their cubes.
pub(super) fn table(assembly: &Assembly, budget: &Budget) -> Result<String, Stopped> {
    let mut parts = Vec::new();
    for (number, panel) in (1..).zip(panels(assembly)) {
        let mut grid = Grid::default();
        for spot in layout::panel(assembly, &panel.tiles) {
            let tile = &assembly.tiles[spot.tile];
            let heading = |step| {
                let (axis, value) = coordinate(tile.face().cube(), step);
                Block::of_text(format!("{axis}={value}"))
            };
            let [column, row] = spot.place;
            grid.put(
                spot.place,
                Block::of_text(numbers(assembly, tile.piece(), tile.orientation())),
            );
            grid.put([column, -1], heading(tile.face().right()));
            grid.put([-1, row], heading(tile.face().up()));
        }
        let heading = format!("{}, {} ({})", panel.name, panel.viewpoint, legend(assembly));
        parts.push(format!("Step {number}. {heading}\n{}", grid.text(budget)?));
    }
    Ok(parts.join("\n\n"))
}

pub(super) fn pieces(
    pieces: &[Piece],
    terminal: Terminal,
    budget: &Budget,
) -> Result<String, Stopped> {
    let size = pieces.iter().map(Piece::size).max().unwrap_or(0);
    let fits = |columns: &usize| columns * (2 * size + GAP) <= 80 + GAP;
    let columns = [6, 3, 2].into_iter().find(fits).unwrap_or(1);
    let mut grid = Grid::default();
    for (index, piece) in pieces.iter().enumerate() {
        let block = Block::of_piece(&(index + 1).to_string(), piece, index, terminal);
        let place = [index % columns, index / columns].map(|at| at as i32);
        grid.put_within(place, block, budget)?;
    }
    grid.text(budget)
}
