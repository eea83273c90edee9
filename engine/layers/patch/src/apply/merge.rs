//! Follows `typed/merge.go` of structured-merge-diff 6.
//!
//! Both sides have passed the checks, so the merge cannot fail. Each function that returns a `bool` says whether it
//! changed anything.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use mutalab_kube::schema::{Merge, Schema, Type};
use serde_json::{Map, Value};

use super::identity;

pub fn value(existing: &mut Value, patch: &Value, schema: Schema<'_>) -> bool {
    match (&mut *existing, patch, schema.merge()) {
        (Value::Object(map), Value::Object(patch), Merge::Granular) => entries(map, patch, schema),
        (Value::Array(list), Value::Array(patch), Merge::Keyed(keys)) => items(list, patch, keys, schema),
        (Value::Array(list), Value::Array(patch), Merge::Set) => items(list, patch, &[], schema),
        // A null has no entries to merge, so it leaves a map or a keyed list as it is.
        (Value::Object(_), Value::Null, Merge::Granular) => false,
        (Value::Array(_), Value::Null, Merge::Keyed(_) | Merge::Set) => false,
        _ => {
            let written = written(patch, schema);
            mem::replace(existing, written) != *existing
        }
    }
}

/// The value that a part of the patch becomes when nothing is merged with it. Upstream writes an empty list as null.
fn written(patch: &Value, schema: Schema<'_>) -> Value {
    match patch {
        Value::Object(patch) => {
            let mut map = Map::new();
            entries(&mut map, patch, schema);
            Value::Object(map)
        }
        Value::Array(items) if items.is_empty() => Value::Null,
        Value::Array(items) => items.iter().map(|it| written(it, schema.element().unwrap_or(Schema::ANY))).collect(),
        scalar => scalar.clone(),
    }
}

fn entries(map: &mut Map<String, Value>, patch: &Map<String, Value>, schema: Schema<'_>) -> bool {
    let (mut changed, mut dropped) = (false, HashSet::new());
    for (key, item) in patch {
        let child = schema.child(key).unwrap_or(Schema::ANY);
        // The server drops a null in a typed field, so the result leaves that field out.
        let is_dropped = |value: &Value| value.is_null() && child.ty() != Type::Any && schema.ty() != Type::Map;
        if let Some(existing) = map.get_mut(key) {
            let differs = value(existing, item, child);
            if differs && is_dropped(existing) {
                dropped.insert(key.clone());
            }
            changed |= differs;
        } else if let Some(new) = Some(written(item, child)).filter(|new| !is_dropped(new)) {
            map.insert(key.clone(), new);
            changed = true;
        }
    }
    if !dropped.is_empty() {
        map.retain(|key, _| !dropped.contains(key));
    }
    changed
}

/// Merges a keyed list or a set. The items that the patch names end up in the patch's order, and the others keep their
/// order. A new item goes just before the next item of the patch that already exists, or else last.
fn items(list: &mut Vec<Value>, patch: &[Value], keys: &[String], schema: Schema<'_>) -> bool {
    let element = schema.element().unwrap_or(Schema::ANY);
    let places: HashMap<_, _> = patch.iter().zip(0..).map(|(it, place)| (identity(it, keys, element), place)).collect();

    // `slots` holds each item of the list, or the position in the patch that names the item. `bases` holds the existing
    // item that each position of the patch is merged into.
    let mut slots: Vec<Result<Value, usize>> = Vec::with_capacity(list.len());
    let mut bases: Vec<Option<Value>> = vec![None; patch.len()];
    let mut changed = false;
    for item in list.drain(..) {
        let place: Option<usize> = places.get(&identity(&item, keys, element)).copied();
        match place.and_then(|place| Some((place, bases.get_mut(place)?))) {
            Some((place, base)) => {
                // The patch's item replaces duplicate items, and keeps none of their fields.
                *base = Some(if base.is_some() { Value::Null } else { item });
                slots.push(Err(place));
            }
            None => slots.push(Ok(item)),
        }
    }

    let existing: Vec<usize> = (0..).zip(&bases).filter_map(|(place, base)| base.as_ref().map(|_| place)).collect();
    let mut merged = bases.into_iter().zip(patch).map(|(base, item)| {
        let mut base = base.unwrap_or_default();
        changed |= value(&mut base, item, element);
        base
    });
    let (mut due, mut taken, mut moved) = (existing.into_iter().peekable(), 0, false);
    for slot in slots {
        match slot {
            Ok(untouched) => list.push(untouched),
            Err(place) if due.next_if_eq(&place).is_some() => {
                list.extend(merged.by_ref().take(place + 1 - taken));
                taken = place + 1;
            }
            Err(_) => moved = true,
        }
    }
    list.extend(merged);
    changed || moved
}
