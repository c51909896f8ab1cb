//! Counts are written as text, since readers of JSON tend to round large numbers.

use num_bigint::BigUint;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

/// Reading takes time in the square of the length.
const MOST_DIGITS: usize = 1_000_000;

pub fn serialize<S: Serializer>(count: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
    let digits = String::deserialize(deserializer)?;
    if digits.len() > MOST_DIGITS {
        return Err(D::Error::custom("a count is too long"));
    }
    digits.parse().map_err(D::Error::custom)
}
