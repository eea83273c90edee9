//! Follows `pkg/engine/validate/validate.go` and `pkg/engine/anchor/handlers.go` of Kyverno 1.19.0.
//!
//! Kyverno matches an object against a validate rule's pattern, and a part of an object against the value of a patch's
//! condition anchor, in the same way.

use std::borrow::Cow;

use mutalab_go::{self as go, wildcard};
use mutalab_model::{fuel::Fuel, json, sort::SharedSort};
use serde_json::{Map, Value};

use super::{
    Anchor,
    miss::{Effect, Fault, Miss},
    scalar,
};

type Fields = Map<String, Value>;
type Fit = Result<(), Miss>;

/// Whether `value` matches `pattern`. Two scalars that stand directly at the anchor are compared as text.
pub fn holds(value: &Value, pattern: &Value, fuel: &Fuel) -> bool {
    fn direct(side: &Value) -> Cow<'_, Value> {
        match side {
            Value::Null | Value::Bool(_) | Value::Number(_) => Cow::Owned(go::json::to_string(side).into()),
            _ => Cow::Borrowed(side),
        }
    }
    compare(&direct(value), &direct(pattern), false, fuel).is_ok()
}

/// Matches `value`, whose whole numbers Kyverno holds as int64 if it `has_int64`. Once the fuel is spent, nothing
/// matches.
pub fn compare(value: &Value, pattern: &Value, has_int64: bool, fuel: &Fuel) -> Fit {
    let mut matcher = Matcher { fuel, has_int64, anchored_keys: Fields::new() };
    matcher.check(value, pattern).map_err(|miss| {
        let lacks_anchored_key = matcher.anchored_keys.values().any(|was_found| was_found == false);
        let is_error = matches!(miss.fault, Fault::TooFew) || (lacks_anchored_key && miss.fault != Fault::Forbidden);
        Miss { is_error, ..miss }
    })
}

struct Matcher<'a> {
    fuel: &'a Fuel,
    has_int64: bool,
    /// For each condition and existence anchor met so far, whether any map had its key.
    anchored_keys: Fields,
}

fn require(holds: bool, fault: impl FnOnce() -> Fault) -> Fit {
    if holds { Ok(()) } else { Err(fault().into()) }
}

impl Matcher<'_> {
    fn check(&mut self, value: &Value, pattern: &Value) -> Fit {
        let (fuel, has_int64) = (self.fuel, self.has_int64);
        require(fuel.affords(2 * json::work(pattern)), || Fault::Unmatchable)?;
        let fits = |value| fuel.affords(scalar::work(value, pattern)) && scalar::matches(value, pattern, has_int64);
        match (pattern, value) {
            (Value::Object(pattern), Value::Object(map)) => {
                self.check_map(map, &with_metadata_keys(pattern, map, fuel))
            }
            (Value::Array(patterns), Value::Array(items)) => match patterns.first() {
                None => Err(Fault::Unmatchable.into()),
                Some(first @ Value::Object(_)) => self.check_items(items, &mut std::iter::repeat(first)),
                Some(Value::Array(_)) if items.len() < patterns.len() => Err(Fault::TooFew.into()),
                Some(Value::Array(_)) => self.check_items(items, &mut patterns.iter()),
                Some(first) => self.check(value, first),
            },
            (Value::Object(_), _) => Err(Fault::NoMap.into()),
            (Value::Array(_), _) => Err(Fault::NoList.into()),
            (_, Value::Array(items)) => require(items.iter().all(fits), || Fault::Unlike(pattern.clone())),
            _ => require(fits(value), || Fault::Unlike(pattern.clone())),
        }
    }

    /// A list overlooks the items to which an anchor does not apply, unless that is so for all of them.
    fn check_items(&mut self, items: &[Value], patterns: &mut dyn Iterator<Item = &Value>) -> Fit {
        let (mut some_apply, mut overlooked) = (false, None);
        for (index, (item, pattern)) in items.iter().zip(patterns).enumerate() {
            match self.check(item, pattern).map_err(|miss| miss.below(&index.to_string())) {
                Ok(()) => some_apply = true,
                Err(miss) if miss.effect == Effect::Mismatch => return Err(miss),
                Err(miss) => overlooked = overlooked.or(Some(miss)),
            }
        }
        overlooked.filter(|_| !some_apply).map_or(Ok(()), |miss| Err(miss.with(Effect::Inapplicable)))
    }

    /// Kyverno checks the map's own anchors first, then the keys that have anchors below them, and then the rest.
    fn check_map(&mut self, map: &Fields, pattern: &Fields) -> Fit {
        let mut fields: Vec<(&String, &Value)> = pattern.iter().collect();
        fields.shared_sort_by_key(|(key, _)| *key);
        let (anchored, plain): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|(key, _)| is_matching_anchor(key) && Anchor::of(key) != Anchor::Global);
        for (key, _) in &anchored {
            if let (Anchor::Condition | Anchor::Existence, name) = Anchor::parse(key) {
                let was_found = self.anchored_keys.entry(key.as_str()).or_insert(Value::Null);
                *was_found = (*was_found == true || map.contains_key(name)).into();
            }
        }

        let (mut some_apply, mut unmet, mut overlooked) = (false, None, None);
        for (key, pattern) in anchored {
            match self.check_field(map, key, pattern) {
                Ok(()) => some_apply = true,
                Err(miss) if miss.effect == Effect::Anchor => unmet = unmet.or(Some(miss)),
                Err(miss) if miss.effect == Effect::Inapplicable => overlooked = overlooked.or(Some(miss)),
                Err(miss) if unmet.is_none() => return Err(miss),
                Err(_) => {}
            }
        }
        if let Some(miss) = unmet.or(overlooked.filter(|_| !some_apply)) {
            return Err(miss.with(Effect::Inapplicable));
        }

        let (deep, shallow): (Vec<_>, Vec<_>) =
            plain.into_iter().partition(|(key, pattern)| is_matching_anchor(key) || has_matching_anchor(pattern));
        deep.into_iter().rev().chain(shallow).try_for_each(|(key, pattern)| self.check_field(map, key, pattern))
    }

    fn check_field(&mut self, map: &Fields, key: &str, pattern: &Value) -> Fit {
        let (anchor, name) = if is_matching_anchor(key) { Anchor::parse(key) } else { (Anchor::None, key) };
        let fit = match (anchor, map.get(name)) {
            (Anchor::None | Anchor::Add, value) => match value.unwrap_or(&Value::Null) {
                value if pattern == "*" => require(!value.is_null(), || Fault::Absent),
                value => self.check(value, pattern),
            },
            (Anchor::Condition, None) => Err(Miss::from(Fault::Absent).with(Effect::Anchor)),
            (_, None) => Ok(()),
            (Anchor::Condition | Anchor::Global, Some(value)) => {
                self.check(value, pattern).map_err(|miss| miss.with(Effect::Anchor))
            }
            (Anchor::Equality, Some(value)) => self.check(value, pattern),
            (Anchor::Negation, Some(_)) => Err(Fault::Forbidden.into()),
            (Anchor::Existence, Some(value)) => {
                let exists = value.as_array().zip(pattern.as_array()).is_some_and(|(items, wanted)| {
                    wanted.iter().all(|one| one.is_object() && items.iter().any(|item| self.check(item, one).is_ok()))
                });
                require(exists, || Fault::NoItem)
            }
        };
        fit.map_err(|miss| miss.below(name))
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
