//! Follows `pkg/registry/core/service/strategy.go` of Kubernetes 1.34.
//!
//! Some fields are allowed only in certain types of Service.

use serde_json::Value;

use super::fields::{ReadFields, WriteFields};

pub fn has_node_ports(spec: &Value) -> bool {
    matches!(spec.text("type"), "NodePort" | "LoadBalancer")
}

pub fn is_reachable_from_outside(spec: &Value) -> bool {
    has_node_ports(spec) || (spec.text("type") == "ClusterIP" && spec.has("externalIPs"))
}

pub const NEEDS_DUAL_STACK: &str = "must be `PreferDualStack` or `RequireDualStack` with two `ipFamilies`";

/// Whether the Service has two IP families and a policy of one. `default` is the policy that it gets if it names none.
pub fn lacks_dual_stack(spec: &Value, default: &str) -> bool {
    spec.items("ipFamilies").len() > 1 && spec.part("ipFamilyPolicy").as_str().unwrap_or(default) == "SingleStack"
}

/// The fields that a Service with this spec may not have, whether or not they are set.
pub fn foreign_fields(spec: &Value) -> Vec<&'static str> {
    let is_balanced = spec.text("type") == "LoadBalancer";
    let fields = [
        ("allocateLoadBalancerNodePorts loadBalancerClass", is_balanced),
        ("clusterIP clusterIPs ipFamilies ipFamilyPolicy", spec.text("type") != "ExternalName"),
        ("externalTrafficPolicy", is_reachable_from_outside(spec)),
        ("healthCheckNodePort", is_balanced && spec.text("externalTrafficPolicy") == "Local"),
    ];
    fields.into_iter().filter(|(_, is_allowed)| !is_allowed).flat_map(|(keys, _)| keys.split(' ')).collect()
}

/// When an update changes a Service's type, the server clears what the old type needed and the update left alone.
pub fn drop_left_overs(object: &mut Value, old: &Value) {
    let is_service = object.text("kind") == "Service" && object.text("apiVersion") == "v1";
    let (Some(spec), old) = (object.get_mut("spec").filter(|_| is_service), old.part("spec")) else { return };
    let foreign_before = foreign_fields(old);
    for key in foreign_fields(spec) {
        if !foreign_before.contains(&key) && spec.part(key) == old.part(key) {
            spec.unset(key);
        }
    }
    if has_node_ports(old) && !has_node_ports(spec) {
        for port in spec.items_mut("ports") {
            if old.items("ports").iter().any(|it| it.int("nodePort") == port.int("nodePort")) {
                port.unset("nodePort");
            }
        }
    }
}
