//! Follows the optional library in `cel/library.go` of cel-go 0.26 and 0.30.
//!
//! Optional values.

use super::{Arguments, Offered, Topic, operators::by_evaluator};
use crate::{
    eval::Answer,
    value::{Origin, Value},
};

pub const OPTIONALS: Topic = Topic {
    title: "Optionals",
    offered: Offered::Everywhere,
    functions: &[
        ("optional.of(T) -> optional(T)", |call| Ok(Value::optional(Some(call.value(0).clone())))),
        ("optional.ofNonZeroValue(T) -> optional(T)", |call| {
            Ok(Value::optional(Some(call.value(0).clone()).filter(|value| !is_zero(value))))
        }),
        ("optional.none() -> optional(T)", |_| Ok(Value::Optional(None))),
        ("optional.unwrap(list(optional(T))) -> list(T)", unwrap),
        ("<list(optional(T))>.unwrapOpt() -> list(T)", unwrap),
        ("<optional(T)>.hasValue() -> bool", |call| Ok(content(call.value(0)).is_some().into())),
        ("<optional(T)>.value() -> T", |call| {
            Ok(content(call.value(0)).ok_or("`value()` was called on an empty optional; use `orValue(…)`")?)
        }),
        ("<optional(T)>.or(optional(T)) -> optional(T)", by_evaluator),
        ("<optional(T)>.orValue(T) -> T", by_evaluator),
        ("<list(T)>.first() -> optional(T)", |call| Ok(Value::optional(call.list(0).get(0)))),
        ("<list(T)>.last() -> optional(T)", |call| Ok(Value::optional(call.list(0).iter().next_back()))),
    ],
};

/// Kyverno's replacement for `orValue`, which takes any receiver and always evaluates its argument.
pub const LENIENT_OR_VALUE: Topic = Topic {
    title: "Optionals",
    offered: Offered::Kyverno,
    functions: &[("<dyn>.@orValue(dyn) -> dyn", |call| match call.value(0) {
        Value::Optional(None) => Ok(call.value(1).clone()),
        other => Ok(content(other).unwrap_or_else(|| other.clone())),
    })],
};

fn content<'a>(optional: &Value<'a>) -> Option<Value<'a>> {
    if let Value::Optional(content) = optional { content.as_deref().cloned() } else { None }
}

fn unwrap<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let list = call.list(0);
    call.meter.steps(list.len())?;
    if !list.iter().all(|item| matches!(item, Value::Optional(_))) {
        return Err(call.mismatch());
    }
    call.collect(Origin::Literal, &mut list.iter().filter_map(|item| content(&item)))
}

fn is_zero(value: &Value<'_>) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Duration(0) => true,
        Value::Timestamp(time) => time.unix_nanos() == mutalab_go::time::GO_ZERO,
        Value::Object(object) => object.fields.is_empty() && !object.is_json_patch(),
        _ => value.size() == Some(0) || value.as_double() == Some(0.0),
    }
}
