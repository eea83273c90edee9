//! Follows `common/stdlib/standard.go` of cel-go 0.26 and 0.30.
//!
//! Conversions between types.

use mutalab_go::{self as go, time::Time};

use super::{Arguments, Offered, Topic, time::checked_timestamp};
use crate::{
    error::EvalError,
    eval::Answer,
    meter::scan_cost,
    value::{Str, Value},
};

pub const CONVERSIONS: Topic = Topic {
    title: "Conversions",
    offered: Offered::Everywhere,
    functions: &[
        ("bool(X) -> bool for X = bool, string", to_bool),
        ("bytes(X) -> bytes for X = bytes, string", to_bytes),
        ("double(X) -> double for X = double, int, uint, string", to_double),
        ("duration(X) -> duration for X = duration, string, int", to_duration),
        ("dyn(T) -> dyn", |call| Ok(call.value(0).clone())),
        ("int(X) -> int for X = int, uint, double, string, duration, timestamp", to_int),
        (
            "string(X) -> string for X = string, bool, int, uint, double, bytes, duration, timestamp, IP, CIDR",
            to_string,
        ),
        ("timestamp(X) -> timestamp for X = timestamp, int, string", to_timestamp),
        ("type(T) -> type(T)", |call| {
            let name = if let Value::Object(_) = call.value(0) { "type" } else { call.value(0).type_name() };
            Ok(Value::Type(Str::Shared(name.into())))
        }),
        ("uint(X) -> uint for X = uint, int, double, string", to_uint),
    ],
};

fn refused(call: &Arguments<'_, '_>) -> EvalError {
    format!("`{}()` cannot convert `{}`", call.name(), call.value(0).preview()).into()
}

fn to_bool<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(0).as_str() {
        None => Ok(call.value(0).clone()),
        Some("1" | "t" | "T" | "true" | "True" | "TRUE") => Ok(true.into()),
        Some("0" | "f" | "F" | "false" | "False" | "FALSE") => Ok(false.into()),
        Some(_) => Err(refused(call)),
    }
}

fn to_bytes<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(0) {
        Value::String(_) => Ok(Value::Bytes(call.scanned(0)?.as_bytes().into())),
        bytes => Ok(bytes.clone()),
    }
}

fn to_double<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let number = call.value(0).as_double().or_else(|| go::float::parse(call.str(0)));
    number.map(Value::Double).ok_or_else(|| refused(call))
}

fn to_duration<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(0) {
        Value::String(text) => go::duration::parse(text).map(Value::Duration).map_err(|_| {
            format!("{}; the units are `h`, `m`, `s`, `ms`, `us` and `ns`", refused(call).message()).into()
        }),
        // Upstream declares `duration(int)` to the checker, but fails when the call runs.
        Value::Int(number) => Err(format!("`duration()` cannot convert a number; write `\"{number}s\"`").into()),
        duration => Ok(duration.clone()),
    }
}

fn to_int<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let number = match call.value(0) {
        Value::Uint(number) => (*number).try_into().ok(),
        Value::Double(number) => (number.abs() < 2f64.powi(63)).then_some(*number as i64),
        Value::String(text) => text.parse().ok(),
        Value::Timestamp(time) => Some(time.unix()),
        _ => call.int_if_given(0),
    };
    number.map(Value::Int).ok_or_else(|| refused(call))
}

fn to_uint<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let number = match call.value(0) {
        Value::Double(number) => (0.0..2f64.powi(64)).contains(number).then_some(*number as u64),
        Value::String(text) => text.parse().ok().filter(|_| !text.starts_with('+')),
        number => number.as_whole().and_then(|whole| whole.try_into().ok()),
    };
    number.map(Value::Uint).ok_or_else(|| refused(call))
}

fn to_string<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(0) {
        text @ Value::String(_) => return Ok(text.clone()),
        Value::Bytes(bytes) => call.charge(scan_cost(bytes.len()))?,
        _ => {}
    }
    Ok(call.value(0).to_text().ok_or("`string()` cannot convert bytes that are not UTF-8")?.into())
}

fn to_timestamp<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(0) {
        Value::Int(seconds) => checked_timestamp(Time::from_unix_nanos(i128::from(*seconds) * 1_000_000_000)),
        Value::String(text) => match Time::parse_rfc3339(text) {
            Ok(time) if !call.is_kyverno() || is_strict(text) => checked_timestamp(Some(time)),
            _ => Err(format!("{}; write it like `2026-01-31T12:00:00Z`", refused(call).message()).into()),
        },
        time => Ok(time.clone()),
    }
}

/// Whether a time passes Kyverno's stricter check. Go's parser also takes a comma, an hour of one digit, and an offset
/// of 24 hours or 60 minutes.
fn is_strict(time: &str) -> bool {
    let offset = time.get(19..).and_then(|rest| rest.split_once(['+', '-'])).map_or("", |(_, offset)| offset);
    time.get(13..14) == Some(":") && !time.contains(',') && !offset.starts_with("24") && !offset.ends_with("60")
}
