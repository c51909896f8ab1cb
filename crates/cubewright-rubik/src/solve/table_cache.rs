//! A solver's tables: which there are, which to use, and those that it has open.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cubewright_control::Control;

use super::two_phase::{Geometry, Rules, TableSize, View};
use super::{FaceSet, Metric, Solver};
use crate::solve::optimal::Plan;
use crate::tables::{Check, Spec, Table, available_memory};
use crate::{TableError, TableFault, TableInfo};

/// Unasked, no optimal table is built that needs more memory than this, or than half of what is free.
const MOST_DEFAULT_MEMORY: u64 = 4 << 30;

#[derive(Default)]
pub(super) struct Shelf {
    two_phase: Mutex<Vec<TwoPhaseTables>>,
    optimal: Mutex<Vec<(Plan, Arc<Table>)>>,
}

struct TwoPhaseTables {
    geometry: Arc<Geometry>,
    small: Option<Arc<TwoPhaseTable>>,
    large: Option<Arc<TwoPhaseTable>>,
    /// Whether the store was asked for the large table, which a batch should not do for each cube.
    looked_for_large: bool,
}

pub(super) struct TwoPhaseTable {
    size: TableSize,
    geometry: Arc<Geometry>,
    table: Table,
    is_checked: AtomicBool,
}

impl TwoPhaseTable {
    pub(super) fn view(&self) -> Option<View<'_>> {
        self.size.view(
            &self.geometry,
            self.table.words(),
            self.is_checked.load(Ordering::Relaxed),
        )
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shelf {
    fn with_two_phase<T>(&self, rules: Rules, work: impl FnOnce(&mut TwoPhaseTables) -> T) -> T {
        let mut all = locked(&self.two_phase);
        let at = all
            .iter()
            .position(|tables| tables.geometry.rules() == rules)
            .unwrap_or_else(|| {
                let geometry = Arc::new(Geometry::new(rules));
                all.push(TwoPhaseTables {
                    geometry,
                    small: None,
                    large: None,
                    looked_for_large: false,
                });
                all.len() - 1
            });
        work(&mut all[at])
    }
}

/// Any table that a solver can use.
#[derive(Clone, Copy)]
enum Kind {
    Small(Rules),
    Large(Rules),
    Optimal(Plan),
}

impl Kind {
    fn all() -> impl Iterator<Item = Self> {
        let sizes = |rules| [Self::Small(rules), Self::Large(rules)];
        let plans = [Metric::HalfTurn, Metric::QuarterTurn]
            .into_iter()
            .flat_map(Plan::all);
        Rules::all()
            .into_iter()
            .flat_map(sizes)
            .chain(plans.map(Self::Optimal))
    }

    fn spec(self, control: &Control) -> Spec {
        match self {
            Self::Small(rules) => TableSize::SMALL.spec(rules),
            Self::Large(rules) => TableSize::LARGE.spec(rules),
            Self::Optimal(plan) => Spec {
                name: plan.name(),
                version: Plan::VERSION,
                bytes: plan.bytes(),
                memory: plan.memory(),
                build_time: plan.build_time(control.threads()),
            },
        }
    }

    fn specs(control: &Control) -> Vec<Spec> {
        Self::all().map(|kind| kind.spec(control)).collect()
    }
}

/// Looking after the tables. Only [`verify_tables`](Self::verify_tables) and
/// [`build_table`](Self::build_table) read more of a file than its header.
impl Solver {
    /// The table that speeds up [`Method::Fast`](super::Method::Fast) with this metric and these
    /// faces. It is used if it is stored, and never built unasked.
    pub fn fast_table(
        &self,
        metric: Metric,
        faces: FaceSet,
        control: &Control,
    ) -> Result<TableInfo, TableError> {
        self.describe(Kind::Large(Rules::new(metric, faces)), control)
    }

