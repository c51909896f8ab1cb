//! Move notation on several sizes: what is read turns the cube as its printed form does.
//! The same text is also read as a file of scrambles.

#![no_main]

use cubewright_rubik::{Cube, CubeList, ListLine, Lowercase, Moves, Notation, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (layers, lowercase) in [
        (2, Lowercase::Face),
        (3, Lowercase::Wide),
        (6, Lowercase::Slice),
    ] {
        let size = Size::new(layers).unwrap();
        match Moves::parse(text, &Notation::new(size).with_lowercase(lowercase)) {
            Ok(parsed) if parsed.value.len() < 2000 => {
                let again = Moves::parse(&parsed.value.to_string(), &Notation::new(size))
                    .unwrap()
                    .value;
                assert_eq!(
                    Cube::after(size, &again.simplified(size)),
                    Cube::after(size, &parsed.value)
                );
            }
            Ok(_) => {}
            Err(error) => assert!(text.get(error.span()).is_some()),
        }
    }
    let mut list = CubeList::of_scrambles(Notation::default());
    for line in text.lines() {
        if let ListLine::Unreadable(error) = list.read(line) {
            assert!(line.get(error.span()).is_some());
        }
    }
});
