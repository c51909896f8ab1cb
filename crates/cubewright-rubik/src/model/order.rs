//! How often a sequence of moves must be repeated until the cube is solved again.

use cubewright_control::{Control, Stopped};

use crate::model::turning::sources;
use crate::{Cube, Face, Moves, Size};

/// Places round which moves carry the stickers, each with its colour when the cube is solved.
type Cycle = Vec<(usize, Face)>;

impl Moves {
    /// How often the moves must be repeated until a solved cube looks exactly as it did.
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the size.
    pub fn order(&self, size: Size) -> u64 {
        self.orders_within(size, &Control::new())
            .expect("there is no limit")
            .0
    }

    /// How often the moves must be repeated until a solved cube is solved again, any way up. This
    /// divides [`Moves::order`].
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the size.
    pub fn order_any_way_up(&self, size: Size) -> u64 {
        self.orders_within(size, &Control::new())
            .expect("there is no limit")
            .1
    }

    /// Both [`Moves::order`] and [`Moves::order_any_way_up`], unless `control` stops it.
    pub fn orders_within(&self, size: Size, control: &Control) -> Result<(u64, u64), Stopped> {
        let cycles = cycles(&sources(size, self, control)?, size);
        let order = period(&cycles);
        // A cube that is solved but turned as a whole comes home after at most four such turns.
        for parts in [4, 3, 2] {
            if order.is_multiple_of(parts)
                && after_repeats(&cycles, order / parts, size).is_solved()
            {
                return Ok((order, order / parts));
            }
        }
        Ok((order, order))
    }
}

fn cycles(sources: &[u16], size: Size) -> Vec<Cycle> {
    let mut seen = vec![false; sources.len()];
    let mut cycles = Vec::new();
    for mut place in 0..sources.len() {
        let mut cycle = Vec::new();
        while !seen[place] {
            seen[place] = true;
            cycle.push((place, size.place(place).0));
            place = sources[place].into();
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}

fn after_repeats(cycles: &[Cycle], repeats: u64, size: Size) -> Cube {
    let mut stickers = vec![Face::U; size.stickers()];
    for cycle in cycles {
        let shift = (repeats % cycle.len() as u64) as usize;
        for (at, &(place, _)) in cycle.iter().enumerate() {
            stickers[place] = cycle[(at + shift) % cycle.len()].1;
        }
    }
    Cube::from_stickers(size, stickers)
}

/// Centres of one colour look alike, so a cycle can look the same before its stickers are home.
/// No cycle is longer than 24, so the answer divides lcm(1..=24) and fits easily.
fn period(cycles: &[Cycle]) -> u64 {
    let mut order = 1;
    for cycle in cycles {
        let looks_the_same = |shift: &usize| {
            (0..cycle.len()).all(|at| cycle[at].1 == cycle[(at + shift) % cycle.len()].1)
        };
        let period = (1..cycle.len()).find(looks_the_same).unwrap_or(cycle.len()) as u64;
        let step = order;
        while order % period != 0 {
            order += step;
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::SeededRandom;
    use crate::model::simplify::tests::{random_moves, read};

    #[test]
    fn orders_are_the_published_ones() {
        for (typed, order) in [
            ("", 1),
            ("R U R' U'", 6),
            ("R U", 105),
            ("R U'", 63),
            ("R U2 D' B D'", 1260),
            ("R y", 1260),
        ] {
            let (moves, size) = read(3, typed);
            assert_eq!(moves.order(size), order, "{typed}");
        }
    }

    #[test]
    fn orders_are_what_repeating_finds() {
        for index in 0..120 {
            let size = Size::new(2 + index as usize % 3).unwrap();
            let moves = random_moves(size, 3, &mut SeededRandom::new(7, index));
            let mut cube = Cube::solved(size);
            let mut repeats = (1..).map(|count| {
                cube.apply(&moves);
                (count, cube.is_solved(), cube == Cube::solved(size))
            });
            let first = repeats.find(|&(_, solved, _)| solved).unwrap();
            let exact = if first.2 {
                first
            } else {
                repeats.find(|&(.., same)| same).unwrap()
            };
            assert_eq!(
                (moves.order_any_way_up(size), moves.order(size)),
                (first.0, exact.0),
                "{moves}"
            );
        }
    }
}
