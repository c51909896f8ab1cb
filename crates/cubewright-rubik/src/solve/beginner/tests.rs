use super::*;
use crate::model::random::SeededRandom;
use crate::{Cube, Face, Layers, Notation, Size, Stickers};

fn random_cubes(size: Size, count: u64) -> impl Iterator<Item = Solvable> {
    (0..count).map(move |index| Solvable::from_cubie(size, SeededRandom::new(1, index).cube(size)))
}

fn after(size: Size, moves: &str) -> Solvable {
    Solvable::after(
        size,
        &Moves::parse(moves, &Notation::new(size)).unwrap().value,
    )
    .unwrap()
}

fn stage_names(cube: &Solvable) -> Vec<&'static str> {
    Lesson::new(cube)
        .stages()
        .iter()
        .map(|stage| stage.name)
        .collect()
}

fn mean_length(size: Size, count: u64) -> f64 {
    let length = |cube: Solvable| {
        let moves = Lesson::new(&cube).moves();
        let mut turned = cube.cube().clone();
        turned.apply(&moves);
        assert!(
            turned.is_solved(),
            "{} is not solved by {moves}",
            cube.cube()
        );
        moves.len()
    };
    random_cubes(size, count).map(length).sum::<usize>() as f64 / count as f64
}

#[test]
fn random_cubes_are_solved_in_at_most_120_moves_on_average() {
    assert!(mean_length(Size::THREE, 5_000) <= 120.0);
    assert!(mean_length(Size::TWO, 2_000) <= 50.0);
}

#[test]
#[ignore = "too slow for every run"]
fn a_hundred_thousand_cubes_are_solved() {
    let mean = mean_length(Size::THREE, 100_000);
    println!("{mean:.1} moves on average");
    assert!(mean <= 120.0);
}

#[test]
fn every_step_shows_the_cube_as_it_is_and_does_what_it_says() {
    for cube in random_cubes(Size::THREE, 300).chain(random_cubes(Size::TWO, 300)) {
        let mut held = cube.cube().clone();
        for step in Lesson::new(&cube)
            .stages()
            .iter()
            .flat_map(|stage| &stage.steps)
        {
            held.apply(&step.moves[..step.moves.len() - step.turns().len()]);
            assert_eq!(held, step.cube);
            if let [Some(top), Some(front)] =
                [Face::U, Face::F].map(|face| held.size().centre(face))
            {
                let [top, front] = [top, front].map(|at| held.stickers()[at].colour());
                assert!(step.hold.contains(&format!(
                    "the {top} centre on top and the {front} centre in front"
                )));
            }
            held.apply(step.turns());
            let colours = |cube: &Cube, at: &[usize]| {
                at.iter().map(|&at| cube.stickers()[at]).collect::<Vec<_>>()
            };
            if !step.goal.is_empty() {
                let piece = colours(&step.cube, &step.stickers[..step.goal.len()]);
                assert_eq!(colours(&held, &step.goal), piece, "{}", step.explanation);
                let name: Vec<&str> = piece.iter().map(|colour| colour.colour()).collect();
                assert!(
                    step.explanation
                        .starts_with(&format!("The {} ", name.join("-"))),
                    "{}",
                    step.explanation
                );
            }
        }
    }
}

#[test]
fn the_whole_cube_is_seldom_turned() {
    let rotations = |moves: &Moves| {
        moves
            .iter()
            .filter(|turn| turn.layers() == Layers::All)
            .count()
    };
    let mut total = 0;
    for cube in random_cubes(Size::THREE, 500) {
        let lesson = Lesson::new(&cube);
        let first_layer = Lesson::until(&cube, Stage::MiddleLayer);
        assert!(rotations(&first_layer.moves()) <= 1);
        total += rotations(&lesson.moves());
    }
    println!("{total} rotations in 500 lessons");
    assert!(total < 5 * 500, "{total}");
    for cube in random_cubes(Size::TWO, 100) {
        assert!(rotations(&Lesson::new(&cube).moves()) <= 1);
    }
}

