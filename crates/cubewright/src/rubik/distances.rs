//! `rubik distances`: how many positions are each number of moves from solved.

use cubewright_control::Stopped;
use cubewright_rubik::{Distances, Size};
use indicatif::HumanCount;
use serde_json::json;

use super::solve::MetricName;
use crate::cli::{Context, Failure, Outcome, output};

/// The 3x3x3's next depth takes ten times as long, and half a gigabyte.
const DEFAULT_DEPTH: u8 = 7;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cubewright rubik distances --depth 5
  cubewright rubik distances --size 2 --metric qtm")]
pub struct Arguments {
    /// Count up to this many moves [default: 7; for the 2x2x2, every position]
    #[arg(long, value_name = "D")]
    depth: Option<u8>,
    /// The number of layers: 2 or 3
    #[arg(long, value_name = "N", default_value = "3")]
    size: Size,
    /// How moves are counted
    #[arg(long, default_value = "htm", ignore_case = true)]
    metric: MetricName,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let too_large =
            || Failure::bad_input("distances are counted for the 2x2x2 and the 3x3x3 only");
        let mut counts = Distances::new(self.size, self.metric.into(), &context.control())
            .ok_or_else(too_large)?;
        let last = self
            .depth
            .or((self.size == Size::THREE).then_some(DEFAULT_DEPTH));
        if !context.json {
            output::line(format_args!("{:>5}  {:>14}", "depth", "positions"))?;
        }
        for depth in 0..=last.unwrap_or(u8::MAX) {
            let Some(count) = counts.next().or(last.map(|_| Ok(0))) else {
                break;
            };
            let positions = count.map_err(|stopped| unfinished(stopped, depth))?;
            match context.json {
                true => output::json(&json!({ "depth": depth, "positions": positions }))?,
                false => output::line(format_args!(
                    "{depth:>5}  {:>14}",
                    HumanCount(positions).to_string()
                ))?,
            }
        }
        Ok(())
    }
}

fn unfinished(stopped: Stopped, depth: u8) -> Failure {
    let advice = if stopped == Stopped::MemoryLimit {
        "; --memory sets the limit"
    } else {
        ""
    };
    Failure::new(
        stopped.into(),
        format!("{stopped} at depth {depth}{advice}"),
    )
}