    /// The table that [`Method::Optimal`](super::Method::Optimal) uses, and builds if it must. That
    /// is the largest within the control's memory limit. With no limit it is the largest that is
    /// stored, or else one that suits the machine.
    pub fn optimal_table(
        &self,
        metric: Metric,
        control: &Control,
    ) -> Result<TableInfo, TableError> {
        self.describe(Kind::Optimal(self.optimal_plan(metric, control)?), control)
    }

    /// Every size of table for the optimal method, stored or not, smallest first.
    pub fn optimal_tables(
        &self,
        metric: Metric,
        control: &Control,
    ) -> Result<Vec<TableInfo>, TableError> {
        Plan::all(metric)
            .map(|plan| self.describe(Kind::Optimal(plan), control))
            .collect()
    }

    /// The stored tables, by name.
    pub fn list_tables(&self, control: &Control) -> Result<Vec<TableInfo>, TableError> {
        self.store
            .survey(&Kind::specs(control), Check::Header, control)
    }

    /// The stored tables, by name, each checked in full.
    pub fn verify_tables(&self, control: &Control) -> Result<Vec<TableInfo>, TableError> {
        self.store
            .survey(&Kind::specs(control), Check::Full, control)
    }

    /// Builds and stores the table with this [name](TableInfo::name), unless it is there and sound.
    pub fn build_table(&self, name: &str, control: &Control) -> Result<(), TableError> {
        match Kind::all().find(|kind| kind.spec(control).name == name) {
            Some(Kind::Small(rules)) => self.small_table(rules, control).map(drop),
            Some(Kind::Large(rules)) => self.build_large_table(rules, control),
            Some(Kind::Optimal(plan)) => self.open_or_build_optimal(plan, control).map(drop),
            None => Err(TableError::Unknown {
                name: name.to_owned(),
            }),
        }
    }

    /// The name of the table that a file holds, judged by its header and its length. This is the
    /// fuzzer's way in, and no part of the API.
    #[doc(hidden)]
    pub fn identify_table(file: &[u8]) -> Result<String, TableFault> {
        Table::identify(file, &Kind::specs(&Control::new())).map(|spec| spec.name.clone())
    }
}

impl Solver {
    fn describe(&self, kind: Kind, control: &Control) -> Result<TableInfo, TableError> {
        self.store
            .describe(&kind.spec(control), Check::Header, control)
    }

    /// The table, checked in full.
    fn open_or_build_two_phase(
        &self,
        size: TableSize,
        geometry: &Arc<Geometry>,
        control: &Control,
    ) -> Result<Arc<TwoPhaseTable>, TableError> {
        let table = self
            .store
            .open_or_build(&size.spec(geometry.rules()), control, |words| {
                size.build(geometry, words, control)
            })?;
        Ok(Arc::new(TwoPhaseTable {
            size,
            geometry: Arc::clone(geometry),
            table,
            is_checked: true.into(),
        }))
    }

    /// The other threads of a batch wait here, and do not each build it.
    pub(super) fn small_table(
        &self,
        rules: Rules,
        control: &Control,
    ) -> Result<Arc<TwoPhaseTable>, TableError> {
        self.shelf
            .with_two_phase(rules, |tables| match &tables.small {
                Some(small) => Ok(Arc::clone(small)),
                None => {
                    let small =
                        self.open_or_build_two_phase(TableSize::SMALL, &tables.geometry, control)?;
                    Ok(Arc::clone(tables.small.insert(small)))
                }
            })
    }

    /// Solving goes on meanwhile, and then uses the new table.
    pub(super) fn build_large_table(
        &self,
        rules: Rules,
        control: &Control,
    ) -> Result<(), TableError> {
        let geometry = self
            .shelf
            .with_two_phase(rules, |tables| Arc::clone(&tables.geometry));
        let large = self.open_or_build_two_phase(self.large_size, &geometry, control)?;
        self.shelf.with_two_phase(rules, |tables| {
            (tables.large, tables.looked_for_large) = (Some(large), true)
        });
        Ok(())
    }

