use std::collections::BTreeSet;

use cubewright_tiles::{Control, Listing, Orientation, Piece, Puzzle, Solution};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::reference::{Reference, partition, random_cut};
use crate::{funny_cube, list, puzzle};

fn row(solution: &Solution) -> Vec<(usize, bool, u8)> {
    solution
        .tiles()
        .iter()
        .map(|tile| {
            (
                tile.piece() + 1,
                tile.orientation().flipped(),
                tile.orientation().turns(),
            )
        })
        .collect()
}

fn every() -> Listing {
    Listing::default().with_symmetric(true)
}

#[test]
fn the_funny_cube_has_its_published_figures() {
    let puzzle = puzzle(&funny_cube(), "#", false);
    let rows: Vec<_> = list(&puzzle, &every(), 1).iter().map(row).collect();
    let published = [
        [(1, 0), (2, 1), (4, 1), (5, 1), (3, 0), (6, 1)],
        [(1, 0), (2, 1), (6, 1), (5, 1), (3, 0), (4, 1)],
    ];
    assert_eq!(
        rows,
        published.map(|row| row.map(|(piece, turns)| (piece, false, turns)))
    );
    let statistics = puzzle.statistics();
    assert_eq!(statistics.arrangements, 122_880_u32.into());
    assert_eq!(statistics.survivors, Some([1, 11, 90, 44, 12, 2]));
    assert_eq!(
        puzzle.with_flips(true).statistics().arrangements,
        3_932_160_u32.into()
    );
}

#[test]
fn the_published_43_are_the_choices_of_the_last_three_faces_among_52_rows() {
    let puzzle = puzzle(&funny_cube(), "#", true);
    let rows: Vec<_> = list(&puzzle, &every(), 1).iter().map(row).collect();
    assert_eq!(rows.len(), 52);
    assert_eq!(
        rows.iter()
            .map(|row| &row[3..])
            .collect::<BTreeSet<_>>()
            .len(),
        43
    );
    let cubes = list(&puzzle, &Listing::default(), 1);
    assert_eq!(cubes.len(), 26);
    assert!(
        cubes
            .iter()
            .all(|cube| cube.stands_for() == 2 && cube.other_rows().len() == 1)
    );
}

/// Holds the counts and both listings against the plain solver. Returns the number of classes.
fn agrees(puzzle: &Puzzle) -> usize {
    let reference = Reference::solve(puzzle.pieces(), puzzle.surface().shape(), puzzle.flips());
    let classes = reference.classes();
    let distinct = classes.values().collect::<BTreeSet<_>>().len();
    let total = if puzzle.is_six_piece_cube() {
        // Pinning the first piece picks one of its 24 places, or 48 with flips.
        reference.labelled / if puzzle.flips() { 48 } else { 24 }
    } else {
        reference.solutions.len() as u64
    };
    let about = format!("{:?}, flips {}", puzzle.pieces(), puzzle.flips());
    let count = puzzle.count(&Control::new().with_threads(2));
    assert_eq!(
        (count.distinct, count.total, count.complete),
        (distinct as u64, total, true),
        "{about}"
    );

    let few = list(puzzle, &Listing::default(), 1);
    let all = list(puzzle, &every(), 1);
    let listed_classes: BTreeSet<usize> = few
        .iter()
        .map(|solution| classes[&partition(solution)])
        .collect();
    assert_eq!(
        (few.len(), listed_classes.len()),
        (distinct, distinct),
        "{about}"
    );
    assert_eq!(
        (
            few.iter().map(Solution::stands_for).sum::<u64>(),
            all.len() as u64
        ),
        (total, total),
        "{about}"
    );
    let partitions: BTreeSet<_> = all.iter().map(partition).collect();
    if puzzle.is_six_piece_cube() {
        assert!(partitions.is_subset(&reference.solutions), "{about}");
        assert!(all.iter().map(row).is_sorted_by(|a, b| a < b), "{about}");
        let mut seen = BTreeSet::new();
        let lowest = all
            .iter()
            .filter(|solution| seen.insert(classes[&partition(solution)]));
        assert!(lowest.map(row).eq(few.iter().map(row)), "{about}");
    } else {
        assert!(partitions == reference.solutions, "{about}");
    }
    distinct
}

