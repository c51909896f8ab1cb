use std::time::Duration;

use cubewright_control::Control;

use super::{interrupt, process, progress};

const MOST_THREADS: i64 = 1024;

/// The flags that every command takes.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Common options", about = None, long_about = None)]
pub struct Context {
    /// Print one JSON object per result, one per line
    #[arg(long, global = true)]
    pub json: bool,
    /// Search with this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    pub threads: Option<u16>,
    /// Give up after this long, such as 30s or 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Use at most this much memory, such as 500M or 2G
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<u64>,
}

impl Context {
    /// The control for this command's searches. From here on the time limit runs, progress shows on
    /// a terminal, and Ctrl-C asks the search to stop instead of ending the program.
    pub fn control(&self) -> Control {
        let mut control = Control::new().with_stop_switch(interrupt::switch());
        control = match self.threads {
            Some(threads) => control.with_threads(threads.into()),
            None => control.with_all_cores(),
        };
        let threads = control.threads().min(process::affordable_threads());
        control = control.with_threads(threads);
        if let Some(limit) = self.time_limit {
            control = control.with_time_limit(limit);
        }
        if let Some(bytes) = self.memory {
            control = control.with_memory_limit(bytes);
        }
        if progress::is_shown() {
            control.with_progress(progress::show)
        } else {
            control
        }
    }
}

/// A time such as `10ms`, `1.5s` or `1h 30m`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    }
    .ok_or_else(|| "write a time such as 10ms, 30s, 5m or 2h".to_owned())
}

/// A size such as `200M`. Memory is sold in powers of 1024, so `4G`, `4GB` and `4GiB` are the same.
fn parse_memory(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let short = text
        .strip_suffix("IB")
        .or(text.strip_suffix('B'))
        .unwrap_or(&text);
    let size = short
        .ends_with(['K', 'M', 'G', 'T'])
        .then(|| format!("{short}iB").parse::<bytesize::ByteSize>().ok());
    match size.flatten() {
        Some(size) if size.as_u64() > 0 => Ok(size.as_u64()),
        _ => Err("write a size with its unit, such as 500M or 2G".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit_and_count_in_1024s() {
        assert_eq!(
            ["4G", "4gb", "4 GiB", "4096M"].map(parse_memory),
            [(); 4].map(|()| Ok(4 << 30))
        );
        assert_eq!(parse_memory("1.5G"), Ok(3 << 29));
        assert!(
            ["4", "0G", "-1G", "G", ""]
                .iter()
                .all(|text| parse_memory(text).is_err())
        );
    }

    #[test]
    fn times_may_be_bare_seconds() {
        assert_eq!(
            ["1.5", "1.5s", "1500ms"].map(parse_duration),
            [(); 3].map(|()| Ok(Duration::from_millis(1500)))
        );
        assert!(
            ["-1", "soon", "nan", "1e99"]
                .iter()
                .all(|text| parse_duration(text).is_err())
        );
    }
}
