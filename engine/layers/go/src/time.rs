//! Follows `time/time.go` and `time/format.go` of Go 1.26.
//!
//! Instants, each with the offset from UTC that it was written in.

use std::{cmp::Ordering, ops::Range};

use jiff_core::civil::{DateTime, UnixEpochDay};

use super::layout;

const NANOS: i128 = 1_000_000_000;
const DAY_SECONDS: i64 = 86_400;
/// The years 0 to 9999, in seconds since the epoch.
const YEARS: Range<i128> = -62_167_219_200..253_402_300_800;
/// Go's zero time, the start of the year 1, in nanoseconds since the Unix epoch.
pub const GO_ZERO: i128 = -62_135_596_800 * NANOS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeError {
    #[error("`{text}` is not an RFC 3339 time, such as `2026-01-31T09:00:00Z`")]
    NotRfc3339 { text: String },
    #[error("`{text}` is not a time in the layout `{layout}`")]
    NotInLayout { text: String, layout: String },
}

#[derive(Clone, Copy, Debug)]
pub struct Time {
    nanos: i128,
    /// Seconds east of UTC.
    offset: i32,
}

impl Time {
    pub fn parse_rfc3339(text: &str) -> Result<Self, TimeError> {
        Self::parse("2006-01-02T15:04:05Z07:00", text).map_err(|_| TimeError::NotRfc3339 { text: text.to_owned() })
    }

    /// `layout` shows how `Mon Jan 2 15:04:05 MST 2006` would be written.
    pub fn parse(layout: &str, text: &str) -> Result<Self, TimeError> {
        let (civil, offset) = layout::read(layout, text)
            .ok_or_else(|| TimeError::NotInLayout { text: text.to_owned(), layout: layout.to_owned() })?;
        let midnight = i64::from(civil.date().to_unix_epoch_day().day()) * DAY_SECONDS - i64::from(offset);
        let nanos = i128::from(midnight) * NANOS + i128::from(civil.time().to_nanosecond().nanosecond());
        Ok(Self { nanos, offset })
    }

    /// The time in UTC, or `None` outside the years 0 to 9999.
    pub fn from_unix_nanos(nanos: i128) -> Option<Self> {
        YEARS.contains(&nanos.div_euclid(NANOS)).then_some(Self { nanos, offset: 0 })
    }

    pub fn unix_nanos(self) -> i128 {
        self.nanos
    }

    pub fn unix(self) -> i64 {
        self.nanos.div_euclid(NANOS) as i64
    }

    pub fn with_offset(self, offset: i32) -> Self {
        Self { offset, ..self }
    }

    pub fn utc(self) -> Self {
        self.with_offset(0)
    }

    pub fn add_nanos(self, nanos: i64) -> Option<Self> {
        Some(Self::from_unix_nanos(self.nanos + i128::from(nanos))?.with_offset(self.offset))
    }

    /// The nanoseconds since `earlier`. As in Go, the result is clamped to about 292 years either way.
    pub fn since(self, earlier: Self) -> i64 {
        (self.nanos - earlier.nanos).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// Rounds down to a multiple of `nanos` since Go's zero time, whatever the offset.
    pub fn truncate(self, nanos: i64) -> Self {
        Self { nanos: self.nanos - (self.nanos - GO_ZERO).rem_euclid(nanos.max(1).into()), ..self }
    }

    /// The date and the time of day at this time's own offset.
    pub fn civil(self) -> DateTime {
        let seconds = self.unix() + i64::from(self.offset);
        let day = UnixEpochDay::new(seconds.div_euclid(DAY_SECONDS) as i32).ok();
        let midnight = day.map(|day| day.to_date().at(0, 0, 0, self.nanos.rem_euclid(NANOS) as i32));
        let at = midnight.map(|it| it.saturating_add_seconds(seconds.rem_euclid(DAY_SECONDS) as i32));
        at.unwrap_or(if seconds < 0 { DateTime::MIN } else { DateTime::MAX })
    }

    pub fn rfc3339(self) -> String {
        self.written("")
    }

    pub fn rfc3339_nano(self) -> String {
        self.written(format!(".{:09}", self.nanos.rem_euclid(NANOS)).trim_end_matches('0').trim_end_matches('.'))
    }

    /// The time as a cron schedule: minute, hour, day, month and weekday.
    pub fn cron(self) -> String {
        let (on, at) = (self.civil().date(), self.civil().time());
        format!("{} {} {} {} {}", at.minute(), at.hour(), on.day(), on.month(), on.weekday().to_sunday_zero_offset())
    }

    fn written(self, fraction: &str) -> String {
        let (on, at) = (self.civil().date(), self.civil().time());
        let minutes = self.offset.unsigned_abs() / 60;
        let zone = match self.offset {
            0 => "Z".to_owned(),
            offset => format!("{}{:02}:{:02}", if offset <= -60 { '-' } else { '+' }, minutes / 60, minutes % 60),
        };
        let date = format!("{:04}-{:02}-{:02}", on.year(), on.month(), on.day());
        format!("{date}T{:02}:{:02}:{:02}{fraction}{zone}", at.hour(), at.minute(), at.second())
    }
}

impl Ord for Time {
    fn cmp(&self, other: &Self) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }
}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos
    }
}

impl Eq for Time {}
