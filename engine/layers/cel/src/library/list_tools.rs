//! Follows `ext/lists.go` of cel-go 0.26 and 0.30.
//!
//! Functions that make one list of another.

use std::cmp::Ordering;

use mutalab_model::sort::SharedSort;

use mutalab_kube::profile::Feature;

use super::{Arguments, Offered, Topic};
use crate::{
    error::EvalError,
    eval::Answer,
    meter::Meter,
    value::{List, Origin, Value},
};

pub const LIST_TOOLS: Topic = Topic {
    title: "Lists",
    offered: Offered::Since(Feature::CelListTools),
    functions: &[
        ("<list(T)>.distinct() -> list(T)", distinct),
        ("<list(list(T))>.flatten() -> list(T)", flatten),
        ("<list(dyn)>.flatten(int) -> list(dyn)", flatten),
        ("<list(T)>.reverse() -> list(T)", |call| allocated(call, call.size(0), &mut call.list(0).iter().rev())),
        ("<list(T)>.slice(int, int) -> list(T)", slice),
        ("<list(X)>.sort() -> list(X) for X = int, uint, double, bool, duration, timestamp, string, bytes", sort),
        ("lists.range(int) -> list(int)", |call| {
            if call.int(0) < 0 && !call.has(Feature::LaterCelGo) {
                return allocated(call, 0, &mut std::iter::empty());
            }
            let size = call.int(0).try_into().map_err(|_| "`lists.range` takes a size of 0 or more")?;
            allocated(call, size, &mut (0..call.int(0)).map(Value::Int))
        }),
    ],
};

/// Upstream's cost of any call that makes a list.
const ALLOCATION_COST: u64 = 11;

fn allocated<'a>(call: &Arguments<'_, 'a>, size: usize, items: &mut dyn Iterator<Item = Value<'a>>) -> Answer<'a> {
    call.charge(ALLOCATION_COST.saturating_add(size as u64))?;
    call.collect(Origin::Literal, items)
}

/// Upstream charges for comparing every pair, so about 700 items reach the cost limit.
fn cost_of_all_pairs(items: &[Value<'_>]) -> u64 {
    let tenths = if matches!(items.first(), Some(Value::String(_) | Value::Bytes(_))) { 21 } else { 20 };
    ALLOCATION_COST + (items.len() as u64).pow(2) * tenths / 10
}

fn distinct<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let items: Vec<Value<'a>> = call.list(0).iter().collect();
    call.charge(cost_of_all_pairs(&items))?;
    let mut kept = Vec::new();
    for item in items {
        if item.position_in(&mut kept.iter().cloned(), call.meter)?.is_none() {
            kept.push(item);
        }
    }
    Ok(Value::list(Origin::Literal, kept))
}

fn flatten<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    fn gather<'a>(list: &List<'a>, levels: u64, flat: &mut Vec<Value<'a>>, meter: &Meter) -> Result<(), EvalError> {
        meter.steps(2 * list.len())?;
        for item in list.iter() {
            match item {
                Value::List(inner) if levels > 0 => gather(&inner, levels - 1, flat, meter)?,
                _ => flat.push(item),
            }
        }
        Ok(())
    }
    if !matches!(call.all(), [Value::List(_)] | [Value::List(_), Value::Int(_)]) {
        return Err(call.mismatch());
    }
    let levels: u64 =
        call.int_if_given(1).unwrap_or(1).try_into().map_err(|_| "`flatten` takes a depth of 0 or more")?;
    call.charge(levels.saturating_mul(call.size(0) as u64).saturating_add(ALLOCATION_COST))?;
    let mut flat = Vec::new();
    gather(&call.list(0), levels, &mut flat, call.meter)?;
    Ok(Value::list(Origin::Literal, flat))
}

fn slice<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (list, start, end) = (call.list(0), call.int(1), call.int(2));
    if start < 0 || start > end || end > list.len() as i64 {
        return Err(format!("cannot take `slice({start}, {end})` of a list of size {}", list.len()).into());
    }
    allocated(call, (end - start) as usize, &mut (start as usize..end as usize).filter_map(|index| list.get(index)))
}

fn sort<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    if !matches!(call.value(0), Value::List(_)) {
        return Err(call.mismatch());
    }
    call.charge(0)?;
    let items: Vec<Value<'a>> = call.list(0).iter().collect();
    sorted_by(items.clone(), &items, call.meter)
}

/// Go's sort keeps equal keys in order only up to this size.
const STABLE_SIZE: usize = 12;

pub fn sorted_by<'a>(items: Vec<Value<'a>>, keys: &[Value<'a>], meter: &Meter) -> Answer<'a> {
    meter.charge(cost_of_all_pairs(keys))?;
    let of = keys.first().map(Value::type_name);
    if let Some(odd) = keys.iter().find(|key| Some(key.type_name()) != of || key.order(key).is_none()) {
        return Err(format!("sorting needs keys of one type that has an order, but one is `{}`", odd.preview()).into());
    }
    meter.work(keys.iter().map(Value::text_bytes).sum())?;
    let mut keyed: Vec<_> = keys.iter().zip(items).collect();
    keyed.shared_sort_by(|(one, _), (other, _)| one.order(other).unwrap_or(Ordering::Equal));
    if keyed.len() > STABLE_SIZE {
        for ((key, item), (next_key, next)) in keyed.iter().zip(keyed.iter().skip(1)) {
            if key.equals(next_key, meter)? && !item.equals(next, meter)? {
                let message = format!("the order of items with equal keys is not simulated past {STABLE_SIZE} items");
                return Err(EvalError::unsupported(message));
            }
        }
    }
    Ok(Value::list(Origin::Literal, keyed.into_iter().map(|(_, item)| item).collect()))
}
