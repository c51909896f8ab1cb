//! Every picture, text, file and model obeys its `Control`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cubewright_draw::rubik::Scheme;
use cubewright_draw::tiles::ExportOptions;
use cubewright_draw::{
    Control, Dimensions, DrawError, Format, Stopped, Terminal, pack, rubik, tiles,
};
use cubewright_rubik::{Cube, Size};

use crate::samples::{Packing, Tiling};
use crate::snapshots::{moves, short_lesson, turned_cube};

/// Runs `work` with a stop that comes at the question numbered `stop_at`, from 0, and counts the questions.
fn run_until<T>(
    stop_at: usize,
    work: impl Fn(&Control) -> Result<T, DrawError>,
) -> (Option<DrawError>, usize) {
    let asked = Arc::new(AtomicUsize::new(0));
    let counter = asked.clone();
    let should_stop = move || counter.fetch_add(1, Ordering::Relaxed) >= stop_at;
    let error = work(&Control::new().with_stop_check(should_stop)).err();
    (error, asked.load(Ordering::Relaxed))
}

/// The work asks whether to stop at least `least` times, and ends at the first yes, early or late.
fn assert_stops<T>(name: &str, least: usize, work: impl Fn(&Control) -> Result<T, DrawError>) {
    let (error, questions) = run_until(usize::MAX, &work);
    assert_eq!(error, None, "{name}");
    assert!(questions >= least, "{name} asks only {questions} times");
    for stop_at in [0, questions / 2, questions - 1] {
        let interrupted = Some(DrawError::Stopped(Stopped::Interrupted));
        assert_eq!(
            run_until(stop_at, &work),
            (interrupted, stop_at + 1),
            "{name}"
        );
    }
    let no_time = Control::new().with_time_limit(Duration::ZERO);
    assert_eq!(
        work(&no_time).err(),
        Some(Stopped::TimeLimit.into()),
        "{name}"
    );
    let no_memory = Control::new().with_memory_limit(100);
    assert_eq!(
        work(&no_memory).err(),
        Some(Stopped::MemoryLimit.into()),
        "{name}"
    );
}

#[test]
fn views_of_a_packing_stop() {
    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::dominoes(8);
    let views = [
        ("pieces", pack::View::Pieces),
        ("layers", pack::View::Layers(solution)),
        ("exploded", pack::View::Exploded(solution)),
        ("building", pack::View::Building(solution, plan)),
        ("taking apart", pack::View::TakingApart(solution, plan)),
    ];
    for (name, view) in views {
        let is_steps = matches!(view, pack::View::Building(..) | pack::View::TakingApart(..));
        let least = if is_steps { plan.steps().len() } else { 3 };
        assert_stops(name, least, |control| {
            pack::picture_within(puzzle, view, control)
        });
    }

    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::dominoes(32);
    for view in [
        pack::View::Layers(solution),
        pack::View::TakingApart(solution, plan),
    ] {
        assert_stops("text", 8, |control| {
            pack::text_within(puzzle, view, Terminal::Colour, control)
        });
    }
    let puzzle = &Packing::money_box().puzzle;
    assert_stops("pieces as text", 1, |control| {
        pack::text_within(puzzle, pack::View::Pieces, Terminal::Plain, control)
    });
    let dimensions = Dimensions::new(10.0, 0.2, 0.5).unwrap();
    assert_stops("models", 33, |control| {
        pack::models_within(puzzle, dimensions, control).collect::<Result<Vec<_>, _>>()
    });
}

#[test]
fn views_of_tiles_stop() {
    use tiles::View::{Net, Solid, Steps, Table};
    let Tiling { puzzle, solution } = &Tiling::of_shape("##");
    for (view, least) in [(Net, 2), (Solid, 4), (Steps, 10)] {
        assert_stops(&format!("{view:?}"), least, |control| {
            tiles::picture_within("", puzzle, solution, view, control)
        });
    }
    for view in [Net, Solid, Steps, Table] {
        assert_stops(&format!("{view:?} as text"), 2, |control| {
            tiles::text_within(puzzle, solution, view, Terminal::Plain, control)
        });
    }
    let pieces = &puzzle.pieces()[..12];
    let options = &ExportOptions::default();
    assert_stops("sheet", 2, |control| {
        tiles::piece_sheet_within("", pieces, control)
    });
    assert_stops("list", 12, |control| {
        tiles::piece_list_within(pieces, Terminal::Plain, control)
    });
    assert_stops("plan", 12, |control| {
        tiles::cutting_plan_within(pieces, options, control)
    });
    assert_stops("model", 20, |control| {
        tiles::model_within(&pieces[..2], options, control)
    });
}

#[test]
fn views_of_a_cube_stop() {
    let scheme = &Scheme::default();
    let stickers = &turned_cube();
    let net = rubik::View::Net;
    let turns = moves("(R U)5");
    let cube = &Cube::after(Size::THREE, &turns.inverse());
    let scrambles = &vec![turns.clone(); 10];
    let lesson = &short_lesson();
    assert_stops("cube", 1, |control| {
        rubik::cube_within(stickers, net, scheme, &[], control)
    });
    assert_stops("text", 1, |control| {
        rubik::cube_text_within(stickers, net, scheme, &[], Terminal::Plain, control)
    });
    assert_stops("solution", 10, |control| {
        rubik::solution_within(cube, &turns, scheme, control)
    });
    assert_stops("scrambles", 10, |control| {
        rubik::scrambles_within(Size::THREE, scrambles, scheme, control)
    });
    assert_stops("lesson", 1, |control| {
        rubik::lesson_within(lesson, scheme, control)
    });
}

#[test]
fn rendering_stops_in_every_format() {
    let Packing {
        puzzle, solution, ..
    } = &Packing::dominoes(24);
    let picture = pack::layer_plan(puzzle, solution).unwrap();
    for format in [Format::Svg, Format::Png, Format::Pdf] {
        assert_stops(&format!("{format:?}"), 6, |control| {
            picture.render_within(format, control)
        });
    }
}

#[test]
fn a_png_needs_far_less_memory_than_its_pixels() {
    let scrambles = vec![moves("R"); 40];
    let picture = rubik::scrambles(Size::TWO, &scrambles, &Scheme::default()).unwrap();
    let limit = 5 << 20;
    let file = picture.render_within(Format::Png, &Control::new().with_memory_limit(limit));
    let decoder = png::Decoder::new(std::io::Cursor::new(file.unwrap()));
    let pixel_bytes = decoder.read_info().unwrap().output_buffer_size().unwrap();
    assert!(pixel_bytes as u64 > 5 * limit, "{pixel_bytes}");
}
