//! A search's state as a file that outlives the program.
//!
//! The first line is `cubewright checkpoint VERSION CHECKSUM`, and the second is JSON. The checksum
//! is the 128-bit XXH3 of everything after the first line, without blanks at its ends.

#[cfg(feature = "files")]
mod disk;
mod error;
mod fingerprint;

#[cfg(feature = "files")]
pub use disk::{Journal, JournalError};
pub use error::CheckpointError;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::{MergeError, Puzzle, State, limits};

const MAGIC: &str = "cubewright checkpoint ";
const FORMAT: u32 = 1;

/// How far the search of one puzzle has come, in a form that can be stored and is checked when read.
/// A `Journal` keeps one on disk.
///
/// ```
/// use cubewright_pack::{Checkpoint, Control, Puzzle, Search};
///
/// let soma = Puzzle::built_in("soma").unwrap();
/// let outcome = Search::new(&soma).count(&Control::new())?;
/// let text = Checkpoint::new(&soma, outcome.state.clone()).to_string();
/// assert_eq!(Checkpoint::from_bytes(text.as_bytes())?.state_of(&soma)?, Some(&outcome.state));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint(Contents);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Contents {
    /// The puzzle's name, for messages only.
    puzzle: String,
    fingerprint: String,
    /// How many solutions have been handed out.
    listed: u64,
    /// The first of them, as a JSON line.
    first: Option<String>,
    /// The part of the file of solutions that holds exactly those.
    saved: Option<Extent>,
    /// Nothing until the search first reports.
    state: Option<State>,
}

/// The beginning of a file of solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Extent {
    /// The file's name, without its folder.
    name: String,
    bytes: u64,
    checksum: String,
}

impl Checkpoint {
    /// A checkpoint of `state`, which must come from a search of `puzzle`.
    pub fn new(puzzle: &Puzzle, state: State) -> Self {
        Self(Contents {
            state: Some(state),
            ..Self::blank(puzzle).0
        })
    }

    fn blank(puzzle: &Puzzle) -> Self {
        Self(Contents {
            puzzle: puzzle.name().to_owned(),
            fingerprint: fingerprint::of(puzzle),
            listed: 0,
            first: None,
            saved: None,
            state: None,
        })
    }

    /// Reads what [`to_string`](ToString::to_string) wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let damaged = |cause: &str| CheckpointError::Damaged(cause.to_owned());
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Some(rest) = bytes.strip_prefix(MAGIC.as_bytes()) else {
            if MAGIC.as_bytes().starts_with(bytes) {
                return Err(damaged("it is empty or cut short"));
            }
            return Err(CheckpointError::NotACheckpoint);
        };
        if bytes.len() > limits::CHECKPOINT_BYTES {
            return Err(CheckpointError::TooLarge);
        }
        let end = rest
            .iter()
            .position(|&byte| byte == b'\n')
            .ok_or_else(|| damaged("it is cut short"))?;
        let header = rest[..end].trim_ascii_end();
        let body = rest[end..].trim_ascii();
        let (format, checksum) =
            read_header(header).ok_or_else(|| damaged("its first line is broken"))?;
        if format != FORMAT {
            return Err(CheckpointError::UnknownFormat(format));
        }
        if checksum != checksum_of(body) {
            return Err(damaged("its checksum does not match"));
        }
        serde_json::from_slice(body)
            .map(Self)
            .map_err(|_| damaged("its contents are not those of a search"))
    }

    /// The state from which to resume, if this is a checkpoint of `puzzle`. There is none if the
    /// search ended before it first reported.
    pub fn state_of(&self, puzzle: &Puzzle) -> Result<Option<&State>, CheckpointError> {
        if self.0.fingerprint != fingerprint::of(puzzle) {
            return Err(CheckpointError::OtherPuzzle(self.0.puzzle.clone()));
        }
        Ok(self.0.state.as_ref())
    }

    /// Adds up the finished shards of one search of one puzzle, as [`State::merge`] does.
    pub fn merge(shards: &[Self]) -> Result<State, MergeError> {
        let mut states = Vec::new();
        for (position, Self(shard)) in shards.iter().enumerate() {
            if shard.fingerprint != shards[0].0.fingerprint {
                let cause = "its puzzle is not that of the first";
                return Err(MergeError::Foreign(position, cause.into()));
            }
            states.push(
                shard
                    .state
                    .clone()
                    .ok_or(MergeError::Unfinished(position))?,
            );
        }
        State::merge(&states)
    }
}

impl std::fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let body = serde_json::to_string(&self.0).map_err(|_| std::fmt::Error)?;
        writeln!(
            f,
            "{MAGIC}{FORMAT} {}\n{body}",
            checksum_of(body.as_bytes())
        )
    }
}

/// The version, and what follows it, which another version may spell in another way.
fn read_header(header: &[u8]) -> Option<(u32, &str)> {
    let header = str::from_utf8(header).ok()?;
    let (format, checksum) = header.split_once(' ').unwrap_or((header, ""));
    Some((format.parse().ok()?, checksum))
}

fn checksum_of(bytes: &[u8]) -> String {
    format!("{:032x}", XxHash3_128::oneshot(bytes))
}
