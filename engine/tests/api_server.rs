//! What a case file cannot say of the API server's part: who is blamed, for what, and how the trace reads.
#![cfg(test)]

mod support;

use mutalab_engine::{
    Scenario, evaluate,
    report::{Finding, FindingCode, Outcome, ResourceResult, Severity, Tone},
    view::step_label,
};
use mutalab_kube::{schema::Schemas, server};
use serde_json::{Value, json};

const POD: &str = "
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
  - {name: app, image: 'nginx:1', volumeMounts: [{name: data, mountPath: /data}]}
  volumes: [{name: data, emptyDir: {}}]
";

/// A Gatekeeper Assign of five lines, for Pods.
fn assign(name: &str, location: &str, value: Value) -> String {
    let location = json!(location);
    format!(
        "apiVersion: mutations.gatekeeper.sh/v1\nkind: Assign\nmetadata: {{name: {name}}}\n\
         spec: {{applyTo: [{{groups: [''], versions: [v1], kinds: [Pod]}}], location: {location}, \
         parameters: {{assign: {{value: {value}}}}}}}\n---\n"
    )
}

fn run(policies: &[String], resource: &str, request: Value) -> ResourceResult {
    let scenario = json!({"policies": policies.concat(), "resources": resource, "request": request, "setup": {"engineOnly": true}});
    let mut report = evaluate(&serde_json::from_value::<Scenario>(scenario).unwrap());
    assert!(!report.has_errors(), "{:?}", report.diagnostics);
    report.results.remove(0)
}

fn all(result: &ResourceResult, code: FindingCode) -> Vec<&Finding> {
    result.findings.iter().filter(|finding| finding.code == code).collect()
}

fn only(result: &ResourceResult, code: FindingCode) -> &Finding {
    let found = all(result, code);
    assert_eq!(found.len(), 1, "{:?}", result.findings);
    found[0]
}

fn culprit(result: &ResourceResult, finding: &Finding) -> String {
    step_label(&result.steps, finding.step.unwrap())
}

#[test]
fn a_wrong_type_is_refused_and_blamed_with_defaults_on_or_off() {
    let policies =
        [assign("a-fine", "spec.hostname", json!("web")), assign("b-map", "spec.tolerations", json!({"key": "a"}))];
    for defaults in [false, true] {
        let result = run(&policies, POD, json!({"defaults": defaults}));
        let finding = only(&result, FindingCode::Schema);
        assert_eq!(finding.message, "`spec.tolerations` must be a list, but is a map");
        assert_eq!(finding.path.as_deref(), Some("spec.tolerations"));
        assert!(culprit(&result, finding).contains("b-map"));
        assert!(finding.span.is_some());
        assert_eq!((result.outcome, result.verdict.tone), (Outcome::Mutated, Tone::Failure));
    }
}

#[test]
fn a_fault_is_blamed_on_its_cause_and_not_on_the_last_writer_nearby() {
    let policies = [
        assign("a-volumes", "spec.volumes", json!([{"name": "other"}])),
        assign("b-mount", "spec.containers[name:app].volumeMounts[name:data].readOnly", json!(true)),
    ];
    let result = run(&policies, POD, json!({}));
    let finding = only(&result, FindingCode::Schema);
    assert_eq!(finding.path.as_deref(), Some("spec.containers[0].volumeMounts[0].name"));
    assert!(culprit(&result, finding).contains("a-volumes"));
}

#[test]
fn the_resources_own_fault_is_not_blamed_on_a_policy_that_adds_its_twin() {
    let policies = [assign("sidecar", "spec.containers[name:proxy]", json!({"name": "proxy"}))];
    let result = run(&policies, &POD.replace("image: 'nginx:1', ", ""), json!({}));
    let found = all(&result, FindingCode::Schema);
    let told: Vec<_> = found.iter().map(|finding| (finding.message.as_str(), finding.step.is_some())).collect();
    let own = "in the resource as written, `spec.containers[0].image` is required";
    assert_eq!(told, [("`spec.containers[1].image` is required", true), (own, false)]);
}

#[test]
fn a_webhooks_unknown_field_is_pruned_and_not_refused() {
    let policies = [assign("typo", "spec.nodeSelektor.disk", json!("ssd"))];
    for (defaults, outcome) in [(false, Outcome::Mutated), (true, Outcome::Unchanged)] {
        let result = run(&policies, POD, json!({"defaults": defaults}));
        let finding = only(&result, FindingCode::Pruned);
        assert!(finding.message.contains("(`nodeSelector` is)"), "{}", finding.message);
        assert!(culprit(&result, finding).contains("typo"));
        assert!(!result.has(FindingCode::Schema));
        assert_eq!((result.outcome, result.verdict.tone), (outcome, Tone::Caution));
    }
}

#[test]
fn status_is_stored_only_through_its_subresource() {
    let policies = [assign("status", "status.message", json!("hello"))];
    assert_eq!(only(&run(&policies, POD, json!({})), FindingCode::Pruned).path.as_deref(), Some("status"));
}

