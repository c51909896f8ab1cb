//! The two sizes of table: what each holds, and how it is built and read.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cubewright_control::{Control, Progress, Stopped};

use super::move_pruning::{self, MovePruning};
use super::move_tables::MoveTables;
use super::phase1_table::{self, Capacity, Phase1Table};
use super::phase2_table::{self, Phase2Table};
use super::rules::Rules;
use crate::Metric;
use crate::arch::with_best_simd;
use crate::solve::parallel::for_each_task;
use crate::tables::Spec;

/// Changes whenever the contents of a table do.
const VERSION: u32 = 2;
const MIB: u64 = 1 << 20;

/// The tables as a search reads them.
#[derive(Clone, Copy)]
pub(crate) struct SearchTables<'a> {
    pub(super) move_tables: &'a MoveTables,
    pub(super) move_pruning: Option<MovePruning<'a>>,
    pub(super) phase1: Phase1Table<'a>,
    pub(super) phase2: Phase2Table<'a>,
    /// How many moves beyond its table a heuristic phase 2 searches.
    pub(super) extra_depth: usize,
    /// Whether the contents are known to match their checksum. If not, nothing is proved with them.
    pub(super) is_verified: bool,
}

/// The capacity for each part of a table. Under any rules, each part goes as deep as its capacity allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableSize {
    pub(super) name: &'static str,
    pub(super) phase1: Capacity,
    pub(super) phase2_words: usize,
    pub(super) has_move_pruning: bool,
    /// How many half turns beyond its table a heuristic phase 2 searches.
    pub(super) extra_depth: usize,
    /// The most that a process needs to build and use the table.
    pub(crate) memory: u64,
    pub(super) build_time: Duration,
}

impl TableSize {
    /// Under the usual rules, suffixes of 7 moves and the cubes of H within 9 moves of solved.
    pub(crate) const SMALL: Self = Self {
        name: "small",
        phase1: Capacity {
            filter_words: 300_000,
            bucket_bits: 19,
            entries: 2_050_000,
        },
        phase2_words: 800_000,
        has_move_pruning: false,
        extra_depth: 3,
        memory: 64 * MIB,
        build_time: Duration::from_millis(200),
    };

    /// Under the usual rules, suffixes of 8 moves and the cubes of H within 11 moves of solved.
    pub(crate) const LARGE: Self = Self {
        name: "fast",
        phase1: Capacity {
            filter_words: 2_800_000,
            bucket_bits: 23,
            entries: 27_000_000,
        },
        phase2_words: 19_000_000,
        has_move_pruning: true,
        extra_depth: 2,
        memory: 950 * MIB,
        build_time: Duration::from_secs(10),
    };

    pub(crate) fn spec(self, rules: Rules) -> Spec {
        let Self {
            name,
            memory,
            build_time,
            ..
        } = self;
        let metric = if rules.metric == Metric::QuarterTurn {
            "-qtm"
        } else {
            ""
        };
        let faces = if rules.faces.is_all() {
            String::new()
        } else {
            format!("-{}", rules.faces).to_lowercase()
        };
        let bytes = 8 * (self.phase1.words() + self.phase2_words)
            + usize::from(self.has_move_pruning) * move_pruning::BYTES;
        Spec {
            name: format!("{name}{metric}{faces}"),
            version: VERSION,
            bytes: bytes as u64,
            memory,
            build_time,
        }
    }

    /// Fills `words`, which are zero. The result does not depend on the threads or the processor.
    pub(crate) fn build(
        self,
        move_tables: &MoveTables,
        words: &mut [u64],
        control: &Control,
    ) -> Result<(), Stopped> {
        let (phase1, rest) = words.split_at_mut(self.phase1.words());
        let (phase2, move_pruning) = rest.split_at_mut(self.phase2_words);
        let done = AtomicUsize::new(0);
        let report = |parts: usize| {
            let fraction = (done.fetch_add(parts, Ordering::Relaxed) + parts) as f64 / 3.0;
            control.report(|| Progress::new("building the table").with_fraction(fraction));
        };
        report(0);
        let mut first_phase = || {
            // A bit for each coset with a suffix of full length, which only move pruning needs.
            let target_bits = if self.has_move_pruning {
                move_tables.cosets.keys()
            } else {
                0
            };
            let mut targets = vec![0u64; target_bits / 64];
            phase1_table::build(move_tables, self.phase1, phase1, control, |key| {
                if let Some(word) = targets.get_mut(key as usize / 64) {
                    *word |= 1 << (key % 64);
                }
            })?;
            report(1);
            move_pruning::build(move_tables, &targets, move_pruning, control)
        };
        let mut second_phase =
            || with_best_simd!(|simd| phase2_table::build(simd, move_tables, phase2, control));
        let phases: [&mut (dyn FnMut() -> Result<(), Stopped> + Send); 2] =
            [&mut first_phase, &mut second_phase];
        let workers = control.clone().with_threads(control.threads().min(2));
        for_each_task(&workers, phases.into_iter(), |phase| {
            phase()?;
            report(1);
            Ok(())
        })
    }

    /// Nothing if `words` are evidently damaged.
    pub(crate) fn tables<'a>(
        self,
        move_tables: &'a MoveTables,
        words: &'a [u64],
        is_verified: bool,
    ) -> Option<SearchTables<'a>> {
        let (phase1, rest) = words.split_at(self.phase1.words());
        let (phase2, move_pruning) = rest.split_at(self.phase2_words);
        // Sequences in H multiply more slowly by the quarter turn.
        let extra_depth = if move_tables.rules.metric == Metric::QuarterTurn {
            self.extra_depth + 2
        } else {
            self.extra_depth
        };
        let phase1 = Phase1Table::new(self.phase1, phase1)?;
        let phase2 = Phase2Table::new(phase2)?;
        Some(SearchTables {
            move_tables,
            move_pruning: MovePruning::new(move_pruning),
            phase1,
            phase2,
            extra_depth,
            is_verified,
        })
    }
}
