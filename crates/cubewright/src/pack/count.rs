//! `pack count`: how many solutions there are, exactly or roughly.

use std::time::Duration;

use cubewright_pack::Estimate;
use indicatif::HumanDuration;
use serde::Serialize;
use serde_json::value::RawValue;

use super::search::SearchArguments;
use super::tally;
use crate::cli::{Context, Outcome, output, progress};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Only estimate the count and the time that it would take, in about a second
    #[arg(long, conflicts_with = "checkpoint")]
    estimate: bool,
    #[command(flatten)]
    search: SearchArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let job = self.search.prepare(None)?;
        let control = context.control();
        if self.estimate {
            let estimate = job
                .search()
                .estimate(&control)
                .map_err(|error| job.failure(error))?;
            progress::clear();
            return print_estimate(&estimate, control.threads(), context);
        }
        let ending = job.run(
            &mut job.open_journal()?,
            |search, sink| search.count_with(&control, sink),
            |_| Ok(()),
        )?;
        progress::clear();
        tally::print(&ending.state, ending.reason.as_deref(), context)?;
        if let Some(words) = tally::all_locked(&job.puzzle, &ending) {
            output::note(words);
        }
        job.require_no_stop(&ending)
    }
}

#[derive(Serialize)]
struct EstimateRecord {
    distinct: Option<Box<RawValue>>,
    total: Option<Box<RawValue>>,
    complete: bool,
    seconds: f64,
    threads: usize,
}

fn print_estimate(estimate: &Estimate, threads: usize, context: &Context) -> Outcome {
    let counts = [estimate.distinct, estimate.total];
    // A larger count has been rounded on its way into a float.
    let is_exact = estimate.is_exact && estimate.total < 2_f64.powi(f64::MANTISSA_DIGITS as i32);
    if context.json {
        let [distinct, total] = counts.map(|count| tally::exact(format!("{count:.0}")));
        let seconds = estimate.time.as_secs_f64();
        return output::json(&EstimateRecord {
            distinct,
            total,
            complete: is_exact,
            seconds,
            threads,
        });
    }
    let [distinct, total] = counts.map(|count| {
        if is_exact {
            format!("{count:.0}")
        } else {
            roughly(count)
        }
    });
    output::line(match (is_exact, estimate.total == 0.0) {
        (true, _) => format!("Exactly {distinct} distinct, {total} in total"),
        (false, true) => "The sample met no solution, so there are few or none".to_owned(),
        (false, false) => format!("About {distinct} distinct, {total} in total"),
    })?;
    let threads = tally::counted(&threads.into(), "", ["thread", "threads"]);
    output::line(format_args!(
        "Counting takes {} with {threads}",
        time_in_words(estimate.time)
    ))
}

/// Two digits, which is all that a sample can tell.
fn roughly(count: f64) -> String {
    let short = format!("{count:.1e}");
    match short.parse::<f64>() {
        Ok(rounded) if rounded < 1e12 => format!("{:.0}", rounded.ceil()),
        Ok(rounded) if rounded.is_finite() => short,
        _ => "1e308 or more".to_owned(),
    }
}

fn time_in_words(time: Duration) -> String {
    const MILLION_YEARS: Duration = Duration::from_secs(1_000_000 * 365 * 24 * 3600);
    match time {
        _ if time < Duration::from_secs(1) => "under a second".to_owned(),
        _ if time > MILLION_YEARS => "over a million years".to_owned(),
        _ => format!("about {}", HumanDuration(time)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_show_no_more_than_is_known() {
        assert_eq!(
            [0.3, 7.0, 60_672.0, 4.56e20].map(roughly),
            ["1", "7", "61000", "4.6e20"]
        );
        assert_eq!(roughly(f64::INFINITY), "1e308 or more");
        assert_eq!(time_in_words(Duration::from_secs(7300)), "about 2 hours");
        assert_eq!(time_in_words(Duration::MAX), "over a million years");
    }
}
