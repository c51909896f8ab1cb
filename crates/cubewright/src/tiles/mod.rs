//! The `tiles` commands.

mod count;
mod design;
mod export;
mod input;
mod list;
mod report;
mod show;
mod solve;

use crate::cli::{Common, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the built-in sets of pieces
    #[command(after_help = "Example:\n  cubewright tiles list")]
    List,
    /// Draw the pieces as they were read, with their numbers
    #[command(
        after_help = "Examples:\n  cubewright tiles show funny-cube\n  cubewright tiles show red.txt blue.txt -o pieces.pdf"
    )]
    Show(show::Arguments),
    /// Close the pieces into a cube or a larger shape
    #[command(after_help = "Examples:
  cubewright tiles solve funny-cube
  cubewright tiles solve mine.txt --flip --all
  cubewright tiles solve pebble brook meadow --flip --shape 2x1x1 -o steps.pdf")]
    Solve(solve::Arguments),
    /// Count the solutions
    #[command(after_help = "Example:\n  cubewright tiles count funny-cube --flip --stats")]
    Count(count::Arguments),
    /// Print a new set of six pieces that has exactly one solution
    #[command(after_help = "Examples:
  cubewright tiles design --size 6 --difficulty hard > mine.txt
  cubewright tiles design --sets 8 | cubewright tiles solve - --flip --shape 2x2x2")]
    Design(design::Arguments),
    /// Write a plan for a laser cutter, or a model for a 3D printer
    #[command(after_help = "Examples:
  cubewright tiles export funny-cube --thickness 4 --side 50 --kerf 0.2 -o plan.svg
  cubewright tiles export mine.txt --clearance 0.25 -o pieces.stl")]
    Export(export::Arguments),
}

impl Command {
    pub fn run(self, common: &Common) -> Outcome {
        match self {
            Self::List => list::run(common),
            Self::Show(arguments) => arguments.run(common),
            Self::Solve(arguments) => arguments.run(common),
            Self::Count(arguments) => arguments.run(common),
            Self::Design(arguments) => arguments.run(common),
            Self::Export(arguments) => arguments.run(common),
        }
    }
}
