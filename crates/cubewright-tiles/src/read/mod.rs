//! Reads pieces in the forms in which people type and save them.
//!
//! Each form's reader (`apl`, `json`, `grid`, `sketch`) only finds matrices and their lines. The
//! `collector` decides whether they are pieces. For plain text, `tidy` and `remark` first take away
//! what is not a cell, and `alphabet` finds out which characters are.

mod alphabet;
mod apl;
mod collector;
mod error;
mod grid;
mod json;
mod remark;
mod shape;
mod sketch;
mod tidy;

use cubewright_control::{Control, Stopped};

use self::collector::Collector;
pub use self::collector::PieceList;
use self::error::Failure;
pub use self::error::{ReadError, ReadFault};
pub use self::shape::read_shape;
use crate::limits::TEXT_BYTES;

/// Reading holds a few copies of the text, and its rows as cells.
const BYTES_PER_BYTE: u64 = 8;

/// Reads pieces from text, whichever of these forms it has:
///
/// - 0 and 1, with or without spaces, commas, semicolons or tabs, as in a spreadsheet's CSV;
/// - `#` and `.`, or any other mark with `.`, `-`, `_`, `o` or a blank for an empty cell;
/// - any of those with two characters for each cell, such as `##..##` or `[]  []`;
/// - pieces under each other or side by side, with titles and comments between them;
/// - JSON: an array of matrices, or an object that has one under `pieces`;
/// - APL: `Bin[1;;]←5 5⍴1 0 1 0 0,…`, also with `„`, `½` and `©` in place of `←`, `⍴` and `⍝`.
///
/// ```
/// let list = cubewright_tiles::read_pieces("left  right\n.#.   ##.\n###   .#.\n.#.   .#.")?;
/// assert_eq!((list.pieces.len(), list.lines[1]), (2, 2));
/// # Ok::<(), cubewright_tiles::ReadError>(())
/// ```
pub fn read_pieces(text: &str) -> Result<PieceList, ReadError> {
    read_pieces_within(text, &Control::new()).expect("a new control has no limits")
}

/// The same within the limits of `control`.
pub fn read_pieces_within(
    text: &str,
    control: &Control,
) -> Result<Result<PieceList, ReadError>, Stopped> {
    match read(text, control) {
        Ok(list) => Ok(Ok(list)),
        Err(Failure::Unreadable(error)) => Ok(Err(error)),
        Err(Failure::Stopped(stopped)) => Err(stopped),
    }
}

fn read(text: &str, control: &Control) -> Result<PieceList, Failure> {
    if text.len() > TEXT_BYTES {
        let cause = format!(
            "the text is longer than {} MiB, which is the limit",
            TEXT_BYTES >> 20
        );
        return Err(Failure::new(None, cause));
    }
    let mut found = Collector::new(control);
    found.check_memory(BYTES_PER_BYTE * text.len() as u64)?;
    let text = tidy::with_plain_mark(tidy::with_plain_line_ends(text));
    control.check()?;
    if apl::is_apl(&text) {
        apl::read(&text, &mut found)?;
    } else if !json::read(&text, &mut found)? {
        grid::read(&text, &mut found)?;
    }
    found.finish()
}
