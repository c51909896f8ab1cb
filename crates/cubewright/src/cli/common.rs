//! The flags that every command takes, and the context that they give its jobs.

use std::sync::Arc;
use std::time::Duration;

use cubewright_control::Control;
use cubewright_jobs::Context;

use super::units::{parse_duration, parse_memory};
use super::{clock, interrupt, process, progress, table_cache};

/// The flags of every command.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Common options", about = None, long_about = None)]
pub struct Common {
    /// Print one JSON object per result, one per line
    #[arg(long, global = true)]
    pub json: bool,
    /// Search with this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(Common::MOST_THREADS)))]
    pub threads: Option<u16>,
    /// Give up after this long, such as 30s or 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Use at most this much memory, such as 500M or 2G
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<u64>,
}

impl Common {
    /// The most that may be asked for.
    pub const MOST_THREADS: u16 = 1024;

    /// Those that were asked for, or all cores, as far as the system allows.
    pub fn threads(&self) -> usize {
        let wanted = match self.threads {
            Some(threads) => threads.into(),
            None => Control::new().with_all_cores().threads(),
        };
        wanted.min(process::affordable_threads())
    }

    /// For the small job that rounds off one that was stopped.
    pub fn context_for_last_moment(&self) -> Context {
        let mut context = Context::default();
        context.control = context.control.with_time_limit(Duration::from_secs(1));
        if let Some(bytes) = self.memory {
            context.control = context.control.with_memory_limit(bytes);
        }
        context
    }

    /// From here on the time limit runs, progress shows on a terminal, and Ctrl-C asks the job to
    /// stop instead of ending the program.
    pub fn context(&self) -> Context {
        let mut control = Control::new()
            .with_threads(self.threads())
            .with_stop_switch(interrupt::switch());
        if let Some(limit) = self.time_limit {
            control = control.with_clock(clock::start()).with_time_limit(limit);
        }
        if let Some(bytes) = self.memory {
            control = control.with_memory_limit(bytes);
        }
        if progress::is_shown() {
            control = control.with_progress(progress::show);
        }
        Context {
            control,
            solver: Arc::new(table_cache::solver()),
            table_memory: None,
            entropy: rand::random(),
        }
    }
}
