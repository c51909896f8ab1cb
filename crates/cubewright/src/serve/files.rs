//! Files that come with a request or go back as its answer. None of them is ever on the server's disk.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use cubewright_draw::{Format, Picture};
use serde::{Deserialize, Serialize};

use super::refusal::Answer;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InlineFile {
    /// Only for messages.
    pub name: String,
    base64: String,
}

impl InlineFile {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.to_owned(),
            base64: BASE64_STANDARD.encode(bytes),
        }
    }

    pub fn bytes(&self) -> Answer<Vec<u8>> {
        Ok(BASE64_STANDARD
            .decode(&self.base64)
            .map_err(|error| format!("`base64` cannot be decoded: {error}"))?)
    }
}

/// Where a puzzle comes from.
pub enum Source {
    BuiltIn(String),
    File(InlineFile),
}

impl Source {
    pub fn new(built_in: Option<String>, file: Option<InlineFile>) -> Answer<Self> {
        match (built_in, file) {
            (Some(name), None) => Ok(Self::BuiltIn(name)),
            (None, Some(file)) => Ok(Self::File(file)),
            _ => Err("give either `built_in` or `file`".into()),
        }
    }

    pub fn unknown(built_in: &str) -> String {
        format!("there is no built-in puzzle called {built_in:?}")
    }
}

pub fn media_type(extension: &str) -> &'static str {
    match extension {
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "pdf" => "application/pdf",
        "png" => "image/png",
        "stl" => "model/stl",
        "svg" => "image/svg+xml",
        "toml" => "application/toml",
        "txt" => "text/plain; charset=utf-8",
        "woff2" => "font/woff2",
        "zip" => "application/zip",
        _ => "application/octet-stream",
    }
}

pub fn download(extension: &str, bytes: Vec<u8>) -> Response {
    (
        [
            (CONTENT_TYPE, media_type(extension)),
            (CONTENT_DISPOSITION, "attachment"),
        ],
        bytes,
    )
        .into_response()
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureFormat {
    #[default]
    Svg,
    Png,
    Pdf,
}

impl PictureFormat {
    pub fn download(self, picture: &Picture) -> Answer<Response> {
        let (extension, format) = match self {
            Self::Svg => ("svg", Format::Svg),
            Self::Png => ("png", Format::Png),
            Self::Pdf => ("pdf", Format::Pdf),
        };
        Ok(download(extension, picture.render(format)?))
    }
}
