//! Follows `pkg/apis/apps/v1/defaults.go`, `pkg/apis/batch/v1/defaults.go` and `pkg/apis/autoscaling/v2/defaults.go` of
//! Kubernetes 1.34.
//!
//! Applies the defaults of the controllers of Pods, and of their autoscaler.

use mutalab_model::json::Lookup;
use serde_json::Value;

use super::{Constants, fill_all, fill_blank};
use crate::server::fields::{ReadFields, WriteFields, literal};

pub fn apply(struct_name: &str, value: &mut Value) {
    match struct_name {
        "apps.v1.DeploymentStrategy" if value.text("type") == "RollingUpdate" => {
            fill_part(value, "rollingUpdate", &[("maxUnavailable", r#""25%""#), ("maxSurge", r#""25%""#)]);
        }
        "apps.v1.DaemonSetUpdateStrategy" if value.text("type") == "RollingUpdate" => {
            fill_part(value, "rollingUpdate", &[("maxUnavailable", "1"), ("maxSurge", "0")]);
        }
        // The server's internal struct has no pointers for these two fields, so a field that is not set comes back as
        // 0.
        "apps.v1.DaemonSetUpdateStrategy" if value.has("rollingUpdate") => {
            fill_part(value, "rollingUpdate", &[("maxUnavailable", "0"), ("maxSurge", "0")]);
        }
        // The server adds `rollingUpdate` only when it also defaults the type. If the user wrote the type, only an
        // existing `rollingUpdate` gets a partition.
        "apps.v1.StatefulSetUpdateStrategy"
            if !value.has("type") || (value.text("type") == "RollingUpdate" && value.has("rollingUpdate")) =>
        {
            value.fill(&["type"], "RollingUpdate".into());
            fill_part(value, "rollingUpdate", &[("partition", "0")]);
        }
        "apps.v1.StatefulSetSpec" => {
            let retention = &[("whenDeleted", r#""Retain""#), ("whenScaled", r#""Retain""#)];
            fill_part(value, "persistentVolumeClaimRetentionPolicy", retention);
            for claim in value.items_mut("volumeClaimTemplates") {
                claim.set(&["apiVersion"], "v1".into());
                claim.set(&["kind"], "PersistentVolumeClaim".into());
            }
        }
        "ReplicationController" => {
            inherit_labels(value, &["spec", "selector"]);
            inherit_labels(value, &["metadata", "labels"]);
        }
        "batch.v1.Job" => {
            inherit_labels(value, &["metadata", "labels"]);
            value.get_mut("spec").into_iter().for_each(job);
        }
        "batch.v1.PodFailurePolicyOnPodConditionsPattern" => fill_blank(value, "status", "True"),
        "autoscaling.v2.HorizontalPodAutoscalerBehavior" => {
            const UP: &str = r#"[{"type": "Pods", "value": 4, "periodSeconds": 15},
                                 {"type": "Percent", "value": 100, "periodSeconds": 15}]"#;
            const DOWN: &str = r#"[{"type": "Percent", "value": 100, "periodSeconds": 15}]"#;
            const MAX: (&str, &str) = ("selectPolicy", r#""Max""#);
            fill_part(value, "scaleUp", &[("stabilizationWindowSeconds", "0"), MAX, ("policies", UP)]);
            fill_part(value, "scaleDown", &[MAX, ("policies", DOWN)]);
        }
        _ => {}
    }
}

fn fill_part(value: &mut Value, key: &str, constants: Constants) {
    value.fill(&[key], literal("{}"));
    if let Some(part) = value.get_mut(key) {
        fill_all(part, constants);
    }
}

fn inherit_labels(controller: &mut Value, path: &[&str]) {
    if let Some(labels) = controller.at(&["spec", "template", "metadata", "labels"]).filter(|it| it.is_object()) {
        controller.fill(path, labels.clone());
    }
}

/// Applies the defaults of a Job's spec. The server gives none of them to the job template of a CronJob.
fn job(spec: &mut Value) {
    if !spec.has("parallelism") {
        spec.set(&["parallelism"], 1.into());
        spec.fill(&["completions"], 1.into());
    }
    spec.fill(&["backoffLimit"], if spec.has("backoffLimitPerIndex") { i32::MAX } else { 6 }.into());
    fill_all(spec, &[("manualSelector", "false"), ("completionMode", r#""NonIndexed""#), ("suspend", "false")]);
    let replacement = if spec.has("podFailurePolicy") { "Failed" } else { "TerminatingOrFailed" };
    spec.fill(&["podReplacementPolicy"], replacement.into());
}
