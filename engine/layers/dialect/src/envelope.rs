//! The parts that all policy documents have in common, which are all parts but `spec`.

use mutalab_kube::{Cluster, Manifest, schema::names};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::{
    Node,
    shape::{self, STRING_MAP, STRINGS, Shape, optional, required},
};
use serde_json::Value;

/// Each policy engine's API group, with the kinds of policy in that group that Mutalab runs.
pub const POLICY_KINDS: [(&str, &[&str]); 5] = [
    ("kyverno.io", &["ClusterPolicy", "Policy"]),
    (
        "policies.kyverno.io",
        &["MutatingPolicy", "NamespacedMutatingPolicy", "ValidatingPolicy", "NamespacedValidatingPolicy"],
    ),
    (
        "admissionregistration.k8s.io",
        &[
            "MutatingAdmissionPolicy",
            "MutatingAdmissionPolicyBinding",
            "ValidatingAdmissionPolicy",
            "ValidatingAdmissionPolicyBinding",
        ],
    ),
    ("mutations.gatekeeper.sh", &["Assign", "AssignMetadata", "AssignImage", "ModifySet"]),
    ("templates.gatekeeper.sh", &["ConstraintTemplate"]),
];

/// Whether any policy engine has a kind of policy of this name.
pub fn is_policy_kind(kind: &str) -> bool {
    POLICY_KINDS.iter().any(|(_, kinds)| kinds.contains(&kind))
}

/// Kyverno's kinds that play no part in admission, some of which also have a `Namespaced` twin.
const OTHER_KINDS: [&str; 6] = [
    "CleanupPolicy",
    "ClusterCleanupPolicy",
    "GlobalContextEntry",
    "UpdateRequest",
    "GeneratingPolicy",
    "DeletingPolicy",
];

static METADATA: Shape = Shape::Struct(&[
    required("name", &Shape::String),
    optional("namespace", &Shape::String),
    optional("labels", &STRING_MAP),
    optional("annotations", &STRING_MAP),
    optional("finalizers", &STRINGS),
    optional("generateName", &Shape::String),
    optional("ownerReferences", &Shape::Any),
    optional("uid", &Shape::Any),
    optional("resourceVersion", &Shape::Any),
    optional("generation", &Shape::Any),
    optional("creationTimestamp", &Shape::Any),
    optional("deletionTimestamp", &Shape::Any),
    optional("deletionGracePeriodSeconds", &Shape::Any),
    optional("managedFields", &Shape::Any),
    optional("selfLink", &Shape::Any),
]);

pub static ENVELOPE: Shape = Shape::Struct(&[
    required("apiVersion", &Shape::String),
    required("kind", &Shape::String),
    required("metadata", &METADATA),
    optional("spec", &Shape::Map(&Shape::Any)),
    optional("status", &Shape::Any),
]);

/// Reports what the API server refuses before any policy engine looks: a version that is not served,
/// a bad name, and fields that do not fit `spec`. Returns whether the document passed.
pub fn check(document: Node<'_>, versions: &[&str], spec: &Shape, diagnostics: &mut Diagnostics) -> bool {
    let passed = diagnostics.accept(|diagnostics| {
        if let Some(node) = document.get("apiVersion").filter(|_| !versions.contains(&document.value.version())) {
            let (kind, version) = (document.value.kind(), document.value.version());
            diagnostics.invalid(node.span(), format!("{kind} is not served in `{version}`; use {}", shape::either(versions)));
        }
        shape::check(document, &ENVELOPE, diagnostics);
        if let Some(name) = document.at(&["metadata", "name"])
            && name.as_str().is_some_and(|name| !names::is_dns_subdomain(name))
        {
            diagnostics.invalid(name.span(), "a name may hold only lower-case letters, digits, `-` and `.`, and begins and ends with a letter or digit");
        }
        if let Some(node) = document.get("spec").filter(|node| node.value.is_object()) {
            shape::check_named(node, spec, "`spec`", diagnostics);
        }
    });
    passed.is_some()
}

/// Whether an object belongs among the policies. A GlobalContextEntry is data, so it belongs among the cluster objects.
pub fn is_for_policy_engine(object: &Value) -> bool {
    let group = object.group();
    (group.ends_with("kyverno.io") || group.ends_with("gatekeeper.sh") || group == "admissionregistration.k8s.io")
        && object.kind() != "GlobalContextEntry"
}

/// Reports a document among the policies that no dialect runs.
pub fn report_unclaimed(document: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let (group, kind) = (document.value.group(), document.value.kind());
    let span = document.get("kind").unwrap_or(document).span();
    let exists = cluster.kinds.known().any(|known| known.kind == kind && known.group == group)
        || OTHER_KINDS.contains(&kind.strip_prefix("Namespaced").unwrap_or(kind));
    let all_kinds = POLICY_KINDS.iter().flat_map(|(group, kinds)| kinds.iter().map(move |kind| (*group, *kind)));
    let distance = |known: &str| strsim::osa_distance(&known.to_lowercase(), &kind.to_lowercase());
    let is_beside_policies = POLICY_KINDS.iter().any(|(home, _)| *home == group);
    let meant = all_kinds.min_by_key(|(home, known)| (distance(known), *home != group));
    let meant = meant.filter(|(_, known)| !exists && (is_beside_policies || distance(known) <= 2));

    if kind == "MutatingWebhookConfiguration" {
        diagnostics.unsupported(span, format!("{kind} can change an object, and is not simulated"));
    } else if let Some((home, meant)) = meant {
        let api_version = document.value.api_version();
        diagnostics.invalid(span, format!("there is no {kind} in `{api_version}`; did you mean {meant} in `{home}`?"));
    } else if is_for_policy_engine(document.value) {
        diagnostics.out_of_scope(span, format!("{kind} neither mutates nor validates, so it is not run"));
    } else {
        diagnostics.warn(span, format!("{} is not a policy, so it is ignored here", document.value.title()));
    }
}
