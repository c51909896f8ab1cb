//! Works out the colours that blank stickers can have, from the rest of the cube.
//!
//! For each colour scheme, the places are filled with pieces one by one. All that matters of the
//! places behind is which pieces they took, how far those are turned in sum, and the parity of their
//! order, so each such state is explored once, and even a blank cube takes few steps.

use crate::model::pieces::{Places, corners, edges};
use crate::{Face, FaceOrder, Size};

/// Shares no factor with the 720 schemes, so it visits them all. Schemes this far apart differ in
/// most centres, which soon shows that a nearly blank cube is open everywhere, and ends the search.
const STRIDE: usize = 343;

pub(super) fn possible_colours(size: Size, colours: &[Option<Face>]) -> Vec<u8> {
    let mut possible = vec![0_u8; colours.len()];
    let orders: Vec<FaceOrder> = FaceOrder::all().collect();
    for step in 0..orders.len() {
        let order = orders[step * STRIDE % orders.len()];
        // The colours that belong on U, R, F, D, L and B.
        let scheme = order.faces();
        let centres = Face::ALL.map(|face| Some((size.centre(face)?, scheme[face as usize])));
        let centres = centres.into_iter().flatten();
        if !centres
            .clone()
            .all(|(at, colour)| allows(colours[at], colour))
        {
            continue;
        }
        for is_odd in [false, true] {
            let mut found = vec![0_u8; colours.len()];
            let fits = Filling::run(corners(size), colours, scheme, is_odd, &mut found)
                && (size == Size::TWO
                    || Filling::run(edges(), colours, scheme, is_odd, &mut found));
            if !fits {
                continue;
            }
            for (at, colour) in centres.clone() {
                found[at] = 1 << colour as u8;
            }
            for (all, more) in possible.iter_mut().zip(found) {
                *all |= more;
            }
        }
        let is_open = |(colour, possible): (&Option<Face>, &u8)| {
            colour.is_some() || possible.count_ones() > 1
        };
        if colours.iter().zip(&possible).all(is_open) {
            break;
        }
    }
    possible
}

fn allows(typed: Option<Face>, colour: Face) -> bool {
    typed.is_none_or(|typed| typed == colour)
}

/// A piece that agrees with what a place shows.
struct Choice<const N: usize> {
    piece: usize,
    turn: usize,
    colours: [Face; N],
}

/// The ways to fill the places of one kind of piece.
struct Filling<'a, const N: usize> {
    places: &'a Places<N>,
    choices: &'a [Vec<Choice<N>>],
    /// For each state that has been explored, whether it can be completed.
    explored: Vec<Option<bool>>,
    possible: &'a mut [u8],
}

impl<const N: usize> Filling<'_, N> {
    /// Whether the places can be filled in an order of this parity. Marks the colours of every way.
    fn run(
        places: &Places<N>,
        colours: &[Option<Face>],
        scheme: [Face; 6],
        is_odd: bool,
        possible: &mut [u8],
    ) -> bool {
        let mut choices = Vec::new();
        for stickers in &places.stickers {
            let mut here = Vec::new();
            for (piece, faces) in places.faces.iter().enumerate() {
                for turn in 0..N {
                    let shown: [Face; N] =
                        std::array::from_fn(|side| scheme[faces[(side + N - turn) % N] as usize]);
                    if stickers
                        .iter()
                        .zip(shown)
                        .all(|(&at, colour)| allows(colours[at], colour))
                    {
                        here.push(Choice {
                            piece,
                            turn,
                            colours: shown,
                        });
                    }
                }
            }
            if here.is_empty() {
                return false;
            }
            choices.push(here);
        }
        let mut filling = Filling {
            places,
            choices: &choices,
            explored: vec![None; (2 * N) << choices.len()],
            possible,
        };
        filling.can_complete(0, 0, is_odd)
    }

    /// `used` has a bit for each piece in the places so far, and `is_odd` is the parity left to make.
    fn can_complete(&mut self, used: usize, turns: usize, is_odd: bool) -> bool {
        let place = used.count_ones() as usize;
        let Some(choices) = self.choices.get(place) else {
            return turns == 0 && !is_odd;
        };
        let state = (used * N + turns) * 2 + usize::from(is_odd);
        if let Some(known) = self.explored[state] {
            return known;
        }
        let mut can_complete = false;
        for choice in choices
            .iter()
            .filter(|choice| used >> choice.piece & 1 == 0)
        {
            let inversions = (used >> choice.piece).count_ones();
            let used = used | 1 << choice.piece;
            if self.can_complete(
                used,
                (turns + choice.turn) % N,
                is_odd ^ (inversions % 2 == 1),
            ) {
                can_complete = true;
                for (&at, colour) in self.places.stickers[place].iter().zip(choice.colours) {
                    self.possible[at] |= 1 << colour as u8;
                }
            }
        }
        self.explored[state] = Some(can_complete);
        can_complete
    }
}
