//! What each placed piece is called, and its colour.

use std::collections::BTreeMap;

use cubewright_pack::{Plan, Puzzle, Solution};
use cubewright_voxel::Cell;

use crate::sheet::shortened;
use crate::voxels::Solid;
use crate::{Colour, palette, printable};

/// Names up to this long fit in a cell.
const LONGEST_LABEL: usize = 3;
const LONGEST_NAME: usize = 40;

/// A label and a colour for each piece of an assembly. Labels are the pieces' names if those are
/// short and each is used once, and numbers otherwise.
pub(super) struct Labels<'a> {
    puzzle: &'a Puzzle,
    pub(super) solution: &'a Solution,
    numbers: Option<Vec<usize>>,
    colours: Vec<Colour>,
}

impl<'a> Labels<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solution: &'a Solution) -> Self {
        let mut used = vec![false; puzzle.pieces().len()];
        let names_serve = solution.pieces.iter().all(|placed| {
            let name = puzzle.pieces()[placed.piece].name();
            let fits = name.len() <= LONGEST_LABEL
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
            fits && !std::mem::replace(&mut used[placed.piece], true)
        });
        let numbers = (!names_serve).then(|| (1..=solution.pieces.len()).collect());
        let colours = palette::for_assembly(solution.pieces.iter().map(|placed| &placed.cells[..]));
        Self {
            puzzle,
            solution,
            numbers,
            colours,
        }
    }

    /// Numbers the pieces in the order in which the plan first moves them.
    pub(super) fn in_order_of(mut self, plan: &Plan) -> Self {
        if let Some(numbers) = &mut self.numbers {
            numbers.fill(0);
            let mut last = 0;
            for &piece in plan.steps().iter().flat_map(|step| step.moving()) {
                if numbers[piece] == 0 {
                    last += 1;
                    numbers[piece] = last;
                }
            }
        }
        self
    }

    pub(super) fn label(&self, piece: usize) -> String {
        self.numbers
            .as_ref()
            .map_or_else(|| self.name(piece), |numbers| numbers[piece].to_string())
    }

    /// The label, with the name where that says more.
    pub(super) fn full(&self, piece: usize) -> String {
        match self.numbers.is_some() && self.puzzle.pieces().len() > 1 {
            true => format!("{} ({})", self.label(piece), self.name(piece)),
            false => self.label(piece),
        }
    }

    fn name(&self, piece: usize) -> String {
        entry_name(self.puzzle, self.solution.pieces[piece].piece)
    }

    pub(super) fn colour(&self, piece: usize) -> Colour {
        self.colours[piece]
    }

    pub(super) fn solid(&self, piece: usize, offset: Cell) -> Solid {
        let cells = self.solution.pieces[piece]
            .cells
            .iter()
            .map(|&cell| cell + offset);
        Solid {
            label: self.label(piece),
            ..Solid::new(cells, self.colour(piece))
        }
    }

    /// Which numbers stand for which piece, such as `L: 1-3, 7; T: 4-6`. Empty if that is plain.
    pub(super) fn legend(&self) -> String {
        let Some(numbers) = self
            .numbers
            .as_ref()
            .filter(|_| self.puzzle.pieces().len() > 1)
        else {
            return String::new();
        };
        let mut of_entry: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (placed, &number) in self.solution.pieces.iter().zip(numbers) {
            of_entry.entry(placed.piece).or_default().push(number);
        }
        let item =
            |(entry, numbers)| format!("{}: {}", entry_name(self.puzzle, entry), ranges(numbers));
        of_entry
            .into_iter()
            .map(item)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

pub(super) fn entry_name(puzzle: &Puzzle, entry: usize) -> String {
    shortened(&printable(puzzle.pieces()[entry].name()), LONGEST_NAME)
}

fn ranges(mut numbers: Vec<usize>) -> String {
    numbers.sort_unstable();
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers
        .chunk_by(|a, b| a + 1 == *b)
        .map(range)
        .collect::<Vec<_>>()
        .join(", ")
}
