//! New sets of six pieces that make one cube in exactly one way.

mod cut;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use cubewright_control::{Control, Progress, Stopped};

use self::cut::Cutter;
use crate::limits::{LEAST_DESIGN_SIZE, PIECE_SIZE};
use crate::model::{Piece, Puzzle, Surface};
use crate::solve::legrand::is_first_like_no_other;
use crate::solve::statistics::PartialCubes;

/// Hill climbing can get stuck at a set that no small change makes harder.
const CHANGES_BEFORE_RESTART: u32 = 500;

/// How hard a set is, by its [`dead_ends`](Design::dead_ends).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Fewer than 100 dead ends.
    Easy,
    /// From 150 to 249.
    Medium,
    /// 350 or more.
    Hard,
}

impl Difficulty {
    /// All of them, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// `easy`, `medium` or `hard`, which is also how it displays and is parsed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The dead ends that a set of this difficulty has.
    pub fn dead_ends(self) -> RangeInclusive<u64> {
        match self {
            Self::Easy => 0..=99,
            Self::Medium => 150..=249,
            Self::Hard => 350..=u64::MAX,
        }
    }
}

impl FromStr for Difficulty {
    type Err = DesignError;

    fn from_str(name: &str) -> Result<Self, DesignError> {
        let is_named = |difficulty: &Self| difficulty.name().eq_ignore_ascii_case(name.trim());
        Self::ALL
            .iter()
            .copied()
            .find(is_named)
            .ok_or(DesignError::UnknownDifficulty)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What to design. The same options give the same set on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DesignOptions {
    /// The cells along a piece's side; 5 by default.
    pub size: usize,
    /// Picks one of the sets that meet the other options.
    pub seed: u64,
    /// Without one, any difficulty will do.
    pub difficulty: Option<Difficulty>,
}

impl Default for DesignOptions {
    fn default() -> Self {
        Self {
            size: LEAST_DESIGN_SIZE,
            seed: 0,
            difficulty: None,
        }
    }
}

impl DesignOptions {
    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`difficulty`](Self::difficulty).
    #[must_use]
    pub fn with_difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        Self {
            difficulty: difficulty.into(),
            ..self
        }
    }
}

/// A designed set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Design {
    /// Six pieces, shuffled and turned, each with its outside up.
    pub pieces: Vec<Piece>,
    /// The partial cubes that lead nowhere when flips are allowed, as in [`Statistics`](crate::Statistics).
    pub dead_ends: u64,
}

/// Why there is no design.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// The size is below [`LEAST_DESIGN_SIZE`] or above [`PIECE_SIZE`].
    #[error("sets can be designed in sizes from {LEAST_DESIGN_SIZE} to {PIECE_SIZE}, not {0}")]
    Size(usize),
    /// A word does not name a [`Difficulty`].
    #[error("the difficulty must be easy, medium or hard")]
    UnknownDifficulty,
    /// A limit came first.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Designs six pieces that make a cube in exactly one way, even when they may be turned over.
///
/// The pieces are all different and none is symmetric. They are sturdy: each is in one part, every
/// side has a tab and a notch to hold its neighbour, and tabs grow wider with the size.
///
/// ```
/// use cubewright_tiles::{Control, DesignOptions, Difficulty, Puzzle, Surface, design};
///
/// let options = DesignOptions::default().with_size(6).with_seed(7).with_difficulty(Difficulty::Hard);
/// let set = design(&options, &Control::new())?;
/// let puzzle = Puzzle::new(set.pieces, Surface::cube())?.with_flips(true);
/// assert_eq!(puzzle.count(&Control::new()).total, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn design(options: &DesignOptions, control: &Control) -> Result<Design, DesignError> {
    if !(LEAST_DESIGN_SIZE..=PIECE_SIZE).contains(&options.size) {
        return Err(DesignError::Size(options.size));
    }
    let mut cutter = Cutter::new(options.size, options.seed);
    let wanted = match options.difficulty {
        Some(difficulty) => difficulty.dead_ends(),
        None => 0..=u64::MAX,
    };
    // Random sets are easy, so harder ones come by hill climbing:
    // a change is kept if the set then has nearly as many dead ends as the best so far.
    let mut kept = None;
    let mut most = 0;
    let mut since_most = 0;
    loop {
        control.check()?;
        control.report(|| Progress::new("designing"));
        since_most += 1;
        if since_most > CHANGES_BEFORE_RESTART {
            kept = None;
            most = 0;
            since_most = 0;
        }
        let cut = match &kept {
            Some(cut) => cutter.changed(cut),
            None => cutter.cut(),
        };
        let Some(pieces) = cut
            .pieces()
            .filter(|pieces| has_one_solution(pieces, control))
        else {
            continue;
        };
        let dead_ends = PartialCubes::count(&pieces, true, control)?.dead_ends;
        if wanted.contains(&dead_ends) {
            return Ok(Design { pieces, dead_ends });
        }
        if dead_ends < *wanted.start() && 16 * dead_ends >= 15 * most {
            kept = Some(cut);
            if dead_ends > most {
                most = dead_ends;
                since_most = 0;
            }
        }
    }
}

/// A single row rules out alike and symmetric pieces too, but for the first piece, which is pinned.
fn has_one_solution(pieces: &[Piece], control: &Control) -> bool {
    let has_one_row = |puzzle: Puzzle| puzzle.with_flips(true).count(control).total == 1;
    is_first_like_no_other(pieces) && Puzzle::new(pieces, Surface::cube()).is_ok_and(has_one_row)
}
