//! Adds up the shards of a search.

use super::saved_work::SavedWork;
use super::shard::Shard;
use super::state::{Question, State};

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
    /// Adds up the finished shards of one search, in any order. A whole search counts as shard 1/1.
    pub fn merge(shards: &[Self]) -> Result<Self, MergeError> {
        let first = shards.first().ok_or(MergeError::Missing(Vec::new()))?;
        let mut sum = Self::new(Question {
            shard: None,
            ..first.question.clone()
        });
        // A shard that counted over a frontier knows the sum, however the others were split.
        let whole = shards.iter().find_map(|state| state.whole.as_ref());
        let count = first.shard().map_or(1, Shard::count);
        let mut missing: Vec<_> = (1..=count).map(|index| Shard::new(index, count)).collect();
        for (position, state) in shards.iter().enumerate() {
            let foreign = |cause: &str| MergeError::Foreign(position, cause.to_owned());
            let question = Question {
                shard: None,
                ..state.question.clone()
            };
            if let Some(cause) = question.difference(&sum.question) {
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
            if whole.is_none() && state.split != first.split {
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
        if let Some(whole) = whole {
            sum.set_counts(whole.clone());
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
