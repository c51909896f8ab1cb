//! What phase 1 sees of a cube: its coset of H, as three coordinates with move tables.

use super::permutation::Permutation;
use super::rules::Rules;
use super::turns::{STAY, TurnSet};
use crate::arch::{Bytes, Simd};
use crate::model::cubie::{CubieCube, FaceTurn};
use crate::model::symmetry::CubeSymmetry;
use crate::solve::boxed::boxed;

const TWISTS: usize = 2187;
const FLIPS: usize = 2048;
/// The 495 ways to place the four slice edges, rounded up so that a mask can stand for a range check.
const SLICES: usize = 512;
const FLIP_BITS: u32 = 11;
const TWIST_SHIFT: u32 = 20;
pub(super) const KEYS_PER_TWIST: usize = 1 << TWIST_SHIFT;
const FIRST_SLICE_EDGE: u8 = 8;

/// How the corners are twisted, how the edges are flipped, and where the edges of the E slice are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coset {
    twist: u16,
    flip: u16,
    slice: u16,
}

/// A whole cube, laid out for byte shuffles.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    pieces: Permutation,
    orientations: Bytes,
}

impl Packed {
    #[inline(always)]
    pub(super) fn of(cube: &CubieCube) -> Self {
        Self {
            pieces: Permutation::of(cube),
            orientations: Bytes::new(|place| cube.flips[place], |place| cube.twists[place]),
        }
    }
}

/// A coordinate after each turn and after [`STAY`], in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([u16; 32]);

pub(super) struct Cosets {
    twist_moves: Vec<Row>,
    flip_moves: Box<[Row; FLIPS]>,
    slice_moves: Box<[Row; SLICES]>,
    /// The slice coordinate for each set of places.
    slice_ranks: Box<[u16; 1 << 12]>,
    /// For each twist, its class as the top of a key, and a bit for each symmetry that carries it to
    /// the least of the class.
    twist_classes: Box<[u32; 4096]>,
    least_twists: Vec<u16>,
    /// A symmetry moves the flips about, and flips some more that depend on the slice alone. So
    /// these two, by symmetry, make the rest of a key with one XOR.
    flip_images: Box<[[u16; 16]; FLIPS]>,
    slice_images: Box<[[u32; 16]; SLICES]>,
}

fn twist_of(cube: &CubieCube) -> u16 {
    cube.twists[..7]
        .iter()
        .rev()
        .fold(0, |twist, &digit| 3 * twist + u16::from(digit))
}

fn flip_of(cube: &CubieCube) -> u16 {
    cube.flips[..11]
        .iter()
        .rev()
        .fold(0, |flip, &bit| 2 * flip + u16::from(bit))
}

fn slice_places(cube: &CubieCube) -> usize {
    cube.edges.iter().rev().fold(0, |places, &edge| {
        2 * places + usize::from(edge >= FIRST_SLICE_EDGE)
    })
}

fn with_twist(twist: usize) -> CubieCube {
    let mut twists: [u8; 8] =
        std::array::from_fn(|place| (twist / 3usize.pow(place as u32) % 3) as u8);
    twists[7] = (15 - twists.iter().sum::<u8>()) % 3;
    CubieCube {
        twists,
        ..CubieCube::SOLVED
    }
}

fn with_flip(flip: usize) -> CubieCube {
    let all = flip | (flip.count_ones() as usize % 2) << FLIP_BITS;
    CubieCube {
        flips: std::array::from_fn(|place| (all >> place & 1) as u8),
        ..CubieCube::SOLVED
    }
}

fn with_slice(places: usize) -> CubieCube {
    let mut next = [0, FIRST_SLICE_EDGE];
    let edges = std::array::from_fn(|place| {
        let counter = &mut next[places >> place & 1];
        std::mem::replace(counter, *counter + 1)
    });
    CubieCube {
        edges,
        ..CubieCube::SOLVED
    }
}

/// Tabulates maps of the flips. Each is affine over GF(2), so twelve values settle all 2048.
fn tabulate_flips<const N: usize>(
    map: impl Fn(&CubieCube) -> [u16; N],
    mut store: impl FnMut(usize, [u16; N]),
) {
    let xor = |a: [u16; N], b: [u16; N]| std::array::from_fn(|column| a[column] ^ b[column]);
    let mut row = map(&with_flip(0));
    let steps: Vec<_> = (0..FLIP_BITS)
        .map(|bit| xor(map(&with_flip(1 << bit)), row))
        .collect();
    store(0, row);
    for count in 1..FLIPS {
        row = xor(row, steps[count.trailing_zeros() as usize]);
        // The Gray code changes one bit at a time.
        store(count ^ count >> 1, row);
    }
}

