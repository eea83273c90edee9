//! Writes patches as a ClusterPolicy, or as Gatekeeper's mutators.

use mutalab_kube::KindInfo;
use mutalab_model::scenario::Operation;
use mutalab_yaml::to_yaml;
use serde_json::{Value, json};

use super::patches::IF_NAMED;

/// What the new policy is called, and what it matches.
pub struct Subject<'a> {
    pub name: String,
    pub kind: &'a KindInfo,
    pub operation: Operation,
}

impl Subject<'_> {
    /// A ClusterPolicy with a rule for each `mutate` block.
    pub fn classic(&self, mutations: Vec<Value>) -> String {
        let resources = json!({"kinds": [self.kind.kind], "operations": [self.operation]});
        let rule = |(mutate, number): (Value, usize)| {
            let name = if number == 1 { "edit".to_owned() } else { format!("edit-{number}") };
            json!({"name": name, "match": {"any": [{"resources": resources}]}, "mutate": mutate})
        };
        let spec = json!({"rules": Value::from_iter(mutations.into_iter().zip(1..).map(rule))});
        to_yaml(
            &json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": self.name}, "spec": spec}),
        )
    }

    /// A mutator for each value that is set. Gatekeeper can remove nothing.
    pub fn mutators(&self, patches: &[Value]) -> Option<String> {
        let mut assignments = Vec::new();
        patches.iter().for_each(|patch| collect_assignments(patch, String::new(), None, &mut assignments));
        let mutator = |(Assignment { location, value, needed }, number): (Assignment, usize)| {
            let (KindInfo { group, version, kind, .. }, is_metadata) = (self.kind, location.starts_with("metadata."));
            let apply_to =
                json!([{"groups": [group], "versions": [version], "kinds": [kind], "operations": [self.operation]}]);
            let scope = if is_metadata {
                ("match", json!({"kinds": [{"apiGroups": [group], "kinds": [kind]}]}))
            } else {
                ("applyTo", apply_to)
            };
            let assign = ("assign", json!({"value": Some(value).filter(|value| !value.is_null())?}));
            let tests = needed.map(|path| ("pathTests", json!([{"subPath": path, "condition": "MustExist"}])));
            Some(to_yaml(&json!({
                "apiVersion": "mutations.gatekeeper.sh/v1",
                "kind": if is_metadata { "AssignMetadata" } else { "Assign" },
                "metadata": {"name": format!("{}-{number}", self.name)},
                "spec": {scope.0: scope.1, "location": location, "parameters": Value::from_iter(tests.into_iter().chain([assign]))},
            })))
        };
        Some(assignments.into_iter().zip(1..).map(mutator).collect::<Option<Vec<_>>>()?.join("---\n"))
    }
}

struct Assignment {
    location: String,
    value: Value,
    /// The location of the item that must exist already.
    needed: Option<String>,
}

fn collect_assignments(part: &Value, location: String, needed: Option<&str>, assignments: &mut Vec<Assignment>) {
    let name_of = |item: &Value| item.get("name").or(item.get(IF_NAMED)).and_then(Value::as_str).map(str::to_owned);
    let quoted = |word: &str| {
        if word.chars().all(|c| c.is_ascii_alphabetic()) { word.to_owned() } else { json!(word).to_string() }
    };
    match part {
        Value::Object(map) if !map.is_empty() => {
            let is_item = location.ends_with(']') && map.len() > 1;
            for (key, value) in map.iter().filter(|(key, _)| !is_item || !["name", IF_NAMED].contains(&key.as_str())) {
                let dot = if location.is_empty() { "" } else { "." };
                collect_assignments(value, format!("{location}{dot}{}", quoted(key)), needed, assignments);
            }
        }
        Value::Array(items) if !items.is_empty() && items.iter().all(|item| name_of(item).is_some()) => {
            for item in items {
                let place = format!("{location}[name:{}]", quoted(&name_of(item).unwrap_or_default()));
                let needed = item.get(IF_NAMED).map(|_| place.as_str()).or(needed);
                collect_assignments(item, place.clone(), needed, assignments);
            }
        }
        _ => assignments.push(Assignment { location, value: part.clone(), needed: needed.map(str::to_owned) }),
    }
}
