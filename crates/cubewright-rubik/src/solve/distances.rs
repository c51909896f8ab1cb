//! Counting positions by their distance from the solved cube.

use std::convert::identity;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use cubewright_control::{Control, Progress, Stopped};

use super::bfs::layers::{self, Entry, Layers, TASK_POSITIONS};
use crate::Metric;
use crate::Size;
use crate::model::cubie::CubieCube;
use crate::solve::parallel::for_each_task;
use crate::solve::query::Query;
use crate::solve::representative;
use crate::solve::two_by_two;

/// The number of positions that are 0, 1, 2 and so on moves from solved.
///
/// For the 2x2x2 the numbers end with the greatest distance. For the 3x3x3 each takes about
/// thirteen times the time and memory of the one before, and they end with an error when a limit is
/// reached; the default is 2 GB of memory.
///
/// ```
/// use cubewright_rubik::{Control, Distances, Metric, Size};
///
/// let distances = Distances::new(Size::THREE, Metric::HalfTurn, &Control::new()).unwrap();
/// assert_eq!(distances.take(4).collect::<Result<Vec<_>, _>>(), Ok(vec![1, 18, 243, 3240]));
/// ```
pub struct Distances {
    control: Control,
    source: Source,
    /// The distance to count next, or nothing after an error.
    next: Option<usize>,
}

enum Source {
    /// The counts are worked out when the first is asked for.
    TwoByTwo { metric: Metric, counts: Vec<u64> },
    /// One position from each class of symmetric ones.
    Classes(Layers),
}

impl Distances {
    /// Counts the positions of the 2x2x2 or the 3x3x3. There is nothing for larger cubes.
    pub fn new(size: Size, metric: Metric, control: &Control) -> Option<Self> {
        let source = match size {
            Size::TWO => Source::TwoByTwo {
                metric,
                counts: Vec::new(),
            },
            Size::THREE => Source::Classes(Layers::new(&[CubieCube::SOLVED], &Query::new(metric))),
            _ => return None,
        };
        Some(Self {
            control: control.clone(),
            source,
            next: Some(0),
        })
    }
}

impl Iterator for Distances {
    type Item = Result<u64, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let distance = self.next.take()?;
        let count = match &mut self.source {
            Source::TwoByTwo { metric, counts } => {
                if counts.is_empty() {
                    match two_by_two::counts(*metric, &self.control) {
                        Ok(all) => *counts = all,
                        Err(stopped) => return Some(Err(stopped)),
                    }
                }
                Ok(*counts.get(distance)?)
            }
            Source::Classes(layers) => count_at(distance, layers, &self.control),
        };
        if count.is_ok() {
            self.next = Some(distance + 1);
        }
        Some(count)
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances")
            .field("next", &self.next)
            .finish_non_exhaustive()
    }
}

fn count_at(distance: usize, layers: &mut Layers, control: &Control) -> Result<u64, Stopped> {
    if distance > layers.depth() {
        control.report(|| Progress::new(format!("counting the positions at distance {distance}")));
        layers.grow(layers::budget(control), control, |cube, last| {
            Entry::of_class(&cube, last, identity)
        })?;
    }
    let total = AtomicU64::new(0);
    for_each_task(
        control,
        layers.outermost().chunks(TASK_POSITIONS),
        |classes| {
            total.fetch_add(
                classes.iter().map(|class| class_size(&class.cube())).sum(),
                Ordering::Relaxed,
            );
            Ok(())
        },
    )?;
    Ok(total.into_inner())
}

/// The number of different images of a cube that has the chosen corners. Any symmetry that fixes
/// the cube fixes those corners, so it is among their choices.
fn class_size(cube: &CubieCube) -> u64 {
    48 / representative::choices(cube)
        .filter(|symmetry| symmetry.conjugate(cube) == *cube)
        .count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(size: Size, metric: Metric, most: usize) -> Vec<u64> {
        Distances::new(size, metric, &Control::new().with_threads(2))
            .unwrap()
            .take(most)
            .map(Result::unwrap)
            .collect()
    }

    #[test]
    fn the_counts_are_the_published_ones() {
        assert_eq!(
            counts(Size::THREE, Metric::HalfTurn, 8),
            [1, 18, 243, 3240, 43239, 574908, 7618438, 100803036]
        );
        assert_eq!(
            counts(Size::THREE, Metric::QuarterTurn, 8),
            [1, 12, 114, 1068, 10011, 93840, 878880, 8221632]
        );
        assert_eq!(
            counts(Size::TWO, Metric::HalfTurn, 99),
            [
                1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644
            ]
        );
        assert_eq!(
            counts(Size::TWO, Metric::QuarterTurn, 99),
            [
                1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536,
                90280, 276
            ]
        );
    }

    #[test]
    fn they_end_at_the_memory_limit() {
        let control = Control::new().with_memory_limit(25_000_000);
        let counts: Vec<_> = Distances::new(Size::THREE, Metric::HalfTurn, &control)
            .unwrap()
            .collect();
        assert_eq!(counts[5..], [Ok(574908), Err(Stopped::MemoryLimit)]);
    }
}