impl Cosets {
    pub(super) fn new(rules: Rules) -> Self {
        let mut turns = [CubieCube::SOLVED; STAY + 1];
        for turn in FaceTurn::all() {
            turns[turn.index()] = *turn.cube();
        }
        let after_turns = |cube: &CubieCube, coordinate: &dyn Fn(&CubieCube) -> u16| {
            std::array::from_fn(|column| {
                turns
                    .get(column)
                    .map_or(0, |&turn| coordinate(&(*cube * turn)))
            })
        };
        let images = |cube: &CubieCube| -> [CubieCube; 16] {
            std::array::from_fn(|symmetry| CubeSymmetry::from_index(symmetry).conjugate(cube))
        };

        let mut flip_moves = boxed::<Row, _>();
        let mut flip_images = boxed();
        tabulate_flips(
            |cube| after_turns(cube, &flip_of),
            |flip, row| flip_moves[flip] = Row(row),
        );
        tabulate_flips(
            |cube| images(cube).each_ref().map(flip_of),
            |flip, row| flip_images[flip] = row,
        );

        let mut slice_ranks = boxed();
        let mut slice_moves = boxed::<Row, _>();
        let mut slice_images = boxed();
        let slices = || {
            (0..1usize << 12)
                .filter(|places| places.count_ones() == 4)
                .enumerate()
        };
        for (slice, places) in slices() {
            slice_ranks[places] = slice as u16;
        }
        let slice_of = |cube: &CubieCube| slice_ranks[slice_places(cube)];
        for (slice, places) in slices() {
            let cube = with_slice(places);
            slice_moves[slice] = Row(after_turns(&cube, &slice_of));
            slice_images[slice] = images(&cube)
                .map(|image| u32::from(slice_of(&image)) << FLIP_BITS | u32::from(flip_of(&image)));
        }

        let twist_moves = (0..TWISTS).map(with_twist).map(|cube| {
            let after = |turn: &CubieCube| {
                let digit = |place: usize| {
                    (cube.twists[usize::from(turn.corners[place] % 8)] + turn.twists[place]) % 3
                };
                (0..7)
                    .rev()
                    .fold(0, |twist, place| 3 * twist + u16::from(digit(place)))
            };
            Row(std::array::from_fn(|column| {
                turns.get(column).map_or(0, after)
            }))
        });
        let twist_moves = twist_moves.collect();
        let (twist_classes, least_twists) = classify_twists(rules);
        Self {
            twist_moves,
            flip_moves,
            slice_moves,
            slice_ranks,
            twist_classes,
            least_twists,
            flip_images,
            slice_images,
        }
    }

    #[inline]
    pub(super) fn of(&self, cube: &CubieCube) -> Coset {
        Coset {
            twist: twist_of(cube),
            flip: flip_of(cube),
            slice: self.slice_ranks[slice_places(cube)],
        }
    }

