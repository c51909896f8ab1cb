//! The cube's tables. They stay in memory from one job to the next, and the browser keeps a copy.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use cubewright_control::Control;
use cubewright_rubik::{Solver, TableStore};

use crate::host::{self, Input, Message};

thread_local! {
    static SOLVER: Arc<Solver> = Arc::new(Solver::new(TableStore::in_memory()));
    /// The names of the tables that the worker knows to be here.
    static KNOWN: RefCell<BTreeSet<String>> = RefCell::default();
}

pub fn solver() -> Arc<Solver> {
    SOLVER.with(Arc::clone)
}

/// Takes a table that the browser kept. One that is damaged or outdated is refused.
pub fn import() -> bool {
    let Ok(table) = solver().import_table(Input, &Control::new()) else {
        return false;
    };
    KNOWN.with_borrow_mut(|known| known.insert(table.name));
    true
}

/// Sends the tables that are new, and the names of those that have gone.
pub fn send_changes() {
    let solver = solver();
    let control = Control::new();
    let Ok(tables) = solver.list_tables(&control) else {
        return;
    };
    let present: BTreeSet<String> = tables.into_iter().map(|table| table.name).collect();
    let known = KNOWN.replace(present.clone());
    for name in known.difference(&present) {
        host::send(Message::TableGone, name);
    }
    for name in present.difference(&known) {
        if let Ok(Some(bytes)) = solver.export_table(name, &control) {
            host::send(Message::Label, name);
            host::send(Message::Table, bytes);
        }
    }
}
