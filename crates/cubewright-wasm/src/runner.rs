//! Runs one job, and sends its answer to the worker.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::panic;

use cubewright_control::Control;
use cubewright_jobs::api::{self, Handler, Line};
use cubewright_jobs::{Context, Download, Error, Result};
use serde::Deserialize;

use crate::host::{self, Input, Message};
use crate::routes::Routes;
use crate::{heartbeat, tables};

/// The first line of the input. The request follows it.
#[derive(Deserialize)]
struct Header {
    route: String,
    memory: u64,
    table_memory: u64,
    entropy: u64,
}

enum Answer {
    Json(String),
    File(Download),
    Elsewhere,
}

/// Runs the job in the input.
pub fn run(routes: Routes) {
    panic::set_hook(Box::new(|panic| {
        host::send(Message::Panic, panic.to_string());
    }));
    let answer = answer(routes);
    tables::send_changes();
    match answer {
        Ok(Answer::Json(json)) => host::send(Message::Answer, json),
        Ok(Answer::File(file)) => {
            host::send(Message::Label, Download::media_type(file.extension));
            host::send(Message::File, file.bytes);
        }
        Ok(Answer::Elsewhere) => host::send(Message::Elsewhere, ""),
        Err(error) => host::send(Message::Error, api::to_json(&error)),
    }
}

fn answer(routes: Routes) -> Result<Answer> {
    let mut input = BufReader::new(Input);
    let mut header = Vec::new();
    let mut request = Vec::new();
    input
        .read_until(b'\n', &mut header)
        .and_then(|_| input.read_to_end(&mut request))
        .map_err(Error::internal)?;
    let header: Header = api::read(&header)?;
    let Some(handler) = routes(&header.route, &request) else {
        return Ok(Answer::Elsewhere);
    };

    let began = host::now();
    let control = Control::new()
        .with_clock(move || host::now().saturating_sub(began))
        .with_memory_limit(header.memory);
    let is_stream = matches!(handler, Handler::Stream(_));
    let context = Context {
        control: heartbeat::attach(control, is_stream),
        solver: tables::solver(),
        table_memory: Some(header.table_memory),
        entropy: header.entropy,
    };
    match handler {
        Handler::Json(run) => run(&request, &context).map(Answer::Json),
        Handler::File(run) => run(&request, &context).map(Answer::File),
        Handler::Stream(run) => run(&request, &context, &mut send_line).map(Answer::Json),
    }
}

fn send_line(line: Line) -> ControlFlow<()> {
    if let Line::Json(json) = line {
        host::send(Message::Line, json);
    }
    ControlFlow::Continue(())
}
