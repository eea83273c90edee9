//! Follows `pkg/apis/*/v*/defaults.go` of Kubernetes 1.34 to 1.37.
//!
//! Applies the defaults of built-in types that OpenAPI does not publish. A struct gets its own defaults after its
//! fields have got theirs.

mod other;
mod pod;
mod workload;

pub use pod::apply_after_admission;
use serde_json::Value;

use super::fields::{ReadFields, WriteFields, literal};
use crate::{image::default_pull_policy, profile::Feature, schema::Schema};

/// Pairs of a field and its default value in JSON.
type Constants = &'static [(&'static str, &'static str)];

pub fn apply(schema: Schema<'_>, value: &mut Value) {
    let struct_name = schema.name();
    fill_all(value, constants(struct_name));
    pod::apply(schema, value);
    workload::apply(struct_name, value);
    other::apply(struct_name, value);
    if let Some((feature, path, default)) = gated(struct_name, value)
        && schema.kubernetes().has(feature)
    {
        value.fill(path, default);
    }
}

/// The default that a struct gets only where a feature is on, with its path.
fn gated(struct_name: &str, value: &Value) -> Option<(Feature, &'static [&'static str], Value)> {
    Some(match struct_name {
        "ImageVolumeSource" => {
            (Feature::ImageVolume, &["pullPolicy"], default_pull_policy(value.text("reference")).into())
        }
        "apps.v1.StatefulSetUpdateStrategy" if value.text("type") == "RollingUpdate" && value.has("rollingUpdate") => {
            (Feature::MaxUnavailableStatefulSet, &["rollingUpdate", "maxUnavailable"], 1.into())
        }
        "storage.v1.CSIDriverSpec" => (Feature::VolumeLimitScaling, &["preventPodSchedulingIfMissing"], false.into()),
        _ => return None,
    })
}

fn fill_all(value: &mut Value, constants: Constants) {
    for (key, json) in constants {
        if !value.has(key) {
            value.set(&[key], literal(json));
        }
    }
}

