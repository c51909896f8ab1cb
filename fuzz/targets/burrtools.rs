//! A BurrTools file that is read converts to files that can be read.

#![no_main]

use cubewright_pack::{FileFormat, Puzzle, PuzzleFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = PuzzleFile::from_burrtools(bytes) else {
        return;
    };
    let Ok(puzzle) = file.problem(file.problem_count() - 1) else {
        return;
    };
    assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).unwrap(), puzzle);
    if let Ok(converted) = file.convert(FileFormat::BurrTools, None) {
        PuzzleFile::from_burrtools(&converted.bytes)
            .unwrap()
            .problem(0)
            .unwrap();
    }
});
