//! The partial assemblies from which a caller asks to start.

use std::hash::Hasher;

use rustc_hash::FxHashMap;
use twox_hash::XxHash3_64;

use super::problem::{Move, Problem};
use super::subproblem::Branch;
use crate::search::error::SearchError;
use crate::{Puzzle, Solution};

/// The most ways in which the colours of one partial assembly's pieces may lie.
const COLOURINGS: usize = 10_000;

/// Partial assemblies as ascending placements. A solution belongs to the first that it extends.
#[derive(Default)]
pub(crate) struct Starts {
    /// None if every solution is wanted.
    assemblies: Option<Vec<Vec<Move>>>,
    /// The assemblies, each filed under the placement of its own that the fewest others have.
    by_placement: FxHashMap<Move, Vec<usize>>,
}

impl Starts {
    pub fn new(problem: &Problem, start: &[Solution]) -> Result<Self, SearchError> {
        let mut assemblies = Vec::new();
        for (index, assembly) in start.iter().enumerate() {
            assemblies.extend(
                readings(problem, assembly)
                    .map_err(|cause| SearchError::BadStart { index, cause })?,
            );
        }
        if start.is_empty() || assemblies.iter().any(Vec::is_empty) {
            return Ok(Self::default());
        }
        assemblies.retain(|assembly| problem.node_after(assembly).is_some());
        // The shortest come first, since they hold the most solutions.
        assemblies.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        assemblies.dedup();

        let mut uses: FxHashMap<Move, usize> = FxHashMap::default();
        for &placement in assemblies.iter().flatten() {
            *uses.entry(placement).or_default() += 1;
        }
        let mut by_placement: FxHashMap<Move, Vec<usize>> = FxHashMap::default();
        for (index, assembly) in assemblies.iter().enumerate() {
            if let Some(&rarest) = assembly.iter().min_by_key(|placement| uses[placement]) {
                by_placement.entry(rarest).or_default().push(index);
            }
        }
        Ok(Self {
            assemblies: Some(assemblies),
            by_placement,
        })
    }

    pub fn is_everything(&self) -> bool {
        self.assemblies.is_none()
    }

    /// A branch for each partial assembly, unless every solution is wanted.
    pub fn branches(&self) -> Option<Vec<Branch>> {
        let branch = |(index, pins): (usize, &Vec<Move>)| Branch {
            pins: pins.clone(),
            excluded: Vec::new(),
            start: Some(index),
        };
        Some(
            self.assemblies
                .as_ref()?
                .iter()
                .enumerate()
                .map(branch)
                .collect(),
        )
    }

    /// The position of the partial assembly with exactly these placements.
    pub fn position(&self, pins: &[Move]) -> Option<usize> {
        self.assemblies
            .as_ref()?
            .binary_search_by(|other| (other.len(), &other[..]).cmp(&(pins.len(), pins)))
            .ok()
    }

    /// The first partial assembly that the ascending `solution` extends.
    pub fn first_within(&self, solution: &[Move]) -> Option<usize> {
        let assemblies = self.assemblies.as_ref()?;
        let is_within = |&index: &usize| {
            assemblies[index]
                .iter()
                .all(|step| solution.binary_search(step).is_ok())
        };
        let filed = solution
            .iter()
            .filter_map(|placement| self.by_placement.get(placement));
        filed
            .filter_map(|indices| indices.iter().copied().find(is_within))
            .min()
    }
}

/// Tells one list of partial assemblies from another, whatever its order.
pub(crate) fn fingerprint(puzzle: &Puzzle, start: &[Solution]) -> Option<String> {
    let of_assembly = |assembly: &Solution| {
        let kind = |piece: usize| (piece < puzzle.pieces().len()).then(|| puzzle.kind_of(piece));
        let mut pieces: Vec<_> = assembly
            .pieces
            .iter()
            .map(|placed| (kind(placed.piece), &placed.cells))
            .collect();
        pieces.sort_unstable();
        serde_json::to_string(&pieces).unwrap_or_default()
    };
    let mut lines: Vec<_> = start.iter().map(of_assembly).collect();
    lines.sort_unstable();
    lines.dedup();
    let mut hash = XxHash3_64::new();
    for line in lines.iter() {
        hash.write(line.as_bytes());
    }
    (!start.is_empty()).then(|| format!("{:016x}", hash.finish()))
}

/// The placements of a partial assembly: one list for each way in which its pieces' colours can lie.
fn readings(problem: &Problem, assembly: &Solution) -> Result<Vec<Vec<Move>>, String> {
    let puzzle = problem.puzzle;
    let mut readings = vec![Vec::new()];
    let mut is_filled = vec![false; problem.cell_count()];
    let mut used = vec![0; puzzle.kinds().len()];
    for placed in &assembly.pieces {
        let name = puzzle
            .pieces()
            .get(placed.piece)
            .ok_or("it has a piece that the puzzle has not")?
            .name();
        let kind = puzzle.kind_of(placed.piece);
        let choices = problem.find(kind, &placed.cells);
        let &first = choices
            .first()
            .ok_or_else(|| format!("piece {name} cannot lie on the cells given for it"))?;
        for &cell in problem.placements.cells(first as usize) {
            if std::mem::replace(&mut is_filled[cell as usize], true) {
                return Err(format!(
                    "two pieces overlap at {}",
                    puzzle.target().cells()[cell as usize]
                ));
            }
        }
        used[kind] += 1;
        if used[kind] > puzzle.kinds()[kind].max {
            return Err(format!("it has too many copies of piece {name}"));
        }
        if readings.len() * choices.len() > COLOURINGS {
            return Err(format!(
                "the colours of its pieces can lie in more than {COLOURINGS} ways"
            ));
        }
        let others = choices[1..].iter().flat_map(|&choice| {
            readings
                .iter()
                .map(move |so_far| [so_far, &[choice][..]].concat())
        });
        let others: Vec<Vec<Move>> = others.collect();
        readings
            .iter_mut()
            .for_each(|reading: &mut Vec<Move>| reading.push(first));
        readings.extend(others);
    }
    for reading in readings.iter_mut() {
        reading.sort_unstable();
    }
    Ok(readings)
}
