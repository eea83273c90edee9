//! Kustomize walks the parts of an object that the patch does not name, and collapses the duplicates that it meets.
//! Nearly every part has none, and a walk that only reads shows that several times sooner.

use mutalab_model::json::{entry, member};
use serde_json::Value;

use super::{
    DIRECTIVE,
    keyed::{has_distinct_keys, lone_item},
    merge_rules::{self, MergeRule},
};

/// Whether a merge that does not name this value is sure to leave it as it is, and to have nothing to report of it.
pub fn is_tidy(value: &Value, rule: Option<MergeRule>) -> bool {
    match (value, rule) {
        (Value::Object(map), _) => {
            let mut nested = map.iter().filter(|(_, item)| item.is_object() || item.is_array()).peekable();
            if nested.peek().is_none() {
                return true;
            }
            let rule = rule.or_else(|| merge_rules::of_object(value).map(MergeRule::Map));
            nested.all(|(key, item)| is_tidy(item, rule.and_then(|rule| rule.of_field(key))))
        }
        (Value::Array(items), Some(MergeRule::Keyed(keys, fields))) => {
            has_distinct_keys(items, keys) && items.iter().all(|item| is_tidy(item, Some(MergeRule::Map(fields))))
        }
        (Value::Array(_), Some(MergeRule::Set)) => false,
        _ => true,
    }
}

/// [`is_tidy`] for a value that was tidy until this patch was merged into it. Only what the patch names is looked at.
pub fn is_still_tidy(value: &Value, patch: &Value, rule: Option<MergeRule>) -> bool {
    match (value, patch, rule) {
        (Value::Object(map), Value::Object(patch), _) if entry(patch, DIRECTIVE).is_none() => {
            let rule = rule.or_else(|| merge_rules::of_object(value).map(MergeRule::Map));
            let rule_of = |key| rule.and_then(|rule| rule.of_field(key));
            patch.iter().all(|(key, patch)| entry(map, key).is_none_or(|it| is_still_tidy(it, patch, rule_of(key))))
        }
        (Value::Array(items), Value::Array(patch), Some(MergeRule::Keyed(keys, fields))) => {
            match items.first().zip(lone_item(patch, keys)) {
                Some((merged, (patch, ..))) => is_still_tidy(merged, patch, Some(MergeRule::Map(fields))),
                None => is_tidy(value, rule),
            }
        }
        _ => is_tidy(value, rule),
    }
}

/// Whether a patch may change which kind a map names, and so which of its lists have keys.
pub fn names_kind(patch: &Value) -> bool {
    match patch {
        Value::Object(map) => {
            ["kind", "apiVersion"].iter().any(|key| member(patch, key).is_some()) || map.values().any(names_kind)
        }
        Value::Array(items) => items.iter().any(names_kind),
        _ => false,
    }
}
