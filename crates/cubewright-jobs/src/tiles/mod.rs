//! Notched flat pieces that close into a cube or a larger shape.

mod design;
mod export;
mod open;
mod picture;
mod plan;
mod puzzle;
mod search;
mod verdict;

pub use design::{DesignItem, DesignTiles, DesignedSet, DesignedSets};
pub use export::{ExportTiles, TilesFormat};
pub use open::{OpenShape, OpenTiles, OpenedShape, OpenedTiles, PieceSource, SourceRange};
pub use picture::{DrawPieces, DrawTiles, StyleTiles, TilesView};
pub use plan::PlanTiles;
pub use puzzle::Layout;
pub use search::{CountTiles, SolveTiles, TilesEnd, TilesItem, TilesStatistics};
pub use verdict::{CellFix, NoCube};
