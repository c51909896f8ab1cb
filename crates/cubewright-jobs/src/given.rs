//! Values that a request holds as the engines' own types, whether it was built in Rust or read
//! from JSON.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::{Error, Result};

/// A valid `T`, or what is wrong with the JSON that stood for one.
///
/// The fault waits until the job runs, so that it keeps its kind and its own words. Inside the JSON
/// reader it would become a complaint about a line and a column.
#[derive(Clone, Debug)]
pub struct Given<T>(Result<T>);

impl<T> Given<T> {
    pub(crate) fn valid(self) -> Result<T> {
        self.0
    }
}

/// The value of a key that may be left out.
pub(crate) fn optional<T>(given: Option<Given<T>>) -> Result<Option<T>> {
    given.map(Given::valid).transpose()
}

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self(Ok(value))
    }
}

impl<T: Default> Default for Given<T> {
    fn default() -> Self {
        T::default().into()
    }
}

/// A type that is validated from a plainer form.
pub trait FromJson: Sized {
    type Json: DeserializeOwned;

    fn from_json(json: Self::Json) -> Result<Self>;
}

impl<'de, T: FromJson> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(T::from_json(T::Json::deserialize(deserializer)?)))
    }
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(Error::bad_input)
}

/// Reads these types from the text that the command line takes for them.
macro_rules! given_as_text {
    ($($type:ty),*) => {$(
        impl $crate::given::FromJson for $type {
            type Json = String;

            fn from_json(text: String) -> $crate::Result<Self> {
                $crate::given::parse(&text)
            }
        }
    )*};
}
pub(crate) use given_as_text;

impl FromJson for Duration {
    type Json = f64;

    fn from_json(seconds: f64) -> Result<Self> {
        Self::try_from_secs_f64(seconds)
            .map_err(|_| Error::bad_input("a number of `seconds` must be 0 or more"))
    }
}

/// `number`, if it is from 1 to `most`. Messages call it `key`.
pub(crate) fn from_one_to(most: u64, key: &str, number: u64) -> Result<u64> {
    match number {
        0 if most == u64::MAX => Err(Error::bad_input(format!("`{key}` must be 1 or more"))),
        1.. if number <= most => Ok(number),
        _ => Err(Error::bad_input(format!(
            "`{key}` must be from 1 to the limit of {most}"
        ))),
    }
}

/// The most solutions that a listing gives, or none for all of them.
pub(crate) fn listing_limit(all: bool, limit: Option<u64>) -> Result<Option<u64>> {
    match (all, limit) {
        (true, None) => Ok(None),
        (true, Some(_)) => Err(Error::bad_input("give `all` or `limit`, not both")),
        (false, limit) => from_one_to(u64::MAX, "limit", limit.unwrap_or(1)).map(Some),
    }
}

/// The default of a key that is usually true.
pub(crate) fn yes() -> bool {
    true
}
