//! Follows `pkg/apis/{apps,autoscaling,policy}/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of the controllers of Pods, and of their autoscalers and disruption budgets.

use serde_json::{Value, json};

use super::{
    NOT_NEGATIVE, POSITIVE,
    Rule::{Also, Between, Is, Labels, OneOf, OnlyIf, Required},
    Rules, check_choice,
    container::RESOURCE_NAME,
    must,
    pod::{check_host_name, check_mounts},
    syntax::{DNS_LABEL, PATH_SEGMENT, PERCENTAGE, Syntax, percentage},
};
use crate::{
    object::split_api_version,
    selector::Selector,
    server::{field_error::FieldErrors, fields::ReadFields, resources::quantity},
};

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "apps.v1.DeploymentSpec" | "apps.v1.ReplicaSetSpec" | "apps.v1.DaemonSetSpec" => &[
            ("replicas minReadySeconds revisionHistoryLimit", NOT_NEGATIVE),
            ("", Also(selects_template)),
            ("", Also(keeps_running)),
        ],
        "apps.v1.StatefulSetSpec" => &[
            ("replicas minReadySeconds", NOT_NEGATIVE),
            ("serviceName", Is(&DNS_LABEL)),
            ("", Also(claim_names)),
            ("", Also(selects_template)),
            ("", Also(keeps_running)),
        ],
        "ReplicationControllerSpec" => &[
            ("replicas minReadySeconds", NOT_NEGATIVE),
            ("selector template", Required),
            ("selector", Labels),
            ("", Also(selects_template_by_labels)),
            ("", Also(keeps_running)),
        ],
        "apps.v1.DeploymentStrategy" | "apps.v1.StatefulSetUpdateStrategy" => {
            &[("rollingUpdate", OnlyIf("type", "RollingUpdate")), ("", Also(surge_or_gap))]
        }
        "apps.v1.DaemonSetUpdateStrategy" => &[("", Also(surge_xor_gap))],
        "apps.v1.RollingUpdateDeployment" => &[
            ("maxUnavailable maxSurge", NOT_NEGATIVE),
            ("maxUnavailable maxSurge", Is(&PERCENTAGE)),
            ("maxUnavailable", Is(&SHARE)),
        ],
        "apps.v1.RollingUpdateDaemonSet" => {
            &[("maxUnavailable maxSurge", NOT_NEGATIVE), ("maxUnavailable maxSurge", Is(&SHARE))]
        }
        "apps.v1.RollingUpdateStatefulSetStrategy" => &[("partition", NOT_NEGATIVE)],
        "apps.v1.StatefulSetOrdinals" => &[("start", NOT_NEGATIVE)],
        "apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy" => {
            &[("whenDeleted whenScaled", OneOf(&["Retain", "Delete"]))]
        }
        "autoscaling.v1.HorizontalPodAutoscalerSpec" | "autoscaling.v2.HorizontalPodAutoscalerSpec" => {
            &[("maxReplicas targetCPUUtilizationPercentage", POSITIVE), ("", Also(replica_range))]
        }
        "autoscaling.v2.MetricSpec" => {
            &[("type", OneOf(&["Resource", "ContainerResource", "Pods", "Object", "External"])), ("", Also(metric))]
        }
        "autoscaling.v2.MetricIdentifier" => &[("name", Is(&PATH_SEGMENT))],
        "autoscaling.v2.MetricTarget" => &[
            ("type", OneOf(&["Utilization", "Value", "AverageValue"])),
            ("averageUtilization", POSITIVE),
            ("", Also(target_amounts)),
        ],
        "autoscaling.v2.ContainerResourceMetricSource" => {
            &[("name", Is(&RESOURCE_NAME)), ("container", Is(&DNS_LABEL))]
        }
        "autoscaling.v2.HPAScalingRules" => {
            &[("selectPolicy", OneOf(&["Max", "Min", "Disabled"])), ("stabilizationWindowSeconds", Between(0, 3600))]
        }
        "autoscaling.v2.HPAScalingPolicy" => {
            &[("type", OneOf(&["Pods", "Percent"])), ("value", POSITIVE), ("periodSeconds", Between(1, 1800))]
        }
        "autoscaling.v1.CrossVersionObjectReference" | "autoscaling.v2.CrossVersionObjectReference" => {
            &[("kind name", Is(&PATH_SEGMENT))]
        }
        "autoscaling.v1.ScaleSpec" => &[("replicas", NOT_NEGATIVE)],
        "policy.v1.PodDisruptionBudgetSpec" => &[
            ("minAvailable maxUnavailable", NOT_NEGATIVE),
            ("minAvailable maxUnavailable", Is(&SHARE)),
            ("", Also(disruption_budget)),
        ],
        _ => &[],
    }
}

pub const SHARE: Syntax = Syntax {
    accepts: |text| percentage(text).is_some_and(|share| share <= 100),
    description: "an integer, or a percentage up to `100%`",
};

