use super::FaultKind::*;
use super::*;
use crate::Face;
use crate::model::cube::{face_mut, spin};
use crate::model::cubie::CubieCube;
use crate::model::random::SeededRandom;

fn random_cubes(size: Size) -> impl Iterator<Item = CubieCube> + Clone {
    (0..30).map(move |index| SeededRandom::new(4, index).cube(size))
}

fn diagnosis(size: Size, pieces: CubieCube, change: impl FnOnce(&mut [Face])) -> Option<Diagnosis> {
    let mut stickers = Solvable::from_cubie(size, pieces)
        .cube()
        .stickers()
        .to_vec();
    change(&mut stickers);
    let typed = Cube::from_stickers(size, stickers).to_string();
    match Stickers::parse(&typed, size, FaceOrder::default())
        .unwrap()
        .value
        .check()
    {
        Err(CheckError::Impossible(diagnosis)) => Some(diagnosis),
        other => other.map(|_| None).unwrap(),
    }
}

fn kinds(diagnosis: Option<Diagnosis>) -> Vec<FaultKind> {
    diagnosis
        .iter()
        .flat_map(|diagnosis| &diagnosis.faults)
        .map(|fault| fault.kind)
        .collect()
}

#[test]
fn each_of_the_twelve_ways_to_assemble_a_cube_gets_all_its_faults() {
    for (cube, way) in random_cubes(Size::THREE).zip(0..) {
        let mut broken = cube;
        let twist = way % 3;
        let flip = way / 3 % 2;
        let swap = way / 6 % 2;
        broken.twists[2] = (broken.twists[2] + twist) % 3;
        broken.flips[5] ^= flip;
        broken.edges.swap(7, 7 + usize::from(swap));
        let wanted = [
            (twist, TwistedCorner),
            (flip, FlippedEdge),
            (swap, SwappedPieces),
        ];
        let wanted: Vec<FaultKind> = wanted
            .into_iter()
            .filter(|(done, _)| *done > 0)
            .map(|(_, kind)| kind)
            .collect();
        assert_eq!(kinds(diagnosis(Size::THREE, broken, |_| {})), wanted);
    }
}

#[test]
fn on_a_solved_cube_the_twisted_corner_itself_is_named_with_its_cure() {
    for size in [Size::TWO, Size::THREE] {
        // The top colour of the top-front-right corner has gone clockwise, to the right face.
        let twisted = CubieCube {
            twists: [1, 0, 0, 0, 0, 0, 0, 0],
            ..CubieCube::SOLVED
        };
        let fault = diagnosis(size, twisted, |stickers| {
            assert_eq!(stickers[size.area()], Face::U)
        })
        .unwrap()
        .faults
        .remove(0);
        assert!(
            fault
                .message
                .contains("anticlockwise, such as the top-front-right one"),
            "{}",
            fault.message
        );
        assert_eq!(
            fault.stickers,
            [
                size.area() - 1,
                size.area(),
                size.sticker(Face::F, 0, size.get() - 1)
            ]
        );
    }
}

#[test]
fn pieces_that_cannot_exist_or_exist_twice_are_found() {
    let solved = |change: fn(&mut [Face])| kinds(diagnosis(Size::THREE, CubieCube::SOLVED, change));
    assert_eq!(solved(|stickers| stickers.swap(9, 20)), [ImpossiblePiece]);
    assert_eq!(
        solved(|stickers| stickers.swap(8, 28)),
        [ImpossiblePiece, DuplicatePiece]
    );
    assert_eq!(
        solved(|stickers| stickers[10] = Face::F),
        [StickerCount, DuplicatePiece]
    );
}

#[test]
fn any_one_mistyped_sticker_is_among_the_explanations() {
    for size in [Size::TWO, Size::THREE] {
        for (cube, at) in random_cubes(size).cycle().zip(0..size.stickers()) {
            let slip = |stickers: &mut [Face]| {
                stickers[at] = Face::ALL[(stickers[at] as usize + 1 + at % 5) % 6]
            };
            let found = diagnosis(size, cube, slip).unwrap();
            assert!(
                found
                    .explanations
                    .iter()
                    .any(|explanation| explanation.stickers == [at]),
                "{at}: {found:?}"
            );
        }
    }
}

