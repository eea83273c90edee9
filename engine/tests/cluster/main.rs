//! What recorded cases cannot show of the cluster around the policies: verdicts, fixes, the trace and what is hidden.
#![cfg(test)]

mod crd_rules;
mod denials;
mod discovery;
mod expectations;
mod fuel;
mod hidden;
mod installation;
mod metadata;
mod native;
mod places;
mod quotas;
mod rounds;
mod server;
mod storage;
mod stream;
mod surprises;
mod versions;
mod wishes;
mod workloads;

use mutalab_engine::{
    Options, Scenario,
    assist::apply_fix,
    case::Expectation,
    evaluate, evaluate_with,
    report::{Finding, FindingCode, Outcome, ResourceResult, Step, StepKind, Tone, walk_steps},
    scenario::Section,
};
use serde_json::{Value, json};

fn pod() -> Value {
    let spec = json!({"containers": [{"name": "app", "image": "nginx:1.27"}]});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop"}, "spec": spec})
}

fn object(api_version: &str, kind: &str, metadata: Value, fields: Value) -> Value {
    with(json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}), fields)
}

fn with(mut map: Value, fields: Value) -> Value {
    map.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    map
}

/// Defines the kind Widget, whose `spec` has this schema.
fn widget_crd(schema: &Value) -> Value {
    let root = json!({"type": "object", "properties": {"spec": schema}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}});
    let names = json!({"kind": "Widget", "plural": "widgets"});
    let spec = json!({"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]});
    let name = json!({"name": "widgets.example.com"});
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, json!({"spec": spec}))
}

/// A ClusterPolicy with one rule, which is for Pods unless its fields say otherwise.
fn classic(name: &str, rule: Value) -> Value {
    let rule = with(json!({"name": "r", "match": {"any": [{"resources": {"kinds": ["Pod"]}}]}}), rule);
    object(
        "kyverno.io/v1",
        "ClusterPolicy",
        json!({"name": name}),
        json!({"spec": {"background": false, "rules": [rule]}}),
    )
}

fn merging(patch: Value) -> Value {
    classic("p", json!({"mutate": {"patchStrategicMerge": patch}}))
}

fn patching(operation: Value) -> Value {
    classic("p", json!({"mutate": {"patchesJson6902": json!([operation]).to_string()}}))
}

fn labelling() -> Value {
    merging(json!({"metadata": {"labels": {"team": "a"}}}))
}

fn stream(documents: &[Value]) -> String {
    documents.iter().map(|document| format!("---\n{}", mutalab_yaml::to_yaml(document))).collect()
}

fn scenario(policies: &[Value], resource: &Value) -> Scenario {
    Scenario { policies: stream(policies), resources: resource.to_string(), ..Scenario::default() }
}

fn text<T>(yaml: &str) -> Section<T> {
    Section::Text(yaml.to_owned())
}

fn result(scenario: &Scenario) -> ResourceResult {
    let mut report = evaluate(scenario);
    assert!(!report.has_errors(), "{:?}", report.diagnostics);
    report.results.remove(0)
}

fn finding(result: &ResourceResult, code: FindingCode) -> &Finding {
    result.findings.iter().find(|it| it.code == code).unwrap_or_else(|| panic!("{:?}", result.findings))
}

fn steps(result: &ResourceResult, kind: StepKind) -> Vec<&Step> {
    let mut found = Vec::new();
    walk_steps(&result.steps, &mut |path| found.extend(path.last().filter(|step| step.kind == kind)));
    found
}
