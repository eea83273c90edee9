//! Follows `pkg/apis/core/validation/validation.go` of Kubernetes 1.34.
//!
//! An existing Pod allows only a few changes.

use std::collections::HashSet;

use mutalab_model::json::child_pointer;
use serde_json::{Value, json};

use super::compare::Update;
use crate::{
    profile::Feature,
    server::{creation::qos_class, field_error::quoted, fields::ReadFields},
};

const ALWAYS_FREE: &str = "containers/*/image initContainers/*/image activeDeadlineSeconds tolerations schedulingGates";
const WHY: &str =
    "an existing Pod may only change its images, gain tolerations, shorten its deadline and lose scheduling gates";
const REQUIRED_TERMS: &str =
    "/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms";

pub fn check(update: &mut Update<'_>) {
    let (old, new) = (update.old.part("spec"), update.new.part("spec"));
    if old.has("schedulingGates") {
        update.freeze_except("/spec", &format!("{ALWAYS_FREE} nodeSelector affinity/nodeAffinity"), WHY);
        narrows_placement(update);
    } else {
        update.freeze_except("/spec", ALWAYS_FREE, WHY);
    }
    update.only_removals("/spec/schedulingGates", "may not be added in an update");

    let deadline = "activeDeadlineSeconds";
    if let Some(before) = old.int(deadline).filter(|before| new.int(deadline).is_none_or(|after| after > *before)) {
        update.refuse("/spec/activeDeadlineSeconds", &format!("must stay at `{before}` or below in an update"));
    }

    let identity =
        |toleration: &'_ Value| ["key", "operator", "value", "effect"].map(|key| toleration.text(key).to_owned());
    let kept: HashSet<_> = new.items("tolerations").iter().map(identity).collect();
    for lost in old.items("tolerations").iter().filter(|toleration| !kept.contains(&identity(toleration))) {
        update
            .refuse("/spec/tolerations", &format!("may only gain items in an update, and this loses {}", quoted(lost)));
    }

    let annotations = [update.old, update.new].map(|pod| pod.part("metadata").entries("annotations"));
    for (key, _) in annotations.into_iter().flatten() {
        if key.starts_with("container.apparmor.security.beta.kubernetes.io/") || key == "kubernetes.io/config.mirror" {
            update.freeze_except(&child_pointer("/metadata/annotations", key), "", "");
        }
    }
}

/// While a Pod has scheduling gates, an update may narrow its choice of nodes, but may not allow other nodes.
fn narrows_placement(update: &mut Update<'_>) {
    const WHY: &str = "a gated Pod may only narrow its choice of nodes";
    for (key, _) in update.old.part("spec").entries("nodeSelector") {
        update.freeze_except(&child_pointer("/spec/nodeSelector", key), "", WHY);
    }
    let [old, new] = update.both(REQUIRED_TERMS).map(|terms| terms.as_array().map_or(&[][..], Vec::as_slice));
    let extends = |(old, new): (&Value, &Value)| {
        ["matchExpressions", "matchFields"].iter().all(|key| new.items(key).starts_with(old.items(key)))
    };
    if !old.is_empty() && (old.len() != new.len() || !old.iter().zip(new).all(extends)) {
        update.refuse(REQUIRED_TERMS, &format!("may only gain requirements at the end of each term: {WHY}"));
    }
}

const NOT_EPHEMERAL: [&str; 8] = [
    "ports",
    "resources",
    "resizePolicy",
    "restartPolicy",
    "livenessProbe",
    "readinessProbe",
    "startupProbe",
    "lifecycle",
];

/// The `ephemeralcontainers` subresource may add containers, but may not change or remove one.
pub fn check_ephemeral(update: &mut Update<'_>) {
    let spec = update.new.part("spec");
    let [old, new] = [update.old.part("spec"), spec].map(|spec| spec.items("ephemeralContainers"));
    let targets = spec.items("containers").iter().chain(spec.items("initContainers"));
    let targets: HashSet<&Value> = targets.map(|container| container.part("name")).collect();
    for (index, container) in new.iter().enumerate().filter(|(index, _)| *index >= old.len()) {
        const PROBLEM: &str = "may not be set in an ephemeral container";
        let mut refuse =
            |path: &str, problem| update.refuse(&format!("/spec/ephemeralContainers/{index}/{path}"), problem);
        for key in NOT_EPHEMERAL.into_iter().filter(|key| container.field(key).is_some_and(|it| *it != json!({}))) {
            refuse(key, PROBLEM);
        }
        for (position, mount) in container.items("volumeMounts").iter().enumerate() {
            for key in ["subPath", "subPathExpr"].into_iter().filter(|key| mount.has(key)) {
                refuse(&format!("volumeMounts/{position}/{key}"), PROBLEM);
            }
        }
        if container.field("targetContainerName").is_some_and(|name| !targets.contains(name)) {
            refuse("targetContainerName", "names a container that the Pod does not have");
        }
    }
    let new: HashSet<&Value> = new.iter().collect();
    for lost in old.iter().filter(|container| !new.contains(container)) {
        let problem = format!("may not change or lose the existing container {}", quoted(lost.part("name")));
        update.refuse("/spec/ephemeralContainers", &problem);
    }
}

/// The `resize` subresource may change amounts of CPU and memory, within the Pod's QoS class.
pub fn check_resize(update: &mut Update<'_>) {
    let (old, new) = (update.old.part("spec"), update.new.part("spec"));
    if old.part("os").text("name") == "windows" {
        return update.refuse("/spec", "may not be resized on Windows");
    }
    let has_own = ["requests", "limits"].iter().any(|section| old.part("resources").has(section));
    if has_own && !update.kubernetes().has(Feature::InPlacePodLevelResourcesVerticalScaling) {
        return update.refuse("/spec/resources", "keeps the Pod from being resized in this version of Kubernetes");
    }
    let (before, after) = (qos_class(old), qos_class(new));
    if before != after {
        update.refuse("/spec", &format!("may not change its QoS class from `{before}` to `{after}` in a resize"));
    }
    resize(update, "/spec");
    for list in ["containers", "initContainers"] {
        let why = "a resize changes only CPU and memory";
        update.freeze_except(&format!("/spec/{list}"), "*/resources/requests */resources/limits", why);
        for (index, (old, new)) in
            old.items(list).iter().zip(new.items(list)).enumerate().filter(|(_, it)| it.0 != it.1)
        {
            let pointer = format!("/spec/{list}/{index}");
            let runs_once = list == "initContainers" && old.text("restartPolicy") != "Always";
            if runs_once && !update.kubernetes().has(Feature::InPlacePodVerticalScalingInitContainers) {
                update.freeze(&pointer, "resources", "of the init containers, only a sidecar may be resized");
            } else if old.part("name") == new.part("name") {
                resize(update, &pointer);
            }
        }
    }
}

/// Checks the amounts of the container or Pod spec at `holder`. The server lets a section that is new hold anything.
fn resize(update: &mut Update<'_>, holder: &str) {
    for section in ["requests", "limits"] {
        let pointer = format!("{holder}/resources/{section}");
        let [old, new] = update.both(&pointer);
        if !old.is_null() {
            update.freeze_except(&pointer, "cpu memory", "a resize changes only CPU and memory");
        }
        for name in ["cpu", "memory"].into_iter().filter(|name| old.has(name) && !new.has(name)) {
            update.refuse(&format!("{pointer}/{name}"), "may not be removed in a resize");
        }
    }
}
