use cubewright_tiles::{BuiltIn, Control, Explanation, Orientation, Piece, Reason};

use crate::reference::Reference;
use crate::{designed_sets, funny_cube, puzzle, rows_of};

fn explain(pieces: &[Piece], drawing: &str, flips: bool) -> Explanation {
    let puzzle = puzzle(pieces, drawing, flips);
    assert_eq!(puzzle.first_solution(&Control::new()), Ok(None));
    puzzle.explain(&Control::new())
}

fn toggled(pieces: &[Piece], (piece, row, column): (usize, usize, usize)) -> Option<Vec<Piece>> {
    let mut pieces = pieces.to_vec();
    let mut rows = rows_of(&pieces[piece]);
    rows[row][column] ^= true;
    pieces[piece] = Piece::from_rows(&rows).ok()?;
    Some(pieces)
}

fn cells() -> impl Iterator<Item = (usize, usize, usize)> {
    (0..150).map(|at| (at / 25, at / 5 % 5, at % 5))
}

#[test]
fn every_possible_typo_is_among_the_fixes() {
    for (typo, pieces) in cells().filter_map(|cell| Some((cell, toggled(&funny_cube(), cell)?))) {
        let Explanation { reason, fixes, .. } = explain(&pieces, "#", false);
        let sum = if funny_cube()[typo.0].is_filled(typo.1, typo.2) {
            97
        } else {
            99
        };
        assert_eq!(
            reason.unwrap().to_string(),
            format!("the cells add up to {sum}, not 98")
        );
        assert!(
            fixes
                .iter()
                .any(|fix| (fix.piece, fix.row, fix.column) == typo && fix.fill == (sum == 97))
        );
    }
}

#[test]
fn the_fixes_are_exactly_the_changes_that_give_a_cube() {
    let pieces = toggled(&funny_cube(), (1, 0, 2)).unwrap();
    let has_cube =
        |pieces: Vec<Piece>| Reference::solve(&pieces, &"#".parse().unwrap(), false).labelled > 0;
    let fixes = explain(&pieces, "#", false)
        .fixes
        .into_iter()
        .map(|fix| (fix.piece, fix.row, fix.column));
    assert!(fixes.eq(cells().filter(|&cell| toggled(&pieces, cell).is_some_and(has_cube))));
}

#[test]
fn a_piece_typed_from_its_back_asks_for_flips() {
    let mut pieces = BuiltIn::named("pebble").unwrap().pieces();
    pieces[4] = pieces[4].oriented(Orientation::new(true, 0));
    assert_eq!(
        explain(&pieces, "#", false).reason,
        Some(Reason::NeedsFlips)
    );
}

#[test]
fn shapes_are_refused_by_counting() {
    let reason = |sets, drawing| {
        explain(&designed_sets(0..sets), drawing, true)
            .reason
            .unwrap()
            .to_string()
    };
    assert_eq!(
        reason(3, "##\n##\n\n##\n##"),
        "the shape needs 24 pieces, 6 more than the 18 given"
    );
    // Four cubes have 32 corners, and the large one has 26.
    assert!(reason(4, "##\n##\n\n##\n##").contains("cells add up to"));
    assert!(reason(9, "#.\n.#").contains("touch only along an edge"));
}
