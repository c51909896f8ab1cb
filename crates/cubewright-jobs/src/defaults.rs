//! What a request gets for a key that it leaves out, where a front end has to show that too.

use cubewright_draw::tiles::ExportOptions;
use cubewright_tiles::DesignOptions;
use serde::Serialize;

/// The side of one cell of a printed packing piece, in millimetres.
pub const CELL_SIZE: f64 = 12.0;
/// The gap between printed packing pieces, in millimetres.
pub const PIECE_CLEARANCE: f64 = 0.2;
/// What is cut from each outer edge of a printed packing piece, in millimetres.
pub const BEVEL: f64 = 0.5;
/// The last depth of the 3x3x3's distances. The next takes ten times as long, and half a gigabyte.
pub const DISTANCE_DEPTH: u8 = 7;

/// The defaults that a form shows. Lengths are in millimetres.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Defaults {
    pub cell_size: f64,
    pub piece_clearance: f64,
    pub bevel: f64,
    pub tile_thickness: f64,
    pub tile_kerf: f64,
    pub tile_clearance: f64,
    /// The cells along the side of a designed tile.
    pub design_size: usize,
    pub least_design_size: usize,
}

impl Default for Defaults {
    fn default() -> Self {
        let tiles = ExportOptions::default();
        Self {
            cell_size: CELL_SIZE,
            piece_clearance: PIECE_CLEARANCE,
            bevel: BEVEL,
            tile_thickness: tiles.thickness,
            tile_kerf: tiles.kerf,
            tile_clearance: tiles.clearance,
            design_size: DesignOptions::default().size,
            least_design_size: cubewright_tiles::limits::LEAST_DESIGN_SIZE,
        }
    }
}
