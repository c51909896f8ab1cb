//! JSON lines and vector lines: what is accepted reads the same as JSON.

#![no_main]

use std::sync::LazyLock;

use cubewright_pack::{AssemblyReader, Puzzle};

static PUZZLES: LazyLock<[Puzzle; 2]> =
    LazyLock::new(|| ["y25", "soma"].map(|name| Puzzle::built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    for puzzle in &*PUZZLES {
        let mut reader = AssemblyReader::new(puzzle);
        for assembly in text
            .lines()
            .filter_map(|line| reader.read_line(line).ok()??.assembly.ok())
        {
            let _ = puzzle.check(&assembly);
            let json = serde_json::to_string(&assembly.named(puzzle)).unwrap();
            assert_eq!(
                AssemblyReader::new(puzzle)
                    .read_line(&json)
                    .unwrap()
                    .unwrap()
                    .assembly
                    .unwrap(),
                assembly
            );
        }
    }
});
