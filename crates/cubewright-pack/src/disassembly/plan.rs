//! Building instructions: a disassembly run backwards.

use std::ops::Range;
use std::sync::Arc;

use cubewright_control::{Control, Stopped};
use cubewright_voxel::Cell;

use super::analyser::{Analyser, DEFAULT_MEMORY};
use super::chain::Chain;
use super::slides::{Goal, Slide};
use super::verdict::Locked;
use crate::{Puzzle, Solution};

/// The steps that build a solution without any piece passing through another.
///
/// Where there is a choice, a new piece comes from above, rests on something and can be seen by
/// someone who looks on from +x, -y and above.
#[derive(Clone, Debug)]
pub struct Plan {
    steps: Vec<Step>,
}

/// What happens in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// The first piece of the build or of a sub-assembly is put on an empty table. It is several
    /// pieces if they form a group that stays together.
    Start,
    /// A piece or a sub-assembly comes in from outside.
    Insert,
    /// Pieces that are already there shift.
    Slide,
}

/// One straight move of a [`Plan`]. Pieces are named by their positions in [`Solution::pieces`].
#[derive(Clone, Debug)]
pub struct Step {
    action: Action,
    moving: Vec<usize>,
    direction: Cell,
    distance: u32,
    aside: bool,
    /// All pieces in the order in which they appear, so that every sub-assembly is a range.
    order: Arc<[usize]>,
    present: Range<usize>,
    offsets: Offsets,
}

/// Each piece's offset from its place in the solution, shared by the steps between two slides.
type Offsets = Arc<Vec<Cell>>;

impl Plan {
    /// The plan for `solution`, or the pieces that lock if it cannot be built.
    pub fn new(
        puzzle: &Puzzle,
        solution: &Solution,
        control: &Control,
    ) -> Result<Result<Self, Locked>, Stopped> {
        let mut analyser = Analyser::new(puzzle, control.memory_limit().unwrap_or(DEFAULT_MEMORY));
        Ok(analyser
            .chain(solution, Goal::Building, control)?
            .map(|chain| Self::reversing(&chain, solution)))
    }

    /// The steps in order. After the last, every piece is in its place.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn reversing(chain: &Chain, solution: &Solution) -> Self {
        let mut order = Vec::new();
        list_pieces(chain, &mut order);
        let bounds = solution
            .pieces
            .iter()
            .map(|placed| Cell::bounds(placed.cells.iter().copied()).unwrap_or_default());
        let mut writer = Writer {
            solution,
            bounds: bounds.collect(),
            order: order.into(),
            steps: Vec::new(),
        };
        if !solution.pieces.is_empty() {
            writer.build(
                chain,
                0,
                Arc::new(vec![Cell::ORIGIN; solution.pieces.len()]),
            );
        }
        Self {
            steps: writer.steps,
        }
    }
}

impl Step {
    /// What kind of step this is.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The pieces that move.
    pub fn moving(&self) -> &[usize] {
        &self.moving
    }

    /// The unit step along which they travel.
    pub fn direction(&self) -> Cell {
        self.direction
    }

    /// How many cells they travel. Pieces that come from outside start wholly clear of the others.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Whether the step works on a sub-assembly that joins the main one later.
    pub fn is_aside(&self) -> bool {
        self.aside
    }

    /// The pieces of the assembly in hand after the step, each with its offset from its place in
    /// the solution. Before it, the moving ones were `direction * distance` further back.
    pub fn scene(&self) -> Vec<(usize, Cell)> {
        self.order[self.present.clone()]
            .iter()
            .map(|&piece| (piece, self.offsets[piece]))
            .collect()
    }
}

fn list_pieces(chain: &Chain, order: &mut Vec<usize>) {
    order.extend(&chain.rest);
    for separation in chain.separations.iter().rev() {
        list_pieces(&separation.leaving, order);
    }
}

fn count_pieces(chain: &Chain) -> usize {
    chain.rest.len()
        + chain
            .separations
            .iter()
            .map(|separation| count_pieces(&separation.leaving))
            .sum::<usize>()
}

/// How far a box reaches in a direction.
fn furthest((low, high): (Cell, Cell), direction: Cell) -> i32 {
    let along = |cell: Cell| cell.x * direction.x + cell.y * direction.y + cell.z * direction.z;
    along(low).max(along(high))
}

