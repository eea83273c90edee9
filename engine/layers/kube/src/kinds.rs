//! What discovery would say of each kind: its plural, its scope and its subresources.

use std::sync::LazyLock;

use mutalab_model::json::Lookup;
use serde_json::Value;

use super::{Manifest, join_api_version, profile::Kubernetes, split_api_version};

#[derive(Clone, Debug, PartialEq)]
pub struct KindInfo {
    pub group: String,
    pub version: String,
    pub kind: String,
    pub plural: String,
    pub namespaced: bool,
    pub subresources: Vec<String>,
}

const TABLE: &str = include_str!("../data/kinds.tsv");

/// The built-in kinds of all releases.
static BUILT_IN: LazyLock<Vec<KindInfo>> = LazyLock::new(|| TABLE.lines().filter_map(KindInfo::from_row).collect());

/// The minor version from which each of those kinds is served, where its row ends in one.
static FIRST_MINORS: LazyLock<Vec<Option<u8>>> =
    LazyLock::new(|| TABLE.lines().map(|row| row.rsplit('\t').next()?.parse().ok()).collect());

/// Whether a version serves a built-in kind. A kind that is not built in counts as served.
pub(crate) fn is_served(api_version: &str, kind: &str, version: Kubernetes) -> bool {
    let mut late = BUILT_IN.iter().zip(&*FIRST_MINORS).filter_map(|(info, first)| Some((info, (*first)?)));
    late.all(|(info, first)| info.kind != kind || info.api_version() != api_version || version.is_from(first))
}

/// The cluster-scoped kinds of the policy engines, by group.
const CLUSTER_POLICY_KINDS: [(&str, &[&str]); 7] = [
    ("admissionregistration.k8s.io", &["MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding"]),
    ("kyverno.io", &["ClusterPolicy", "ClusterCleanupPolicy", "GlobalContextEntry"]),
    (
        "policies.kyverno.io",
        &["MutatingPolicy", "ValidatingPolicy", "GeneratingPolicy", "DeletingPolicy", "ImageValidatingPolicy"],
    ),
    ("mutations.gatekeeper.sh", &["Assign", "AssignMetadata", "AssignImage", "ModifySet"]),
    ("externaldata.gatekeeper.sh", &["Provider"]),
    ("expansion.gatekeeper.sh", &["ExpansionTemplate"]),
    ("templates.gatekeeper.sh", &["ConstraintTemplate"]),
];

impl KindInfo {
    /// Whether the kind asks the server about a token or an access, and is never stored.
    pub fn is_review(&self) -> bool {
        matches!(self.group.as_str(), "authentication.k8s.io" | "authorization.k8s.io") && self.kind.ends_with("Review")
    }

    pub fn api_version(&self) -> String {
        join_api_version(&self.group, &self.version)
    }

    fn from_row(row: &str) -> Option<Self> {
        let mut cells = row.split('\t').map(str::to_owned);
        Some(Self {
            group: cells.next()?,
            version: cells.next()?,
            kind: cells.next()?,
            plural: cells.next()?,
            namespaced: cells.next()? == "Namespaced",
            subresources: cells.next()?.split_terminator(',').map(str::to_owned).collect(),
        })
    }

    fn from_crd(crd: &Value) -> impl Iterator<Item = Self> {
        crd.list_at(&["spec", "versions"]).iter().map(|version| Self {
            group: crd.str_at(&["spec", "group"]).to_owned(),
            version: version.str_at(&["name"]).to_owned(),
            kind: crd.str_at(&["spec", "names", "kind"]).to_owned(),
            plural: crd.str_at(&["spec", "names", "plural"]).to_owned(),
            namespaced: crd.str_at(&["spec", "scope"]) != "Cluster",
            subresources: version
                .get("subresources")
                .and_then(Value::as_object)
                .into_iter()
                .flat_map(|map| map.keys().cloned())
                .collect(),
        })
    }

    fn guess(group: &str, version: &str, kind: &str) -> Self {
        let is_cluster_policy = group == "constraints.gatekeeper.sh"
            || CLUSTER_POLICY_KINDS.iter().any(|(owner, kinds)| *owner == group && kinds.contains(&kind));
        Self {
            group: group.to_owned(),
            version: version.to_owned(),
            kind: kind.to_owned(),
            plural: guess_plural(kind),
            namespaced: !is_cluster_policy,
            subresources: Vec::new(),
        }
    }
}

fn guess_plural(kind: &str) -> String {
    let kind = kind.to_lowercase();
    match kind.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| kind.ends_with(end)) => format!("{kind}es"),
        None => format!("{kind}s"),
    }
}

/// The built-in kinds, and those that the cluster's CRDs define.
#[derive(Debug, Default)]
pub struct Kinds {
    custom: Vec<KindInfo>,
}

impl Kinds {
    pub fn new(objects: &[Value]) -> Self {
        let crds = objects.iter().filter(|object| object.kind() == "CustomResourceDefinition");
        Self { custom: crds.flat_map(KindInfo::from_crd).collect() }
    }

    pub fn known(&self) -> impl Iterator<Item = &KindInfo> {
        BUILT_IN.iter().chain(&self.custom)
    }

    /// Describes a kind. An unknown kind is taken to have a regular plural, and to be namespaced unless it is a policy
    /// engine's cluster-scoped kind.
    pub fn describe(&self, api_version: &str, kind: &str) -> KindInfo {
        let (group, version) = split_api_version(api_version);
        match self.known().find(|info| info.kind == kind && info.group == group) {
            Some(info) => KindInfo { version: version.to_owned(), ..info.clone() },
            None => KindInfo::guess(group, version, kind),
        }
    }

    pub fn of(&self, object: &Value) -> KindInfo {
        self.describe(object.api_version(), object.kind())
    }

    /// Settles `metadata.namespace` as the server does: a namespaced object that names none gets `namespace`, and a
    /// cluster-scoped object loses the field. A value that is no string stays, for the checks to find.
    pub fn place(&self, object: &mut Value, namespace: &str) {
        let (namespaced, is_placed) = (self.of(object).namespaced, !object.namespace().is_empty());
        let Some(root) = object.as_object_mut() else { return };
        if namespaced && root.get("metadata").is_none_or(Value::is_null) {
            root.insert("metadata".to_owned(), Value::Object(serde_json::Map::new()));
        }
        let Some(metadata) = root.get_mut("metadata").and_then(Value::as_object_mut) else { return };
        if metadata.get("namespace").is_some_and(|written| !written.is_string() && !written.is_null()) {
            return;
        }
        if !namespaced {
            metadata.shift_remove("namespace");
        } else if !is_placed {
            metadata.shift_remove("namespace");
            let after_name = metadata.keys().position(|key| key == "name").map_or(metadata.len(), |index| index + 1);
            metadata.shift_insert(after_name, "namespace".to_owned(), namespace.into());
        }
    }
}
