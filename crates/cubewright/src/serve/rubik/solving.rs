//! Solving a cube. The optimal method's table takes time and disk, so it is built only when a request names it.

use std::path::Path;
use std::sync::LazyLock;

use cubewright_control::{Control, Stopped};
use cubewright_rubik::{
    Lesson, LessonStage, Method, Metric, Size, Solution, Solvable, SolveError, SolveOptions,
    Solver, Step, TableInfo,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::cube::{Layers, stickers, turns};
use crate::serve::events::{Ended, Events};
use crate::serve::jobs::Job;
use crate::serve::refusal::Answer;

/// One for all requests, which then share its open tables.
pub static SOLVER: LazyLock<Solver> = LazyLock::new(crate::rubik::tables::solver);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(default)]
    size: Layers,
    state: String,
    #[serde(default)]
    method: MethodName,
    build_table: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum MethodName {
    #[default]
    Fast,
    Optimal,
    Beginner,
}

pub fn solve(question: Question, job: &Job, events: &Events) -> Answer<Ended> {
    let cube = stickers(question.size.0, &question.state)?.check()?;
    events.start();
    let solving = Solving { cube, events };
    match question.method {
        MethodName::Beginner => Ok(solving.teach()),
        MethodName::Optimal if solving.cube.size() == Size::THREE => {
            solving.prove(question.build_table, job)
        }
        _ => solving.finish(solving.by(Method::Fast, &job.control)),
    }
}

struct Solving<'a> {
    cube: Solvable,
    events: &'a Events,
}

impl Solving<'_> {
    fn by(&self, method: Method, control: &Control) -> Result<Solution, SolveError> {
        SOLVER.solve(&self.cube, &SolveOptions::new(method), control)
    }

    fn send(&self, Solution { moves, optimal, .. }: Solution) {
        let _ = self.events.send(
            "solution",
            json!({ "moves": turns(&moves, self.cube.size()), "optimal": optimal }),
        );
    }

    fn finish(&self, solved: Result<Solution, SolveError>) -> Answer<Ended> {
        let (solution, stopped) = match solved {
            Ok(solution) => (Some(solution), None),
            Err(SolveError::Stopped { reason, best, .. }) => (best, Some(reason)),
            Err(error) => return Err(error.into()),
        };
        solution
            .into_iter()
            .for_each(|solution| self.send(solution));
        Ok(Ended::bare(stopped))
    }

    fn teach(&self) -> Ended {
        let lesson = Lesson::new(&self.cube);
        let describe = |stage: &LessonStage, step: &Step| {
            json!({
                "stage": stage.title,
                "hold": step.hold,
                "explanation": step.explanation,
                "length": step.moves.len(),
                "rotations": step.moves.len() - step.turns().len(),
                "stickers": step.stickers,
            })
        };
        let steps: Vec<_> = lesson
            .stages()
            .iter()
            .flat_map(|stage| stage.steps.iter().map(|step| describe(stage, step)))
            .collect();
        let moves = turns(&lesson.moves(), self.cube.size());
        let _ = self.events.send(
            "solution",
            json!({ "moves": moves, "optimal": false, "steps": steps }),
        );
        Ended::bare(None)
    }

    fn prove(&self, build: Option<String>, job: &Job) -> Answer<Ended> {
        let mut tables = SOLVER.optimal_tables(Metric::HalfTurn, &job.control)?;
        tables.retain(|table| table.memory <= job.table_memory);
        let chosen = match build {
            Some(name) => Some(
                tables
                    .iter()
                    .find(|table| table.name == name)
                    .ok_or("`build_table` names no table on offer")?,
            ),
            None => tables.iter().rfind(|table| table.is_ready()),
        };
        if let Some(table) = chosen {
            // The solver takes the largest table that fits its limit.
            return self.finish(self.by(
                Method::Optimal,
                &job.control.clone().with_memory_limit(table.memory),
            ));
        }
        match self.by(Method::Fast, &job.control) {
            Ok(Solution { optimal: false, .. }) if tables.is_empty() => {
                Ok(Ended::bare(Some(Stopped::MemoryLimit)))
            }
            Ok(Solution { optimal: false, .. }) => {
                Ok(Ended::new(None, json!({ "needs_table": offer(&tables) })))
            }
            proved_or_stopped => self.finish(proved_or_stopped),
        }
    }
}

fn offer(tables: &[TableInfo]) -> Value {
    let describe = |table: &TableInfo| json!({ "name": table.name, "bytes": table.bytes, "build_seconds": table.build_time.unwrap_or_default().as_secs_f64() });
    json!({ "folder": SOLVER.store().folder().map(Path::to_string_lossy), "tables": Vec::from_iter(tables.iter().map(describe)) })
}
