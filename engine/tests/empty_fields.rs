//! A field that is empty or left out means what it means to Kyverno.
#![cfg(test)]

use mutalab_engine::{
    Report, Scenario, evaluate,
    report::{Outcome, Status},
};
use serde_json::{Value, json};

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}";

fn run(policies: &[Value], resources: &str) -> Report {
    let policies = policies.iter().map(|policy| format!("---\n{policy}\n")).collect();
    evaluate(&Scenario { policies, resources: resources.to_owned(), ..Scenario::default() })
}

/// One rule that labels Pods, with these fields in place of its own.
fn labelling(fields: Value) -> Value {
    let mutate = json!({"patchStrategicMerge": {"metadata": {"labels": {"a": "b"}}}});
    let mut rule = json!({"name": "r", "match": {"resources": {"kinds": ["Pod"]}}, "mutate": mutate});
    rule.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": "p"}, "spec": {"rules": [rule]}})
}

#[test]
fn an_empty_action_is_none() {
    let validate = json!({"pattern": {"metadata": {"name": "?*"}}});
    let report = run(&[labelling(json!({"mutate": {}, "verifyImages": [], "validate": validate}))], POD);
    assert!(report.succeeded() && report.results[0].outcome == Outcome::Unchanged);

    let job = format!("{{apiVersion: batch/v1, kind: Job, metadata: {{name: a}}, spec: {{template: {POD}}}}}");
    assert_eq!(run(&[labelling(json!({"generate": {}}))], &job).results[0].outcome, Outcome::Mutated);
}

#[test]
fn an_empty_validate_gets_a_default_and_so_is_a_second_action() {
    let report = run(&[labelling(json!({"validate": {}}))], POD);
    assert!(report.has_errors() && report.diagnostics.iter().any(|it| it.message.contains("only one of")));
}

#[test]
fn an_empty_field_conflicts_with_no_other() {
    let resources = json!({"kinds": ["Pod"], "name": "", "names": ["a"]});
    let report = run(&[labelling(json!({"match": {"any": [], "all": [{"resources": resources}]}}))], POD);
    assert!(report.succeeded() && report.results[0].outcome == Outcome::Mutated);
}

#[test]
fn a_policy_with_no_namespace_replaces_its_namesake_in_the_default_one() {
    let policy = |metadata: Value, label: &str| {
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
        let expression = format!("Object{{metadata: Object.metadata{{labels: {{'{label}': 'a'}}}}}}");
        let mutation = json!({"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}});
        let spec = json!({"matchConstraints": {"resourceRules": [rule]}, "mutations": [mutation]});
        json!({"apiVersion": "policies.kyverno.io/v1", "kind": "NamespacedMutatingPolicy", "metadata": metadata, "spec": spec})
    };
    let policies =
        [policy(json!({"name": "p", "namespace": "default"}), "first"), policy(json!({"name": "p"}), "second")];
    assert_eq!(run(&policies, POD).results[0].object["metadata"]["labels"], json!({"second": "a"}));
}

#[test]
fn a_webhook_condition_that_lacks_its_data_is_not_shown_as_unmet() {
    let mut policy = labelling(json!({}));
    let condition = json!({"name": "c", "expression": "authorizer.path('/').check('get').allowed()"});
    policy["spec"]["webhookConfiguration"] = json!({"matchConditions": [condition]});
    let steps = run(&[policy], POD).results.remove(0).steps;
    assert_eq!(steps.iter().find(|step| step.name == "p").unwrap().status, Status::Unsupported);
}
