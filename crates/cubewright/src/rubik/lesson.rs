//! Prints a lesson of the beginner method.

use cubewright_draw::rubik::{Scheme, lesson_text};
use cubewright_rubik::Lesson;

use crate::cli::{Outcome, output};

/// Every step with its picture, and then all the moves alone on the last line, as every method prints them.
pub fn print(lesson: &Lesson, scheme: &Scheme) -> Outcome {
    let steps = lesson_text(lesson, scheme, output::terminal());
    let heading = if steps.is_empty() {
        ""
    } else {
        "\nThe cube is solved. All the moves:\n"
    };
    output::line(format!("{steps}{heading}{}", lesson.moves()))
}