/// Checks the rules of a Pod template that depend on its controller.
pub fn check_template(kind: &str, object: &Value, errors: &mut FieldErrors) {
    let holder = match kind {
        "PodTemplate" => object,
        "batch.v1.CronJob" => object.part("spec").part("jobTemplate").part("spec"),
        "ReplicationController" | "batch.v1.Job" => object.part("spec"),
        _ if kind.starts_with("apps.") => object.part("spec"),
        _ => return,
    };
    let spec = holder.part("template").part("spec");
    check_mounts(spec, holder.items("volumeClaimTemplates"), errors);
    // A StatefulSet overwrites `hostname` and `subdomain` in its Pods, so the server does not check the template's.
    if kind != "apps.v1.StatefulSet" {
        check_host_name(spec, errors);
    }
}

/// The name of a claim template becomes that of a volume.
fn claim_names(spec: &Value, errors: &mut FieldErrors) {
    for claim in spec.items("volumeClaimTemplates") {
        errors.when(!claim.part("metadata").has("name"), claim, "metadata", "needs a `name`");
        DNS_LABEL.check(claim.part("metadata").part("name"), errors);
    }
}

fn selects_template(spec: &Value, errors: &mut FieldErrors) {
    let selector = spec.part("selector");
    errors.when(selector.as_object().is_some_and(|it| it.is_empty()), spec, "selector", "may not be empty");
    matches_template(spec, selector, errors);
}

fn selects_template_by_labels(spec: &Value, errors: &mut FieldErrors) {
    matches_template(spec, &json!({"matchLabels": spec.part("selector")}), errors);
}

pub fn matches_template(spec: &Value, selector: &Value, errors: &mut FieldErrors) {
    let metadata = spec.part("template").part("metadata");
    let mismatch =
        Selector::parse(selector).ok().and_then(|it| it.explain_mismatch(metadata.part("labels").as_object()));
    if let Some(mismatch) = mismatch {
        errors.field(metadata, "labels", &format!("must match the selector, which {mismatch}"));
    }
}

fn keeps_running(spec: &Value, errors: &mut FieldErrors) {
    let pod = spec.part("template").part("spec");
    if matches!(pod.text("restartPolicy"), "Never" | "OnFailure") {
        must(pod.part("restartPolicy"), "be `Always` in this kind", errors);
    }
    errors.when(pod.has("activeDeadlineSeconds"), pod, "activeDeadlineSeconds", "may not be set in this kind");
    if spec.int("progressDeadlineSeconds").is_some_and(|deadline| deadline <= spec.int("minReadySeconds").unwrap_or(0))
    {
        must(spec.part("progressDeadlineSeconds"), "be more than `minReadySeconds`", errors);
    }
}

pub fn is_zero(amount: &Value) -> bool {
    amount.as_i64().or_else(|| percentage(amount.as_str()?)) == Some(0)
}

fn surge_or_gap(strategy: &Value, errors: &mut FieldErrors) {
    let update = strategy.part("rollingUpdate");
    let is_stuck = is_zero(update.part("maxUnavailable")) && is_zero(update.part("maxSurge"));
    errors.when(is_stuck, update, "maxUnavailable", "may not be 0 when `maxSurge` is 0");
}

fn surge_xor_gap(strategy: &Value, errors: &mut FieldErrors) {
    if strategy.text("type") == "RollingUpdate" {
        surge_or_gap(strategy, errors);
        let update = strategy.part("rollingUpdate");
        let is_both = !is_zero(update.part("maxUnavailable")) && !is_zero(update.part("maxSurge"));
        errors.when(is_both, update, "maxSurge", "must be 0 unless `maxUnavailable` is, which defaults to 1");
    }
}

fn replica_range(spec: &Value, errors: &mut FieldErrors) {
    if spec.int("maxReplicas") < spec.int("minReplicas") {
        must(spec.part("maxReplicas"), "be at least `minReplicas`", errors);
    }
}

fn metric(metric: &Value, errors: &mut FieldErrors) {
    let sources = ["resource", "containerResource", "pods", "object", "external"];
    for source in sources.into_iter().filter(|source| source.eq_ignore_ascii_case(metric.text("type"))) {
        errors.when(!metric.has(source), metric, source, "is required for this `type`");
    }
    check_choice(metric, &sources, errors);
    for source in sources {
        let target = metric.part(source).part("target");
        let amounts: &[&str] = match source {
            "pods" => &["averageValue"],
            "object" if target.has("value") => continue,
            "object" | "external" => &["value", "averageValue"],
            _ => &["averageUtilization", "averageValue"],
        };
        check_choice(target, amounts, errors);
    }
}

fn target_amounts(target: &Value, errors: &mut FieldErrors) {
    for amount in [target.part("value"), target.part("averageValue")] {
        if quantity(amount).is_some_and(|amount| amount.sign() <= 0) {
            must(amount, "be more than 0", errors);
        }
    }
}

/// An update may keep a target that lacks its group.
pub fn check_new_autoscaler(autoscaler: &Value, errors: &mut FieldErrors) {
    let target = autoscaler.part("spec").part("scaleTargetRef");
    let has_group = !split_api_version(target.text("apiVersion")).0.is_empty();
    let is_sound = has_group || target.text("kind") == "ReplicationController";
    errors.when(!is_sound, target, "apiVersion", "must have a group, as `apps/v1` does");
}

fn disruption_budget(spec: &Value, errors: &mut FieldErrors) {
    let is_both = spec.has("minAvailable") && spec.has("maxUnavailable");
    errors.when(is_both, spec, "maxUnavailable", "may not be set together with `minAvailable`");
}
