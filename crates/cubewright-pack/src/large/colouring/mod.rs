//! Proofs that there is no solution: colour the target, and show that the pieces cannot cover the
//! right number of black cells wherever they lie.

use cubewright_text::counted;
use cubewright_voxel::{Cell, Shape};
use num_integer::gcd;

mod pattern;

use self::pattern::{Pattern, list};
use super::problem::Problem;
use crate::{Refutation, RefutationKind};

/// The steps that may be spent: a fraction of a millisecond, plus so many for each required cell.
const BASE_EFFORT: usize = 40_000;
const EFFORT_PER_CELL: usize = 500;
const MOST_EFFORT: usize = 30_000_000;
/// With more kinds than this, a reason speaks only of all the pieces together.
const MOST_KINDS_NAMED: usize = 3;

/// Why `problem` has no solution, if a colouring shows it.
pub(super) fn refute(problem: &Problem) -> Option<Refutation> {
    if problem.is_plausible()
        && let Some(proof) = proof_by_colouring(problem)
    {
        return Some(Refutation::new(RefutationKind::Colouring, proof));
    }
    let proof = wrong_size(problem)?;
    Some(Refutation::new(RefutationKind::Divisibility, proof))
}

fn proof_by_colouring(problem: &Problem) -> Option<String> {
    let target = problem.target;
    let required = target
        .cells()
        .iter()
        .enumerate()
        .filter(|&(index, _)| !target.is_optional(index));
    let required: Vec<Cell> = required.map(|(_, &cell)| cell).collect();
    let mut effort = (BASE_EFFORT + EFFORT_PER_CELL * required.len()).min(MOST_EFFORT);
    let mut needed = Vec::new();
    let mut available = Vec::new();
    for pattern in Pattern::all(problem) {
        let of_pieces = problem
            .supplies
            .iter()
            .map(|supply| supply.orientations.len() * pattern.cost(supply.volume));
        let Some(left) =
            effort.checked_sub(of_pieces.sum::<usize>() + pattern.cost(target.cells().len()))
        else {
            continue;
        };
        effort = left;
        pattern.tally(&required, &mut needed);
        if required.len() == target.cells().len() {
            available.clone_from(&needed);
        } else {
            pattern.tally(target.cells(), &mut available);
        }
        let black = Cover::black(problem, &pattern);
        let white = black.opposite();
        for (shift, (&needed, &available)) in needed.iter().zip(&available).enumerate() {
            let needed_white = required.len() - needed;
            let available_white = target.cells().len() - available;
            let reason = black
                .objection(needed, available)
                .or_else(|| white.objection(needed_white, available_white))
                .or_else(|| black.imbalance(needed, needed_white));
            if let Some(reason) = reason {
                return Some(format!("{}. {reason}", pattern.describe(shift, problem)));
            }
        }
    }
    None
}

/// The target, or a part that stands apart from the rest, is no multiple of what the pieces' sizes share.
fn wrong_size(problem: &Problem) -> Option<String> {
    let target = problem.target;
    let kinds = || problem.puzzle.kinds().iter().filter(|kind| kind.max > 0);
    let unit = kinds().fold(0, |unit, kind| gcd(unit, kind.volume()));
    if unit < 2 || target.required_len() < target.cells().len() {
        return None;
    }
    let rule = format!("and the pieces can only fill a multiple of {unit}.");
    if !target.cells().len().is_multiple_of(unit) {
        return Some(format!(
            "The target has {}, {rule}",
            counted(target.cells().len(), "cell")
        ));
    }
    let is_box =
        target.cells().len() == (problem.size.x * problem.size.y * problem.size.z) as usize;
    let parts = if is_box {
        Vec::new()
    } else {
        target.shape().components()
    };
    let part = parts.iter().find(|part| !part.len().is_multiple_of(unit))?;
    let connected = kinds().all(|kind| {
        kind.orientations[0]
            .cells
            .iter()
            .copied()
            .collect::<Shape>()
            .components()
            .len()
            == 1
    });
    connected.then(|| {
        format!(
            "The separate part of the target at {} has {}, {rule}",
            part.cells()[0],
            counted(part.len(), "cell")
        )
    })
}

/// What the pieces can cover of one colour.
struct Cover<'a> {
    problem: &'a Problem<'a>,
    colour: &'static str,
    /// For each kind, the numbers that one copy can cover, ascending. Empty if it is not used.
    each: Vec<Vec<usize>>,
    least: usize,
    most: usize,
    /// All totals are alike modulo this, and equal if it is 0.
    modulus: usize,
    /// The total of the pieces that must be used, each at its least.
    base: usize,
}

impl<'a> Cover<'a> {
    fn black(problem: &'a Problem<'a>, pattern: &Pattern) -> Self {
        let mut tally = Vec::new();
        let each = problem.supplies.iter().map(|supply| {
            let mut possible = vec![false; supply.volume + 1];
            for turned in supply.orientations.iter().filter(|_| supply.max > 0) {
                pattern.tally(&turned.cells, &mut tally);
                for &black in tally.iter() {
                    possible[black] = true;
                }
            }
            (0..possible.len())
                .filter(|&black| possible[black])
                .collect()
        });
        Self::new(problem, "black", each.collect())
    }

    fn opposite(&self) -> Self {
        let each = self.each.iter().zip(&self.problem.supplies);
        let each = each.map(|(black, supply)| {
            black
                .iter()
                .rev()
                .map(|black| supply.volume - black)
                .collect()
        });
        Self::new(self.problem, "white", each.collect())
    }

