//! `migrate` on targets, exceptions and JSON patches. Each rewrite runs beside its original, on an input that could tell
//! them apart.
#![cfg(test)]

use mutalab_engine::{
    Scenario, evaluate, explore,
    migrate::{Migration, Options, migrate},
    report::{Outcome, Severity},
};
use serde_json::{Value, json};

/// A policy whose rules are named `r0`, `r1` and so on, and match one kind.
fn policy(kind: &str, mut rules: Vec<Value>) -> Value {
    for (at, rule) in rules.iter_mut().enumerate() {
        rule["name"] = format!("r{at}").into();
        rule["match"] = json!({"any": [{"resources": {"kinds": [kind]}}]});
    }
    let metadata = json!({"name": "p", "annotations": {"pod-policies.kyverno.io/autogen-controllers": "none"}});
    let spec = json!({"background": false, "rules": rules});
    json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": metadata, "spec": spec})
}

fn labelling(key: &str) -> Value {
    json!({"mutate": {"patchStrategicMerge": {"metadata": {"labels": {key: "x"}}}}})
}

fn condition(query: &str, operator: &str, value: impl Into<Value>) -> Value {
    json!({"all": [{"key": format!("{{{{ {query} }}}}"), "operator": operator, "value": value.into()}]})
}

fn object(kind: &str, metadata: Value) -> Value {
    json!({"apiVersion": "v1", "kind": kind, "metadata": metadata})
}

fn pod(metadata: Value) -> Value {
    let mut pod = object("Pod", metadata);
    pod["spec"] = json!({"containers": [{"name": "c", "image": "nginx:1"}]});
    pod
}

fn scenario(policies: &[Value], resources: &[Value], cluster: &[Value]) -> Scenario {
    let [policies, resources, cluster] = [policies, resources, cluster].map(|documents| {
        documents.iter().map(|it| serde_yaml::to_string(it).unwrap()).collect::<Vec<_>>().join("---\n")
    });
    let setup = json!({"kyverno": {"exceptions": true, "permissions": "all"}});
    serde_json::from_value(json!({"policies": policies, "resources": resources, "cluster": cluster, "setup": setup}))
        .unwrap()
}

fn migrated(scenario: &Scenario) -> Migration {
    migrate(scenario, &Options { to: None, search: explore::Options { seed: 0, inputs: Some(0) } })
}

fn count(migration: &Migration, severity: Severity) -> usize {
    migration.notes.iter().filter(|note| note.severity == severity).count()
}

#[track_caller]
fn assert_alike(scenario: Scenario) -> Migration {
    let migration = migrated(&scenario);
    assert_eq!(count(&migration, Severity::Error), 0, "{:#?}", migration.notes);
    let report = evaluate(&Scenario { compare: migration.yaml.clone(), ..scenario });
    assert!(!report.results.is_empty(), "{:#?}", report.diagnostics);
    for (at, result) in report.results.iter().enumerate() {
        assert!(result.comparison.as_ref().unwrap().same, "resource {at} differs under\n{}", migration.yaml);
    }
    migration
}

fn exception(rules: &[&str], conditions: Value) -> Value {
    let spec = json!({
        "background": false,
        "exceptions": [{"policyName": "p", "ruleNames": rules}],
        "match": {"any": [{"resources": {"kinds": ["Pod"]}}]},
        "conditions": conditions,
    });
    let metadata = json!({"name": "e", "namespace": "default"});
    json!({"apiVersion": "kyverno.io/v2", "kind": "PolicyException", "metadata": metadata, "spec": spec})
}

fn with_team(mut rule: Value, annotation: &str) -> Value {
    let path = format!("request.object.metadata.annotations.{annotation}");
    rule["context"] = json!([
        {"name": "given", "variable": {"jmesPath": path, "default": "none"}},
        {"name": "team", "variable": {"jmesPath": "given"}},
    ]);
    rule
}

#[test]
fn an_exception_reads_the_context_of_each_rule_that_it_names() {
    let pods = ["infra", "web"].map(|team| pod(json!({"name": team, "annotations": {"team": team}})));
    let excepted = exception(&["*"], condition("team || ''", "Equals", "infra"));
    for rules in [
        vec![with_team(labelling("a"), "team")],
        vec![labelling("a"), with_team(labelling("b"), "team")],
        vec![with_team(labelling("a"), "team"), with_team(labelling("b"), "team")],
    ] {
        let migration = assert_alike(scenario(&[policy("Pod", rules), excepted.clone()], &pods, &[]));
        assert!(migration.yaml.contains("kind: PolicyException"));
    }
}

