//! Times, sizes, counts and costs as people write them.

use std::time::Duration;

/// A cost as it is printed: whole, or with eight decimals.
pub(crate) fn format_cost(cost: f64) -> String {
    if cost.fract() == 0.0 { (cost as i64).to_string() } else { format!("{cost:.8}") }
}

/// `10s`, `250ms`, `1.5m`, `2h`, `1d`; a bare number is seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let unit = |name: &str| match name {
        "us" | "µs" => Some(1e-6),
        "ms" => Some(1e-3),
        "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "mins" | "minute" | "minutes" => Some(60.0),
        "h" | "hour" | "hours" => Some(3600.0),
        "d" | "day" | "days" => Some(86_400.0),
        _ => None,
    };
    quantity(text, unit)
        .filter(|&seconds| seconds > 0.0 && seconds < 1e9)
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("`{text}` is not a time above zero; write it like 500ms, 10s, 5m or 2h"))
}

/// `2GiB`, `512MiB`, `500MB`; a bare `G` or `M` is binary, and a bare number is bytes.
pub(crate) fn parse_bytes(text: &str) -> Result<u64, String> {
    let unit = |name: &str| {
        if matches!(name, "" | "b") {
            return Some(1.0);
        }
        let power = "kmgt".find(name.chars().next()?)? as i32 + 1;
        match &name[1..] {
            "" | "i" | "ib" => Some(1024_f64.powi(power)),
            "b" => Some(1000_f64.powi(power)),
            _ => None,
        }
    };
    quantity(text, unit)
        .filter(|bytes| (1.0..1e18).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or_else(|| format!("`{text}` is not a size above zero; write it like 512MiB or 2GiB"))
}

/// `1000000`, `1_000_000`, `1e6` or `1M`.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    let unit = |name: &str| match name {
        "" => Some(1.0),
        "k" => Some(1e3),
        "m" => Some(1e6),
        "g" => Some(1e9),
        _ => None,
    };
    let scaled =
        || quantity(text, unit).filter(|&count| count < 1e18 && (count - count.round()).abs() < 1e-6);
    (text.trim().parse().ok())
        .or_else(|| scaled().map(|count| count.round() as u64))
        .ok_or_else(|| format!("`{text}` is not a count; write it like 50000, 1e6 or 20M"))
}

/// A number that is not negative, times the unit after it.
fn quantity(text: &str, unit: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().to_lowercase().replace('_', "");
    let number = text.trim_end_matches(char::is_alphabetic);
    let value: f64 = number.trim().parse().ok().filter(|&value| value >= 0.0)?;
    Some(value * unit(&text[number.len()..])?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_understood() {
        assert_eq!(parse_time("250ms"), Ok(Duration::from_millis(250)));
        assert_eq!(parse_time("1.5 m"), Ok(Duration::from_secs(90)));
        assert_eq!(parse_bytes("2GiB"), Ok(2 << 30));
        assert_eq!(parse_bytes("500MB"), Ok(500_000_000));
        assert_eq!(
            ["1e6", "1M", "1_000_000"].map(parse_count),
            [Ok(1_000_000), Ok(1_000_000), Ok(1_000_000)]
        );
        assert_eq!([3.0, 2_f64.sqrt()].map(format_cost), ["3", "1.41421356"]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "-1", "nan", "inf", "1e400", "5 parsecs", "1é", "1,5"] {
            assert!(
                parse_time(text).is_err() && parse_bytes(text).is_err() && parse_count(text).is_err(),
                "{text}"
            );
        }
    }
}
