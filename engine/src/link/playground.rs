//! Converts a link of the Kyverno Playground to a Scenario. The Playground runs the engine alone, while the Scenario is
//! for a stock cluster, with only what the link itself says of its installation.

use mutalab_inputs::read_manifests;
use mutalab_kube::{
    Manifest,
    profile::{Kubernetes, Kyverno},
};
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Input},
    scenario::{Scenario, Section},
    sort::SharedSort,
};
use mutalab_yaml as yaml;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{LinkError, lz_string};

const FIELDS: [&str; 9] = [
    "policy",
    "resource",
    "oldResource",
    "customResourceDefinitions",
    "clusterResources",
    "exceptions",
    "vapBindings",
    "context",
    "config",
];
const CONTEXT_KEYS: [&str; 5] = ["kubernetes", "context", "variables", "imageData", "flags"];
const REQUEST_KEYS: [&str; 7] =
    ["username", "groups", "roles", "clusterRoles", "namespaceLabels", "operation", "dryRun"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    pub scenario: Scenario,
    /// A sentence for each thing that could not be carried over.
    pub left_out: Vec<String>,
}

/// Converts the data that [`super::Content::Playground`] holds.
pub fn from_playground(content: &str) -> Result<Imported, LinkError> {
    let shared: Value = serde_json::from_str(&lz_string::decompress(content)?).map_err(|_| LinkError::Damaged)?;
    if FIELDS.iter().all(|field| shared.get(field).is_none()) {
        return Err(LinkError::Damaged);
    }
    let text = |field| shared.str_at(&[field]);
    let mut left_out = unknown_keys(&shared, &FIELDS, "the link");
    let mut document = |field| {
        yaml::load_value_as(yaml::Reader::Mutalab, text(field)).unwrap_or_else(|error| {
            left_out.push(format!("The `{field}` pane is left out, since it cannot be read: {error}."));
            Value::Null
        })
    };
    let (context, config) = (document("context"), document("config"));
    let mut sender = context.get("context").cloned().unwrap_or_default();
    left_out.extend(unknown_keys(&context, &CONTEXT_KEYS, "the context"));
    left_out.extend(unknown_keys(&sender, &REQUEST_KEYS, "the context"));
    let uses_exceptions =
        !text("exceptions").trim().is_empty() && context.at(&["flags", "exceptions", "enabled"]) != Some(&false.into());
    let version = known_version(&context, &mut left_out);
    left_out.extend(settings_left_out(&context, uses_exceptions));
    if context.is_null() && !text("oldResource").trim().is_empty() {
        left_out.push("The link names no operation; UPDATE is assumed, since it has an old resource.".to_owned());
        sender = json!({"operation": "UPDATE"});
    }

    let cluster = joined(&[text("customResourceDefinitions"), text("clusterResources")]);
    let namespaces = labelled_namespaces(&sender, text("resource"), &cluster, &mut left_out);
    let scenario = Scenario {
        policies: joined(&[text("policy"), text("vapBindings"), text("exceptions")]),
        resources: text("resource").to_owned(),
        old_object: text("oldResource").to_owned(),
        cluster: joined(&[&cluster, &namespaces, &kyverno_config(&config)]),
        request: section(request(&sender)),
        mocks: section(json!({"variables": context.get("variables"), "images": context.get("imageData")})),
        setup: section(json!({"kubernetes": version, "kyverno": uses_exceptions.then(|| json!({"exceptions": true}))})),
        ..Scenario::default()
    };
    Ok(Imported { scenario, left_out })
}

fn request(sender: &Value) -> Value {
    json!({
        "operation": sender.get("operation").filter(|operation| *operation != "CREATE"),
        "dryRun": sender.get("dryRun"),
        "userInfo": set_entries(json!({"username": sender.get("username"), "groups": sender.get("groups")})),
        "roles": sender.get("roles"),
        "clusterRoles": sender.get("clusterRoles"),
    })
}

