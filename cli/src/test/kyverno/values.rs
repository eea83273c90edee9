//! A Kyverno test's pinned variables, namespaces and subresources. The fields follow
//! `cmd/cli/kubectl-kyverno/apis/v1alpha1/values_spec.go` of Kyverno 1.19.0.

use mutalab_engine::scenario::{Mocks, Operation, Request};
use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use serde_json::{Map, Value, json};

use super::manifest::Expected;
use crate::{BrokenTest, Fallible};

pub struct Values(pub Value);

impl Values {
    pub fn namespaces(&self) -> Vec<Value> {
        let whole = self.0.list_at(&["namespaces"]).iter().map(|namespace| namespace.get("metadata").cloned());
        let labelled = self.0.list_at(&["namespaceSelector"]).iter();
        let labelled = labelled.map(|it| Some(json!({"name": it.get("name"), "labels": it.get("labels")})));
        let mut namespaces: Vec<Value> = Vec::new();
        for metadata in whole.chain(labelled).flatten() {
            if namespaces.iter().all(|known| known.name() != metadata.str_at(&["name"])) {
                namespaces.push(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}));
            }
        }
        namespaces
    }

    /// Writes the values for one result and resource into its Scenario's parts. Returns the old
    /// object, if they describe one.
    pub fn apply(
        &self,
        expected: &Expected,
        resource: &mut Value,
        request: &mut Request,
        mocks: &mut Mocks,
    ) -> Fallible<Option<Value>> {
        let mut old_object = None;
        for (name, value) in self.variables(expected, resource.name())? {
            if name == "request.operation" {
                request.operation = value.as_str().and_then(Operation::parse).unwrap_or_default();
            } else if let Some(path) = name.strip_prefix("request.object.") {
                set(resource, &segments(path), value);
            } else if let Some(path) = name.strip_prefix("request.oldObject.") {
                set(old_object.get_or_insert_with(|| resource.clone()), &segments(path), value);
            } else {
                mocks.variables.insert(name, value);
            }
        }
        request.operation = expected.operation.unwrap_or(request.operation);
        let mut subresources = self.0.list_at(&["subresources"]).iter().filter_map(|it| it.get("subresource"));
        if let Some(subresource) = subresources.find(|it| it.kind() == resource.kind()) {
            subresource.str_at(&["name"]).rsplit('/').next().unwrap_or_default().clone_into(&mut request.sub_resource);
        }
        Ok(old_object)
    }

    /// Later values win, in this order: the global ones, the resource's, other rules', and the rule's own.
    fn variables(&self, expected: &Expected, resource: &str) -> Fallible<Map<String, Value>> {
        let name = |entry: &'_ Value| entry.str_at(&["name"]).to_owned();
        let policies = || self.0.list_at(&["policies"]).iter().filter(|policy| name(policy) == expected.policy_name());
        let resources = policies().flat_map(|policy| policy.list_at(&["resources"])).filter(|it| name(it) == resource);
        let mut rules: Vec<&Value> = policies().flat_map(|policy| policy.list_at(&["rules"])).collect();
        rules.sort_by_key(|rule| expected.is_rule(&name(rule)));
        if rules.iter().any(|rule| expected.is_rule(&name(rule)) && rule.get("foreachValues").is_some()) {
            return Err(BrokenTest::ForeachValues.into());
        }
        let maps = std::iter::once(self.0.get("globalValues")).chain(resources.chain(rules).map(|it| it.get("values")));
        Ok(maps
            .flatten()
            .filter_map(Value::as_object)
            .flatten()
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect())
    }
}

/// Splits a path at its dots, except between double quotes.
fn segments(path: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |c| {
        is_quoted ^= c == '"';
        c == '.' && !is_quoted
    };
    path.split(is_separator).take(mutalab_engine::limits::NESTING).map(|segment| segment.trim_matches('"')).collect()
}

fn set(object: &mut Value, path: &[&str], value: Value) {
    match (path.split_first(), &mut *object) {
        (None, _) => *object = value,
        (Some((key, rest)), Value::Object(map)) => set(map.entry(*key).or_insert(Value::Null), rest, value),
        (Some(_), _) => {
            *object = json!({});
            set(object, path, value);
        }
    }
}