    /// The large table if it is stored and there is memory for it. Its contents may be unchecked.
    pub(super) fn large_table(
        &self,
        rules: Rules,
        control: &Control,
    ) -> Result<Option<Arc<TwoPhaseTable>>, TableError> {
        let size = self.large_size;
        if control
            .memory_limit()
            .is_some_and(|limit| limit < size.memory)
        {
            return Ok(None);
        }
        self.shelf.with_two_phase(rules, |tables| {
            if !std::mem::replace(&mut tables.looked_for_large, true) {
                let table = match self.store.open(&size.spec(rules), Check::Header, control) {
                    Err(TableError::MemoryRefused { .. }) => None,
                    opened => opened?,
                };
                let geometry = Arc::clone(&tables.geometry);
                tables.large = table.map(|table| {
                    Arc::new(TwoPhaseTable {
                        size,
                        geometry,
                        table,
                        is_checked: false.into(),
                    })
                });
            }
            Ok(tables.large.clone())
        })
    }

    /// Checks a large table in full. A damaged one is reported and not used again.
    pub(super) fn vouch_for(
        &self,
        large: &TwoPhaseTable,
        control: &Control,
    ) -> Result<bool, TableError> {
        let rules = large.geometry.rules();
        self.shelf.with_two_phase(rules, |tables| {
            if tables.large.is_some() && !large.is_checked.load(Ordering::Relaxed) {
                if large.table.is_intact(control)? {
                    large.is_checked.store(true, Ordering::Relaxed);
                } else {
                    tables.large = None;
                    self.store
                        .reject(&large.size.spec(rules), TableFault::Altered);
                }
            }
            Ok(large.is_checked.load(Ordering::Relaxed))
        })
    }

    pub(super) fn optimal_plan(
        &self,
        metric: Metric,
        control: &Control,
    ) -> Result<Plan, TableError> {
        let smallest = Plan::all(metric).next().expect("there are plans");
        if let Some(available) = control.memory_limit() {
            return Plan::largest_within(metric, available).ok_or(TableError::Memory {
                needed: smallest.memory(),
                available,
            });
        }
        let is_open = |plan: Plan| {
            locked(&self.shelf.optimal)
                .iter()
                .any(|(open, _)| *open == plan)
        };
        if let Some(open) = Plan::all(metric).rfind(|&plan| is_open(plan)) {
            return Ok(open);
        }
        let available = available_memory();
        let is_stored = |plan: Plan| {
            self.describe(Kind::Optimal(plan), control)
                .is_ok_and(|table| table.stored)
        };
        let stored = Plan::all(metric)
            .rfind(|&plan| available.is_none_or(|free| plan.bytes() <= free) && is_stored(plan));
        let suitable = || {
            Plan::largest_within(
                metric,
                available
                    .map_or(0, |free| free / 2)
                    .min(MOST_DEFAULT_MEMORY),
            )
        };
        Ok(stored.or_else(suitable).unwrap_or(smallest))
    }

    /// The table, checked in full.
    pub(super) fn open_or_build_optimal(
        &self,
        plan: Plan,
        control: &Control,
    ) -> Result<Arc<Table>, TableError> {
        if control
            .memory_limit()
            .is_some_and(|limit| limit < plan.memory() + TableSize::SMALL.memory)
        {
            // There is no room for both at once, and the small one is quick to open again.
            if self.store.folder().is_some() {
                locked(&self.shelf.two_phase).clear();
            }
        }
        if let Some((_, table)) = locked(&self.shelf.optimal)
            .iter()
            .find(|(open, _)| *open == plan)
        {
            return Ok(Arc::clone(table));
        }
        let spec = Kind::Optimal(plan).spec(control);
        let table = Arc::new(
            self.store
                .open_or_build(&spec, control, |words| plan.build(words, control))?,
        );
        let mut open = locked(&self.shelf.optimal);
        open.retain(|(other, _)| other.metric() != plan.metric());
        open.push((plan, Arc::clone(&table)));
        Ok(table)
    }
}
