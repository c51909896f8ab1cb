//! Bernard Legrand's conventions for six pieces on one cube, as a layer over the search.
//!
//! The search finds each cube once, with piece 1 on face A. Legrand counts rows of numbers, and a
//! cube has several when two pieces are alike or one is symmetric.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::piece::{Orientation, Piece, mate};
use crate::puzzle::{Count, Listing, Puzzle};
use crate::search::{Lie, PinnedCubes, Pool};
use crate::solution::{Row, Solution, Tile};
use crate::surface::Surface;

/// How many of a class's other rows a solution names.
const OTHER_ROWS_NAMED: usize = 7;

/// A piece and an orientation in a byte that sorts as they do.
type Entry = u8;

fn unpack(row: [Entry; 6]) -> Row {
    row.map(|entry| {
        (
            usize::from(entry / 8),
            Orientation::from_index(usize::from(entry)),
        )
    })
}

/// Whether no other piece, and no other way of laying this one, looks like the first piece as given.
pub(crate) fn is_first_like_no_other(pieces: &[Piece]) -> bool {
    let looks = pieces
        .iter()
        .flat_map(|piece| Orientation::all(true).map(|way| piece.oriented(way)));
    looks.skip(1).all(|look| look != pieces[0])
}

/// The solutions of six pieces on one cube.
pub(crate) struct Cubes<'a> {
    puzzle: &'a Puzzle,
    pool: Pool,
    found: PinnedCubes,
    /// How each entry looks.
    looks: [Piece; 48],
    /// For each lie, the entries of pieces 2 to 6 that look like it, as bits.
    entries: Vec<u64>,
}

impl<'a> Cubes<'a> {
    pub(crate) fn find(puzzle: &'a Puzzle) -> Self {
        let pool = Pool::new(puzzle.pieces(), puzzle.flips());
        let looks: [Piece; 48] = std::array::from_fn(|entry| {
            puzzle.pieces()[entry / 8].oriented(Orientation::from_index(entry))
        });
        let entries = (0..pool.first_lie(pool.kinds.len())).map(|lie| {
            let look = pool.look(lie);
            let copies = pool.kinds[pool.kind_of(lie)]
                .pieces
                .iter()
                .filter(|&&piece| piece > 0);
            let entries = copies.flat_map(|piece| {
                Orientation::all(pool.flips).map(move |way| 8 * piece + way.index())
            });
            entries
                .filter(|&entry| looks[entry] == look)
                .map(|entry| 1 << entry)
                .sum()
        });
        Self {
            puzzle,
            looks,
            entries: entries.collect(),
            found: PinnedCubes::find(&pool),
            pool,
        }
    }

    /// Calls `each` with every row of a cube that continues the first `face` entries of `row`.
    fn rows(
        &self,
        cube: &[Lie; 6],
        mut row: [Entry; 6],
        face: usize,
        each: &mut impl FnMut([Entry; 6]),
    ) {
        let Some(&lie) = cube.get(face) else {
            return each(row);
        };
        let used: u64 = row[..face]
            .iter()
            .map(|entry| 0xff << (entry / 8 * 8))
            .sum();
        let mut entries = self.entries[lie as usize] & !used;
        while entries != 0 {
            row[face] = entries.trailing_zeros() as Entry;
            entries &= entries - 1;
            self.rows(cube, row, face + 1, each);
        }
    }

    /// For each cube the number of its class, and the number of classes.
    fn classes(&self) -> (Vec<u32>, usize) {
        // Then only the identity keeps the first piece where it is pinned.
        if is_first_like_no_other(self.puzzle.pieces()) {
            return (
                (0..self.found.cubes.len() as u32).collect(),
                self.found.cubes.len(),
            );
        }
        let mut numbers = FxHashMap::default();
        let classes = self.found.classes(&self.pool).into_iter().map(|name| {
            let next = numbers.len() as u32;
            *numbers.entry(name).or_insert(next)
        });
        (classes.collect(), numbers.len())
    }

    pub(crate) fn count(&self) -> Count {
        let mut total = 0;
        self.found
            .cubes
            .iter()
            .for_each(|cube| self.rows(cube, [0; 6], 1, &mut |_| total += 1));
        Count {
            distinct: self.classes().1 as u64,
            total,
            complete: true,
            nodes: self.found.nodes,
            stopped: None,
        }
    }

