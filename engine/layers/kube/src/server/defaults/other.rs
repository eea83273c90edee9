//! Follows `pkg/apis/*/v1/defaults.go` of Kubernetes 1.34.
//!
//! Applies the defaults of the kinds that run no Pods.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use super::fill_blank;
use crate::{
    Cluster, Manifest,
    server::{
        fields::{ReadFields, WriteFields, literal},
        rules::RBAC,
        service::is_reachable_from_outside,
    },
};

pub fn apply(struct_name: &str, value: &mut Value) {
    match struct_name {
        "ServiceSpec" => service(value),
        "ServicePort" if value.get("targetPort").is_some_and(|port| port == 0 || port == "") => {
            value.set(&["targetPort"], value.int("port").unwrap_or(0).into());
        }
        "Secret" => fold_string_data(value),
        "Namespace" if !value.name().is_empty() => {
            value.set(&["metadata", "labels", Cluster::NAME_LABEL], value.name().into());
        }
        "LimitRangeItem" if value.text("type") == "Container" => {
            for (to, from) in [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")] {
                let entries = value.field(from).cloned();
                value.fill_entries(&[to], entries.as_ref());
            }
        }
        "NodeStatus" if value.has("capacity") => value.fill(&["allocatable"], value.part("capacity").clone()),
        "networking.v1.NetworkPolicySpec" => {
            let types = if value.has("egress") { r#"["Ingress", "Egress"]"# } else { r#"["Ingress"]"# };
            value.fill(&["policyTypes"], literal(types));
        }
        "rbac.v1.RoleRef" => fill_blank(value, "apiGroup", RBAC),
        "rbac.v1.Subject" if matches!(value.text("kind"), "User" | "Group") => fill_blank(value, "apiGroup", RBAC),
        "admissionregistration.v1.MutatingWebhook" => value.fill(&["reinvocationPolicy"], "Never".into()),
        "apiextensions.v1.CustomResourceDefinitionNames" if !value.text("kind").is_empty() => {
            value.fill(&["singular"], value.text("kind").to_lowercase().into());
            value.fill(&["listKind"], format!("{}List", value.text("kind")).into());
        }
        _ => {}
    }
}

fn service(spec: &mut Value) {
    match spec.text("sessionAffinity") {
        "None" if spec.part("sessionAffinityConfig").is_object() => drop(spec.unset("sessionAffinityConfig")),
        "ClientIP" => spec.fill(&["sessionAffinityConfig", "clientIP", "timeoutSeconds"], 10_800.into()),
        _ => {}
    }
    if is_reachable_from_outside(spec) {
        spec.fill(&["externalTrafficPolicy"], "Cluster".into());
    }
    if spec.text("type") == "LoadBalancer" {
        spec.fill(&["allocateLoadBalancerNodePorts"], true.into());
    }
    match spec.text("type") {
        "ClusterIP" | "NodePort" | "LoadBalancer" => spec.fill(&["internalTrafficPolicy"], "Cluster".into()),
        _ => {}
    }
}

fn fold_string_data(secret: &mut Value) {
    let is_sound = secret.part("stringData").as_object().is_some_and(|map| map.values().all(Value::is_string));
    if is_sound && let Some(Value::Object(entries)) = secret.unset("stringData") {
        for (key, text) in entries {
            secret.set(&["data", &key], BASE64_STANDARD.encode(text.as_str().unwrap_or_default()).into());
        }
    }
}
