use cubewright_pack::{
    AssemblyReader, Cell, Control, FaultKind, Faults, FormatError, Placed, Plan, Puzzle,
    PuzzleFile, Solution, Stopped,
};

use crate::puzzles::FORMAT_1;

/// A solution from the blog post "The CubeQuest".
const Y25: &str = include_str!("../fixtures/y25-solution.txt");

fn read(puzzle: &Puzzle, line: &str) -> Result<Result<Solution, Faults>, FormatError> {
    Ok(AssemblyReader::new(puzzle)
        .read_line(line)?
        .unwrap()
        .assembly)
}

fn y25() -> Puzzle {
    Puzzle::built_in("y25").unwrap()
}

#[test]
fn a_published_solution_is_right_in_both_forms() {
    let puzzle = y25();
    let solution = read(&puzzle, Y25).unwrap().unwrap();
    assert_eq!(puzzle.check(&solution), Ok(()));
    assert_eq!(
        solution.pieces[0].cells,
        [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0], [3, 0, 0]].map(Cell::from)
    );
    for line in [
        solution.to_vector_line().unwrap(),
        serde_json::to_string(&solution.named(&puzzle)).unwrap(),
    ] {
        assert_eq!(read(&puzzle, &line), Ok(Ok(solution.clone())));
    }
}

#[test]
fn titles_remarks_and_blanks_make_no_difference() {
    let puzzle = y25();
    let clean = read(&puzzle, "0,0,0|3,0,0|2,1,0#4,0,0|0,0,3|0,1,1").unwrap();
    let json = r#"{"Pieces": [{"NAME": "y", "Cells": [[0,0,0],[1,0,0],[2,0,0],[3,0,0],[2,1,0]]},
        {"cells": [[4,0,0],[4,0,1],[4,0,2],[4,0,3],[4,1,1]]}], "level": [1]}"#;
    for untidy in [
        "\t0, 0, 0 | 3,0,0 | 2,1,0 # 4,0,3|0,0,-3|0,1,\u{2212}2# \r",
        json,
    ] {
        let mut reader = AssemblyReader::new(&puzzle);
        for nothing in ["\u{feff}My tries, day 2", "```", "# a remark", "// another"] {
            assert_eq!(reader.read_line(nothing), Ok(None));
        }
        let line = reader.read_line(untidy).unwrap().unwrap();
        assert_eq!((line.line, &line.assembly), (5, &clean));
        assert_eq!(reader.read_line("stray words").unwrap_err().line, Some(6));
    }
}