/// The section is made as text, so that a value of the wrong type gets its error in the editor.
fn section<T: Default>(fields: Value) -> Section<T> {
    let fields = set_entries(fields);
    if fields.is_empty() { Section::default() } else { Section::Text(yaml::to_yaml(&fields.into())) }
}

/// The Playground gives its `namespaceLabels` to whichever namespace a resource is in.
fn labelled_namespaces(sender: &Value, resources: &str, cluster: &str, left_out: &mut Vec<String>) -> String {
    let Some(labels) = sender.get("namespaceLabels").filter(|labels| is_set(labels)) else { return String::new() };
    let read = |text| read_manifests(text, &mut Diagnostics::new(Input::Cluster));
    let (resources, cluster) = (read(resources), read(cluster));
    let mut names: Vec<&str> = resources.iter().map(|resource| resource.value.namespace()).collect();
    names.iter_mut().filter(|name| name.is_empty()).for_each(|name| *name = "default");
    names.shared_sort();
    names.dedup();

    let mut namespaces = Vec::new();
    for name in names {
        match cluster.iter().find(|object| object.value.is_namespace() && object.value.name() == name) {
            Some(known) if known.value.labels() == labels.as_object() => {}
            Some(_) => left_out.push(format!(
                "`namespaceLabels` is left out for `{name}`, since that Namespace is among the cluster objects."
            )),
            None => namespaces.push(yaml::to_yaml(
                &json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}),
            )),
        }
    }
    namespaces.join("---\n")
}

/// The version of Kubernetes that the link asks for, if Mutalab has it.
fn known_version(context: &Value, left_out: &mut Vec<String>) -> Option<String> {
    let version = context.at(&["kubernetes", "version"]).filter(|version| is_set(version))?;
    let version = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
    if version.parse::<Kubernetes>().is_err() {
        left_out.push(format!("The link asks for Kubernetes `{version}`; Mutalab follows {}.", Kubernetes::NEWEST));
        return None;
    }
    Some(version)
}

fn settings_left_out(context: &Value, uses_exceptions: bool) -> Vec<String> {
    let mut left_out = Vec::new();
    for (name, flag) in entries(context.get("flags")) {
        let matters = match name.as_str() {
            "exceptions" => uses_exceptions && !flag.str_at(&["namespace"]).is_empty(),
            _ => entries(Some(flag)).any(|(_, value)| is_set(value)),
        };
        left_out.extend(matters.then(|| format!("The Kyverno flag `{name}` is left out.")));
    }
    left_out
}

/// Writes the link's configuration as the ConfigMap that Kyverno reads. A configuration that sets nothing gives no
/// ConfigMap, so the chart's own stays in place.
fn kyverno_config(config: &Value) -> String {
    let is_default = |key: &str, value: &Value| key == "defaultRegistry" && value == "docker.io";
    if entries(config.get("data")).all(|(key, value)| !is_set(value) || is_default(key, value)) {
        return String::new();
    }
    let metadata = json!({"name": Kyverno::HOME, "namespace": Kyverno::HOME});
    yaml::to_yaml(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": config.get("data")}))
}

fn unknown_keys(map: &Value, known: &[&str], place: &str) -> Vec<String> {
    let unknown = entries(Some(map)).filter(|(key, value)| !known.contains(&key.as_str()) && is_set(value));
    unknown.map(|(key, _)| format!("`{key}` in {place} is left out.")).collect()
}

fn entries(map: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    map.and_then(Value::as_object).into_iter().flatten()
}

fn set_entries(map: Value) -> Map<String, Value> {
    entries(Some(&map)).filter(|(_, value)| is_set(value)).map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The Playground's templates spell out every setting, with an empty value.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(map) => !map.is_empty(),
        _ => true,
    }
}

fn joined(texts: &[&str]) -> String {
    let mut whole = String::new();
    for text in texts.iter().filter(|text| !text.trim().is_empty()) {
        if !whole.is_empty() {
            whole.push_str(if whole.ends_with('\n') { "---\n" } else { "\n---\n" });
        }
        whole.push_str(text);
    }
    whole
}
