//! Follows `pkg/registry/core/pod/strategy.go` and `pkg/apis/core/validation/validation.go` of Kubernetes 1.34.
//!
//! An affinity term or a spread constraint may name label keys. The server adds a new Pod's own values for those keys
//! to the `labelSelector` beside them.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    field_error::FieldErrors,
    fields::{ReadFields, WriteFields, literal},
};
use crate::schema::names::is_label_value;

const MATCH: &str = "matchLabelKeys";
const MISMATCH: &str = "mismatchLabelKeys";

/// The pointers, within a Pod's spec, of the terms and constraints that have a selector.
fn terms(spec: &Value) -> Vec<String> {
    let mut lists = vec![("/topologySpreadConstraints".to_owned(), "")];
    for side in ["podAffinity", "podAntiAffinity"] {
        for (strength, term) in [("required", ""), ("preferred", "/podAffinityTerm")] {
            lists.push((format!("/affinity/{side}/{strength}DuringSchedulingIgnoredDuringExecution"), term));
        }
    }
    let mut pointers = Vec::new();
    for (list, term) in lists {
        let length = spec.pointer(&list).and_then(Value::as_array).map_or(0, Vec::len);
        pointers.extend((0..length).map(|index| format!("{list}/{index}{term}")));
    }
    pointers.retain(|pointer| spec.pointer(pointer).is_some_and(|term| term.has("labelSelector")));
    pointers
}

/// Adds the Pod's labels to its selectors. A requirement that is there already is not repeated, because an existing Pod
/// may be written with it or without it.
pub fn merge(pod: &mut Value) {
    let labels = pod.part("metadata").part("labels").clone();
    let Some(spec) = pod.get_mut("spec") else { return };
    for pointer in terms(spec) {
        let Some(term) = spec.pointer_mut(&pointer) else { continue };
        let written = term.part("labelSelector").items("matchExpressions").to_vec();
        let written: HashSet<&Value> = written.iter().collect();
        for (list, operator) in [(MATCH, "In"), (MISMATCH, "NotIn")] {
            for key in term.items(list).to_vec() {
                let value = labels.part(key.as_str().unwrap_or_default());
                if !value.as_str().is_some_and(is_label_value) {
                    continue;
                }
                let mut requirement = literal("{}");
                requirement.set(&["key"], key);
                requirement.set(&["operator"], operator.into());
                requirement.append(&["values"], value.clone());
                if !written.contains(&requirement) {
                    term.append(&["labelSelector", "matchExpressions"], requirement);
                }
            }
        }
    }
}

/// The server validates after it has merged, and refuses a key that the selector then has twice. `labels` are those
/// that will be merged, so they are null for a template or an update.
pub fn check(spec: &Value, labels: &Value, errors: &mut FieldErrors) {
    for term in terms(spec).iter().filter_map(|pointer| spec.pointer(pointer)) {
        let (selector, keys) = (term.part("labelSelector"), term.items(MATCH));
        let mut seen: HashSet<&str> = selector.entries("matchLabels").map(|(key, _)| key.as_str()).collect();
        let written = selector.items("matchExpressions").iter().map(|it| it.text("key"));
        let merged = keys.iter().filter_map(Value::as_str).filter(|key| labels.has(key));
        let repeated: HashSet<&str> = written.chain(merged).filter(|key| !seen.insert(key)).collect();
        let opposed: HashSet<&Value> = term.items(MISMATCH).iter().collect();
        for key in keys {
            if opposed.contains(key) {
                errors.at(key, "is in `mismatchLabelKeys` too");
            } else if key.as_str().is_some_and(|key| repeated.contains(key)) {
                errors.at(key, "would be in `labelSelector` twice, since the server adds it there for a new Pod");
            }
        }
    }
}
