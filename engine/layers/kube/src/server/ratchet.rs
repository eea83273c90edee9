//! Follows `pkg/cel/common/equality.go` of k8s.io/apiserver 0.34.
//!
//! An update of a custom resource may keep a value that its CRD no longer allows, if it leaves that value alone.

use std::collections::HashMap;

use mutalab_model::json::pointer_keys;
use serde_json::Value;

use crate::schema::{Merge, Schema};

/// Finds the old value of each child of a map or list. An item has one only in a list with keys.
pub struct Past<'a> {
    old: Option<&'a Value>,
    schema: Schema<'a>,
    keys: &'a [String],
    items: HashMap<Vec<Option<&'a Value>>, &'a Value>,
}

impl<'a> Past<'a> {
    pub fn of(old: Option<&'a Value>, schema: Schema<'a>) -> Self {
        let keys = if let Merge::Keyed(keys) = schema.merge() { keys } else { &[] };
        let items = old.and_then(Value::as_array).filter(|_| !keys.is_empty()).into_iter().flatten();
        Self { old, schema, keys, items: items.map(|item| (identity(item, keys), item)).collect() }
    }

    /// The schema and the old value of the child of `parent` that has this key or index.
    pub fn child(&self, parent: &Value, key: &str, child: &'a Value) -> Option<(Schema<'a>, Option<&'a Value>)> {
        Some(match parent {
            Value::Array(_) => (self.schema.element()?, self.items.get(&identity(child, self.keys)).copied()),
            _ => (self.schema.child(key)?, self.old.and_then(|old| old.get(key))),
        })
    }
}

fn identity<'a>(item: &'a Value, keys: &[String]) -> Vec<Option<&'a Value>> {
    keys.iter().map(|key| item.get(key)).collect()
}

/// Whether the update leaves alone the value at `pointer`, or the nearest value above it that can be paired with an
/// old one.
pub fn is_left_alone<'a>(pointer: &str, object: &'a Value, old: &'a Value, schema: Schema<'a>) -> bool {
    let mut place = (object, old, schema);
    for key in pointer_keys(pointer) {
        let (value, old, schema) = place;
        let child = value.get(&key).or_else(|| value.get(key.parse::<usize>().ok()?));
        match child.zip(child.and_then(|child| Past::of(Some(old), schema).child(value, &key, child))) {
            Some((child, (schema, Some(old)))) => place = (child, old, schema),
            _ => break,
        }
    }
    is_same(place.0, place.1, place.2)
}

/// Equality, in which the order of a list with keys does not count.
fn is_same<'a>(value: &'a Value, old: &'a Value, schema: Schema<'a>) -> bool {
    let past = Past::of(Some(old), schema);
    let has_twin = |key: &str, child: &'a Value| match past.child(value, key, child) {
        Some((schema, Some(old))) => is_same(child, old, schema),
        _ => false,
    };
    match (value, old) {
        (Value::Object(map), Value::Object(old)) => {
            map.len() == old.len() && map.iter().all(|(key, child)| has_twin(key, child))
        }
        (Value::Array(items), Value::Array(old)) if !past.keys.is_empty() => {
            items.len() == old.len() && items.iter().all(|item| has_twin("", item))
        }
        _ => value == old,
    }
}
