use std::fmt;

use cubewright_pack::BigUint;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// An exact integer of any size. In JSON it is a number with all its digits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count(pub BigUint);

impl Count {
    pub fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }
}

impl<T: Into<BigUint>> From<T> for Count {
    fn from(number: T) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = RawValue::from_string(self.to_string()).map_err(S::Error::custom)?;
        digits.serialize(serializer)
    }
}
