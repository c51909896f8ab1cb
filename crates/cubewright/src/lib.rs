//! The `cubewright` program: arguments, printing and the server. What it can do is in `cubewright-jobs`.
//!
//! It is a library only so that the Python package can hold the same command. It has no Rust API.

mod cli;
#[doc(hidden)]
pub mod embedding;
mod pack;
mod rubik;
mod serve;
mod tiles;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::{Common, Outcome, manual};

const EXAMPLES: &str = "\
Examples:
  cubewright tiles solve funny-cube
  cubewright pack solve y25 -o steps.pdf
  cubewright rubik solve \"R U F\"
  cubewright serve

Exit status:
  0    answered
  1    the answer is no
  2    bad usage or unreadable input
  3    a time or memory limit came before the answer
  130  interrupted";

/// Solves three kinds of cube puzzle, and shows how
#[derive(Debug, Parser)]
#[command(name = "cubewright", version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Notched flat pieces that close into a cube or a larger shape
    #[command(
        subcommand,
        after_help = "Example:\n  cubewright tiles solve funny-cube"
    )]
    Tiles(tiles::Command),
    /// Polycubes that fill a box or any shape, and burrs
    #[command(subcommand, after_help = "Example:\n  cubewright pack solve soma")]
    Pack(pack::Command),
    /// The twisting cube: scramble, draw, check and solve
    #[command(
        subcommand,
        after_help = "Example:\n  cubewright rubik solve \"R U F\""
    )]
    Rubik(rubik::Command),
    /// Open the web app, in which all three can be seen, turned and solved
    Serve(serve::Arguments),
    /// Print a script that completes commands in your shell
    Completions(manual::Completions),
    /// Print the man page, or write one for every command
    Man(manual::Man),
}

impl Command {
    fn run(self, common: &Common) -> Outcome {
        match self {
            Self::Tiles(command) => command.run(common),
            Self::Pack(command) => command.run(common),
            Self::Rubik(command) => command.run(common),
            Self::Serve(arguments) => arguments.run(common),
            Self::Completions(arguments) => arguments.run(Arguments::command()),
            Self::Man(arguments) => arguments.run(Arguments::command()),
        }
    }
}

/// Runs the program as the whole work of this process, and returns its exit status.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    cli::process::with_usual_stack(|| run_command(Arguments::parse_from(arguments)))
}

fn run_command(Arguments { command, common }: Arguments) -> u8 {
    cli::process::survive_file_size_limit();
    let outcome = command.run(&common);
    cli::progress::clear();
    match outcome {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn require_examples(command: &clap::Command) {
        let help = command
            .get_after_long_help()
            .or(command.get_after_help())
            .map(ToString::to_string);
        assert!(
            help.is_some_and(|help| help.contains("cubewright ")),
            "{} has no example",
            command.get_name()
        );
        command.get_subcommands().for_each(require_examples);
    }

    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        Arguments::command().debug_assert();
        require_examples(&Arguments::command());
    }
}
