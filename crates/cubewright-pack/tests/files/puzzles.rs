//! Puzzles that use every rule, for the tests of each format.

use cubewright_pack::{Cell, Colour, Piece, Puzzle, Shape, Target};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const FORMAT_1: &str = include_str!("../fixtures/format-1.toml");

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn shape(cells: &[[i32; 3]]) -> Shape {
    cells.iter().copied().map(Cell::from).collect()
}

fn cell() -> impl Strategy<Value = Cell> {
    [0..3, 0..3, 0..3].prop_map(Cell::from)
}

fn colour() -> impl Strategy<Value = Colour> {
    (0..3_u8).prop_map(Colour::new)
}

/// Each piece has its own volume, so no two are interchangeable.
fn piece(volume: usize) -> impl Strategy<Value = Piece> {
    let name = "[a-z<&\"'#\\\\é]{1,5}";
    let groups = vec((1..4_u32, 1..2_usize), 0..2);
    (
        name,
        btree_map(cell(), colour(), volume),
        0..3_usize,
        1..3_usize,
        groups,
    )
        .prop_map(move |(name, cells, min, more, groups)| {
            let piece = Piece::new(format!("{name}{volume}"), cells.keys().copied().collect());
            let piece = piece
                .with_colours(|cell| cells[&cell])
                .with_range(min, min + more);
            groups
                .into_iter()
                .fold(piece, |piece, (id, count)| piece.with_group(id, count))
        })
}

pub fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let target = btree_map(cell(), (any::<bool>(), colour()), 1..20);
    let rules = vec((colour(), colour()), 0..4);
    let holes = proptest::option::of(0..5_usize);
    (target, [piece(1), piece(3), piece(4)], rules, holes).prop_map(
        |(cells, pieces, rules, holes)| {
            let target = Target::new(cells.keys().copied().collect());
            let target = target
                .with_optional(|cell| cells[&cell].0)
                .with_colours(|cell| cells[&cell].1);
            let builder = Puzzle::builder(target)
                .name("\"A\" <b>")
                .pieces(pieces)
                .max_holes(holes);
            rules
                .into_iter()
                .fold(builder, |builder, (piece, on)| builder.allow(piece, on))
                .build()
                .unwrap()
        },
    )
}
