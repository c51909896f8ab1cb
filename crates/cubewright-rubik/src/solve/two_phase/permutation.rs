//! What phase 2 sees of a cube: where its pieces are. A turn is one byte shuffle.

use super::filter::SPREAD;
use super::rules::Rules;
use super::turns::{Path, STAY};
use crate::arch::{Bytes, Portable, Simd};
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::model::symmetry::CubeSymmetry;
use crate::solve::boxed::boxed;

const CORNER_ORDERS: usize = 40_320;

/// The piece in each place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Permutation(pub(super) Bytes);

impl Permutation {
    pub(super) const SOLVED_KEY: u64 = 0x3f36_2d24_db92_4900;

    #[inline(always)]
    pub(super) fn of(cube: &CubieCube) -> Self {
        Self(Bytes::new(
            |place| cube.edges[place],
            |place| cube.corners[place],
        ))
    }

    #[inline(always)]
    pub(super) fn then(self, simd: impl Simd, next: Self) -> Self {
        Self(simd.pick(self.0, next.0))
    }

    /// All of a cube in H. Each byte has a corner, an edge of U or D and, in the first four, a slice edge.
    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        let [corners, edges, slice] = self.0.words();
        corners | edges << 3 | (slice & 0x0303_0303) << 6
    }

    #[inline(always)]
    pub(super) fn from_key(key: u64) -> Self {
        let byte = |place: usize| (key >> (8 * place)) as u8;
        let edge = |place| {
            if place < 8 {
                byte(place) >> 3 & 7
            } else {
                8 | byte(place - 8) >> 6
            }
        };
        Self(Bytes::new(edge, |place| byte(place) & 7))
    }
}

/// The hash of a [`Permutation::key`].
#[inline(always)]
pub(super) fn hash(key: u64) -> u64 {
    let high = if cfg!(target_family = "wasm") {
        high_product_by_halves(key, SPREAD)
    } else {
        ((u128::from(key) * u128::from(SPREAD)) >> 64) as u64
    };
    (high ^ key.wrapping_mul(SPREAD)).wrapping_mul(SPREAD)
}

/// The upper 64 bits of a product. WebAssembly would call a function for them, and save every vector around the call.
#[inline(always)]
fn high_product_by_halves(a: u64, b: u64) -> u64 {
    let low = |word: u64| word & 0xffff_ffff;
    let high = |word: u64| word >> 32;
    let first_cross = high(a) * low(b) + high(low(a) * low(b));
    let second_cross = low(a) * high(b) + low(first_cross);
    high(a) * high(b) + high(first_cross) + high(second_cross)
}

pub(super) struct Permutations {
    /// Each turn, and then no turn.
    turns: [Permutation; 32],
    /// The product of every two turns of a [`Path`], by their bits.
    pairs: Box<[Permutation; 1 << (2 * Path::TURN_BITS)]>,
    /// For each symmetry, where it carries each place, and the inverse of that.
    symmetries: [[Permutation; 2]; 16],
    /// What the first four corners, and the last four, add to the rank of their order.
    half_ranks: [Box<[u16; 1 << 12]>; 2],
    /// For each order of the corners, the symmetries that carry it to the chosen one of its class.
    reducers: Vec<u16>,
}

/// The corners in the first four places and in the last four, as twelve bits each.
#[inline(always)]
fn corner_halves(cube: Permutation) -> [usize; 2] {
    let corners = cube.0.words()[0];
    let pairs = (corners | corners >> 5) & 0x003f_003f_003f_003f;
    let halves = pairs | pairs >> 10;
    [
        halves as usize % (1 << 12),
        (halves >> 32) as usize % (1 << 12),
    ]
}

fn carried_by(symmetry: CubeSymmetry) -> Permutation {
    Permutation(Bytes::new(
        |place| symmetry.edge_place(place) as u8,
        |place| symmetry.corner_place(place) as u8,
    ))
}

impl Permutations {
    pub(super) fn new(rules: Rules) -> Self {
        let mut turns = [Permutation::of(&CubieCube::SOLVED); 32];
        for turn in FaceTurn::all() {
            turns[turn.index()] = Permutation::of(turn.cube());
        }
        let mut pairs = boxed();
        for (bits, pair) in pairs.iter_mut().enumerate() {
            let path = Path(bits as u128);
            *pair = turns[path.without_last().last()].then(Portable, turns[path.last()]);
        }
        let symmetries =
            std::array::from_fn(CubeSymmetry::from_index).map(|s| [s, s.inverse()].map(carried_by));

        // Four different corners, sorted by which corners they are.
        let mut halves = vec![Vec::new(); 256];
        let mut first_ranks = boxed();
        let mut last_ranks = boxed();
        let mut count = 0;
        for half in 0..1usize << 12 {
            let corners = [0, 3, 6, 9].map(|shift| (half >> shift & 7) as u8);
            let set = corners.iter().fold(0u8, |set, corner| set | 1 << corner);
            if set.count_ones() == 4 {
                let alike = &mut halves[usize::from(set)];
                first_ranks[half] = 24 * count;
                last_ranks[half] = alike.len() as u16;
                alike.push((half, corners));
                count += 1;
            }
        }

        let half_ranks = [first_ranks, last_ranks];
        let mut this = Self {
            turns,
            pairs,
            symmetries,
            half_ranks,
            reducers: vec![0; CORNER_ORDERS],
        };
        let undone: Vec<_> = rules
            .symmetries()
            .map(|symmetry| (symmetry.index(), symmetry.inverse().index()))
            .collect();
        for (set, firsts) in halves.iter().enumerate() {
            for (&(first, front), &(last, back)) in firsts
                .iter()
                .flat_map(|a| halves[255 - set].iter().map(move |b| (a, b)))
            {
                if this.reducers[this.rank([first, last])] == 0 {
                    let chosen = Permutation(Bytes::new(
                        |_| 0,
                        |place| [front, back][place / 4][place % 4],
                    ));
                    for &(symmetry, inverse) in &undone {
                        let rank = this.rank(corner_halves(this.image(Portable, chosen, inverse)));
                        this.reducers[rank] |= 1 << symmetry;
                    }
                }
            }
        }
        this
    }

