//! A lesson of the beginner method, on paper and in a terminal.

use cubewright_rubik::{Cube, Face, Lesson, LessonStage, Move, Moves, Size, Stage, Step};
use cubewright_text::counted;

use super::handouts::opening;
use super::look::Look;
use super::words::{NOTATION, turns_of};
use super::{Scheme, flat, solid, text};
use crate::budget::{Budget, unlimited};
use crate::canvas::{Canvas, Paint};
use crate::font::Font;
use crate::sheet::{Sheet, TEXT_WIDTH};
use crate::{Colour, Control, DrawError, Picture, Stopped, Terminal, printable};

const PADDING: f64 = 9.0;
const MOVES_PER_ROW: usize = 10;
const TEXT_COLUMNS: usize = 78;

fn steps(lesson: &Lesson) -> impl Iterator<Item = &Step> {
    lesson.stages().iter().flat_map(|stage| &stage.steps)
}

fn summary(lesson: &Lesson) -> String {
    match steps(lesson).count() {
        0 => "There is nothing to do: the cube is solved.".to_owned(),
        count => format!(
            "{} in {}.",
            counted(count, "step"),
            counted(lesson.stages().len(), "stage")
        ),
    }
}

/// What a learner must know first, and which colours stand in for those that the pictures do not have.
fn basics(lesson: &Lesson, scheme: &Scheme) -> String {
    let cube = lesson.remaining();
    let pieces = match cube.size() {
        Size::TWO => "",
        _ => "A corner piece has three colours, an edge two and a centre one. ",
    };
    let renamed = Face::ALL
        .into_iter()
        .filter(|&face| cube.colour_name(face) != scheme.name(face));
    let renamed: Vec<String> = renamed
        .map(|face| format!("{} as {}", cube.colour_name(face), scheme.name(face)))
        .collect();
    let colours = if renamed.is_empty() {
        String::new()
    } else {
        format!(" The pictures show {}.", renamed.join(", "))
    };
    format!("{pieces}{NOTATION}{colours}")
}

/// Whether all that matters in a stage can be seen from above.
fn is_last_layer(stage: &LessonStage) -> bool {
    stage.stage >= Some(Stage::LastLayerCross)
}

/// Every step with its sentence, a picture of what to look for, and a picture of each move.
pub fn lesson(lesson: &Lesson, scheme: &Scheme) -> Picture {
    unlimited(|budget| sheet(lesson, scheme, budget))
}

/// The same within the limits of `control`.
pub fn lesson_within(
    lesson: &Lesson,
    scheme: &Scheme,
    control: &Control,
) -> Result<Picture, DrawError> {
    Ok(sheet(lesson, scheme, &Budget::new(control))?)
}

fn sheet(lesson: &Lesson, scheme: &Scheme, budget: &Budget) -> Result<Picture, Stopped> {
    let mut start: Cube = lesson.remaining().cube().clone();
    start.apply(&lesson.moves().inverse());
    let mut sheet = Sheet::new(&format!("Your {}, layer by layer", start.size()), "");
    let key = "Dots mark the stickers to look at, rings the place where a piece is going, and grey stickers do not \
               matter yet. The small cubes show each turn as it begins; two arrowheads mean a half turn.";
    sheet.block(&opening(
        &start,
        &summary(lesson),
        &format!("{}\n{key}", basics(lesson, scheme)),
        scheme,
    ));
    let mut numbers = 1..;
    for stage in lesson.stages() {
        sheet.section(&stage.title, &stage.explanation);
        for (step, number) in stage.steps.iter().zip(&mut numbers) {
            sheet.block(&card(number, step, is_last_layer(stage), scheme));
            budget.check_room(sheet.bytes())?;
        }
    }
    Ok(Picture::sheet(sheet))
}

