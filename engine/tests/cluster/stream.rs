//! Resources that are applied together: what each finds in the cluster, and which old object is its own.

use mutalab_engine::report::{Input, Report};

use super::*;

fn config_map(name: &str, team: &str) -> Value {
    object("v1", "ConfigMap", json!({"name": name, "namespace": "shop"}), json!({"data": {"team": team}}))
}

fn for_kind(kind: &str, name: &str, rule: Value) -> Value {
    classic(name, with(json!({"match": {"any": [{"resources": {"kinds": [kind]}}]}}), rule))
}

/// Labels objects of a kind with the team that the ConfigMap `teams` names.
fn reader(kind: &str) -> Value {
    let context = json!([{"name": "teams", "configMap": {"name": "teams", "namespace": "shop"}}]);
    let patch = json!({"metadata": {"labels": {"team": "{{ teams.data.team }}"}}});
    for_kind(kind, "reader", json!({"context": context, "mutate": {"patchStrategicMerge": patch}}))
}

fn applying(policies: &[Value], resources: &[Value]) -> Scenario {
    Scenario { policies: stream(policies), resources: stream(resources), ..Scenario::default() }
}

/// The label `team` of each result of a kind, or else its outcome.
fn teams(report: &Report, kind: &str) -> Vec<String> {
    let results = report.results.iter().filter(|result| result.object["kind"] == kind);
    results
        .map(|it| it.object["metadata"]["labels"]["team"].as_str().unwrap_or(it.outcome.as_str()).to_owned())
        .collect()
}

#[test]
fn a_config_map_counts_for_the_resources_after_it() {
    let resources = [pod(), config_map("teams", "a"), pod(), config_map("teams", "b"), pod()];
    let mut scenario = applying(&[reader("Pod")], &resources);
    assert_eq!(teams(&evaluate(&scenario), "Pod"), ["failed", "a", "b"]);
    scenario.cluster = config_map("teams", "old").to_string();
    assert_eq!(teams(&evaluate(&scenario), "Pod"), ["old", "a", "b"]);
    scenario.setup = text("engineOnly: true");
    assert_eq!(teams(&evaluate(&scenario), "Pod"), ["old", "old", "old"]);

    let namespace = |name: &str| object("v1", "Namespace", json!({"name": name}), json!({}));
    let scenario = applying(&[reader("Namespace")], &[namespace("x"), config_map("teams", "a"), namespace("y")]);
    assert_eq!(teams(&evaluate(&scenario), "Namespace"), ["failed", "a"]);
}

#[test]
fn a_config_map_is_stored_as_each_set_of_policies_leaves_it() {
    let writing = |team: &str| {
        let writer =
            for_kind("ConfigMap", "writer", json!({"mutate": {"patchStrategicMerge": {"data": {"team": team}}}}));
        [reader("Pod"), writer]
    };
    let mut scenario = applying(&writing("first"), &[config_map("teams", "a"), pod()]);
    scenario.compare = stream(&writing("second"));
    let report = evaluate(&scenario);
    assert_eq!(teams(&report, "Pod"), ["first"]);
    assert_eq!(report.results[1].comparison.as_ref().unwrap().object["metadata"]["labels"]["team"], "second");

    let denied = applying(&writing("{{ request.object.missing }}"), &[config_map("teams", "a"), pod()]);
    assert_eq!(teams(&evaluate(&denied), "Pod"), ["failed"]);
}

#[test]
fn a_param_counts_once_for_the_resources_after_it() {
    let version = "admissionregistration.k8s.io/v1beta1";
    let label =
        "Object{metadata: Object.metadata{labels: {'team': object.metadata.?labels.team.orValue('') + params.team}}}";
    let spec = json!({
        "paramKind": {"apiVersion": "example.com/v1", "kind": "Owner"},
        "reinvocationPolicy": "Never",
        "matchConstraints": {
            "resourceRules": [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}],
        },
        "mutations": [{"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": label}}],
    });
    let binding = json!({"policyName": "p", "paramRef": {"selector": {}, "parameterNotFoundAction": "Deny"}});
    let policies = [
        object(version, "MutatingAdmissionPolicy", json!({"name": "p"}), json!({"spec": spec})),
        object(version, "MutatingAdmissionPolicyBinding", json!({"name": "p"}), json!({"spec": binding})),
    ];
    let owner = |team: &str| {
        object("example.com/v1", "Owner", json!({"name": "o", "namespace": "shop"}), json!({"team": team}))
    };
    let report = evaluate(&applying(&policies, &[pod(), owner("a"), pod(), owner("b"), pod()]));
    assert_eq!(teams(&report, "Pod"), ["failed", "a", "b"]);
}

#[test]
fn the_plugins_read_the_resources_too() {
    let class = object(
        "scheduling.k8s.io/v1",
        "PriorityClass",
        json!({"name": "high"}),
        json!({"value": 7, "globalDefault": true}),
    );
    let scenario = Scenario { request: text("plugins: true"), ..applying(&[labelling()], &[pod(), class, pod()]) };
    let results = evaluate(&scenario).results;
    assert_eq!([&results[0], &results[2]].map(|it| it.object["spec"]["priority"].clone()), [0, 7]);
}

#[test]
fn an_old_object_is_paired_by_its_identity() {
    let patch = json!({"metadata": {"labels": {"team": "{{ request.oldObject.data.team }}"}}});
    let policy = for_kind("ConfigMap", "p", json!({"mutate": {"patchStrategicMerge": patch}}));
    let placed = |namespace: Value, name: &str, team: &str| {
        with(config_map(name, team), json!({"metadata": {"name": name, "namespace": namespace}}))
    };
    let old = [
        with(config_map("a", "other-kind"), json!({"kind": "Secret"})),
        placed(json!("web"), "a", "other-namespace"),
        config_map("b", "old-b"),
        config_map("a", "old-a"),
        placed(Value::Null, "c", "old-c"),
    ];
    let scenario = Scenario {
        old_object: stream(&old),
        request: text("operation: UPDATE"),
        ..applying(&[policy], &["a", "lone", "c", "b", "a"].map(|name| config_map(name, "own")))
    };
    let report = evaluate(&scenario);
    assert_eq!(teams(&report, "ConfigMap"), ["old-a", "own", "old-c", "old-b", "old-a"]);
    let warnings: Vec<_> = report.diagnostics.iter().filter(|it| it.input == Input::Resources).collect();
    assert!(matches!(warnings[..], [only] if only.message.contains("ConfigMap `lone`")), "{warnings:?}");
}
