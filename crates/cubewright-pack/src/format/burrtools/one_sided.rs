//! BurrTools always lets pieces turn over. The way to stop it is to give the board and every piece
//! a second layer whose colour fits only itself.

use cubewright_voxel::{Cell, Shape};

use crate::format::FormatError;
use crate::{Colour, Piece, Puzzle, Target, limits};

/// A puzzle with the same solutions whose pieces may turn any way.
pub(super) fn with_lid(puzzle: &Puzzle) -> Result<Puzzle, FormatError> {
    let target = puzzle.target();
    if target.shape().size().z > 1
        || puzzle
            .pieces()
            .iter()
            .any(|piece| piece.shape().size().z > 1)
    {
        return Err(FormatError::new(
            "BurrTools cannot express turn_over = false unless the board and the pieces are flat",
        ));
    }
    let used = puzzle.colours().len();
    if used + 2 > limits::COLOURS {
        return Err(FormatError::new(
            "BurrTools needs two more colours to express turn_over = false, and there are none left",
        ));
    }
    // Neutral cells would fit the lid, so they get a colour that fits all the others.
    let [plain, lid] = [1, 2].map(|extra| Colour::new(used as u8 + extra));
    let colour_in = |shape: &Shape, colours: &[Colour], cell| match shape
        .index_of(cell)
        .map(|index| colours[index])
    {
        Some(Colour::NEUTRAL) => plain,
        colour => colour.unwrap_or(lid),
    };
    let floor = target.shape().corner().z;
    let thick = Target::new(thickened(target.shape()))
        .with_optional(|cell| {
            target
                .index_of(Cell { z: floor, ..cell })
                .is_some_and(|index| target.is_optional(index))
        })
        .with_colours(|cell| colour_in(target.shape(), target.colours(), cell));
    let holes = puzzle.max_holes().map(|holes| holes.saturating_mul(2));
    let mut builder = Puzzle::builder(thick)
        .name(puzzle.name())
        .max_holes(holes)
        .allow(lid, lid)
        .allow(plain, plain);
    for (colour, rgb) in puzzle.colours() {
        builder = builder
            .rgb(colour, rgb)
            .allow(colour, plain)
            .allow(plain, colour);
        for (on, _) in puzzle
            .colours()
            .filter(|&(on, _)| puzzle.allows(colour, on))
        {
            builder = builder.allow(colour, on);
        }
    }
    for piece in puzzle.pieces() {
        let mut thick = Piece::new(piece.name(), thickened(piece.shape()))
            .with_range(piece.min(), piece.max())
            .with_marked(piece.is_marked())
            .with_colours(|cell| colour_in(piece.shape(), piece.colours(), cell));
        for group in piece.groups() {
            thick = thick.with_group(group.id, group.count);
        }
        builder = builder.piece(thick);
    }
    builder
        .build()
        .map_err(|invalid| FormatError::new(invalid.cause))
}

fn thickened(shape: &Shape) -> Shape {
    shape
        .cells()
        .iter()
        .flat_map(|&cell| [cell, cell + Cell::new(0, 0, 1)])
        .collect()
}
