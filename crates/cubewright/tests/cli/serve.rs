//! The server's guards and its API, over a real connection. The page's own tests are in web/tests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::Desk;

struct Server {
    process: Child,
    host: String,
    desk: Desk,
}

struct Reply {
    status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let desk = Desk::new();
        let mut command = desk.command(&["serve", "--api-only", "--port", "0", "--threads", "1"]);
        let mut process = command
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "{address}");
        Self {
            process,
            host: address["http://".len()..].trim_end_matches('/').to_owned(),
            desk,
        }
    }

    /// HTTP/1.0 has no chunks to undo: the body is all that follows the head.
    fn send(&self, request: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(300)))
            .unwrap();
        stream
            .write_all(format!("{request} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes())
            .unwrap();
        let mut body = BufReader::new(stream);
        let head: Vec<_> = body
            .by_ref()
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        Reply {
            status: head[0].split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.join("\n"),
            body,
        }
    }

    fn headers(&self, length: usize) -> String {
        format!(
            "Host: {}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n",
            self.host
        )
    }

    fn post(&self, path: &str, body: impl ToString) -> Reply {
        let body = body.to_string();
        self.send(
            &format!("POST /api/{path}"),
            &self.headers(body.len()),
            &body,
        )
    }

    fn ask(&self, path: &str, body: impl ToString) -> Value {
        self.post(path, body).all().pop().unwrap()
    }

    fn puzzle(&self, built_in: &str) -> Value {
        self.ask("pack/open", json!({ "built_in": built_in }))["puzzle"].take()
    }

    /// A listing of far more solutions than any test waits for.
    fn endless_search(&self) -> Reply {
        let piece =
            |name, cells: Value| json!({ "name": name, "cells": cells, "min": 0, "max": 200 });
        let cells: Vec<_> = (0..343)
            .map(|index| [index % 7, index / 7 % 7, index / 49])
            .collect();
        let pieces = [
            piece("I", json!([[0, 0, 0], [1, 0, 0]])),
            piece("V", json!([[0, 0, 0], [1, 0, 0], [0, 1, 0]])),
        ];
        self.post(
            "pack/count",
            json!({ "puzzle": { "target": { "cells": cells }, "pieces": pieces } }),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Reply {
    fn next(&mut self) -> Option<Value> {
        self.body
            .by_ref()
            .lines()
            .next()
            .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    #[track_caller]
    fn all(mut self) -> Vec<Value> {
        let lines: Vec<_> = std::iter::from_fn(|| self.next()).collect();
        assert_eq!(self.status, 200, "{lines:?}");
        lines
    }

    fn events(self, kind: &str) -> Vec<Value> {
        self.all()
            .into_iter()
            .filter(|line| line["event"] == kind)
            .collect()
    }

    #[track_caller]
    fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&bytes));
        bytes
    }

    #[track_caller]
    fn expect_refusal(mut self, status: u16, words: &str) {
        let answer = self.next().unwrap();
        assert!(
            answer["error"]
                .as_str()
                .is_some_and(|cause| cause.contains(words)),
            "{words:?} is not in {answer}"
        );
        assert_eq!(self.status, status, "{answer}");
        assert!(
            self.head.contains("content-type: application/json"),
            "{}",
            self.head
        );
    }
}

fn upload(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    json!({ "file": { "name": name, "base64": BASE64_STANDARD.encode(bytes) } })
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start(&[]);
    let own = server.headers(2);
    let port = server.host.rsplit(':').next().unwrap();
    let send = |headers: String| server.send("POST /api/built-ins", &headers, "{}");
    for host in [
        format!("other.example:{port}"),
        format!("localhost.example:{port}"),
        "127.0.0.1.example".to_owned(),
    ] {
        send(own.replace(&server.host, &host)).expect_refusal(403, "Host");
    }
    server.send("GET /", "", "").expect_refusal(403, "Host");
    for origin in [
        "http://other.example",
        "null",
        "http://localhost:1",
        &format!("https://{}", server.host),
    ] {
        send(format!("{own}Origin: {origin}\r\n")).expect_refusal(403, "Origin");
    }
    let through_tunnel = own.replace(&server.host, "localhost:9999");
    assert_eq!(
        send(format!("{through_tunnel}Origin: http://localhost:9999\r\n")).status,
        200
    );
    send(format!("{through_tunnel}Origin: http://localhost:9998\r\n"))
        .expect_refusal(403, "Origin");
    let allowed = send(format!(
        "{}Origin: http://localhost:{port}\r\n",
        own.replace("127.0.0.1", "localhost")
    ));
    assert_eq!(allowed.status, 200);
    assert!(
        allowed
            .head
            .contains("content-security-policy: default-src 'self'")
    );
}

#[test]
fn bad_requests_get_their_cause_as_json() {
    let server = Server::start(&[]);
    server.post("rubik/moves", "{").expect_refusal(400, "EOF");
    server
        .post("rubik/moves", r#"{"moves":"R"} x"#)
        .expect_refusal(400, "trailing");
    server
        .post("rubik/moves", json!({ "mvoes": "R" }))
        .expect_refusal(400, "`moves`");
    server
        .post("rubik/moves", json!({ "moves": "R Q" }))
        .expect_refusal(400, "Q");
    server
        .post("rubik/moves", json!({ "moves": "((((R U)999)999)999)999" }))
        .expect_refusal(400, "moves");
    server
        .post("rubik/solve", json!({ "state": "UUU" }))
        .expect_refusal(400, "54");
    server
        .post("pack/open", json!({ "built_in": "soma", "problem": 2 }))
        .expect_refusal(400, "problem");
    server
        .post(
            "pack/count",
            json!({ "puzzle": { "pieces": [{ "min": -1 }] } }),
        )
        .expect_refusal(400, "pieces[0].min");
    let far = json!({ "target": { "cells": [[i32::MIN, 0, 0], [i32::MAX, 0, 0]] }, "pieces": [] });
    server
        .post("pack/count", json!({ "puzzle": far }))
        .expect_refusal(400, "over the limit");
    server
        .post("tiles/design", json!({ "sets": 1_000_000 }))
        .expect_refusal(400, "limit");
    server
        .post(
            "pack/plan",
            json!({ "puzzle": server.puzzle("soma"), "solution": "x" }),
        )
        .expect_refusal(400, "object");
    server
        .post(
            "tiles/open",
            upload("holes.txt", "010\n101\n010\n\n".repeat(1000)),
        )
        .expect_refusal(400, "and 988 more");
    let tiny =
        json!({ "puzzle": server.puzzle("soma"), "cell_size": 0, "clearance": 0, "bevel": 0 });
    server
        .post("pack/export", tiny)
        .expect_refusal(400, "the cell size must be");
    server.post("nothing", "{}").expect_refusal(404, "nothing");
    server
        .send("GET /api/pack/count", &server.headers(0), "")
        .expect_refusal(405, "GET");
    let as_form = server.headers(2).replace("application/json", "text/plain");
    server
        .send("POST /api/built-ins", &as_form, "{}")
        .expect_refusal(415, "application/json");
    server
        .send("POST /api/pack/open", &server.headers(33 << 20), "")
        .expect_refusal(413, "32 MB");
}

#[test]
fn no_file_that_a_request_names_is_read() {
    let server = Server::start(&[]);
    server.desk.write(
        "own.toml",
        "box = [1, 1]\n[[piece]]\nname = 'A'\nshape = '#'",
    );
    let path = server.desk.path("own.toml");
    for name in ["own.toml", path.to_str().unwrap()] {
        server
            .post("pack/open", json!({ "built_in": name }))
            .expect_refusal(400, "no built-in");
        server
            .post("tiles/open", json!({ "built_in": name }))
            .expect_refusal(400, "no built-in");
        assert_eq!(server.post("pack/open", upload(name, "")).status, 400);
    }
    server
        .send("GET /own.toml", &server.headers(0), "")
        .expect_refusal(404, "nothing");
}

#[test]
fn searches_are_limited_in_number_and_end_when_their_reader_goes() {
    let server = Server::start(&[]);
    let running: Vec<_> = (0..4).map(|_| server.endless_search()).collect();
    assert!(running.iter().all(|reply| reply.status == 200));
    server.endless_search().expect_refusal(429, "4 searches");
    assert_eq!(
        server.ask("rubik/moves", json!({ "moves": "R" }))["moves"][0]["face"],
        "R"
    );
    drop(running);
    // Each refusal comes after a wait, and a place is free only once its search has really ended.
    let again: Vec<_> = (0..60)
        .map(|_| server.endless_search())
        .filter(|reply| reply.status == 200)
        .take(4)
        .collect();
    assert_eq!(again.len(), 4);
}

#[test]
fn a_limit_is_not_reported_as_an_answer() {
    let server = Server::start(&["--time-limit", "50ms"]);
    let end = server.endless_search().all().pop().unwrap();
    assert_eq!(
        (&end["status"], &end["complete"], &end["reason"]),
        (&json!("time-limit"), &json!(false), &Value::Null)
    );

    let server = Server::start(&["--time-limit", "0"]);
    server
        .post("rubik/scramble", "{}")
        .expect_refusal(503, "time limit");
    server
        .post("rubik/sheet", json!({ "count": 1 }))
        .expect_refusal(503, "time limit");

    let server = Server::start(&[]);
    server
        .post("rubik/scramble?time_limit=0", "{}")
        .expect_refusal(503, "time limit");
    server
        .post("rubik/scramble?memory=much", "{}")
        .expect_refusal(400, "`memory`");

    let server = Server::start(&["--memory", "8K"]);
    assert_eq!(
        server.endless_search().all().pop().unwrap()["status"],
        "memory-limit"
    );
}

#[test]
fn a_stopped_count_resumes_to_the_exact_total() {
    let server = Server::start(&[]);
    let puzzle = server.puzzle("y25");
    let pause = |mut search: Reply| {
        server.ask("stop", json!({ "id": search.next().unwrap()["id"] }));
        search.all().pop().unwrap()["resume"].take()
    };
    let foreign = pause(server.endless_search());
    server
        .post("pack/count", json!({ "puzzle": puzzle, "resume": foreign }))
        .expect_refusal(400, "puzzle");
    let resume = pause(server.post("pack/count", json!({ "puzzle": puzzle })));
    let end = server.ask("pack/count", json!({ "puzzle": puzzle, "resume": resume }));
    assert_eq!(
        (&end["status"], &end["distinct"], &end["total"]),
        (&json!("finished"), &json!(1264), &json!(60672))
    );
}

#[test]
fn a_listing_goes_on_without_repeats_and_each_solution_has_a_plan() {
    let server = Server::start(&[]);
    let puzzle = server.puzzle("soma");
    let mut first = server
        .post("pack/solve", json!({ "puzzle": puzzle, "limit": 5 }))
        .all();
    let rest = json!({ "puzzle": puzzle, "limit": 1000, "resume": first.pop().unwrap()["resume"] });
    let all = first
        .into_iter()
        .chain(server.post("pack/solve", rest).all())
        .filter(|line| line["event"] == "solution");
    let all: Vec<_> = all
        .map(|mut line| json!({ "pieces": line["pieces"].take() }))
        .collect();
    assert_eq!(
        (
            all.len(),
            all.iter().collect::<std::collections::HashSet<_>>().len()
        ),
        (240, 240)
    );

    let plan = server.ask("pack/plan", json!({ "puzzle": puzzle, "solution": all[0] }));
    let steps = plan["steps"].as_array().unwrap();
    assert_eq!(steps.len(), 7);
    for (made, step) in steps.iter().enumerate() {
        assert_eq!(
            (&step["moving"], &step["present"]),
            (&json!([plan["order"][made]]), &json!([0, made + 1]))
        );
    }
    let mut wrong = all[0].clone();
    wrong["pieces"][0]["cells"][0][0] = json!(9);
    assert_eq!(
        server
            .post("pack/plan", json!({ "puzzle": puzzle, "solution": wrong }))
            .status,
        400
    );
}

#[test]
fn every_rule_of_a_puzzle_survives_saving_and_opening() {
    let server = Server::start(&[]);
    let puzzle = json!({
        "name": "Rules",
        "target": { "cells": [[0, 0, 0], [1, 0, 0]], "optional": [[2, 0, 0], [3, 0, 0]], "colours": [[[0, 0, 0], 2]] },
        "pieces": [{
            "name": "A", "cells": [[0, 0, 0], [1, 0, 0]], "min": 1, "max": 2, "marked": true,
            "colours": [[[1, 0, 0], 1]], "groups": [{ "id": 1, "count": 2 }],
        }],
        "turn_over": false,
        "max_holes": 1,
        "colours": [{ "rgb": [9, 8, 7], "fits": [2] }, { "rgb": [1, 2, 3], "fits": [] }],
    });
    let file =
        server.ask("pack/save", json!({ "puzzle": puzzle, "format": "toml" }))["file"].take();
    assert_eq!(
        server.ask("pack/open", json!({ "file": file }))["puzzle"],
        puzzle
    );
}

#[test]
fn a_cube_is_solved_and_no_large_table_is_built_unasked() {
    let server = Server::start(&[]);
    let state = |moves| server.ask("rubik/moves", json!({ "moves": moves }))["state"].take();
    let solution = server
        .post("rubik/solve", json!({ "state": state("R U F") }))
        .events("solution")
        .remove(0);
    let names: Vec<_> = solution["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|turn| turn["name"].as_str().unwrap())
        .collect();
    assert_eq!(names, ["F'", "U'", "R'"]);

    let deep = state("R U F D2 L B' R2 U' F2 D L' B2 U R' F D'");
    let mut events = server
        .post("rubik/solve", json!({ "state": deep, "method": "optimal" }))
        .all();
    let end = events.pop().unwrap();
    assert!(
        end["needs_table"]["tables"][0]["bytes"].as_u64().unwrap() > 1 << 20,
        "{end}"
    );
    assert!(events.iter().all(|event| event["event"] != "solution"));
}

#[test]
fn the_funny_cube_has_its_known_counts() {
    let server = Server::start(&[]);
    let pieces = server.ask("tiles/open", json!({ "built_in": "funny-cube" }))["pieces"].take();
    let end = server.ask(
        "tiles/count",
        json!({ "puzzle": { "pieces": pieces, "flip": true } }),
    );
    assert_eq!((&end["distinct"], &end["total"]), (&json!(26), &json!(52)));
    let puzzle = json!({ "pieces": pieces });
    let mut solutions = server
        .post("tiles/solve", json!({ "puzzle": puzzle, "limit": 9 }))
        .events("solution");
    assert_eq!(solutions.len(), 2);

    let mut picture =
        json!({ "puzzle": puzzle, "tiles": solutions[0]["tiles"].take(), "title": "<b>" });
    assert!(
        String::from_utf8(server.post("tiles/picture", &picture).bytes())
            .unwrap()
            .contains("&lt;b&gt;")
    );
    picture["tiles"][0]["turns"] = json!(1);
    assert_eq!(server.post("tiles/picture", picture).status, 400);
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start(&[]);
    let port = server.host.rsplit(':').next().unwrap();
    server
        .desk
        .run(&["serve", "--api-only", "--port", port])
        .expect_message(2, &format!("port {port}"));
}
