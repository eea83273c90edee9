//! The work of compiling a policy, where that grows faster than its text.

use mutalab_go::wildcard;
use mutalab_model::json::{self, Lookup};
use serde_json::Value;

/// A reference may copy any part of its rule, and each byte that it brings in keeps its origin.
const COPIES_OF_REFERRED: usize = 16;

pub fn of(policy: &Value) -> usize {
    policy.list_at(&["spec", "rules"]).iter().map(of_rule).fold(0, usize::saturating_add)
}

/// Each reference and each `apiCall` is looked for in the rule, and each part of `exclude` in `match`.
fn of_rule(rule: &Value) -> usize {
    let searches = count(rule, &|text| references(text) + usize::from(text == "apiCall"));
    let excluded = rule.get("exclude").map_or(0, |exclude| count(exclude, &|text| 1 + wildcard::looks(text)));
    let comparing = excluded.saturating_mul(rule.get("match").map_or(0, json::weight));
    searches.saturating_mul(json::weight(rule)).saturating_add(comparing)
}

/// One that is escaped is only looked at.
fn references(text: &str) -> usize {
    let escaped = text.matches("\\$(").count();
    escaped + COPIES_OF_REFERRED * (text.matches("$(").count() - escaped)
}

/// The sum over all keys and strings.
fn count(value: &Value, of_text: &dyn Fn(&str) -> usize) -> usize {
    match value {
        Value::String(text) => of_text(text),
        Value::Array(items) => items.iter().map(|item| count(item, of_text)).sum(),
        Value::Object(map) => map.iter().map(|(key, item)| of_text(key) + count(item, of_text)).sum(),
        _ => 0,
    }
}
