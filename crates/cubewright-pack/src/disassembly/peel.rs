//! Taking off, one at a time, the pieces that have a free straight path. This needs no table of
//! pairs, so it serves any number of pieces, and it chooses the order that a builder would reverse.

use std::cmp::Reverse;

use cubewright_voxel::Cell;
use rustc_hash::FxHashMap;

use super::contact::Direction;
use super::slides::HANDY_DIRECTIONS;

const UP: Cell = Cell::new(0, 0, 1);
/// Lines of sight are followed in units of so many to a cell, by this step towards the builder.
const FINE: i32 = 20;
const TO_VIEWER: Cell = Cell::new(3, -5, 3);
/// The faces of a cell that the builder looks at.
const NEAR_FACES: [Cell; 3] = [Cell::new(1, 0, 0), Cell::new(0, -1, 0), UP];
/// Shares of a piece that are hidden count as equal within one part in so many.
const HIDDEN_GRADES: usize = 5;
/// The most free pieces that are compared for one step.
const SHORTLIST: usize = 32;

/// What is wrong with putting a piece in at this step, the worst first. The default is nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    /// It would have to come through the table.
    from_below: bool,
    /// Pieces that would hang in the air until this one is in.
    hanging: usize,
    /// How much of it is behind other pieces, from 0 to [`HIDDEN_GRADES`].
    hidden: usize,
    /// The place of its direction in [`HANDY_DIRECTIONS`].
    awkwardness: usize,
}

pub(super) struct Peeler {
    pieces: Vec<Vec<Cell>>,
    /// Only cells of pieces that are still there.
    owners: FxHashMap<Cell, usize>,
    /// The pieces still there, the highest and nearest last.
    left: Vec<usize>,
    gone: Vec<bool>,
    /// A piece that was in the way at the last look; no need to look again while it is there.
    blockers: Vec<[Option<usize>; 6]>,
    low: Cell,
    high: Cell,
    choosy: bool,
}

impl Peeler {
    /// Unless `choosy`, the first free piece is taken.
    pub fn new(pieces: Vec<Vec<Cell>>, choosy: bool) -> Self {
        let owned = pieces
            .iter()
            .enumerate()
            .flat_map(|(piece, cells)| cells.iter().map(move |&cell| (cell, piece)));
        let owners: FxHashMap<_, _> = owned.collect();
        let (low, high) = Cell::bounds(owners.keys().copied()).unwrap_or_default();
        let mut left: Vec<_> = (0..pieces.len()).collect();
        left.sort_by_cached_key(|&piece| {
            let (low, high) = Cell::bounds(pieces[piece].iter().copied()).unwrap_or_default();
            (
                low.z,
                high.z,
                (low + high).x - (low + high).y,
                Reverse(low.y),
            )
        });
        let gone = vec![false; pieces.len()];
        let blockers = vec![[None; 6]; pieces.len()];
        Self {
            pieces,
            owners,
            left,
            gone,
            blockers,
            low,
            high,
            choosy,
        }
    }

    /// Removes a piece and returns it with its way out. A piece that outweighs all the others
    /// together, such as a box, is never taken: the others come out of it.
    pub fn take(&mut self) -> Option<(usize, Direction)> {
        let mut best: Option<(Drawbacks, usize, Direction)> = None;
        let mut compared = 0;
        for place in (0..self.left.len()).rev() {
            let piece = self.left[place];
            if 2 * self.pieces[piece].len() > self.owners.len() {
                continue;
            }
            let Some(awkwardness) = HANDY_DIRECTIONS
                .iter()
                .position(|&way| self.is_free(piece, way))
            else {
                continue;
            };
            let drawbacks = if self.choosy {
                self.drawbacks(piece, awkwardness)
            } else {
                Drawbacks::default()
            };
            if best.is_none_or(|(least, ..)| drawbacks < least) {
                best = Some((drawbacks, place, HANDY_DIRECTIONS[awkwardness]));
            }
            compared += 1;
            if drawbacks == Drawbacks::default() || compared == SHORTLIST {
                break;
            }
        }
        let (_, place, direction) = best?;
        let piece = self.left.remove(place);
        self.gone[piece] = true;
        for cell in &self.pieces[piece] {
            self.owners.remove(cell);
        }
        Some((piece, direction))
    }

    /// The owner of the first filled cell on a straight way out.
    fn first_met(&self, way: impl Iterator<Item = Cell>) -> Option<usize> {
        let inside = |cell: &Cell| {
            (0..3).all(|axis| (self.low[axis]..=self.high[axis]).contains(&cell[axis]))
        };
        way.take_while(inside)
            .find_map(|cell| self.owners.get(&cell).copied())
    }

    /// Of the faces of a piece that would be seen if it were alone, the share that others hide.
    fn hidden(&self, piece: usize) -> usize {
        let mut hidden = 0;
        let mut faces = 0;
        for (&cell, face) in self.pieces[piece]
            .iter()
            .flat_map(|cell| NEAR_FACES.map(|face| (cell, face)))
        {
            let middle = (Cell::new(1, 1, 1) + face) * (FINE / 2);
            let coarse =
                |fine: Cell| Cell::from(<[i32; 3]>::from(fine).map(|along| along.div_euclid(FINE)));
            let met = self.first_met((1..).map(|count| cell + coarse(middle + TO_VIEWER * count)));
            if met != Some(piece) {
                faces += 1;
                hidden += usize::from(met.is_some());
            }
        }
        HIDDEN_GRADES * hidden / faces.max(1)
    }

    fn is_free(&mut self, piece: usize, direction: Direction) -> bool {
        if self.blockers[piece][direction].is_some_and(|blocker| !self.gone[blocker]) {
            return false;
        }
        let way = |cell: Cell| (1..).map(move |count| cell + Cell::STEPS[direction] * count);
        let met = self.pieces[piece]
            .iter()
            .filter_map(|&cell| self.first_met(way(cell)));
        let blocker = { met }.find(|&other| other != piece);
        self.blockers[piece][direction] = blocker;
        blocker.is_none()
    }

    fn drawbacks(&self, piece: usize, awkwardness: usize) -> Drawbacks {
        let cells = &self.pieces[piece];
        let mut carried: Vec<_> = cells
            .iter()
            .filter_map(|&cell| self.owners.get(&(cell + UP)).copied())
            .collect();
        carried.sort_unstable();
        carried.dedup();
        let rests_elsewhere = |other: usize| {
            let bears = |cell: Cell| {
                self.owners
                    .get(&cell)
                    .is_some_and(|&below| below != other && below != piece)
            };
            self.pieces[other]
                .iter()
                .any(|&cell| cell.z == self.low.z || bears(cell - UP))
        };
        Drawbacks {
            from_below: Cell::STEPS[HANDY_DIRECTIONS[awkwardness]] == -UP,
            hanging: carried
                .into_iter()
                .filter(|&other| other != piece && !rests_elsewhere(other))
                .count(),
            hidden: self.hidden(piece),
            awkwardness,
        }
    }
}