#[test]
fn only_the_rule_whose_exception_cannot_be_translated_is_kept_back() {
    let mut fetching = labelling("b");
    fetching["context"] = json!([{"name": "cm", "configMap": {"name": "x", "namespace": "default"}}]);
    for (second, query) in [(fetching, "cm.data.team || ''"), (with_team(labelling("b"), "owner"), "team || ''")] {
        let rules = vec![with_team(labelling("a"), "team"), second];
        let policies = [policy("Pod", rules), exception(&["*"], condition(query, "Equals", "infra"))];
        let migration = migrated(&scenario(&policies, &[], &[]));
        assert_eq!(count(&migration, Severity::Error), 1, "{:#?}", migration.notes);
        assert!(migration.yaml.contains("# r0") && migration.yaml.contains("name: r1"), "{}", migration.yaml);
    }
}

/// A policy for Secrets with one target, which is a ConfigMap unless it says otherwise.
fn targeting(mut target: Value) -> Value {
    target.as_object_mut().unwrap().entry("kind").or_insert("ConfigMap".into());
    target["apiVersion"] = "v1".into();
    let mut rule = labelling("hit");
    rule["mutate"]["targets"] = json!([target]);
    policy("Secret", vec![rule])
}

#[test]
fn a_target_that_the_filters_may_cover_gets_a_note() {
    let filtered = ["kyverno", "kube-system", "kube-public", "kube-node-lease"].to_vec();
    let only =
        |operator, value: Value| json!({"preconditions": condition("target.metadata.namespace", operator, value)});
    let (none, warning, error) = ([0, 0], [1, 0], [0, 1]);
    for (target, expected) in [
        (json!({}), error),
        (json!({"namespace": "*", "name": "ca"}), error),
        (json!({"namespace": "kube-*"}), error),
        (json!({"namespace": "kube-system", "name": "coredns"}), error),
        (json!({"namespace": "{{ request.object.metadata.labels.to || 'kube-system' }}"}), error),
        (json!({"namespace": "{{ request.object.metadata.labels.to || '' }}"}), error),
        (json!({"kind": "Node"}), error),
        (json!({"kind": "Namespace", "name": "kube-system"}), error),
        (only("NotEquals", "default".into()), error),
        (json!({"namespace": "{{ request.object.metadata.labels.to || 'apps' }}"}), warning),
        (json!({"kind": "Namespace"}), error),
        (json!({"namespace": "team-*"}), none),
        (json!({"namespace": "{{ request.namespace }}"}), none),
        (json!({"namespace": "{{ request.object.metadata.namespace }}"}), none),
        (json!({"kind": "Namespace", "name": "{{ request.namespace }}"}), none),
        (json!({"kind": "PersistentVolume"}), none),
        (only("Equals", "{{ request.namespace }}".into()), none),
        (only("AnyNotIn", filtered.into()), none),
    ] {
        let migration = migrated(&scenario(&[targeting(target.clone())], &[], &[]));
        let found = [Severity::Warning, Severity::Error].map(|severity| count(&migration, severity));
        assert_eq!(found, expected, "{target}\n{:#?}\n{}", migration.notes, migration.yaml);
    }
}

