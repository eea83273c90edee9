//! Whatever multiplies work is paid for, and a result that is cut short says so. `bench/limits.py` has the times.
#![cfg(test)]

mod products;
mod reports;
mod texts;

use mutalab_engine::{
    Options, Prepared, Report, Scenario, evaluate, evaluate_with, limits,
    report::{DiagnosticCode, FindingCode, Input, Outcome, Tone},
    scenario::Section,
};
use mutalab_inputs::World;
use mutalab_patch as patch;
use serde_json::{Value, json};

fn manifest(api_version: &str, kind: &str, name: &str, spec: Value) -> String {
    format!("---\n{}\n", json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}))
}

fn each(count: usize, item: impl Fn(String) -> Value) -> Value {
    (0..count).map(|number| item(format!("n{number}"))).collect()
}

fn texts(count: usize, text: impl Fn(&str) -> String) -> String {
    (0..count).map(|number| text(&format!("n{number}"))).collect()
}

fn pod(containers: usize, text: &str) -> Scenario {
    let spec = json!({"containers": each(containers, |name| json!({"name": name, "image": "a", "args": ["a"]}))});
    let metadata = json!({"name": "web", "annotations": {"text": text}});
    let resources = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}).to_string();
    Scenario { resources, ..Scenario::default() }
}

fn config_maps(count: usize) -> Scenario {
    Scenario { cluster: texts(count, |name| manifest("v1", "ConfigMap", name, json!({}))), ..pod(1, "") }
}

fn under(policies: String, scenario: Scenario) -> Scenario {
    Scenario { policies, ..scenario }
}

fn classic(name: &str, fields: Value) -> String {
    let mut rule = json!({"name": "r", "match": {"resources": {"kinds": ["Pod"]}}, "mutate": label(name)});
    rule.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    manifest("kyverno.io/v1", "ClusterPolicy", name, json!({"background": false, "rules": [rule]}))
}

fn label(value: &str) -> Value {
    json!({"patchStrategicMerge": {"metadata": {"labels": {"a": value}}}})
}

fn mutating(mutate: Value) -> String {
    classic("p", json!({"mutate": mutate}))
}

fn condition(key: Value, operator: &str, value: Value) -> String {
    classic("p", json!({"preconditions": [{"key": key, "operator": operator, "value": value}]}))
}

fn looping(length: usize, mut body: Value) -> Value {
    body["list"] = format!("`{}`", json!(vec![1; length])).into();
    json!({"foreach": [body]})
}

