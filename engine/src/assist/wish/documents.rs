//! Puts mutations in a policy of each dialect, which matches only the edited object's kind.

use mutalab_kube::KindInfo;
use mutalab_model::scenario::Operation;
use mutalab_yaml::to_yaml;
use serde_json::{Value, json};

use super::{cel, changes::Change, mutators::mutator};

/// What the new policy is called, and what it matches.
pub struct Subject<'a> {
    pub name: String,
    pub kind: &'a KindInfo,
    pub operation: Operation,
}

impl Subject<'_> {
    /// A ClusterPolicy whose rules have these fields.
    pub fn classic(&self, rules: Vec<Value>) -> String {
        let resources = json!({"kinds": [self.kind.kind], "operations": [self.operation]});
        let rule = |(fields, number): (Value, usize)| {
            let name = if number == 1 { "edit".to_owned() } else { format!("edit-{number}") };
            joined(json!({"name": name, "match": {"any": [{"resources": resources}]}}), fields)
        };
        let autogen = self.for_pods(json!({"annotations": {"pod-policies.kyverno.io/autogen-controllers": "none"}}));
        let spec = json!({"rules": Value::from_iter(rules.into_iter().zip(1..).map(rule))});
        document("kyverno.io/v1", "ClusterPolicy", joined(json!({"name": self.name}), autogen), spec)
    }

    pub fn mutating_policy(&self, changes: &[Change]) -> Option<String> {
        let autogen = self.for_pods(json!({"autogen": {"podControllers": {"controllers": []}}}));
        let spec = joined(autogen, self.cel_spec(changes)?);
        Some(document("policies.kyverno.io/v1", "MutatingPolicy", json!({"name": self.name}), spec))
    }

    pub fn admission_policy(&self, changes: &[Change]) -> Option<String> {
        let native = |kind, spec| document("admissionregistration.k8s.io/v1", kind, json!({"name": self.name}), spec);
        let spec = joined(json!({"reinvocationPolicy": "Never"}), self.cel_spec(changes)?);
        let binding = native("MutatingAdmissionPolicyBinding", json!({"policyName": self.name}));
        Some(format!("{}---\n{binding}", native("MutatingAdmissionPolicy", spec)))
    }

    /// A mutator for each change.
    pub fn mutators(&self, changes: &[Change]) -> Option<String> {
        let KindInfo { group, version, kind, .. } = self.kind;
        let write = |(change, number): (&Change, usize)| {
            let (mutator, location, parameters) = mutator(change)?;
            let scope = if mutator == "AssignMetadata" {
                json!({"match": {"kinds": [{"apiGroups": [group], "kinds": [kind]}]}})
            } else {
                json!({"applyTo": [{"groups": [group], "versions": [version], "kinds": [kind], "operations": [self.operation]}]})
            };
            let spec = joined(scope, json!({"location": location, "parameters": parameters}));
            let metadata = json!({"name": format!("{}-{number}", self.name)});
            Some(document("mutations.gatekeeper.sh/v1", mutator, metadata, spec))
        };
        Some(changes.iter().zip(1..).map(write).collect::<Option<Vec<_>>>()?.join("---\n"))
    }

    fn cel_spec(&self, changes: &[Change]) -> Option<Value> {
        let KindInfo { group, version, plural, .. } = self.kind;
        let rule = json!({"apiGroups": [group], "apiVersions": [version], "operations": [self.operation], "resources": [plural]});
        let mutation =
            |change| Some(json!({"patchType": "JSONPatch", "jsonPatch": {"expression": cel::expression(change)?}}));
        let mutations: Value = changes.iter().map(mutation).collect::<Option<_>>()?;
        Some(json!({"matchConstraints": {"resourceRules": [rule]}, "mutations": mutations}))
    }

    /// Autogen is turned off, since its copies for Pod controllers would not be tried.
    fn for_pods(&self, fields: Value) -> Value {
        if self.kind.plural == "pods" { fields } else { json!({}) }
    }
}

fn document(api_version: &str, kind: &str, metadata: Value, spec: Value) -> String {
    to_yaml(&json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}))
}

fn joined(mut map: Value, more: Value) -> Value {
    if let (Some(map), Value::Object(more)) = (map.as_object_mut(), more) {
        map.extend(more);
    }
    map
}
