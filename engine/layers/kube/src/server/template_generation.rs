//! Follows `pkg/apis/apps/v1/conversion.go` and `pkg/registry/apps/daemonset/strategy.go` of Kubernetes 1.34.
//!
//! The server counts a DaemonSet's templates in a field that `apps/v1` lacks, and writes that field as an annotation.
//! So every DaemonSet has annotations when a policy sees it.

use mutalab_model::json::{self, Lookup};
use serde_json::Value;

use super::fields::{ReadFields, WriteFields};
use crate::Manifest;

const KEY: &str = "deprecated.daemonset.template.generation";
const PATH: [&str; 3] = ["metadata", "annotations", KEY];

/// The count starts only after mutating admission.
pub fn annotate(set: &mut Value) {
    if is_daemon_set(set) {
        set.fill(&PATH, "0".into());
    }
}

/// Gives a DaemonSet, and the one that it replaces, the counts that validating admission sees.
pub fn count(set: &mut Value, old: Option<&mut Value>) {
    if !is_daemon_set(set) {
        return;
    }
    let of = |set: &Value| set.str_at(&PATH).parse::<i64>().unwrap_or(0).max(1);
    let generation = old.map_or(of(set), |old| {
        let stored = of(old);
        old.set(&PATH, stored.to_string().into());
        let is_new = !json::same(old.part("spec").part("template"), set.part("spec").part("template"));
        stored.saturating_add(is_new.into())
    });
    set.set(&PATH, generation.to_string().into());
}

/// The server has the last word on the annotation, so a result shows it only if the manifest had it.
pub fn hide(set: &mut Value, submitted: &Value) {
    if !is_daemon_set(set) || submitted.at(&PATH).is_some() {
        return;
    }
    let Some(metadata) = set.get_mut("metadata") else { return };
    let Some(Value::Object(annotations)) = metadata.get_mut("annotations") else { return };
    if annotations.shift_remove(KEY).is_some() && annotations.is_empty() {
        metadata.unset("annotations");
    }
}

fn is_daemon_set(object: &Value) -> bool {
    (object.group(), object.kind()) == ("apps", "DaemonSet")
}
