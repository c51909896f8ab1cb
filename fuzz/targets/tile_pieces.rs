//! Tiles as people type them: every piece that is read is a valid one.

#![no_main]

use cubewright_tiles::{Piece, read_pieces};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for piece in read_pieces(text).into_iter().flat_map(|list| list.pieces) {
        let row = |row| {
            (0..piece.size())
                .map(|column| piece.is_filled(row, column))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            Piece::from_rows(&(0..piece.size()).map(row).collect::<Vec<_>>()).unwrap(),
            piece
        );
    }
});
