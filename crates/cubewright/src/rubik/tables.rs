//! `rubik tables`, and the solver that keeps its tables in the user's cache.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use cubewright_control::Control;
use cubewright_draw::printable;
use cubewright_rubik::{FaceSet, Solver, TableError, TableInfo, TableNotice, TableStore};
use indicatif::HumanDuration;
use serde_json::json;

use super::solve::MetricName;
use crate::cli::{Context, Failure, Outcome, Status, output};

const CACHE_VARIABLE: &str = "CUBEWRIGHT_CACHE";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show the stored tables, and where they are
    #[command(after_help = "Example:\n  cubewright rubik tables list")]
    List,
    /// Build a table, unless it is there and sound
    #[command(after_help = "Examples:
  cubewright rubik tables build fast
  cubewright rubik tables build fast --faces URFDL --metric qtm
  cubewright rubik tables build optimal --memory 2G")]
    Build(Build),
    /// Check every stored table in full; the status is 1 if one is damaged
    #[command(after_help = "Example:\n  cubewright rubik tables verify")]
    Verify,
    /// Delete stored tables
    #[command(
        after_help = "Examples:\n  cubewright rubik tables remove\n  cubewright rubik tables remove optimal"
    )]
    Remove {
        /// Names as `list` shows them, or their first words, such as `optimal` [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
}

#[derive(Debug, clap::Args)]
pub struct Build {
    /// Which method the table is for
    #[arg(value_name = "KIND", ignore_case = true)]
    kind: Kind,
    /// How the solutions will be counted
    #[arg(long, default_value = "htm", ignore_case = true)]
    metric: MetricName,
    /// The faces that the fast solutions will turn; an optimal table serves any
    #[arg(long, default_value_t)]
    faces: FaceSet,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    /// Makes the default method several times as fast
    Fast,
    /// For --method optimal: the largest that fits --memory
    Optimal,
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let solver = solver();
        let control = context.control();
        match self {
            Self::List => print(&solver.list_tables(&control)?, "ready", &solver, context),
            Self::Build(arguments) => arguments.run(&solver, &control, context),
            Self::Verify => {
                let tables = solver.verify_tables(&control)?;
                print(&tables, "sound", &solver, context)?;
                let advice = "A table is damaged or outdated. Build it again, or remove it.";
                if tables.iter().all(TableInfo::is_ready) {
                    Ok(())
                } else {
                    Err(Failure::no(advice))
                }
            }
            Self::Remove { names } => remove(&names, &solver, context),
        }
    }
}

impl Build {
    fn run(self, solver: &Solver, control: &Control, context: &Context) -> Outcome {
        if solver.store().folder().is_none() {
            return Err(Failure::bad_input(format!(
                "there is no cache folder; set {CACHE_VARIABLE}"
            )));
        }
        let describe = || match self.kind {
            Kind::Fast => solver.fast_table(self.metric.into(), self.faces, control),
            Kind::Optimal => solver.optimal_table(self.metric.into(), control),
        };
        solver.build_table(&describe()?.name, control)?;
        print(&[describe()?], "ready", solver, context)
    }
}

fn print(tables: &[TableInfo], good: &str, solver: &Solver, context: &Context) -> Outcome {
    for table in tables {
        if context.json {
            let path = table.path.as_ref().map(|path| path.to_string_lossy());
            let fault = table.fault;
            let fault = fault.map(|fault| fault.to_string());
            output::json(
                &json!({ "name": table.name, "bytes": table.bytes, "path": path, "fault": fault }),
            )?;
        } else {
            let state = table
                .fault
                .map_or(good.to_owned(), |fault| fault.to_string());
            let path = table
                .path
                .as_ref()
                .map(|path| path.display().to_string())
                .unwrap_or_default();
            output::line(printable(&format!(
                "{:<18}{:>9}  {state:<11}{path}",
                table.name,
                size(table.bytes)
            )))?;
        }
    }
    if tables.is_empty() {
        note_none(solver);
    }
    Ok(())
}

fn remove(names: &[String], solver: &Solver, context: &Context) -> Outcome {
    let matches = |table: &str, name: &String| {
        format!("{table}-").starts_with(&format!("{}-", name.to_lowercase()))
    };
    let removed = solver
        .store()
        .remove(|table| names.is_empty() || names.iter().any(|name| matches(table, name)))?;
    for (name, bytes) in &removed {
        match context.json {
            true => output::json(&json!({ "removed": name, "bytes": bytes }))?,
            false => output::line(format!("Removed {} ({})", printable(name), size(*bytes)))?,
        }
    }
    for name in names
        .iter()
        .filter(|name| !removed.iter().any(|(table, _)| matches(table, name)))
    {
        output::note(format!("No table called {name} is stored."));
    }
    if names.is_empty() && removed.is_empty() {
        note_none(solver);
    }
    Ok(())
}

fn note_none(solver: &Solver) {
    let place = solver
        .store()
        .folder()
        .map(|folder| format!(" in {}", folder.display()));
    output::note(format!(
        "No tables are stored{}.",
        place.unwrap_or_default()
    ));
}

/// A solver that keeps its tables in the user's cache, and says what it does with them.
pub fn solver() -> Solver {
    let chosen = std::env::var_os(CACHE_VARIABLE)
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    let usual = || {
        Some(
            directories::ProjectDirs::from("", "", "cubewright")?
                .cache_dir()
                .to_owned(),
        )
    };
    Solver::new(
        chosen
            .or_else(usual)
            .map_or_else(TableStore::in_memory, TableStore::in_folder)
            .with_notices(announce),
    )
}

fn announce(notice: &TableNotice) {
    output::note(match notice {
        TableNotice::Building {
            name,
            bytes,
            path,
            time,
            ..
        } => {
            let place = path.as_ref().map_or("in memory".to_owned(), |path| {
                format!("as {}", path.display())
            });
            format!(
                "Building the table {name} ({}) {place}. {}",
                size(*bytes),
                takes(*time)
            )
        }
        TableNotice::Waiting { name, .. } => {
            format!("Waiting for another process that is building the table {name}.")
        }
        TableNotice::Rejected {
            name, path, fault, ..
        } => {
            let cure = if name.starts_with("fast") {
                "; `cubewright rubik tables build fast` renews it"
            } else {
                ""
            };
            format!(
                "note: the table {} is {fault} and is not used{cure}",
                path.display()
            )
        }
        _ => return,
    });
}

/// Tells of the table that would make this batch faster, if it is not there.
pub fn suggest(table: &TableInfo, flags: &str) {
    if !table.stored && table.path.is_some() {
        let size = size(table.bytes);
        let time = table.build_time.map(takes).unwrap_or_default();
        output::note(format!(
            "note: `cubewright rubik tables build fast{flags}` ({size}) makes batches faster. {time}"
        ));
    }
}

fn takes(time: Duration) -> String {
    format!("That takes about {}, once.", HumanDuration(time))
}

fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Stopped(stopped) => stopped.into(),
            TableError::Memory { .. } | TableError::MemoryRefused { .. } => {
                Self::new(Status::Limit, error)
            }
            TableError::Disk { .. } => Self::new(
                Status::Limit,
                format!("{error}; {CACHE_VARIABLE} sets the folder"),
            ),
            _ => Self::bad_input(format!("{error}; {CACHE_VARIABLE} sets the folder")),
        }
    }
}