#[test]
fn a_target_named_by_free_text_is_an_error() {
    let target = json!({"namespace": "other", "name": "{{ request.object.metadata.annotations.sync || 'none' }}"});
    let migration = migrated(&scenario(&[targeting(target)], &[], &[]));
    assert_eq!(count(&migration, Severity::Error), 1);
    assert!(!migration.yaml.contains(r#"== """#), "{}", migration.yaml);
}

#[test]
fn a_blank_name_selects_every_object_and_only_then_does_the_selector_count() {
    let triggers = [json!({}), json!({"app": "plain"})].map(|it| object("Secret", json!({"name": "a", "labels": it})));
    let cluster = [("plain", json!({})), ("marked", json!({"a": "b"}))]
        .map(|(name, labels)| object("ConfigMap", json!({"name": name, "namespace": "default", "labels": labels})));
    let mut target = json!({"namespace": "default", "name": "{{ request.object.metadata.labels.app || '' }}"});
    assert_alike(scenario(&[targeting(target.clone())], &triggers, &cluster));
    target["selector"] = json!({"matchLabels": {"a": "b"}});
    assert_alike(scenario(&[targeting(target)], &triggers, &cluster));

    let mut namespaced = targeting(json!({"name": "plain", "selector": {"matchLabels": {"a": "b"}}}));
    (namespaced["kind"], namespaced["metadata"]["namespace"]) = ("Policy".into(), "default".into());
    assert_alike(scenario(&[namespaced], &triggers, &cluster));
}

#[test]
fn a_condition_on_the_name_admits_a_trigger_that_has_none_yet() {
    let triggers = ["web-a", "db"].map(|name| object("Secret", json!({"name": name})));
    let unnamed = [object("Secret", json!({"generateName": "web-"}))];
    let cluster = [object("ConfigMap", json!({"name": "s", "namespace": "default"}))];
    let name = "request.object.metadata.name";
    for (query, operator, value, holds) in [
        (name, "Equals", "db", false),
        (name, "Equals", "web-", false),
        (name, "NotEquals", "db", true),
        (name, "NotEquals", "", true),
        (name, "Equals", "web*", true),
        ("own", "Equals", "db", false),
    ] {
        let mut policy = targeting(json!({"namespace": "default", "name": "s"}));
        policy["spec"]["rules"][0]["context"] = json!([{"name": "own", "variable": {"jmesPath": name}}]);
        policy["spec"]["rules"][0]["preconditions"] = condition(query, operator, value);
        let policies = assert_alike(scenario(&[policy], &triggers, &cluster)).yaml;
        let report = evaluate(&Scenario { policies, ..scenario(&[], &unnamed, &cluster) });
        let result = &report.results[0];
        assert_eq!(result.outcome, Outcome::Unchanged, "{query} {operator} {value} denies the trigger");
        let is_changed = serde_json::to_string(&result.targets).unwrap().contains(r#""hit":"x""#);
        assert_eq!(is_changed, holds, "{query} {operator} {value}");
    }
}

#[test]
fn a_namespace_that_is_only_implied_is_a_target_of_both_kinds_of_policy() {
    let triggers = [object("Secret", json!({"name": "a", "namespace": "apps"}))];
    for (name, targets) in [("{{ request.namespace }}", 1), ("default", 1), ("a*", 1), ("nowhere", 0)] {
        let scenario = scenario(&[targeting(json!({"kind": "Namespace", "name": name}))], &triggers, &[]);
        assert_eq!(evaluate(&scenario).results[0].targets.len(), targets, "{name}");
        assert_alike(scenario);
    }
}

fn patching(kind: &str, operations: &[&str]) -> Value {
    let text: String = operations.iter().map(|it| format!("- {{op: {it}}}\n")).collect();
    policy(kind, vec![json!({"mutate": {"patchesJson6902": text}})])
}

const ADD_LABEL: &str = "add, path: /metadata/labels/x, value: z";
const COPY_LABELS: &str = "copy, from: /metadata/labels, path: /metadata/annotations";

#[test]
fn a_json_patch_follows_what_it_has_made_and_written() {
    let pods = [pod(json!({"name": "a"})), pod(json!({"name": "b", "labels": {"a": "b"}}))];
    let append = "add, path: /spec/imagePullSecrets/-, value: {name: a}";
    for operations in [
        [ADD_LABEL, "remove, path: /metadata/labels"].as_slice(),
        &[ADD_LABEL, "remove, path: /metadata/labels", ADD_LABEL, "remove, path: /metadata/labels"],
        &[ADD_LABEL, COPY_LABELS],
        &[ADD_LABEL, "remove, path: /metadata/labels/a", COPY_LABELS],
        &[append, "remove, path: /spec/imagePullSecrets"],
    ] {
        assert_alike(scenario(&[patching("Pod", operations)], &pods, &[]));
    }
}

#[test]
fn a_json_patch_is_kept_back_where_it_cannot_be_followed() {
    for operations in [
        [ADD_LABEL, COPY_LABELS, "remove, path: /metadata/annotations/x"].as_slice(),
        &["remove, path: /metadata/labels/a", COPY_LABELS],
        &["move, from: /spec/containers/0, path: /spec/initContainers/-", "remove, path: /spec/containers/1"],
    ] {
        let migration = migrated(&scenario(&[patching("Pod", operations)], &[], &[]));
        assert_eq!(count(&migration, Severity::Error), 1, "{operations:?}");
    }
}

#[test]
fn a_null_parent_is_made_like_a_missing_one() {
    let kind = "example.com/v1/Widget";
    let widgets = [json!(null), json!({}), json!({"a": null}), json!({"a": {"b": null}})].map(|values| {
        json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": {"values": values}})
    });
    let values = json!({"type": "object", "nullable": true, "x-kubernetes-preserve-unknown-fields": true});
    let root = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": {"values": values}}}});
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "widgets.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}}],
        },
    });
    let merging = |b: Value| {
        policy(kind, vec![json!({"mutate": {"patchStrategicMerge": {"spec": {"values": {"a": {"b": b}}}}}})])
    };
    for policy in [
        merging(json!({"c": 1})),
        merging(json!({"+(c)": 1})),
        patching(kind, &["add, path: /spec/values/a/b/-, value: z"]),
        patching(kind, &["add, path: /spec/values/a/b/c, value: z"]),
    ] {
        let policies = [policy];
        assert_alike(scenario(&policies, &widgets, &[]));
        let migration = assert_alike(scenario(&policies, &widgets, std::slice::from_ref(&crd)));
        assert!(migration.yaml.contains("has(object.spec)"), "{}", migration.yaml);
    }
}
