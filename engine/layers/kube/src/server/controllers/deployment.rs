//! Follows `pkg/controller/deployment/sync.go` of Kubernetes 1.34.

use serde_json::Value;

use super::{TEMPLATE_HASH, annotate, copy_metadata, final_name, label, owned_by};
use crate::server::fields::{ReadFields, WriteFields};

/// The label by which a Deployment tells its ReplicaSets apart.
pub const HASH_LABEL: &str = "pod-template-hash";
/// The controller copies the Deployment's annotations, except for kubectl's and its own.
const UNCOPIED: [&str; 2] = ["kubectl.kubernetes.io/last-applied-configuration", "deployment.kubernetes.io/"];

pub fn replica_set(deployment: &Value) -> Value {
    let spec = deployment.part("spec");
    let name = format!("{}-{TEMPLATE_HASH}", final_name(deployment));
    let mut set = owned_by(deployment, "apps/v1", "ReplicaSet", ("name", name));
    let mut template = spec.part("template").clone();
    label(&mut template, HASH_LABEL, TEMPLATE_HASH);
    copy_metadata(&template, &["labels"], &mut set);
    for (key, value) in deployment.part("metadata").entries("annotations") {
        if !UNCOPIED.iter().any(|start| key.starts_with(start)) {
            annotate(&mut set, key, value.clone());
        }
    }
    let replicas = spec.int("replicas").unwrap_or(1);
    let most = replicas.saturating_add(surge(spec.part("strategy"), replicas));
    for (key, number) in [("revision", 1), ("desired-replicas", replicas), ("max-replicas", most)] {
        annotate(&mut set, &format!("deployment.kubernetes.io/{key}"), number.to_string());
    }
    for key in ["replicas", "minReadySeconds", "selector"] {
        spec.field(key).into_iter().for_each(|part| set.set(&["spec", key], part.clone()));
    }
    set.set(&["spec", "selector", "matchLabels", HASH_LABEL], TEMPLATE_HASH.into());
    set.set(&["spec", "template"], template);
    set
}

/// How many Pods a rollout may have beyond `replicas`. A percentage is rounded up.
fn surge(strategy: &Value, replicas: i64) -> i64 {
    let rolling = strategy.part("rollingUpdate");
    let percent = rolling.text("maxSurge").trim_end_matches('%').parse().unwrap_or(25);
    match rolling.int("maxSurge") {
        _ if strategy.text("type") == "Recreate" => 0,
        Some(count) => count,
        None => replicas.saturating_mul(percent).saturating_add(99) / 100,
    }
}
