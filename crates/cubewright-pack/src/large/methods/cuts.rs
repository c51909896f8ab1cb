//! Which boxes can be cut into boxes that have been packed, and how.

use cubewright_control::{Control, Stopped};
use cubewright_voxel::{Cell, Shape, Symmetry};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use crate::large::effort::{Effort, Failure};
use crate::large::problem::{Packing, Problem};

/// The most boxes that a target is cut into.
const MOST_BLOCKS: usize = 4096;

/// The pieces that are assembled between two looks at the control.
const CHECK_EVERY: usize = 1 << 12;

/// How to pack a box.
#[derive(Clone, Copy)]
enum Recipe {
    Unknown,
    /// This packing of [`Cutter::packed`], turned.
    Packed(u32),
    Cut {
        axis: u8,
        at: u32,
    },
}

#[derive(Clone)]
pub(crate) struct Cutter<'a> {
    problem: &'a Problem<'a>,
    /// For every size up to that of the target's box.
    recipes: Vec<Recipe>,
    packed: Vec<(Cell, Packing)>,
}

pub(crate) fn volume(size: Cell) -> usize {
    (size.x * size.y * size.z) as usize
}

/// In ascending order, so a box comes after the parts of any cut through it.
pub(crate) fn sizes_up_to(size: Cell) -> impl Iterator<Item = Cell> {
    (1..=size.x).flat_map(move |x| {
        (1..=size.y).flat_map(move |y| (1..=size.z).map(move |z| Cell::new(x, y, z)))
    })
}

/// The corners and sizes of boxes that make up `shape`: cells are joined into rows along the first
/// axis, equal rows into sheets along the second, and equal sheets into boxes.
pub(crate) fn blocks(shape: &Shape, axes: [usize; 3]) -> Option<Vec<(Cell, Cell)>> {
    let mut blocks: Vec<_> = shape
        .cells()
        .iter()
        .map(|&cell| (cell, Cell::new(1, 1, 1)))
        .collect();
    for axis in axes {
        let mut joined: Vec<(Cell, Cell)> = Vec::new();
        let mut awaited: FxHashMap<(Cell, Cell), usize> = FxHashMap::default();
        for (corner, size) in blocks {
            let index = awaited.remove(&(corner, size)).unwrap_or(joined.len());
            match joined.get_mut(index) {
                Some((_, grown)) => grown[axis] += 1,
                None => joined.push((corner, size)),
            }
            awaited.insert((corner + Cell::STEPS[2 * axis], size), index);
        }
        blocks = joined;
    }
    (blocks.len() <= MOST_BLOCKS).then_some(blocks)
}

impl<'a> Cutter<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            recipes: vec![Recipe::Unknown; volume(problem.size)],
            packed: Vec::new(),
        }
    }

    fn slot(&self, size: Cell) -> usize {
        (((size.x - 1) * self.problem.size.y + size.y - 1) * self.problem.size.z + size.z - 1)
            as usize
    }

    pub fn packed_count(&self) -> usize {
        self.packed.len()
    }

    pub fn is_known(&self, size: Cell) -> bool {
        !matches!(self.recipes[self.slot(size)], Recipe::Unknown)
    }

    /// The sizes that a packed box has when it is turned as the puzzle allows.
    pub fn turned_sizes(&self, size: Cell) -> impl Iterator<Item = (Cell, Symmetry)> + use<> {
        let turn_over = self.problem.puzzle.turn_over();
        let rotations = Symmetry::rotations()
            .filter(move |rotation| turn_over || rotation.apply(Cell::STEPS[4]) == Cell::STEPS[4]);
        rotations.map(move |rotation| {
            (
                <[i32; 3]>::from(rotation.apply(size)).map(i32::abs).into(),
                rotation,
            )
        })
    }

    /// Notes a packed box, and all the boxes that can now be cut into packed ones.
    pub fn learn(
        &mut self,
        size: Cell,
        packing: Packing,
        effort: &mut Effort,
    ) -> Result<(), Failure> {
        let whole = self.problem.size;
        for (turned, _) in self
            .turned_sizes(size)
            .filter(|(turned, _)| (0..3).all(|axis| turned[axis] <= whole[axis]))
        {
            let slot = self.slot(turned);
            self.recipes[slot] = Recipe::Packed(self.packed.len() as u32);
        }
        self.packed.push((size, packing));
        // A slab far thicker than any packed box can itself be cut, so thin slabs are enough to try.
        let thickest = 4 * self
            .packed
            .iter()
            .map(|(size, _)| size.x.max(size.y).max(size.z))
            .max()
            .unwrap_or(1);
        for size in sizes_up_to(whole) {
            if self.is_known(size) {
                continue;
            }
            let cuts = (0..3)
                .flat_map(|axis| (1..=thickest.min(size[axis] / 2)).map(move |at| (axis, at)));
            effort.spend(2 * cuts.clone().count() + 1)?;
            if let Some((axis, at)) = { cuts }.find(|&(axis, at)| {
                halves(size, axis, at)
                    .into_iter()
                    .all(|half| self.is_known(half))
            }) {
                let slot = self.slot(size);
                self.recipes[slot] = Recipe::Cut {
                    axis: axis as u8,
                    at: at as u32,
                };
            }
        }
        Ok(())
    }

    /// Fills known blocks. Each small box is turned at random, so that seeds give different solutions.
    pub fn assemble(
        &self,
        mut blocks: Vec<(Cell, Cell)>,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<Packing, Stopped> {
        let mut packing = Packing::new();
        let mut next_check = CHECK_EVERY;
        while let Some((corner, size)) = blocks.pop() {
            if packing.len() >= next_check {
                control.check()?;
                next_check = packing.len() + CHECK_EVERY;
            }
            match self.recipes[self.slot(size)] {
                Recipe::Unknown => {
                    unreachable!("only boxes with a recipe are assembled or cut off")
                }
                Recipe::Cut { axis, at } => {
                    let [near, far] = halves(size, axis.into(), at as i32);
                    blocks.extend([(corner, near), (corner + size - far, far)]);
                }
                Recipe::Packed(index) => {
                    let (packed_size, pieces) = &self.packed[index as usize];
                    let fitting: Vec<_> = self
                        .turned_sizes(*packed_size)
                        .filter(|&(turned, _)| turned == size)
                        .collect();
                    let (_, rotation) = fitting[rng.random_range(0..fitting.len() as u32) as usize];
                    let turned = pieces
                        .iter()
                        .flat_map(|(_, cells)| cells)
                        .map(|&cell| rotation.apply(cell));
                    let shift = corner - Cell::bounds(turned).unwrap_or_default().0;
                    let moved = |cells: &[Cell]| {
                        cells
                            .iter()
                            .map(|&cell| rotation.apply(cell) + shift)
                            .collect()
                    };
                    packing.extend(pieces.iter().map(|(kind, cells)| (*kind, moved(cells))));
                }
            }
        }
        Ok(packing)
    }
}

/// The sizes of the parts of a box that is cut across `axis`.
fn halves(size: Cell, axis: usize, at: i32) -> [Cell; 2] {
    let mut near = size;
    let mut far = size;
    near[axis] = at;
    far[axis] = size[axis] - at;
    [near, far]
}
