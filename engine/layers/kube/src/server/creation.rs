//! Follows `pkg/registry/generic/registry/store.go` of k8s.io/apiserver 0.34, and `pkg/apis/core/helper/qos` of
//! Kubernetes 1.34.
//!
//! The server gives a new object its name and its own metadata after mutating admission, and before validating
//! admission.

use serde_json::{Value, json};

use super::{
    controllers::generate_selector,
    fields::{ReadFields, WriteFields},
    resources::quantity,
};
use crate::{KindInfo, Manifest};

/// A cluster draws a uid at random.
pub(super) const UID: &str = "00000000-0000-4000-8000-000000000000";
/// A cluster draws the five characters after a prefix at random.
pub(super) const RANDOM_SUFFIX: &str = "xxxxx";
const LONGEST_PREFIX: usize = 58;

/// The name under which the object is stored.
pub fn final_name(object: &Value) -> String {
    match (object.name(), object.generate_name()) {
        ("", prefix) if !prefix.is_empty() => {
            prefix.chars().take(LONGEST_PREFIX).chain(RANDOM_SUFFIX.chars()).collect()
        }
        (name, _) => name.to_owned(),
    }
}

/// Gives a new object what it has by the time that validating admission sees it.
pub fn prepare_for_creation(object: &mut Value, kind: &KindInfo, now: &str) {
    let name = final_name(object);
    for (key, value) in [("name", name.as_str()), ("uid", UID), ("creationTimestamp", now)] {
        object.set(&["metadata", key], value.into());
    }
    match (kind.group.as_str(), kind.kind.as_str()) {
        ("", "Pod") => object.set(&["status"], json!({"phase": "Pending", "qosClass": qos_class(object.part("spec"))})),
        ("batch", "Job") => generate_selector(object),
        ("", _) => return,
        _ => {}
    }
    if object.has("spec") {
        object.set(&["metadata", "generation"], 1.into());
    }
}

/// The Pod's own `resources` count in place of its containers', if it has any.
fn qos_class(spec: &Value) -> &'static str {
    let containers = spec.items("containers").iter().chain(spec.items("initContainers"));
    let holders: Vec<&Value> = if spec.has("resources") { vec![spec] } else { containers.collect() };
    let amounts = |holder: &Value, resource| {
        let amount = |section| quantity(holder.part("resources").part(section).part(resource));
        ["requests", "limits"].map(|section| amount(section).filter(|amount| amount.sign() > 0))
    };
    let mut pairs = holders.iter().flat_map(|holder| [amounts(holder, "cpu"), amounts(holder, "memory")]);
    if pairs.clone().all(|[request, limit]| request.is_none() && limit.is_none()) {
        "BestEffort"
    } else if pairs.all(|[request, limit]| limit.is_some() && request == limit) {
        "Guaranteed"
    } else {
        "Burstable"
    }
}
