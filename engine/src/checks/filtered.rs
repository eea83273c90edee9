//! `filtered`: a default installation of the policy engine would never be sent this request.

use crate::{
    chain::Chain,
    dialect::{Dialect, gatekeeper, kyverno_cel, kyverno_classic},
    kube::{AdmissionRequest, Cluster, Manifest},
    report::{Finding, FindingCode, Severity},
};

const KYVERNO_NAMESPACES: [&str; 4] = ["kube-system", "kube-public", "kube-node-lease", "kyverno"];
const KYVERNO_KINDS: [&str; 10] = [
    "Event",
    "Node",
    "APIService",
    "TokenReview",
    "SubjectAccessReview",
    "SelfSubjectAccessReview",
    "Binding",
    "ReplicaSet",
    "EphemeralReport",
    "ClusterEphemeralReport",
];
const GATEKEEPER_IGNORE_LABEL: &str = "admission.gatekeeper.sh/ignore";

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest) -> Vec<Finding> {
    let runs = |dialect: &Dialect| chain.dialects.iter().any(|compiled| compiled.dialect.name == dialect.name);
    let kyverno = (runs(&kyverno_classic::DIALECT) || runs(&kyverno_cel::DIALECT)).then(|| by_kyverno(request));
    let gatekeeper = runs(&gatekeeper::DIALECT).then(|| by_gatekeeper(request, chain.cluster));
    let finding = |message| Finding::new(FindingCode::Filtered, Severity::Note, message);
    [kyverno, gatekeeper].into_iter().flatten().flatten().map(finding).collect()
}

fn by_kyverno(request: &AdmissionRequest) -> Option<String> {
    let kind =
        [&request.resource.kind, &request.kind.kind].into_iter().find(|kind| KYVERNO_KINDS.contains(&kind.as_str()));
    let (what, setting) = if KYVERNO_NAMESPACES.contains(&request.namespace.as_str()) {
        (format!("the namespace `{}`", request.namespace), "resourceFilters")
    } else if let Some(kind) = kind {
        (format!("the kind {kind}"), "resourceFilters")
    } else if request.user_info.groups.iter().any(|group| group == "system:nodes") {
        ("requests of the group `system:nodes`".to_owned(), "excludeGroups")
    } else {
        return None;
    };
    Some(format!("a default installation of Kyverno skips {what}; the chart's `config.{setting}` decides that"))
}

fn by_gatekeeper(request: &AdmissionRequest, cluster: &Cluster) -> Option<String> {
    let has_label =
        |namespace: &serde_json::Value| namespace.labels().is_some_and(|it| it.contains_key(GATEKEEPER_IGNORE_LABEL));
    let namespace = if request.object.is_namespace() {
        Some(&request.object)
    } else {
        cluster.get("v1", "Namespace", "", &request.namespace)
    };
    let what = if request.namespace == "gatekeeper-system" {
        "its own namespace".to_owned()
    } else if namespace.is_some_and(has_label) {
        format!("namespaces with the label `{GATEKEEPER_IGNORE_LABEL}`")
    } else if !request.sub_resource.is_empty() {
        "subresources, but for those in its chart's `mutatingWebhookSubResources`".to_owned()
    } else {
        return None;
    };
    Some(format!("a default installation of Gatekeeper skips {what}"))
}