#[test]
fn a_rotated_face_and_another_face_order_are_recognised() {
    for (cube, way) in random_cubes(Size::THREE).zip(0..) {
        let meant = Solvable::from_cubie(Size::THREE, cube).cube().clone();
        let rotate = |stickers: &mut [Face]| {
            spin(
                face_mut(Size::THREE, stickers, Face::ALL[way % 6]),
                3,
                1 + (way / 6 % 3) as u8,
            )
        };
        let found = diagnosis(Size::THREE, cube, rotate)
            .unwrap()
            .explanations
            .remove(0);
        assert_eq!(
            (found.kind, &found.state),
            (ExplanationKind::RotatedFace, &meant)
        );
        assert!(
            found
                .message
                .ends_with([" clockwise", "half a turn", " anticlockwise"][way / 6 % 3])
        );

        let order: FaceOrder = "ULFRBD".parse().unwrap();
        let reordered = order
            .faces()
            .map(|face| &meant.stickers()[9 * face as usize..][..9])
            .concat();
        let found = diagnosis(Size::THREE, cube, |stickers| {
            stickers.copy_from_slice(&reordered)
        })
        .unwrap();
        assert!(
            found
                .explanations
                .iter()
                .any(|explanation| explanation.kind == ExplanationKind::FaceOrder(order))
        );
    }
}

#[test]
fn a_partly_painted_cube_has_only_the_faults_that_are_certain() {
    for size in [Size::TWO, Size::THREE] {
        for (cube, index) in random_cubes(size).zip(0..) {
            let mut painted = Stickers::from(Solvable::from_cubie(size, cube).cube());
            let mut rng = SeededRandom::new(5, index);
            for _ in 0..size.stickers() {
                painted.paint(rng.below(size.stickers()), None);
                assert!(matches!(painted.check(), Err(CheckError::Unfinished(_))));
            }
        }
    }
    let mut painted = Stickers::blank(Size::THREE);
    [7, 19]
        .into_iter()
        .for_each(|at| painted.paint(at, Some(Face::R)));
    assert!(
        matches!(painted.check(), Err(CheckError::Impossible(found)) if found.faults[0].stickers == [7, 19])
    );
}

/// A cube in the usual colours, held any way up, as colour letters.
fn scan(size: Size, index: u64) -> (Cube, Vec<char>) {
    let mut random = SeededRandom::new(6, index);
    let mut cube = Solvable::from_cubie(size, random.cube(size)).cube().clone();
    let hold = format!(
        "x{} y{} z{}",
        random.below(4),
        random.below(4),
        random.below(4)
    );
    cube.apply(&hold.parse::<crate::Moves>().unwrap());
    let letter = |face: &Face| face.colour().chars().next().unwrap();
    let letters = cube.stickers().iter().map(letter).collect();
    (cube, letters)
}

fn check_typed(size: Size, symbols: &[char]) -> Result<Solvable, CheckError> {
    let text = String::from_iter(symbols);
    Stickers::parse(&text, size, FaceOrder::default())
        .unwrap()
        .value
        .check()
}

fn mirrored(size: Size, symbols: &[char]) -> Vec<char> {
    symbols
        .chunks(size.get())
        .flat_map(|row| row.iter().rev())
        .copied()
        .collect()
}

fn as_net(size: Size, symbols: &[char]) -> Vec<char> {
    let mut net = symbols[..size.area()].to_vec();
    for row in 0..size.get() {
        for face in [Face::L, Face::F, Face::R, Face::B] {
            net.extend(&symbols[size.sticker(face, row, 0)..][..size.get()]);
        }
    }
    net.extend(&symbols[size.sticker(Face::D, 0, 0)..][..size.area()]);
    net
}

fn with_left_for_right(size: Size, symbols: &[char]) -> Vec<char> {
    let faces: Vec<&[char]> = symbols.chunks(size.area()).collect();
    [0, 4, 2, 3, 1, 5].map(|face| faces[face]).concat()
}

/// The first explanation's state is the real cube, sticker for sticker, so its solutions solve that.
#[test]
fn the_first_explanation_of_a_misread_scan_is_the_real_cube() {
    type Slip = fn(Size, &[char]) -> Vec<char>;
    let slips: [(Slip, ExplanationKind); 3] = [
        (mirrored, ExplanationKind::MirroredScan),
        (as_net, ExplanationKind::NetOnOneLine),
        (
            with_left_for_right,
            ExplanationKind::FaceOrder("ULFDRB".parse().unwrap()),
        ),
    ];
    for size in [Size::TWO, Size::THREE] {
        for index in 0..40 {
            let (real, letters) = scan(size, index);
            for (slip, kind) in slips {
                let Err(CheckError::Impossible(found)) = check_typed(size, &slip(size, &letters))
                else {
                    panic!("{size} {index} {kind:?} passes");
                };
                // The 2x2x2 has so few stickers that another slip may fit by chance.
                assert!(size == Size::TWO || !found.ambiguous, "{index} {kind:?}");
                let offered = if found.ambiguous { 2 } else { 1 };
                let is_real = |other: &Explanation| other.kind == kind && other.state == real;
                assert!(
                    found.explanations[..offered].iter().any(is_real),
                    "{size} {index} {kind:?}"
                );
            }
        }
    }
}