fn cut(drawing: &str, size: usize, seed: u64) -> Vec<Piece> {
    random_cut(
        &drawing.parse().unwrap(),
        size,
        &mut ChaCha8Rng::seed_from_u64(seed),
    )
}

fn mirrored(piece: Piece) -> Piece {
    piece.oriented(Orientation::new(true, 1))
}

#[test]
fn random_cubes_count_as_the_plain_solver_does() {
    for (size, seeds) in [(3, 4), (4, 25), (5, 25), (6, 5), (12, 2), (33, 1)] {
        for seed in 0..seeds {
            let mut pieces = cut("#", size, seed);
            assert!(agrees(&puzzle(&pieces, "#", false)) > 0);
            pieces[2] = mirrored(pieces[2]);
            agrees(&puzzle(&pieces, "#", false));
            assert!(size == 3 && seed > 0 || agrees(&puzzle(&pieces, "#", true)) > 0);
        }
    }
}

#[test]
fn edges_that_differ_only_in_their_middle_do_not_fit() {
    let mut pieces = cut("#", 24, 0);
    let mut rows = crate::rows_of(&pieces[3]);
    let at = (10..13).find(|&at| rows[0][at] != rows[0][at + 1]).unwrap();
    rows[0].swap(at, at + 1);
    pieces[3] = Piece::from_rows(&rows).unwrap();
    assert_eq!(agrees(&puzzle(&pieces, "#", true)), 0);
}

#[test]
fn spare_pieces_copies_and_mirror_images_count_as_the_plain_solver_does() {
    for (size, seed) in [4, 5]
        .into_iter()
        .flat_map(|size| (0..6).map(move |seed| (size, seed)))
    {
        let pieces = cut("#", size, seed);
        let with_spares = [&pieces[..], &[pieces[0], mirrored(pieces[1])]].concat();
        assert!(
            agrees(&puzzle(&with_spares, "#", false)) > 0
                && agrees(&puzzle(&with_spares, "#", true)) > 0
        );
    }
    let pieces = cut("#", 5, 9);
    let both_hands: Vec<Piece> = pieces
        .iter()
        .flat_map(|&piece| [piece, mirrored(piece)])
        .collect();
    assert!(agrees(&puzzle(&both_hands, "#", false)) > 0);
}

#[test]
fn shapes_with_every_sort_of_joint_count_as_the_plain_solver_does() {
    let flat = "##";
    let inner = "#.\n##";
    let four_at_an_edge = "#.\n.#";
    let at_a_point = "#.\n..\n\n..\n.#";
    let apart = "#.#";
    for (drawing, size) in [
        (flat, 5),
        (flat, 6),
        (inner, 7),
        (four_at_an_edge, 8),
        (at_a_point, 7),
        (apart, 7),
        ("###\n#.#\n###", 11),
    ] {
        for flips in [false, true] {
            assert!(
                agrees(&puzzle(&cut(drawing, size, 1), drawing, flips)) > 0,
                "{drawing}"
            );
        }
    }
}

#[test]
fn a_layout_is_accepted_only_if_it_is_a_solution() {
    let puzzle = puzzle(&funny_cube(), "#", false);
    let solution = puzzle.first_solution(&Control::new()).unwrap().unwrap();
    let layout: Vec<_> = solution
        .tiles()
        .iter()
        .map(|tile| (tile.piece(), tile.orientation()))
        .collect();
    assert_eq!(puzzle.assemble(&layout).unwrap().tiles(), solution.tiles());
    assert!(puzzle.assemble(&layout[1..]).is_err());
    let [unturned, flipped] = [false, true].map(|flipped| Orientation::new(flipped, 0));
    for (entry, cause) in [
        ((6, unturned), "no piece 7"),
        ((0, unturned), "twice"),
        ((1, flipped), "flipped"),
        ((1, unturned), "overlaps"),
    ] {
        let mut wrong = layout.clone();
        wrong[1] = entry;
        assert!(
            puzzle
                .assemble(&wrong)
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{cause}"
        );
    }
    let mut pieces = funny_cube();
    let mut rows = crate::rows_of(&pieces[0]);
    rows[0][2] = false;
    pieces[0] = Piece::from_rows(&rows).unwrap();
    assert!(
        crate::puzzle(&pieces, "#", false)
            .assemble(&layout)
            .unwrap_err()
            .to_string()
            .contains("1 of the cells")
    );
}
