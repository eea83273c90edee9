//! Follows `pkg/apis/core/v1/defaults.go` of Kubernetes 1.34 to 1.37.
//!
//! Applies the defaults of Pods and Pod templates.

use serde_json::Value;

use crate::{
    image::default_pull_policy,
    profile::Feature,
    schema::Schema,
    server::{
        fields::{ReadFields, WriteFields, literal},
        resources::{is_huge_pages, peak_request},
    },
};

pub fn apply(schema: Schema<'_>, value: &mut Value) {
    match schema.name() {
        "Container" | "EphemeralContainer" if !value.has("imagePullPolicy") => {
            value.set(&["imagePullPolicy"], default_pull_policy(value.text("image")).into());
        }
        "Volume" if is_sourceless(value) => value.set(&["emptyDir"], literal("{}")),
        "PodSpec" => {
            let account = value.field("serviceAccountName").or(value.field("serviceAccount"));
            if let Some(account) = account.filter(|it| it.is_string()).cloned() {
                value.set(&["serviceAccountName"], account.clone());
                if value.field("serviceAccount").is_none_or(Value::is_string) {
                    value.set(&["serviceAccount"], account);
                }
            }
        }
        "Pod" => {
            let Some(spec) = value.get_mut("spec") else { return };
            pod_only(spec);
            if spec.part("resources").has("limits") && !defaults_late(schema) {
                pod_level_requests(spec);
            }
        }
        _ => {}
    }
}

fn defaults_late(schema: Schema<'_>) -> bool {
    schema.kubernetes().has(Feature::PodLevelResourcesFixDefaulting)
}

/// Later versions work out a new Pod's own requests only after admission, so that injected containers count.
pub fn apply_after_admission(object: &mut Value, schema: Schema<'_>) {
    if let Some(spec) = object.get_mut("spec").filter(|spec| schema.name() == "Pod" && spec.has("resources"))
        && defaults_late(schema)
    {
        pod_level_requests(spec);
    }
}

/// Whether a volume has no source. The server drops unknown fields before it defaults, so a misspelt source does not
/// count.
fn is_sourceless(volume: &Value) -> bool {
    let schema = crate::schema::built_in("v1", "Pod").and_then(|pod| pod.at("/spec/volumes/0"));
    let mut keys = volume.as_object().into_iter().flat_map(|map| map.keys());
    !keys.any(|key| key != "name" && schema.and_then(|it| it.field(key)).is_some())
}

/// Applies the defaults that a Pod gets and a template does not.
fn pod_only(spec: &mut Value) {
    let on_host_network = spec.is("hostNetwork");
    for list in ["containers", "initContainers"] {
        for container in spec.items_mut(list) {
            let limits = container.part("resources").field("limits").cloned();
            container.fill_entries(&["resources", "requests"], limits.as_ref());
            for port in container.items_mut("ports").iter_mut().filter(|_| on_host_network) {
                if let Some(number) = port.int("containerPort").filter(|number| *number != 0) {
                    port.fill(&["hostPort"], number.into());
                }
            }
        }
    }
    spec.fill(&["enableServiceLinks"], true.into());
    if spec.int("terminationGracePeriodSeconds").is_some_and(|seconds| seconds < 0) {
        spec.set(&["terminationGracePeriodSeconds"], 1.into());
    }
}

/// A Pod that has limits of its own requests what its containers request. Where the containers request nothing, the Pod
/// requests its limit.
fn pod_level_requests(spec: &mut Value) {
    let Some(limits) = spec.part("resources").field("limits").and_then(Value::as_object).cloned() else { return };
    for resource in ["cpu", "memory"] {
        let request = peak_request(spec, resource).map(|amount| amount.to_string().into());
        if let Some(request) = request.or_else(|| limits.get(resource).cloned()) {
            spec.fill(&["resources", "requests", resource], request);
        }
    }
    for (resource, limit) in limits.into_iter().filter(|(resource, _)| is_huge_pages(resource)) {
        spec.fill(&["resources", "requests", &resource], limit);
    }
}
