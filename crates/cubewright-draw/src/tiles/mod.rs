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
mod instructions;
mod layout;
mod oblique;
mod outline;
mod pages;
mod panels;
mod solid;
mod steps;
mod styles;
mod text;

use cubewright_tiles::{Piece, Puzzle, Solution};

use self::assembly::Assembly;
pub use self::export::{ExportOptions, cutting_plan, cutting_plan_within, model, model_within};
pub use self::steps::{Step, steps};
pub use self::styles::{piece_style, tile_styles};
use crate::budget::{Budget, unlimited};
use crate::{Control, DrawError, Picture, Terminal};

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
    /// Numbered building steps, each of which adds one piece. The picture of a very large shape
    /// adds a flat part at a time.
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
    picture_within(title, puzzle, solution, view, &Control::new())
}

/// The same within the limits of `control`.
pub fn picture_within(
    title: &str,
    puzzle: &Puzzle,
    solution: &Solution,
    view: View,
    control: &Control,
) -> Result<Picture, DrawError> {
    let budget = &Budget::new(control);
    let assembly = &Assembly::new(puzzle, solution, budget)?;
    match view {
        View::Overview if assembly.is_cube() => Ok(pages::cube(title, assembly, budget)?),
        View::Overview | View::Steps => {
            instructions::sheet(title, assembly, budget).map(Picture::sheet)
        }
        View::Net => Ok(pages::net(title, assembly, budget)?),
        View::Solid => Ok(pages::solid(title, assembly, budget)?),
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
    text_within(puzzle, solution, view, terminal, &Control::new())
}

/// The same within the limits of `control`.
pub fn text_within(
    puzzle: &Puzzle,
    solution: &Solution,
    view: View,
    terminal: Terminal,
    control: &Control,
) -> Result<String, DrawError> {
    let budget = &Budget::new(control);
    let assembly = &Assembly::new(puzzle, solution, budget)?;
    let drawing = match view {
        View::Table if assembly.is_cube() => return Ok(text::rows(assembly, solution)),
        View::Table => text::table(assembly, budget)?,
        View::Overview if assembly.is_cube() => text::net(assembly, terminal, budget)?,
        View::Overview | View::Steps => text::steps(assembly, budget)?,
        View::Net => text::net(assembly, terminal, budget)?,
        View::Solid => oblique::both_sides(assembly, terminal, budget)?,
    };
    if assembly.is_cube() {
        return Ok(format!("{}\n\n{drawing}", text::rows(assembly, solution)));
    }
    Ok(drawing)
}

/// A picture of the pieces as they were given, with their numbers.
pub fn piece_sheet(title: &str, pieces: &[Piece]) -> Result<Picture, DrawError> {
    piece_sheet_within(title, pieces, &Control::new())
}

/// The same within the limits of `control`.
pub fn piece_sheet_within(
    title: &str,
    pieces: &[Piece],
    control: &Control,
) -> Result<Picture, DrawError> {
    pages::pieces(title, pieces, &Budget::new(control))
}

/// The pieces as they were given, with their numbers, as text without a final newline.
pub fn piece_list(pieces: &[Piece], terminal: Terminal) -> String {
    unlimited(|budget| text::pieces(pieces, terminal, budget))
}

/// The same within the limits of `control`.
pub fn piece_list_within(
    pieces: &[Piece],
    terminal: Terminal,
    control: &Control,
) -> Result<String, DrawError> {
    Ok(text::pieces(pieces, terminal, &Budget::new(control))?)
}
