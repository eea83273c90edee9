//! Compute resources: their quantities, and their sums over a Pod.

use serde_json::Value;

use super::fields::ReadFields;
use crate::quantity::Quantity;

/// A quantity may be written as a string or as a number.
pub fn quantity(value: &Value) -> Option<Quantity> {
    match value {
        Value::String(text) => Quantity::parse(text.trim()).ok(),
        Value::Number(number) => Quantity::parse(&number.to_string()).ok(),
        _ => None,
    }
}

/// Whether Kubernetes defines the resource, and not a device plugin.
pub fn is_native(resource: &str) -> bool {
    !resource.contains('/') || resource.contains("kubernetes.io/")
}

pub fn is_huge_pages(resource: &str) -> bool {
    resource.starts_with("hugepages-")
}

/// The most of a resource that a Pod's containers request at any one time.
pub fn peak_request(spec: &Value, resource: &str) -> Option<Quantity> {
    peak(spec, "requests", resource)
}

/// The greatest sum of the `requests` or `limits` of containers that run at the same time.
pub fn peak(spec: &Value, section: &str, resource: &str) -> Option<Quantity> {
    let amount = |container: &Value| quantity(container.part("resources").part(section).part(resource));
    let sum = |a: Option<Quantity>, b: Option<Quantity>| a.zip(b).map_or(a.or(b), |(a, b)| a.plus(b));
    let (mut sidecars, mut peak) = (None, None);
    for container in spec.items("initContainers") {
        let running = sum(sidecars, amount(container));
        if container.text("restartPolicy") == "Always" {
            sidecars = running;
        }
        peak = peak.max(running);
    }
    peak.max(spec.items("containers").iter().map(amount).fold(sidecars, sum))
}
