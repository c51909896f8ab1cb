//! What `solve` and `count` both say: totals, statistics, and why there is no solution.

use cubewright_control::Control;
use cubewright_tiles::{BigUint, Count, Puzzle, Reason};
use indicatif::HumanCount;
use serde_json::value::RawValue;

use super::input::Pieces;

/// Such as "26 distinct solutions, 52 in total".
pub fn totals(count: &Count) -> String {
    let plural = if count.distinct == 1 { "" } else { "s" };
    let so_far = if count.complete { "" } else { " so far" };
    format!(
        "{} distinct solution{plural}, {} in total{so_far}",
        count.distinct, count.total
    )
}

/// For a puzzle that a complete search found to have no solution.
pub fn why_none(puzzle: &Puzzle, pieces: &Pieces, control: &Control) -> String {
    let explanation = puzzle.explain(control);
    let mut words = match explanation.reason {
        Some(Reason::NeedsFlips) => {
            "There is no solution with the given sides outwards, but there is a solution with --flip.".to_owned()
        }
        Some(reason) => format!("There is no solution: {reason}."),
        None => "There is no solution: every arrangement was tried.".to_owned(),
    };
    words += match explanation.fixes.len() {
        0 => "",
        1 => "\nIs this cell mistyped? With this change there is a cube:",
        _ => "\nIs one of these cells mistyped? With any one of these changes there is a cube:",
    };
    for fix in &explanation.fixes {
        let flips = if fix.needs_flips {
            ", and use --flip"
        } else {
            ""
        };
        let origin = pieces
            .origin(fix.piece)
            .map(|origin| format!(" (the piece starts on {origin})"));
        words += &format!("\n  {fix}{flips}{}", origin.unwrap_or_default());
    }
    words
}

#[derive(serde::Serialize)]
pub struct Stats {
    /// An integer of any length.
    arrangements: Box<RawValue>,
    /// After the second to the sixth face.
    #[serde(skip_serializing_if = "Option::is_none")]
    survivors: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_ends: Option<u64>,
    nodes: u64,
    #[serde(skip)]
    arrangements_in_short: String,
}

impl Stats {
    pub fn of(puzzle: &Puzzle, count: &Count) -> Self {
        let statistics = puzzle.statistics();
        Self {
            arrangements: RawValue::from_string(statistics.arrangements.to_string())
                .expect("digits are JSON"),
            survivors: statistics
                .survivors
                .map(|after_face| after_face[1..].to_vec()),
            dead_ends: statistics.dead_ends,
            nodes: count.nodes,
            arrangements_in_short: in_short(&statistics.arrangements),
        }
    }

    pub fn text(&self) -> String {
        let listed = |counts: &Vec<u64>| {
            counts
                .iter()
                .map(u64::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let lines = [
            Some(format!("Arrangements: {}", self.arrangements_in_short)),
            self.survivors
                .as_ref()
                .map(|counts| format!("Partial cubes after faces B to F: {}", listed(counts))),
            self.dead_ends
                .map(|count| format!("Of those, dead ends: {count}")),
            Some(format!(
                "Pieces placed by this search: {}",
                HumanCount(self.nodes)
            )),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

fn in_short(number: &BigUint) -> String {
    u64::try_from(number).map_or_else(
        |_| {
            let digits = number.to_string();
            format!(
                "about {}.{} x 10^{}",
                &digits[..1],
                &digits[1..3],
                digits.len() - 1
            )
        },
        |number| HumanCount(number).to_string(),
    )
}
