//! Follows `pkg/apis/core/validation/validation.go` of Kubernetes 1.34.
//!
//! An existing Pod allows only a few changes.

use std::collections::HashSet;

use mutalab_model::json::child_pointer;
use serde_json::{Value, json};

use super::compare::Update;
use crate::server::{field_error::quoted, fields::ReadFields};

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
    let [old, new] = [update.old, update.new].map(|pod| pod.part("spec").items("ephemeralContainers"));
    for (index, container) in new.iter().enumerate().filter(|(index, _)| *index >= old.len()) {
        for key in NOT_EPHEMERAL.into_iter().filter(|key| container.field(key).is_some_and(|it| *it != json!({}))) {
            update.refuse(
                &format!("/spec/ephemeralContainers/{index}/{key}"),
                "may not be set in an ephemeral container",
            );
        }
    }
    let new: HashSet<&Value> = new.iter().collect();
    for lost in old.iter().filter(|container| !new.contains(container)) {
        let problem = format!("may not change or lose the existing container {}", quoted(lost.part("name")));
        update.refuse("/spec/ephemeralContainers", &problem);
    }
}
