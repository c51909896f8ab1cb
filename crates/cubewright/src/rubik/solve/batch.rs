//! Solves a file of cubes, one on each line, as it streams in.

use std::io::{IsTerminal, stdout};
use std::ops::ControlFlow;
use std::path::Path;

use cubewright_control::{Control, Progress, Stopped};
use cubewright_rubik::{
    CheckError, Face, FaceSet, Method, Metric, Moves, Notation, Note, NoteKind, Size, Solvable,
    SolveError, Stickers,
};

use super::answer::Job;
use crate::cli::{Context, Failure, Outcome, Status, input, output};
use crate::rubik::input::{Reading, TITLE_ADVICE};
use crate::rubik::tables;

/// From this many cubes on, the large table is worth a mention.
const LARGE_BATCH: u64 = 100;

#[derive(Clone, Copy, Debug)]
pub enum LineKind {
    Scramble,
    State,
}

struct Line {
    number: usize,
    text: String,
    kind: LineKind,
    /// Whether only comments came before it.
    is_first: bool,
}

/// What became of one line.
struct Done {
    line: usize,
    printed: String,
    notes: Vec<Note>,
    failure: Option<Failure>,
    /// Whether later lines would fail in the same way.
    is_last: bool,
}

pub fn solve(
    path: &Path,
    kind: LineKind,
    reading: &Reading,
    job: &Job,
    context: &Context,
) -> Outcome {
    let name = input::name(path);
    let control = context.control();
    let lines = input::lines(path)?.filter(|line| {
        !line
            .as_ref()
            .is_ok_and(|(_, text)| is_comment(text, kind, reading))
    });

    // The exact searches use all the threads, and all the memory, for one cube.
    let is_deep = matches!(job.options.method, Method::Optimal | Method::BreadthFirst);
    let in_turn = is_deep && reading.size == Size::THREE
        || reading.size == Size::TWO && job.options.faces != FaceSet::ALL;
    let alone = control.clone().with_threads(1);
    let (over_cubes, for_each) = if in_turn {
        (alone, control.clone())
    } else {
        (control.clone(), alone.with_progress(|_| ()))
    };

    let work = |(index, line): (usize, Outcome<(usize, String)>)| {
        line.map(|(number, text)| {
            solve_line(
                &Line {
                    number,
                    text,
                    kind,
                    is_first: index == 0,
                },
                reading,
                job,
                &for_each,
            )
        })
    };
    let mut status = Status::Answered;
    let mut count = 0;
    let mut noted = Vec::<NoteKind>::new();
    let on_screen = stdout().is_terminal();
    let mut print = |done: Outcome<Done>| -> Outcome {
        let Done {
            line,
            printed,
            notes,
            failure,
            is_last,
        } = done?;
        for note in notes {
            if !noted.contains(&note.kind()) {
                noted.push(note.kind());
                output::note(format!("note: {name}, line {line}: {note}"));
            }
        }
        output::raw(printed.as_bytes())?;
        if let Some(failure) = failure {
            status = status.max(failure.status);
            // On a screen, what stands in the solution's place has just said the same.
            if !(on_screen && printed.starts_with('#')) {
                output::note(format!("{name}, line {line}: {failure}"));
            }
        }
        count += 1;
        if count == LARGE_BATCH && job.options.method == Method::Fast && reading.size == Size::THREE
        {
            suggest_table(job, &control);
        }
        if !in_turn && !on_screen && count % 16 == 0 {
            control.report(|| Progress::new("solving").with_found(count.into()));
        }
        if is_last {
            Err(Failure::silent(status))
        } else {
            Ok(())
        }
    };
    let ended = over_cubes.map_in_order(lines.enumerate(), work, |done| {
        print(done).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    if count == 0 && ended.is_continue() {
        output::note(format!("note: {name} holds no cubes"));
    }
    match ended {
        ControlFlow::Break(failure) => Err(failure),
        ControlFlow::Continue(()) if status != Status::Answered => Err(Failure::silent(status)),
        ControlFlow::Continue(()) => Ok(()),
    }
}

/// A state may be written with `#` as one of its symbols, or in colours such as `#ff0000`.
fn is_comment(text: &str, kind: LineKind, reading: &Reading) -> bool {
    let is_state = || {
        let marks = text.matches('#').count();
        let has_six_colours = |stickers: &Stickers| {
            let is_marked = marks == reading.size.stickers()
                || Face::ALL.iter().any(|&face| stickers.name(face) == "#");
            is_marked
                && Face::ALL
                    .iter()
                    .all(|&face| stickers.colours().contains(&Some(face)))
        };
        marks > 1
            && Stickers::parse(text, reading.size, reading.face_order)
                .is_ok_and(|read| has_six_colours(&read.value))
    };
    Notation::is_heading(text) && !(matches!(kind, LineKind::State) && is_state())
}

fn solve_line(given: &Line, reading: &Reading, job: &Job, control: &Control) -> Done {
    let line = given.number;
    let failed = |failure: Failure, is_last| {
        let printed = job.printed_error(failure.to_string(), None, Some(line));
        Done {
            line,
            printed,
            notes: Vec::new(),
            failure: Some(failure),
            is_last,
        }
    };
    if let Err(stopped) = control.check() {
        return failed(stopped.into(), true);
    }
    let (cube, notes) = match read(given, reading) {
        Ok(read) => read,
        Err(failure) => return failed(failure, false),
    };
    let is_bare_label = || {
        given
            .text
            .split_once(':')
            .is_some_and(|(_, rest)| rest.trim().is_empty())
    };
    if notes.iter().any(|note| note.kind() == NoteKind::Label) && is_bare_label() {
        // That is a title, and no solved cube.
        return Done {
            line,
            printed: String::new(),
            notes,
            failure: None,
            is_last: false,
        };
    }
    let answer = job.answer(&cube, control);
    let is_last = match &answer.error {
        Some(SolveError::Stopped { reason, .. }) => *reason != Stopped::MemoryLimit,
        error => matches!(error, Some(SolveError::Table(_))),
    };
    Done {
        line,
        printed: job.printed(&answer, Some(line)),
        notes,
        failure: answer.error.map(Failure::from),
        is_last,
    }
}

fn read(
    Line {
        text,
        kind,
        is_first,
        ..
    }: &Line,
    reading: &Reading,
) -> Outcome<(Solvable, Vec<Note>)> {
    // A title cannot be told from a mistyped cube, and to skip that would put every answer beside the wrong one.
    let unreadable = |error| {
        Failure::bad_input(format!(
            "{error}{}",
            if *is_first { TITLE_ADVICE } else { "" }
        ))
    };
    let (checked, notes) = match kind {
        LineKind::Scramble => {
            let moves = Moves::parse(text, &reading.notation()).map_err(unreadable)?;
            (Solvable::after(reading.size, &moves.value), moves.notes)
        }
        LineKind::State => {
            let stickers =
                Stickers::parse(text, reading.size, reading.face_order).map_err(unreadable)?;
            (stickers.value.check(), stickers.notes)
        }
    };
    match checked {
        Ok(cube) => Ok((cube, notes)),
        Err(error @ CheckError::Impossible(_)) => Err(Failure::no(error)),
        Err(error) => Err(Failure::bad_input(error)),
    }
}

fn suggest_table(job: &Job, control: &Control) {
    let metric = job.options.metric;
    let faces = job.options.faces;
    let metric_flag = if metric == Metric::QuarterTurn {
        " --metric qtm"
    } else {
        ""
    };
    let faces_flag = if faces == FaceSet::ALL {
        String::new()
    } else {
        format!(" --faces {faces}")
    };
    if let Ok(table) = job.solver.fast_table(metric, faces, control) {
        tables::suggest(&table, &format!("{metric_flag}{faces_flag}"));
    }
}
