//! The arguments that say which cube is meant, shared by the `rubik` commands.

use std::path::Path;

use cubewright_jobs::rubik::{LowercaseMeaning, OpenCube, OpenedCube};
use cubewright_jobs::{Context, Given, Job};
use cubewright_rubik::{FaceOrder, Size};
use cubewright_text::decode;

use super::ask;
use crate::cli::{Outcome, input, output, report_notes};

/// How typed moves and states are to be read.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Reading {
    /// The number of layers: 2 for the 2x2x2 [default: 3, or that of the state]
    #[arg(long, value_name = "N")]
    pub size: Option<Size>,
    /// What a lower-case move such as r means [default: wide]
    #[arg(long, value_name = "MEANING", ignore_case = true)]
    pub lowercase: Option<LowercaseMeaning>,
    /// The order in which a state lists the faces
    #[arg(long, value_name = "FACES", default_value_t)]
    pub face_order: FaceOrder,
}

impl Reading {
    pub fn given_size(&self) -> Option<Given<Size>> {
        self.size.map(Given::from)
    }

    /// Reads the text that `request` has, and prints the notes on it.
    pub fn open(&self, request: OpenCube, context: &Context) -> Outcome<OpenedCube> {
        let request = OpenCube {
            size: self.given_size(),
            lowercase: self.lowercase,
            face_order: self.face_order.into(),
            ..request
        };
        let cube = request.run(context)?;
        report_notes(&cube.notes);
        Ok(cube)
    }
}

/// An argument, or standard input for `-`.
pub fn text_of(argument: &str) -> Outcome<String> {
    if argument != "-" {
        return Ok(argument.to_owned());
    }
    Ok(decode(&input::read(Path::new("-"))?.bytes))
}

/// The moves in some arguments, or on standard input for `-`.
pub fn moves_text(arguments: &[String]) -> Outcome<String> {
    let text = text_of(&arguments.join(" "))?;
    if arguments == ["-"] && text.trim().is_empty() {
        output::note("note: standard input is empty, which is read as no moves");
    }
    Ok(text)
}

/// One cube, as the moves that scramble it or as its stickers.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CubeInput {
    /// The moves that scramble a solved cube, a link to them, or - to read them from standard input
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    /// The cube's stickers, as letters, colours or a net, or - to read them from standard input
    #[arg(
        long,
        value_name = "STATE",
        conflicts_with = "moves",
        allow_hyphen_values = true
    )]
    state: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
}

impl CubeInput {
    /// The cube that was given, or else a solved one.
    pub fn open(&self, context: &Context) -> Outcome<OpenedCube> {
        let mut request = OpenCube::default();
        match &self.state {
            Some(state) => request.state = Some(text_of(state)?),
            None => request.moves = Some(moves_text(&self.moves)?),
        }
        self.reading.open(request, context)
    }

    /// The cube that was given or, on a terminal, the one that is typed in face by face.
    pub fn open_or_ask(&self, context: &Context) -> Outcome<OpenedCube> {
        if self.state.is_none() && self.moves.is_empty() {
            return ask::cube(self.reading.size.unwrap_or_default(), context);
        }
        self.open(context)
    }
}
