use std::fmt;

use cubewright_control::Control;

use super::table_cache::TableCache;

use super::{Method, Metric, Solution, SolveError, SolveOptions};
use crate::model::cubie::CubieCube;
use crate::model::pieces::{ColourScheme, corners};
use crate::model::subgroup;
use crate::{Layers, Lesson, Move, Size, Solvable, TableStore};

/// How hard the fast method tries when it finishes a lesson: some milliseconds.
const FINISH_LEVELS: usize = 4;

/// Solves the 2x2x2 and the 3x3x3 by every [`Method`], and looks after the tables that they need.
///
/// It keeps its tables open, so make one and share it between threads.
///
/// ```
/// use cubewright_rubik::{Control, Moves, Size, Solvable, SolveOptions, Solver, TableStore};
///
/// let solver = Solver::new(TableStore::in_memory());
/// let cube = Solvable::after(Size::THREE, &"R U F".parse::<Moves>()?)?;
/// let solution = solver.solve(&cube, &SolveOptions::default(), &Control::new())?;
/// assert_eq!(solution.moves.to_string(), "F' U' R'");
/// assert!(solution.optimal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(crate) cache: TableCache,
}

impl Solver {
    /// A solver whose tables are in `store`. None is opened or built until it is needed.
    pub fn new(store: TableStore) -> Self {
        Self {
            cache: TableCache::new(store),
        }
    }

    /// Where the tables are kept.
    pub fn store(&self) -> &TableStore {
        &self.cache.store
    }

    /// One solution. Unless it is improved for a time, it does not depend on the number of threads.
    pub fn solve(
        &self,
        cube: &Solvable,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Solution, SolveError> {
        options.check(cube.size(), false)?;
        match options.method {
            Method::Beginner => self.teach(cube, options, control),
            Method::Fast if cube.size() == Size::THREE => {
                self.solve_fast(&task(cube, options)?, options, control)
            }
            _ => Ok(self
                .solve_exactly(cube.size(), &task(cube, options)?, options, false, control)?
                .swap_remove(0)),
        }
    }

    /// Every shortest solution, in sorted order. Those that differ only in the order of turns that
    /// commute count as one. The 3x3x3 needs [`Method::Optimal`] or [`Method::BreadthFirst`].
    pub fn solve_all(
        &self,
        cube: &Solvable,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Vec<Solution>, SolveError> {
        options.check(cube.size(), true)?;
        self.solve_exactly(cube.size(), &task(cube, options)?, options, true, control)
    }

    /// A short solution of what a lesson has left.
    fn finish(
        &self,
        cube: &Solvable,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Solution, SolveError> {
        if cube.size() == Size::THREE && options.improve_for.is_zero() {
            return self.solve_well(&cube.cubie(), options, FINISH_LEVELS, control);
        }
        self.solve(
            cube,
            &SolveOptions {
                method: Method::Fast,
                finish_from: None,
                ..options.clone()
            },
            control,
        )
    }

    fn teach(
        &self,
        cube: &Solvable,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Solution, SolveError> {
        let lesson = match options.finish_from {
            None => Lesson::new(cube),
            Some(stage) => {
                let lesson = Lesson::until(cube, stage);
                let finish = self.finish(&lesson.remaining(), options, control).map_err(
                    |error| match error {
                        // What is known of the finish says nothing of the whole cube.
                        SolveError::Stopped { reason, .. } => reason.into(),
                        error => error,
                    },
                )?;
                lesson.finished_with(finish.moves)
            }
        };
        let moves = lesson.moves();
        let mut replayed = cube.cube().clone();
        replayed.apply(&moves);
        assert!(replayed.is_solved(), "a lesson solves its cube");
        let cost = |turn: &Move| match turn.layers() {
            Layers::All => 0,
            _ => 1 + usize::from(options.metric == Metric::QuarterTurn && turn.turns() == 2),
        };
        let length = moves.iter().map(cost).sum();
        Ok(Solution {
            moves,
            length,
            optimal: length == 0,
            lesson: Some(Box::new(lesson)),
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("store", self.store())
            .finish_non_exhaustive()
    }
}

impl SolveOptions {
    /// Whether these options go together, for one solution or for `all` of a cube of this size.
    /// The solver asks this too; asking first saves hearing it for each cube of a batch.
    pub fn check(&self, size: Size, all: bool) -> Result<(), SolveError> {
        let fast = self.method == Method::Fast;
        let beginner = self.method == Method::Beginner;
        let clashes = [
            (
                size > Size::THREE,
                "only the 2x2x2 and the 3x3x3 can be solved",
            ),
            (
                self.target
                    .as_ref()
                    .is_some_and(|target| target.size() != size),
                "the pattern is of another size than the cube",
            ),
            (
                all && (beginner || fast && size == Size::THREE),
                "only the optimal and bfs methods list every shortest solution",
            ),
            (
                !beginner && self.finish_from.is_some(),
                "only the beginner method has stages to finish from",
            ),
            (
                !fast && self.finish_from.is_none() && !self.improve_for.is_zero(),
                "only the fast method improves its solutions for a time",
            ),
            (
                beginner && self.target.is_some(),
                "the beginner method cannot solve to a pattern",
            ),
            (
                beginner && !self.faces.is_all(),
                "the beginner method cannot keep to some of the faces",
            ),
            (
                beginner && self.max_length.is_some(),
                "the beginner method cannot keep to a length",
            ),
        ];
        clashes
            .into_iter()
            .find(|(clashes, _)| *clashes)
            .map_or(Ok(()), |(_, why)| Err(SolveError::Unsupported(why)))
    }
}

/// The pieces whose solutions lead from `cube` to the target.
fn task(cube: &Solvable, options: &SolveOptions) -> Result<CubieCube, SolveError> {
    let pieces = match &options.target {
        Some(target) => {
            in_colours_of(cube, target)
                .unwrap_or(target.cubie())
                .inverse()
                * cube.cubie()
        }
        None => cube.cubie(),
    };
    if cube.size() == Size::THREE && !subgroup::can_solve(options.faces, &pieces) {
        return Err(SolveError::Unreachable {
            faces: options.faces,
        });
    }
    Ok(pieces)
}

/// A 2x2x2 has no centres to go by, so its target's pieces are named as its own are, provided that
/// the two have the same colour scheme.
fn in_colours_of(cube: &Solvable, target: &Solvable) -> Option<CubieCube> {
    (cube.size() == Size::TWO).then_some(())?;
    let colours = |cube: &Solvable| {
        cube.cube()
            .stickers()
            .iter()
            .copied()
            .map(Some)
            .collect::<Vec<_>>()
    };
    let homes = ColourScheme::evident(Size::TWO, &colours(cube))?;
    let mut pieces = CubieCube::SOLVED;
    corners(Size::TWO).read(
        &colours(target),
        homes,
        &mut pieces.corners,
        &mut pieces.twists,
    )?;
    Some(pieces)
}
