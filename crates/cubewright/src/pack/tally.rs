//! The counts of a search, as `pack count` and `pack merge` print them.

use cubewright_pack::{BigUint, Outcome as Ending, Puzzle, Shard, State};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::cli::{Context, Outcome, output};

#[derive(Serialize)]
pub struct Record<'a> {
    distinct: Option<Box<RawValue>>,
    total: Option<Box<RawValue>>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    separable: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn new(state: &State, reason: Option<&'a str>) -> Self {
        Self {
            distinct: exact(state.distinct()),
            total: exact(state.total()),
            complete: state.is_complete(),
            separable: state.separable(),
            max_level: state.max_level(),
            shard: state.shard(),
            reason,
        }
    }
}

/// A JSON number with all these digits, however many. Nothing, or `null`, if they are not a number.
pub fn exact(digits: impl ToString) -> Option<Box<RawValue>> {
    RawValue::from_string(digits.to_string()).ok()
}

/// Prints the counts, with the reason why there is no solution if one is known.
pub fn print(state: &State, reason: Option<&str>, context: &Context) -> Outcome {
    if context.json {
        return output::json(&Record::new(state, reason));
    }
    let shard = state
        .shard()
        .map(|shard| format!("Shard {shard}: "))
        .unwrap_or_default();
    let so_far = if state.is_complete() { "" } else { " so far" };
    let nouns = if state.separable().is_some() {
        ASSEMBLIES
    } else {
        SOLUTIONS
    };
    output::line(format_args!("{shard}{}{so_far}", both_counts(state, nouns)))?;
    if let Some((separable @ 1.., level)) = state.separable().zip(state.max_level()) {
        let verb = if separable == 1 { "comes" } else { "come" };
        let moves = counted(&level.into(), "", ["move", "moves"]);
        output::line(format_args!(
            "{separable} {verb} apart, with up to {moves} to the first separation"
        ))?;
    } else if state.separable().is_some() && *state.distinct() != BigUint::ZERO {
        output::line("0 come apart")?;
    }
    if let Some(reason) = reason {
        output::note(no_solution(reason));
    }
    Ok(())
}

/// A reason is a clause, or a proof in whole sentences.
pub fn no_solution(reason: &str) -> String {
    match reason.ends_with('.') {
        true => format!("There is no solution. {reason}"),
        false => format!("There is no solution: {reason}."),
    }
}

/// A word for one thing and for several.
pub type Nouns = [&'static str; 2];
pub const SOLUTIONS: Nouns = ["solution", "solutions"];
const ASSEMBLIES: Nouns = ["assembly", "assemblies"];

pub fn counted(count: &BigUint, adjective: &str, [one, many]: Nouns) -> String {
    format!(
        "{count} {adjective}{}",
        if *count == BigUint::from(1_u8) {
            one
        } else {
            many
        }
    )
}

fn both_counts(state: &State, nouns: Nouns) -> String {
    format!(
        "{}, {} in total",
        counted(state.distinct(), "distinct ", nouns),
        state.total()
    )
}

/// What to say if a whole search found assemblies, but none that comes apart.
pub fn all_locked(puzzle: &Puzzle, ending: &Ending) -> Option<String> {
    let state = &ending.state;
    if !state.is_complete() || state.separable() != Some(0) || *state.distinct() == BigUint::ZERO {
        return None;
    }
    let place = if state.shard().is_some() {
        " in this shard"
    } else {
        ""
    };
    let mut text = format!(
        "Nothing comes apart{place}: {}.",
        both_counts(state, ASSEMBLIES)
    );
    if let Some((solution, locked)) = &ending.locked {
        let which = if *state.distinct() == BigUint::from(1_u8) {
            "it"
        } else {
            "one of them"
        };
        text += &format!(" In {which}, {}.", locked.describe(puzzle, solution));
    }
    Some(text)
}
