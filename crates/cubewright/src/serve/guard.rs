//! Keeps other web sites away from the server, and the page away from other hosts.

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::{Answer, Refusal};

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn own_page_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Host gives away a site whose name has been pointed at this machine, and Origin any other site's script or form.
fn check(headers: &HeaderMap, port: u16) -> Answer<()> {
    let is_own = |authority: &str| {
        let (name, given) = authority.split_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let values = |name| {
        headers
            .get_all(name)
            .into_iter()
            .map(|value| value.to_str().unwrap_or_default())
    };
    let cause = if !(values(HOST).count() == 1 && values(HOST).all(is_own)) {
        format!("the Host header must be 127.0.0.1:{port} or localhost:{port}")
    } else if !values(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_own)) {
        "the Origin header names another site, and only this server's own page may use it"
            .to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::new(StatusCode::FORBIDDEN, cause))
}
