//! How far a search has come.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::Shard;
use super::saved::SavedWork;

/// The counts so far and the partial assemblies still to be searched.
///
/// It says nothing about how the search runs, so it resumes with any number of threads, on any
/// machine. It does not name the puzzle: resume it only with the one that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) question: Question,
    #[serde(with = "decimal")]
    pub(super) distinct: BigUint,
    #[serde(with = "decimal")]
    pub(super) total: BigUint,
    pub(super) separable: u64,
    pub(super) max_level: u32,
    /// The nodes searched so far, for the progress bar.
    pub(super) nodes: u64,
    /// For a shard, a hash of how the search was split.
    pub(super) split: Option<String>,
    /// Nothing if the search has not begun.
    pub(super) left: Option<SavedWork>,
}

/// The options that decide what a search counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Question {
    pub listing: bool,
    pub symmetric: bool,
    pub disassembly: bool,
    /// A hash of the partial assemblies to start from.
    pub start: Option<String>,
    pub shard: Option<Shard>,
}

impl Question {
    /// How a state that was saved for this question differs from `asked`.
    pub fn difference(&self, asked: &Self) -> Option<String> {
        let either =
            |saved: bool, yes: &str, no: &str| Some(if saved { yes } else { no }.to_owned());
        if self.listing != asked.listing {
            either(
                self.listing,
                "it lists solutions",
                "it only counts solutions",
            )
        } else if self.symmetric != asked.symmetric {
            either(
                self.symmetric,
                "it keeps symmetric solutions",
                "it leaves out symmetric solutions",
            )
        } else if self.disassembly != asked.disassembly {
            either(
                self.disassembly,
                "it takes assemblies apart",
                "it does not take assemblies apart",
            )
        } else if self.start != asked.start {
            either(
                self.start.is_some(),
                "it starts from other partial assemblies",
                "it starts from no partial assembly",
            )
        } else if self.shard != asked.shard {
            Some(self.shard.map_or("it is not a shard".to_owned(), |shard| {
                format!("it is shard {shard}")
            }))
        } else {
            None
        }
    }
}

/// Why some states are not the shards of one finished search. Positions are in the list of states.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The state at this position is not finished.
    #[error("the search is not finished")]
    Unfinished(usize),
    /// The state at this position is from another search than the first, for this reason.
    #[error("it is from another search: {1}")]
    Foreign(usize, String),
    /// The state at this position is the same shard as an earlier one.
    #[error("shard {1} is given twice")]
    Repeated(usize, Shard),
    /// These shards are not among the states.
    #[error("{}", missing(.0))]
    Missing(Vec<Shard>),
}

fn missing(shards: &[Shard]) -> String {
    const NAMED: usize = 10;
    let names = shards
        .iter()
        .take(NAMED)
        .map(Shard::to_string)
        .collect::<Vec<_>>()
        .join(", ");
    match shards.len() {
        0 => "there is nothing to merge".to_owned(),
        1 => format!("shard {names} is missing"),
        2..=NAMED => format!("shards {names} are missing"),
        len => format!("shards {names} and {} more are missing", len - NAMED),
    }
}

impl MergeError {
    /// The position of the state at fault, unless the fault is that some are missing.
    pub fn position(&self) -> Option<usize> {
        match *self {
            Self::Unfinished(position)
            | Self::Foreign(position, _)
            | Self::Repeated(position, _) => Some(position),
            Self::Missing(_) => None,
        }
    }
}

impl State {
    pub(super) fn new(question: Question) -> Self {
        let (distinct, total) = Default::default();
        Self {
            question,
            distinct,
            total,
            separable: 0,
            max_level: 0,
            nodes: 0,
            split: None,
            left: None,
        }
    }

    /// Whether the search has ended, so that the counts are final.
    pub fn is_complete(&self) -> bool {
        self.left.as_ref().is_some_and(SavedWork::is_empty)
    }

    /// The solutions so far, with those that a symmetry of the target relates counted as one.
    pub fn distinct(&self) -> &BigUint {
        &self.distinct
    }

    /// All the solutions so far.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// With disassembly, how many of the distinct solutions come apart.
    pub fn separable(&self) -> Option<u64> {
        self.question.disassembly.then_some(self.separable)
    }

    /// With disassembly, the most moves to a first separation; 0 if nothing comes apart.
    pub fn max_level(&self) -> Option<u32> {
        self.question.disassembly.then_some(self.max_level)
    }

    /// The part of the search that this is.
    pub fn shard(&self) -> Option<Shard> {
        self.question.shard
    }

    /// Adds up the finished shards of one search, in any order. A whole search counts as shard 1/1.
    pub fn merge(shards: &[Self]) -> Result<Self, MergeError> {
        let first = shards.first().ok_or(MergeError::Missing(Vec::new()))?;
        let mut sum = Self::new(Question {
            shard: None,
            ..first.question.clone()
        });
        let count = first.shard().map_or(1, Shard::count);
        let mut missing: Vec<_> = (1..=count).map(|index| Shard::new(index, count)).collect();
        for (position, state) in shards.iter().enumerate() {
            let foreign = |cause: &str| MergeError::Foreign(position, cause.to_owned());
            if let Some(cause) = (Question {
                shard: None,
                ..state.question.clone()
            })
            .difference(&sum.question)
            {
                return Err(foreign(&cause));
            }
            let shard = state
                .shard()
                .or(Shard::new(1, 1))
                .filter(|shard| shard.count() == count);
            let shard =
                shard.ok_or_else(|| foreign(&format!("it is not one of {count} shards")))?;
            if !state.is_complete() {
                return Err(MergeError::Unfinished(position));
            }
            missing[shard.index() as usize - 1]
                .take()
                .ok_or(MergeError::Repeated(position, shard))?;
            if state.split != first.split {
                return Err(foreign(
                    "it was split in another way, perhaps by another release",
                ));
            }
            sum.distinct += &state.distinct;
            sum.total += &state.total;
            sum.separable = sum.separable.saturating_add(state.separable);
            sum.max_level = sum.max_level.max(state.max_level);
            sum.nodes = sum.nodes.saturating_add(state.nodes);
        }
        let missing: Vec<_> = missing.into_iter().flatten().collect();
        sum.left = Some(SavedWork::default());
        if missing.is_empty() {
            Ok(sum)
        } else {
            Err(MergeError::Missing(missing))
        }
    }
}

/// Counts are written as text, since readers of JSON tend to round large numbers.
mod decimal {
    use num_bigint::BigUint;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    /// Reading takes time in the square of the length.
    const MOST_DIGITS: usize = 1_000_000;

    pub fn serialize<S: Serializer>(count: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
        let digits = String::deserialize(deserializer)?;
        if digits.len() > MOST_DIGITS {
            return Err(D::Error::custom("a count is too long"));
        }
        digits.parse().map_err(D::Error::custom)
    }
}
