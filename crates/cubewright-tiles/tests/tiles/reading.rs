use cubewright_tiles::{Piece, read_pieces, read_shape};
use proptest::prelude::*;

use crate::{designed_sets, funny_cube, rows_of};

/// The rows of a piece, with these two marks and this text between the cells.
fn lines(piece: &Piece, [filled, empty]: [&str; 2], between: &str) -> Vec<String> {
    let line = |row: &Vec<bool>| {
        row.iter()
            .map(|&cell| if cell { filled } else { empty })
            .collect::<Vec<_>>()
            .join(between)
    };
    rows_of(piece).iter().map(line).collect()
}

fn joined(pieces: &[Piece], between: &str, each: impl Fn(usize, &Piece) -> String) -> String {
    (1..)
        .zip(pieces)
        .map(|(number, piece)| each(number, piece))
        .collect::<Vec<_>>()
        .join(between)
}

#[track_caller]
fn reads_as(text: &str, pieces: &[Piece]) {
    assert_eq!(
        read_pieces(text).map(|list| list.pieces).as_deref(),
        Ok(pieces),
        "\n{text}"
    );
}

#[test]
fn any_marks_are_read_in_any_layout() {
    let styles = [
        (["1", "0"], ""),
        (["1", "0"], " "),
        (["1", "0"], ","),
        (["1", "0"], "\t"),
        (["#", "."], ""),
        (["X", " "], ""),
        (["*", " "], " "),
        (["X", "o"], ", "),
        (["██", "  "], ""),
        (["##", ".."], ""),
        (["[]", "  "], ""),
        (["[]", ".."], ""),
        (["-", " "], ""),
        (["|", " "], " "),
        (["x", ""], ";"),
        (["TRUE", "FALSE"], ","),
    ];
    for (pieces, (marks, between)) in [funny_cube(), designed_sets(0..1)]
        .iter()
        .flat_map(|pieces| styles.map(|style| (pieces, style)))
    {
        let block = |piece: &Piece| lines(piece, marks, between).join("\n");
        let under = joined(pieces, "\n\n", |_, piece| block(piece));
        reads_as(&under, pieces);
        reads_as(
            &format!("\u{feff}My cube\n\n{under}\n").replace('\n', "  \r\n"),
            pieces,
        );
        for title in ["Piece N", "N:", "# piece N", "--- Tile N ---", "N"] {
            reads_as(
                &joined(pieces, "\n\n", |number, piece| {
                    format!(
                        "{}\n{}",
                        title.replace('N', &number.to_string()),
                        block(piece)
                    )
                }),
                pieces,
            );
        }
        let gap = if [",", "\t", ";"].contains(&between) {
            between.repeat(2)
        } else {
            "    ".to_owned()
        };
        let beside = |three: &[Piece]| {
            (0..5)
                .map(|row| {
                    joined(three, &gap, |_, piece| {
                        lines(piece, marks, between)[row].clone()
                    }) + "\n"
                })
                .collect::<String>()
        };
        reads_as(
            &format!("{}\n{}", beside(&pieces[..3]), beside(&pieces[3..])),
            pieces,
        );
    }
}

#[test]
fn a_row_with_a_remark_after_it_is_still_a_row() {
    let pieces = funny_cube();
    for (marks, remark) in [
        (["1", "0"], " blue"),
        (["#", "."], "   <- piece 1"),
        (["X", " "], "  blue"),
    ] {
        for remarked in [0..1, 4..5, 0..5] {
            let block = |number: usize, piece: &Piece| {
                let mut rows = lines(piece, marks, "");
                rows[remarked.clone()]
                    .iter_mut()
                    .filter(|_| number > 3)
                    .for_each(|row| row.push_str(remark));
                rows.join("\n")
            };
            reads_as(&joined(&pieces, "\n\n", block), &pieces);
        }
    }
    for (mark, title) in [
        ("#", "### Blue"),
        ("#", "#  Blue"),
        ("X", "X marks a cell"),
        ("*", "** Blue **"),
    ] {
        let block =
            |_, piece: &Piece| format!("{title}\n{}", lines(piece, [mark, " "], "").join("\n"));
        reads_as(&joined(&pieces, "\n\n", block), &pieces);
    }
}

#[test]
fn wide_tabs_are_not_doubled_cells() {
    let text = "110011\n111111\n111111\n111111\n111111\n001100";
    assert_eq!(read_pieces(text).unwrap().pieces[0].size(), 6);
}

#[test]
fn programs_output_is_read() {
    let pieces = funny_cube();
    let json = serde_json::to_string(&pieces).unwrap();
    let named = joined(&pieces, ",", |number, piece| {
        format!(
            "\"{}\":{}",
            9 - number / 2,
            serde_json::to_string(piece).unwrap()
        )
    });
    for text in [
        json.clone(),
        serde_json::to_string_pretty(&pieces).unwrap(),
        format!("{{\"seed\":1,\"pieces\":{json}}}"),
        format!("{{{named}}}"),
        format!("pieces = {json};"),
        format!("```json\n{json}\n```\n"),
        joined(&pieces, "\n", |_, piece| piece.to_string()),
        joined(&pieces, "", |_, piece| piece.to_string()),
        joined(&pieces, "\n", |_, piece| piece.to_string()).replace('\n', "\n\n"),
        joined(&pieces, "\n", |_, piece| {
            lines(piece, ["1", "0"], "").join(" ")
        }),
        joined(&pieces, "\n\n", |_, piece| {
            lines(piece, ["1.000e+00", "0.000e+00"], " ").join("\n")
        }),
        joined(&pieces, "\n,,,,\n", |_, piece| {
            lines(piece, ["\"1\"", "\"0\""], ",").join("\n")
        }),
    ] {
        reads_as(&text, &pieces);
    }
}

