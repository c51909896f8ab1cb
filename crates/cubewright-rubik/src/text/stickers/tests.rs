use super::*;
use crate::model::random::SeededRandom;
use crate::{Moves, Notation, ParseErrorKind, Solvable, TypedCube};

fn cube(size: Size, index: u64) -> Solvable {
    Solvable::from_cubie(size, SeededRandom::new(2, index).cube(size))
}

fn read(text: &str, size: Size) -> Result<Parsed<Stickers>, ParseError> {
    Stickers::parse(text, size, FaceOrder::default())
}

/// A cube written in six symbols, in each of the layouts that people use.
fn layouts(cube: &Cube, symbols: [&str; 6], between: &str) -> Vec<String> {
    let size = cube.size();
    let n = cube.size().get();
    let row = |face, row| {
        let stickers = &cube.stickers()[size.sticker(face, row, 0)..][..n];
        stickers
            .iter()
            .map(|&colour| symbols[colour as usize])
            .collect::<Vec<_>>()
            .join(between)
    };
    let face = |face, joint: &str| {
        (0..n)
            .map(|at| row(face, at))
            .collect::<Vec<_>>()
            .join(joint)
    };
    let band = |indent: &str, faces: &[Face]| -> String {
        let line = |at| {
            faces
                .iter()
                .map(|&face| row(face, at))
                .collect::<Vec<_>>()
                .join("  ")
        };
        (0..n)
            .map(|at| format!("{indent}{}\r\n", line(at)))
            .collect()
    };
    let net = band("\t", &[Face::U])
        + &band("", &[Face::L, Face::F, Face::R, Face::B])
        + &band("\t", &[Face::D]);
    let labelled = [Face::F, Face::B, Face::L, Face::R, Face::U, Face::D];
    vec![
        Face::ALL.map(|at| face(at, between)).join(between),
        Face::ALL.map(|at| face(at, between)).join(" "),
        Face::ALL.map(|at| face(at, "\n")).join("\n\n"),
        format!(
            "{:?}",
            Face::ALL.map(|at| (0..n).map(|line| row(at, line)).collect::<Vec<_>>())
        ),
        labelled
            .map(|at| format!("{at}: {}", face(at, " ")))
            .join("\n"),
        labelled
            .map(|at| format!("{} face\n{}", at.name(), face(at, "\n")))
            .join("\n"),
        format!("\u{feff}# from the shelf\n{net}"),
        format!("My cube\n{net}"),
        net,
    ]
}

#[test]
fn any_symbols_in_any_layout_give_the_same_pieces() {
    let alphabets = [
        (["U", "R", "F", "D", "L", "B"], ""),
        (["w", "r", "g", "y", "o", "b"], ""),
        (["Y", "G", "R", "W", "B", "O"], " "),
        (["white", "red", "green", "blue", "orange", "yellow"], " "),
        (["black", "pink", "teal", "gold", "lilac", "navy"], ","),
        (["3", "1", "4", "0", "5", "2"], ""),
        (["*", "+", "@", "%", "$", "&"], ""),
        (["⬜", "🟥", "🟩", "🟨", "🟧", "🟦"], ""),
    ];
    for (size, index) in [
        (Size::THREE, 0),
        (Size::THREE, 1),
        (Size::TWO, 0),
        (Size::TWO, 1),
    ] {
        let cube = cube(size, index);
        for text in alphabets
            .iter()
            .flat_map(|(symbols, between)| layouts(cube.cube(), *symbols, between))
        {
            let pieces = read(&text, size).map(|read| read.value.check().map(|read| read.cubie()));
            assert_eq!(pieces, Ok(Ok(cube.cubie())), "{text}");
        }
    }
}

#[test]
fn large_cubes_are_read_too() {
    let size = Size::new(7).unwrap();
    let cube = Cube::after(size, &"Rw U Fw2 D".parse::<Moves>().unwrap());
    for text in layouts(&cube, ["w", "r", "g", "y", "o", "b"], "") {
        assert_eq!(
            read(&text, size).unwrap().value.colours(),
            Stickers::from(&cube).colours(),
            "{text}"
        );
    }
}

