//! Listing, building, checking and removing the solvers' tables.

use cubewright_control::Control;
use cubewright_rubik::{FaceSet, TableError, TableInfo};
use serde::{Deserialize, Serialize};

use super::MoveMetric;
use crate::{
    Context, Ending, Error, ErrorKind, Events, Given, Job, NoItem, Remedy, Result, StreamingJob,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Table {
    pub name: String,
    pub bytes: u64,
    /// Its file, if tables are kept in a folder.
    pub path: Option<String>,
    /// What is wrong with it, if anything.
    pub fault: Option<String>,
}

impl From<TableInfo> for Table {
    fn from(table: TableInfo) -> Self {
        Self {
            name: table.name,
            bytes: table.bytes,
            path: table.path.map(|path| path.to_string_lossy().into_owned()),
            fault: table.fault.map(|fault| fault.to_string()),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tables {
    /// Null if tables are kept in memory.
    pub folder: Option<String>,
    pub tables: Vec<Table>,
}

impl Ending for Tables {}

impl Tables {
    fn new(tables: Vec<TableInfo>, context: &Context) -> Self {
        Self {
            folder: folder(context),
            tables: tables.into_iter().map(Table::from).collect(),
        }
    }
}

fn folder(context: &Context) -> Option<String> {
    Some(
        context
            .solver
            .store()
            .folder()?
            .to_string_lossy()
            .into_owned(),
    )
}

/// The job's control, with the memory that a large table may have.
pub(super) fn table_control(context: &Context) -> Control {
    match context.table_memory {
        Some(bytes) => context.control.clone().with_memory_limit(bytes),
        None => context.control.clone(),
    }
}

/// Lists the stored tables.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ListTables {
    /// Check each of them in full.
    #[serde(default)]
    pub verify: bool,
}

impl StreamingJob for ListTables {
    type Item = NoItem;
    type Answer = Tables;

    fn stream(self, context: &Context, events: &mut Events<'_, NoItem>) -> Result<Tables> {
        let control = table_control(context);
        events.start();
        let tables = if self.verify {
            context.solver.verify_tables(&control)?
        } else {
            context.solver.list_tables(&control)?
        };
        Ok(Tables::new(tables, context))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TableKind {
    /// Makes the fast method several times as fast
    Fast,
    /// For the optimal method: the largest that fits the memory limit
    Optimal,
}

/// Builds a table, unless it is there and sound.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BuildTable {
    pub kind: TableKind,
    #[serde(default)]
    pub metric: MoveMetric,
    /// The faces that fast solutions will turn. An optimal table serves any.
    #[serde(default)]
    pub faces: Given<FaceSet>,
}

impl StreamingJob for BuildTable {
    type Item = NoItem;
    type Answer = Tables;

    fn stream(self, context: &Context, events: &mut Events<'_, NoItem>) -> Result<Tables> {
        let faces = self.faces.valid()?;
        let control = table_control(context);
        let describe = || match self.kind {
            TableKind::Fast => context
                .solver
                .fast_table(self.metric.into(), faces, &control),
            TableKind::Optimal => context.solver.optimal_table(self.metric.into(), &control),
        };
        events.start();
        context.solver.build_table(&describe()?.name, &control)?;
        Ok(Tables::new(vec![describe()?], context))
    }
}

/// Lists the optimal method's tables that fit the memory limit, built or not, smallest first.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct OfferTables {
    #[serde(default)]
    pub metric: MoveMetric,
    /// The length of a solution that is known for the cube, which bounds the time of its search.
    pub best_length: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TableOffer {
    pub folder: Option<String>,
    pub tables: Vec<OfferedTable>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OfferedTable {
    pub name: String,
    pub bytes: u64,
    /// Whether it has been built.
    pub ready: bool,
    /// Roughly how long it takes to build, in native code.
    pub build_seconds: f64,
    /// Roughly how long a search with it takes, in native code.
    pub search_seconds: Option<f64>,
    #[serde(skip)]
    memory: u64,
}

impl OfferTables {
    pub(super) fn new(metric: MoveMetric) -> Self {
        Self {
            metric,
            best_length: None,
        }
    }
}

impl Job for OfferTables {
    type Answer = TableOffer;

    fn run(self, context: &Context) -> Result<TableOffer> {
        let control = table_control(context);
        let mut tables = context
            .solver
            .optimal_tables(self.metric.into(), &control)?;
        tables.retain(|table| {
            control
                .memory_limit()
                .is_none_or(|limit| table.memory <= limit)
        });
        let offered = |table: TableInfo| {
            let search_time =
                context
                    .solver
                    .optimal_search_time(&table.name, self.best_length, &control);
            OfferedTable {
                bytes: table.bytes,
                ready: table.is_ready(),
                build_seconds: table.build_time.unwrap_or_default().as_secs_f64(),
                search_seconds: search_time.map(|time| time.as_secs_f64()),
                memory: table.memory,
                name: table.name,
            }
        };
        Ok(TableOffer {
            folder: folder(context),
            tables: tables.into_iter().map(offered).collect(),
        })
    }
}

impl TableOffer {
    pub(super) fn memory_of(&self, name: &str) -> Result<u64> {
        match self.tables.iter().find(|table| table.name == name) {
            Some(table) => Ok(table.memory),
            None => Err(Error::bad_input("`build_table` names no table on offer")),
        }
    }
}

/// Deletes stored tables.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RemoveTables {
    /// Whole names, or their first words, such as `optimal`. The default is all.
    #[serde(default)]
    pub names: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RemovedTables {
    pub folder: Option<String>,
    pub tables: Vec<RemovedTable>,
    /// The names that no stored table has.
    pub unknown: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RemovedTable {
    /// Its name.
    pub removed: String,
    pub bytes: u64,
}

impl Job for RemoveTables {
    type Answer = RemovedTables;

    fn run(self, context: &Context) -> Result<RemovedTables> {
        let mut names = self.names;
        let is_chosen =
            |table: &str| names.is_empty() || names.iter().any(|name| is_called(table, name));
        let removed = context.solver.remove_tables(is_chosen)?;
        names.retain(|name| !removed.iter().any(|(table, _)| is_called(table, name)));
        Ok(RemovedTables {
            folder: folder(context),
            tables: removed
                .into_iter()
                .map(|(removed, bytes)| RemovedTable { removed, bytes })
                .collect(),
            unknown: names,
        })
    }
}

fn is_called(table: &str, name: &str) -> bool {
    format!("{table}-").starts_with(&format!("{}-", name.to_lowercase()))
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Stopped(stopped) => stopped.into(),
            TableError::Memory { .. } | TableError::MemoryRefused { .. } => {
                Self::new(ErrorKind::MemoryLimit, error)
            }
            TableError::Disk { .. } => {
                Self::new(ErrorKind::DiskLimit, error).with_remedy(Remedy::SetTableFolder)
            }
            TableError::Io { .. } => Self::storage(error).with_remedy(Remedy::SetTableFolder),
            _ => Self::bad_input(error),
        }
    }
}
