//! Follows `pkg/registry/core/pod/strategy.go` of Kubernetes 1.34.
//!
//! A Pod names its AppArmor or seccomp profile in a field, or in the annotation that came before that field.

use serde_json::{Value, json};

use super::fields::{ReadFields, WriteFields};

/// The `type` and `localhostProfile` that an annotation's value stands for.
pub fn named_by(annotation: &str) -> Option<(&'static str, &str)> {
    match annotation {
        "runtime/default" => Some(("RuntimeDefault", "")),
        "unconfined" => Some(("Unconfined", "")),
        _ => Some(("Localhost", annotation.strip_prefix("localhost/")?)),
    }
}

/// Gives each container of a new Pod the AppArmor profile of its annotation, unless it has that from the Pod.
pub fn copy_from_annotations(pod: &mut Value) {
    let annotations = pod.part("metadata").part("annotations").clone();
    let Some(spec) = pod.get_mut("spec").filter(|spec| spec.part("os").text("name") != "windows") else { return };
    let inherited = spec.part("securityContext").part("appArmorProfile").clone();
    for list in ["initContainers", "containers"] {
        for container in spec.items_mut(list) {
            let key = format!("container.apparmor.security.beta.kubernetes.io/{}", container.text("name"));
            let profile = match named_by(annotations.text(&key)) {
                Some((kind, "")) => json!({"type": kind}),
                Some((kind, path)) => json!({"type": kind, "localhostProfile": path}),
                None => continue,
            };
            if profile != inherited {
                container.fill(&["securityContext", "appArmorProfile"], profile);
            }
        }
    }
}
