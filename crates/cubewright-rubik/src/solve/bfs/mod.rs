//! Breadth-first search from the scrambled and the solved cube at once. It needs no tables.

pub(crate) mod layers;
mod sort;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cubewright_control::{Control, Stopped};

use self::layers::{Entry, Layers, TASK_POSITIONS};
use crate::model::canonical;
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::solve::parallel::for_each_task;
use crate::solve::query::{Query, Solutions, Unfinished, report_depth};

/// The shortest solutions of a 3x3x3, as far as the memory limit allows.
pub(crate) fn solve(
    cube: &CubieCube,
    query: &Query,
    control: &Control,
) -> Result<Solutions, Unfinished> {
    connect(cube, &[CubieCube::SOLVED], query, control, |cube| cube)
}

/// The shortest ways from `start` to any of `goals`. `view` drops what does not matter about a
/// position, and has been applied to those already.
pub(crate) fn connect(
    start: &CubieCube,
    goals: &[CubieCube],
    query: &Query,
    control: &Control,
    view: impl Fn(CubieCube) -> CubieCube + Sync,
) -> Result<Solutions, Unfinished> {
    if goals.contains(start) {
        return Ok(vec![Vec::new()]);
    }
    let steps = query.steps();
    let search = Bidirectional {
        query,
        steps: &steps,
        control,
        view,
    };
    let mut sides = [&[*start][..], goals].map(|cubes| Layers::new(cubes, query));
    let budget = layers::budget(control);
    // The two outermost layers are `length - 1` moves from their ends in all, and do not meet.
    for length in (1..).take_while(|&length| query.allows_length(length)) {
        let smaller = usize::from(sides[1].outermost().len() <= sides[0].outermost().len());
        if sides[smaller].outermost().is_empty() {
            break;
        }
        // Looking before storing saves the last layer, which is most of the memory.
        let meetings = search.meetings(&sides[smaller], &sides[1 - smaller], length);
        let meetings = meetings.map_err(|stopped| Unfinished {
            stopped,
            at_least: length,
        })?;
        if !meetings.is_empty() {
            let from_start = sides[0].depth() + 1 - smaller;
            let through = |middle| {
                search.solutions_through(middle, &sides, [from_start, length - from_start])
            };
            return Ok(canonical::distinct(meetings.iter().flat_map(through)));
        }
        if query.allows_length(length + 1) {
            let budget = budget.saturating_sub(sides[1 - smaller].bytes());
            sides[smaller]
                .grow(budget, control, |cube, last| {
                    Entry::new(&(search.view)(cube), Some(last))
                })
                .map_err(|stopped| Unfinished {
                    stopped,
                    at_least: length + 1,
                })?;
        }
    }
    Ok(Vec::new())
}

struct Bidirectional<'a, V> {
    query: &'a Query,
    steps: &'a [FaceTurn],
    control: &'a Control,
    view: V,
}

