//! Building a solution one piece at a time, in words for someone who sits in front of it.

use cubewright_tiles::{Face, Orientation, Piece, Puzzle, Solution};
use cubewright_voxel::Cell;
use rustc_hash::FxHashMap;

use super::assembly::Assembly;
use crate::budget::Budget;
use crate::{Control, DrawError};

const RIGHT: Cell = Cell::new(1, 0, 0);
const BACK: Cell = Cell::new(0, 1, 0);
const UP: Cell = Cell::new(0, 0, 1);

/// One piece to add.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The piece's position in [`Solution::tiles`].
    pub tile: usize,
    /// Where it goes and which way round, in two sentences.
    pub caption: String,
}

/// The steps that build one of the puzzle's solutions, in the order of
/// [`Surface::building_order`](cubewright_tiles::Surface::building_order).
pub fn steps(puzzle: &Puzzle, solution: &Solution) -> Result<Vec<Step>, DrawError> {
    let budget = Budget::new(&Control::new());
    Ok(all(&Assembly::new(puzzle, solution, &budget)?))
}

pub(super) fn all(assembly: &Assembly) -> Vec<Step> {
    // For the middle of each edge, the tile that was last put there.
    let mut built: FxHashMap<Cell, usize> = FxHashMap::default();
    let mut steps = Vec::new();
    for tile in assembly.puzzle.surface().building_order() {
        let edges = edge_middles(assembly.tiles[tile].face());
        let joints = edges
            .into_iter()
            .filter_map(|edge| Some((edge, *built.get(&edge)?)));
        let place = match joints.min_by_key(|(edge, _)| edge.z) {
            Some((edge, anchor)) => joining(assembly, tile, anchor, edge),
            None => starting(assembly, tile, steps.first()),
        };
        let caption = format!("{place} {}", Pose::of(assembly, tile).sentence());
        steps.push(Step { tile, caption });
        built.extend(edges.map(|edge| (edge, tile)));
    }
    steps
}

/// Places are counted in half faces here, so that these are whole.
fn edge_middles(face: Face) -> [Cell; 4] {
    [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(row, column)| face.cell(3, row, column))
}

fn middle(assembly: &Assembly, tile: usize) -> Cell {
    assembly.tiles[tile].face().cell(3, 1, 1)
}

/// Where the first tile goes, or the first of a part that touches nothing built so far.
fn starting(assembly: &Assembly, tile: usize, first: Option<&Step>) -> String {
    let number = assembly.number(tile);
    let Some(first) = first else {
        return format!("Lay piece {number} flat on the table.");
    };
    let offset = middle(assembly, tile) - middle(assembly, first.tile);
    let mut distances = Vec::new();
    for (axis, forwards) in [RIGHT, BACK, UP].into_iter().enumerate() {
        let faces = offset[axis] / 2;
        if faces != 0 {
            distances.push(format!(
                "{} {}",
                faces.abs(),
                towards(forwards * faces.signum())
            ));
        }
    }
    format!(
        "Start a separate part with piece {number} lying flat. In the end it is {} from piece {}, counted in pieces.",
        distances.join(" and "),
        assembly.number(first.tile),
    )
}

/// Where a tile goes that meets the tile `anchor` at the edge whose middle is `edge`.
fn joining(assembly: &Assembly, tile: usize, anchor: usize, edge: Cell) -> String {
    let number = assembly.number(tile);
    let to_edge = edge - middle(assembly, anchor);
    let onwards = middle(assembly, tile) - edge;
    let joint = format!(
        "the {} edge of piece {}",
        edge_name(to_edge),
        assembly.number(anchor)
    );
    let is_flat = assembly.tiles[tile].face().outward().z != 0;
    if onwards == UP {
        format!("Stand piece {number} on {joint}.")
    } else if onwards == -UP {
        format!("Hang piece {number} from {joint}.")
    } else if onwards == to_edge {
        format!("Join piece {number} to {joint}, in line with it.")
    } else if is_flat {
        format!(
            "Lay piece {number} flat at {joint}, reaching {}.",
            towards(onwards)
        )
    } else {
        format!(
            "Join piece {number} upright to {joint}, reaching {}.",
            towards(onwards)
        )
    }
}

fn edge_name(direction: Cell) -> &'static str {
    match <[i32; 3]>::from(direction) {
        [1, _, _] => "right",
        [-1, _, _] => "left",
        [_, 1, _] => "back",
        [_, -1, _] => "front",
        [_, _, 1] => "upper",
        _ => "lower",
    }
}

fn towards(direction: Cell) -> String {
    match direction.z {
        1 => "up".to_owned(),
        -1 => "down".to_owned(),
        _ => format!("to the {}", edge_name(direction)),
    }
}

/// How a tile lies for the builder, who sees it from above, from the front or from the right.
pub(super) struct Pose {
    /// The unit step from the tile towards the builder, and those that then seem to go right and up.
    nearer: Cell,
    right: Cell,
    up: Cell,
    /// How the piece seems to be flipped and turned from there, and what it then looks like.
    pub orientation: Orientation,
    pub look: Piece,
}

impl Pose {
    pub(super) fn of(assembly: &Assembly, index: usize) -> Self {
        let tile = &assembly.tiles[index];
        let face = tile.face();
        let [nearer, right, up] = match <[i32; 3]>::from(face.outward()) {
            [0, 0, _] => [UP, RIGHT, BACK],
            [0, _, 0] => [-BACK, RIGHT, UP],
            _ => [RIGHT, BACK, UP],
        };
        let top = top_edges(face.right(), face.up())[usize::from(tile.orientation().turns())];
        let turns = top_edges(right, up).iter().position(|&edge| edge == top);
        let turns = turns.expect("both frames lie in the tile's plane") as u8;
        let flipped = tile.orientation().flipped() == (face.outward() == nearer);
        let piece = assembly.puzzle.pieces()[tile.piece()];
        let look = piece.oriented(Orientation::new(flipped, turns));

        // A symmetric piece fits in several ways. The plainest shows its drawn side, where that may be.
        let sides = if assembly.puzzle.flips() {
            [false, true]
        } else {
            [flipped; 2]
        };
        let orientation = sides
            .into_iter()
            .flat_map(|flipped| (0..4).map(move |turns| Orientation::new(flipped, turns)))
            .find(|&way| piece.oriented(way) == look)
            .expect("the tile's own way is among them");
        Self {
            nearer,
            right,
            up,
            orientation,
            look,
        }
    }

    pub(super) fn viewpoint(&self) -> &'static str {
        match self.nearer {
            UP => "from above",
            RIGHT => "from the right",
            _ => "from the front",
        }
    }

    fn sentence(&self) -> String {
        let drawn_side = if self.orientation.flipped() {
            -self.nearer
        } else {
            self.nearer
        };
        let top = top_edges(self.right, self.up)[usize::from(self.orientation.turns())];
        format!(
            "Its drawn side faces {}, and the top of its drawing points {}.",
            towards(drawn_side).trim_start_matches("to "),
            towards(top)
        )
    }
}

/// Where a piece's top edge points after 0 to 3 quarter turns anticlockwise.
fn top_edges(right: Cell, up: Cell) -> [Cell; 4] {
    [up, -right, -up, right]
}
