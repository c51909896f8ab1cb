//! Scrambles: uniformly random states for the 2x2x2 and 3x3x3, and random moves for any cube.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use cubewright_control::{Control, Progress};

use crate::model::cubie::{CubieCube, FaceTurn};
use crate::model::random::SeededRandom;
use crate::solve::two_by_two;
use crate::{Face, Layers, Move, Moves, Size, SolveError, Solver, limits};

/// R' U' F
const FMC_PADDING: [FaceTurn; 3] = [
    FaceTurn::new(1, 3),
    FaceTurn::new(0, 3),
    FaceTurn::new(2, 1),
];
/// A 2x2x2 that takes fewer moves than this is no scramble.
const LEAST_POCKET_MOVES: usize = 4;

/// A competition event whose scrambles have a form of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// Fewest moves: the scramble begins and ends with `R' U' F`, and nothing cancels.
    Fmc,
    /// Blindfolded: the scramble leaves the cube in a uniformly random orientation.
    Blind,
}

/// Why a [`Scrambler`] cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// Fewest moves was asked for on this size.
    #[error("fewest moves is an event for the 3x3x3, not the {0}")]
    FmcSize(Size),
    /// More random moves were asked for than [`limits::RANDOM_MOVES`].
    #[error("a scramble has at most {} random moves", limits::RANDOM_MOVES)]
    TooLong,
}

/// An endless, numbered list of scrambles, fixed by a seed. They are for a cube held with white on
/// top and green in front.
///
/// The 2x2x2 and the 3x3x3 get uniformly random states, at least 4 and 2 moves from solved. Larger
/// cubes get random moves: 45 for the 4x4x4, then 60, 80, 100 and so on. A seed gives the same states
/// in every release, though the moves that reach them may change.
///
/// ```
/// use cubewright_rubik::{Control, Event, Scrambler, Size, Solver, TableStore};
///
/// let scrambler = Scrambler::new(Size::THREE, 7).with_event(Event::Fmc)?;
/// let moves = scrambler.scramble(0, &Solver::new(TableStore::in_memory()), &Control::new())?;
/// assert!(moves.to_string().starts_with("R' U' F "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scrambler {
    size: Size,
    seed: u64,
    event: Option<Event>,
    /// `None` for random states.
    random_moves: Option<usize>,
}

impl Scrambler {
    /// The usual scrambles for a cube of this size.
    pub fn new(size: Size, seed: u64) -> Scrambler {
        let random_moves = match size.get() {
            2 | 3 => None,
            4 => Some(45),
            layers => Some(20 * (layers - 2)),
        };
        Scrambler {
            size,
            seed,
            event: None,
            random_moves,
        }
    }

    /// Scrambles in the form of an event.
    pub fn with_event(self, event: Event) -> Result<Scrambler, ScrambleError> {
        if event == Event::Fmc && self.size != Size::THREE {
            return Err(ScrambleError::FmcSize(self.size));
        }
        Ok(Scrambler {
            event: Some(event),
            ..self
        })
    }

    /// Scrambles of this many random moves, of which none cancel, in place of random states.
    pub fn with_random_moves(self, count: usize) -> Result<Scrambler, ScrambleError> {
        (count <= limits::RANDOM_MOVES)
            .then_some(Scrambler {
                random_moves: Some(count),
                ..self
            })
            .ok_or(ScrambleError::TooLong)
    }

    /// The scramble with this number. Only random states of the 3x3x3 use the solver.
    pub fn scramble(
        &self,
        index: u64,
        solver: &Solver,
        control: &Control,
    ) -> Result<Moves, SolveError> {
        control.check()?;
        let mut rng = SeededRandom::new(self.seed, index);
        let (opening, ending) = match self.event {
            Some(Event::Fmc) => (
                FMC_PADDING.into_iter().collect(),
                FMC_PADDING.into_iter().collect(),
            ),
            Some(Event::Blind) => (Moves::new(), self.orientation(&mut rng)),
            None => (Moves::new(), Moves::new()),
        };
        match self.random_moves {
            Some(count) => Ok(self.random_turns(opening, count, &ending, &mut rng)),
            None if self.size == Size::TWO => Ok(pocket_scramble(&mut rng)
                .into_iter()
                .chain(ending)
                .collect()),
            None => self.random_state(&opening, &ending, &mut rng, solver, control),
        }
    }