#[test]
fn sides_without_tabs_are_rows() {
    let bar = [Piece::from_rows(&[[false; 3], [true; 3], [false; 3]]).unwrap()];
    ["000\n111\n000", "...\n###\n..."]
        .into_iter()
        .for_each(|text| reads_as(text, &bar));
}

#[test]
fn apl_is_read_even_when_garbled() {
    let pieces = funny_cube();
    let slices = joined(&pieces, "\n", |number, piece| {
        format!(
            "Bin[{number};;]←5 5⍴{} ⍝ piece {number}",
            lines(piece, ["1", "0"], " ").join(",")
        )
    });
    let declared = format!("Bin←6 5 5⍴0\n{slices}");
    let garbled = declared
        .replace('←', "„")
        .replace('⍴', "½")
        .replace('⍝', "©");
    [&slices, &declared, &garbled]
        .into_iter()
        .for_each(|text| reads_as(text, &pieces));
    assert_eq!(read_pieces(&garbled).unwrap().lines, [2, 3, 4, 5, 6, 7]);
    assert_eq!(
        read_pieces(&garbled.replace("6 5 5", "7 5 5"))
            .unwrap_err()
            .to_string(),
        "line 1: BIN[7;;] is never given"
    );
}

#[test]
fn faulty_pieces_are_named_with_their_line() {
    for (text, message) in [
        (
            "010\n111\n010\n\n010\n1110\n010",
            "line 6: piece 2 is not square: it has 3 rows, and row 2 has 4 cells",
        ),
        (
            "0100\n1111\n0110",
            "line 1: piece 1 is not square: it has 3 rows of 4 cells",
        ),
        (
            "010\n101\n010",
            "line 2: piece 1 has a hole inside, at row 2, column 2",
        ),
        (
            "010\n110\n001",
            "line 3: piece 1 has a corner that hangs by a point, at row 3, column 3",
        ),
        (
            "010\n111\n010\n\n0100\n1111\n0110\n0100",
            "line 5: piece 2 is 4 x 4, but those before it are 3 x 3",
        ),
        (
            "01010\n11111\n01210\n11111\n01010",
            "line 3: '2' is neither a filled nor an empty cell",
        ),
        (
            "P←3 3⍴0 1 0,1 1 1,0 1",
            "line 1: piece 1 has 8 values where its shape needs 9",
        ),
        (
            "{\n\"peices\":[]}",
            "line 2: unknown key \"peices\": put the matrices under \"pieces\"",
        ),
        (
            "Hello",
            "there are no pieces here: write each as a square of 0 and 1, or of # and .",
        ),
    ] {
        assert_eq!(read_pieces(text).unwrap_err().to_string(), message);
    }
    assert_eq!(
        read_pieces("010\n101\n010\n\n010\n111\n010\n\n100\n011\n010")
            .unwrap_err()
            .faults
            .len(),
        2
    );
    assert!(
        read_pieces(&"1\n".repeat(1_000_001))
            .unwrap_err()
            .to_string()
            .contains("lines")
    );
    assert!(
        read_pieces(&"3 3⍴0\n".repeat(100_002))
            .unwrap_err()
            .to_string()
            .starts_with("line 100002: there are more")
    );
    assert!(read_pieces(&"[".repeat(100_000)).is_err());
    assert!(read_pieces("P←999999999 999999999 999999999⍴0 1").is_err());
}

#[test]
fn shapes_may_have_titles_but_lose_no_row() {
    let clean = read_shape("##\n#.\n\n#.\n..").unwrap();
    for text in [
        "# My shape\r\n##\r\n#.\r\n\r\nLayer 2\r\n#.\r\n..",
        "Stairs\n\nz = 0\n ##\n #.\n\nz = 1\n #.\n ..\nThe end\n",
    ] {
        assert_eq!(read_shape(text), Ok(clean.clone()));
    }
    for (text, line) in [
        ("##\n#.\nLayer 2\n#.\n..", 3),
        ("xxo\n##.", 1),
        ("##\n#. front row", 2),
    ] {
        assert_eq!(
            read_shape(text).unwrap_err().faults[0].line,
            Some(line),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_read_from_any_text_is_written_and_read_back(text in r##"([01 ,\n]|[#. \n]|111\n|###\n|X |\t|[\[\]{}":=;]|P\[1;;\]←|3 3⍴|„|½|é){0,60}"##) {
        if let Ok(list) = read_pieces(&text) {
            prop_assert_eq!(read_pieces(&joined(&list.pieces, "\n", |_, piece| piece.to_string())).map(|again| again.pieces), Ok(list.pieces));
        }
    }
}
