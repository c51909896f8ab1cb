//! Solves and designs puzzles of flat notched pieces that close into a cube or a larger shape.
//!
//! ```
//! use cubewright_tiles::{BuiltIn, Control, Puzzle, Surface};
//!
//! let pieces = BuiltIn::named("funny-cube").expect("it is built in").pieces();
//! let puzzle = Puzzle::new(pieces, Surface::cube())?.with_flips(true);
//! let count = puzzle.count(&Control::new());
//! assert_eq!((count.distinct, count.total), (26, 52));
//!
//! let solution = puzzle.first_solution(&Control::new())?.expect("there are 52");
//! for tile in solution.tiles() {
//!     println!("face {}: piece {}, {} turns", tile.face().letter(), tile.piece() + 1, tile.orientation().turns());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read_pieces`] reads pieces as people type them, [`Surface`] is any shape of unit cubes,
//! [`Puzzle::explain`] says why there is no solution, and [`design`] makes new sets.

mod built_in;
mod design;
pub mod limits;
mod model;
mod read;
mod search;
mod solve;

pub use cubewright_control::{Control, Progress, StopSwitch, Stopped};
pub use cubewright_voxel::{Cell, Shape};
pub use num_bigint::BigUint;

pub use built_in::BuiltIn;
pub use design::{Design, DesignError, DesignOptions, Difficulty, design};
pub use model::{
    Face, Orientation, Piece, PieceFault, Puzzle, PuzzleError, Row, Solution, Surface, Tile,
};
pub use read::{PieceList, ReadError, ReadFault, read_pieces, read_pieces_within, read_shape};
pub use search::Count;
pub use solve::{Explanation, Fix, Listing, Part, Reason, Statistics};