impl<V: Fn(CubieCube) -> CubieCube + Sync> Bidirectional<'_, V> {
    /// The outermost positions of `far` that are one step from those of `near`: all of them, or
    /// the first in an order that does not depend on the threads.
    fn meetings(
        &self,
        near: &Layers,
        far: &Layers,
        length: usize,
    ) -> Result<Vec<CubieCube>, Stopped> {
        let tasks = near.outermost().chunks(TASK_POSITIONS).enumerate();
        let task_count = tasks.len();
        let found = Mutex::new(Vec::new());
        let last_needed = AtomicUsize::new(usize::MAX);
        for_each_task(
            self.control,
            tasks.take_while(|&(task, _)| task <= last_needed.load(Ordering::Relaxed)),
            |(task, parents)| {
                report_depth(self.control, length, task as f64 / task_count as f64);
                let cubes: Vec<_> = parents.iter().map(|parent| parent.cube()).collect();
                // One step at a time: neighbours in sorted order have children that are neighbours
                // too, so the binary searches stay in the cache.
                for &step in self.steps {
                    let met = (parents.iter().zip(&cubes))
                        .filter(|(parent, _)| parent.may_take(self.query.metric, step))
                        .map(|(_, &cube)| (self.view)(cube * *step.cube()))
                        .filter(|child| layers::contains(far.outermost(), child));
                    for child in met {
                        found.lock().expect("no holder panics").push((task, child));
                        if !self.query.all {
                            last_needed.fetch_min(task, Ordering::Relaxed);
                        }
                    }
                }
                Ok(())
            },
        )?;
        let mut found = found.into_inner().expect("no holder panics");
        found.sort_unstable();
        if !self.query.all {
            found.truncate(1);
        }
        Ok(found.into_iter().map(|(_, cube)| cube).collect())
    }

    /// The solutions that pass `middle`, which lies at `distances` from the start and the goals.
    fn solutions_through(
        &self,
        middle: &CubieCube,
        sides: &[Layers; 2],
        distances: [usize; 2],
    ) -> Solutions {
        let [to_start, to_goal] = [0, 1].map(|side| {
            canonical::descents(
                middle,
                distances[side],
                self.steps,
                self.query.all,
                &|&cube, step, left| {
                    Some((self.view)(cube * *step.cube()))
                        .filter(|next| layers::contains(sides[side].at(left), next))
                },
            )
        });
        let joined = |back: &[FaceTurn], on: &[FaceTurn]| -> Vec<_> {
            back.iter()
                .rev()
                .map(|turn| turn.inverse())
                .chain(on.iter().copied())
                .collect()
        };
        to_start
            .iter()
            .flat_map(|back| to_goal.iter().map(|on| joined(back, on)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use cubewright_control::StopSwitch;

    use super::*;
    use crate::Metric;
    use crate::solve::reference::{self, METRICS, scrambled};

    #[test]
    fn it_lists_what_trying_every_sequence_finds() {
        for metric in METRICS {
            for (seed, faces) in (0..24).zip([0b11_1111, 0b01_1111, 0b00_1011].into_iter().cycle())
            {
                let query = Query {
                    faces,
                    all: true,
                    ..Query::new(metric)
                };
                let cube = reference::random_cube(seed, seed as usize % 5, &query);
                let wanted = reference::shortest(&cube, &query, |cube| *cube == CubieCube::SOLVED);
                assert_eq!(solve(&cube, &query, &Control::new()).unwrap(), wanted);
                let one = solve(
                    &cube,
                    &Query {
                        all: false,
                        ..query
                    },
                    &Control::new(),
                )
                .unwrap();
                assert!(one.len() == 1 && wanted.contains(&one[0]));
            }
        }
    }

    #[test]
    fn threads_do_not_change_the_answer() {
        let cube = scrambled("R U R' U' R' F R2 U' R' U' R U R' F'");
        let query = Query::new(Metric::HalfTurn);
        let alone = solve(&cube, &query, &Control::new()).unwrap();
        assert_eq!(cube.after(alone[0].clone()), CubieCube::SOLVED);
        assert_eq!(alone[0].len(), 11, "the T permutation");
        assert_eq!(
            solve(&cube, &query, &Control::new().with_threads(3)).unwrap(),
            alone
        );
    }

    #[test]
    fn a_limit_tells_what_is_ruled_out() {
        let cube = scrambled(reference::SUPERFLIP);
        let query = Query::new(Metric::HalfTurn);
        let unfinished =
            solve(&cube, &query, &Control::new().with_memory_limit(27_000_000)).unwrap_err();
        assert_eq!(
            unfinished,
            Unfinished {
                stopped: Stopped::MemoryLimit,
                at_least: 10
            }
        );

        let switch = StopSwitch::new();
        switch.stop();
        let unfinished =
            solve(&cube, &query, &Control::new().with_stop_switch(switch)).unwrap_err();
        assert_eq!(
            unfinished,
            Unfinished {
                stopped: Stopped::Interrupted,
                at_least: 1
            }
        );
    }

    #[test]
    fn no_solution_is_an_empty_list() {
        let cube = scrambled("R U F");
        let query = Query::new(Metric::HalfTurn);
        let count = |query| solve(&cube, &query, &Control::new()).unwrap().len();
        assert_eq!(
            count(Query {
                max_length: Some(3),
                ..query
            }),
            1
        );
        assert_eq!(
            count(Query {
                max_length: Some(2),
                ..query
            }),
            0
        );
        assert_eq!(
            count(Query {
                faces: 0b00_1001,
                ..query
            }),
            0
        );
        assert_eq!(count(Query { faces: 0, ..query }), 0);
    }
}