    /// The pieces and the coset of `first` followed by `second`.
    #[inline(always)]
    pub(super) fn of_product(
        &self,
        simd: impl Simd,
        first: &Packed,
        second: &Packed,
    ) -> (Permutation, Coset) {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let pieces = first.pieces.then(simd, second.pieces);
        let [carried, own] = [
            simd.pick(first.orientations, second.pieces.0),
            second.orientations,
        ]
        .map(Bytes::words);
        // The product gathers the lowest bit of each byte in its top byte.
        let gather =
            |bytes: u64| ((bytes & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize;
        let flip = (gather(carried[1] ^ own[1]) | gather(carried[2] ^ own[2]) << 8) % FLIPS;
        let [_, edges, last_edges] = pieces.0.words();
        let slice =
            self.slice_ranks[(gather(edges >> 3) | gather(last_edges >> 3) << 8) % (1 << 12)];
        // A sum of 3 or 4 is one that adding 1 carries into the third bit.
        let sums = (carried[0] + own[0]) & (u64::MAX >> 8);
        let digits = sums - 3 * (((sums + ONES) >> 2) & ONES);
        let pairs = (digits + 3 * (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let twist = pairs.wrapping_mul(1 << 48 | 9 << 32 | 81 << 16 | 729) >> 48;
        (
            pieces,
            Coset {
                twist: twist as u16,
                flip: flip as u16,
                slice,
            },
        )
    }

    /// What each turn makes of `coset`.
    #[inline(always)]
    pub(super) fn neighbours(&self, coset: Coset) -> impl Fn(usize) -> Coset {
        let twists = &self.twist_moves[usize::from(coset.twist)].0;
        let flips = &self.flip_moves[usize::from(coset.flip) % FLIPS].0;
        let slices = &self.slice_moves[usize::from(coset.slice) % SLICES].0;
        #[inline(always)]
        move |turn| Coset {
            twist: twists[turn % 32],
            flip: flips[turn % 32],
            slice: slices[turn % 32],
        }
    }

    /// The key of the coset's image that has the least twist, and the symmetry that gives it.
    #[inline(always)]
    pub(super) fn reduce(&self, coset: Coset) -> (u32, usize) {
        let class = self.twist_classes[usize::from(coset.twist) % 4096];
        let symmetry = class.trailing_zeros() as usize % 16;
        (self.key(coset, class, symmetry), symmetry)
    }

    /// Every key, with its symmetry, that [`reduce`](Self::reduce) can give for an image of `coset`.
    #[inline(always)]
    pub(super) fn reductions(&self, coset: Coset, mut each: impl FnMut(u32, usize)) {
        let class = self.twist_classes[usize::from(coset.twist) % 4096];
        let mut symmetries = class as u16;
        while symmetries != 0 {
            let symmetry = symmetries.trailing_zeros() as usize;
            each(self.key(coset, class, symmetry), symmetry);
            symmetries &= symmetries - 1;
        }
    }

    /// From the top: the class of the twist, and the slice and flip of the image.
    #[inline(always)]
    fn key(&self, coset: Coset, class: u32, symmetry: usize) -> u32 {
        let slice = self.slice_images[usize::from(coset.slice) % SLICES][symmetry];
        let flip = self.flip_images[usize::from(coset.flip) % FLIPS][symmetry];
        (class >> TWIST_SHIFT << TWIST_SHIFT) ^ slice ^ u32::from(flip)
    }

    pub(super) fn with_key(&self, key: u32) -> Coset {
        let twist = self.least_twists[key as usize / KEYS_PER_TWIST];
        let slice = key as usize / FLIPS % SLICES;
        Coset {
            twist,
            flip: (key as usize % FLIPS) as u16,
            slice: slice as u16,
        }
    }

    /// Every key is below this.
    pub(super) fn keys(&self) -> usize {
        self.least_twists.len() * KEYS_PER_TWIST
    }

    /// For each twist, the turns that lead to a twist which is the least of its images.
    pub(super) fn turns_to_least_twists(&self) -> impl Fn(Coset) -> TurnSet + use<> {
        let is_least = |twist: u16| self.twist_classes[usize::from(twist)] & 1 == 1;
        let sets: Vec<_> = self
            .twist_moves
            .iter()
            .map(|row| TurnSet::of(|turn| is_least(row.0[turn.index()])))
            .collect();
        move |coset| sets[usize::from(coset.twist)]
    }
}

fn classify_twists(rules: Rules) -> (Box<[u32; 4096]>, Vec<u16>) {
    let mut classes = boxed();
    let mut least_twists = Vec::new();
    let pairs: Vec<_> = rules
        .symmetries()
        .map(|symmetry| (symmetry, symmetry.inverse()))
        .collect();
    for twist in 0..TWISTS {
        if classes[twist] == 0 {
            for &(symmetry, inverse) in &pairs {
                let image = twist_of(&inverse.conjugate(&with_twist(twist)));
                classes[usize::from(image)] |=
                    (least_twists.len() as u32) << TWIST_SHIFT | 1 << symmetry.index();
            }
            least_twists.push(twist as u16);
        }
    }
    (classes, least_twists)
}

#[cfg(test)]
mod tests {
    use super::super::tests::random_turns;
    use super::*;

    #[test]
    fn the_tables_agree_with_whole_cubes() {
        let cosets = Cosets::new(Rules::USUAL);
        assert_eq!(cosets.keys(), super::super::move_pruning::BYTES);
        for seed in 0..300 {
            let cube = CubieCube::SOLVED.after(random_turns(seed, 30, Rules::USUAL.faces));
            let coset = cosets.of(&cube);
            for turn in FaceTurn::all() {
                assert_eq!(
                    cosets.neighbours(coset)(turn.index()),
                    cosets.of(&cube.after([turn]))
                );
            }
            assert_eq!(cosets.neighbours(coset)(STAY), coset);
            let image = |symmetry: CubeSymmetry| cosets.of(&symmetry.conjugate(&cube));
            let (key, symmetry) = cosets.reduce(coset);
            assert_eq!(
                cosets.with_key(key),
                image(CubeSymmetry::from_index(symmetry))
            );
            assert_eq!(
                Some(cosets.with_key(key).twist),
                Rules::USUAL.symmetries().map(|s| image(s).twist).min()
            );

            let other = CubieCube::SOLVED.after(random_turns(!seed, 30, Rules::USUAL.faces));
            let (_, product) = cosets.of_product(
                crate::arch::Portable,
                &Packed::of(&cube),
                &Packed::of(&other),
            );
            assert_eq!(product, cosets.of(&(cube * other)));
        }
    }
}
