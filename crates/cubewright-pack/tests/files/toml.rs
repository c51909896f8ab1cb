use cubewright_pack::{Cell, Colour, FileFormat, Puzzle, PuzzleFile};
use proptest::prelude::*;

use crate::puzzles::{FORMAT_1, any_puzzle, seeded, shape};

const CLEAN: &str = "\
box = [4, 2]
turn_over = false

[[piece]]
name = \"L\"
count = 2
shape = \"\"\"
#..
###
\"\"\"
";

#[test]
fn format_1_still_means_what_it_did() {
    let file = PuzzleFile::from_toml(FORMAT_1).unwrap();
    assert_eq!((file.problem_count(), file.comment()), (2, "Two problems"));

    let tray = file.problem(0).unwrap();
    let [red, blue] = [1, 2].map(Colour::new);
    let at = |x, y| tray.target().index_of(Cell::new(x, y, 0)).unwrap();
    assert_eq!(
        (
            tray.turn_over(),
            tray.max_holes(),
            tray.target().required_len()
        ),
        (false, Some(1), 5)
    );
    assert!(tray.target().is_optional(at(2, 1)));
    assert_eq!(
        [at(0, 0), at(1, 0), at(0, 1)].map(|index| tray.target().colour(index)),
        [red, Colour::NEUTRAL, blue]
    );
    assert_eq!(
        [(red, red), (red, blue), (blue, red)].map(|(piece, on)| tray.allows(piece, on)),
        [true, false, true]
    );
    assert_eq!(tray.colours().next(), Some((red, [255, 0, 0])));
    let [corner, single] = tray.pieces() else {
        panic!("two pieces")
    };
    assert_eq!(corner.shape(), &shape(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]]));
    assert_eq!(corner.colours(), [red, Colour::NEUTRAL, Colour::NEUTRAL]);
    assert_eq!(
        (single.min(), single.max(), single.colours()),
        (0, 3, &[blue][..])
    );
    assert_eq!(
        single
            .groups()
            .iter()
            .map(|group| (group.id, group.count))
            .collect::<Vec<_>>(),
        [(1, 2), (2, 1)]
    );

    let cube = file.problem(1).unwrap();
    assert_eq!(
        cube.pieces()[0].shape(),
        &shape(&[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    );
    assert_eq!(
        cube.pieces()
            .iter()
            .map(|piece| piece.is_marked())
            .collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let each_line =
        |change: fn(&str) -> String| CLEAN.lines().map(change).collect::<Vec<_>>().join("\n");
    for untidy in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(" = ", "\t=\t"),
        CLEAN.trim_end().into(),
        each_line(|line| format!("{line} \t")),
        each_line(|line| format!("\t  {line}")),
        CLEAN.to_uppercase(),
        CLEAN
            .replace("turn_over", "Turn-Over")
            .replace("false", "False"),
        format!("Two pieces from the attic\n\n{CLEAN}"),
        format!("```toml\r\n{CLEAN}```\n"),
        format!("# a remark\n{CLEAN}# another"),
        CLEAN.replace("[[piece]]", "[piece]"),
        CLEAN.replace("\"\"\"", "'''"),
        CLEAN.replace("#..\n###", "# . .\n# # #"),
    ] {
        assert_eq!(
            Puzzle::from_toml(&untidy),
            Ok(Puzzle::from_toml(CLEAN).unwrap()),
            "{untidy:?}"
        );
    }
}

#[test]
fn shapes_may_be_puzzlecads_or_named() {
    let with_shape =
        |text: &str| Puzzle::from_toml(&format!("box = [3, 3]\n[[piece]]\nshape = {text}"));
    let read = |text| with_shape(text).unwrap().pieces()[0].shape().clone();
    assert_eq!(
        read("'xxx|.x.'"),
        shape(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 0]])
    );
    assert_eq!(
        read("['a{connect=mz+}b|.b', '.|.X']"),
        shape(&[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]])
    );
    assert_eq!(
        ["'x'", "'Y'", "'domino'", "'X5'"].map(|text| read(text).len()),
        [1, 5, 2, 5]
    );
    assert_eq!(
        ["'xxx'", "'aab'", "'ab.c'"].map(|text| read(text).len()),
        [3; 3]
    );
    for misspelt in ["'dominoe'", "'cubes'", "'L6'"] {
        assert!(
            with_shape(misspelt)
                .unwrap_err()
                .cause
                .contains("no piece is named"),
            "{misspelt}"
        );
    }
    assert!(with_shape("'X'").unwrap_err().cause.contains("could be"));
    assert!(
        with_shape("'x{components={z-}}'")
            .unwrap_err()
            .cause
            .contains("diagonal")
    );
}

