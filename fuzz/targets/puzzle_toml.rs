//! A TOML puzzle that is read survives being written and read again.

#![no_main]

use cubewright_pack::{Puzzle, PuzzleFile};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(puzzle) =
        PuzzleFile::from_toml(text).and_then(|file| file.problem(file.problem_count() - 1))
    {
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).unwrap(), puzzle);
    }
});
