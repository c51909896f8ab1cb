use proptest::prelude::*;

use super::*;
use crate::Cube;

/// What each line comes to: its moves or its state, `skip`, `blank`, or `!` and the error.
fn read(mut list: CubeList, file: &str) -> Vec<String> {
    let describe = |line| match list.read(line) {
        ListLine::Blank => "blank".to_owned(),
        ListLine::Skipped(_) => "skip".to_owned(),
        ListLine::Unreadable(error) => format!("!{error}"),
        ListLine::Cube(read) => match read.value {
            TypedCube::Moves(moves) => moves.to_string(),
            state => state.check(Size::THREE).unwrap().cube().to_string(),
        },
    };
    file.split('\n').map(describe).collect()
}

fn scrambles(file: &str) -> Vec<String> {
    read(CubeList::of_scrambles(Notation::default()), file)
}

fn states(file: &str) -> Vec<String> {
    read(CubeList::of_states(Size::THREE, FaceOrder::default()), file)
}

#[test]
fn every_form_of_a_list_gives_the_same_scrambles() {
    for file in [
        "R U F\nL D' B",
        "\u{feff}# Monday, scramble\nScrambles:\n/* easy */\nR, U, F\nbest: (L D') B",
        "1. R U F\nE1. L D' B",
        "E1 R U F\nE2 L D' B",
        "5 R U F\nE2 L D' B",
        "E1\tR U F\nE2\tL D' B",
        "1.\tR U F\n2)\tL D' B",
        "1,R U F\n2,L D' B,",
        "No,Scramble\n1,R U F\nE2,L D' B",
        "Scramble\nR U F\nscramble\nL D' B",
        "#\tScramble\tSolution\n1\tR U F\tF' U' R'\n2\tL D' B\tB' D L'",
        "\"id\",\"scramble\"\n\"1\",\"R, U, F\"\n\"2\",\"L D' B\"",
        "Nr;Zeit;Verdrehung\n1;14,02;R U F\n2;DNF;L D' B",
        "R U F,14.02\nL D' B,1:02.34,2026-03-01",
        "Bill,R U F\nAda Quill,L D' B,9.81",
        "1,14.02,R U F,2026-03-01\n2,Bill,L D' B,a good one",
        "No.;Time;Comment;Scramble;Date;P.1\n1;14.02;\"R U; \"\"oops\"\"\";R U F;2026-03-01 10:15:00;14.02\n2;DNF(9.81);;L D' B;2026-03-01 10:16:00;9.81",
        "1;14.02;R U;R U F;2026-03-01 10:15:00;14.02\n2;9.81+;;L D' B;2026-03-01 10:16:00;9.81",
        "Time List:\n1. 14.02[slow, again]   R U F   @2026-03-01 10:15:00\n2. (9.81)   L D' B",
        "1,https://alg.cubing.net/?setup=R_U_F\nhttps://alg.cubing.net/?setup=L_D-_B",
    ] {
        let mut cubes = scrambles(file);
        cubes.retain(|line| line != "skip");
        assert_eq!(cubes, ["R U F", "L D' B"], "{file}");
    }
}

#[test]
fn signs_between_moves_make_no_table() {
    let lines = scrambles("[R, U]\n2[R, U]\n1. [R: U], F\nR U, F\nruf, U\nE2, R, U\n\n,,");
    let twice = "R U R' U' R U R' U'";
    assert_eq!(
        lines,
        [
            "R U R' U'",
            twice,
            "R U R' F",
            "R U F",
            "Rw Uw Fw U",
            "E2 R U",
            "blank",
            "blank"
        ]
    );
}

#[test]
fn every_form_of_a_list_gives_the_same_state() {
    let state = Cube::after(Size::THREE, &"R U F".parse::<Moves>().unwrap()).to_string();
    let with_commas: String = state.chars().flat_map(|letter| [',', letter]).collect();
    let digit = |letter| char::from(b'1' + Face::from_letter(letter).unwrap() as u8);
    let digits: String = state.chars().map(digit).collect();
    for file in [
        format!("# {state}\n## {state}\nStates:\n{state}"),
        format!("1. {state}"),
        format!("1 {state}"),
        format!("1{with_commas}"),
        with_commas[1..].to_owned(),
        format!("id,state\n1,\"{}\"", &with_commas[1..]),
        format!("7;R U F;{state};14,02"),
        format!("1\t{digits}"),
        format!("{digits},14.02"),
        format!("1. {digits}"),
        state.replace('U', "#"),
        state.replacen('U', "?", 1),
    ] {
        let mut cubes = states(&file);
        cubes.retain(|line| line != "skip");
        assert_eq!(cubes, [state.as_str()], "{file}");
    }
    assert!(states(&format!("1,{state},{state}"))[0].contains("2 cells of this row"));
    assert!(states(&format!("1,{},14.02", &state[1..]))[0].ends_with("this state has 53"));
}

#[test]
fn a_line_that_cannot_be_read_names_the_cause() {
    for (file, words) in [
        (
            "1,R U F,F' U' R'",
            "2 cells of this row could each be the cube",
        ),
        ("1,R,U,F", "needs quotes"),
        ("No,Scramble\n1,[R, U]", "3 cells and the header 2"),
        ("No,Scramble\n1,", "nothing in column 2"),
        ("1,R Q", "`Q` is not a move"),
        ("R Q, F D", "`Q` is not a move"),
        ("R U F, L Q D", "`Q` is not a move"),
        ("1. 14.02", "no moves are left"),
        ("https://example.org/", "only links to"),
        ("# Monday\nPractice list", "if this line is a title"),
    ] {
        let last = scrambles(file).pop().unwrap();
        assert!(
            last.starts_with('!') && last.contains(words),
            "{file}: {last}"
        );
    }
    for file in ["R U Q", "R\nPractice list"] {
        assert!(!scrambles(file).concat().contains("title"), "{file}");
    }
}

#[test]
fn no_moves_are_left_out_or_joined_in_silence() {
    for (line, kind) in [
        ("#1 R U F", NoteKind::Comment),
        ("E2 R U F", NoteKind::OtherMeaning),
        ("R U F\tF' U' R'", NoteKind::Column),
    ] {
        let notes = match CubeList::of_scrambles(Notation::default()).read(line) {
            ListLine::Skipped(notes) => notes,
            ListLine::Cube(read) => read.notes,
            other => panic!("{other:?}"),
        };
        assert_eq!(notes[0].kind(), kind, "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_line_is_read_or_refused_at_a_real_place(
        lines in prop::collection::vec("(Scramble|R U|[REQé12’ \t,;\".:#\\[\\]\u{feff}]){0,9}", 12),
    ) {
        let mut list = CubeList::of_scrambles(Notation::default());
        for line in lines {
            if let ListLine::Unreadable(error) = list.read(&line) {
                prop_assert!(line.get(error.span()).is_some());
            }
        }
    }
}