    fn new(problem: &'a Problem<'a>, colour: &'static str, each: Vec<Vec<usize>>) -> Self {
        let mut base = 0;
        let mut top = 0;
        let mut modulus = 0;
        let mut poorest = Vec::new();
        let mut richest = Vec::new();
        for (numbers, supply) in each.iter().zip(&problem.supplies) {
            let (Some(&low), Some(&high)) = (numbers.first(), numbers.last()) else {
                continue;
            };
            base += supply.min * low;
            top += supply.min * high;
            modulus = numbers
                .iter()
                .fold(modulus, |modulus, number| gcd(modulus, number - low));
            if supply.max > supply.min {
                modulus = gcd(modulus, low);
                let extra = |covers| Extra {
                    covers,
                    volume: supply.volume as u64,
                    copies: (supply.max - supply.min) as u64,
                };
                poorest.push(extra(low as u64));
                richest.push(extra(high as u64));
            }
        }
        let by_share = |a: &Extra, b: &Extra| (a.covers * b.volume).cmp(&(b.covers * a.volume));
        poorest.sort_by(by_share);
        richest.sort_by(|a, b| by_share(b, a));
        let beyond =
            |cells: usize| (cells as u64).saturating_sub(problem.volume(|supply| supply.min));
        let least = base
            + fill(
                &poorest,
                beyond(problem.target.required_len()),
                u64::div_ceil,
            );
        let most = top
            + fill(
                &richest,
                beyond(problem.target.cells().len()),
                u64::div_euclid,
            );
        Self {
            problem,
            colour,
            each,
            least,
            most,
            modulus,
            base,
        }
    }

    /// Why the pieces cannot cover from `needed` to `available` cells of this colour.
    fn objection(&self, needed: usize, available: usize) -> Option<String> {
        let Self {
            colour,
            least,
            most,
            modulus,
            base,
            ..
        } = *self;
        let low = needed.max(least);
        let high = available.min(most);
        let total = if low > high && least == most {
            format!("exactly {}", cells(least, colour))
        } else if most < needed {
            format!("at most {}", cells(most, colour))
        } else if least > available {
            format!("at least {}", cells(least, colour))
        } else if modulus < 2
            || low > high
            || low + (base % modulus + modulus - low % modulus) % modulus <= high
        {
            return None;
        } else if modulus == 2 {
            format!("an {} number of {colour} cells", ["even", "odd"][base % 2])
        } else {
            format!(
                "a number of {colour} cells that leaves {} when divided by {modulus}",
                base % modulus
            )
        };
        let target = if needed == available {
            format!("the target has {needed}")
        } else {
            format!("the target has {needed} that must be filled and {available} in all")
        };
        Some(format!("{} cover {total}, but {target}.", self.premise()))
    }

    /// With a free choice of pieces no total is fixed, but black less white may be, modulo something.
    fn imbalance(&self, black: usize, white: usize) -> Option<String> {
        let kinds = self.each.iter().zip(&self.problem.supplies);
        let differences = kinds.flat_map(|(numbers, supply)| {
            numbers
                .iter()
                .map(|black| (2 * black).abs_diff(supply.volume))
        });
        let modulus = differences.fold(0, gcd);
        let is_all_required = black + white == self.problem.target.cells().len();
        if !is_all_required || black.abs_diff(white).is_multiple_of(modulus) {
            return None;
        }
        let rule = match modulus {
            0 => "are equal in number".to_owned(),
            _ => format!("differ in number by a multiple of {modulus}"),
        };
        Some(format!(
            "Wherever a piece lies, the black and the white cells under it {rule}, but the target has {black} black and {white} white."
        ))
    }

    /// The start of a sentence that goes on with what the pieces cover together.
    fn premise(&self) -> String {
        let puzzle = self.problem.puzzle;
        let used: Vec<_> = self
            .each
            .iter()
            .zip(puzzle.kinds())
            .filter(|(numbers, _)| !numbers.is_empty())
            .collect();
        if used.len() > MOST_KINDS_NAMED || used.iter().any(|(numbers, _)| numbers.len() > 4) {
            return "Wherever they lie, the pieces together".to_owned();
        }
        let facts = used.iter().map(|(numbers, kind)| {
            let noun = if numbers[..] == [1] { "cell" } else { "cells" };
            let name = puzzle.pieces()[kind.entries[0]].name();
            format!(
                "each {name} covers {} {} {noun}",
                list(numbers.iter(), "or"),
                self.colour
            )
        });
        format!(
            "Wherever it lies, {}. So the pieces together",
            list(facts, "and")
        )
    }
}

/// Copies of a kind that need not be used.
struct Extra {
    covers: u64,
    volume: u64,
    copies: u64,
}

/// What is covered by filling `room` cells from `extras` in order, the last piece only in part.
fn fill(extras: &[Extra], mut room: u64, divide: fn(u64, u64) -> u64) -> usize {
    let take = |extra: &Extra| {
        let taken = room.min(extra.copies * extra.volume);
        room -= taken;
        divide(taken * extra.covers, extra.volume) as usize
    };
    extras.iter().map(take).sum()
}

/// Such as "1 black cell" or "2 white cells".
fn cells(count: usize, colour: &str) -> String {
    counted(count, &format!("{colour} cell"))
}
