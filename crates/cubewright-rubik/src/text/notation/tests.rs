use proptest::prelude::*;

use super::*;
use crate::ParseErrorKind::{
    Ambiguous, Count, Limit, Link, SeveralScrambles, State, Syntax, WrongSize,
};
use crate::{Cube, Face};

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
        (3, "[D/R U R']", "D R U R' D2 R U' R' D"),
        (3, "[U': [D' / R U R']]", "U' D' R U R' D2 R U' R' D' U"),
        (3, "[U D/R]", "U D R U D U D R' U D"),
        (3, "[R /* look */ U // then\n F]", "R U F"),
        (3, "R U F (3/3)\nL D B (3-1/5) // pair", "R U F L D B"),
        (3, "R U F ^(L D B)", "R U F B' D' L'"),
        (3, "^(L D) (2/2)\nR^(B)2 U (4/6)", "R U B' B' D' L'"),
        (
            3,
            "R U // DR\nF // F2L 1\nD # U perm\nB // bad",
            "R U F D B",
        ),
        (3, "E2 M2 S2", "E2 M2 S2"),
        (3, "E1 R1 U3", "E R U'"),
        (3, "E2: [R, U]", "E2 R U R' U' E2"),
        (4, "Rw 3r 2R", "Rw 3Rw 2R"),
        (3, "https://alg.cubing.net/?setup=R_U_F", "R U F"),
        (
            3,
            "<alg.cubing.net/?alg=%5BR-,_U2%5D_%2F%2F_a%26%2345%3Bb%0Ar>",
            "R' U2 R U2 Rw",
        ),
        (
            5,
            "http://alg.cubing.net?puzzle=5x5x5&amp;alg=2%26%2345%3B3r-_2-3u_r",
            "2R' 3R' 2U 3U Rw",
        ),
        (
            3,
            "https://alpha.twizzle.net/edit/?alg=R+U%27+F2",
            "R U' F2",
        ),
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
        ("EO: R U F", "R U F", NoteKind::Label),
        (
            "EO (F/B): R\nDR: U\nHTR: F2\nF2L-1: D",
            "R U F2 D",
            NoteKind::Label,
        ),
        ("Group B: R\nF perm: U", "R U", NoteKind::Label),
        ("DR: [R, U]", "D R R U R' U' R' D'", NoteKind::OtherMeaning),
        ("R U # F D2", "R U", NoteKind::Comment),
        ("R /* (FD2)' */ U", "R U", NoteKind::Comment),
        ("# my scramble", "", NoteKind::NoMoves),
        ("// https://example.org/", "", NoteKind::NoMoves),
        ("E1. R U", "R U", NoteKind::Timer),
        ("E2) R U", "R U", NoteKind::Timer),
        ("E2: R U", "R U", NoteKind::Timer),
        ("- Step 1: R", "R", NoteKind::Label),
        ("F2L R U", "F2 L R U", NoteKind::OtherMeaning),
        ("E2.", "E2", NoteKind::Mark),
        ("Cross:// easy\nR", "R", NoteKind::Label),
        ("R2/U: [F]", "R2 U F U' R2", NoteKind::Mark),
        ("E1 R U", "R U", NoteKind::Timer),
        ("E2 R U", "E2 R U", NoteKind::OtherMeaning),
        ("3,14.02,R U,2026-03-01", "R U", NoteKind::Timer),
        ("R U F (2/5)", "R U F", NoteKind::Length),
        (
            "R // EO (1/1)\n(U F) // DR (2/3)",
            "R U F",
            NoteKind::OtherMeaning,
        ),
        (
            "https://alg.cubing.net/?alg=F-&setup=R_U",
            "R U F'",
            NoteKind::Link,
        ),
        (
            "https://twizzle.net/edit/?alg=F&setup-anchor=end",
            "F",
            NoteKind::Link,
        ),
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
        (3, "T Perm R U", Syntax, "T", &[]),
        (3, "Sune R U R' U R U2 R'", Syntax, "Sune", &[]),
        (3, "R U back to start", Syntax, "back", &[]),
        (3, "R U 20 moves", Syntax, "20", &[]),
        (3, "Верх", Syntax, "Верх", &[]),
        (3, "R В2", Syntax, "В", &["B"]),
        (3, "R U Q: [R, D]", Syntax, "Q", &[]),
        (3, "[R/U, F]", Ambiguous, ",", &[]),
        (3, "(R ^(U))", Syntax, "^", &[]),
        (4, "M2", WrongSize, "M", &["2L2 2R2", "2L2", "2R2"]),
        (3, "1. R U\nE1. F", SeveralScrambles, "E1. ", &[]),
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
fn a_link_that_cannot_be_read_says_why() {
    for (link, kind, words) in [
        ("https://example.org/?alg=R", Link, "only links to"),
        ("Scramble: www.example.org", Link, "only links to"),
        (
            "https://alg.cubing.net.example.org/?alg=R",
            Link,
            "only links to",
        ),
        (
            "https://alg.cubing.net/?alg=https://alg.cubing.net/",
            Link,
            "only links to",
        ),
        ("https://alg.cubing.net/", Link, "holds no moves"),
        ("https://alg.cubing.net/?alg=2&#45;3r", Link, "damaged"),
        (
            "https://alg.cubing.net/?alg=R&puzzle=4x4x4",
            WrongSize,
            "for the 4x4x4",
        ),
        (
            "https://alpha.twizzle.net/edit/?alg=R&puzzle=megaminx",
            Link,
            "`megaminx`",
        ),
        (
            "https://alg.cubing.net/?setup=R_Q",
            Syntax,
            "link's setup, `Q`",
        ),
    ] {
        let error = read(3, link).unwrap_err();
        assert_eq!(error.kind(), kind, "{link}");
        assert!(error.message().contains(words), "{error}");
        assert!(link.ends_with(&link[error.span()]), "{link}");
    }
}

#[test]
fn lower_case_on_a_big_cube_gets_a_note_and_pairs_are_wide_turns() {
    for (typed, means) in [
        ("r2 B2 U2 l", "Rw2 B2 U2 Lw"),
        ("(Rr) U", "Rw U"),
        ("(Rr)' (l'L') Uu2 (F f)", "Rw' Lw' Uw2 Fw"),
        ("r2 U2 r2 (Uu)2 r2 u2", "2R2 U2 2R2 Uw Uw 2R2 2U2"),
        ("(R r') R r", "R Rw' R Rw"),
    ] {
        let read = read(4, typed).unwrap();
        assert_eq!(read.value.to_string(), means);
        assert_eq!(read.notes.len(), 1, "{typed}");
        assert_eq!(read.notes[0].kind(), NoteKind::WideOrSlice);
    }
    let slices = Notation::new(Size::new(4).unwrap()).with_lowercase(Lowercase::Slice);
    let read = Moves::parse("Rr2 r", &slices).unwrap();
    assert_eq!(read.value.to_string(), "Rw2 2R");
    assert_eq!(read.notes, []);
}

#[test]
fn a_state_is_not_run_as_moves() {
    let state = Cube::after(Size::THREE, &"R U F".parse::<Moves>().unwrap()).to_string();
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
        text in "[RUFErfMxwia0-4^'’²()\\[\\],:.;/*#@\" \n-]{0,14}",
        layers in 2..8_usize,
    ) {
        match read(layers, &text) {
            Ok(first) => {
                let size = Size::new(layers).unwrap();
                let again = read(layers, &first.value.to_string()).unwrap();
                prop_assert_eq!(Cube::after(size, &again.value), Cube::after(size, &first.value));
            }
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
