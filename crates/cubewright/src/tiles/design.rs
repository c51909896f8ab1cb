//! `tiles design`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cubewright_jobs::Given;
use cubewright_jobs::tiles::{DesignItem, DesignTiles};
use cubewright_tiles::{DesignOptions, Difficulty, Piece, limits};

use crate::cli::{Common, Outcome, WhenUnread, output, stream};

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
    pub fn run(self, common: &Common) -> Outcome {
        let request = DesignTiles {
            size: Some(self.size),
            difficulty: self.difficulty.map(Given::from),
            sets: Some(self.sets),
            seed: self.seed,
        };
        let mut gap = "";
        let designed = stream(
            request,
            &common.context(),
            WhenUnread::Stop,
            |DesignItem::Set(set)| {
                if common.json {
                    return output::json(&set);
                }
                let pieces: Vec<String> = set.pieces.iter().map(Piece::to_string).collect();
                output::raw(format!("{gap}{}", pieces.join("\n")).as_bytes())?;
                gap = "\n";
                if self.sets == 1 {
                    output::note(format!(
                        "Seed {}: one solution, and {} dead ends",
                        set.seed, set.dead_ends
                    ));
                }
                Ok(())
            },
        )?;
        if self.sets > 1 && !common.json {
            output::note(format!(
                "Seeds {} to {}",
                designed.seed,
                designed.seed.wrapping_add(self.sets - 1)
            ));
        }
        Ok(())
    }
}
