//! What can be worked out about a sequence of moves: a shorter form, and its order.

use crate::model::cube::permute;
use crate::{Cube, Face, Layers, Move, Moves, Size};

impl Moves {
    /// The same effect on a cube of this size without moves that cancel or merge, also across other
    /// moves on the same axis: `R L R2 L'` is `R'`, and `R M'` is `Rw`.
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the size.
    #[must_use]
    pub fn simplified(&self, size: Size) -> Moves {
        // `starts` marks where each run of moves on one axis begins. A run that comes to nothing is
        // dropped at once, which lets the runs on either side of it meet.
        let (mut kept, mut starts): (Vec<Move>, Vec<usize>) = (Vec::new(), Vec::new());
        let mut amounts = Vec::new();
        for &turn in self {
            assert!(turn.fits(size), "a {size} cube has no move {turn}");
            if kept.last().is_none_or(|last| last.axis() != turn.axis()) {
                starts.push(kept.len());
                kept.push(turn);
                amounts = layer_amounts(&[turn], size);
                continue;
            }
            let start = starts[starts.len() - 1];
            merge(&mut kept, start, turn);
            add_amounts(&mut amounts, turn, size);
            if amounts.iter().all(|&amount| amount == 0) {
                kept.truncate(start);
                starts.pop();
                amounts = layer_amounts(&kept[starts.last().copied().unwrap_or(0)..], size);
            }
        }
        kept.chunk_by(|a, b| a.axis() == b.axis())
            .flat_map(|run| shortest_form(run, size))
            .collect()
    }

    /// How often the moves must be repeated until a solved cube looks exactly as it did.
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the size.
    pub fn order(&self, size: Size) -> u64 {
        period(&sticker_cycles(self, size))
    }

    /// How often the moves must be repeated until a solved cube is solved again, any way up. This
    /// divides [`Moves::order`].
    ///
    /// # Panics
    /// If a move does not [fit](Move::fits) the size.
    pub fn order_any_way_up(&self, size: Size) -> u64 {
        let cycles = sticker_cycles(self, size);
        let solved_after = |repeats: u64| {
            let mut stickers = vec![Face::U; size.stickers()];
            for cycle in &cycles {
                for (at, &(place, _)) in cycle.iter().enumerate() {
                    stickers[place] =
                        cycle[((at as u64 + repeats) % cycle.len() as u64) as usize].1;
                }
            }
            Cube::from_stickers(size, stickers).is_solved()
        };
        // The cube is then turned as a whole, and no such turn needs more than four repeats to come home.
        let order = period(&cycles);
        let parts = [4, 3, 2]
            .into_iter()
            .filter(|&parts| order.is_multiple_of(parts));
        parts
            .map(|parts| order / parts)
            .find(|&repeats| solved_after(repeats))
            .unwrap_or(order)
    }
}

/// Adds a move to the run that begins at `start`, joining it to a turn of the same layers.
fn merge(kept: &mut Vec<Move>, start: usize, turn: Move) {
    let same_layers = |other: &Move| (other.face(), other.layers()) == (turn.face(), turn.layers());
    let Some(at) = kept[start..]
        .iter()
        .position(same_layers)
        .map(|at| start + at)
    else {
        return kept.push(turn);
    };
    match Move::new(
        turn.face(),
        turn.layers(),
        (kept[at].turns() + turn.turns()).into(),
    ) {
        Some(joined) => kept[at] = joined,
        None => drop(kept.remove(at)),
    }
}

/// The quarter turns that a run on one axis gives each layer, as seen from U, R or F.
fn layer_amounts(run: &[Move], size: Size) -> Vec<u8> {
    let mut amounts = vec![0; size.get()];
    run.iter()
        .for_each(|&turn| add_amounts(&mut amounts, turn, size));
    amounts
}

fn add_amounts(amounts: &mut [u8], turn: Move, size: Size) {
    let near = turn.face() == Face::ALL[turn.axis()];
    for depth in turn.depths(size) {
        let (layer, turns) = if near {
            (depth - 1, turn.turns())
        } else {
            (size.get() - depth, 4 - turn.turns())
        };
        amounts[layer] = (amounts[layer] + turns) % 4;
    }
}

/// The run as it is, unless its effect can be written in fewer moves.
fn shortest_form(run: &[Move], size: Size) -> Vec<Move> {
    let mut best = run.to_vec();
    if run.len() == 1 {
        return best;
    }
    let face = Face::ALL[run[0].axis()];
    let n = size.get();
    let amounts = layer_amounts(run, size);
    // Taking a rotation out leaves some layers still; each block between those is then written alone.
    for rotation in 0..4 {
        let rest: Vec<i32> = amounts
            .iter()
            .map(|&amount| (i32::from(amount) - rotation).rem_euclid(4))
            .collect();
        let mut form = Vec::new();
        let mut first = 1;
        for block in rest.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
            let last = first + block.len() - 1;
            for (depth, &amount) in (first..).zip(block) {
                let beside = |other: usize| {
                    other
                        .checked_sub(first)
                        .and_then(|at| block.get(at))
                        .copied()
                        .unwrap_or(0)
                };
                form.extend(if first == 1 {
                    Move::of_depths(face, 1..=depth, amount - beside(depth + 1), size)
                } else if last == n {
                    Move::of_depths(face, depth..=n, amount - beside(depth - 1), size)
                } else {
                    inner_layer(face, depth, amount, size)
                });
            }
            first = last + 1;
        }
        form.extend(Move::new(face, Layers::All, rotation));
        if form.len() < best.len() {
            best = form;
        }
    }
    best
}

