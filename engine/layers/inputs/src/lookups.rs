//! The kinds that admission reads from the cluster. A resource of such a kind counts for the resources after it.

use mutalab_kube::{Manifest, split_api_version};
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Input},
    scenario::Scenario,
};
use serde_json::Value;

use super::read_manifests;

/// The groups and kinds that the API server's own plugins read.
const OF_PLUGINS: [[&str; 2]; 7] = [
    ["", "LimitRange"],
    ["", "ResourceQuota"],
    ["", "ServiceAccount"],
    ["networking.k8s.io", "IngressClass"],
    ["node.k8s.io", "RuntimeClass"],
    ["scheduling.k8s.io", "PriorityClass"],
    ["storage.k8s.io", "StorageClass"],
];
/// The parts of a policy that may name ConfigMaps without reading one.
const BLIND_PARTS: [&str; 7] =
    ["metadata", "match", "exclude", "matchConstraints", "matchResources", "applyTo", "patchStrategicMerge"];

/// ConfigMaps are among the kinds only if a policy may read one, so that a large dump of them is not held for nothing.
#[derive(Default)]
pub struct Lookups(Vec<[String; 2]>);

impl Lookups {
    pub fn of(scenario: &Scenario) -> Self {
        let mut lookups = Self(OF_PLUGINS.iter().map(|kind| kind.map(str::to_owned)).collect());
        for text in [&scenario.policies, &scenario.compare] {
            if !text.contains("paramKind") && !names_config_map(text) {
                continue;
            }
            for policy in read_manifests(text, &mut Diagnostics::new(Input::Policies)) {
                if let Some(param) = policy.value.at(&["spec", "paramKind"]) {
                    lookups.add(split_api_version(param.api_version()).0, param.kind());
                }
                if reads_config_map(&policy.value) {
                    lookups.add("", "ConfigMap");
                }
            }
        }
        if scenario.cluster.contains("GlobalContextEntry") && names_config_map(&scenario.cluster) {
            lookups.add("", "ConfigMap");
        }
        lookups
    }

    fn add(&mut self, group: &str, kind: &str) {
        let entry = [group, kind].map(str::to_owned);
        if !kind.is_empty() && !self.0.contains(&entry) {
            self.0.push(entry);
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|[_, kind]| kind.as_str())
    }

    /// Namespaces and CRDs are never included, since they count for all resources.
    pub fn include(&self, object: &Value) -> bool {
        let own = object.kind();
        self.0.iter().any(|[group, kind]| kind == own && group == object.group()) && !super::is_groundwork(object)
    }
}

fn names_config_map(text: &str) -> bool {
    ["ConfigMap", "configMap", "configmap"].iter().any(|word| text.contains(word))
}

fn reads_config_map(part: &Value) -> bool {
    match part {
        Value::String(text) => names_config_map(text),
        Value::Array(items) => items.iter().any(reads_config_map),
        Value::Object(map) => map
            .iter()
            .any(|(key, item)| key == "configMap" || (!BLIND_PARTS.contains(&key.as_str()) && reads_config_map(item))),
        _ => false,
    }
}