fn cel_spec(value: &str) -> Value {
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
    let expression = format!("Object{{metadata: Object.metadata{{labels: {{'a': string({value})}}}}}}");
    let mutation = json!({"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}});
    json!({"matchConstraints": {"resourceRules": [rule]}, "mutations": [mutation]})
}

fn kyverno_cel(name: &str, value: &str) -> String {
    manifest("policies.kyverno.io/v1", "MutatingPolicy", name, cel_spec(value))
}

fn kubernetes_with_params(bindings: usize) -> String {
    let (version, mut spec) = ("admissionregistration.k8s.io/v1", cel_spec("1"));
    (spec["reinvocationPolicy"], spec["paramKind"]) =
        (json!("Never"), json!({"apiVersion": "v1", "kind": "ConfigMap"}));
    let bound = json!({"policyName": "p", "paramRef": {"selector": {}, "parameterNotFoundAction": "Deny"}});
    let binding = |name: &str| manifest(version, "MutatingAdmissionPolicyBinding", name, bound.clone());
    manifest(version, "MutatingAdmissionPolicy", "p", spec) + &texts(bindings, binding)
}

fn mutator(kind: &str, name: &str, location: &str, parameters: Value) -> String {
    let apply_to = json!([{"groups": [""], "versions": ["v1"], "kinds": ["Pod"]}]);
    let spec = json!({"applyTo": apply_to, "location": location, "parameters": parameters});
    manifest("mutations.gatekeeper.sh/v1", kind, name, spec)
}

fn assign(name: &str, value: &str) -> String {
    mutator("Assign", name, &format!("spec.containers[name: *].{name}"), json!({"assign": {"value": value}}))
}

fn limit_in(report: &Report) -> &str {
    assert!(!report.succeeded());
    &report.diagnostics.iter().find(|it| it.code == DiagnosticCode::Limit).expect("a limit").message
}

/// A Scenario that is charged about this share of the fuel. It is quick all the same, since its `?` matches at once.
fn costing(percent: usize) -> Scenario {
    let pattern = format!("*{}*", "?".repeat(2000));
    under(condition("a".repeat(limits::FUEL / 2000 / 100 * percent).into(), "Equals", pattern.into()), pod(1, ""))
}

#[test]
fn a_result_that_is_cut_short_is_incomplete_even_where_failures_are_ignored() {
    let mut scenario = costing(110);
    scenario.policies = scenario.policies.replace(r#""background""#, r#""failurePolicy":"Ignore","background""#);
    let report = evaluate(&scenario);
    assert!(limit_in(&report).contains("limit of work"));
    assert!(report.results[0].verdict.text.starts_with("Incomplete"));
}

#[test]
fn checks_that_are_cut_short_say_so_and_leave_the_result_alone() {
    let report = evaluate(&costing(60));
    let result = &report.results[0];
    assert!(report.succeeded());
    assert_eq!((result.outcome, result.verdict.tone), (Outcome::Mutated, Tone::Caution));
    assert_eq!(result.findings.iter().map(|it| it.code).collect::<Vec<_>>(), [FindingCode::Unchecked]);
}

#[test]
fn a_second_pass_that_meets_any_limit_is_unchecked() {
    // The first pass writes a pattern that is too large for the second.
    let matching = "x{{ regex_match(request.object.metadata.annotations.text, 'a') }}";
    let annotations = json!({"matched": matching, "text": "(a)".repeat(101)});
    let scenario =
        under(mutating(json!({"patchStrategicMerge": {"metadata": {"annotations": annotations}}})), pod(1, "a"));
    let result = &evaluate(&scenario).results[0];
    assert!(result.has(FindingCode::Unchecked) && result.verdict.tone == Tone::Caution);
}

#[test]
fn a_foreach_merges_a_new_image_into_each_of_500_containers() {
    let env = json!([{"name": "MODE", "value": "serve"}, {"name": "LEVEL", "value": "info"}]);
    let amounts = json!({"cpu": "100m", "memory": "64Mi"});
    let container =
        |name| json!({"name": name, "image": name, "env": env, "resources": {"requests": amounts, "limits": amounts}});
    let resources = manifest("v1", "Pod", "web", json!({"containers": each(500, container)}));
    let merged = json!({"name": "{{ element.name }}", "image": "mirror/{{ element.image }}"});
    let entry =
        json!({"list": "request.object.spec.containers", "patchStrategicMerge": {"spec": {"containers": [merged]}}});
    let scenario = Scenario { policies: mutating(json!({"foreach": [entry]})), resources, ..Scenario::default() };

    // An unoptimised build checks each step of a trace against a whole diff, which would take minutes here.
    let report = evaluate_with(&scenario, &Options { trace: false, checks: false, now: None });
    assert!(report.succeeded(), "{:?}", report.diagnostics);
    let containers = report.results[0].object["spec"]["containers"].as_array().unwrap();
    let images: Value = containers.iter().map(|container| container["image"].clone()).collect();
    // No plugin changes the Pod after Kyverno, so its webhook is called once.
    assert_eq!(images, each(500, |name| format!("mirror/{name}").into()));
}

#[test]
fn updates_of_targets_that_reach_their_own_policy_cost_in_proportion() {
    let admitted = |count, condition: &str| {
        let rule = |kinds| json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["*"], "resources": kinds});
        let rules = |kinds| json!({"resourceRules": [rule(kinds)]});
        let mut spec = cel_spec("1");
        spec["matchConstraints"] = rules(json!(["pods", "configmaps"]));
        spec["targetMatchConstraints"] = rules(json!(["configmaps"]));
        spec["matchConditions"] = json!([{"name": "trigger", "expression": condition}]);
        spec["evaluation"] = json!({"mutateExisting": {"enabled": true}, "skipBackgroundRequests": false});
        let policies = manifest("policies.kyverno.io/v1", "MutatingPolicy", "p", spec);
        let cluster =
            texts(count, |name| format!("---\n{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}}}\n"));
        let scenario = Scenario { policies, cluster, ..pod(1, "") };
        let prepared = Prepared::new(&scenario, &Options { checks: false, ..Options::default() });
        prepared.admit(&prepared.requests()[0])
    };
    for (condition, sets_off_more) in [("object.kind == 'Pod'", false), ("true", true)] {
        let [few, many] = [20, 200].map(|count| admitted(count, condition));
        let changed = many.result.targets.iter().filter(|target| !target.patch.is_empty()).count();
        assert_eq!((changed, many.result.has(FindingCode::Incomplete)), (200, sets_off_more));
        assert!(many.fuel < 12 * few.fuel, "{} and {}", few.fuel, many.fuel);
    }
}

#[test]
fn a_write_is_paid_for_by_the_part_that_it_is_in() {
    let writing = |location: &'static str| {
        let each =
            |name: &str| mutator("Assign", name, &format!("{location}.{name}"), json!({"assign": {"value": "a"}}));
        evaluate_with(&under(texts(600, each), pod(8000, "")), &Options { trace: false, checks: false, now: None })
    };
    assert!(writing("spec.nodeSelector").succeeded());
    assert!(limit_in(&writing("spec.containers[name: n0]")).contains("limit of work"));
}

