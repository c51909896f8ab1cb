//! Text as people save, type and read it: what all of Cubewright's readers and messages share.
//!
//! ```
//! use cubewright_text::{box_sides, closest, counted, decode};
//!
//! assert_eq!(decode(b"R\x92 U\r\n"), "R’ U\n");
//! assert_eq!(box_sides("10x6"), Some([10, 6, 1]));
//! assert_eq!(closest("smoa", ["bedlam", "soma"]), Some("soma"));
//! assert_eq!(counted(2, "assembly"), "2 assemblies");
//! ```

mod box_sides;
mod encoding;
mod lines;
mod plural;
mod suggestion;

pub use box_sides::box_sides;
pub use encoding::decode;
pub use lines::TextLines;
pub use plural::counted;
pub use suggestion::closest;
