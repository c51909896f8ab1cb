//! Errors as HTTP responses.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use cubewright_jobs::api::to_json;
use cubewright_jobs::{Error, ErrorKind};

pub type Answer<T> = Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    error: Error,
}

impl Refusal {
    /// The request itself is at fault, in a way that HTTP has a status for.
    pub fn bad_request(status: StatusCode, cause: impl Display) -> Self {
        Self {
            status,
            error: Error::bad_input(cause),
        }
    }

    pub fn busy(cause: impl Display) -> Self {
        Self {
            status: StatusCode::TOO_MANY_REQUESTS,
            error: Error::new(ErrorKind::Busy, cause),
        }
    }
}

/// The error of a job that panicked.
pub fn crash() -> Error {
    Error::internal("Cubewright itself went wrong; its terminal has the details")
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            // Clients have always had a no as status 400. The kind tells the two apart.
            ErrorKind::BadInput | ErrorKind::No => StatusCode::BAD_REQUEST,
            ErrorKind::Stopped | ErrorKind::TimeLimit | ErrorKind::MemoryLimit => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            ErrorKind::Busy => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::DiskLimit | ErrorKind::Storage => StatusCode::INSUFFICIENT_STORAGE,
            ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, error }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, super::response::json(to_json(&self.error))).into_response()
    }
}