    /// Lists rows in ascending order: all of them, or the lowest of each class.
    pub(crate) fn list(
        &self,
        listing: &Listing,
        mut on_solution: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Count {
        let (classes, class_count) = self.classes();
        let mut rows = Vec::with_capacity(2 * classes.len());
        for (cube, &class) in self.found.cubes.iter().zip(&classes) {
            self.rows(cube, [0; 6], 1, &mut |row| rows.push((row, class)));
        }
        rows.sort_unstable_by_key(|&([a, b, c, d, e, f], _)| {
            u64::from_be_bytes([a, b, c, d, e, f, 0, 0])
        });

        let mut others: Vec<(u64, Vec<Row>)> = vec![(0, Vec::new()); class_count];
        for &(row, class) in rows.iter().filter(|_| !listing.keep_symmetric) {
            let (size, named) = &mut others[class as usize];
            if *size > 0 && named.len() < OTHER_ROWS_NAMED {
                named.push(unpack(row));
            }
            *size += 1;
        }

        let mut count = Count {
            nodes: self.found.nodes,
            ..Count::default()
        };
        let mut is_listed = vec![false; class_count];
        for &(row, class) in &rows {
            let is_lowest = !std::mem::replace(&mut is_listed[class as usize], true);
            if is_lowest || listing.keep_symmetric {
                let (size, other_rows) = std::mem::take(&mut others[class as usize]);
                let solution = Solution {
                    tiles: self.tiles(row),
                    class_size: size.max(1),
                    other_rows,
                };
                count.distinct += u64::from(is_lowest);
                count.total += solution.class_size;
                if on_solution(solution).is_break() {
                    break;
                }
            }
        }
        Count {
            complete: count.total == rows.len() as u64,
            ..count
        }
    }

    fn tiles(&self, row: [Entry; 6]) -> Vec<Tile> {
        let places = unpack(row)
            .into_iter()
            .zip(row)
            .zip(self.puzzle.surface().faces());
        places
            .map(|(((piece, orientation), entry), &face)| Tile {
                piece,
                orientation,
                look: self.looks[usize::from(entry)],
                face,
            })
            .collect()
    }
}

/// The partial cubes that Legrand's method meets. It fills A to F in order, and tests each edge and
/// corner only when all its faces are there, which is later than the search does.
pub(crate) struct PartialCubes {
    /// How many pass after each face, the first included.
    pub survivors: [u64; 6],
    /// How many of those lead to no solution.
    pub dead_ends: u64,
}

impl PartialCubes {
    pub(crate) fn count(pieces: &[Piece], flips: bool) -> Self {
        let looks: Vec<Vec<Piece>> = pieces
            .iter()
            .map(|piece| {
                Orientation::all(flips)
                    .map(|way| piece.oriented(way))
                    .collect()
            })
            .collect();
        let mut tally = Self {
            survivors: [0; 6],
            dead_ends: 0,
        };
        tally.visit(&Surface::cube(), &looks, &mut vec![pieces[0]], 1);
        tally
    }

    /// Counts a partial cube that has passed, and those after it. Returns whether any is complete.
    fn visit(
        &mut self,
        cube: &Surface,
        looks: &[Vec<Piece>],
        placed: &mut Vec<Piece>,
        used: u8,
    ) -> bool {
        self.survivors[placed.len() - 1] += 1;
        let mut is_alive = placed.len() == 6;
        for piece in (0..6).filter(|piece| used >> piece & 1 == 0) {
            for &look in &looks[piece] {
                placed.push(look);
                if last_face_passes(cube, placed) {
                    is_alive |= self.visit(cube, looks, placed, used | 1 << piece);
                }
                placed.pop();
            }
        }
        self.dead_ends += u64::from(!is_alive);
        is_alive
    }
}

fn last_face_passes(cube: &Surface, placed: &[Piece]) -> bool {
    let last = placed.len() - 1;
    let is_open = |members: &[(usize, usize)]| members.iter().any(|&(face, _)| face > last);
    let edge = |(face, side): (usize, usize)| placed[face].edge(side);
    let corner = |&(face, side): &(usize, usize)| placed[face].corners() >> side & 1;
    (0..4).all(|side| {
        let pair = cube.edges().at(last, side);
        let three = cube.corners().at(last, side);
        (is_open(pair) || edge(pair[0]) == mate(edge(pair[1]), placed[0].size()))
            && (is_open(three) || three.iter().map(corner).sum::<u8>() == 1)
    })
}
