//! The web app's server: the embedded page, and the JSON API that docs/api.md describes.

mod guard;
mod page;
mod refusal;
mod request;
mod response;
mod runner;
mod stream;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri};
use axum::routing::{get, post};
use axum::{Router, middleware};
use cubewright_jobs::api;
use serde_json::json;

use self::refusal::Refusal;
use self::runner::Runner;
use crate::cli::{Common, Failure, Outcome, Status, interrupt, output};

/// Browsers keep saved work by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7337;

const EXAMPLES: &str = "\
Here --time-limit is for each search [default: 1h], and --memory for all of them together [default: half of the \
machine's, at most 8G].

Examples:
  cubewright serve
  cubewright serve --port 8080 --no-open";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Listen on this port of 127.0.0.1; 0 takes any free one [default: 7337 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
    /// Serve the JSON API without the page, which also works in a build that has none
    #[arg(long)]
    api_only: bool,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Outcome {
        let page = if self.api_only {
            &[]
        } else {
            page::embedded()?
        };
        let runner = Runner::new(common.threads(), common.time_limit, common.memory);
        let listener = self.listen()?;
        let port = listener.local_addr().map_err(broken)?.port();
        let address = format!("http://127.0.0.1:{port}/");
        if common.json {
            output::json(&json!({ "address": address }))
        } else {
            output::line(&address)
        }?;
        if !self.no_open && !self.api_only && open::that_detached(&address).is_err() {
            output::note("No browser could be started; open the address above in one.");
        }
        output::note("Press Ctrl-C to stop.");

        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(broken)?;
        let outcome = runtime.block_on(serve(listener, routes(page, runner)));
        // Dropping the connections stops their searches, which get a moment to tidy up.
        runtime.shutdown_timeout(Duration::from_secs(2));
        outcome
    }

    fn listen(&self) -> Outcome<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let Some(port) = self.port else {
            let elsewhere = |_| {
                output::note(format!(
                    "Port {USUAL_PORT} is in use, so the page will not show work that was saved there."
                ));
                bind(0)
            };
            return bind(USUAL_PORT).or_else(elsewhere).map_err(broken);
        };
        bind(port)
            .map_err(|error| Failure::bad_input(format!("cannot listen on port {port}: {error}")))
    }
}

fn broken(error: io::Error) -> Failure {
    Failure::bad_input(format!("the server cannot run: {error}"))
}

async fn serve(listener: TcpListener, routes: Router) -> Outcome {
    listener.set_nonblocking(true).map_err(broken)?;
    let listener = tokio::net::TcpListener::from_std(listener).map_err(broken)?;
    let interrupted = async {
        while !interrupt::switch().is_stopped() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::select! {
        served = axum::serve(listener, routes) => served.map_err(broken),
        () = interrupted => Err(Failure::silent(Status::Interrupted)),
    }
}

fn routes(page: page::Files, runner: Runner) -> Router {
    let mut routes = Router::new().route("/api/stop", post(runner::stop));
    for route in api::SOLVING.iter().chain(api::DRAWING) {
        let answer = |State(runner): State<Arc<Runner>>, request: Request| {
            runner.answer(route.handler, request)
        };
        routes = routes.route(&format!("/api/{}", route.path), post(answer));
    }
    for &file in page {
        routes = routes.route(
            &page::address(file),
            get(move || async move { page::response(file) }),
        );
    }
    let wrong_method = async |method: Method, uri: Uri| {
        Refusal::bad_request(
            StatusCode::METHOD_NOT_ALLOWED,
            format!("{} does not take {method}", uri.path()),
        )
    };
    let not_found = async |uri: Uri| {
        Refusal::bad_request(
            StatusCode::NOT_FOUND,
            format!("there is nothing at {}", uri.path()),
        )
    };
    routes
        .method_not_allowed_fallback(wrong_method)
        .fallback(not_found)
        .layer(middleware::from_fn(guard::own_page_only))
        .with_state(Arc::new(runner))
}