#[test]
fn each_stage_shows_the_stickers_that_it_leaves_in_place() {
    for cube in random_cubes(Size::THREE, 100) {
        let mut held = cube.cube().clone();
        for stage in Lesson::new(&cube).stages() {
            held.apply(&stage.moves);
            assert_eq!(held, stage.end);
            let counts = [14, 26, 34, 38, 42, 50, 54];

            assert_eq!(
                stage.finished.len(),
                counts[stage.stage.unwrap() as usize],
                "{}",
                stage.name
            );
            for &at in &stage.finished {
                assert_eq!(held.stickers()[at], held.stickers()[at / 9 * 9 + 4]);
            }
        }
    }
}

#[test]
fn a_lesson_lists_each_of_its_algorithms_once() {
    let lesson = Lesson::new(&after(
        Size::THREE,
        "(R U2 R' U' R U' R' U)2 F2 U L R' F2 L' R U F2",
    ));
    let mut used: Vec<_> = lesson
        .stages()
        .iter()
        .flat_map(|stage| &stage.steps)
        .filter_map(|step| step.algorithm)
        .collect();
    assert!(used.len() > lesson.algorithms().len());
    used.dedup();
    assert_eq!(lesson.algorithms(), used);
    assert_eq!(used[0].name, "Sune");
}

#[test]
fn finished_stages_are_skipped_on_any_colour_and_any_way_up() {
    for (before, afterwards) in [
        ("", ""),
        ("x", "z y"),
        ("z2", "x'"),
        ("z'", "y2"),
        ("x' y", "z2"),
    ] {
        let stages =
            |size, moves| stage_names(&after(size, &format!("{before} {moves} {afterwards}")));
        assert_eq!(stages(Size::THREE, ""), [""; 0]);
        assert_eq!(stages(Size::THREE, "U"), ["last-layer-corners"]);
        assert_eq!(
            stages(Size::THREE, "F2 U L R' F2 L' R U F2"),
            ["last-layer-edges"]
        );
        assert_eq!(
            stages(Size::THREE, "F U R U' R' F' U")[0],
            "last-layer-cross"
        );
        assert_eq!(stages(Size::THREE, "F' U' F U R U R' U")[0], "middle-layer");
        assert_eq!(stages(Size::TWO, ""), [""; 0]);
        assert_eq!(
            stages(Size::TWO, "R U R' U R U2 R' U")[0],
            "last-layer-face"
        );
    }
}

#[test]
fn a_finished_layer_that_is_only_turned_is_turned_back() {
    let lesson = Lesson::new(&after(Size::THREE, "R U2 R' U' R U' R' D"));
    assert_eq!(lesson.moves().to_string(), "D' R U R' U R U2 R'");
}

#[test]
fn a_lesson_that_stops_early_leaves_just_the_later_stages() {
    for cube in random_cubes(Size::THREE, 20) {
        for &stage in Stage::ALL {
            let start = Lesson::until(&cube, stage);
            let mut turned = cube.cube().clone();
            turned.apply(&start.moves());
            assert_eq!(start.remaining().cube(), &turned);
            let rest = Lesson::new(&start.remaining());
            assert!(
                start
                    .stages()
                    .iter()
                    .all(|taught| taught.stage < Some(stage))
            );
            assert!(rest.stages().iter().all(|left| left.stage >= Some(stage)));
            assert!(start.finished_with(rest.moves()).remaining().is_solved());
        }
    }
}

#[test]
fn pieces_are_named_in_the_colours_that_were_typed() {
    let words = ["black", "pink", "teal", "gold", "lilac", "navy"];
    let cube = after(Size::THREE, "F2 R2 B2 L2 U F R");
    let typed: Vec<&str> = cube
        .cube()
        .stickers()
        .iter()
        .map(|&face| words[face as usize])
        .collect();
    let lesson = Lesson::new(
        &typed
            .join(" ")
            .parse::<Stickers>()
            .unwrap()
            .check()
            .unwrap(),
    );
    assert_eq!(lesson.stages()[0].title, "The black cross");
}

#[test]
fn stages_are_read_by_their_names() {
    assert!(
        Stage::ALL
            .iter()
            .all(|stage| stage.to_string().parse() == Ok(*stage))
    );
    assert_eq!("Last Layer".parse(), Ok(Stage::LastLayerCross));
    assert_eq!("top".parse::<Stage>(), Err(StageError));
}
