//! Times, sizes and lengths as people write them.

use std::time::Duration;

use bytesize::ByteSize;

/// A time such as `10ms`, `1.5s` or `1h 30m`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let duration = match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    };
    duration.ok_or_else(|| "write a time such as 10ms, 30s, 5m or 2h".to_owned())
}

/// A size such as `200M`. Memory is sold in powers of 1024, so `4G`, `4GB` and `4GiB` are the same.
pub fn parse_memory(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let short = text
        .strip_suffix("IB")
        .or(text.strip_suffix('B'))
        .unwrap_or(&text);
    let has_unit = short.ends_with(['K', 'M', 'G', 'T']);
    match format!("{short}iB").parse::<ByteSize>() {
        Ok(size) if has_unit && size.as_u64() > 0 => Ok(size.as_u64()),
        _ => Err("write a size with its unit, such as 500M or 2G".to_owned()),
    }
}

/// A length such as `3` or `0.15mm`.
pub fn parse_millimetres(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches("mm").trim_end();
    number
        .parse()
        .map_err(|_| "write millimetres, such as 3 or 0.15")
}

/// Such as "617.3 MB".
pub fn size_in_words(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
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