struct Writer<'a> {
    solution: &'a Solution,
    bounds: Vec<(Cell, Cell)>,
    order: Arc<[usize]>,
    steps: Vec<Step>,
}

impl Writer<'_> {
    /// Adds the steps that bring the chain's pieces, which begin at `first` in the order, to `offsets`.
    fn build(&mut self, chain: &Chain, first: usize, mut offsets: Offsets) {
        // Go through the disassembly to learn where the pieces are at each separation.
        let mut present = first..first + count_pieces(chain);
        let mut stages = Vec::new();
        for separation in &chain.separations {
            let undone: Vec<_> = separation
                .slides
                .iter()
                .map(|slide| self.undo(slide, &present, &mut offsets))
                .collect();
            let joining = present.end - count_pieces(&separation.leaving)..present.end;
            present.end = joining.start;
            stages.push((separation, undone, joining, offsets.clone()));
        }

        self.steps.push(self.step(
            Action::Start,
            chain.rest.clone(),
            Cell::new(0, 0, -1),
            1,
            present,
            &offsets,
        ));
        // Measuring all that is built at every step would take quadratic time. Only slides change its box.
        let mut known_box = None;
        for (separation, undone, joining, offsets) in stages.into_iter().rev() {
            if !separation.leaving.separations.is_empty() {
                self.build(&separation.leaving, joining.start, offsets.clone());
            }
            let outwards = Cell::STEPS[separation.direction];
            let built =
                known_box.unwrap_or_else(|| self.box_around(first..joining.start, &offsets));
            let added = self.box_around(joining.clone(), &offsets);
            known_box = if undone.is_empty() {
                Cell::bounds([built.0, built.1, added.0, added.1])
            } else {
                None
            };
            let overlap = furthest(built, outwards) + furthest(added, -outwards);
            let moving = self.order[joining.clone()].to_vec();
            let distance = (overlap + 1).max(1) as u32;
            self.steps.push(self.step(
                Action::Insert,
                moving,
                -outwards,
                distance,
                first..joining.end,
                &offsets,
            ));
            self.steps.extend(undone.into_iter().rev());
        }
    }

    /// Carries out a slide of the disassembly, and returns the step that takes it back. The hands
    /// move the lighter side.
    fn undo(&self, slide: &Slide, present: &Range<usize>, offsets: &mut Offsets) -> Step {
        let volume = |pieces: &[usize]| {
            pieces
                .iter()
                .map(|&piece| self.solution.pieces[piece].cells.len())
                .sum::<usize>()
        };
        let stays = |piece: &usize| slide.pieces.binary_search(piece).is_err();
        let others: Vec<_> = self.order[present.clone()]
            .iter()
            .copied()
            .filter(stays)
            .collect();
        let (moving, direction) = if volume(&slide.pieces) <= volume(&others) {
            (slide.pieces.clone(), Cell::STEPS[slide.direction])
        } else {
            (others, -Cell::STEPS[slide.direction])
        };
        let step = self.step(
            Action::Slide,
            moving,
            -direction,
            slide.distance,
            present.clone(),
            offsets,
        );
        let offsets = Arc::make_mut(offsets);
        for &piece in &step.moving {
            offsets[piece] = offsets[piece] + direction * slide.distance as i32;
        }
        step
    }

    /// The lowest and the highest corner of the box around these pieces.
    fn box_around(&self, places: Range<usize>, offsets: &[Cell]) -> (Cell, Cell) {
        let corners = |&piece: &usize| {
            <[Cell; 2]>::from(self.bounds[piece]).map(|corner| corner + offsets[piece])
        };
        Cell::bounds(self.order[places].iter().flat_map(corners)).unwrap_or_default()
    }

    fn step(
        &self,
        action: Action,
        mut moving: Vec<usize>,
        direction: Cell,
        distance: u32,
        present: Range<usize>,
        offsets: &Offsets,
    ) -> Step {
        moving.sort_unstable();
        let aside = present.start > 0;
        let order = self.order.clone();
        let offsets = offsets.clone();
        Step {
            action,
            moving,
            direction,
            distance,
            aside,
            order,
            present,
            offsets,
        }
    }
}
