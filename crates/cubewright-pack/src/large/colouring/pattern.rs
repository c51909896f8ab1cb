//! Periodic ways to colour the grid black and white.

use std::collections::BTreeSet;

use cubewright_voxel::Cell;

use crate::large::problem::Problem;

/// Periods up to this are always tried, and longer ones only when they divide a side of a piece.
const SHORT_PERIOD: i32 = 6;
/// The most shifts of a pattern of spots, which grow as a power of the period.
const MOST_SHIFTS: usize = 1024;

/// A colouring up to shifts. Moving a piece is shifting the pattern the other way, so the black
/// cells that a piece covers in one place under every shift are what it can cover anywhere.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    /// Black where the product of a cell and `normal`, modulo `period`, is one of `width` values in a row.
    Stripes {
        normal: Cell,
        period: i32,
        width: i32,
    },
    /// Black where each coordinate on these axes has one given value modulo `period`.
    Spots { axes: Vec<usize>, period: i32 },
    /// A chessboard of blocks with this side on these axes.
    Blocks { axes: Vec<usize>, side: i32 },
}

impl Pattern {
    /// The patterns worth trying, the plainest first.
    pub fn all(problem: &Problem) -> Vec<Self> {
        let axes = problem.axes();
        let longest = (0..3).map(|axis| problem.size[axis]).max().unwrap_or(1);
        let shapes = problem
            .supplies
            .iter()
            .filter_map(|supply| supply.orientations.first());
        let far_corners = shapes.filter_map(|turned| Cell::bounds(turned.cells.iter().copied()));
        let sides: BTreeSet<_> = far_corners
            .flat_map(|(_, far)| [far.x + 1, far.y + 1, far.z + 1])
            .collect();
        let divisors = sides
            .into_iter()
            .flat_map(|side| (2..=side).filter(move |period| side % period == 0));
        let periods: BTreeSet<_> = (2..=SHORT_PERIOD.min(longest)).chain(divisors).collect();

        let mut faces = vec![axes.clone()];
        if axes.len() == 3 {
            faces.extend([vec![0, 1], vec![0, 2], vec![1, 2]]);
        }
        faces.retain(|axes| axes.len() > 1);
        let few_shifts = |axes: &[usize], period: i32| {
            (period as usize).saturating_pow(axes.len() as u32) <= MOST_SHIFTS
        };

        let stripes = |steepest: i32, period: i32, width: i32| {
            normals(&axes, steepest, period)
                .into_iter()
                .map(move |normal| Self::Stripes {
                    normal,
                    period,
                    width,
                })
        };
        let mut all: Vec<_> = periods
            .iter()
            .flat_map(|&period| stripes(1, period, 1))
            .collect();
        for &period in &periods {
            let faces = faces.iter().filter(|axes| few_shifts(axes, period));
            all.extend(faces.map(|axes| Self::Spots {
                axes: axes.clone(),
                period,
            }));
        }
        for side in [2, 3] {
            all.extend(faces.iter().map(|axes| Self::Blocks {
                axes: axes.clone(),
                side,
            }));
        }
        for &period in periods.range(4..=2 * SHORT_PERIOD) {
            all.extend((2..=period / 2).flat_map(|width| stripes(1, period, width)));
            all.extend(stripes(2, period, 1));
        }
        all
    }

    /// About how many steps [`Pattern::tally`] takes for so many cells.
    pub fn cost(&self, cells: usize) -> usize {
        match self {
            Self::Blocks { .. } => cells * self.shifts(),
            _ => cells + self.shifts(),
        }
    }

    fn shifts(&self) -> usize {
        match self {
            Self::Stripes { period, .. } => *period as usize,
            Self::Spots { axes, period } => (*period as usize).pow(axes.len() as u32),
            Self::Blocks { axes, side } => 2 * (*side as usize).pow(axes.len() as u32),
        }
    }

