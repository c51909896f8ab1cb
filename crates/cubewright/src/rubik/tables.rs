//! `rubik tables`.

use cubewright_draw::printable;
use cubewright_jobs::rubik::{BuildTable, ListTables, MoveMetric, RemoveTables, TableKind, Tables};
use cubewright_jobs::{Context, Job};
use cubewright_rubik::FaceSet;

use crate::cli::table_cache::CACHE_VARIABLE;
use crate::cli::units::size_in_words;
use crate::cli::{Common, Failure, Outcome, WhenUnread, output, stream};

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
    kind: TableKind,
    /// How the solutions will be counted
    #[arg(long, default_value = "htm", ignore_case = true)]
    metric: MoveMetric,
    /// The faces that the fast solutions will turn; an optimal table serves any
    #[arg(long, default_value_t)]
    faces: FaceSet,
}

impl Command {
    pub fn run(self, common: &Common) -> Outcome {
        let context = common.context();
        let list = |verify| {
            stream(ListTables { verify }, &context, WhenUnread::Finish, |_| {
                Ok(())
            })
        };
        match self {
            Self::List => print(&list(false)?, "ready", common),
            Self::Build(arguments) => print(&arguments.build(&context)?, "ready", common),
            Self::Verify => {
                let stored = list(true)?;
                print(&stored, "sound", common)?;
                if stored.tables.iter().any(|table| table.fault.is_some()) {
                    return Err(Failure::no(
                        "A table is damaged or outdated. Build it again, or remove it.",
                    ));
                }
                Ok(())
            }
            Self::Remove { names } => remove(names, &context, common),
        }
    }
}

impl Build {
    fn build(self, context: &Context) -> Outcome<Tables> {
        // A table in memory would be gone when the command ends.
        if context.solver.store().folder().is_none() {
            return Err(Failure::bad_input(format!(
                "there is no cache folder; set {CACHE_VARIABLE}"
            )));
        }
        let request = BuildTable {
            kind: self.kind,
            metric: self.metric,
            faces: self.faces.into(),
        };
        stream(request, context, WhenUnread::Finish, |_| Ok(()))
    }
}

/// `good` is the word for a table with no fault.
fn print(stored: &Tables, good: &str, common: &Common) -> Outcome {
    for table in &stored.tables {
        if common.json {
            output::json(table)?;
        } else {
            let size = size_in_words(table.bytes);
            let state = table.fault.as_deref().unwrap_or(good);
            let path = table.path.as_deref().unwrap_or_default();
            output::line(printable(&format!(
                "{:<18}{size:>9}  {state:<11}{path}",
                table.name
            )))?;
        }
    }
    if stored.tables.is_empty() {
        note_none(stored.folder.as_deref());
    }
    Ok(())
}

fn remove(names: Vec<String>, context: &Context, common: &Common) -> Outcome {
    let removal = RemoveTables { names }.run(context)?;
    for table in &removal.tables {
        if common.json {
            output::json(table)?;
        } else {
            output::line(format!(
                "Removed {} ({})",
                printable(&table.removed),
                size_in_words(table.bytes)
            ))?;
        }
    }
    for name in &removal.unknown {
        output::note(format!("No table called {name} is stored."));
    }
    if removal.tables.is_empty() && removal.unknown.is_empty() {
        note_none(removal.folder.as_deref());
    }
    Ok(())
}

fn note_none(folder: Option<&str>) {
    match folder {
        Some(folder) => output::note(format!("No tables are stored in {folder}.")),
        None => output::note("No tables are stored."),
    }
}
