//! The two sizes of table: what each holds, and how it is built and read.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cubewright_control::{Control, Progress, Stopped};

use super::move_pruning::{self, Guide};
use super::phase1_table::{self, Endings, Room};
use super::phase2_table::{self, Homes};
use super::{Geometry, Rules, View};
use crate::arch::with_best_simd;
use crate::solve::Metric;
use crate::tables::Spec;

/// Changes whenever the contents of a table do.
const VERSION: u32 = 2;
const MIB: u64 = 1 << 20;

/// The room for each part of a table. Under any rules, each part goes as deep as its room allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableSize {
    pub(super) name: &'static str,
    pub(super) endings: Room,
    pub(super) home_words: usize,
    pub(super) has_guide: bool,
    /// How many half turns beyond its table a hopeful phase 2 searches.
    pub(super) reach: usize,
    /// The most that a process needs to build and use the table.
    pub(crate) memory: u64,
    pub(super) build_time: Duration,
}

impl TableSize {
    /// Under the usual rules, endings of 7 moves and the cubes of H within 9 moves of solved.
    pub(crate) const SMALL: Self = Self {
        name: "small",
        endings: Room {
            filter_words: 300_000,
            bucket_bits: 19,
            entries: 2_050_000,
        },
        home_words: 800_000,
        has_guide: false,
        reach: 3,
        memory: 64 * MIB,
        build_time: Duration::from_millis(200),
    };

    /// Under the usual rules, endings of 8 moves and the cubes of H within 11 moves of solved.
    pub(crate) const LARGE: Self = Self {
        name: "fast",
        endings: Room {
            filter_words: 2_800_000,
            bucket_bits: 23,
            entries: 27_000_000,
        },
        home_words: 19_000_000,
        has_guide: true,
        reach: 2,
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
        let bytes = 8 * (self.endings.words() + self.home_words)
            + usize::from(self.has_guide) * move_pruning::BYTES;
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
        geometry: &Geometry,
        words: &mut [u64],
        control: &Control,
    ) -> Result<(), Stopped> {
        let (endings, rest) = words.split_at_mut(self.endings.words());
        let (homes, guide) = rest.split_at_mut(self.home_words);
        let done = AtomicUsize::new(0);
        let report = |parts: usize| {
            let fraction = (done.fetch_add(parts, Ordering::Relaxed) + parts) as f64 / 3.0;
            control.report(|| Progress::new("building the table").with_fraction(fraction));
        };
        report(0);
        let mut first_phase = || {
            let mut targets = vec![
                0u64;
                if guide.is_empty() {
                    0
                } else {
                    geometry.cosets.keys() / 64
                }
            ];
            phase1_table::build(geometry, self.endings, endings, control, |key| {
                if let Some(word) = targets.get_mut(key as usize / 64) {
                    *word |= 1 << (key % 64);
                }
            })?;
            report(1);
            move_pruning::build(geometry, &targets, guide, control)
        };
        let mut second_phase =
            || with_best_simd!(|simd| phase2_table::build(simd, geometry, homes, control));
        let phases: [&mut (dyn FnMut() -> Result<(), Stopped> + Send); 2] =
            [&mut first_phase, &mut second_phase];
        let built = control
            .clone()
            .with_threads(control.threads().min(2))
            .map_in_order(
                phases.into_iter(),
                |phase| phase().inspect(|()| report(1)),
                |result| result.map_or_else(ControlFlow::Break, ControlFlow::Continue),
            );
        built.break_value().map_or(Ok(()), Err)
    }

    /// Nothing if `words` are evidently damaged.
    pub(crate) fn view<'a>(
        self,
        geometry: &'a Geometry,
        words: &'a [u64],
        is_checked: bool,
    ) -> Option<View<'a>> {
        let (endings, rest) = words.split_at(self.endings.words());
        let (homes, guide) = rest.split_at(self.home_words);
        // Sequences in H multiply more slowly by the quarter turn.
        let reach = if geometry.rules.metric == Metric::QuarterTurn {
            self.reach + 2
        } else {
            self.reach
        };
        let endings = Endings::new(self.endings, endings)?;
        let homes = Homes::new(homes)?;
        Some(View {
            geometry,
            guide: Guide::new(guide),
            endings,
            homes,
            reach,
            is_checked,
        })
    }
}
