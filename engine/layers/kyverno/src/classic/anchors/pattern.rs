//! Follows `pkg/engine/validate/validate.go` and `pkg/engine/anchor/handlers.go` of Kyverno 1.19.0.
//!
//! Kyverno matches a part of the object against the value of a condition anchor as a validate rule would.

use std::borrow::Cow;

use mutalab_go::{self as go, wildcard};
use mutalab_model::{fuel::Fuel, json, sort::SharedSort};
use serde_json::{Map, Value};

use super::{Anchor, scalar};

type Fields = Map<String, Value>;

/// Why a pattern does not match. Every kind of miss fails the condition, but a list overlooks the items to which an
/// anchor does not apply.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Miss {
    Mismatch,
    /// An anchor directly in this map does not apply.
    Anchor,
    /// No anchor below this value applies.
    Inapplicable,
}

/// Whether `value` matches `pattern`. Two scalars that stand directly at the anchor are compared as text.
pub fn holds(value: &Value, pattern: &Value, fuel: &Fuel) -> bool {
    fn direct(side: &Value) -> Cow<'_, Value> {
        match side {
            Value::Null | Value::Bool(_) | Value::Number(_) => Cow::Owned(go::json::to_string(side).into()),
            _ => Cow::Borrowed(side),
        }
    }
    check(&direct(value), &direct(pattern), fuel).is_ok()
}

fn require(holds: bool) -> Result<(), Miss> {
    if holds { Ok(()) } else { Err(Miss::Mismatch) }
}

fn check(value: &Value, pattern: &Value, fuel: &Fuel) -> Result<(), Miss> {
    require(fuel.affords(2 * json::work(pattern)))?;
    let fits = |value| fuel.affords(scalar::work(value, pattern)) && scalar::matches(value, pattern);
    match (pattern, value) {
        (Value::Object(pattern), Value::Object(map)) => check_map(map, &with_metadata_keys(pattern, map, fuel), fuel),
        (Value::Array(patterns), Value::Array(items)) => match patterns.first() {
            None => Err(Miss::Mismatch),
            Some(first @ Value::Object(_)) => check_items(&mut items.iter().map(|item| check(item, first, fuel))),
            Some(Value::Array(_)) if items.len() < patterns.len() => Err(Miss::Mismatch),
            Some(Value::Array(_)) => {
                check_items(&mut items.iter().zip(patterns).map(|(item, own)| check(item, own, fuel)))
            }
            Some(first) => check(value, first, fuel),
        },
        (Value::Object(_) | Value::Array(_), _) => Err(Miss::Mismatch),
        (_, Value::Array(items)) => require(items.iter().all(fits)),
        _ => require(fits(value)),
    }
}

fn check_items(results: &mut dyn Iterator<Item = Result<(), Miss>>) -> Result<(), Miss> {
    let (mut some_apply, mut some_do_not) = (false, false);
    for result in results {
        match result {
            Ok(()) => some_apply = true,
            Err(Miss::Mismatch) => return result,
            Err(_) => some_do_not = true,
        }
    }
    if some_do_not && !some_apply { Err(Miss::Inapplicable) } else { Ok(()) }
}

/// Kyverno checks the map's own anchors first, then the keys that have anchors below them, and then the rest.
fn check_map(map: &Fields, pattern: &Fields, fuel: &Fuel) -> Result<(), Miss> {
    let mut fields: Vec<(&String, &Value)> = pattern.iter().collect();
    fields.shared_sort_by_key(|(key, _)| *key);
    let (anchored, plain): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|(key, _)| is_matching_anchor(key) && Anchor::of(key) != Anchor::Global);

    let mut results = Vec::new();
    for (key, pattern) in anchored {
        match check_field(map, key, pattern, fuel) {
            Err(Miss::Anchor) => return Err(Miss::Inapplicable),
            Err(Miss::Mismatch) => return Err(Miss::Mismatch),
            result => results.push(result),
        }
    }
    check_items(&mut results.into_iter())?;

    let (deep, shallow): (Vec<_>, Vec<_>) =
        plain.into_iter().partition(|(key, pattern)| is_matching_anchor(key) || has_matching_anchor(pattern));
    deep.into_iter().rev().chain(shallow).try_for_each(|(key, pattern)| check_field(map, key, pattern, fuel))
}

fn check_field(map: &Fields, key: &str, pattern: &Value, fuel: &Fuel) -> Result<(), Miss> {
    let (anchor, name) = Anchor::parse(key);
    match (anchor, map.get(name)) {
        (Anchor::None | Anchor::Add, _) => {
            let value = map.get(key).unwrap_or(&Value::Null);
            if pattern == "*" { require(!value.is_null()) } else { check(value, pattern, fuel) }
        }
        (Anchor::Condition, None) => Err(Miss::Anchor),
        (_, None) => Ok(()),
        (Anchor::Condition | Anchor::Global, Some(value)) => check(value, pattern, fuel).map_err(|_| Miss::Anchor),
        (Anchor::Equality, Some(value)) => check(value, pattern, fuel),
        (Anchor::Negation, Some(_)) => Err(Miss::Mismatch),
        (Anchor::Existence, Some(value)) => {
            let (items, wanted) = value.as_array().zip(pattern.as_array()).ok_or(Miss::Mismatch)?;
            require(wanted.iter().all(|one| one.is_object() && items.iter().any(|item| check(item, one, fuel).is_ok())))
        }
    }
}

fn is_matching_anchor(key: &str) -> bool {
    !matches!(Anchor::of(key), Anchor::None | Anchor::Add)
}

fn has_matching_anchor(pattern: &Value) -> bool {
    match pattern {
        Value::Object(map) => map.iter().any(|(key, item)| is_matching_anchor(key) || has_matching_anchor(item)),
        Value::Array(items) => items.iter().any(has_matching_anchor),
        _ => false,
    }
}

/// Expands the wildcards in label and annotation keys. Kyverno replaces each such key with one key of the object that
/// fits.
fn with_metadata_keys<'a>(pattern: &'a Fields, map: &Fields, fuel: &Fuel) -> Cow<'a, Fields> {
    fn field<'a>(pattern: &'a mut Fields, name: &str) -> Option<&'a mut Fields> {
        pattern.iter_mut().find(|(key, _)| Anchor::parse(key).1 == name)?.1.as_object_mut()
    }
    let Some(metadata) = map.get("metadata") else { return Cow::Borrowed(pattern) };
    let mut pattern = pattern.clone();
    for name in ["labels", "annotations"] {
        let wanted = field(&mut pattern, "metadata").and_then(|metadata| field(metadata, name));
        let Some((wanted, present)) = wanted.zip(metadata.get(name).and_then(Value::as_object)) else { continue };
        let expand = |(key, value): (String, Value)| {
            let bare = Anchor::parse(&key).1;
            let fitting = present
                .keys()
                .take_while(|_| !fuel.is_spent())
                .find(|candidate| wildcard::matches_within(fuel, bare, candidate));
            (fitting.map_or_else(|| key.clone(), |fitting| key.replacen(bare, fitting, 1)), value)
        };
        *wanted = std::mem::take(wanted).into_iter().filter(|(_, value)| value.is_string()).map(expand).collect();
    }
    Cow::Owned(pattern)
}
