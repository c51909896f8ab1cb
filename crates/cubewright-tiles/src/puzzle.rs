//! Pieces and a surface to cover with them, and the questions that can be asked about the two.

use std::ops::ControlFlow;

use cubewright_control::{Control, Stopped};
use num_bigint::BigUint;

use crate::legrand::{Cubes, PartialCubes};
use crate::limits::{CUBES, FACES, PIECES};
use crate::piece::{Orientation, Piece};
use crate::search::{Goal, Lie, Pool, Search};
use crate::solution::{Solution, Tile};
use crate::surface::Surface;

/// Why pieces or a shape cannot be a puzzle. Too few pieces can: that puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The list of pieces is empty.
    #[error("there are no pieces")]
    NoPieces,
    /// There are more than [`PIECES`].
    #[error("there are more than {PIECES} pieces, which is the limit")]
    TooManyPieces,
    /// The pieces are not all of one size.
    #[error("piece {} is {size} x {size}, but those before it are {expected} x {expected}", piece + 1)]
    MixedSizes {
        /// The index of the first piece of another size.
        piece: usize,
        /// That piece's size.
        size: usize,
        /// The size of the first piece.
        expected: usize,
    },
    /// The shape has no cubes.
    #[error("the shape has no cubes")]
    EmptyShape,
    /// The shape is past [`FACES`] or [`CUBES`].
    #[error("the shape is too large: the limits are {FACES} faces and {CUBES} cubes")]
    ShapeTooLarge,
    /// What was given to [`Puzzle::assemble`] is not a solution.
    #[error("this is not a solution: {0}")]
    NotASolution(String),
}

/// Which solutions to list. The default is one of each class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Stop after this many.
    pub limit: Option<u64>,
    /// Also list the solutions that are rotations or reflections of each other.
    pub keep_symmetric: bool,
    /// Another seed starts the listing of a large shape with other solutions.
    pub seed: u64,
}

impl Listing {
    /// Sets [`limit`](Self::limit).
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }

    /// Sets [`keep_symmetric`](Self::keep_symmetric).
    #[must_use]
    pub fn with_symmetric(self, keep_symmetric: bool) -> Self {
        Self {
            keep_symmetric,
            ..self
        }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// How many solutions a search found. Unless it is complete, there may be more.
///
/// In JSON: `{"distinct":26,"total":52,"complete":true}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Count {
    /// Classes of solutions that a rotation or reflection of the shape carries to each other.
    pub distinct: u64,
    /// Legrand's rows for six pieces on one cube. Otherwise all solutions, with copies of a piece
    /// interchangeable.
    pub total: u64,
    /// Whether the search came to its end.
    pub complete: bool,
    /// The limit that ended the search early, if one did.
    #[serde(skip)]
    pub stopped: Option<Stopped>,
    /// About how many times the search put a piece on a face.
    #[serde(skip)]
    pub nodes: u64,
}

impl Count {
    pub(crate) fn add(&mut self, other: &Self) {
        self.distinct += other.distinct;
        self.total += other.total;
        self.nodes += other.nodes;
    }
}

/// The size of a puzzle's search space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The ways to give each face a piece and an orientation, whether or not they fit.
    pub arrangements: BigUint,
    /// For six pieces on one cube, the partial cubes that survive each of the faces A to F, when
    /// each edge and corner is tested once all its faces are there.
    pub survivors: Option<[u64; 6]>,
    /// How many of those partial cubes lead to no solution.
    pub dead_ends: Option<u64>,
}

/// Pieces of one size, and the surface to cover with some or all of them.
///
/// Exactly six pieces on one cube follow Bernard Legrand's conventions: the first piece lies on face
/// A as it is given, and solutions are rows of numbers, listed in ascending order.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pieces: Vec<Piece>,
    surface: Surface,
    flips: bool,
}

impl Puzzle {
    /// A puzzle in which each piece keeps the side that is given towards the outside.
    pub fn new(pieces: impl Into<Vec<Piece>>, surface: Surface) -> Result<Self, PuzzleError> {
        let pieces: Vec<Piece> = pieces.into();
        let expected = pieces.first().ok_or(PuzzleError::NoPieces)?.size();
        if pieces.len() > PIECES {
            return Err(PuzzleError::TooManyPieces);
        }
        if let Some(piece) = pieces.iter().position(|piece| piece.size() != expected) {
            return Err(PuzzleError::MixedSizes {
                piece,
                size: pieces[piece].size(),
                expected,
            });
        }
        Ok(Self {
            pieces,
            surface,
            flips: false,
        })
    }

    /// Sets whether pieces may be turned over.
    #[must_use]
    pub fn with_flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// The pieces, in the order given.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The number of cells along the side of each piece.
    pub fn piece_size(&self) -> usize {
        self.pieces[0].size()
    }

    /// The surface to cover.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Whether pieces may be turned over.
    pub fn flips(&self) -> bool {
        self.flips
    }

