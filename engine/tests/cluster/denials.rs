//! A denial by validating admission says what part the mutations had in it.

use super::{workloads::*, *};

fn namespace(labels: Value) -> Value {
    object("v1", "Namespace", json!({"name": "shop", "labels": labels}), json!({}))
}

fn baseline() -> Value {
    namespace(json!({"pod-security.kubernetes.io/enforce": "baseline"}))
}

fn setting_host_pid(value: bool) -> Value {
    merging(json!({"spec": {"hostPID": value}}))
}

fn pod_with_host_pid() -> Value {
    let mut pod = pod();
    pod["spec"]["hostPID"] = true.into();
    pod
}

fn under_baseline(policies: &[Value], resource: &Value) -> ResourceResult {
    result(&Scenario { cluster: baseline().to_string(), ..scenario(policies, resource) })
}

#[test]
fn a_denial_names_the_mutation_that_caused_it() {
    let harmless =
        classic("harmless", json!({"mutate": {"patchStrategicMerge": {"metadata": {"labels": {"a": "b"}}}}}));
    let result = under_baseline(&[setting_host_pid(true), harmless], &pod());
    let denial = finding(&result, FindingCode::Denied);
    assert!(denial.message.contains("because of a change by `p`: violates PodSecurity"), "{}", denial.message);
    assert_eq!((result.outcome, result.verdict.tone), (Outcome::Mutated, Tone::Failure));
}

#[test]
fn a_denial_says_that_the_mutations_had_no_part_in_it() {
    let mutated = under_baseline(&[labelling()], &pod_with_host_pid());
    assert!(finding(&mutated, FindingCode::Denied).message.contains("with or without the mutations"));
    let untouched = under_baseline(&[], &pod_with_host_pid());
    assert!(finding(&untouched, FindingCode::Denied).message.contains("denies it as written"));
}

#[test]
fn a_mutation_that_cures_a_denial_is_told() {
    let result = under_baseline(&[setting_host_pid(false)], &pod_with_host_pid());
    assert_eq!(result.verdict.tone, Tone::Success);
    assert!(finding(&result, FindingCode::Hint).message.contains("cure a denial by Pod Security"));
}

#[test]
fn a_change_to_the_template_is_the_cause_of_the_pods_denial() {
    let result = under_baseline(&[setting_host_pid(true)], &deployment());
    assert_eq!(result.verdict.tone, Tone::Failure);
    let denial = finding(result.pod.as_ref().unwrap(), FindingCode::Denied);
    assert!(denial.message.contains("because of a mutation"), "{}", denial.message);
}

#[test]
fn a_namespace_among_the_resources_counts_as_the_policies_leave_it() {
    let selection = json!({"any": [{"resources": {"kinds": ["Namespace"]}}]});
    let labels = baseline()["metadata"]["labels"].clone();
    let hardening =
        classic("p", json!({"match": selection, "mutate": {"patchStrategicMerge": {"metadata": {"labels": labels}}}}));
    let is_denied = |policies: &[Value], namespace: Value| {
        let resources = stream(&[namespace, pod_with_host_pid()]);
        let report = evaluate(&Scenario { policies: stream(policies), resources, ..Scenario::default() });
        report.results[1].has(FindingCode::Denied)
    };
    assert!(is_denied(&[], baseline()));
    assert!(is_denied(&[hardening], namespace(json!({}))));
    assert!(!is_denied(&[], namespace(json!({}))));
}

#[test]
fn a_crd_among_the_resources_counts() {
    let spec = json!({"type": "object", "properties": {"size": {"type": "integer", "maximum": 3}}});
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let versions = json!([{"name": "v1", "served": true, "storage": true, "schema": schema}]);
    let names = json!({"kind": "Widget", "plural": "widgets"});
    let crd = json!({"spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": versions}});
    let crd =
        object("apiextensions.k8s.io/v1", "CustomResourceDefinition", json!({"name": "widgets.example.com"}), crd);
    let widget = object("example.com/v1", "Widget", json!({"name": "w"}), json!({"spec": {"size": 4}}));
    let report = evaluate(&Scenario { resources: stream(&[crd, widget]), ..Scenario::default() });
    assert_eq!(finding(&report.results[1], FindingCode::Schema).path.as_deref(), Some("spec.size"));
}

#[test]
fn a_policy_among_the_cluster_objects_is_never_ignored_in_silence() {
    let denying = classic("no", json!({"validate": {"failureAction": "Enforce", "deny": {}}}));
    let hooks = |name| {
        object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", json!({"name": name}), json!({}))
    };
    for (dumped, is_complete) in
        [(denying, false), (hooks("istio"), false), (hooks("kyverno-cfg"), true), (labelling(), true)]
    {
        let result = result(&Scenario { cluster: dumped.to_string(), ..scenario(&[labelling()], &pod()) });
        assert_eq!(result.succeeded(), is_complete, "{dumped}");
    }
}

#[test]
fn a_volume_that_lacks_what_only_its_schema_requires_reaches_pod_security() {
    let mut pod = pod();
    pod["spec"]["volumes"] = json!([{"name": "v", "scaleIO": {"gateway": "g", "system": "s", "volumeName": "v"}}]);
    let cluster = namespace(json!({"pod-security.kubernetes.io/enforce": "restricted"})).to_string();
    let result = result(&Scenario { cluster, ..scenario(&[], &pod) });
    assert!(finding(&result, FindingCode::Denied).message.contains("scaleIO"));
}

#[test]
fn a_validating_webhooks_failed_condition_is_the_servers_own_refusal() {
    let conditions = json!([{"name": "c", "expression": "object.metadata.labels.team == 'a'"}]);
    let mut policy = classic("p", json!({"validate": {"pattern": {"metadata": {"name": "*"}}}}));
    policy["spec"]["webhookConfiguration"] = json!({"matchConditions": conditions});
    let refused = result(&scenario(&[policy.clone()], &pod()));
    assert!(refused.verdict.text.starts_with("The API server would refuse this"), "{}", refused.verdict.text);
    assert!(finding(&refused, FindingCode::Schema).message.contains("no such key: `labels`"));
    assert!(!refused.has(FindingCode::Denied));
    policy["spec"]["webhookConfiguration"]["failurePolicy"] = "Ignore".into();
    assert!(result(&scenario(&[policy], &pod())).succeeded());
}
