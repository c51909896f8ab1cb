//! The partial assemblies from which a caller asks to start.

use std::hash::Hasher;

use cubewright_control::Control;
use rustc_hash::{FxHashMap, FxHashSet};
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
    /// Their positions in lexicographic order, in which those with one beginning stand together: a trie.
    in_order: Vec<usize>,
}

impl Starts {
    pub fn new(
        problem: &Problem,
        start: &[Solution],
        control: &Control,
    ) -> Result<Self, SearchError> {
        let mut assemblies = Vec::new();
        for (index, assembly) in start.iter().enumerate() {
            control.check()?;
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

        let mut in_order: Vec<usize> = (0..assemblies.len()).collect();
        in_order.sort_unstable_by_key(|&index| &assemblies[index]);
        Ok(Self {
            assemblies: Some(assemblies),
            in_order,
        })
    }

    pub fn assemblies(&self) -> Option<&[Vec<Move>]> {
        self.assemblies.as_deref()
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
        let mut first: Option<usize> = None;
        // Assemblies that share `depth` placements of the solution, and its placements after those.
        let mut open = vec![(&self.in_order[..], 0, solution)];
        while let Some((mut group, depth, mut rest)) = open.pop() {
            if let [shortest, others @ ..] = group
                && assemblies[*shortest].len() == depth
            {
                if first.is_none_or(|first| *shortest < first) {
                    first = Some(*shortest);
                }
                group = others;
            }
            let next = |index: &usize| assemblies[*index][depth];
            // Each list skips ahead to the other's next placement.
            while let Some(wanted) = group.first().map(next) {
                rest = &rest[rest.partition_point(|&placement| placement < wanted)..];
                let Some((&present, later)) = rest.split_first() else {
                    break;
                };
                let from = group.partition_point(|index| next(index) < present);
                let to = group.partition_point(|index| next(index) <= present);
                if from < to {
                    open.push((&group[from..to], depth + 1, later));
                }
                group = &group[to..];
            }
        }
        first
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
    let mut filled = FxHashSet::default();
    let mut used: FxHashMap<usize, usize> = FxHashMap::default();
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
            if !filled.insert(cell) {
                return Err(format!(
                    "two pieces overlap at {}",
                    puzzle.target().cells()[cell as usize]
                ));
            }
        }
        let copies = used.entry(kind).or_default();
        *copies += 1;
        if *copies > puzzle.kinds()[kind].max {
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
        for reading in &mut readings {
            reading.push(first);
        }
        readings.extend(others);
    }
    for reading in readings.iter_mut() {
        reading.sort_unstable();
    }
    Ok(readings)
}