    /// Whether these are exactly six pieces on one cube, which follow Legrand's conventions.
    pub fn is_six_piece_cube(&self) -> bool {
        self.pieces.len() == 6 && self.surface.faces().len() == 6
    }

    /// Counts the solutions. If a limit stops it, the count says so and holds those found until then.
    pub fn count(&self, control: &Control) -> Count {
        if self.is_six_piece_cube() {
            return Cubes::find(self).count();
        }
        self.search(Goal::Count, &Listing::default(), u64::MAX, control, |_| {
            ControlFlow::Continue(())
        })
    }

    /// Hands solutions to `on_solution` until it breaks, and counts the classes that it was given.
    ///
    /// The order is the same for any number of threads, and a limit only cuts the listing short.
    pub fn list(
        &self,
        listing: &Listing,
        control: &Control,
        on_solution: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Count {
        self.list_within(listing, u64::MAX, control, on_solution)
    }

    /// The first solution, or `None` if it is proved that there is none.
    pub fn first_solution(&self, control: &Control) -> Result<Option<Solution>, Stopped> {
        let mut first = None;
        let count = self.list(&Listing::default().with_limit(1), control, |solution| {
            first = Some(solution);
            ControlFlow::Continue(())
        });
        count.stopped.map_or(Ok(first), Err)
    }

    /// The size of the search space and, for six pieces on one cube, how it narrows face by face.
    pub fn statistics(&self) -> Statistics {
        let statistics = self.statistics_within(&Control::new());
        statistics.expect("a new control has no limits")
    }

    /// The same within the limits of `control`.
    pub fn statistics_within(&self, control: &Control) -> Result<Statistics, Stopped> {
        let ways = Orientation::all(self.flips).len();
        let pinned_faces = usize::from(self.is_six_piece_cube());
        let mut arrangements = BigUint::from(1_u8);
        for face in pinned_faces..self.surface.faces().len() {
            control.check()?;
            arrangements *= self.pieces.len().saturating_sub(face) * ways;
        }
        let mut statistics = Statistics {
            arrangements,
            survivors: None,
            dead_ends: None,
        };
        if self.is_six_piece_cube() {
            let partial = PartialCubes::count(&self.pieces, self.flips);
            statistics.survivors = Some(partial.survivors);
            statistics.dead_ends = Some(partial.dead_ends);
        }
        Ok(statistics)
    }

    pub(crate) fn list_within(
        &self,
        listing: &Listing,
        max_nodes: u64,
        control: &Control,
        mut on_solution: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Count {
        let mut wanted = listing.limit.unwrap_or(u64::MAX);
        if wanted == 0 {
            return Count::default();
        }
        let goal = if wanted == 1 { Goal::First } else { Goal::List };
        let mut stopped = None;
        let mut until_limit = |solution| {
            on_solution(solution)?;
            wanted -= 1;
            // The listener may be slow, and thousands of solutions can be waiting for it.
            stopped = control.check().err().filter(|_| wanted > 0);
            if wanted == 0 || stopped.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let count = if self.is_six_piece_cube() {
            Cubes::find(self).list(listing, until_limit)
        } else {
            self.search(goal, listing, max_nodes, control, &mut until_limit)
        };
        Count {
            stopped: count.stopped.or(stopped).filter(|_| !count.complete),
            ..count
        }
    }

    fn search(
        &self,
        goal: Goal,
        listing: &Listing,
        max_nodes: u64,
        control: &Control,
        mut on_solution: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Count {
        if self.obstacle().is_some() {
            return Count {
                complete: true,
                ..Count::default()
            };
        }
        let pool = Pool::awkward_first(&self.pieces, self.flips);
        let Listing {
            keep_symmetric,
            seed,
            ..
        } = *listing;
        let search = Search {
            surface: &self.surface,
            pool: &pool,
            goal,
            keep_symmetric,
            seed,
            max_nodes,
        };
        search.run(control, |lies, class_size| {
            let class_size = if keep_symmetric { 1 } else { class_size };
            on_solution(Solution {
                tiles: self.deal(&pool, lies),
                class_size,
                other_rows: Vec::new(),
            })
        })
    }

    /// Gives each face the lowest unused piece of its kind, in the lowest orientation that looks right.
    fn deal(&self, pool: &Pool, lies: &[Lie]) -> Vec<Tile> {
        let mut copies: Vec<_> = pool.kinds.iter().map(|kind| kind.pieces.iter()).collect();
        let tile = |(&lie, &face)| {
            let look = pool.look(lie);
            let &piece = copies[pool.kind_of(lie)]
                .next()
                .expect("the search keeps to the stock");
            let orientation =
                Orientation::all(self.flips).find(|&way| self.pieces[piece].oriented(way) == look);
            Tile {
                piece,
                orientation: orientation.expect("the pieces of a kind are alike"),
                look,
                face,
            }
        };
        lies.iter().zip(self.surface.faces()).map(tile).collect()
    }
}
