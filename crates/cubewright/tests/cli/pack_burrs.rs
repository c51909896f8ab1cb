//! Burrs and large puzzles. The burrs were bred by a random search, and their figures are BurrTools 0.7.1's.

use serde_json::json;

use crate::support::Desk;

const KNOT: &str = r#"
[[piece]]
name = "A"
shape = ["x...|x...|x..x|xxxx", "xx.x|....|....|....", "xxxx|x..x|xx..|....", "....|...x|x...|xxxx"]

[[piece]]
name = "B"
shape = ["..x.|....|....|....", "..x.|xxx.|.xx.|xxxx", "....|..x.|....|...."]

[[piece]]
name = "C"
shape = ["x..|..x|.xx", "x..|xxx|..."]
"#;

const TANGLE: &str = r#"
[[piece]]
name = "A"
shape = ["...x|....|....|x.x.", "...x|..xx|x.xx|xxx.", "...x|....|...x|.x.x", "....|....|....|.x.."]

[[piece]]
name = "B"
shape = ["...|...|.xx", "x..|xx.|.x.", "...|x..|...", "xx.|x..|..."]

[[piece]]
name = "C"
shape = ["x.|xx", "x.|..", "x.|..", "x.|x."]

[[piece]]
name = "D"
shape = ["xx|xx|..|..", ".x|..|..|..", ".x|.x|x.|x.", "..|.x|xx|x."]
"#;

/// A desk with these pieces to go anywhere in a 4 x 4 x 4 box, in both formats.
fn desk_with(pieces: &str) -> Desk {
    let desk = Desk::new();
    let layer = "????\n".repeat(4);
    desk.write(
        "burr.toml",
        format!(
            "target = '''\n{}'''\n{pieces}",
            [layer.as_str(); 4].join("\n")
        ),
    );
    desk.run(&["pack", "convert", "burr.toml", "burr.xmpuzzle"])
        .expect(0);
    desk
}

#[test]
fn burrs_count_as_in_burrtools() {
    for (pieces, expected) in [(KNOT, [1, 1, 7]), (TANGLE, [9, 4, 2])] {
        let desk = desk_with(pieces);
        for (file, threads) in [("burr.toml", "1"), ("burr.xmpuzzle", "3")] {
            let run = desk
                .run(&[
                    "pack",
                    "count",
                    file,
                    "--disassemble",
                    "--json",
                    "--threads",
                    threads,
                ])
                .expect(0);
            assert_eq!(
                ["distinct", "separable", "max_level"].map(|key| run.records()[0][key].clone()),
                expected
            );
        }
    }
}

#[test]
fn a_listing_keeps_only_what_comes_apart() {
    let desk = desk_with(TANGLE);
    let all = ["pack", "solve", "burr.toml", "--all", "--json"];
    assert_eq!(desk.run(&all).expect(0).records().len(), 9);
    let separable = desk
        .run(&[&all[..], &["--disassemble"]].concat())
        .expect(0)
        .records();
    assert_eq!(separable.len(), 4);
    assert_eq!(
        separable
            .iter()
            .filter_map(|solution| solution["level"][0].as_u64())
            .max(),
        Some(2)
    );
}

#[test]
fn the_steps_of_a_burr_are_its_moves() {
    let desk = desk_with(KNOT);
    let solved = desk
        .run(&["pack", "solve", "burr.toml", "--disassemble", "--json"])
        .expect(0);
    assert_eq!(solved.records()[0]["level"], json!([7, 3]));
    let shown = desk
        .run_with_input(&["pack", "show", "burr.toml", "-", "--json"], &solved.out)
        .expect(0);
    assert_eq!(
        shown.records()[0]["steps"].as_array().unwrap().len(),
        1 + 3 + 7
    );
}

#[test]
fn large_puzzles_get_a_right_solution() {
    let desk = Desk::new();
    for puzzle in [
        &["t54"][..],
        &["y200"],
        &["--box", "100x100", "--pieces", "1000*2x5"],
    ] {
        let solved = desk
            .run(&[&["pack", "solve", "--json"], puzzle].concat())
            .expect(0);
        assert_eq!(solved.records().len(), 1);
        desk.run_with_input(&[&["pack", "check"], puzzle, &["-"]].concat(), &solved.out)
            .expect(0);
    }
}

#[test]
fn a_large_puzzle_gets_several_solutions() {
    let desk = Desk::new();
    let solved = desk
        .run(&[
            "pack",
            "solve",
            "y200",
            "--limit",
            "3",
            "--json",
            "--time-limit",
            "60s",
        ])
        .expect(0);
    assert_eq!(
        solved
            .out
            .lines()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        3
    );
    desk.run_with_input(&["pack", "check", "y200", "-"], &solved.out)
        .expect(0);
}

#[test]
fn a_colouring_is_given_as_the_reason() {
    let desk = Desk::new();
    desk.run(&["pack", "solve", "cut-board"])
        .expect_message(1, "like a chessboard");
    desk.run(&["pack", "solve", "bricks-6x6x6"])
        .expect_message(1, "exactly 54 black cells, but the target has 53");
}