#[test]
fn digits_cannot_show_whether_a_scan_is_mirrored() {
    let (real, _) = scan(Size::THREE, 0);
    let digit = |&face: &Face| char::from(b'1' + face as u8);
    let digits: Vec<char> = real.stickers().iter().map(digit).collect();
    let Err(CheckError::Impossible(found)) =
        check_typed(Size::THREE, &mirrored(Size::THREE, &digits))
    else {
        panic!("a mirrored scan passes");
    };
    assert!(found.ambiguous);
    assert_eq!(found.explanations[0].kind, ExplanationKind::MirroredScan);
}

/// Tries every colour on every blank sticker, as far as the counts of the colours allow.
fn plain_completions(size: Size, colours: &mut [Option<Face>]) -> Vec<Solvable> {
    let Some(blank) = colours.iter().position(Option::is_none) else {
        return Vec::from_iter(Solvable::new(size, colours));
    };
    let mut all = Vec::new();
    for colour in Face::ALL.map(Some) {
        if colours.iter().filter(|&&other| other == colour).count() < size.area() {
            colours[blank] = colour;
            all.extend(plain_completions(size, colours));
            colours[blank] = None;
        }
    }
    all
}

#[test]
fn unseen_stickers_are_filled_in_as_by_trying_every_colour() {
    let mut outcomes = [0; 3];
    for index in 0..240 {
        let size = [Size::TWO, Size::THREE][index as usize % 2];
        let (real, _) = scan(size, index);
        let mut painted = Stickers::from(&real);
        let mut random = SeededRandom::new(7, index);
        if index % 5 == 0 {
            painted.paint(random.below(size.stickers()), Some(Face::U));
        }
        // Whole pieces and centres are what the others determine least.
        let corner = crate::model::pieces::corners(size).stickers[random.below(8)];
        let centres = Face::ALL.into_iter().filter_map(|face| size.centre(face));
        let mut unseen: Vec<usize> = centres.take(index as usize % 7).chain(corner).collect();
        while unseen.len() < 8 {
            unseen.push(random.below(size.stickers()));
        }
        for at in unseen {
            painted.paint(at, None);
        }

        let all = plain_completions(size, &mut painted.colours().to_vec());
        let differs = |&at: &usize| {
            all.iter()
                .any(|cube| cube.cube().stickers()[at] != all[0].cube().stickers()[at])
        };
        match painted.complete() {
            Ok(cube) => assert_eq!(all, [cube]),
            Err(CheckError::Undetermined { stickers, .. }) => {
                assert_eq!(
                    stickers,
                    Vec::from_iter((0..size.stickers()).filter(differs))
                );
            }
            Err(error) => assert!(all.is_empty() && matches!(error, CheckError::Impossible(_))),
        }
        outcomes[all.len().min(2)] += 1;
    }
    assert!(!outcomes.contains(&0), "{outcomes:?}");
}

#[test]
fn typed_question_marks_are_filled_in_or_named() {
    let check = |text: &str| text.parse::<Stickers>().unwrap().check();
    let after = Solvable::after(Size::THREE, &"R U F".parse::<crate::Moves>().unwrap());
    assert_eq!(
        check("?www?wooygbbgrrgrrgg?ggryyrrrwyybyybggyooyoobooowb?wbb"),
        after
    );
    let error = check("wwwww?w?w r?rrrrrrr g?ggggggg yyyyyyyyy ooooooooo bbbbbbbbb").unwrap_err();
    assert_eq!(
        error.to_string(),
        "more than one cube fits the stickers that were seen: look at the middle right sticker of the top face, \
         the lower middle sticker of the top face, the upper middle sticker of the right face and the upper \
         middle sticker of the front face"
    );
    assert!(
        matches!(check(&"?".repeat(54)), Err(CheckError::Undetermined { stickers, .. }) if stickers.len() == 54)
    );
}
