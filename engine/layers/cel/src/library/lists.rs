//! Follows `pkg/cel/library/lists.go` of k8s.io/apiserver 0.34 to 0.37, and `ext/sets.go` of cel-go 0.26 and 0.30.
//!
//! Searching and summing lists, and lists as sets.

use std::cmp::Ordering;

use mutalab_kube::profile::Feature;

use super::{Arguments, Offered, Topic, operators};
use crate::{
    error::EvalError,
    eval::Answer,
    meter::Meter,
    value::{List, Value},
};

pub const LISTS: Topic = Topic {
    title: "Lists",
    offered: Offered::Everywhere,
    functions: &[
        ("<list(T)>.indexOf(T) -> int", |call| {
            let found = call.value(1).position_in(&mut traversed(call)?.iter(), call.meter)?;
            Ok(found.map_or(Value::Int(-1), Value::from))
        }),
        ("<list(T)>.lastIndexOf(T) -> int", |call| {
            let found = call.value(1).position_in(&mut traversed(call)?.iter().rev(), call.meter)?;
            Ok(found.map_or(Value::Int(-1), |from_end| (call.size(0) - 1 - from_end).into()))
        }),
        ("<list(X)>.isSorted() -> bool for X = int, uint, double, bool, duration, timestamp, string, bytes", is_sorted),
        ("<list(X)>.min|max() -> X for X = int, uint, double, bool, duration, timestamp, string, bytes", extreme),
        ("<list(int)>.sum() -> int", |call| sum(call, Value::Int(0))),
        ("<list(uint)>.sum() -> uint", |call| sum(call, Value::Uint(0))),
        ("<list(double)>.sum() -> double", |call| sum(call, Value::Double(0.0))),
        ("<list(duration)>.sum() -> duration", |call| sum(call, Value::Duration(0))),
    ],
};

pub const INCLUDES: Topic = Topic {
    title: "Lists",
    offered: Offered::KubernetesSince(Feature::CelIncludes),
    functions: &[("<dyn>.includes(dyn) -> bool", |call| {
        let found = match call.value(0) {
            Value::List(_) => call.value(1).position_in(&mut traversed(call)?.iter(), call.meter)?,
            single => call.value(1).position_in(&mut std::iter::once(single.clone()), call.meter)?,
        };
        Ok(found.is_some().into())
    })],
};

pub const SETS: Topic = Topic {
    title: "Lists",
    offered: Offered::Everywhere,
    functions: &[
        ("sets.contains(list(T), list(T)) -> bool", |call| {
            call.charge(1 + pairs(call))?;
            Ok((!has_item(call, 1, 0, false)?).into())
        }),
        ("sets.equivalent(list(T), list(T)) -> bool", |call| {
            call.charge(1 + 2 * pairs(call))?;
            Ok((!has_item(call, 1, 0, false)? && !has_item(call, 0, 1, false)?).into())
        }),
        ("sets.intersects(list(T), list(T)) -> bool", |call| {
            call.charge(1 + pairs(call))?;
            Ok(has_item(call, 0, 1, true)?.into())
        }),
    ],
};

fn pairs(call: &Arguments<'_, '_>) -> u64 {
    call.size(0) as u64 * call.size(1) as u64
}

/// Whether the argument `list` has an item that is in the argument `other` or, if `shared` is false, an item that is
/// not.
fn has_item(call: &Arguments<'_, '_>, list: usize, other: usize, shared: bool) -> Result<bool, EvalError> {
    let other = call.list(other);
    for item in call.list(list).iter() {
        call.meter.steps(1)?;
        if item.is_in(&other, call.meter)? == shared {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The receiver, at the cost of one walk over the whole list.
fn traversed<'a>(call: &Arguments<'_, 'a>) -> Result<List<'a>, EvalError> {
    call.charge(traversal_cost(call.value(0), call.meter)?)?;
    Ok(call.list(0))
}

fn traversal_cost(value: &Value<'_>, meter: &Meter) -> Result<u64, EvalError> {
    meter.work(8)?;
    match value {
        Value::String(_) | Value::Bytes(_) => Ok(value.text_bytes() as u64 / 10),
        Value::List(list) => list.iter().map(|item| traversal_cost(&item, meter)).sum(),
        Value::Map(map) => {
            map.iter().map(|(key, item)| Ok(traversal_cost(&key, meter)? + traversal_cost(&item, meter)?)).sum()
        }
        _ => Ok(1),
    }
}

/// Upstream refuses an item whose type has no order, but skips a pair of items that merely cannot be compared with each
/// other.
fn orderable<'a>(call: &Arguments<'_, 'a>, item: Value<'a>) -> Answer<'a> {
    if item.order(&item).is_some() || matches!(item, Value::Double(_)) { Ok(item) } else { Err(call.mismatch()) }
}

fn is_sorted<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let mut previous = Value::Null;
    for item in traversed(call)?.iter() {
        if previous.order(&item) == Some(Ordering::Greater) {
            return Ok(false.into());
        }
        previous = orderable(call, item)?;
    }
    Ok(true.into())
}

fn extreme<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let beats = if call.name() == "min" { Ordering::Less } else { Ordering::Greater };
    let mut best = None;
    for item in traversed(call)?.iter() {
        let item = orderable(call, item)?;
        if best.as_ref().is_none_or(|best| item.order(best) == Some(beats)) {
            best = Some(item);
        }
    }
    best.ok_or_else(|| format!("`{}` was called on an empty list", call.name()).into())
}

fn sum<'a>(call: &Arguments<'_, 'a>, zero: Value<'a>) -> Answer<'a> {
    traversed(call)?.iter().try_fold(zero, |total, item| match (&total, &item) {
        (Value::Duration(total), Value::Duration(nanos)) => {
            total.checked_add(*nanos).map(Value::Duration).ok_or_else(operators::overflow)
        }
        _ => operators::combine(&total, &item, i128::checked_add, |a, b| a + b).unwrap_or_else(|| Err(call.mismatch())),
    })
}
