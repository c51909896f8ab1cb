//! Which versions of Node.js the build script accepts.

#[path = "../node_versions.rs"]
mod node_versions;

use node_versions::{is_in, wanted_by_vite};

#[test]
fn the_range_is_that_of_the_locked_vite() {
    let lock_file = include_str!("../../../web/package-lock.json");
    let parsed: serde_json::Value = serde_json::from_str(lock_file).unwrap();
    let range = wanted_by_vite(lock_file).unwrap();
    assert_eq!(
        parsed["packages"]["node_modules/vite"]["engines"]["node"],
        range
    );
    // No alternative holds this version, so all of them have to be read.
    assert!(!is_in(range, "v0.1.0").unwrap());
}

#[test]
fn the_gaps_in_a_range_are_refused() {
    let accepts = |version| is_in("^20.19.0 || >=22.12.0", version).unwrap();
    for version in ["v20.19.0\n", "v20.20.2", "v22.12.0", "v25.0.0-nightly1"] {
        assert!(accepts(version), "{version}");
    }
    for version in ["v18.20.8", "v20.18.3", "v21.7.3", "v22.0.0", "v22.11.0"] {
        assert!(!accepts(version), "{version}");
    }
}
