//! The commands that work out something about moves: `state`, `simplify`, `invert` and `order`.

use std::fmt::Display;

use cubewright_rubik::{Cube, Moves};
use serde_json::{Value, json};

use super::input::Reading;
use crate::cli::{Context, Outcome, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The moves, or - to read them from standard input
    #[arg(value_name = "MOVES", required = true)]
    moves: Vec<String>,
    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    fn read(&self) -> Outcome<Moves> {
        self.reading.moves(&self.moves.join(" "))
    }

    pub fn state(self, context: &Context) -> Outcome {
        let cube = Cube::after(self.reading.size, &self.read()?);
        let state = cube.state(self.reading.face_order);
        print(
            &state,
            json!({ "state": state, "solved": cube.is_solved() }),
            context,
        )
    }

    pub fn simplify(self, context: &Context) -> Outcome {
        print_moves(&self.read()?.simplified(self.reading.size), context)
    }

    pub fn invert(self, context: &Context) -> Outcome {
        print_moves(&self.read()?.inverse(), context)
    }

    pub fn order(self, context: &Context) -> Outcome {
        let moves = self.read()?;
        let size = self.reading.size;
        let order = moves.order(size);
        let any_way_up = moves.order_any_way_up(size);
        if any_way_up != order && !context.json {
            output::note(format!(
                "note: the cube is solved after {any_way_up} already, but held another way"
            ));
        }
        print(
            order,
            json!({ "order": order, "order_any_way_up": any_way_up }),
            context,
        )
    }
}

fn print_moves(moves: &Moves, context: &Context) -> Outcome {
    print(
        moves,
        json!({ "moves": moves, "length": moves.len() }),
        context,
    )
}

fn print(plain: impl Display, record: Value, context: &Context) -> Outcome {
    if context.json {
        output::json(&record)
    } else {
        output::line(plain)
    }
}
