//! Follows `common/stdlib/standard.go` of cel-go 0.26 and 0.30.
//!
//! Operators, and `size`.

use std::cmp::Ordering;

use super::{Arguments, Offered, Topic, time::checked_timestamp};
use crate::{
    error::EvalError,
    eval::Answer,
    meter::scan_cost,
    value::{Origin, Value},
};

pub const OPERATORS: Topic = Topic {
    title: "Size",
    offered: Offered::Everywhere,
    functions: &[
        ("_?_:_(bool, T, T) -> T", by_evaluator),
        ("_[_](list(T), int) -> T", by_evaluator),
        ("_[_](map(K, V), K) -> V", by_evaluator),
        ("_[?_](list(T), int) -> optional(T)", by_evaluator),
        ("_[?_](map(K, V), K) -> optional(V)", by_evaluator),
        ("_[_]|_[?_](optional(list(T)), int) -> optional(T)", by_evaluator),
        ("_[_]|_[?_](optional(map(K, V)), K) -> optional(V)", by_evaluator),
        ("!_(bool) -> bool", not),
        ("-_(X) -> X for X = double, int", negate),
        ("_==_|_!=_(T, T) -> bool", equality),
        (
            "_<_|_<=_|_>_|_>=_(X, X) -> bool for X = bool, int, uint, double, string, bytes, timestamp, duration",
            compare,
        ),
        ("_<_|_<=_|_>_|_>=_(int, X) -> bool for X = uint, double", compare),
        ("_<_|_<=_|_>_|_>=_(uint, X) -> bool for X = int, double", compare),
        ("_<_|_<=_|_>_|_>=_(double, X) -> bool for X = int, uint", compare),
        ("_+_(X, X) -> X for X = bytes, double, duration, int, list(T), string, uint", add),
        ("_+_(duration, timestamp) -> timestamp", add),
        ("_+_(timestamp, duration) -> timestamp", add),
        ("_-_(X, X) -> X for X = double, duration, int, uint", subtract),
        ("_-_(timestamp, duration) -> timestamp", subtract),
        ("_-_(timestamp, timestamp) -> duration", subtract),
        ("_*_(X, X) -> X for X = double, int, uint", |call| arithmetic(call, i128::checked_mul, |a, b| a * b)),
        ("_/_(X, X) -> X for X = double, int, uint", divide),
        ("_%_(X, X) -> X for X = int, uint", remainder),
        ("_ in _(T, list(T)) -> bool", contains),
        ("_ in _(K, map(K, V)) -> bool", contains),
        ("size(X) -> int for X = bytes, list(T), map(K, V), string", size),
        ("<X>.size() -> int for X = bytes, list(T), map(K, V), string", size),
    ],
};

/// The body of a row that only the checker reads, because the evaluator has an operation of its own for that function.
pub fn by_evaluator<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    Err(call.mismatch())
}

pub fn overflow() -> EvalError {
    "integer overflow".into()
}

fn size<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    if let (map @ Value::Map(_), Some(outside)) = (call.value(0), call.outside_if_running()) {
        map.note_whole_read(outside);
    }
    call.value(0).size().map(Value::from).ok_or_else(|| call.mismatch())
}

fn not<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    if let Value::Bool(value) = call.value(0) { Ok((!value).into()) } else { Err(call.mismatch()) }
}

fn negate<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(0) {
        Value::Int(number) => Ok(number.checked_neg().ok_or_else(overflow)?.into()),
        Value::Duration(nanos) => Ok(Value::Duration(nanos.checked_neg().ok_or_else(overflow)?)),
        Value::Double(number) => Ok((-number).into()),

        _ => Err(call.mismatch()),
    }
}

fn equality<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.charge(scan_cost(call.size(0).min(call.size(1))))?;
    let (left, right) = (call.value(0), call.value(1));
    let is_equals = call.name() == "_==_";
    if is_equals && matches!(left, Value::Opaque(_)) && ![left.type_name(), "null_type"].contains(&right.type_name()) {
        return Err(call.mismatch());
    }
    Ok((left.equals(right, call.meter)? == is_equals).into())
}

fn compare<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    if call.value(0).text_bytes() > 0 {
        call.charge(scan_cost(call.size(0).min(call.size(1))))?;
    }
    let order = call.value(0).order(call.value(1)).ok_or_else(|| call.mismatch())?;
    let holds = match order {
        Ordering::Less => call.name().contains('<'),
        Ordering::Equal => call.name().contains('='),
        Ordering::Greater => call.name().contains('>'),
    };
    Ok(holds.into())
}

