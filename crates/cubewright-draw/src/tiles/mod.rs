//! Notched tiles: pictures of pieces and solutions, cutting plans and printable models.
//!
//! ```
//! use cubewright_draw::tiles::{self, View};
//! use cubewright_draw::{Format, Terminal};
//! use cubewright_tiles::{BuiltIn, Control, Puzzle, Surface};
//!
//! let pieces = BuiltIn::named("funny-cube").expect("it is built in").pieces();
//! let puzzle = Puzzle::new(pieces, Surface::cube())?;
//! let solution = puzzle.first_solution(&Control::new())?.expect("there are two");
//! println!("{}", tiles::text(&puzzle, &solution, View::Net, Terminal::Plain)?);
//! let svg = tiles::picture("Funny Cube", &puzzle, &solution, View::Overview)?.render(Format::Svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod export;
mod flat;
mod layout;
mod oblique;
mod outline;
mod pages;
mod solid;
mod text;

use cubewright_tiles::{Piece, Puzzle, Solution};

use self::assembly::Assembly;
pub use self::export::{ExportOptions, cutting_plan, model};
use crate::{DrawError, Picture, Terminal};

/// What to show of a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The net of a cube, or the steps of a larger shape. A [`picture`] also shows it finished.
    #[default]
    Overview,
    /// The faces unfolded, seen from outside.
    Net,
    /// The finished shape in 3D, from two opposite sides.
    Solid,
    /// Numbered building steps.
    Steps,
    /// Only the numbers: `piece turns` for each face, or `piece flipped turns` if the puzzle allows flips.
    Table,
}

/// A picture of one of the puzzle's solutions. [`View::Table`] has none.
pub fn picture(
    title: &str,
    puzzle: &Puzzle,
    solution: &Solution,
    view: View,
) -> Result<Picture, DrawError> {
    let assembly = Assembly::new(puzzle, solution)?;
    match view {
        View::Overview if assembly.is_cube() => Ok(pages::cube(title, &assembly)),
        View::Overview | View::Steps => pages::steps(title, &assembly),
        View::Net => Ok(pages::net(title, &assembly)),
        View::Solid => Ok(pages::solid(title, &assembly)),
        View::Table => Err(DrawError::BadSetting(
            "the table is text, and has no picture".into(),
        )),
    }
}

/// One of the puzzle's solutions as text, without a final newline.
pub fn text(
    puzzle: &Puzzle,
    solution: &Solution,
    view: View,
    terminal: Terminal,
) -> Result<String, DrawError> {
    let assembly = Assembly::new(puzzle, solution)?;
    let drawing = match view {
        View::Table if assembly.is_cube() => return Ok(text::rows(&assembly, solution)),
        View::Table => text::steps(&assembly, None),
        View::Overview if assembly.is_cube() => text::net(&assembly, terminal),
        View::Overview | View::Steps => text::steps(&assembly, Some(terminal)),
        View::Net => text::net(&assembly, terminal),
        View::Solid => oblique::both_sides(&assembly, terminal)?,
    };
    Ok(if assembly.is_cube() {
        format!("{}\n\n{drawing}", text::rows(&assembly, solution))
    } else {
        drawing
    })
}

/// A picture of the pieces as they were given, with their numbers.
pub fn piece_sheet(title: &str, pieces: &[Piece]) -> Result<Picture, DrawError> {
    pages::pieces(title, pieces)
}

/// The pieces as they were given, with their numbers, as text without a final newline.
pub fn piece_list(pieces: &[Piece], terminal: Terminal) -> String {
    text::pieces(pieces, terminal)
}