#[test]
fn unreadable_lines_name_their_cause() {
    for (line, cause) in [
        ("0,0,0|3,0,0", "origin|stick|nose"),
        ("0,0,0|3,1,0|2,1,0", "along one axis"),
        ("0,0,0|2000000000,0,0|2,1,0", "limit"),
        (r#"{"peices":[]}"#, "did you mean \"pieces\""),
        (r#"{"pieces":[{"cells":[[0,0,0]"#, "ends too soon"),
        (r#"{"pieces":[{"cells":[[2147483647,0,0]]}]}"#, "limit"),
    ] {
        let error = read(&y25(), line).unwrap_err();
        assert!(error.cause.contains(cause), "{line}: {error}");
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    let tray = PuzzleFile::from_toml(FORMAT_1).unwrap().problem(0).unwrap();
    let faults = |pieces: &[(usize, &[[i32; 2]])]| {
        let place = |&(piece, cells): &(usize, &[[i32; 2]])| {
            Placed::new(piece, cells.iter().map(|&[x, y]| Cell::new(x, y, 0)))
        };
        let verdict = tray.check(&pieces.iter().map(place).collect());
        verdict.err().map(|faults| faults.as_slice()[0].kind)
    };
    let corner = (0, &[[0, 0], [1, 0], [0, 1]][..]);
    assert_eq!(faults(&[corner, (1, &[[1, 1]]), (1, &[[2, 0]])]), None);
    assert_eq!(faults(&[corner, (1, &[[1, 1]])]), Some(FaultKind::Unfilled));
    assert_eq!(faults(&[corner, (1, &[[1, 0]])]), Some(FaultKind::Overlap));
    assert_eq!(faults(&[corner, (1, &[[3, 0]])]), Some(FaultKind::Outside));
    assert_eq!(
        faults(&[corner, (2, &[[1, 1]])]),
        Some(FaultKind::UnknownPiece)
    );
    assert_eq!(
        faults(&[corner, (0, &[[1, 1], [2, 1], [2, 0]])]),
        Some(FaultKind::TooMany)
    );
    assert_eq!(faults(&[(1, &[[1, 1]])]), Some(FaultKind::TooFew));
    assert_eq!(
        faults(&[(0, &[[0, 0], [1, 0], [2, 0]])]),
        Some(FaultKind::WrongShape)
    );
    assert_eq!(
        faults(&[(0, &[[0, 0], [0, 1], [1, 1]])]),
        Some(FaultKind::WrongColour)
    );
}

#[test]
fn a_mirror_image_is_not_the_piece() {
    let puzzle = Puzzle::from_shorthand("2x2x2", "A4").unwrap();
    let cells = puzzle.pieces()[0].shape().cells();
    let mirrored = Placed::new(
        0,
        cells.iter().map(|&cell| Cell {
            x: 1 - cell.x,
            ..cell
        }),
    );
    assert!(
        puzzle
            .check_partial(&Solution::from_iter([mirrored]))
            .unwrap_err()
            .to_string()
            .contains("mirror image")
    );
}

#[test]
fn a_flood_of_wrong_pieces_gets_a_bounded_list_of_faults() {
    let faults = y25()
        .check_partial(&std::iter::repeat_n(Placed::new(0, []), 5000).collect())
        .unwrap_err();
    assert_eq!(
        (faults.as_slice().len(), faults.as_slice()[1000].kind),
        (1001, FaultKind::TooMany)
    );
    assert!(faults.to_string().ends_with("and many more faults"));
}

#[test]
fn pretty_printed_solutions_are_read() {
    let puzzle = y25();
    let solution = read(&puzzle, Y25).unwrap().unwrap();
    let one = serde_json::to_string_pretty(&solution.named(&puzzle)).unwrap();
    let list =
        serde_json::to_string_pretty(&[solution.named(&puzzle), solution.named(&puzzle)]).unwrap();
    for text in [format!("{one}\n{one}"), list] {
        let mut reader = AssemblyReader::new(&puzzle);
        let lines = text
            .lines()
            .filter_map(|line| reader.read_line(line).unwrap());
        let read: Vec<_> = lines.map(|line| line.assembly.unwrap()).collect();
        assert_eq!(read, [solution.clone(), solution.clone()]);
        assert_eq!(reader.finish(), Ok(()));
    }

    let mut reader = AssemblyReader::new(&puzzle);
    for line in one.lines().take(20) {
        assert_eq!(reader.read_line(line), Ok(None));
    }
    assert_eq!(reader.finish().unwrap_err().line, Some(1));
}

#[test]
fn a_tall_tower_is_checked_and_planned_within_limits() {
    // Anything quadratic in the pieces would take many minutes here.
    const HEIGHT: usize = 100_000;
    let puzzle =
        Puzzle::from_shorthand(&format!("1x1x{HEIGHT}"), &format!("{HEIGHT} cube")).unwrap();
    let tower: Solution = puzzle
        .target()
        .cells()
        .iter()
        .map(|&cell| Placed::new(0, [cell]))
        .collect();
    let plan = Plan::new(&puzzle, &tower, &Control::new())
        .unwrap()
        .unwrap();
    assert_eq!(plan.steps().len(), HEIGHT);

    let stopped = Control::new().with_stop_check(|| true);
    assert_eq!(
        puzzle.check_within(&tower, &stopped),
        Err(Stopped::Interrupted)
    );
    assert_eq!(
        Plan::new(&puzzle, &tower, &stopped).err(),
        Some(Stopped::Interrupted)
    );
    let small = Control::new().with_memory_limit(1 << 20);
    assert_eq!(
        Plan::new(&puzzle, &tower, &small).err(),
        Some(Stopped::MemoryLimit)
    );
}
