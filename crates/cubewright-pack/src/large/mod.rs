//! Puzzles too large to search through: proofs by colouring that there is no solution, and ways to
//! find a single one.
//!
//! A [`portfolio`] runs several [`methods`] side by side. Each builds a [`layout`] of pieces, one
//! [`patch`] at a time.

mod colouring;
mod effort;
mod layout;
mod methods;
mod patch;
mod portfolio;
mod problem;
#[cfg(test)]
mod tests;

use cubewright_control::{Control, Stopped};
use effort::{Effort, Failure};
use layout::order::Order;
use methods::boxes::Boxes;
use methods::lookahead::Lookahead;
use methods::sweep::Sweep;
use portfolio::Competitor;
use problem::Problem;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Puzzle, Refutation, Solution};

/// With fewer pieces than this, the exhaustive search does better.
const FEWEST_PIECES: u64 = 28;
/// The steps that a method gets, times the square of the number of pieces: the more pieces, the
/// less is to be hoped from the exhaustive search that comes next.
const STEPS_PER_PIECE_SQUARED: u64 = 500_000;
const MOST_STEPS: u64 = 40_000_000_000;
/// The bytes for one method's patches, and the share of a memory limit that they may be.
const PATCH_MEMORY: u64 = 64 << 20;
const MEMORY_SHARES: u64 = 8;
/// The bytes that a sweep or a lookahead takes for each cell of the target.
const LAYOUT_BYTES_PER_CELL: u64 = 140;
/// With more kinds than this, something fits most hollows, and a sweep is the better bet.
const FEW_KINDS: usize = 4;

/// Why `puzzle` has no solution, in plain words, if a colouring shows it.
pub(crate) fn refute(puzzle: &Puzzle) -> Option<Refutation> {
    colouring::refute(&Problem::whole(puzzle))
}

/// One solution of a puzzle with many pieces, the same for a seed with any number of threads.
///
/// None says nothing about the puzzle: it is small, or a bounded effort found no solution.
pub(crate) fn first_solution(
    puzzle: &Puzzle,
    seed: u64,
    control: &Control,
) -> Result<Option<Solution>, Stopped> {
    solve(&Problem::whole(puzzle), seed, control)
}

/// As [`first_solution`], but one that comes apart.
pub(crate) fn first_separable(
    puzzle: &Puzzle,
    seed: u64,
    control: &Control,
) -> Result<Option<Solution>, Stopped> {
    let mut problem = Problem::whole(puzzle);
    problem.must_come_apart = true;
    solve(&problem, seed, control)
}

/// Whether the methods here are worth a try.
pub(crate) fn has_many_pieces(puzzle: &Puzzle) -> bool {
    Problem::whole(puzzle).fewest_pieces() as u64 >= FEWEST_PIECES
}

/// A solution that differs from this one in a few places, or else this one.
pub(crate) fn vary(
    puzzle: &Puzzle,
    solution: &Solution,
    seed: u64,
    control: &Control,
) -> Result<Solution, Stopped> {
    let problem = Problem::whole(puzzle);
    let watch = |_| control.check().map_err(Failure::Stopped);
    let mut effort = Effort::new(0, MOST_STEPS, &watch);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    if affordable_layouts(&problem, control) == 0 {
        return Ok(solution.clone());
    }
    match methods::variation::vary(
        &problem,
        solution,
        patch_memory(control),
        &mut rng,
        &mut effort,
    ) {
        Ok(packing) => Ok(puzzle.name_pieces(packing)),
        Err(Failure::Stopped(stopped)) => Err(stopped),
        Err(Failure::Spent | Failure::Hopeless) => Ok(solution.clone()),
    }
}

fn solve(problem: &Problem, seed: u64, control: &Control) -> Result<Option<Solution>, Stopped> {
    let pieces = problem.fewest_pieces() as u64;
    if !problem.is_plausible() || pieces < FEWEST_PIECES {
        return Ok(None);
    }
    let deadline = (STEPS_PER_PIECE_SQUARED * pieces)
        .saturating_mul(pieces)
        .min(MOST_STEPS);
    let competitors = competitors(problem, seed, control)?;
    let packing = portfolio::run(problem, competitors, deadline, control)?;
    Ok(packing.map(|packing| problem.puzzle.name_pieces(packing)))
}

fn memory_limit(control: &Control) -> u64 {
    control
        .memory_limit()
        .unwrap_or(PATCH_MEMORY * MEMORY_SHARES)
}

fn patch_memory(control: &Control) -> usize {
    PATCH_MEMORY.min(memory_limit(control) / MEMORY_SHARES) as usize
}

fn affordable_layouts(problem: &Problem, control: &Control) -> u64 {
    memory_limit(control) / 2 / (LAYOUT_BYTES_PER_CELL * problem.target.cells().len() as u64)
}

/// The methods that apply and that the memory allows, each with random numbers of its own.
fn competitors<'a>(
    problem: &'a Problem<'a>,
    seed: u64,
    control: &'a Control,
) -> Result<Vec<Competitor<'a>>, Stopped> {
    let memory = patch_memory(control);
    let layouts = affordable_layouts(problem, control);
    let rng = |stream: u64| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        rng
    };
    let (lookahead_handicap, sweep_handicap) = if problem.supplies.len() <= FEW_KINDS {
        (1, 6)
    } else {
        (4, 1)
    };
    let sweep = |order, stream| {
        Some(Competitor::new(
            Sweep::new(problem, order, memory, rng(stream))?,
            sweep_handicap,
        ))
    };
    let lookahead = || {
        Some(Competitor::new(
            Lookahead::new(problem, memory, rng(3))?,
            lookahead_handicap,
        ))
    };
    let mut competitors = Vec::new();
    if let Some(boxes) = Boxes::new(problem, memory, rng(0), control) {
        competitors.push(Competitor::new(boxes, 1));
    }
    // Each takes a while to set up in a large target.
    control.check()?;
    if layouts >= 1 {
        competitors.extend(sweep(Order::Layers, 1));
    }
    control.check()?;
    if layouts >= 2 {
        competitors.extend(lookahead());
    }
    control.check()?;
    if layouts >= 3 {
        competitors.extend(sweep(Order::Inwards, 2));
    }
    Ok(competitors)
}
