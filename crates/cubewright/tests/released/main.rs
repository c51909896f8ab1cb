//! What each release answered and stored still holds. README.md in this folder describes the cases.

mod commands;
mod compare;
mod files;
mod release;
mod routes;

use release::Release;

#[test]
fn commands_answer_as_released() {
    for release in Release::all() {
        release.replay("commands.jsonl", |case| commands::run(&release, case));
    }
}

#[test]
fn routes_answer_as_released() {
    for release in Release::all() {
        let server = routes::Server::start(&release);
        release.replay("routes.jsonl", |case| server.ask(case));
    }
}