const WEBHOOK: Constants = &[
    ("failurePolicy", r#""Fail""#),
    ("matchPolicy", r#""Equivalent""#),
    ("namespaceSelector", "{}"),
    ("objectSelector", "{}"),
    ("timeoutSeconds", "10"),
];

/// The defaults that depend on nothing else.
fn constants(struct_name: &str) -> Constants {
    match struct_name {
        "PodSpec" => &[
            ("restartPolicy", r#""Always""#),
            ("terminationGracePeriodSeconds", "30"),
            ("dnsPolicy", r#""ClusterFirst""#),
            ("securityContext", "{}"),
            ("schedulerName", r#""default-scheduler""#),
        ],
        "Container" | "EphemeralContainer" => {
            &[("terminationMessagePath", r#""/dev/termination-log""#), ("terminationMessagePolicy", r#""File""#)]
        }
        "Probe" => {
            &[("timeoutSeconds", "1"), ("periodSeconds", "10"), ("successThreshold", "1"), ("failureThreshold", "3")]
        }
        "HTTPGetAction" => &[("path", r#""/""#), ("scheme", r#""HTTP""#)],
        "ObjectFieldSelector" => &[("apiVersion", r#""v1""#)],
        "SecretVolumeSource" | "ConfigMapVolumeSource" | "DownwardAPIVolumeSource" | "ProjectedVolumeSource" => {
            &[("defaultMode", "420")]
        }
        "ServiceAccountTokenProjection" => &[("expirationSeconds", "3600")],
        "HostPathVolumeSource" => &[("type", r#""""#)],
        "Secret" => &[("type", r#""Opaque""#)],
        "ServiceSpec" => &[("type", r#""ClusterIP""#), ("sessionAffinity", r#""None""#)],
        "EndpointPort" | "networking.v1.NetworkPolicyPort" => &[("protocol", r#""TCP""#)],
        "discovery.v1.EndpointPort" => &[("name", r#""""#), ("protocol", r#""TCP""#)],
        "NamespaceStatus" => &[("phase", r#""Active""#)],
        "PersistentVolumeSpec" => {
            &[("persistentVolumeReclaimPolicy", r#""Retain""#), ("volumeMode", r#""Filesystem""#)]
        }
        "PersistentVolumeClaimSpec" => &[("volumeMode", r#""Filesystem""#)],
        "PersistentVolumeStatus" | "PersistentVolumeClaimStatus" => &[("phase", r#""Pending""#)],
        "apps.v1.DeploymentSpec" => {
            &[("replicas", "1"), ("revisionHistoryLimit", "10"), ("progressDeadlineSeconds", "600")]
        }
        "apps.v1.DeploymentStrategy" | "apps.v1.DaemonSetUpdateStrategy" => &[("type", r#""RollingUpdate""#)],
        "apps.v1.DaemonSetSpec" => &[("revisionHistoryLimit", "10")],
        "apps.v1.ReplicaSetSpec" => &[("replicas", "1")],
        "apps.v1.StatefulSetSpec" => {
            &[("replicas", "1"), ("podManagementPolicy", r#""OrderedReady""#), ("revisionHistoryLimit", "10")]
        }
        "batch.v1.CronJobSpec" => &[
            ("concurrencyPolicy", r#""Allow""#),
            ("suspend", "false"),
            ("successfulJobsHistoryLimit", "3"),
            ("failedJobsHistoryLimit", "1"),
        ],
        "autoscaling.v1.HorizontalPodAutoscalerSpec" => &[("minReplicas", "1")],
        "autoscaling.v2.HorizontalPodAutoscalerSpec" => &[
            ("minReplicas", "1"),
            (
                "metrics",
                r#"[{"type": "Resource",
                     "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}}}]"#,
            ),
        ],
        "networking.v1.IngressClassParametersReference" => &[("scope", r#""Cluster""#)],
        "scheduling.v1.PriorityClass" => &[("preemptionPolicy", r#""PreemptLowerPriority""#)],
        "storage.v1.StorageClass" => &[("reclaimPolicy", r#""Delete""#), ("volumeBindingMode", r#""Immediate""#)],
        "storage.v1.CSIDriverSpec" => &[
            ("attachRequired", "true"),
            ("podInfoOnMount", "false"),
            ("volumeLifecycleModes", r#"["Persistent"]"#),
            ("storageCapacity", "false"),
            ("fsGroupPolicy", r#""ReadWriteOnceWithFSType""#),
            ("requiresRepublish", "false"),
            ("seLinuxMount", "false"),
        ],
        "admissionregistration.v1.ValidatingWebhook" | "admissionregistration.v1.MutatingWebhook" => WEBHOOK,
        "admissionregistration.v1.RuleWithOperations" | "admissionregistration.v1.NamedRuleWithOperations" => {
            &[("scope", r#""*""#)]
        }
        "admissionregistration.v1.ServiceReference"
        | "apiextensions.v1.ServiceReference"
        | "apiregistration.v1.ServiceReference" => &[("port", "443")],
        "admissionregistration.v1.ValidatingAdmissionPolicySpec" => &[("failurePolicy", r#""Fail""#)],
        "admissionregistration.v1.MatchResources" => {
            &[("matchPolicy", r#""Equivalent""#), ("namespaceSelector", "{}"), ("objectSelector", "{}")]
        }
        "apiextensions.v1.CustomResourceDefinitionSpec" => &[("conversion", r#"{"strategy": "None"}"#)],
        _ => &[],
    }
}

/// Gives a default to a string that Go always prints, where "" therefore means that the field is not set.
fn fill_blank(value: &mut Value, key: &str, text: &str) {
    if value.get(key).is_none_or(|it| it == "") {
        value.set(&[key], text.into());
    }
}
