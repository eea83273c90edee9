//! Follows `ext/math.go` of cel-go 0.30, and `extensions/cel/libs/math` of the kyverno/sdk that Kyverno 1.19.0 pins.

use std::cmp::Ordering;

use crate::{
    eval::Answer,
    library::{Arguments, Offered, Topic, operators::overflow},
    value::Value,
};

pub const MATH: Topic = Topic {
    title: "Mathematics",
    offered: Offered::Kyverno,
    functions: &[
        ("@least|@greatest(X) -> X for X = double, int, uint", extreme),
        ("@least|@greatest(X, X) -> X for X = double, int, uint", extreme),
        ("@least|@greatest(int, X) -> dyn for X = uint, double", extreme),
        ("@least|@greatest(uint, X) -> dyn for X = int, double", extreme),
        ("@least|@greatest(double, X) -> dyn for X = int, uint", extreme),
        ("@least|@greatest(list(X)) -> X for X = double, int, uint", extreme),
        ("math.abs(X) -> X for X = double, int, uint", |call| match call.value(0) {
            Value::Int(number) => number.checked_abs().map(Value::Int).ok_or_else(overflow),
            Value::Double(number) => Ok(number.abs().into()),
            unsigned => Ok(unsigned.clone()),
        }),
        ("math.sign(X) -> X for X = double, int, uint", |call| {
            Ok(match *call.value(0) {
                Value::Int(number) => number.signum().into(),
                Value::Uint(number) => Value::Uint(number.min(1)),
                _ => Value::Double(if call.double(0) == 0.0 { 0.0 } else { call.double(0).signum() }),
            })
        }),
        ("math.ceil(double) -> double", |call| Ok(call.double(0).ceil().into())),
        ("math.floor(double) -> double", |call| Ok(call.double(0).floor().into())),
        ("math.trunc(double) -> double", |call| Ok(call.double(0).trunc().into())),
        ("math.round(double) -> double", |call| Ok(call.double(0).round().into())),
        ("math.round(double, int) -> double", |call| {
            let shift = 10f64.powi(call.int(1).clamp(-400, 400) as i32);
            Ok(((call.double(0) * shift).round() / shift).into())
        }),
        ("math.sqrt(X) -> double for X = double, int, uint", |call| Ok(call.double(0).sqrt().into())),
        ("math.isFinite(double) -> bool", |call| Ok(call.double(0).is_finite().into())),
        ("math.isInf(double) -> bool", |call| Ok(call.double(0).is_infinite().into())),
        ("math.isNaN(double) -> bool", |call| Ok(call.double(0).is_nan().into())),
        ("math.bitAnd(X, X) -> X for X = int, uint", |call| bitwise(call, |a, b| a & b)),
        ("math.bitOr(X, X) -> X for X = int, uint", |call| bitwise(call, |a, b| a | b)),
        ("math.bitXor(X, X) -> X for X = int, uint", |call| bitwise(call, |a, b| a ^ b)),
        ("math.bitNot(X) -> X for X = int, uint", |call| bitwise(call, |a, _| !a)),
        ("math.bitShiftLeft(X, int) -> X for X = int, uint", |call| {
            shift(call, |a, by| a.unbounded_shl(by.min(64) as u32))
        }),
        ("math.bitShiftRight(X, int) -> X for X = int, uint", |call| {
            shift(call, |a, by| a.unbounded_shr(by.min(64) as u32))
        }),
    ],
};

fn extreme<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let beats = if call.name() == "@least" { Ordering::Less } else { Ordering::Greater };
    let numbers = if let Value::List(list) = call.value(0) { list.iter().collect() } else { call.all().to_vec() };
    call.meter.steps(numbers.len())?;
    let (first, rest) = numbers.split_first().ok_or("expected some numbers, but the list is empty")?;
    let best = rest.iter().try_fold(first, |best, it| Some(if it.order(best)? == beats { it } else { best }));
    best.cloned().ok_or_else(|| call.mismatch())
}

/// The result has the type of the first argument.
fn bitwise<'a>(call: &Arguments<'_, 'a>, operation: fn(u64, u64) -> u64) -> Answer<'a> {
    let bits = |index| call.value(index).as_whole().unwrap_or(0) as u64;
    let result = operation(bits(0), bits(1));
    Ok(if let Value::Uint(_) = call.value(0) { Value::Uint(result) } else { result.cast_signed().into() })
}

fn shift<'a>(call: &Arguments<'_, 'a>, operation: fn(u64, u64) -> u64) -> Answer<'a> {
    if call.int(1) < 0 { Err("a shift cannot be negative".into()) } else { bitwise(call, operation) }
}
