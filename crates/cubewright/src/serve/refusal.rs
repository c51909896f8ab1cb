//! Errors, as the API reports them.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use cubewright_control::Stopped;
use serde_json::json;

pub type Answer<T> = Result<T, Refusal>;

/// A status and the cause in words, sent as `{"error": cause}`.
#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    pub cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self {
            status,
            cause: cause.to_string(),
        }
    }

    pub fn bad_request(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    /// A limit ended a request that has no stream of events to say so in.
    pub fn stopped(stopped: Stopped) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, stopped)
    }

    pub fn internal() -> Self {
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "Cubewright itself went wrong; its terminal has the details",
        )
    }
}

/// The libraries' errors are all about what they were given, and already name the cause.
impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self::bad_request(cause)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.cause }))).into_response()
    }
}
