//! The exploded view: every piece drawn back from the middle, as it lies.

use cubewright_pack::{Puzzle, Solution};
use cubewright_voxel::Cell;
use rustc_hash::FxHashSet;

use super::labels::Labels;
use super::{check_size, title};
use crate::sheet::{Card, Sheet};
use crate::{DrawError, Picture, voxels};

/// A piece moves away from the middle by this many times its distance from it.
const SPREAD: f64 = 2.4;

/// The pieces of a solution or partial assembly, moved apart but not turned.
pub fn exploded(puzzle: &Puzzle, solution: &Solution) -> Result<Picture, DrawError> {
    check_size(2 * puzzle.target().cells().len(), "")?;
    let labels = Labels::new(puzzle, solution);
    let solids: Vec<_> = offsets(solution)
        .into_iter()
        .enumerate()
        .map(|(piece, by)| labels.solid(piece, by))
        .collect();
    let key = format!(
        "The pieces are moved apart, and each lies as it does in the solution.\n{}",
        labels.legend()
    );
    let mut sheet = Sheet::new(title(puzzle), &key);
    sheet.block(&voxels::draw(&solids));
    let together: Vec<_> = (0..solids.len())
        .map(|piece| labels.solid(piece, Cell::ORIGIN))
        .collect();
    sheet.cards(
        &[Card {
            figure: voxels::draw(&together),
            heading: "Put together".into(),
            ..Card::default()
        }],
        3,
    );
    Ok(Picture::sheet(sheet))
}

fn mean<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> [f64; 3] {
    [0, 1, 2].map(|axis| {
        cells.clone().map(|cell| f64::from(cell[axis])).sum::<f64>() / cells.clone().count() as f64
    })
}

/// How far each piece moves. One that would still touch another, as in a burr, goes on along its
/// main direction until it is clear.
fn offsets(solution: &Solution) -> Vec<Cell> {
    let middle = mean(solution.pieces.iter().flat_map(|placed| &placed.cells));
    let outwards = |piece: usize| {
        let centre = mean(solution.pieces[piece].cells.iter());
        [0, 1, 2].map(|axis| SPREAD * (centre[axis] - middle[axis]))
    };
    let mut order: Vec<_> = (0..solution.pieces.len())
        .map(|piece| (piece, outwards(piece)))
        .collect();
    let distance = |way: &[f64; 3]| way.iter().map(|v| v * v).sum::<f64>();
    order.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));

    let mut offsets = vec![Cell::ORIGIN; order.len()];
    let mut near = FxHashSet::default();
    for (piece, way) in order {
        let cells = &solution.pieces[piece].cells;
        let axis = (0..3)
            .max_by(|&a, &b| way[a].abs().total_cmp(&way[b].abs()))
            .unwrap_or(2);
        let further = Cell::from([0, 1, 2].map(|each| {
            if each == axis {
                way[axis].signum() as i32
            } else {
                0
            }
        }));
        let mut offset = Cell::from(way.map(|v| v.round() as i32));
        while cells.iter().any(|&cell| near.contains(&(cell + offset))) {
            offset = offset + further;
        }
        near.extend(
            cells
                .iter()
                .map(|&cell| cell + offset)
                .flat_map(|cell| cell.neighbours().into_iter().chain([cell])),
        );
        offsets[piece] = offset;
    }
    offsets
}

#[cfg(test)]
mod tests {
    use cubewright_pack::Placed;
    use cubewright_voxel::Shape;

    use super::*;

    #[test]
    fn pieces_with_the_same_centre_end_up_apart() {
        let core = Cell::new(1, 1, 1);
        let shell = Shape::cuboid(Cell::new(3, 3, 3))
            .cells()
            .iter()
            .copied()
            .filter(|&cell| cell != core)
            .collect::<Vec<_>>();
        let solution: Solution = [Placed::new(0, shell.clone()), Placed::new(1, [core])]
            .into_iter()
            .collect();
        let moved = offsets(&solution);
        let inner = core + moved[1] - moved[0];
        assert!(
            !shell.contains(&inner) && inner.neighbours().iter().all(|cell| !shell.contains(cell))
        );
    }
}
