//! The jobs, asked in JSON as the server and the browser's engine ask them.

mod answers;
mod limits;

use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::{DRAWING, Handler, Line, SOLVING};
use crate::{Context, Result};

/// The JSON lines of a route's answer, without `start`. A file is one line that has its `text`.
fn run(path: &str, request: &Value, context: &Context) -> Result<Vec<Value>> {
    let route = SOLVING
        .iter()
        .chain(DRAWING)
        .find(|route| route.path == path)
        .unwrap();
    let body = request.to_string().into_bytes();
    let mut lines = Vec::new();
    let last = match route.handler {
        Handler::Json(run) => run(&body, context)?,
        Handler::File(run) => {
            json!({ "text": String::from_utf8_lossy(&run(&body, context)?.bytes) }).to_string()
        }
        Handler::Stream(run) => run(&body, context, &mut |line| {
            if let Line::Json(json) = line {
                lines.push(json);
            }
            ControlFlow::Continue(())
        })?,
    };
    lines.push(last);
    Ok(lines
        .iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect())
}

#[track_caller]
fn lines(path: &str, request: Value) -> Vec<Value> {
    run(path, &request, &Context::default()).unwrap()
}

#[track_caller]
fn answer(path: &str, request: Value) -> Value {
    lines(path, request).pop().unwrap()
}

fn text_file(text: impl ToString) -> Value {
    json!({ "name": "typed", "text": text.to_string() })
}

fn packing(sides: &str, pieces: &str) -> Value {
    answer("pack/open", json!({ "box": sides, "pieces": pieces }))["puzzle"].take()
}

fn first_packing(puzzle: &Value) -> Value {
    json!({ "pieces": lines("pack/solve", json!({ "puzzle": puzzle }))[0]["pieces"] })
}

fn funny_cube() -> Value {
    answer("tiles/open", json!({ "built_in": "funny-cube" }))["pieces"].take()
}

fn state_after(moves: &str) -> Value {
    answer("rubik/moves", json!({ "moves": moves }))["state"].take()
}
