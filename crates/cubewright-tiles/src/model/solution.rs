//! What a search finds.

use cubewright_voxel::Cell;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::face::Face;
use super::piece::{Orientation, Piece};

/// A piece in its place.
///
/// In JSON: `{"piece":1,"flipped":false,"turns":0,"face":"A","cube":[0,0,0],"outward":[1,0,0],"cells":[[x,y,z],…]}`,
/// where pieces count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub(crate) piece: usize,
    pub(crate) orientation: Orientation,
    pub(crate) look: Piece,
    pub(crate) face: Face,
}

impl Tile {
    /// The piece's index in the puzzle's list, from 0. People number it one higher.
    pub fn piece(&self) -> usize {
        self.piece
    }

    /// How the piece was flipped and turned, seen from outside.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The piece as it then looks from outside.
    pub fn look(&self) -> Piece {
        self.look
    }

    /// The face that it lies on.
    pub fn face(&self) -> Face {
        self.face
    }

    /// The cells that it fills in space.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let face = self.face;
        let size = self.look.size();
        self.look
            .cells()
            .map(move |(row, column)| face.cell(size, row, column))
    }
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tile = serializer.serialize_struct("Tile", 7)?;
        tile.serialize_field("piece", &(self.piece + 1))?;
        tile.serialize_field("flipped", &self.orientation.flipped())?;
        tile.serialize_field("turns", &self.orientation.turns())?;
        tile.serialize_field("face", &self.face.letter())?;
        tile.serialize_field("cube", &self.face.cube())?;
        tile.serialize_field("outward", &self.face.outward())?;
        tile.serialize_field("cells", &self.cells().collect::<Vec<_>>())?;
        tile.end()
    }
}

/// The pieces and orientations on faces A to F: one of Legrand's rows.
pub type Row = [(usize, Orientation); 6];

/// A piece for every face, such that each cell of the surface is filled exactly once.
///
/// In JSON: `{"tiles":[…]}`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Solution {
    pub(crate) tiles: Vec<Tile>,
    #[serde(skip)]
    pub(crate) class_size: u64,
    #[serde(skip)]
    pub(crate) other_rows: Vec<Row>,
}

impl Solution {
    /// The tiles, in the order of [`Surface::faces`](crate::Surface::faces).
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// How many of the [`total`](crate::Count::total) solutions this one stands for in its listing:
    /// its whole class, or only itself where symmetric solutions are kept.
    pub fn stands_for(&self) -> u64 {
        self.class_size
    }

    /// For six pieces on one cube, the next few rows that this one stands for, in ascending order.
    pub fn other_rows(&self) -> &[Row] {
        &self.other_rows
    }
}
