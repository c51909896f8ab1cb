//! The jobs as JSON: what the server and the browser's engine both answer. docs/api.md describes it.

mod routes;
#[cfg(test)]
pub(crate) mod schema;
mod stream;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::routes::{DRAWING, SOLVING};
pub use self::stream::{Line, error_line, progress_line, start_line};
use crate::{Context, Download, Ending, Error, Job, Result, StreamingJob};

/// A job under its name, such as `pack/count`.
pub struct Route {
    pub path: &'static str,
    pub handler: Handler,
    #[cfg(test)]
    describe: schema::Describe,
}

/// Runs a job from the JSON of its request.
#[derive(Clone, Copy)]
pub enum Handler {
    /// Answers with one JSON object.
    Json(fn(&[u8], &Context) -> Result<String>),
    /// Answers with a file.
    File(fn(&[u8], &Context) -> Result<Download>),
    /// Sends lines of JSON as it goes, and answers with the last line.
    Stream(fn(&[u8], &Context, stream::Listener<'_>) -> Result<String>),
}

/// A type of which the tests can write the JSON schema. Outside them, that is every type.
#[cfg(not(test))]
trait Described {}
#[cfg(not(test))]
impl<T> Described for T {}
#[cfg(test)]
use schemars::JsonSchema as Described;

impl Route {
    const fn json<J>(path: &'static str) -> Self
    where
        J: Job<Answer: Serialize + Described> + DeserializeOwned + Described,
    {
        Self {
            path,
            handler: Handler::Json(|body, context| Ok(to_json(&read::<J>(body)?.run(context)?))),
            #[cfg(test)]
            describe: schema::json::<J, J::Answer>,
        }
    }

    const fn file<J>(path: &'static str) -> Self
    where
        J: Job<Answer = Download> + DeserializeOwned + Described,
    {
        Self {
            path,
            handler: Handler::File(|body, context| read::<J>(body)?.run(context)),
            #[cfg(test)]
            describe: schema::file::<J>,
        }
    }

    const fn stream<J>(path: &'static str) -> Self
    where
        J: StreamingJob<Item: Serialize + Described, Answer: Serialize + Ending + Described>,
        J: DeserializeOwned + Described,
    {
        Self {
            path,
            handler: Handler::Stream(|body, context, listener| {
                stream::run(read::<J>(body)?, context, listener)
            }),
            #[cfg(test)]
            describe: schema::stream::<J, J::Item, J::Answer>,
        }
    }
}

/// Reads a request. An error names the key at fault, such as `puzzle.pieces[2].min`.
pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::bad_input(format!("the request's JSON cannot be read: {cause}"))
    };
    let mut reader = serde_json::Deserializer::from_slice(body);
    let request =
        serde_path_to_error::deserialize(&mut reader).map_err(|error| unreadable(&error))?;
    reader.end().map_err(|error| unreadable(&error))?;
    Ok(request)
}

/// An answer or an error as JSON, on one line.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers have only text keys")
}
