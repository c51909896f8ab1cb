//! This crate has no code, only dependencies.
//!
//! Cargo compiles a library again for each set of features, and with it all that depends on it. One
//! feature of `serde` would have the engines compiled twice. `.ci/package` checks that the sets agree.
