//! Writes the policy that turns a result into the object that its user has edited by hand.

use mutalab_gatekeeper as gatekeeper;
use mutalab_kube::KindInfo;
use mutalab_model::{
    json::{self, Lookup},
    report::{Edit, Fix, Input, PatchOperation, ResourceResult},
    scenario::{Operation, Scenario},
};
use mutalab_patch as patch;
use mutalab_yaml::{ValueError, load_value, to_yaml};
use serde_json::{Value, json};

use super::apply_fix;
use crate::{
    Options, Prepared,
    evaluate::SEQUENCES,
    explore,
    migrate::{self, Target},
};

#[derive(Debug, thiserror::Error)]
pub enum WishError {
    #[error(transparent)]
    Unreadable(#[from] ValueError),
    #[error("there is no admitted result to edit")]
    NoResult,
    #[error("nothing was changed")]
    Unchanged,
    #[error("no mutation that Mutalab can write in this dialect gives that object{0}")]
    OutOfReach(String),
}

/// The fix that adds a policy, in the dialect of those that are there, with which the resource at this index comes to
/// `wanted`. Each candidate is run, and only one that gives that object is offered.
pub fn mutation_for(scenario: &Scenario, resource: usize, wanted: &str, options: &Options) -> Result<Fix, WishError> {
    let wanted = load_value(wanted)?;
    let options = &Options { trace: false, checks: false, ..options.clone() };
    let prepared = Prepared::new(scenario, options);
    let request = prepared.requests().get(resource).ok_or(WishError::NoResult)?;
    let present = Some(prepared.admit(request).result).filter(|it| !it.is_refused()).ok_or(WishError::NoResult)?.object;
    if json::same(&present, &wanted) {
        return Err(WishError::Unchanged);
    }
    let name = (1..).map(|number| format!("my-edit-{number}")).find(|name| !scenario.policies.contains(name));
    let subject = Subject { name: name.unwrap_or_default(), kind: &request.resource, operation: request.operation };
    let classics = || {
        let merge = json!({"patchStrategicMerge": merge_patch(&present, &wanted)});
        let operations = json!({"patchesJson6902": to_yaml(&json!(patch::diff(&present, &wanted)))});
        [merge, operations].map(|mutate| to_yaml(&subject.classic(mutate)))
    };
    let rewritten = |to| classics().into_iter().map(|classic| translated(classic, to, scenario)).collect();
    let candidates: Vec<String> = match prepared.report([]).dialects.last().map(String::as_str) {
        Some(name) if name == mutalab_kyverno::classic::DIALECT.name => classics().into(),
        Some(name) if name == gatekeeper::DIALECT.name => subject.mutators(&present, &wanted).into_iter().collect(),
        Some(name) if name == mutalab_kubernetes::DIALECT.name => rewritten(Target::AdmissionPolicy),
        _ => rewritten(Target::MutatingPolicy),
    };
    let mut refusal = String::new();
    for text in candidates {
        let fix = Fix::new("Add the mutation", [Edit::Append { input: Input::Policies, text }]);
        let mended = Prepared::new(&apply_fix(scenario, &fix), options);
        let Some(result) = mended.requests().get(resource).map(|request| mended.admit(request).result) else {
            continue;
        };
        if gives(&result, &wanted) {
            return Ok(fix);
        }
        if result.is_refused() && refusal.is_empty() {
            refusal = format!(". {}", result.verdict.text);
        }
    }
    Err(WishError::OutOfReach(refusal))
}

/// A strategic merge moves the items that it names, which matters only in the lists that run in order.
fn gives(result: &ResourceResult, wanted: &Value) -> bool {
    let is_harmless = |change: &PatchOperation| {
        let list = change.path().as_str().rsplit('/').nth(1).unwrap_or_default();
        matches!(change, PatchOperation::Move(_)) && !(list == "env" || SEQUENCES.contains(&list))
    };
    result.succeeded() && patch::diff(&result.object, wanted).iter().all(is_harmless)
}

/// `migrate` writes CEL that is safe for absent parents. The result is run instead of searched.
fn translated(classic: String, to: Target, scenario: &Scenario) -> String {
    let search = explore::Options { inputs: Some(0), ..explore::Options::default() };
    let classic = Scenario {
        policies: classic,
        cluster: scenario.cluster.clone(),
        setup: scenario.setup.clone(),
        ..Scenario::default()
    };
    migrate::migrate(&classic, &migrate::Options { to: Some(to), search }).yaml
}

/// The strategic merge patch between two values. Items are found by their names, and any other list is replaced.
fn merge_patch(old: &Value, new: &Value) -> Value {
    let name = |item: &Value| item.get("name").cloned();
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let removed = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key, Value::Null));
            let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
            changed
                .map(|(key, new)| (key, old.get(key).map_or_else(|| new.clone(), |old| merge_patch(old, new))))
                .chain(removed)
                .collect()
        }
        (Value::Array(old), Value::Array(new)) if !new.is_empty() && new.iter().all(|item| name(item).is_some()) => {
            let changed = new.iter().filter(|item| !old.contains(item)).map(|item| {
                let part = old
                    .iter()
                    .find(|it| name(it) == name(item))
                    .map_or_else(|| item.clone(), |it| merge_patch(it, item));
                let fields = part.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value.clone()));
                name(item).map(|name| ("name", name)).into_iter().chain(fields).collect::<Value>()
            });
            changed.collect()
        }
        _ => new.clone(),
    }
}

