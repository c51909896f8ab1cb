//! Picks one solution from each class of symmetric ones.
//!
//! Breaking symmetry leaves at least one solution of each class in the branches, and sometimes more.
//! Solutions are compared as ascending lists of placements, and one counts if:
//!
//! - for each pin, of its images that have that pin (under the symmetries that keep the earlier
//!   pins), a least is an image under a symmetry that keeps this pin too;
//! - it is the least of its images under the symmetries that keep all the pins.
//!
//! Saved states rely on this rule, so it must never change.

use super::group::{Motions, Symmetries};
use crate::search::cover::problem::{Move, Problem};
use crate::search::cover::start::Starts;
use crate::search::cover::subproblem::Branch;

/// A solution that stands for its images under the full group.
pub(crate) struct Class {
    /// How many different images those are.
    pub size: usize,
    /// False if another class, which only a partial symmetry reaches, stands for this one in `distinct`.
    pub is_distinct: bool,
}

/// What a pin does to the group.
struct Level {
    /// Each motion of the group before the pin, with the placement that it carries to the pin.
    preimages: Vec<(usize, Move)>,
    stabiliser: Motions,
}

pub(crate) struct Classifier<'a> {
    problem: &'a Problem<'a>,
    symmetries: &'a Symmetries<'a>,
    starts: &'a Starts,
    full: Motions,
    partial: Motions,
    levels: Vec<Level>,
    start: Option<usize>,
    /// The solution last classified, ascending.
    solution: Vec<Move>,
    image: Vec<Move>,
    least: Vec<Move>,
}

impl<'a> Classifier<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        symmetries: &'a Symmetries<'a>,
        starts: &'a Starts,
    ) -> Self {
        // An image of a solution need not extend any partial assembly, so with those no symmetry is full.
        let mut full = symmetries.full;
        let mut partial = symmetries.partial;
        if !starts.is_everything() {
            partial = full.union(partial).filter(|motion| motion != 0);
            full = Motions::IDENTITY;
        }
        Self {
            problem,
            symmetries,
            starts,
            full,
            partial,
            levels: Vec::new(),
            start: None,
            solution: Vec::new(),
            image: Vec::new(),
            least: Vec::new(),
        }
    }

    pub fn enter(&mut self, branch: &Branch) {
        self.start = branch.start;
        self.levels.clear();
        let mut group = self.full;
        for &pin in &branch.pins {
            if group == Motions::IDENTITY {
                break;
            }
            let preimages = group
                .iter()
                .map(|motion| (motion, self.symmetries.preimage(motion, pin)))
                .collect();
            group = self.symmetries.stabiliser(group, pin);
            self.levels.push(Level {
                preimages,
                stabiliser: group,
            });
        }
    }

    /// The class of a solution of the current branch, unless another solution stands for it.
    pub fn classify(&mut self, moves: &[Move]) -> Option<Class> {
        self.solution.clear();
        self.solution.extend(
            moves
                .iter()
                .filter(|&&step| self.problem.is_placement(step)),
        );
        self.solution.sort_unstable();
        if self.start.is_some() && self.starts.first_within(&self.solution) != self.start {
            return None;
        }
        // The motions that give one least image are as many as the solution's own symmetries.
        let mut own_symmetries = None;
        let mut group = self.full;
        for index in 0..self.levels.len() {
            let level = &self.levels[index];
            group = level.stabiliser;
            let is_present =
                |&&(_, preimage): &&(usize, Move)| self.solution.binary_search(&preimage).is_ok();
            let rivals = level
                .preimages
                .iter()
                .filter(is_present)
                .map(|&(motion, _)| motion)
                .collect();
            let least = self.least_images(rivals);
            if !least.meets(group) {
                return None;
            }
            own_symmetries.get_or_insert(least.len());
        }
        let least = self.least_images(group);
        if !least.meets(Motions::IDENTITY) {
            return None;
        }
        let size = self.full.len() / own_symmetries.unwrap_or(least.len());

        let partial = self.partial.filter(|motion| self.gives_solution(motion));
        let is_distinct =
            partial.is_empty() || self.least_images(self.full.union(partial)).meets(self.full);
        Some(Class { size, is_distinct })
    }

    /// The placements of the solution last classified.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// All the solutions in its class, itself first.
    pub fn images(&mut self) -> Vec<Vec<Move>> {
        let mut images = Vec::new();
        for motion in self.full.iter() {
            self.make_image(motion);
            if !images.contains(&self.image) {
                images.push(self.image.clone());
            }
        }
        images
    }

    /// Returns whether every piece has an image.
    fn make_image(&mut self, motion: usize) -> bool {
        self.image.clear();
        self.image.extend(
            self.solution
                .iter()
                .map_while(|&placement| self.symmetries.image(motion, placement)),
        );
        self.image.sort_unstable();
        self.image.len() == self.solution.len()
    }

    fn gives_solution(&mut self, motion: usize) -> bool {
        if !self.make_image(motion) {
            return false;
        }
        let mut kinds = self
            .image
            .iter()
            .map(|&placement| self.problem.placements.kind(placement as usize))
            .peekable();
        let mut copies_of = |kind| std::iter::from_fn(|| kinds.next_if_eq(&kind)).count();
        self.problem
            .copies
            .iter()
            .enumerate()
            .all(|(kind, copies)| copies.contains(copies_of(kind)))
            && (self.start.is_none() || self.starts.first_within(&self.image).is_some())
    }

    /// Those of `motions` that give the least image.
    fn least_images(&mut self, motions: Motions) -> Motions {
        if motions.len() == 1 {
            return motions;
        }
        // The lowest placements alone nearly always decide, and need no sorting.
        let mut lowest = [None; 48];
        for motion in motions.iter() {
            lowest[motion] = self
                .solution
                .iter()
                .filter_map(|&step| self.symmetries.image(motion, step))
                .min();
        }
        let best = motions.iter().map(|motion| lowest[motion]).min().flatten();
        let tied = motions.filter(|motion| lowest[motion] == best);
        if tied.len() == 1 {
            return tied;
        }
        let mut winners = Motions::default();
        for motion in tied.iter() {
            self.make_image(motion);
            if winners.is_empty() || self.image < self.least {
                std::mem::swap(&mut self.image, &mut self.least);
                winners = Motions::from_iter([motion]);
            } else if self.image == self.least {
                winners = winners.union(Motions::from_iter([motion]));
            }
        }
        winners
    }
}
