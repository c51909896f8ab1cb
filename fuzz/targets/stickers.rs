//! Cube states as people type them, and their diagnosis. The same text is also read as a file of states.

#![no_main]

use cubewright_rubik::{CubeList, FaceOrder, ListLine, Size, Stickers};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for layers in 2..=4 {
        match Stickers::parse(text, Size::new(layers).unwrap(), FaceOrder::default()) {
            Ok(parsed) => {
                assert_eq!(parsed.value.colours().len(), 6 * layers * layers);
                let _ = parsed.value.check().map_err(|error| error.to_string());
            }
            Err(error) => assert!(text.get(error.span()).is_some()),
        }
    }
    if let Err(error) = Stickers::parse_any_size(text, FaceOrder::default()) {
        assert!(text.get(error.span()).is_some());
    }
    let mut list = CubeList::of_states(Size::TWO, FaceOrder::default());
    for line in text.lines() {
        if let ListLine::Unreadable(error) = list.read(line) {
            assert!(line.get(error.span()).is_some());
        }
    }
});