    /// Hands out the first `count` scrambles in order, until `receive` breaks. It uses all the threads
    /// of `control`, and their number changes nothing.
    pub fn for_each(
        &self,
        count: u64,
        solver: &Solver,
        control: &Control,
        mut receive: impl FnMut(Moves) -> ControlFlow<()> + Send,
    ) -> Result<(), SolveError> {
        let mut done = 0_u64;
        let deliver = |scramble: Result<Moves, SolveError>| {
            done += 1;
            control
                .report(|| Progress::new("scrambling").with_fraction(done as f64 / count as f64));
            match scramble {
                Ok(moves) => receive(moves).map_break(Ok),
                Err(error) => ControlFlow::Break(Err(error)),
            }
        };
        // Random moves take less time to make than to print, and long ones would pile up.
        let workers = if self.random_moves.is_some() {
            control.clone().with_threads(1)
        } else {
            control.clone()
        };
        let ending = workers.map_in_order(
            0..count,
            |index| self.scramble(index, solver, control),
            deliver,
        );
        ending.break_value().unwrap_or(Ok(()))
    }

    /// One of the 24 ways to hold the cube. Where it has centres, wide turns move them, as in competitions.
    fn orientation(&self, rng: &mut SeededRandom) -> Moves {
        let n = self.size.get();
        let layers = if n % 2 == 1 {
            Layers::Outer(n.div_ceil(2) as u8)
        } else {
            Layers::All
        };
        let tilts = [
            (Face::R, 0),
            (Face::R, 1),
            (Face::R, 2),
            (Face::R, 3),
            (Face::F, 1),
            (Face::F, 3),
        ];
        let turns = [
            tilts[rng.below(tilts.len())],
            (Face::U, rng.below(4) as i32),
        ];
        turns
            .into_iter()
            .filter_map(|(face, quarters)| Move::new(face, layers, quarters))
            .collect()
    }

    fn random_turns(
        &self,
        opening: Moves,
        count: usize,
        ending: &[Move],
        rng: &mut SeededRandom,
    ) -> Moves {
        let n = self.size.get();
        // Half the cube turned from one side is the other half turned from the other, so one side does.
        let blocks = (1..=n / 2).flat_map(|depth| {
            Face::ALL[..if 2 * depth == n { 3 } else { 6 }]
                .iter()
                .map(move |&face| (face, Layers::Outer(depth as u8)))
        });
        let blocks: Vec<(Face, Layers)> = blocks.collect();
        let mut moves = opening.to_vec();
        let length = opening.len() + count;
        while moves.len() < length {
            let (face, layers) = blocks[rng.below(blocks.len())];
            moves.extend(Move::new(face, layers, 1 + rng.below(3) as i32));
            let after = if moves.len() == length { ending } else { &[] };
            if cancels(
                &[&moves[moves.len().saturating_sub(3)..], after].concat(),
                self.size,
            ) {
                moves.pop();
            }
        }
        moves.into_iter().chain(ending.iter().copied()).collect()
    }

    fn random_state(
        &self,
        opening: &[Move],
        ending: &[Move],
        rng: &mut SeededRandom,
        solver: &Solver,
        control: &Control,
    ) -> Result<Moves, SolveError> {
        let is_trivial = |cube: &CubieCube| {
            *cube == CubieCube::SOLVED || FaceTurn::all().any(|turn| turn.cube() == cube)
        };
        let mut state = rng.cube(self.size);
        while is_trivial(&state) {
            state = rng.cube(self.size);
        }
        if self.event == Some(Event::Fmc) {
            let unpad = CubieCube::SOLVED.after(FMC_PADDING).inverse();
            state = unpad * state * unpad;
        }
        // Drawing another state when moves cancel would favour some states. So the state is kept, and
        // reached by way of a random first and last turn.
        let mut detour: Option<[FaceTurn; 2]> = None;
        loop {
            let first = detour.map(|turns| turns[0]);
            let last = detour.map(|turns| turns[1]);
            let between =
                CubieCube::SOLVED.after(first).inverse() * state.after(last.map(FaceTurn::inverse));
            let turns = first
                .into_iter()
                .chain(solver.solve_reproducibly(&between.inverse(), control)?)
                .chain(last);
            let moves: Moves = opening
                .iter()
                .copied()
                .chain(turns.map(Move::from))
                .chain(ending.iter().copied())
                .collect();
            if !cancels(&moves, self.size) {
                return Ok(moves);
            }
            detour = Some([(); 2].map(|()| FaceTurn::from_index(rng.below(18))));
        }
    }
}

fn pocket_scramble(rng: &mut SeededRandom) -> Moves {
    loop {
        let solution = two_by_two::shortest(&rng.cube(Size::TWO));
        if solution.len() >= LEAST_POCKET_MOVES {
            return solution.into_iter().collect::<Moves>().inverse();
        }
    }
}

/// Whether a face is turned twice with nothing between but turns on the same axis, as in `R L R2`, or
/// two turns together cover the whole cube, as in `Rw L'`.
fn cancels(moves: &[Move], size: Size) -> bool {
    moves
        .chunk_by(|a, b| a.axis() == b.axis())
        .any(|run| match run {
            [_] => false,
            [a, b] => {
                a.face() == b.face()
                    || a.depths(size).count() + b.depths(size).count() >= size.get()
            }
            _ => true,
        })
}
