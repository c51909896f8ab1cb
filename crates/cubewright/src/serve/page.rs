//! The page's files, which the build script embeds.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use cubewright_jobs::Download;

use crate::cli::{Failure, Outcome};

/// A path below the root, and its contents.
pub type File = (&'static str, &'static [u8]);
pub type Files = &'static [File];

/// The files, or why there are none.
static PAGE: Result<Files, &str> = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub fn embedded() -> Outcome<Files> {
    PAGE.map_err(|cause| {
        Failure::bad_input(format!(
            "this program was built without its web page: {cause}\n\
             Once that is put right, build it again with CUBEWRIGHT_WEB=require in the environment.\n\
             `cubewright serve --api-only` works without the page."
        ))
    })
}

pub fn address((path, _): File) -> String {
    format!("/{}", if path == "index.html" { "" } else { path })
}

pub fn response((path, contents): File) -> Response {
    let media_type = match path.rsplit('.').next().unwrap_or_default() {
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "woff2" => "font/woff2",
        other => Download::media_type(other),
    };
    ([(CONTENT_TYPE, media_type)], contents).into_response()
}
