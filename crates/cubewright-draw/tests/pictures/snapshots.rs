//! A picture of each kind, held against the files in `snapshots/`.
//!
//! After a change that is meant, run with `UPDATE_SNAPSHOTS=1` and look at the new files.

use std::fs;
use std::path::Path;

use cubewright_draw::rubik::Scheme;
use cubewright_draw::tiles::ExportOptions;
use cubewright_draw::{Control, Format, Picture, Terminal, pack, rubik, tiles};
use cubewright_rubik::{Cube, Lesson, Moves, Size, Solvable, Stickers};

use crate::samples::{Packing, Tiling};

fn assert_snapshot(name: &str, actual: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/snapshots");
    let path = folder.join(name);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap();
    for (number, (actual, expected)) in (1..).zip(actual.lines().zip(expected.lines())) {
        assert_eq!(actual, expected, "{name}, line {number}");
    }
    assert_eq!(actual.lines().count(), expected.lines().count(), "{name}");
}

pub fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

pub fn turned_cube() -> Stickers {
    Stickers::from(&Cube::after(Size::TWO, &moves("R U")))
}

pub fn short_lesson() -> Lesson {
    Lesson::new(&Solvable::after(Size::TWO, &moves("R U R' U R U2 R'")).unwrap())
}

/// One picture of each kind, by the name of its snapshot.
pub fn pictures() -> Vec<(&'static str, Picture)> {
    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::hook();
    let cube = Tiling::funny_cube();
    let of_cube = |view| tiles::picture("Funny Cube", &cube.puzzle, &cube.solution, view);
    let two_tiles = &cube.puzzle.pieces()[..2];
    let options = ExportOptions::default();
    let scheme = &Scheme::default();
    let of_stickers = |view| Ok(rubik::cube(&turned_cube(), view, scheme, &[5]));
    let turned = Cube::after(Size::TWO, &moves("R"));
    let pictures = [
        ("pack-pieces", pack::piece_sheet(puzzle)),
        ("pack-layers", pack::layer_plan(puzzle, solution)),
        ("pack-exploded", pack::exploded(puzzle, solution)),
        ("pack-steps", pack::instructions(puzzle, solution, plan)),
        (
            "pack-apart",
            pack::picture_within(
                puzzle,
                pack::View::TakingApart(solution, plan),
                &Control::new(),
            ),
        ),
        ("tiles-pieces", tiles::piece_sheet("Two", two_tiles)),
        ("tiles-net", of_cube(tiles::View::Net)),
        ("tiles-solid", of_cube(tiles::View::Solid)),
        ("tiles-steps", of_cube(tiles::View::Steps)),
        ("tiles-plan", tiles::cutting_plan(two_tiles, &options)),
        ("rubik-net", of_stickers(rubik::View::Net)),
        ("rubik-solid", of_stickers(rubik::View::Solid)),
        (
            "rubik-solution",
            Ok(rubik::solution(&turned, &moves("R'"), scheme)),
        ),
        (
            "rubik-scrambles",
            rubik::scrambles(Size::TWO, &[moves("R U2")], scheme),
        ),
        ("rubik-lesson", Ok(rubik::lesson(&short_lesson(), scheme))),
    ];
    let drawn = pictures.map(|(name, picture)| (name, picture.unwrap()));
    drawn.into()
}

#[test]
fn pictures_match_their_snapshots() {
    for (name, picture) in pictures() {
        let svg = String::from_utf8(picture.render(Format::Svg).unwrap()).unwrap();
        assert_snapshot(&format!("{name}.svg"), &svg);
    }
}

#[test]
fn packing_texts_match_their_snapshot() {
    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::hook();
    let texts = [
        pack::piece_list(puzzle, Terminal::Plain),
        pack::step_list(puzzle, solution, plan, Terminal::Plain),
        pack::layers(puzzle, solution, Terminal::Colour),
    ];
    assert_snapshot("pack.txt", &joined(&texts));
}

#[test]
fn tile_texts_match_their_snapshot() {
    use tiles::View::{Net, Solid, Steps, Table};
    let Tiling { puzzle, solution } = &Tiling::funny_cube();
    let mut texts = vec![tiles::piece_list(&puzzle.pieces()[..1], Terminal::Colour)];
    for view in [Net, Solid, Steps, Table] {
        texts.push(tiles::text(puzzle, solution, view, Terminal::Plain).unwrap());
    }
    assert_snapshot("tiles.txt", &joined(&texts));
}

#[test]
fn cube_texts_match_their_snapshot() {
    let scheme = &Scheme::default();
    let text = |view, terminal| rubik::cube_text(&turned_cube(), view, scheme, &[5], terminal);
    let texts = [
        text(rubik::View::Net, Terminal::Plain),
        text(rubik::View::Net, Terminal::Colour),
        text(rubik::View::Solid, Terminal::Plain),
        rubik::lesson_text(&short_lesson(), scheme, Terminal::Plain),
    ];
    assert_snapshot("rubik.txt", &joined(&texts));
}

#[test]
fn a_net_copied_from_a_terminal_is_read_back_with_the_names_of_its_faces() {
    let stickers = Stickers::from(&Cube::after(Size::THREE, &moves("R U F")));
    let net = |terminal| {
        rubik::cube_text(
            &stickers,
            rubik::View::Net,
            &Scheme::default(),
            &[],
            terminal,
        )
    };
    let mut copied = String::new();
    for part in net(Terminal::Colour).split('\u{1b}') {
        match part.strip_prefix('[') {
            Some(styled) => copied += styled.split_once('m').unwrap().1,
            None => copied += part,
        }
    }
    assert!(
        ["top", "left", "front", "bottom"]
            .iter()
            .all(|name| copied.contains(name))
    );
    let read = |text: &str| text.parse::<Stickers>().unwrap().colours().to_vec();
    assert_eq!(read(&copied), read(&net(Terminal::Plain)));
}

/// The texts under each other, with their escape characters made visible.
fn joined(texts: &[String]) -> String {
    texts.join("\n----\n").replace('\u{1b}', "␛") + "\n"
}
