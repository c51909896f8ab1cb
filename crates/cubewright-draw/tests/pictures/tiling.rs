//! The building steps of tile shapes, followed as a person would: from the words alone.

use std::collections::{HashMap, HashSet};

use cubewright_draw::tiles;
use cubewright_tiles::{Cell, Piece};

use crate::samples::Tiling;

/// The direction that the first such word of a text names.
fn direction(text: &str) -> Cell {
    let of_word = |word| match word {
        "right" => Some([1, 0, 0]),
        "left" => Some([-1, 0, 0]),
        "back" => Some([0, 1, 0]),
        "front" => Some([0, -1, 0]),
        "up" | "upper" => Some([0, 0, 1]),
        "down" | "lower" => Some([0, 0, -1]),
        _ => None,
    };
    text.split([' ', ',', '.'])
        .find_map(of_word)
        .expect(text)
        .into()
}

fn after<'a>(text: &'a str, words: &str) -> &'a str {
    text.split_once(words).expect(text).1
}

fn first_number(text: &str) -> usize {
    let mut words = text.split([' ', ',', '.']);
    words.find_map(|word| word.parse().ok()).expect(text)
}

/// The cells of a piece of size 5 around its middle one.
fn held(piece: &Piece, middle: Cell, drawn_side: Cell, top: Cell) -> HashSet<Cell> {
    let right = Cell::new(
        top.y * drawn_side.z - top.z * drawn_side.y,
        top.z * drawn_side.x - top.x * drawn_side.z,
        top.x * drawn_side.y - top.y * drawn_side.x,
    );
    let cell = |(row, column): (usize, usize)| {
        middle + right * (column as i32 - 2) - top * (row as i32 - 2)
    };
    piece.cells().map(cell).collect()
}

#[test]
fn following_the_captions_builds_the_solution() {
    let arch = "#.#\n\n###";
    let overhang = "#.\n..\n\n##\n#.";
    for tiling in [
        Tiling::funny_cube(),
        Tiling::of_shape(arch),
        Tiling::of_shape(overhang),
    ] {
        let Tiling { puzzle, solution } = &tiling;
        let steps = tiles::steps(puzzle, solution).unwrap();
        let mut middles: HashMap<usize, Cell> = HashMap::new();
        let mut built: HashSet<Cell> = HashSet::new();
        for step in &steps {
            let tile = solution.tiles()[step.tile];
            let (place, way_round) = step.caption.split_once(". ").unwrap();
            let middle = if built.is_empty() {
                assert!(place.ends_with("on the table"));
                tile.face().cell(5, 2, 2)
            } else {
                let to_edge = direction(after(place, " the "));
                let onwards = match place.split(' ').next().unwrap() {
                    "Stand" => direction("up"),
                    "Hang" => direction("down"),
                    _ if place.contains("in line") => to_edge,
                    _ => direction(after(place, "reaching")),
                };
                middles[&first_number(after(place, "edge of"))] + (to_edge + onwards) * 2
            };
            let number = first_number(place);
            let drawn_side = direction(after(way_round, "faces"));
            let top = direction(after(way_round, "points"));
            let cells = held(&puzzle.pieces()[number - 1], middle, drawn_side, top);
            assert_eq!(cells, tile.cells().collect(), "{}", step.caption);

            let mut around = cells.iter().flat_map(|cell| cell.neighbours());
            assert!(built.is_empty() || around.any(|cell| built.contains(&cell)));
            built.extend(cells);
            middles.insert(number, middle);
        }
        assert_eq!(middles.len(), solution.tiles().len());
    }
}

#[test]
fn a_box_rises_from_the_table_and_nothing_hangs() {
    let Tiling { puzzle, solution } = &Tiling::of_shape("##\n##\n\n##\n##");
    let steps = tiles::steps(puzzle, solution).unwrap();
    let heights = steps
        .iter()
        .map(|step| solution.tiles()[step.tile].face().cell(3, 1, 1).z);
    assert!(heights.is_sorted());
}

#[test]
fn tiles_that_touch_differ_in_colour_and_keep_their_numbers() {
    let Tiling { solution, .. } = &Tiling::of_shape("###\n###\n\n###\n###");
    let styles = tiles::tile_styles(solution);
    let mut owners = HashMap::new();
    for (index, tile) in solution.tiles().iter().enumerate() {
        assert_eq!(styles[index].label, tiles::piece_style(tile.piece()).label);
        owners.extend(tile.cells().map(|cell| (cell, index)));
    }
    for (cell, &own) in &owners {
        for &other in cell.neighbours().iter().filter_map(|next| owners.get(next)) {
            assert!(own == other || styles[own].colour != styles[other].colour);
        }
    }
}
