//! One position of some pieces, with the graphs of which piece is in the way of which.

use cubewright_control::{Control, Stopped};
use cubewright_voxel::Cell;

use super::contact::{Body, Contact, Contacts, Direction};
use super::set::Set;

/// Keeps its graphs up to date as pieces move, looking only at the pairs that have changed.
#[derive(Default)]
pub(super) struct Board<const WORDS: usize> {
    bodies: Vec<Body>,
    /// The contact of `first` with `second` is at `first * len + second`, for `first < second`.
    contacts: Vec<Contact>,
    /// For each piece and each bit of [`Contact::flags`], the pieces with which it has that bit.
    graphs: Vec<[Set<WORDS>; 12]>,
    /// Moves that [`Board::settle`] has yet to carry out.
    shifts: Vec<Cell>,
}

impl<const WORDS: usize> Board<WORDS> {
    /// The bytes that a board of `pieces` takes.
    pub fn bytes(pieces: usize) -> u64 {
        pieces as u64 * (pieces * size_of::<Contact>() + size_of::<[Set<WORDS>; 12]>()) as u64
    }

    pub fn load(
        &mut self,
        bodies: &[Body],
        contacts: &mut Contacts,
        control: &Control,
    ) -> Result<(), Stopped> {
        let len = bodies.len();
        self.bodies.clear();
        self.bodies.extend(bodies);
        refill(&mut self.contacts, len * len, Contact::NONE);
        refill(&mut self.graphs, len, [Set::EMPTY; 12]);
        refill(&mut self.shifts, len, Cell::ORIGIN);
        for first in 0..len {
            Self::check_if_large(control)?;
            for second in first + 1..len {
                self.update(first, second, contacts);
            }
        }
        Ok(())
    }

    /// With many pieces, even one piece's look at all the others takes long enough to ask after it.
    #[inline]
    pub fn check_if_large(control: &Control) -> Result<(), Stopped> {
        if WORDS > 1 { control.check() } else { Ok(()) }
    }

    pub fn all(&self) -> Set<WORDS> {
        Set::below(self.bodies.len())
    }

    /// Notes a move. The graphs follow at the next [`Board::settle`].
    pub fn shift(&mut self, pieces: Set<WORDS>, by: Cell) {
        for piece in pieces.iter() {
            self.shifts[piece] = self.shifts[piece] + by;
        }
    }

    pub fn settle(&mut self, contacts: &mut Contacts) {
        let mut moved = Set::<WORDS>::EMPTY;
        for (piece, (body, &shift)) in self.bodies.iter_mut().zip(&self.shifts).enumerate() {
            if shift != Cell::ORIGIN {
                body.corner = body.corner + shift;
                moved.toggle(piece);
            }
        }
        let mut others = self.all();
        for piece in moved.iter() {
            others.toggle(piece);
            for other in others.iter() {
                if self.shifts[other] != self.shifts[piece] {
                    self.update(piece.min(other), piece.max(other), contacts);
                }
            }
        }
        self.shifts.fill(Cell::ORIGIN);
    }

    #[inline]
    fn update(&mut self, first: usize, second: usize, contacts: &mut Contacts) {
        let contact = contacts.between(self.bodies[first], self.bodies[second]);
        let old = std::mem::replace(
            &mut self.contacts[first * self.bodies.len() + second],
            contact,
        );
        let mut changed = old.flags ^ contact.flags;
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            self.graphs[first][bit].toggle(second);
            self.graphs[second][bit ^ 1].toggle(first);
        }
    }

    /// `piece` and all that it pushes when it moves one cell.
    #[inline]
    pub fn pushed(&self, piece: usize, direction: Direction) -> Set<WORDS> {
        self.reach(Set::only(piece), direction)
    }

    /// `pieces` and all that they carry off when they move without end.
    #[inline]
    pub fn swept(&self, pieces: Set<WORDS>, direction: Direction) -> Set<WORDS> {
        self.reach(pieces, Contact::FACING + direction)
    }

    #[inline]
    fn reach(&self, from: Set<WORDS>, graph: usize) -> Set<WORDS> {
        let all = self.all();
        let mut reached = from;
        let mut front = from;
        while front != Set::EMPTY && reached != all {
            let next = front
                .iter()
                .fold(Set::EMPTY, |next, piece| next | self.graphs[piece][graph]);
            front = next - reached;
            reached = reached | next;
        }
        reached
    }

    /// Whether `piece` can leave alone.
    pub fn is_free(&self, piece: usize, direction: Direction) -> bool {
        self.graphs[piece][Contact::FACING + direction] == Set::EMPTY
    }

    /// How far `pieces` can move together before they meet another.
    pub fn room(&self, pieces: Set<WORDS>, direction: Direction) -> u16 {
        let len = self.bodies.len();
        let gap = |piece: usize, other: usize| {
            if piece < other {
                self.contacts[piece * len + other].gaps[direction]
            } else {
                self.contacts[other * len + piece].gaps[direction ^ 1]
            }
        };
        let ahead = |piece: usize| self.graphs[piece][Contact::FACING + direction] - pieces;
        let gaps = pieces
            .iter()
            .flat_map(|piece| ahead(piece).iter().map(move |other| gap(piece, other)));
        gaps.min().unwrap_or(Contact::OPEN)
    }
}

fn refill<T: Clone>(items: &mut Vec<T>, len: usize, value: T) {
    items.clear();
    items.resize(len, value);
}
