//! Notation, scrambles and fast, optimal and beginner solvers for the Rubik's cube.
//!
//! ```
//! use cubewright_rubik::{Control, Cube, Moves, Size, SolveOptions, Solver, Stickers, TableStore};
//!
//! let scramble: Moves = "R U R' F2".parse()?;
//! let state = Cube::after(Size::THREE, &scramble).to_string();
//!
//! let cube = state.parse::<Stickers>()?.check()?;
//! let solver = Solver::new(TableStore::in_memory());
//! let solution = solver.solve(&cube, &SolveOptions::default(), &Control::new())?;
//! assert_eq!(solution.moves.to_string(), "F2 R U' R'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Moves`] turn a [`Cube`] of any size. [`Stickers`] are a cube as someone typed it, and checking them gives
//! a [`Solvable`] cube or a [`Diagnosis`]. A [`Solver`] searches, a [`Lesson`] teaches and a [`Scrambler`]
//! scrambles.

mod algebra;
mod beginner;
mod check;
mod cube;
mod cubie;
mod dice;
mod exact;
mod face;
pub mod limits;
mod moves;
mod notation;
mod pieces;
mod reading;
mod scramble;
mod simd;
mod size;
mod solvable;
mod solve;
mod stickers;
mod tables;

pub use beginner::{Algorithm, Lesson, LessonStage, Stage, StageError, Step};
pub use check::{CheckError, Diagnosis, Explanation, ExplanationKind, Fault, FaultKind};
pub use cube::Cube;
pub use cubewright_control::{Control, Progress, StopSwitch, Stopped};
pub use exact::Distances;
pub use face::{Face, FaceOrder, FaceOrderError};
pub use moves::{Layers, Move, Moves};
pub use notation::{Lowercase, Notation};
pub use reading::{Note, NoteKind, ParseError, ParseErrorKind, Parsed};
pub use scramble::{Event, ScrambleError, Scrambler};
pub use size::{Size, SizeError};
pub use solvable::Solvable;
pub use solve::{
    FaceSet, FaceSetError, Method, Metric, Solution, SolveError, SolveOptions, Solver,
};
pub use stickers::Stickers;
pub use tables::{TableError, TableFault, TableInfo, TableNotice, TableStore};