#[test]
fn faces_may_come_in_another_order() {
    let cube = cube(Size::THREE, 0);
    let order = "ULFRBD".parse::<FaceOrder>().unwrap();
    let text = order
        .faces()
        .map(|face| cube.cube().to_string()[9 * face as usize..][..9].to_owned())
        .concat();
    assert_eq!(
        Stickers::parse(&text, Size::THREE, order)
            .unwrap()
            .value
            .check(),
        Ok(cube)
    );
}

#[test]
fn text_that_is_no_state_is_refused_with_its_cause() {
    for (text, words) in [
        (
            "wwwwwwwww rrrrrrrrr gggggggg yyyyyyyyy ooooooooo bbbbbbbbb",
            "has 53; this part has 8",
        ),
        (
            "U: wwwwwwwww R: rrrrrrrrrr F: gggggggg D: yyyyyyyyy L: ooooooooo B: bbbbbbbbb",
            "the right face has 10",
        ),
        ("wwwwrrrrggggyyyyoooobbbb", "the 24 stickers of a 2x2x2"),
        ("R U R' U'", "these are moves"),
        (&"R U' F D' L B ".repeat(9), "these are moves"),
        ("", "this state has 0"),
    ] {
        let error = read(text, Size::THREE).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_size_is_found_from_the_text() {
    for layers in 2..=5 {
        let size = Size::new(layers).unwrap();
        let cube = Cube::after(size, &"R U F2 D L'".parse::<Moves>().unwrap());
        let letters = layouts(&cube, ["w", "r", "g", "y", "o", "b"], "");
        let words = layouts(&cube, Face::ALL.map(Face::colour), " ");
        for text in letters.into_iter().chain(words) {
            let read = Stickers::parse_any_size(&text, FaceOrder::default()).unwrap();
            assert_eq!(
                read.value.colours(),
                Stickers::from(&cube).colours(),
                "{text}"
            );
        }
    }
    for text in ["wwwwrrrrggggyyyyoooobbb", &"R U' F D' L B ".repeat(4)] {
        assert!(
            Stickers::parse_any_size(text, FaceOrder::default()).is_err(),
            "{text}"
        );
    }
}

#[test]
fn unseen_stickers_are_read_in_any_layout() {
    for size in [Size::TWO, Size::THREE] {
        let cube = cube(size, 3);
        for (symbols, between) in [
            (["W", "R", "G", "Y", "O", "P"], ""),
            (["11", "12", "13", "14", "15", "16"], ", "),
        ] {
            for text in layouts(cube.cube(), symbols, between) {
                let text = text
                    .replacen(symbols[2], "?", 1)
                    .replacen(symbols[4], "?", 1);
                let stickers = read(&text, size).unwrap().value;
                assert_eq!(stickers.blanks(), 2, "{text}");
                assert_eq!(stickers.check().unwrap().cubie(), cube.cubie(), "{text}");
            }
        }
        // A question mark can still be one of the six symbols.
        let text = cube.cube().to_string().replace('U', "?");
        assert_eq!(read(&text, size).unwrap().value.blanks(), 0);
    }
}

#[test]
fn moves_and_states_are_told_apart() {
    let either = |text: &str| TypedCube::parse(text, &Notation::default(), FaceOrder::default());
    let cube = cube(Size::THREE, 0);
    let state = cube.cube().to_string();
    for text in layouts(cube.cube(), ["U", "R", "F", "D", "L", "B"], " ") {
        assert_eq!(
            either(&text).unwrap().value.check(Size::THREE),
            Ok(cube.clone())
        );
    }
    for text in [
        "",
        "R U F",
        &"R U' F D' L B ".repeat(9),
        "https://alg.cubing.net/?alg=R",
    ] {
        assert_eq!(
            either(text).unwrap().value,
            TypedCube::Moves(text.parse().unwrap())
        );
    }
    assert!(
        either("R U Q")
            .unwrap_err()
            .message()
            .contains("`Q` is not a move")
    );
    assert_eq!(
        either(&state[1..]).unwrap_err().kind(),
        ParseErrorKind::Count
    );
}
