//! Reading a request: its JSON body, and the limits in its address.

use std::time::Duration;

use axum::extract::{Query, Request};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use cubewright_jobs::Error;
use futures_util::StreamExt;
use serde::Deserialize;

use super::refusal::{Answer, Refusal};
use crate::cli::units::{parse_duration, parse_memory};

const MOST_BODY_BYTES: usize = 32 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(20);

/// Limits for one request. They can only be lower than the server's.
#[derive(Debug)]
pub struct Limits {
    pub threads: Option<usize>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

/// Reads a query such as `?threads=1&time_limit=30s&memory=200M`.
pub fn limits(address: &Uri) -> Answer<Limits> {
    #[derive(Deserialize)]
    struct Written {
        threads: Option<usize>,
        time_limit: Option<String>,
        memory: Option<String>,
    }
    let Query(written) = Query::<Written>::try_from_uri(address).map_err(Error::bad_input)?;
    let time = written
        .time_limit
        .as_deref()
        .map(parse_duration)
        .transpose();
    let memory = written.memory.as_deref().map(parse_memory).transpose();
    Ok(Limits {
        threads: written.threads,
        time: time.map_err(|cause| Error::bad_input(format!("`time_limit`: {cause}")))?,
        memory: memory.map_err(|cause| Error::bad_input(format!("`memory`: {cause}")))?,
    })
}

pub async fn body(request: Request) -> Answer<Vec<u8>> {
    let (head, body) = request.into_parts();
    let header = |name| {
        head.headers
            .get(name)
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default()
    };
    let media_type = header(CONTENT_TYPE).split(';').next().unwrap_or_default();
    // A form on another site cannot send this type, and its script may not without asking first.
    if !media_type.trim().eq_ignore_ascii_case("application/json") {
        let cause = "the Content-Type must be application/json";
        return Err(Refusal::bad_request(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            cause,
        ));
    }
    let most = most_body_bytes(&head.uri);
    within_limit(header(CONTENT_LENGTH).parse().unwrap_or(0), most)?;
    let mut chunks = body.into_data_stream();
    let read = async {
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(Error::bad_input)?;
            within_limit(bytes.len() + chunk.len(), most)?;
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    };
    let too_slow = |_| {
        Refusal::bad_request(
            StatusCode::REQUEST_TIMEOUT,
            "the request's body did not arrive in time",
        )
    };
    tokio::time::timeout(LONGEST_UPLOAD, read)
        .await
        .map_err(too_slow)?
}

/// A count must be able to take back the largest checkpoint that it sends.
fn most_body_bytes(address: &Uri) -> usize {
    if address.path() == "/api/pack/count" {
        MOST_BODY_BYTES + cubewright_pack::limits::CHECKPOINT_BYTES
    } else {
        MOST_BODY_BYTES
    }
}

fn within_limit(bytes: usize, most: usize) -> Answer<()> {
    if bytes <= most {
        return Ok(());
    }
    let cause = format!("the request is larger than the limit of {} MB", most >> 20);
    Err(Refusal::bad_request(StatusCode::PAYLOAD_TOO_LARGE, cause))
}
