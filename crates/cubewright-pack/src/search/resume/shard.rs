//! Parts of a search for different machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::limits;

/// One of several parts of a search, which is split the same way on every machine. Written `2/5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

/// The error for text that is not a [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a shard is written I/N, such as 2/5, with I from 1 to N and N at most {}",
    limits::SHARDS
)]
#[non_exhaustive]
pub struct InvalidShard;

impl Shard {
    /// Part `index` of `count`, if `index` is from 1 to `count` and that is within [`limits::SHARDS`].
    pub fn new(index: u32, count: u32) -> Option<Self> {
        ((1..=count).contains(&index) && count <= limits::SHARDS).then_some(Self { index, count })
    }

    /// Which part this is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The number of parts.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether the node at this position of the split is this shard's. Nodes are dealt in rounds,
    /// each starting with another shard, so that no shard always gets the first of some siblings.
    pub(crate) fn owns(self, position: usize) -> bool {
        let position = position as u64;
        let count = u64::from(self.count);
        let first = XxHash3_64::oneshot(&(position / count).to_le_bytes()) % count;
        (position + first) % count + 1 == u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Self, InvalidShard> {
        let parse = |(index, count): (&str, &str)| {
            Self::new(index.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        text.split_once('/').and_then(parse).ok_or(InvalidShard)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = InvalidShard;

    fn try_from(text: String) -> Result<Self, InvalidShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
