//! `tiles design`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cubewright_tiles::{DesignError, DesignOptions, Difficulty, Piece, design, limits};
use serde_json::json;

use crate::cli::{Context, Failure, Outcome, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The cells along a piece's side, from 5 to 64
    #[arg(long, value_name = "N", default_value_t = DesignOptions::default().size)]
    size: usize,
    /// The same seed gives the same set [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Pick a set by its dead ends: the partial cubes that lead nowhere, as `count --flip --stats` prints them
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = difficulties())]
    difficulty: Option<Difficulty>,
    /// Design this many sets, from this seed and the next ones, to build larger shapes with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=limits::PIECES as u64 / 6))]
    sets: u64,
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let value = |difficulty: Difficulty| {
        let (least, most) = difficulty.dead_ends().into_inner();
        let range = if most == u64::MAX {
            format!("{least} or more")
        } else {
            format!("{least} to {most}")
        };
        PossibleValue::new(difficulty.name()).help(range)
    };
    PossibleValuesParser::new(Difficulty::ALL.iter().copied().map(value))
        .try_map(|name| name.parse::<Difficulty>())
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let control = context.control();
        // Short enough to type again.
        let first_seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let options = DesignOptions::default()
            .with_size(self.size)
            .with_difficulty(self.difficulty);
        for index in 0..self.sets {
            let seed = first_seed.wrapping_add(index);
            let set =
                design(&options.clone().with_seed(seed), &control).map_err(
                    |error| match error {
                        DesignError::Stopped(stopped) => stopped.into(),
                        error => Failure::bad_input(error),
                    },
                )?;
            if context.json {
                output::json(
                    &json!({"seed": seed, "dead_ends": set.dead_ends, "pieces": set.pieces}),
                )?;
                continue;
            }
            let pieces: Vec<String> = set.pieces.iter().map(Piece::to_string).collect();
            output::raw(
                format!(
                    "{}{}",
                    if index == 0 { "" } else { "\n" },
                    pieces.join("\n")
                )
                .as_bytes(),
            )?;
            if self.sets == 1 {
                output::note(format!(
                    "Seed {seed}: one solution, and {} dead ends",
                    set.dead_ends
                ));
            } else if index + 1 == self.sets {
                output::note(format!("Seeds {first_seed} to {seed}"));
            }
        }
        Ok(())
    }
}
