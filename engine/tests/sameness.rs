//! The rule by which two sets of policies give the same result.
#![cfg(test)]

use mutalab_engine::{
    Scenario, evaluate,
    report::{Comparison, Relation},
};

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: 'a:1'}]}}";

/// A policy that runs once on a new Pod, and adds a value.
fn adding(path: &str, value: &str) -> String {
    format!(
        "apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nmetadata: {{name: p}}\nspec:\n  matchConstraints:\n    \
         resourceRules:\n    - {{apiGroups: [''], apiVersions: [v1], resources: [pods], operations: [CREATE]}}\n  \
         mutations:\n  - patchType: JSONPatch\n    jsonPatch:\n      expression: \"[JSONPatch{{op: 'add', path: '{path}', value: {value}}}]\"\n"
    )
}

fn compared(policies: String, compare: String, resource: &str) -> Comparison {
    let report = evaluate(&Scenario { policies, compare, resources: resource.to_owned(), ..Scenario::default() });
    report.results.into_iter().next().unwrap().comparison.unwrap()
}

fn relation(path: &str, ours: &str, theirs: &str) -> Relation {
    let comparison = compared(adding(path, ours), adding(path, theirs), POD);
    assert_eq!(comparison.same, comparison.relation == Relation::Same);
    comparison.relation
}

#[test]
fn order_counts_only_where_it_has_a_meaning() {
    let swapped = |path, a: &str, b: &str| relation(path, &format!("[{a}, {b}]"), &format!("[{b}, {a}]"));
    assert_eq!(swapped("/spec/imagePullSecrets", "{'name': 'a'}", "{'name': 'b'}"), Relation::Same);
    assert_eq!(swapped("/spec/containers/0/args", "'a'", "'b'"), Relation::Changed);
    let sources = ["{'secretRef': {'name': 'a'}}", "{'secretRef': {'name': 'b'}}"];
    assert_eq!(swapped("/spec/containers/0/envFrom", sources[0], sources[1]), Relation::Changed);
    let (a, b) = ("{'name': 'a', 'image': 'a:1'}", "{'name': 'b', 'image': 'a:1'}");
    assert_eq!(swapped("/spec/initContainers", a, b), Relation::Changed);
    assert_eq!(swapped("/spec/containers", a, b), Relation::Same);

    let env = |other| swapped("/spec/containers/0/env", "{'name': 'A', 'value': '1'}", other);
    assert_eq!(env("{'name': 'B', 'value': '2'}"), Relation::Same);
    assert_eq!(env("{'name': 'B', 'value': '$(C) $$(A)'}"), Relation::Same);
    assert_eq!(env("{'name': 'B', 'value': 'x$(A)'}"), Relation::Changed);
    assert_eq!(env("{'name': 'A', 'value': '2'}"), Relation::Changed);
}

#[test]
fn what_the_server_fills_in_is_no_difference() {
    let ports = |port: &str| adding("/spec/containers/0/ports", &format!("[{{'containerPort': dyn(80){port}}}]"));
    let comparison = compared(ports(""), ports(", 'protocol': dyn('TCP')"), POD);
    assert!(comparison.same && !comparison.patch.is_empty() && !comparison.note.is_empty());
    assert_eq!(compared(ports(""), ports(", 'protocol': dyn('UDP')"), POD).relation, Relation::Changed);
}

#[test]
fn a_refusal_counts_whatever_its_reason() {
    let (good, invalid, failing) = ("'a'", "'not a name'", "object.spec.nothing");
    assert_eq!(relation("/spec/hostname", good, invalid), Relation::NewlyRefused);
    assert_eq!(relation("/spec/hostname", failing, good), Relation::NewlyAdmitted);
    assert_eq!(relation("/spec/hostname", failing, invalid), Relation::Same);
}

#[test]
fn an_incomplete_result_is_neither_the_same_nor_different() {
    let (good, broken, lacking) = ("'a'", "(", "http.Get('https://example.com').name");
    assert_eq!(relation("/spec/hostname", good, broken), Relation::Unknown);
    assert_eq!(relation("/spec/hostname", lacking, lacking), Relation::Unknown);
}

