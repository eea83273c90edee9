//! Follows `plugin/pkg/admission/limitranger/admission.go` of Kubernetes 1.34.
//!
//! Gives containers the default requests and limits of their namespace.

use mutalab_model::sort::SharedSort;
use serde_json::{Map, Value};

use super::Objection;
use crate::{
    AdmissionRequest, Cluster, Manifest,
    server::{
        apply_defaults,
        fields::{ReadFields, WriteFields},
    },
};

pub fn admit(pod: &mut Value, request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    for range in cluster.list("v1", "LimitRange").filter(|range| range.namespace() == request.namespace) {
        let mut range = range.clone();
        apply_defaults(&mut range, &cluster.schemas);
        let amounts = |key: &str| -> Value {
            let limits = range.part("spec").items("limits").iter().filter(|it| it.text("type") == "Container");
            let entries = limits.flat_map(|limit| limit.entries(key));
            entries.map(|(name, amount)| (name.clone(), amount.clone())).collect::<Map<_, _>>().into()
        };
        let defaults = [("requests", "request", amounts("defaultRequest")), ("limits", "limit", amounts("default"))];

        let mut notes = Vec::new();
        for (list, noun) in [("containers", "container"), ("initContainers", "init container")] {
            for container in pod.get_mut("spec").into_iter().flat_map(|spec| spec.items_mut(list)) {
                for (key, word, amounts) in &defaults {
                    let mut added = container.fill_entries(&["resources", key], Some(amounts));
                    added.shared_sort();
                    if !added.is_empty() {
                        notes.push(format!("{} {word} for {noun} {}", added.join(", "), container.text("name")));
                    }
                }
            }
        }
        if !notes.is_empty() {
            let note = format!("LimitRanger plugin set: {}", notes.join("; "));
            pod.set(&["metadata", "annotations", "kubernetes.io/limit-ranger"], note.into());
        }
    }
    Ok(())
}
