//! Follows `openapi/kubernetesapi/v1_21_2` of kyaml 0.21.1.
//!
//! These tables say which lists kustomize merges, and by which keys. Kustomize knows only the kinds of Kubernetes 1.21.

use serde_json::Value;

#[derive(Clone, Copy)]
pub enum MergeRule {
    Map(Fields),
    /// A list of maps, told apart by one key or two.
    Keyed(&'static [&'static str], Fields),
    /// A list of scalars, each kept once.
    Set,
}

impl MergeRule {
    pub fn of_field(self, key: &str) -> Option<Self> {
        let Map(fields) = self else { return None };
        fields.iter().find(|(name, _)| *name == key).map(|(_, rule)| *rule)
    }
}

/// The fields of a map that lead to a merged list. Other fields are left out.
pub type Fields = &'static [(&'static str, MergeRule)];

use MergeRule::{Keyed, Map, Set};
use mutalab_kube::split_api_version;
use mutalab_model::json::Lookup;

const BY_NAME: MergeRule = Keyed(&["name"], &[]);
const BY_TYPE: MergeRule = Keyed(&["type"], &[]);
const BY_IP: MergeRule = Keyed(&["ip"], &[]);
const METADATA: (&str, MergeRule) =
    ("metadata", Map(&[("finalizers", Set), ("ownerReferences", Keyed(&["uid"], &[]))]));
const STATUS: (&str, MergeRule) = ("status", Map(&[("conditions", BY_TYPE)]));
const ENV: (&str, MergeRule) = ("env", BY_NAME);
const MOUNTS: (&str, MergeRule) = ("volumeMounts", Keyed(&["mountPath"], &[]));
const DEVICES: (&str, MergeRule) = ("volumeDevices", Keyed(&["devicePath"], &[]));
const CONTAINERS: MergeRule =
    Keyed(&["name"], &[ENV, MOUNTS, DEVICES, ("ports", Keyed(&["containerPort", "protocol"], &[]))]);
const POD_SPEC: MergeRule = Map(&[
    ("containers", CONTAINERS),
    ("initContainers", CONTAINERS),
    ("ephemeralContainers", Keyed(&["name"], &[ENV, MOUNTS, DEVICES])),
    ("hostAliases", BY_IP),
    ("imagePullSecrets", BY_NAME),
    ("topologySpreadConstraints", Keyed(&["topologyKey", "whenUnsatisfiable"], &[])),
    ("volumes", Keyed(&["name"], &[("ephemeral", Map(&[("volumeClaimTemplate", Map(&[METADATA]))]))])),
]);
const TEMPLATE: (&str, MergeRule) = ("template", Map(&[METADATA, ("spec", POD_SPEC)]));
const TEMPLATE_SPEC: (&str, MergeRule) = ("spec", Map(&[TEMPLATE]));

/// Each group, with its versions, and the kinds that all of those have.
const KINDS: &[(&str, &str, &str)] = &[
    ("", "v1", "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume"),
    (
        "",
        "v1",
        "PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
    ),
    ("admissionregistration.k8s.io", "v1 v1beta1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration"),
    ("apiextensions.k8s.io", "v1 v1beta1", "CustomResourceDefinition"),
    ("apiregistration.k8s.io", "v1 v1beta1", "APIService"),
    ("apps", "v1", "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet"),
    ("authentication.k8s.io", "v1", "TokenRequest"),
    ("authentication.k8s.io", "v1 v1beta1", "TokenReview"),
    ("authorization.k8s.io", "v1 v1beta1", "LocalSubjectAccessReview SubjectAccessReview"),
    ("authorization.k8s.io", "v1 v1beta1", "SelfSubjectAccessReview SelfSubjectRulesReview"),
    ("autoscaling", "v1", "Scale"),
    ("autoscaling", "v1 v2beta1 v2beta2", "HorizontalPodAutoscaler"),
    ("batch", "v1", "Job"),
    ("batch", "v1 v1beta1", "CronJob"),
    ("certificates.k8s.io", "v1 v1beta1", "CertificateSigningRequest"),
    ("coordination.k8s.io", "v1 v1beta1", "Lease"),
    ("discovery.k8s.io", "v1 v1beta1", "EndpointSlice"),
    ("events.k8s.io", "v1 v1beta1", "Event"),
    ("extensions", "v1beta1", "Ingress"),
    ("flowcontrol.apiserver.k8s.io", "v1beta1", "FlowSchema PriorityLevelConfiguration"),
    ("kustomize.config.k8s.io", "v1beta1", "Kustomization"),
    ("networking.k8s.io", "v1", "NetworkPolicy"),
    ("networking.k8s.io", "v1 v1beta1", "Ingress IngressClass"),
    ("node.k8s.io", "v1 v1beta1", "RuntimeClass"),
    ("policy", "v1 v1beta1", "PodDisruptionBudget"),
    ("policy", "v1beta1", "Eviction PodSecurityPolicy"),
    ("rbac.authorization.k8s.io", "v1 v1beta1", "ClusterRole ClusterRoleBinding Role RoleBinding"),
    ("scheduling.k8s.io", "v1 v1beta1", "PriorityClass"),
    ("storage.k8s.io", "v1 v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment"),
    ("storage.k8s.io", "v1beta1", "CSIStorageCapacity"),
];

/// The merge rules for a map that names a kind that kustomize knows, even if the map stands inside a custom resource.
pub fn of_object(object: &Value) -> Option<Fields> {
    let kind = object.at(&["kind"])?.as_str()?;
    let (group, version) = split_api_version(object.str_at(&["apiVersion"]));
    let lists = |words: &str, word: &str| words.split(' ').any(|known| known == word);
    KINDS.iter().find(|(known, versions, kinds)| *known == group && lists(versions, version) && lists(kinds, kind))?;
    Some(match kind {
        "Pod" => &[METADATA, ("spec", POD_SPEC), ("status", Map(&[("conditions", BY_TYPE), ("podIPs", BY_IP)]))],
        "PodTemplate" => &[METADATA, TEMPLATE],
        "DaemonSet" | "Deployment" | "Job" | "ReplicaSet" | "ReplicationController" | "StatefulSet" => {
            &[METADATA, TEMPLATE_SPEC, STATUS]
        }
        "CronJob" => &[METADATA, ("spec", Map(&[("jobTemplate", Map(&[METADATA, TEMPLATE_SPEC]))]))],
        "Service" => &[METADATA, ("spec", Map(&[("ports", Keyed(&["port", "protocol"], &[]))])), STATUS],
        "ServiceAccount" => &[METADATA, ("secrets", BY_NAME)],
        "APIService" | "Namespace" | "PersistentVolumeClaim" | "PodDisruptionBudget" => &[METADATA, STATUS],
        "Node" => &[
            METADATA,
            ("spec", Map(&[("podCIDRs", Set)])),
            ("status", Map(&[("conditions", BY_TYPE), ("addresses", BY_TYPE)])),
        ],
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => &[METADATA, ("webhooks", BY_NAME)],
        "ComponentStatus" => &[METADATA, ("conditions", BY_TYPE)],
        "CSINode" => &[METADATA, ("spec", Map(&[("drivers", BY_NAME)]))],
        "Kustomization" => &[("configMapGenerator", BY_NAME), ("secretGenerator", BY_NAME)],
        _ => &[METADATA],
    })
}
