//! Sends one request to the program's server.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::files;
use crate::release::Release;

/// How many of the other events come depends on the clock, and a later release may add kinds.
const PINNED_EVENTS: [&str; 4] = ["start", "solution", "end", "error"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    route: String,
    request: Box<RawValue>,
    method: Option<String>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    /// Stops the search when this event first comes.
    stop_at: Option<String>,
}

#[derive(Serialize)]
pub struct Answer {
    http: u16,
    content_type: String,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Body {
    Json(Box<RawValue>),
    Events(Vec<Box<RawValue>>),
    File(&'static str),
}

pub struct Server<'a> {
    release: &'a Release,
    process: Child,
    host: String,
}

impl<'a> Server<'a> {
    pub fn start(release: &'a Release) -> Self {
        let mut process = release
            .program()
            .args("serve --api-only --no-open --port 0 --threads 1 --memory 1G --json".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut printed = BufReader::new(process.stdout.take().unwrap()).lines();
        let record: Value = serde_json::from_str(&printed.next().unwrap().unwrap()).unwrap();
        let address = record["address"].as_str().unwrap();
        let host = address.strip_prefix("http://").unwrap();
        Self {
            release,
            process,
            host: host.strip_suffix('/').unwrap().to_owned(),
        }
    }

    pub fn ask(&self, question: Question) -> Answer {
        let mut reply = BufReader::new(self.send(&question));
        let head: Vec<_> = (&mut reply)
            .lines()
            .map(|line| line.unwrap().to_lowercase())
            .take_while(|line| !line.is_empty())
            .collect();
        let content_type = head
            .iter()
            .find_map(|line| line.strip_prefix("content-type: "))
            .unwrap_or_default();
        let body = match content_type {
            "application/json" => Body::Json(serde_json::from_reader(reply).unwrap()),
            "application/x-ndjson" => Body::Events(self.events(reply, question.stop_at)),
            _ => {
                let mut bytes = Vec::new();
                reply.read_to_end(&mut bytes).unwrap();
                Body::File(files::kind(&bytes))
            }
        };
        Answer {
            http: head[0].split(' ').nth(1).unwrap().parse().unwrap(),
            content_type: content_type.to_owned(),
            body,
        }
    }

    /// HTTP/1.0 has no chunks to undo: the reply's body is all that follows its head.
    fn send(&self, question: &Question) -> TcpStream {
        let body = self.with_files(question.request.get());
        let mut headers = BTreeMap::from([
            ("Host".to_owned(), self.host.clone()),
            ("Content-Type".to_owned(), "application/json".to_owned()),
            ("Content-Length".to_owned(), body.len().to_string()),
        ]);
        headers.extend(question.headers.clone());
        let method = question.method.as_deref().unwrap_or("POST");
        let mut message = format!("{method} /api/{} HTTP/1.0\r\n", question.route);
        for (name, value) in headers {
            message += &format!("{name}: {value}\r\n");
        }
        message += &format!("\r\n{body}");
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(300)))
            .unwrap();
        stream.write_all(message.as_bytes()).unwrap();
        stream
    }

    /// Replaces each `"@NAME"` with the JSON in that file of the release.
    fn with_files(&self, request: &str) -> String {
        let Some((before, rest)) = request.split_once("\"@") else {
            return request.to_owned();
        };
        let (name, after) = rest.split_once('"').unwrap();
        let json = fs::read_to_string(self.release.path(name)).unwrap();
        format!("{before}{json}{}", self.with_files(after))
    }

    fn events(&self, reply: impl BufRead, mut stop_at: Option<String>) -> Vec<Box<RawValue>> {
        let mut events: Vec<Box<RawValue>> = Vec::new();
        for line in reply.lines() {
            let mut line = line.unwrap();
            let event: Value = serde_json::from_str(&line).unwrap();
            let name = event["event"].as_str().unwrap();
            if stop_at.take_if(|awaited| awaited == name).is_some() {
                self.stop(&events[0]);
            } else if !PINNED_EVENTS.contains(&name) {
                continue;
            }
            // Only its type is compared, and it can take megabytes.
            if event["resume"].is_string() {
                line = line.replace(&event["resume"].to_string(), r#""...""#);
            }
            events.push(RawValue::from_string(line).unwrap());
        }
        events
    }

    fn stop(&self, start: &RawValue) {
        let start: Value = serde_json::from_str(start.get()).unwrap();
        let question = json!({ "route": "stop", "request": { "id": start["id"] } });
        let answer = self.ask(serde_json::from_str(&question.to_string()).unwrap());
        assert_eq!(json!(answer)["json"]["stopped"], true);
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