#[test]
fn a_refused_update_offers_to_limit_the_policy_to_create() {
    let policies = [assign("env", "spec.containers[name:*].env[name:A].value", json!("1"))];
    let result = run(&policies, POD, json!({"operation": "UPDATE"}));
    let finding = only(&result, FindingCode::Immutable);
    assert_eq!((finding.severity, finding.path.as_deref()), (Severity::Error, Some("spec.containers[0].env")));
    assert_eq!(finding.fixes.len(), 1);
}

#[test]
fn a_priority_class_that_is_not_in_the_cluster_leaves_the_answer_open() {
    let request = json!({"plugins": true});
    let by_policy = run(&[assign("class", "spec.priorityClassName", json!("high"))], POD, request.clone());
    assert!(only(&by_policy, FindingCode::Incomplete).message.contains("must also remove `spec.priority`"));

    let by_user = run(&[], &format!("{POD}  priorityClassName: high"), request);
    assert!(!by_user.has(FindingCode::Incomplete));
    assert!(only(&by_user, FindingCode::Hint).message.contains("`high`, which is not in Cluster"));
    assert_eq!(by_user.object["spec"].get("priority"), None);
}

#[test]
fn of_an_unknown_kind_only_the_metadata_is_checked() {
    let widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, labels: {a.io/b: 'c d'}}, spec: 1}";
    let result = run(&[], widget, json!({}));
    assert_eq!(only(&result, FindingCode::Unchecked).severity, Severity::Note);
    assert_eq!(only(&result, FindingCode::Schema).path.as_deref(), Some(r#"metadata.labels["a.io/b"]"#));
    assert!(!run(&[], POD, json!({})).has(FindingCode::Unchecked));
}

#[test]
fn defaults_follow_the_users_keys_and_leave_no_empty_status() {
    let result = run(&[], POD, json!({"defaults": true}));
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&result.object), ["apiVersion", "kind", "metadata", "spec"]);
    assert_eq!(keys(&result.object["spec"]["containers"][0])[..4], ["name", "image", "volumeMounts", "resources"]);
    assert_eq!(result.steps.iter().map(|step| step.name.as_str()).collect::<Vec<_>>(), ["API defaults"]);
}

#[test]
fn defaulting_twice_is_defaulting_once() {
    let objects: Vec<Value> = support::all_cases().into_iter().filter_map(|(_, case)| case.expect.object).collect();
    assert!(!objects.is_empty());
    for mut once in objects {
        server::apply_defaults(&mut once, &Schemas::default());
        let mut twice = once.clone();
        server::apply_defaults(&mut twice, &Schemas::default());
        assert_eq!(once.to_string(), twice.to_string());
    }
}

fn tree_crd(schema: Value) -> String {
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "trees.a.io"},
        "spec": {"group": "a.io", "names": {"kind": "Tree", "plural": "trees"},
                 "versions": [{"name": "v1", "schema": {"openAPIV3Schema": schema}}]},
    });
    crd.to_string()
}

#[test]
fn defaults_that_multiply_stop_at_the_limit() {
    let schema = (0..30).fold(json!({"type": "object"}), |items, _| {
        json!({"type": "object", "properties": {"a": {"type": "array", "default": [{}, {}], "items": items}}})
    });
    let resources = "{apiVersion: a.io/v1, kind: Tree, metadata: {name: a}}".to_owned();
    let report = evaluate(&Scenario { resources, cluster: tree_crd(schema), ..Scenario::default() });
    assert!(only(&report.results[0], FindingCode::Incomplete).message.contains("more than the limit"));
}

#[test]
fn a_crd_rule_past_the_limit_is_unchecked_though_all_before_it_are_moot() {
    let items = json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self > 0"}]});
    let schema = json!({"type": "object", "properties": {"sizes": {"type": "array", "items": items}, "last": items}});
    let tree = |last| json!({"apiVersion": "a.io/v1", "kind": "Tree", "metadata": {"name": "a"}, "sizes": vec![1; 600], "last": last});
    let request = json!({"operation": "UPDATE", "oldObject": tree(1).to_string()});
    let scenario = json!({"resources": tree(0).to_string(), "cluster": tree_crd(schema), "request": request});
    let report = evaluate(&serde_json::from_value(scenario).unwrap());
    assert!(only(&report.results[0], FindingCode::Unchecked).message.contains("`self > 0`"));
}

#[test]
fn a_crd_rule_past_the_limit_of_text_is_unchecked() {
    let findings = |padding: usize| {
        let rule = |number| json!({"rule": format!("self > {number}{} && true", " ".repeat(padding))});
        let size = json!({"type": "integer", "x-kubernetes-validations": [rule(0), rule(1)]});
        let cluster = tree_crd(json!({"type": "object", "properties": {"size": size}}));
        let resources = "{apiVersion: a.io/v1, kind: Tree, metadata: {name: a}, size: 1}".to_owned();
        let report = evaluate(&Scenario { resources, cluster, ..Scenario::default() });
        report.results[0].findings.iter().map(|finding| finding.code).collect::<Vec<_>>()
    };
    assert_eq!([findings(1), findings(40_000)], [[FindingCode::Schema], [FindingCode::Unchecked]]);
}
