//! Named pieces, and the sets that they come in.
//!
//! The pentominoes have Golomb's letters. The tetracubes and the other pentacubes have the names
//! that Polyform Puzzler derives from Kadon's: a letter, perhaps a variant, and the number of cells.

use crate::format::puzzlecad;
use crate::format::quoted;
use crate::{Piece, Puzzle, Shape, limits};

/// Names, and shapes in puzzlecad's notation with a blank between layers.
type Shapes = &'static [(&'static str, &'static str)];

const SMALL: Shapes = &[("I1", "x"), ("I2", "xx"), ("I3", "xxx"), ("V3", "xx|x")];

const TETROMINOES: Shapes = &[
    ("I4", "xxxx"),
    ("L4", "xxx|x"),
    ("O4", "xx|xx"),
    ("S4", "xx|.xx"),
    ("T4", "xxx|.x"),
];

const SOLID_TETRACUBES: Shapes = &[("A4", "xx|x .x"), ("B4", "xx|x .|x"), ("P4", "xx|x x")];

const PENTOMINOES: Shapes = &[
    ("F", ".x|xx|.xx"),
    ("I", "xxxxx"),
    ("L", "xxxx|x"),
    ("N", "xx|.xxx"),
    ("P", "xxx|xx"),
    ("T", ".x|.x|xxx"),
    ("U", "xxx|x.x"),
    ("V", "xxx|x|x"),
    ("W", ".xx|xx|x"),
    ("X", ".x|xxx|.x"),
    ("Y", "xxxx|.x"),
    ("Z", ".xx|.x|xx"),
];

const SOLID_PENTACUBES: Shapes = &[
    ("A5", "xx|.x x|.x"),
    ("J15", "x xxx|..x"),
    ("J25", ".x xxx|..x"),
    ("J45", ".|..x xxx|..x"),
    ("L15", "xxx|..x x"),
    ("L25", "xxx|..x .x"),
    ("L35", "xxx|..x ..x"),
    ("L45", "xxx|..x .|..x"),
    ("N15", "x xx|.xx"),
    ("N25", ".x xx|.xx"),
    ("Q5", "xx|xx x"),
    ("S15", "xx|.xx x"),
    ("S25", "xx|.xx .x"),
    ("T15", "xxx|.x .x"),
    ("T25", "xxx|.x .|.x"),
    ("V15", ".|xx|.x x|x"),
    ("V25", "xx|.x .|.xx"),
];

const ALL: [Shapes; 5] = [
    SMALL,
    TETROMINOES,
    SOLID_TETRACUBES,
    PENTOMINOES,
    SOLID_PENTACUBES,
];

const SETS: [(&str, &[Shapes]); 5] = [
    ("pentominoes", &[PENTOMINOES]),
    ("pentacubes", &[PENTOMINOES, SOLID_PENTACUBES]),
    ("tetrominoes", &[TETROMINOES]),
    ("tetracubes", &[TETROMINOES, SOLID_TETRACUBES]),
    ("small", &[SMALL]),
];

/// Other names that people use.
const ALIASES: [(&str, &str); 5] = [
    ("cube", "I1"),
    ("monomino", "I1"),
    ("domino", "I2"),
    ("Z4", "S4"),
    ("Q4", "O4"),
];

fn piece(&(name, layers): &(&str, &str)) -> Piece {
    let read =
        |(z, layer)| puzzlecad::read_layer(layer, z).expect("a test reads every named piece");
    Piece::new(name, (0..).zip(layers.split(' ')).flat_map(read).collect())
}

/// The brick that `name` gives the sides of, such as `1x2x4`. Nothing if it is some other text.
pub(super) fn brick(name: &str) -> Option<Result<Shape, String>> {
    let sides = cubewright_text::box_sides(name)?;
    let [x, y, z] = sides.map(|side| side.max(1));
    if x.saturating_mul(y).saturating_mul(z) > limits::PIECE_CELLS as u64 {
        return Some(Err(format!(
            "the brick {} is over the limit of {} cells",
            quoted(name),
            limits::PIECE_CELLS
        )));
    }
    Some(Ok(Shape::cuboid(sides.map(|side| side as i32).into())))
}

impl Piece {
    /// The piece with this name, in any letter case: a pentomino such as `Y` (or `Y5`), a
    /// tetracube such as `L4`, or any other of [`Piece::set_names`]' pieces.
    pub fn named(name: &str) -> Option<Self> {
        let name = ALIASES
            .iter()
            .find(|(alias, _)| alias.eq_ignore_ascii_case(name))
            .map_or(name, |&(_, name)| name);
        let find = |shapes: Shapes, name: &str| {
            shapes
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        let pentomino = || find(PENTOMINOES, name.strip_suffix('5')?);
        ALL.iter()
            .find_map(|shapes| find(shapes, name))
            .or_else(pentomino)
            .map(piece)
    }

    /// The pieces of one of [`Piece::set_names`], or those of any built-in puzzle.
    pub fn set(name: &str) -> Option<Vec<Self>> {
        match SETS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            Some((_, parts)) => Some(parts.iter().copied().flatten().map(piece).collect()),
            None => Puzzle::built_in(name).map(|puzzle| puzzle.pieces().to_vec()),
        }
    }

    /// The names of the usual sets of pieces.
    pub fn set_names() -> impl Iterator<Item = &'static str> + Clone {
        std::iter::once("soma").chain(SETS.iter().map(|&(name, _)| name))
    }
}
