//! The answer for one cube, and how it is printed.

use std::fmt::Write;

use cubewright_control::Control;
use cubewright_rubik::{LessonStage, Moves, Solution, Solvable, SolveError, SolveOptions, Solver};

use crate::cli::{Failure, Status};

/// What is to be done with each cube.
pub struct Job {
    pub solver: Solver,
    pub options: SolveOptions,
    pub all: bool,
    pub json: bool,
}

/// A search that was stopped can have both: its best solution so far, and the error.
pub struct Answer {
    pub solutions: Vec<Solution>,
    pub error: Option<SolveError>,
}

/// One line of JSON.
#[derive(serde::Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(flatten)]
    solution: Option<SolutionRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Every shorter length is ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
}

#[derive(serde::Serialize)]
struct SolutionRecord<'a> {
    solution: &'a Moves,
    length: usize,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<&'a [LessonStage]>,
}

impl Record<'_> {
    fn append_to(&self, text: &mut String) {
        text.push_str(&serde_json::to_string(self).expect("a record has only text and numbers"));
        text.push('\n');
    }
}

impl Job {
    pub fn answer(&self, cube: &Solvable, control: &Control) -> Answer {
        let found = match self.all {
            true => self.solver.solve_all(cube, &self.options, control),
            false => self
                .solver
                .solve(cube, &self.options, control)
                .map(|solution| vec![solution]),
        };
        match found {
            Ok(solutions) => Answer {
                solutions,
                error: None,
            },
            Err(error) => {
                let best = if let SolveError::Stopped { best, .. } = &error {
                    best.clone()
                } else {
                    None
                };
                Answer {
                    solutions: best.into_iter().collect(),
                    error: Some(error),
                }
            }
        }
    }

    /// What goes to standard output for a single cube, or for this line of a batch.
    pub fn printed(&self, answer: &Answer, line: Option<usize>) -> String {
        let at_least = match answer.error {
            Some(SolveError::Stopped { at_least, .. }) => Some(at_least),
            _ => None,
        };
        if let (Some(error), []) = (&answer.error, answer.solutions.as_slice()) {
            return self.printed_error(error.to_string(), at_least, line);
        }
        // Only with several solutions for a cube does their place not tell which cube it is.
        let line = line.filter(|_| self.all);
        let mut text = String::with_capacity(128);
        for Solution {
            moves,
            length,
            optimal,
            lesson,
            ..
        } in &answer.solutions
        {
            if self.json {
                let stages = lesson.as_ref().map(|lesson| lesson.stages());
                let solution = Some(SolutionRecord {
                    solution: moves,
                    length: *length,
                    optimal: *optimal,
                    stages,
                });
                Record {
                    line,
                    solution,
                    error: None,
                    at_least,
                }
                .append_to(&mut text);
            } else {
                let label = line.map(|line| format!("{line}: ")).unwrap_or_default();
                let _ = writeln!(text, "{label}{moves}");
            }
        }
        text
    }

    /// What stands in the place of a solution. In a batch that is never nothing, so that the
    /// answers stay beside their cubes.
    pub fn printed_error(
        &self,
        error: String,
        at_least: Option<usize>,
        line: Option<usize>,
    ) -> String {
        let mut text = String::new();
        match line {
            _ if self.json => Record {
                line,
                solution: None,
                error: Some(error),
                at_least,
            }
            .append_to(&mut text),
            Some(line) => {
                text = format!(
                    "# line {line}: {}\n",
                    cubewright_draw::printable(&error.replace('\n', " "))
                )
            }
            None => {}
        }
        text
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Table(error) => error.into(),
            SolveError::Stopped {
                reason,
                best: Some(_),
                ..
            } => Self::new(
                reason.into(),
                format!("{error}; this is the best solution so far, not proved shortest"),
            ),
            SolveError::Stopped { reason, .. } => Self::new(reason.into(), error),
            _ => Self::new(
                if error.is_no() {
                    Status::No
                } else {
                    Status::BadInput
                },
                error,
            ),
        }
    }
}
