//! Follows `pkg/controller/daemon/util/daemonset_util.go` of Kubernetes 1.34.

use serde_json::{Value, json};

use super::{Creation, REVISION_LABEL, TEMPLATE_HASH, label, pod, revision};
use crate::server::fields::{ReadFields, WriteFields, literal};

/// The Pod is tied to its node by affinity, so that the scheduler places it.
const ON_FIRST_NODE: &str = r#"[{"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["node-1"]}]}]"#;
/// The conditions of a node that every daemon tolerates, each with its taint's effect.
const TOLERATED: [(&str, &str); 6] = [
    ("not-ready", "NoExecute"),
    ("unreachable", "NoExecute"),
    ("disk-pressure", "NoSchedule"),
    ("memory-pressure", "NoSchedule"),
    ("pid-pressure", "NoSchedule"),
    ("unschedulable", "NoSchedule"),
];

pub fn creation(set: &Value) -> Creation {
    let mut pod = pod(set);
    label(&mut pod, "pod-template-generation", "1");
    label(&mut pod, REVISION_LABEL, TEMPLATE_HASH);
    if let Some(spec) = pod.get_mut("spec") {
        let network = spec.is("hostNetwork").then_some(("network-unavailable", "NoSchedule"));
        TOLERATED.into_iter().chain(network).for_each(|(condition, effect)| tolerate(spec, condition, effect));
        let required = "requiredDuringSchedulingIgnoredDuringExecution";
        spec.set(&["affinity", "nodeAffinity", required, "nodeSelectorTerms"], literal(ON_FIRST_NODE));
    }
    Creation { account: "daemon-set-controller", prerequisites: vec![revision(set, REVISION_LABEL)], main: pod }
}

/// A toleration of the same taint is replaced, and so loses its `tolerationSeconds`.
fn tolerate(spec: &mut Value, condition: &str, effect: &str) {
    let toleration = json!({"key": format!("node.kubernetes.io/{condition}"), "operator": "Exists", "effect": effect});
    let is_same =
        |own: &Value| ["key", "operator", "value", "effect"].iter().all(|it| own.text(it) == toleration.text(it));
    if !spec.items("tolerations").iter().any(is_same) {
        return spec.append(&["tolerations"], toleration);
    }
    spec.items_mut("tolerations").iter_mut().filter(|own| is_same(own)).for_each(|own| own.clone_from(&toleration));
}