    /// Sets `black` to the number of black cells among `cells` under each shift.
    pub fn tally(&self, cells: &[Cell], black: &mut Vec<usize>) {
        black.clear();
        black.resize(self.shifts(), 0);
        match self {
            &Self::Stripes {
                normal,
                period,
                width,
            } => {
                for cell in cells {
                    let level = cell.x * normal.x + cell.y * normal.y + cell.z * normal.z;
                    (0..width)
                        .for_each(|back| black[(level - back).rem_euclid(period) as usize] += 1);
                }
            }
            Self::Spots { axes, period } => {
                for cell in cells {
                    black[axes.iter().rev().fold(0, |shift, &axis| {
                        shift * period + cell[axis].rem_euclid(*period)
                    }) as usize] += 1;
                }
            }
            Self::Blocks { axes, side } => {
                for (pair, counts) in black.chunks_mut(2).enumerate() {
                    let corner = digits(pair, axes, *side);
                    for &cell in cells {
                        let block: i32 = axes
                            .iter()
                            .map(|&axis| (cell[axis] - corner[axis]).div_euclid(*side))
                            .sum();
                        counts[(block & 1) as usize] += 1;
                    }
                }
            }
        }
    }

    /// How to colour the target, in words, for a position in the tally.
    pub fn describe(&self, shift: usize, problem: &Problem) -> String {
        match self {
            &Self::Stripes {
                normal, period: 2, ..
            } => {
                let like = match (0..3).filter(|&axis| normal[axis] != 0).count() {
                    1 => "in stripes",
                    _ => "like a chessboard",
                };
                format!(
                    "Colour the target {like}, black where {} is {}",
                    formula(normal),
                    ["even", "odd"][shift]
                )
            }
            &Self::Stripes {
                normal,
                period,
                width,
            } => {
                let remainders = list((0..width).map(|step| (shift as i32 + step) % period), "or");
                format!(
                    "Colour a cell black where {}, divided by {period}, leaves {remainders}",
                    formula(normal)
                )
            }
            Self::Spots { axes, period } => {
                let spot = digits(shift, axes, *period);
                let names = axes.iter().map(|&axis| AXIS_NAMES[axis]);
                let remainders = axes.iter().map(|&axis| spot[axis]);
                format!(
                    "Colour a cell black where {}, divided by {period}, leave {}",
                    list(names, "and"),
                    list(remainders, "and")
                )
            }
            Self::Blocks { axes, side } => {
                let mut corner = digits(shift / 2, axes, *side);
                corner[axes[0]] += side * (shift % 2) as i32;
                let sides = [0, 1, 2].map(|axis| {
                    if axes.contains(&axis) {
                        *side
                    } else {
                        problem.size[axis]
                    }
                });
                let [x, y, z] = sides;
                format!(
                    "Colour the target like a chessboard of {x} x {y} x {z} blocks, with a black one starting at {corner}"
                )
            }
        }
    }
}

const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];

/// The normals on these axes whose largest factor is `steepest`, without opposites, diagonals first.
fn normals(axes: &[usize], steepest: i32, period: i32) -> Vec<Cell> {
    // Modulo the period, a factor below this equals one above it.
    let lowest = (-steepest).max(-((period - 1) / 2));
    let choices = steepest - lowest + 1;
    let mut normals: Vec<_> = (0..(choices as usize).pow(axes.len() as u32))
        .map(|number| {
            let mut normal = digits(number, axes, choices);
            for &axis in axes.iter() {
                normal[axis] = steepest - normal[axis];
            }
            normal
        })
        .filter(|&normal| {
            normal > Cell::ORIGIN && (0..3).any(|axis| normal[axis].abs() == steepest)
        })
        .collect();
    normals.sort_by_key(|normal| (0..3).filter(|&axis| normal[axis] == 0).count());
    normals
}

/// The digits of `number`, the lowest on the first axis.
fn digits(mut number: usize, axes: &[usize], base: i32) -> Cell {
    let mut cell = Cell::ORIGIN;
    for &axis in axes {
        cell[axis] = (number % base as usize) as i32;
        number /= base as usize;
    }
    cell
}

/// Such as "x - 2y + z".
fn formula(normal: Cell) -> String {
    let term = |axis: usize| {
        let factor = if normal[axis].abs() == 1 {
            String::new()
        } else {
            normal[axis].abs().to_string()
        };
        format!(
            " {} {factor}{}",
            if normal[axis] < 0 { '-' } else { '+' },
            AXIS_NAMES[axis]
        )
    };
    (0..3)
        .filter(|&axis| normal[axis] != 0)
        .map(term)
        .collect::<String>()
        .trim_start_matches(" + ")
        .to_owned()
}

/// Such as "1, 2 or 3".
pub(crate) fn list(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}
