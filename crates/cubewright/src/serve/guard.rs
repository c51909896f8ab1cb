//! Keeps other web sites away from the server, and the page away from other hosts.

use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::{Answer, Refusal};

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub async fn own_page_only(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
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

/// Host gives away a site whose name has been pointed at this machine, and Origin any other site's
/// script or form.
///
/// Behind a tunnel such as `ssh -L`, the browser's port is not the server's. So any port will do,
/// as long as the page came from the one that it is asking.
fn check(headers: &HeaderMap) -> Answer<()> {
    let forbidden = |cause| Refusal::bad_request(StatusCode::FORBIDDEN, cause);
    let port = match values(headers, HOST)[..] {
        [host] => local_port(host),
        _ => None,
    };
    let port = port.ok_or_else(|| forbidden("the Host header must name 127.0.0.1 or localhost"))?;
    for origin in values(headers, ORIGIN) {
        if origin.strip_prefix("http://").and_then(local_port) != Some(port) {
            return Err(forbidden(
                "the Origin header names another site, and only this server's own page may use it",
            ));
        }
    }
    Ok(())
}

fn values(headers: &HeaderMap, name: HeaderName) -> Vec<&str> {
    headers
        .get_all(name)
        .iter()
        .map(|value| value.to_str().unwrap_or_default())
        .collect()
}

/// The port of an authority such as `localhost:7337`, if that is on this machine.
fn local_port(authority: &str) -> Option<u16> {
    let authority = authority.to_ascii_lowercase();
    match OWN_NAMES
        .iter()
        .find_map(|name| authority.strip_prefix(name))?
    {
        "" => Some(80),
        rest => rest.strip_prefix(':')?.parse().ok(),
    }
}
