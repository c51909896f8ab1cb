//! Where a renderer writes.

use std::io;

use crate::DrawError;
use crate::budget::Budget;

/// A file in memory, whose bytes count against the budget.
pub(super) struct File<'a> {
    pub bytes: Vec<u8>,
    pub budget: &'a Budget,
}

impl<'a> File<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        let bytes = Vec::new();
        Self { bytes, budget }
    }
}

impl io::Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.count(bytes.len() as u64);
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn failure(cause: impl ToString) -> DrawError {
    DrawError::Render(cause.to_string())
}
