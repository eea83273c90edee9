//! Follows `ParseDuration` in `time/format.go` and `Duration` in `time/time.go` of Go 1.26.
//!
//! Durations such as `1h30m`, as nanoseconds.

pub const SECOND: i64 = 1_000_000_000;

const UNITS: [(&str, i64); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("\u{b5}s", 1_000),
    ("\u{3bc}s", 1_000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("h", 3600 * SECOND),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a duration, such as `1h30m` (units: ns, us, ms, s, m, h)")]
pub struct DurationError {
    pub text: String,
}

pub fn parse(text: &str) -> Result<i64, DurationError> {
    nanoseconds(text).ok_or_else(|| DurationError { text: text.to_owned() })
}

fn nanoseconds(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let in_number = |c: char| c == '.' || c.is_ascii_digit();
    let mut total: i128 = 0;
    loop {
        let (number, after) = rest.split_at_checked(rest.find(|c| !in_number(c))?)?;
        let (unit, after) = after.split_at_checked(after.find(in_number).unwrap_or(after.len()))?;
        let unit = UNITS.iter().find(|(name, _)| *name == unit)?.1;
        total += term(number, unit)?;
        if total > 1 << 63 {
            return None;
        }
        if after.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
        rest = after;
    }
}

fn term(number: &str, unit: i64) -> Option<i128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if fraction.contains('.') || (whole.is_empty() && fraction.is_empty()) {
        return None;
    }
    let digits = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<u64>().ok() };
    let fraction = fraction.get(..18).unwrap_or(fraction);
    // Go scales the fraction in floating point, which decides the last nanosecond.
    let part = digits(fraction)? as f64 * (unit as f64 / 10u64.pow(fraction.len() as u32) as f64);
    Some(i128::from(digits(whole)?) * i128::from(unit) + part as i128)
}

pub fn format(nanos: i64) -> String {
    let sign = if nanos < 0 { "-" } else { "" };
    let size = nanos.unsigned_abs();
    let minutes = size / 60_000_000_000;
    let seconds = || decimal(size % 60_000_000_000, 9);
    match size {
        0 => "0s".to_owned(),
        1..1_000 => format!("{sign}{size}ns"),
        1_000..1_000_000 => format!("{sign}{}\u{b5}s", decimal(size, 3)),
        1_000_000..1_000_000_000 => format!("{sign}{}ms", decimal(size, 6)),
        _ if minutes == 0 => format!("{sign}{}s", seconds()),
        _ if minutes < 60 => format!("{sign}{minutes}m{}s", seconds()),
        _ => format!("{sign}{}h{}m{}s", minutes / 60, minutes % 60, seconds()),
    }
}

fn decimal(value: u64, places: usize) -> String {
    let unit = 10u64.pow(places as u32);
    format!("{}.{:0places$}", value / unit, value % unit).trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn seconds(nanos: i64) -> f64 {
    (nanos / SECOND) as f64 + (nanos % SECOND) as f64 / 1e9
}
