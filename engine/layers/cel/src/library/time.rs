//! Follows `common/types/timestamp.go` and `common/types/duration.go` of cel-go 0.26 and 0.30.
//!
//! The parts of timestamps and durations.

use mutalab_go::{
    duration::SECOND,
    time::{GO_ZERO, Time},
};

use super::{Arguments, Offered, Topic, zones};
use crate::{error::EvalError, eval::Answer, value::Value};

pub const TIME: Topic = Topic {
    title: "Timestamps and durations",
    offered: Offered::Everywhere,
    functions: &[
        ("<timestamp>.getFullYear|getMonth|getDayOfYear|getDayOfMonth|getDate|getDayOfWeek() -> int", timestamp_part),
        ("<timestamp>.getHours|getMinutes|getSeconds|getMilliseconds() -> int", timestamp_part),
        (
            "<timestamp>.getFullYear|getMonth|getDayOfYear|getDayOfMonth|getDate|getDayOfWeek(string) -> int",
            timestamp_part,
        ),
        ("<timestamp>.getHours|getMinutes|getSeconds|getMilliseconds(string) -> int", timestamp_part),
        ("<duration>.getHours() -> int", |call| Ok((call.int(0) / (3600 * SECOND)).into())),
        ("<duration>.getMinutes() -> int", |call| Ok((call.int(0) / (60 * SECOND)).into())),
        ("<duration>.getSeconds() -> int", |call| Ok((call.int(0) / SECOND).into())),
        ("<duration>.getMilliseconds() -> int", |call| Ok((call.int(0) / (SECOND / 1000)).into())),
    ],
};

/// The start of the year 10000.
const END_NANOS: i128 = 253_402_300_800 * SECOND as i128;

pub fn checked_timestamp<'a>(time: Option<Time>) -> Answer<'a> {
    let time = time.filter(|time| (GO_ZERO..END_NANOS).contains(&time.unix_nanos()));
    time.map(Value::Timestamp).ok_or_else(|| "timestamp overflow: the year must be from 1 to 9999".into())
}

fn timestamp_part<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let time = call.time(0)?;
    let local = time.with_offset(offset(call.str(1), time)?).civil();
    let (date, clock) = (local.date(), local.time());
    Ok(Value::Int(match call.name() {
        "getFullYear" => date.year().into(),
        "getMonth" => (date.month() - 1).into(),
        "getDayOfYear" => (date.day_of_year() - 1).into(),
        "getDayOfMonth" => (date.day() - 1).into(),
        "getDate" => date.day().into(),
        "getDayOfWeek" => date.weekday().to_sunday_zero_offset().into(),
        "getHours" => clock.hour().into(),
        "getMinutes" => clock.minute().into(),
        "getSeconds" => clock.second().into(),
        _ => clock.millisecond().into(),
    }))
}

/// Seconds east of UTC, for a zone's name or for `+05:30`.
fn offset(zone: &str, time: Time) -> Result<i32, EvalError> {
    let Some((hours, minutes)) = zone.split_once(':') else { return zones::offset(zone, time.unix()) };
    let (Ok(hours), Ok(minutes)) = (hours.parse::<i16>(), minutes.parse::<i16>()) else {
        return Err(format!("`{zone}` is not a time zone; write an offset like `+05:30`").into());
    };
    let minutes = if zone.starts_with('-') { -i32::from(minutes) } else { minutes.into() };
    Ok((i32::from(hours) * 60 + minutes) * 60)
}