#[test]
fn a_workload_is_judged_by_its_pod() {
    let deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}, \
                      template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: 'a:1'}]}}}}";
    let with_autogen = |controllers: &str| {
        format!(
            "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata:\n  name: p\n  \
             annotations: {{pod-policies.kyverno.io/autogen-controllers: {controllers}}}\nspec:\n  rules:\n  - name: r\n    \
             match: {{any: [{{resources: {{kinds: [Pod]}}}}]}}\n    mutate: {{patchStrategicMerge: {{spec: {{hostname: a}}}}}}\n"
        )
    };
    let comparison = compared(with_autogen("Deployment"), with_autogen("none"), deployment);
    assert!(comparison.same && !comparison.patch.is_empty() && !comparison.note.is_empty());

    let of_pod = |value| compared(with_autogen("none"), adding("/spec/hostname", value), deployment);
    assert_eq!(of_pod("'a'").relation, Relation::Same);
    assert_eq!(of_pod("'not a name'").relation, Relation::NewlyRefused);
    let changed = of_pod("'b'");
    assert!(changed.relation == Relation::Changed && changed.patch.is_empty());
    assert_eq!(changed.pod.unwrap().object["spec"]["hostname"], "b");
}

#[test]
fn a_target_whose_containers_only_change_places_is_as_good_as_unchanged() {
    let merging = |name: &str| {
        format!(
            "{{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {{name: p}}, spec: {{rules: [{{name: r, \
             match: {{any: [{{resources: {{kinds: [Pod]}}}}]}}, mutate: {{targets: [{{apiVersion: v1, kind: PodTemplate}}], \
             patchStrategicMerge: {{template: {{spec: {{containers: [{{name: {name}, image: 'a:1'}}]}}}}}}}}}}]}}}}"
        )
    };
    let cluster = "{apiVersion: v1, kind: PodTemplate, metadata: {name: t}, \
                   template: {spec: {containers: [{name: a, image: 'a:1'}, {name: b, image: 'a:1'}]}}}";
    let mut scenario = Scenario { policies: merging("b"), compare: merging("a"), ..Scenario::default() };
    (scenario.resources, scenario.cluster) = (POD.to_owned(), cluster.to_owned());
    scenario.setup = mutalab_engine::scenario::Section::Text("kyverno: {permissions: all}".to_owned());
    let result = evaluate(&scenario).results.remove(0);
    assert!(!result.targets[0].patch.is_empty());
    assert_eq!(result.comparison.unwrap().relation, Relation::Same);
}

#[test]
fn sets_that_fail_for_want_of_an_object_are_not_the_same() {
    let classic = |failure: &str| {
        format!(
            "{{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {{name: p}}, spec: {{failurePolicy: {failure}, \
             rules: [{{name: r, match: {{any: [{{resources: {{kinds: [Pod]}}}}]}}, \
             context: [{{name: c, configMap: {{name: c, namespace: default}}}}], \
             mutate: {{patchStrategicMerge: {{spec: {{hostname: '{{{{ c.data.host }}}}'}}}}}}}}]}}}}"
        )
    };
    let in_cel = adding("/spec/hostname", "resource.Get('v1', 'configmaps', 'default', 'c').data.host");
    for policies in [classic("Fail"), classic("Ignore"), in_cel] {
        let comparison = compared(policies.clone(), policies.clone(), POD);
        assert_eq!(comparison.relation, Relation::Unknown, "{policies}");
        assert!(comparison.note.contains("no ConfigMap `c`"), "{}", comparison.note);
        let cluster =
            "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: default}, data: {host: h}}".into();
        let scenario =
            Scenario { compare: policies.clone(), policies, resources: POD.into(), cluster, ..Scenario::default() };
        assert!(evaluate(&scenario).results[0].comparison.as_ref().unwrap().same);
    }
    let optional =
        adding("/spec/hostname", "dyn(resource.Get('v1', 'configmaps', 'default', 'c')) == null ? 'a' : 'b'");
    assert!(compared(optional.clone(), optional, POD).same);
}
