//! `rubik scramble`.

use std::ops::ControlFlow;

use cubewright_draw::rubik as draw;
use cubewright_rubik::{Cube, Event, Moves, Scrambler};
use serde_json::json;

use super::drawing::Drawing;
use super::input::Reading;
use super::tables;
use crate::cli::{Context, Failure, Outcome, output};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum EventName {
    /// Fewest moves: R' U' F before and after
    Fmc,
    /// Blindfolded: ends in a random orientation
    Blind,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("lowercase", |argument| argument.hide(true)),
    mut_arg("face_order", |argument| argument.hide(true)),
    after_help = "Scramble with white on top and green in front. The 2x2x2 and the 3x3x3 get uniformly random states; \
larger cubes get random moves: 45 for the 4x4x4, then 60, 80, 100 and so on. Official WCA competitions must use the \
WCA's own program.

Examples:
  cubewright rubik scramble
  cubewright rubik scramble --count 12 --size 4 -o sheet.pdf
  cubewright rubik scramble --event fmc --seed 7"
)]
pub struct Arguments {
    /// How many scrambles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Make this many random moves, instead of reaching a random state
    #[arg(long, value_name = "N")]
    random_moves: Option<usize>,
    /// Give them the form of this event
    #[arg(long, ignore_case = true)]
    event: Option<EventName>,
    /// Give the same scrambles every time [default: from the system's entropy]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let size = self.reading.size;
        let scrambler = self.scrambler()?;
        let mut printed = Ok(());
        let mut kept = Vec::new();
        scrambler.for_each(self.count, &tables::solver(), &context.control(), |moves| {
            printed = self.print(&moves, context);
            if self.drawing.output.is_some() {
                kept.push(moves);
            }
            if printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        printed?;
        match &self.drawing.output {
            Some(file) => file.write(&draw::scrambles(size, &kept, &self.drawing.scheme)?),
            None => Ok(()),
        }
    }

    fn scrambler(&self) -> Outcome<Scrambler> {
        let mut scrambler =
            Scrambler::new(self.reading.size, self.seed.unwrap_or_else(rand::random));
        if let Some(count) = self.random_moves {
            scrambler = scrambler
                .with_random_moves(count)
                .map_err(Failure::bad_input)?;
        }
        match self.event {
            Some(EventName::Fmc) => scrambler.with_event(Event::Fmc).map_err(Failure::bad_input),
            Some(EventName::Blind) => scrambler
                .with_event(Event::Blind)
                .map_err(Failure::bad_input),
            None => Ok(scrambler),
        }
    }

    fn print(&self, moves: &Moves, context: &Context) -> Outcome {
        if self.drawing.output.is_some() {
            draw::check_room(
                self.reading.size,
                self.count.try_into().unwrap_or(usize::MAX),
                moves.len(),
            )?;
        }
        if !context.json {
            return output::line(moves);
        }
        output::json(
            &json!({ "scramble": moves, "length": moves.len(), "state": Cube::after(self.reading.size, moves) }),
        )
    }
}
