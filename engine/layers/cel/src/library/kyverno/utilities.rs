//! Follows `globalcontext`, `time`, `random`, `user` and `transform` in `extensions/cel/libs` of the kyverno/sdk that
//! Kyverno 1.19.0 pins.
//!
//! Kyverno's small libraries: the global context, the clock, random strings, users and transforms.

use mutalab_go::{self as go, time::Time};

use super::unstructured;
use crate::{
    error::EvalError,
    eval::Answer,
    library::{Arguments, Offered, Topic},
    value::{Entries, Origin, Value},
};

pub const GLOBAL_CONTEXT: Topic = Topic {
    title: "The global context",
    offered: Offered::KyvernoClusterWide,
    functions: &[
        ("<globalContext>.Get|get(string) -> dyn", global_context),
        ("<globalContext>.Get|get(string, string) -> dyn", global_context),
    ],
};

pub const UTILITIES: Topic = Topic {
    title: "Utilities",
    offered: Offered::Kyverno,
    functions: &[
        ("time.now() -> timestamp", |call| {
            Ok(Value::Timestamp(
                Time::parse_rfc3339(call.outside()?.now().map_err(EvalError::failed)?).map_err(EvalError::failed)?,
            ))
        }),
        ("time.truncate(timestamp, duration) -> timestamp", |call| {
            Ok(Value::Timestamp(call.time(0)?.truncate(call.int(1))))
        }),
        ("time.toCron(timestamp) -> string", |call| Ok(call.time(0)?.cron().into())),
        ("random|random.random() -> string", |call| random(call, "[0-9a-z]{8}")),
        ("random|random.random(string) -> string", |call| random(call, call.str(0))),
        ("parseServiceAccount|user.parseServiceAccount(string) -> @ServiceAccount", |call| {
            let account = call.str(0).strip_prefix("system:serviceaccount:").and_then(|rest| rest.split_once(':'));
            let (namespace, name) = account.unwrap_or_default();
            Ok(Value::record([("Name", name.into()), ("Namespace", namespace.into())]))
        }),
        ("listObjToMap|transform.listObjToMap(list(dyn), list(dyn), string, string) -> map(dyn, dyn)", list_to_map),
    ],
};

fn global_context<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let read = call
        .bindings()?
        .global_context
        .ok_or_else(|| EvalError::unsupported("`globalContext` is not simulated here"))?;
    call.meter.work(super::http::CALL_BYTES)?;
    unstructured(call, &read(call.str(1), call.str(2))?)
}

fn random<'a>(call: &Arguments<'_, 'a>, pattern: &str) -> Answer<'a> {
    call.meter.steps(8 * pattern.len())?;
    let outside = call.outside()?;
    Ok(go::regex::random(pattern, outside.random(), &outside.fuel)?.into())
}

fn list_to_map<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (keys, values) = (call.list(0), call.list(1));
    if keys.len() != values.len() {
        return Err(
            format!("the two lists must have one size, but they have {} and {}", keys.len(), values.len()).into()
        );
    }
    call.meter.steps(4 * keys.len())?;
    let mut entries = Entries::default();
    for pair in keys.iter().zip(values.iter()) {
        let (Value::Map(key_holder), Value::Map(value_holder)) = pair else {
            return Err("the items of both lists must be maps".into());
        };
        let Some(Value::String(key)) = key_holder.get(call.value(2)) else {
            return Err(format!("an item of the first list has no string at `{}`", call.str(2)).into());
        };
        entries.set(key, value_holder.get(call.value(3)).unwrap_or(Value::Null));
    }
    Ok(entries.into_value(Origin::Data))
}
