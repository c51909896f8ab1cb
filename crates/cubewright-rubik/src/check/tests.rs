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
