use proptest::prelude::*;

use super::*;
use crate::NoteKind;
use crate::ParseErrorKind::{Ambiguous, Count, Limit, SeveralScrambles, State, Syntax, WrongSize};

fn read(layers: usize, text: &str) -> Result<Parsed<Moves>, ParseError> {
    Moves::parse(text, &Notation::new(Size::new(layers).unwrap()))
}

#[test]
fn plain_spellings_are_read_without_a_note() {
    for (layers, typed, means) in [
        (3, "R U R’ U′ F` D´", "R U R' U' F' D'"),
        (3, "RUR'U'F2", "R U R' U' F2"),
        (3, "R, U; Ri\tUi", "R U R' U'"),
        (3, "R1 U3 F2' B'2 D² L⁻¹", "R U' F2 B2 D2 L'"),
        (3, "r U 2Rw' M2 E S' X y' Z2", "Rw U Rw' M2 E S' x y' z2"),
        (3, "(R U)3 (F D)' 2(L B)", "R U R U R U D' F' L B L B"),
        (3, "(R U)2' (F D)*2", "U' R' U' R' F D F D"),
        (3, "[R, U][F: [D, L]]", "R U R' U' F D L D' L' F'"),
        (3, "U R': [R, D]", "U R' R D R' D' R U'"),
        (
            3,
            "\u{feff}F R // pair\r\n/* look */ U2 # last layer",
            "F R U2",
        ),
        (3, "R U2 F' (3f)", "R U2 F'"),
        (3, "R U2 F' (3F)", "R U2 F'"),
        (5, "R U2 (3F)", "R U2 3F"),
        (3, "R U2 F' (3f*, 4q)", "R U2 F'"),
        (3, "[\"R\", \"U'\"]", "R U'"),
        (3, "Ｒ\u{a0}Ｕ２", "R U2"),
        (3, "", ""),
        (5, "2-3r 3Rw2 2F' 3u", "2R 3R 3Rw2 2F' 3Uw"),
        (17, "8Lw' 12B2", "8Lw' 12B2"),
    ] {
        let read = read(layers, typed).unwrap();
        assert_eq!(
            (read.value.to_string().as_str(), &read.notes[..]),
            (means, &[][..]),
            "{typed}"
        );
    }
}

#[test]
fn every_liberty_gets_a_note() {
    for (typed, means, kind) in [
        ("R Ua", "R U'", NoteKind::Anticlockwise),
        ("r u", "Rw Uw", NoteKind::LowercaseWide),
        ("3Rw", "x", NoteKind::WholeCube),
        ("R4 U", "U", NoteKind::Amount),
        ("(R U) x2", "R U x2", NoteKind::OtherMeaning),
        (
            "3. 14.02   D F2 L'   @2026-03-01 10:15:00",
            "D F2 L'",
            NoteKind::Timer,
        ),
        ("12. DNF(1:02.34)[pop]   D F2", "D F2", NoteKind::Timer),
        (
            "3;14.02+;;D F2;2026-03-01 10:15:00;14.02",
            "D F2",
            NoteKind::Timer,
        ),
        ("Scramble: D F2", "D F2", NoteKind::Label),
        ("R . U", "R U", NoteKind::Mark),
    ] {
        let read = read(3, typed).unwrap();
        assert_eq!(read.value.to_string(), means, "{typed}");
        assert_eq!(
            read.notes
                .iter()
                .map(|note| note.kind())
                .collect::<Vec<_>>(),
            [kind],
            "{typed}"
        );
    }
}

#[test]
fn a_line_with_moves_is_never_a_heading() {
    for line in [
        "best: 9.81",
        "avg of 5: DNF",
        "current: 12.30 (σ = 1.20)",
        "Time List:",
        "single",
        " /* Monday */ ",
    ] {
        assert!(Notation::is_heading(line), "{line}");
    }
    for line in [
        "best: R U",
        "best: (R U)2",
        "current: [R, U]",
        "mean: 2R",
        "single R U",
        "/* first */ R",
    ] {
        assert!(!Notation::is_heading(line), "{line}");
    }
    assert_eq!(
        read(3, "best: (R U)2").unwrap().value.to_string(),
        "R U R U"
    );
}

