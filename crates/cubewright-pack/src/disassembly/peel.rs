//! Taking off, one at a time, the pieces that have a free straight path. This needs no table of
//! pairs, so it serves any number of pieces, and it chooses the order that a builder would reverse.

use std::cmp::Reverse;
use std::collections::BTreeSet;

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
    /// All pieces, the highest and nearest last. A piece's *rank* is its position here.
    order: Vec<usize>,
    /// The ranks of the pieces still there, except those that are known to be blocked.
    candidates: BTreeSet<usize>,
    /// For each piece, the ranks of those that become candidates again when it goes.
    waiting: Vec<Vec<usize>>,
    gone: Vec<bool>,
    /// A piece that was in the way at the last look; no need to look again while it is there.
    blockers: Vec<[Option<usize>; 6]>,
    /// The height of the table.
    floor: i32,
    extent: Extent,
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
        let extent = Extent::new(pieces.iter().flatten().copied());
        let mut order: Vec<_> = (0..pieces.len()).collect();
        order.sort_by_cached_key(|&piece| {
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
            candidates: (0..pieces.len()).collect(),
            waiting: vec![Vec::new(); pieces.len()],
            pieces,
            owners,
            order,
            gone,
            blockers,
            floor: extent.low.z,
            extent,
            choosy,
        }
    }

    /// Removes a piece and returns it with its way out. A piece that outweighs all the others
    /// together, such as a box, is never taken: the others come out of it.
    pub fn take(&mut self) -> Option<(usize, Direction)> {
        let mut best: Option<(Drawbacks, usize, Direction)> = None;
        let mut compared = 0;
        let mut end = self.order.len();
        while let Some(&rank) = self.candidates.range(..end).next_back() {
            end = rank;
            let piece = self.order[rank];
            if 2 * self.pieces[piece].len() > self.owners.len() {
                continue;
            }
            let Some(awkwardness) = HANDY_DIRECTIONS
                .iter()
                .position(|&way| self.is_free(piece, way))
            else {
                self.set_aside(rank);
                continue;
            };
            let drawbacks = if self.choosy {
                self.drawbacks(piece, awkwardness)
            } else {
                Drawbacks::default()
            };
            if best.is_none_or(|(least, ..)| drawbacks < least) {
                best = Some((drawbacks, rank, HANDY_DIRECTIONS[awkwardness]));
            }
            compared += 1;
            if drawbacks == Drawbacks::default() || compared == SHORTLIST {
                break;
            }
        }
        let (_, rank, direction) = best?;
        let piece = self.order[rank];
        self.candidates.remove(&rank);
        self.gone[piece] = true;
        for &cell in &self.pieces[piece] {
            self.owners.remove(&cell);
            self.extent.remove(cell);
        }
        for rank in std::mem::take(&mut self.waiting[piece]) {
            if !self.gone[self.order[rank]] {
                self.candidates.insert(rank);
            }
        }
        Some((piece, direction))
    }

    /// A piece that is blocked on all sides is not looked at again until one of its blockers goes.
    fn set_aside(&mut self, rank: usize) {
        self.candidates.remove(&rank);
        for blocker in self.blockers[self.order[rank]].into_iter().flatten() {
            self.waiting[blocker].push(rank);
        }
    }

    /// The owner of the first filled cell on a straight way out.
    fn first_met(&self, way: impl Iterator<Item = Cell>) -> Option<usize> {
        way.take_while(|&cell| self.extent.contains(cell))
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
        let mut met = self.pieces[piece]
            .iter()
            .filter_map(|&cell| self.first_met(way(cell)));
        let blocker = met.find(|&other| other != piece);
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
                .any(|&cell| cell.z == self.floor || bears(cell - UP))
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

/// The box around the cells that are still there. It shrinks, so that no way out is followed
/// through the emptied space.
struct Extent {
    low: Cell,
    high: Cell,
    /// The cells in each plane, by its axis and its coordinate.
    counts: FxHashMap<(usize, i32), usize>,
}

impl Extent {
    fn new(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let (low, high) = Cell::bounds(cells.clone()).unwrap_or_default();
        let mut counts = FxHashMap::default();
        for cell in cells {
            for axis in 0..3 {
                *counts.entry((axis, cell[axis])).or_default() += 1;
            }
        }
        Self { low, high, counts }
    }

    fn contains(&self, cell: Cell) -> bool {
        (0..3).all(|axis| (self.low[axis]..=self.high[axis]).contains(&cell[axis]))
    }

    fn remove(&mut self, cell: Cell) {
        for axis in 0..3 {
            self.counts
                .entry((axis, cell[axis]))
                .and_modify(|count| *count -= 1);
            let is_empty = |at: i32| self.counts.get(&(axis, at)).is_none_or(|&count| count == 0);
            while self.low[axis] < self.high[axis] && is_empty(self.high[axis]) {
                self.high[axis] -= 1;
            }
            while self.low[axis] < self.high[axis] && is_empty(self.low[axis]) {
                self.low[axis] += 1;
            }
        }
    }
}