/// One inner layer, named from the nearer face.
fn inner_layer(face: Face, depth: usize, quarters: i32, size: Size) -> Option<Move> {
    let from_far_side = size.get() + 1 - depth;
    match depth.cmp(&from_far_side) {
        std::cmp::Ordering::Less => Move::new(face, Layers::Inner(depth as u8), quarters),
        std::cmp::Ordering::Equal => Move::new(face, Layers::Middle, quarters),
        std::cmp::Ordering::Greater => Move::new(
            face.opposite(),
            Layers::Inner(from_far_side as u8),
            -quarters,
        ),
    }
}

/// The cycles in which the moves carry the stickers, as places with their colours when solved.
fn sticker_cycles(moves: &[Move], size: Size) -> Vec<Vec<(usize, Face)>> {
    let mut source: Vec<u16> = (0..size.stickers() as u16).collect();
    permute(size, &mut source, moves);
    let mut seen = vec![false; source.len()];
    let cycle_from = |mut place: usize| {
        let mut cycle = Vec::new();
        while !std::mem::replace(&mut seen[place], true) {
            cycle.push((place, size.place(place).0));
            place = source[place].into();
        }
        (!cycle.is_empty()).then_some(cycle)
    };
    (0..size.stickers()).filter_map(cycle_from).collect()
}

/// Centres of one colour look alike, so a cycle can look the same before its stickers are home.
/// No cycle is longer than 24, so the answer divides lcm(1..=24) and fits easily.
fn period(cycles: &[Vec<(usize, Face)>]) -> u64 {
    cycles.iter().fold(1, |order, cycle| {
        let repeats = |shift: &usize| {
            (0..cycle.len()).all(|at| cycle[at].1 == cycle[(at + shift) % cycle.len()].1)
        };
        let period = (1..cycle.len()).find(repeats).unwrap_or(cycle.len()) as u64;
        (1..=period)
            .map(|factor| order * factor)
            .find(|multiple| multiple % period == 0)
            .unwrap_or(order)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Notation;
    use crate::model::random::SeededRandom;

    fn read(layers: usize, text: &str) -> (Moves, Size) {
        let size = Size::new(layers).unwrap();
        (
            Moves::parse(text, &Notation::new(size)).unwrap().value,
            size,
        )
    }

    /// Few faces and shallow layers, so that much cancels.
    fn random_moves(size: Size, length: usize, rng: &mut SeededRandom) -> Moves {
        let mut turn = || {
            let depth = 1 + rng.below(size.get().min(3)) as u8;
            let layers = [
                Layers::Outer(depth),
                Layers::Inner(depth),
                Layers::Middle,
                Layers::All,
            ][rng.below(4)];
            Move::new(
                [Face::R, Face::L, Face::R, Face::U][rng.below(4)],
                layers,
                rng.below(4) as i32,
            )
        };
        std::iter::repeat_with(&mut turn)
            .flatten()
            .filter(|turn| turn.fits(size))
            .take(length)
            .collect()
    }

    #[test]
    fn moves_cancel_and_merge_across_their_axis() {
        for (layers, typed, simple) in [
            (3, "R L R2 La", "R'"),
            (3, "F R U U' R' F", "F2"),
            (3, "R M'", "Rw"),
            (3, "U R M' L' x' U", "U2"),
            (3, "R U R' U'", "R U R' U'"),
            (5, "3Rw Rw'", "M'"),
        ] {
            let (moves, size) = read(layers, typed);
            assert_eq!(moves.simplified(size).to_string(), simple, "{typed}");
        }
    }

    #[test]
    fn simplifying_keeps_the_effect_and_inverting_undoes_it() {
        for index in 0..1200 {
            let size = Size::new(2 + index as usize % 6).unwrap();
            let moves = random_moves(size, 14, &mut SeededRandom::new(6, index));
            let simple = moves.simplified(size);
            let mut cube = Cube::after(size, &moves);
            assert_eq!(Cube::after(size, &simple), cube, "{moves}");
            assert!(
                simple.len() <= moves.len() && simple.simplified(size) == simple,
                "{moves}"
            );
            cube.apply(&moves.inverse());
            assert_eq!(cube, Cube::solved(size));
        }
    }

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
