//! Builds the web page in `OUT_DIR`, and writes `page.rs`, which embeds it or says why it could not be built.

mod node_versions;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What the page is built from. The `include` list in Cargo.toml names the same files.
const SOURCES: [&str; 7] = [
    "index.html",
    "package-lock.json",
    "package.json",
    "public",
    "src",
    "tsconfig.json",
    "vite.config.ts",
];
const NODE: &str = "Node.js with npm (https://nodejs.org)";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=CUBEWRIGHT_WEB");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let page = match env::var("CUBEWRIGHT_WEB").unwrap_or_default().as_str() {
        "skip" => Err(format!(
            "CUBEWRIGHT_WEB=skip left it out; building it takes {NODE}"
        )),
        "require" => build(&out).inspect_err(|cause| tell("error", cause)),
        "" => build(&out).inspect_err(|cause| tell("warning", cause)),
        other => Err(format!("CUBEWRIGHT_WEB is {other:?}, not skip or require"))
            .inspect_err(|cause| tell("error", cause)),
    };
    fs::write(
        out.join("page.rs"),
        page.map_or_else(
            |cause| format!("Err({cause:?})"),
            |files| format!("Ok(&[{files}])"),
        ),
    )
}

fn tell(level: &str, cause: &str) {
    for line in format!("the web page was not built: {cause}").lines() {
        println!("cargo::{level}={line}");
    }
}

/// The built files, as the items of a Rust array of paths and contents.
fn build(out: &Path) -> Result<String, String> {
    // A checkout on Windows may have a plain file in place of the link.
    let sources = ["web", "../../web"]
        .map(Path::new)
        .into_iter()
        .find(|folder| folder.join("package.json").is_file());
    let sources = sources.ok_or("its sources, the folder web, are missing")?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", sources.join(source).display());
    }
    check_node(sources).inspect_err(|_| println!("cargo::rerun-if-env-changed=PATH"))?;

    let work = out.join("web");
    let in_work = |error: io::Error| format!("{}: {error}", work.display());
    copy(sources, &work).map_err(in_work)?;
    let (lock, installed) = (
        work.join("package-lock.json"),
        work.join("node_modules/installed-lock.json"),
    );
    if fs::read(&installed).ok() != fs::read(&lock).ok() {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.args([
            "ci",
            "--omit=dev",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--no-update-notifier",
        ]);
        run(
            "npm ci",
            npm.arg("--cache")
                .arg(out.join("npm-cache"))
                .current_dir(&work),
        )?;
        fs::copy(&lock, &installed).map_err(in_work)?;
    }
    run(
        "vite build",
        Command::new("node")
            .args(["node_modules/vite/bin/vite.js", "build"])
            .current_dir(&work),
    )?;

    let dist = work.join("dist");
    let item = |file: PathBuf| {
        let address = file
            .strip_prefix(&dist)
            .unwrap_or(&file)
            .to_string_lossy()
            .replace('\\', "/");
        format!("({address:?}, include_bytes!({file:?})),")
    };
    Ok(files(&dist)
        .map_err(in_work)?
        .into_iter()
        .map(item)
        .collect())
}

fn check_node(sources: &Path) -> Result<(), String> {
    let lock = sources.join("package-lock.json");
    let lock_file =
        fs::read_to_string(&lock).map_err(|error| format!("{}: {error}", lock.display()))?;
    let range = node_versions::wanted_by_vite(&lock_file)
        .ok_or_else(|| format!("{} names no Node.js for Vite", lock.display()))?;
    let version = run("node", Command::new("node").arg("--version"))?;
    let version = version.trim();
    match node_versions::is_in(range, version) {
        Ok(true) => Ok(()),
        Ok(false) => Err(format!(
            "it needs {NODE} in a version {range}, and found {version}"
        )),
        Err(error) => Err(format!(
            "Node.js {version} cannot be compared with {range}: {error}"
        )),
    }
}

fn run(name: &str, command: &mut Command) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    let output = command
        .env("NO_COLOR", "1")
        .env("NODE_DISABLE_COMPILE_CACHE", "1")
        .output();
    let output = output
        .map_err(|error| format!("it needs {NODE}, and `{program}` could not be run: {error}"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let said: Vec<_> = String::from_utf8_lossy(&output.stderr)
        .lines()
        .take(12)
        .map(str::to_owned)
        .collect();
    Err(format!("`{name}` failed:\n{}", said.join("\n")))
}

/// Makes `work` hold the sources as they are now, and keeps its `node_modules`.
fn copy(sources: &Path, work: &Path) -> io::Result<()> {
    for source in SOURCES {
        if work.join(source).is_dir() {
            fs::remove_dir_all(work.join(source))?;
        }
        for file in files(&sources.join(source))? {
            let copy = work.join(file.strip_prefix(sources).unwrap_or(&file));
            fs::create_dir_all(copy.parent().unwrap_or(work))?;
            // `fs::copy` would carry over a read-only mode, and fail the next time.
            fs::write(copy, fs::read(file)?)?;
        }
    }
    Ok(())
}

/// The files at or under `path`, in order.
fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        found.extend(files(&entry?.path())?);
    }
    found.sort();
    Ok(found)
}
