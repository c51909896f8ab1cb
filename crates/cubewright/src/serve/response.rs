//! Whole answers as HTTP responses.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use cubewright_jobs::Download;

pub fn json(text: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], text).into_response()
}

pub fn download(Download { extension, bytes }: Download) -> Response {
    let headers = [
        (CONTENT_TYPE, Download::media_type(extension)),
        (CONTENT_DISPOSITION, "attachment"),
    ];
    (headers, bytes).into_response()
}