#[test]
fn idle_steps_take_fuel_and_what_is_written_has_a_size_limit() {
    let idle = json!({"preconditions": {"any": []}, "patchesJson6902": "[]"});
    let report = evaluate(&under(mutating(looping(300, looping(300, idle))), pod(1, "")));
    assert!(limit_in(&report).contains("limit of work"));
    let report = evaluate(&under(texts(20, |name| assign(name, &"a".repeat(10_000))), pod(100, "")));
    assert!(limit_in(&report).contains("write more than"));
}

#[test]
fn an_object_that_defaults_make_too_large_meets_a_limit() {
    let resources = manifest("v1", "Pod", "web", json!({"containers": vec![json!({}); 45_000]}));
    let request = Section::Text("defaults: true".to_owned());
    assert!(limit_in(&evaluate(&Scenario { resources, request, ..Scenario::default() })).contains("server adds"));
}

#[test]
fn policies_that_would_be_slow_to_compile_meet_a_limit() {
    let names = json!({"resources": {"kinds": ["Pod"], "names": each(3500, Value::from)}});
    let kinds =
        json!([{"groups": each(50, Value::from), "versions": each(50, Value::from), "kinds": each(50, Value::from)}]);
    let spec = json!({"applyTo": kinds, "location": "spec.a", "parameters": {"assign": {"value": 1}}});
    for (policies, said) in [
        (texts(12, |name| kyverno_cel(name, &" ".repeat(90_000))), "work to compile"),
        (mutating(label(&"$(./../b) ".repeat(3000))), "references"),
        (
            classic("p", json!({"context": each(1700, |name| json!({"name": name, "apiCall": {"urlPath": "/"}}))})),
            "references",
        ),
        (classic("p", json!({"match": names, "exclude": names})), "exclusions"),
        (manifest("mutations.gatekeeper.sh/v1", "Assign", "a", spec), "combinations"),
    ] {
        assert!(limit_in(&evaluate(&under(policies, pod(1, "")))).contains(said), "{said}");
    }
}

#[test]
fn a_very_large_object_is_not_admitted_again_for_the_checks() {
    let resources = manifest("v1", "Pod", "web", json!({"a": vec![json!({}); limits::RERUN_OBJECT_BYTES / 300]}));
    let report = evaluate(&Scenario { policies: classic("p", json!({})), resources, ..Scenario::default() });
    assert!(report.results[0].has(FindingCode::Unchecked) && report.results[0].outcome == Outcome::Mutated);
}

#[test]
fn a_pattern_that_is_too_large_is_a_limit_in_cel_too() {
    let pattern = "(a)".repeat(101);
    for value in [format!("'a'.matches('{pattern}')"), "'a'.matches(object.metadata.annotations.text)".to_owned()] {
        assert!(limit_in(&evaluate(&under(kyverno_cel("p", &value), pod(1, &pattern)))).contains("regular expression"));
    }
}

#[test]
fn a_diff_that_would_be_slow_to_apply_replaces_the_whole() {
    let (list, key) = (each(3000, Value::from), "k".repeat(2000));
    let reversed: Value = list.as_array().unwrap().iter().rev().cloned().collect();
    let map: Value = (0..3000).map(|number| (number.to_string(), 1)).collect();
    let before = json!({"list": list, "map": map, &key: {}});
    let after = json!({"list": reversed, "map": {}, &key: {"a": 1, "b": 1}});
    let (patch, mut patched) = (patch::diff(&before, &after), before);
    json_patch::patch(&mut patched, &patch).unwrap();
    assert_eq!((patch.len(), patched), (3, after));
}
