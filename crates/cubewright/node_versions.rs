//! The versions of Node.js that can build the page: those that Vite names in the lock file.

use semver::{Prerelease, Version, VersionReq};

/// Vite's range, such as `^20.19.0 || >=22.12.0`.
pub fn wanted_by_vite(lock_file: &str) -> Option<&str> {
    let (_, rest) = lock_file.split_once("\"node_modules/vite\": {")?;
    let vite = rest.split("\"node_modules/").next()?;
    let (_, engines) = vite.split_once("\"engines\": {")?;
    let (_, range) = engines.split_once("\"node\": \"")?;
    range.split('"').next()
}

/// Whether `version`, as `node --version` prints it, is in `range`.
pub fn is_in(range: &str, version: &str) -> Result<bool, semver::Error> {
    let mut version = Version::parse(version.trim().trim_start_matches('v'))?;
    // npm takes a nightly build for the release that it leads to.
    version.pre = Prerelease::EMPTY;
    for alternative in range.split("||") {
        if VersionReq::parse(alternative)?.matches(&version) {
            return Ok(true);
        }
    }
    Ok(false)
}
