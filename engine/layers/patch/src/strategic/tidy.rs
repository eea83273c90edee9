//! Kustomize walks the parts of an object that the patch does not name, and collapses the duplicates that it meets.
//! Nearly every part has none, and a walk that only reads shows that several times sooner.

use serde_json::Value;

use super::{
    keyed::has_distinct_keys,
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