#[test]
fn faults_name_their_line_and_cause() {
    for (right, wrong, line, cause) in [
        ("count", "cuont", 6, "did you mean `count`"),
        ("turn_over", "turnover", 2, "did you mean `turn_over`"),
        ("count = 2", "max_holes = 2", 6, "belongs above"),
        ("count = 2", "count = -2", 6, "whole number"),
        ("count = 2", "count = 2.5", 6, "whole number"),
        ("count = 2", "count = 2\nmax = 3", 7, "not both"),
        (
            "count = 2",
            "count = 2\nCount = 3",
            7,
            "spelled another way",
        ),
        ("count = 2", "min = 3\nmax = 2", 4, "more than its max"),
        ("count = 2", "count = 2000000", 4, "limit"),
        ("count = 2", "colours = 'r'", 6, "no [[colour]]"),
        ("\"L\"", "\u{201c}L\u{201d}", 5, "curly quotes"),
        ("###", "#o#", 9, "'o'"),
        ("###", "# #", 9, "blank"),
        ("###", "#?#", 9, "'?'"),
        ("#..\n###", "...\n...", 4, "no cells"),
        ("[4, 2]", "[4]", 1, "three numbers"),
        ("[4, 2]", "[4, 0]", 1, "at least 1"),
        ("[4, 2]", "[1000000, 1000000, 1000000]", 1, "limit"),
        ("box", "format = 2\nbox", 1, "newer"),
    ] {
        let error = Puzzle::from_toml(&CLEAN.replace(right, wrong)).unwrap_err();
        assert!(
            error.line == Some(line) && error.cause.contains(cause),
            "{wrong}: {error:?}"
        );
    }
}

#[test]
fn oversized_files_are_refused() {
    assert!(
        Puzzle::from_toml(&"#".repeat(5 << 20))
            .unwrap_err()
            .cause
            .contains("limit")
    );
    assert!(Puzzle::from_toml(&format!("box = {}", "[".repeat(100_000))).is_err());
    assert!(Puzzle::from_toml(&format!("{}a = 1", "a.".repeat(100_000))).is_err());
    for table in ["{a=1},", "{a.a.a.a=1},"] {
        let tables = format!("piece = [{}]", table.repeat(2_000_000 / table.len()));
        assert!(
            Puzzle::from_toml(&tables)
                .unwrap_err()
                .cause
                .contains("300000 keys")
        );
    }
}

#[test]
fn several_problems_survive_conversion_and_lost_remarks_are_named() {
    let file = PuzzleFile::from_toml(FORMAT_1).unwrap();
    let converted = file.convert(FileFormat::Toml, None).unwrap();
    let again = PuzzleFile::from_toml(str::from_utf8(&converted.bytes).unwrap()).unwrap();
    assert_eq!(
        [0, 1].map(|index| again.problem(index)),
        [0, 1].map(|index| file.problem(index))
    );
    assert_eq!(again.comment(), "Two problems");
    assert!(
        converted.notes[0].contains("remarks"),
        "{:?}",
        converted.notes
    );
    assert!(
        file.problem(2)
            .unwrap_err()
            .cause
            .contains("has 2 problems")
    );
}

#[test]
fn every_built_in_puzzle_is_written_as_it_is_read() {
    for puzzle in Puzzle::built_in_names().map(|name| Puzzle::built_in(name).unwrap()) {
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()), Ok(puzzle));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_puzzle_is_written_as_it_is_read(puzzle in any_puzzle()) {
        prop_assert_eq!(Puzzle::from_toml(&puzzle.to_toml()), Ok(puzzle));
    }
}

#[test]
fn a_shape_may_be_the_sides_of_a_brick() {
    let puzzle =
        |shape: &str| Puzzle::from_toml(&format!("box = [2, 4, 4]\n[[piece]]\nshape = '{shape}'"));
    assert_eq!(puzzle("1x2x4").unwrap().pieces()[0].shape().len(), 8);
    assert!(puzzle("999x999x999").unwrap_err().cause.contains("limit"));
}

#[test]
fn a_box_below_a_piece_is_named_as_the_cause() {
    let error = Puzzle::from_toml("[[piece]]\nshape = '##'\n\nbox = [2, 1]").unwrap_err();
    assert!(
        error.line == Some(4) && error.cause.contains("below [[piece]]"),
        "{error}"
    );
}
