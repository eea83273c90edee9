//! Follows `pkg/engine/variables/operator` of Kyverno 1.19.0.
//!
//! These are the set operators, from `anyin.go`, `allin.go`, `in.go` and their negations. A function returns `None` for
//! operands that make both an operator and its negation false.

use mutalab_go::{self as go, wildcard};
use serde_json::Value;

use crate::classic::{anchors::scalar, variables::TypedValue};

/// `AnyIn`, `AllIn`, `AnyNotIn` or `AllNotIn`.
#[derive(Clone, Copy, Debug)]
pub struct Membership {
    pub of_all: bool,
    pub negated: bool,
}

impl Membership {
    pub fn holds(self, key: &TypedValue, value: &TypedValue) -> Option<bool> {
        let keys = match &key.value {
            Value::Array(_) => printed(key),
            Value::Object(_) => return None,
            _ => return Some(has_scalar(&printed(key).concat(), value)? != self.negated),
        };
        let members = match &value.value {
            Value::Array(_) => printed(value),
            Value::Number(_) | Value::Bool(_) if !self.of_all => printed(value),
            Value::String(text) if keys == [text.as_str()] => return Some(!self.negated),
            // A key that is not a number lies neither inside the range nor outside it.
            Value::String(range) if scalar::is_range(range) && self.negated && !self.of_all => {
                return Some(keys.iter().any(|key| in_range(key, &range.replacen('-', "!-", 1))));
            }
            Value::String(range) if scalar::is_range(range) => {
                return Some(self.count(&keys, &|key| in_range(key, range)));
            }
            Value::String(text) => listed_in(text)?,
            _ => return None,
        };
        Some(self.count(&keys, &|key| overlaps(key, &members)))
    }

    fn count(self, keys: &[String], is_member: &dyn Fn(&str) -> bool) -> bool {
        let fits = |key: &String| is_member(key) != self.negated;
        if self.of_all { keys.iter().all(fits) } else { keys.iter().any(fits) }
    }
}

fn has_scalar(key: &str, value: &TypedValue) -> Option<bool> {
    match &value.value {
        Value::Array(_) => Some(overlaps(key, &printed(value))),
        Value::String(pattern) if wildcard::matches(pattern, key) => Some(true),
        Value::String(range) if scalar::is_range(range) => Some(in_range(key, range)),
        Value::String(text) => Some(listed_in(text)?.iter().any(|member| member == key)),
        _ => None,
    }
}

/// Evaluates the deprecated operators `In` and `NotIn`.
pub fn deprecated_in(key: &TypedValue, value: &TypedValue, negated: bool) -> Option<bool> {
    let keys = printed(key);
    let members = match (&key.value, &value.value) {
        (Value::Object(_), _) => return None,
        // Upstream gives true here for `NotIn` as well.
        (Value::Array(_), Value::String(text)) if keys == [text.as_str()] => return Some(true),
        (Value::Array(_), Value::Array(items)) => items.iter().all(Value::is_string).then(|| printed(value))?,
        (_, Value::Array(_)) => return Some(overlaps(&keys.concat(), &printed(value)) != negated),
        (key, Value::String(pattern)) if !key.is_array() && wildcard::matches(pattern, &keys.concat()) => {
            return Some(!negated);
        }
        (_, Value::String(text)) => json_strings(&serde_json::from_str(text).ok()?)?,
        _ => return None,
    };
    Some(keys.iter().all(|key| members.contains(key)) != negated)
}

/// A list's items, or a scalar by itself, as Go prints them.
fn printed(operand: &TypedValue) -> Vec<String> {
    let print =
        |item: &Value| if operand.has_int64 && item.is_i64() { item.to_string() } else { go::json::sprint(item) };
    operand.value.as_array().map_or_else(|| vec![print(&operand.value)], |items| items.iter().map(print).collect())
}

/// Whether `key` matches any member. Kyverno tries each side as a wildcard pattern for the other.
fn overlaps(key: &str, members: &[String]) -> bool {
    members.iter().any(|member| wildcard::matches(member, key) || wildcard::matches(key, member))
}

fn in_range(key: &str, range: &str) -> bool {
    scalar::matches(&key.into(), &range.into(), false)
}

/// The members that a string stands for. A string that is valid JSON must be a list of strings, and any other string is
/// its own single member.
fn listed_in(text: &str) -> Option<Vec<String>> {
    serde_json::from_str(text).map_or_else(|_| Some(vec![text.to_owned()]), |parsed| json_strings(&parsed))
}

/// Go decodes null as an empty list, and decodes a null item as an empty string.
fn json_strings(parsed: &Value) -> Option<Vec<String>> {
    let string = |item: &Value| item.as_str().or(item.as_null().map(|()| "")).map(str::to_owned);
    if parsed.is_null() { Some(Vec::new()) } else { parsed.as_array()?.iter().map(string).collect() }
}