#[test]
fn lower_case_means_what_it_is_told_to() {
    for (lowercase, means) in [
        (Lowercase::Wide, "Rw2 Lw'"),
        (Lowercase::Face, "R2 L'"),
        (Lowercase::Slice, "2R2 2L'"),
    ] {
        let notation = Notation::new(Size::new(4).unwrap()).with_lowercase(lowercase);
        assert_eq!(
            Moves::parse("r2 l'", &notation).unwrap().value.to_string(),
            means
        );
    }
}

#[test]
fn errors_point_at_their_cause_and_give_the_readings() {
    for (layers, typed, kind, place, readings) in [
        (3, "R U Q", Syntax, "Q", &[][..]),
        (3, "R U 2'", Syntax, "2'", &["U2'"]),
        (3, "R (U F", Syntax, "(", &[]),
        (3, "R sexy", Syntax, "sexy", &["R U R' U'"]),
        (3, "F R''", Ambiguous, "R''", &["R2", "R'", "R"]),
        (3, "(R U)x3", Ambiguous, "x3", &["(R U)3", "(R U) x'"]),
        (7, "x3Uw", Ambiguous, "x3Uw", &["x3 Uw", "x 3Uw"]),
        (3, "U 4Rw", WrongSize, "4Rw", &[]),
        (4, "U M", WrongSize, "M", &["2L 2R'", "2L", "2R'"]),
        (3, "R U (20f)", Count, "(20f)", &[]),
        (3, "1. R U\n2. F", SeveralScrambles, "2. ", &[]),
    ] {
        let error = read(layers, typed).unwrap_err();
        assert_eq!(
            (error.kind(), &typed[error.span()]),
            (kind, place),
            "{typed}"
        );
        assert_eq!(error.readings(), readings, "{typed}");
    }
}

#[test]
fn a_state_is_not_run_as_moves() {
    let state = crate::Cube::after(Size::THREE, &"R U F".parse::<Moves>().unwrap()).to_string();
    let spaced: String = state.chars().flat_map(|letter| [letter, ' ']).collect();
    let colours: String = state
        .chars()
        .map(|letter| &Face::from_letter(letter).unwrap().colour()[..1])
        .collect();
    for typed in [
        &state,
        &state[1..],
        &state.to_lowercase(),
        &spaced,
        &colours,
    ] {
        assert_eq!(read(3, typed).unwrap_err().kind(), State, "{typed}");
    }
    assert_eq!(read(3, &"R U ".repeat(27)).unwrap().value.len(), 54);
}

#[test]
fn limits_are_met_before_the_memory_is_taken() {
    let commutators = format!("{}R{}", "[".repeat(60), ", U]".repeat(60));
    for typed in [
        "((((R U)999)999)999)999",
        &"(".repeat(100_000),
        &commutators,
        "(R)99999999999999999999999",
    ] {
        assert_eq!(read(3, typed).unwrap_err().kind(), Limit);
    }
    let recounted = format!("(R)900000{}", " (900000q) @2026-03-01".repeat(100));
    assert_eq!(read(3, &recounted).unwrap_err().kind(), Limit);
    assert_eq!(
        read(3, "((R U)500)1000").unwrap().value.len(),
        limits::MOVES
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_read_back_or_refused_at_a_real_place(
        text in "[RUFrfMxwia0-4'’²()\\[\\],:.;/*#@\" \n-]{0,14}",
        layers in 2..8_usize,
    ) {
        match read(layers, &text) {
            Ok(first) => {
                let size = Size::new(layers).unwrap();
                let again = read(layers, &first.value.to_string()).unwrap();
                prop_assert_eq!(crate::Cube::after(size, &again.value), crate::Cube::after(size, &first.value));
            }
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