/// Applies an arithmetic operator. CEL never mixes numbers of different types.
fn arithmetic<'a>(
    call: &Arguments<'_, 'a>,
    whole: fn(i128, i128) -> Option<i128>,
    real: fn(f64, f64) -> f64,
) -> Answer<'a> {
    combine(call.value(0), call.value(1), whole, real).unwrap_or_else(|| Err(call.mismatch()))
}

/// Applies `whole` or `real` to two numbers. Returns `None` unless both values are numbers of one type.
pub fn combine<'a>(
    left: &Value<'a>,
    right: &Value<'a>,
    whole: fn(i128, i128) -> Option<i128>,
    real: fn(f64, f64) -> f64,
) -> Option<Answer<'a>> {
    let exact = || whole(left.as_whole()?, right.as_whole()?);
    let value = match (left, right) {
        (Value::Int(_), Value::Int(_)) => exact().and_then(|it| it.try_into().ok()).map(Value::Int),
        (Value::Uint(_), Value::Uint(_)) => exact().and_then(|it| it.try_into().ok()).map(Value::Uint),
        (Value::Double(left), Value::Double(right)) => Some(real(*left, *right).into()),
        _ => return None,
    };
    Some(value.ok_or_else(overflow))
}

fn add<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (left, right) = (call.value(0), call.value(1));
    if left.text_bytes() + right.text_bytes() > 0 {
        call.charge(scan_cost(call.size(0) + call.size(1)))?;
    }
    match (left, right) {
        (Value::String(left), Value::String(right)) => Ok([&**left, &**right].concat().into()),
        (Value::Bytes(left), Value::Bytes(right)) => Ok(Value::Bytes([&**left, &**right].concat().into())),
        (Value::List(empty), other @ Value::List(_)) | (other @ Value::List(_), Value::List(empty))
            if empty.is_empty() =>
        {
            Ok(other.clone())
        }
        (Value::List(left), Value::List(_)) if left.origin() == Origin::Unordered => {
            Err(EvalError::unsupported("`+` on a CRD's set or keyed list merges the two, which is not simulated"))
        }
        (Value::List(left), Value::List(right)) => call.collect(Origin::Concat, &mut left.iter().chain(right.iter())),
        (Value::Duration(left), Value::Duration(right)) => {
            left.checked_add(*right).map(Value::Duration).ok_or_else(overflow)
        }
        (Value::Timestamp(time), Value::Duration(nanos)) | (Value::Duration(nanos), Value::Timestamp(time)) => {
            checked_timestamp(time.add_nanos(*nanos))
        }
        _ => arithmetic(call, i128::checked_add, |a, b| a + b),
    }
}

fn subtract<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match (call.value(0), call.value(1)) {
        (Value::Duration(left), Value::Duration(right)) => {
            left.checked_sub(*right).map(Value::Duration).ok_or_else(overflow)
        }
        (Value::Timestamp(time), Value::Duration(nanos)) => {
            checked_timestamp(time.add_nanos(nanos.checked_neg().ok_or_else(overflow)?))
        }
        (Value::Timestamp(later), Value::Timestamp(earlier)) => {
            (later.unix_nanos() - earlier.unix_nanos()).try_into().map(Value::Duration).map_err(|_| overflow())
        }
        _ => arithmetic(call, i128::checked_sub, |a, b| a - b),
    }
}

fn divide<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.all() {
        [Value::Int(_), Value::Int(0)] | [Value::Uint(_), Value::Uint(0)] => Err("division by zero".into()),
        _ => arithmetic(call, i128::checked_div, |a, b| a / b),
    }
}

fn remainder<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.all() {
        [Value::Int(_), Value::Int(0)] | [Value::Uint(_), Value::Uint(0)] => Err("modulus by zero".into()),
        [Value::Int(left), Value::Int(right)] => left.checked_rem(*right).map(Value::Int).ok_or_else(overflow),
        [Value::Uint(left), Value::Uint(right)] => Ok(Value::Uint(left % right)),
        _ => Err(call.mismatch()),
    }
}

fn contains<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    match call.value(1) {
        Value::List(list) => {
            call.charge(list.len() as u64)?;
            Ok(call.value(0).is_in(list, call.meter)?.into())
        }
        Value::Map(map) => {
            call.outside_if_running().into_iter().for_each(|outside| outside.note_key(call.str(0), None));
            Ok(map.get(call.value(0)).is_some().into())
        }
        _ => Err(call.mismatch()),
    }
}