    #[inline(always)]
    fn rank(&self, [first, last]: [usize; 2]) -> usize {
        usize::from(self.half_ranks[0][first]) + usize::from(self.half_ranks[1][last])
    }

    /// A turn by its index, or [`STAY`].
    #[inline(always)]
    pub(super) fn turn(&self, turn: usize) -> Permutation {
        debug_assert!(turn <= STAY);
        self.turns[turn % 32]
    }

    /// The product of a [`Path`] of at most two turns.
    #[inline(always)]
    pub(super) fn pair(&self, path: u16) -> Permutation {
        self.pairs[usize::from(path) % self.pairs.len()]
    }

    /// The product of a [`Path`] of at most eight turns.
    #[inline(always)]
    pub(super) fn product(&self, simd: impl Simd, path: u64) -> Permutation {
        let pair = |back: u32| self.pair((path >> (2 * back * Path::TURN_BITS)) as u16);
        pair(3)
            .then(simd, pair(2))
            .then(simd, pair(1).then(simd, pair(0)))
    }

    #[inline(always)]
    pub(super) fn image(&self, simd: impl Simd, cube: Permutation, symmetry: usize) -> Permutation {
        let [carry, undo] = self.symmetries[symmetry % 16];
        carry.then(simd, cube.then(simd, undo))
    }

    #[inline(always)]
    fn reducers(&self, cube: Permutation) -> u16 {
        self.reducers[self.rank(corner_halves(cube))]
    }

    /// The key of an image of `cube` whose corners are in the order chosen for their class.
    #[inline(always)]
    pub(super) fn reduce(&self, simd: impl Simd, cube: Permutation) -> u64 {
        self.image(simd, cube, self.reducers(cube).trailing_zeros() as usize)
            .key()
    }

    /// Every key that [`reduce`](Self::reduce) can give for an image of `cube`. There are several
    /// only where the corners are symmetric.
    #[inline(always)]
    pub(super) fn reductions(&self, simd: impl Simd, cube: Permutation, mut each: impl FnMut(u64)) {
        let mut symmetries = self.reducers(cube);
        while symmetries != 0 {
            each(
                self.image(simd, cube, symmetries.trailing_zeros() as usize)
                    .key(),
            );
            symmetries &= symmetries - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::random_turns;
    use super::*;

    #[test]
    fn products_and_images_agree_with_whole_cubes() {
        let permutations = Permutations::new(Rules::USUAL);
        assert_eq!(
            Permutation::of(&CubieCube::SOLVED).key(),
            Permutation::SOLVED_KEY
        );
        for seed in 0..100 {
            let turns = random_turns(seed, seed as usize % 9, Rules::USUAL.faces);
            let path = turns
                .iter()
                .fold(Path::EMPTY, |path, turn| path.then(turn.index()));
            assert!(path.turns().eq(turns.iter().copied()));
            let cube = CubieCube::SOLVED.after(turns);
            let product = permutations.product(Portable, path.0 as u64);
            for symmetry in Rules::USUAL.symmetries() {
                let image = permutations.image(Portable, product, symmetry.index());
                assert_eq!(
                    image.0.words(),
                    Permutation::of(&symmetry.conjugate(&cube)).0.words()
                );
            }
        }
    }

    #[test]
    fn a_product_by_halves_is_that_of_wide_numbers() {
        let words = [0, 1, 0xffff_ffff, 1 << 32, SPREAD, !SPREAD, u64::MAX];
        for a in words {
            for b in words {
                let expected = (u128::from(a) * u128::from(b)) >> 64;
                assert_eq!(u128::from(high_product_by_halves(a, b)), expected);
            }
        }
    }

    #[test]
    fn the_corners_fall_into_the_published_number_of_classes() {
        let chosen = Permutations::new(Rules::USUAL)
            .reducers
            .into_iter()
            .filter(|symmetries| symmetries & 1 == 1);
        assert_eq!(chosen.count(), 2768);
    }
}
