//! Bernard Legrand's conventions for six pieces on one cube, as a layer over the search.
//!
//! The search finds each cube once, with piece 1 on face A. Legrand counts rows of numbers, and a
//! cube has several when two pieces are alike or one is symmetric.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::model::{Orientation, Piece, Puzzle, Row, Solution, Tile};
use crate::search::{Count, PinnedCubes, Pool, Variant};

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
    /// For each variant, the entries of pieces 2 to 6 that look like it, as bits.
    entries: Vec<u64>,
}

impl<'a> Cubes<'a> {
    pub(crate) fn find(puzzle: &'a Puzzle) -> Self {
        let pool = Pool::new(puzzle.pieces(), puzzle.flips());
        let looks: [Piece; 48] = std::array::from_fn(|entry| {
            puzzle.pieces()[entry / 8].oriented(Orientation::from_index(entry))
        });
        let entries = (0..pool.first_variant(pool.kinds.len())).map(|variant| {
            let look = pool.look(variant);
            let copies = pool.kinds[pool.kind_of(variant)]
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
        cube: &[Variant; 6],
        mut row: [Entry; 6],
        face: usize,
        each: &mut impl FnMut([Entry; 6]),
    ) {
        let Some(&variant) = cube.get(face) else {
            return each(row);
        };
        let used: u64 = row[..face]
            .iter()
            .map(|entry| 0xff << (entry / 8 * 8))
            .sum();
        let mut entries = self.entries[variant as usize] & !used;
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
            let count = self.found.cubes.len();
            return ((0..count as u32).collect(), count);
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
        for cube in &self.found.cubes {
            self.rows(cube, [0; 6], 1, &mut |_| total += 1);
        }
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
        keep_symmetric: bool,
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
        for &(row, class) in rows.iter().filter(|_| !keep_symmetric) {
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
            if is_lowest || keep_symmetric {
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
        let faces = self.puzzle.surface().faces();
        let tile = |(place, (piece, orientation)): (usize, (usize, Orientation))| Tile {
            piece,
            orientation,
            look: self.looks[usize::from(row[place])],
            face: faces[place],
        };
        unpack(row).into_iter().enumerate().map(tile).collect()
    }
}
