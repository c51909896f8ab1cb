//! Reading a request's JSON body.

use std::time::Duration;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

use super::refusal::{Answer, Refusal};

const MOST_BODY_BYTES: usize = 10 << 20;
/// In one listing.
pub const MOST_SOLUTIONS: u64 = 100_000;
const LONGEST_UPLOAD: Duration = Duration::from_secs(20);

pub async fn body(request: Request) -> Answer<Vec<u8>> {
    let (head, body) = request.into_parts();
    let header = |name| {
        head.headers
            .get(name)
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default()
    };
    // A form on another site cannot send this type, and its script may not without asking first.
    if !header(CONTENT_TYPE)
        .split(';')
        .next()
        .is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"))
    {
        return Err(Refusal::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "the Content-Type must be application/json",
        ));
    }
    within_limit(header(CONTENT_LENGTH).parse().unwrap_or(0))?;
    let mut chunks = body.into_data_stream();
    let read = async {
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.next().await.transpose()? {
            within_limit(bytes.len() + chunk.len())?;
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    };
    let too_slow = |_| {
        Refusal::new(
            StatusCode::REQUEST_TIMEOUT,
            "the request's body did not arrive in time",
        )
    };
    tokio::time::timeout(LONGEST_UPLOAD, read)
        .await
        .map_err(too_slow)?
}

fn within_limit(bytes: usize) -> Answer<()> {
    if bytes <= MOST_BODY_BYTES {
        return Ok(());
    }
    let cause = format!(
        "the request is larger than the limit of {} MB",
        MOST_BODY_BYTES >> 20
    );
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

/// An error names the key at fault, such as `puzzle.pieces[2].min`.
pub fn parse<Q: DeserializeOwned>(body: &[u8]) -> Answer<Q> {
    let mut reader = serde_json::Deserializer::from_slice(body);
    let question = serde_path_to_error::deserialize(&mut reader);
    let question =
        question.map_err(|error| format!("the request's JSON cannot be read: {error}"))?;
    reader
        .end()
        .map_err(|error| format!("the request's JSON cannot be read: {error}"))?;
    Ok(question)
}

/// `value`, if it is from 1 to `most`.
pub fn from_one_to<T: PartialOrd + From<u8> + std::fmt::Display>(
    most: T,
    key: &str,
    value: T,
) -> Answer<T> {
    if T::from(1) <= value && value <= most {
        Ok(value)
    } else {
        Err(format!("`{key}` must be from 1 to {most}").into())
    }
}

/// The default of a key that counts something.
pub fn one<T: From<u8>>() -> T {
    1.into()
}