/// What the new policy is called, and what it matches.
struct Subject<'a> {
    name: String,
    kind: &'a KindInfo,
    operation: Operation,
}

impl Subject<'_> {
    fn classic(&self, mutate: Value) -> Value {
        let resources = json!({"kinds": [self.kind.kind], "operations": [self.operation]});
        let rule = json!({"name": "edit", "match": {"any": [{"resources": resources}]}, "mutate": mutate});
        json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": self.name}, "spec": {"rules": [rule]}})
    }

    /// A mutator for each value that is set. Gatekeeper can remove nothing.
    fn mutators(&self, present: &Value, wanted: &Value) -> Option<String> {
        let mut assignments = Vec::new();
        collect_assignments(&merge_patch(present, wanted), String::new(), &mut assignments);
        let mutator = |((location, value), number): ((String, Value), usize)| {
            let (KindInfo { group, version, kind, .. }, is_metadata) = (self.kind, location.starts_with("metadata."));
            let apply_to =
                json!([{"groups": [group], "versions": [version], "kinds": [kind], "operations": [self.operation]}]);
            let scope = if is_metadata {
                ("match", json!({"kinds": [{"apiGroups": [group], "kinds": [kind]}]}))
            } else {
                ("applyTo", apply_to)
            };
            let value = Some(value).filter(|value| !value.is_null())?;
            Some(to_yaml(&json!({
                "apiVersion": "mutations.gatekeeper.sh/v1",
                "kind": if is_metadata { "AssignMetadata" } else { "Assign" },
                "metadata": {"name": format!("{}-{number}", self.name)},
                "spec": {scope.0: scope.1, "location": location, "parameters": {"assign": {"value": value}}},
            })))
        };
        Some(assignments.into_iter().zip(1..).map(mutator).collect::<Option<Vec<_>>>()?.join("---\n"))
    }
}

fn collect_assignments(part: &Value, location: String, assignments: &mut Vec<(String, Value)>) {
    let quoted = |word: &str| {
        if word.chars().all(|c| c.is_ascii_alphabetic()) { word.to_owned() } else { json!(word).to_string() }
    };
    match part {
        Value::Object(map) if !map.is_empty() => {
            let is_item = location.ends_with(']') && map.len() > 1;
            for (key, value) in map.iter().filter(|(key, _)| !is_item || *key != "name") {
                let dot = if location.is_empty() { "" } else { "." };
                collect_assignments(value, format!("{location}{dot}{}", quoted(key)), assignments);
            }
        }
        Value::Array(items) if !items.is_empty() && items.iter().all(|item| item.get("name").is_some()) => {
            for item in items {
                collect_assignments(item, format!("{location}[name:{}]", quoted(item.str_at(&["name"]))), assignments);
            }
        }
        _ => assignments.push((location, part.clone())),
    }
}