fn card(number: usize, step: &Step, from_above: bool, scheme: &Scheme) -> Canvas {
    const FIGURE: f64 = 80.0;
    const WORDS_LEFT: f64 = 222.0;
    let look = Look::of_step(step, scheme);
    let mut contents = Canvas::default();
    let second = if from_above {
        flat::plan(&look, 0.82 * FIGURE)
    } else {
        flat::net(&look, 0.31 * FIGURE, 5.5)
    };
    contents.place(&solid::solid(&look, FIGURE, None), [18.0, 0.0], 1.0);
    contents.place(
        &second,
        [156.0 - second.width / 2.0, (FIGURE - second.height) / 2.0],
        1.0,
    );
    let width = TEXT_WIDTH - 2.0 * PADDING - WORDS_LEFT;
    let mut top = 0.0;
    let is_new_hold = step.turns().len() < step.moves.len();
    let fonts = [
        Font::new(8.5).coloured(if is_new_hold {
            Colour::ACCENT
        } else {
            Colour::MUTED
        }),
        Font::new(8.5),
        Font::new(9.0).bold(),
    ];
    for (words, font) in [&step.hold, &step.explanation, &turns_of(step)]
        .into_iter()
        .zip(fonts)
    {
        top += contents.paragraph([WORDS_LEFT, top], width, words, font) + 2.5;
    }
    let strip = strip(step, scheme);
    let top = top.max(FIGURE + 1.0);
    contents.place(&strip, [0.0, top], 1.0);
    contents.circle([7.0, 7.0], 9.5, Paint::fill(Colour::INK));
    contents.text(
        [7.0, 7.0],
        &number.to_string(),
        Font::new(9.0).bold().centred().coloured(Colour::WHITE),
    );

    let mut card = Canvas::new(TEXT_WIDTH, top + strip.height + 1.6 * PADDING);
    card.rectangle(
        [0.0; 2],
        [card.width, card.height],
        6.0,
        Paint::stroke(Colour::RULE, 0.7),
    );
    card.place(&contents, [PADDING; 2], 1.0);
    card
}

/// A small cube for each turn, and one for the result if there is room.
fn strip(step: &Step, scheme: &Scheme) -> Canvas {
    let turns = step.turns();
    let mut cube = step.cube.clone();
    let pitch = (TEXT_WIDTH - 2.0 * PADDING) / MOVES_PER_ROW as f64;
    let row_height = pitch + 13.0;
    let mut canvas = Canvas::new(
        TEXT_WIDTH,
        turns.len().div_ceil(MOVES_PER_ROW) as f64 * row_height,
    );
    let result = (turns.len() % MOVES_PER_ROW != 0).then_some(None);
    for (index, turn) in turns.iter().copied().map(Some).chain(result).enumerate() {
        let [left, top] = [
            (index % MOVES_PER_ROW) as f64 * pitch,
            (index / MOVES_PER_ROW) as f64 * row_height,
        ];
        canvas.place(
            &solid::solid(&Look::of_cube(&cube, scheme), pitch - 2.0, turn),
            [left + 1.0, top],
            1.0,
        );
        let (label, font) = match turn {
            Some(turn) => (turn.to_string(), Font::new(9.0).bold()),
            None => (
                if cube.is_solved() { "solved" } else { "result" }.into(),
                Font::new(7.5).coloured(Colour::MUTED),
            ),
        };
        canvas.text(
            [left + pitch / 2.0, top + pitch + 5.0],
            &label,
            font.centred(),
        );
        cube.apply(turn.as_slice());
    }
    canvas
}

/// The same lesson for a terminal, 78 columns wide.
pub fn lesson_text(lesson: &Lesson, scheme: &Scheme, terminal: Terminal) -> String {
    if lesson.stages().is_empty() {
        return String::new();
    }
    let key = "x, y and z turn the whole cube like R, U and F. In the pictures, [W] marks a sticker to look at, (.) \
               the place where it is going, and a dot a sticker that does not matter yet. The first layers are shown \
               unfolded, with the front below the top; the last layer is seen from above.";
    let mut out = wrapped(
        &format!("{} {}", summary(lesson), basics(lesson, scheme)),
        "",
    ) + "\n"
        + &wrapped(key, "");
    let mut numbers = 1..;
    for stage in lesson.stages() {
        let title = printable(&stage.title);
        out += &format!(
            "\n{title}\n{}\n{}",
            "=".repeat(title.chars().count()),
            wrapped(&stage.explanation, "")
        );
        for (step, number) in stage.steps.iter().zip(&mut numbers) {
            let look = Look::of_step(step, scheme);
            let picture = if is_last_layer(stage) {
                text::plan(&look, terminal)
            } else {
                text::net(&look, terminal)
            };
            let picture: String = picture
                .lines()
                .map(|line| format!("      {line}\n"))
                .collect();
            let rotations: &[Move] = &step.moves[..step.moves.len() - step.turns().len()];
            let hold = match rotations {
                [] => step.hold.clone(),
                _ => format!(
                    "{} ({}).",
                    step.hold.trim_end_matches('.'),
                    Moves::from(rotations.to_vec())
                ),
            };
            let words = wrapped(
                &format!("{hold} {}", step.explanation),
                &format!("{number:2}. "),
            );
            let turns = turns_of(step);
            out += &format!("\n{words}\n{picture}\n{}", wrapped(&turns, "    Do: "));
        }
    }
    out
}

/// Text in lines that begin with `lead`, or after the first with as many blanks.
fn wrapped(words: &str, lead: &str) -> String {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(TEXT_COLUMNS)
        .initial_indent(lead)
        .subsequent_indent(&indent);
    textwrap::fill(
        &printable(words),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    ) + "\n"
}
