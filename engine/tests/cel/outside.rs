//! Kyverno's functions that reach outside the request.

use mutalab_engine::evaluate;
use serde_json::json;

use super::*;

const CLUSTER: &str = "
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: dev, labels: {app.io/tier: web}}, data: {size: s}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: dev}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: prod}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: d, namespace: dev}, spec: {replicas: 2}}
";

fn with_outside(scenario: Scenario) -> Report {
    let mocks = json!({
        "now": "2026-03-01T10:00:00Z",
        "http": [
            {"method": "GET", "url": "https://example.com/map", "status": 404, "body": {"count": 1}},
            {"method": "POST", "url": "https://example.com/list", "body": [true]},
            {"method": "POST", "url": "/apis/authorization.k8s.io/v1/subjectaccessreviews", "body": {"status": {"allowed": true}}},
            {"method": "GET", "url": "/api/v1/namespaces/dev/secrets/s", "status": 403, "body": {}},
        ],
        "images": {"nginx": {"resolvedImage": "nginx@sha256:00", "configData": {"os": "linux"}}},
    });
    evaluate(&Scenario { cluster: CLUSTER.to_owned(), mocks: serde_json::from_value(mocks).unwrap(), ..scenario })
}

#[test]
fn functions_are_answered_from_the_cluster_and_the_mocks() {
    for (expression, value) in [
        ("resource.Get('v1', 'configmaps', 'dev', 'a').data.size", json!("s")),
        ("resource.get(resource.toGVR('apps/v1', 'Deployment'), 'dev', 'd').spec.replicas + 1", json!(3)),
        ("dyn(resource.Get('v1', 'configmaps', 'dev', 'nope')) == null", json!(true)),
        ("dyn(resource.List('v1', 'configmaps', '').items).map(it, it.metadata.name)", json!(["a", "b", "c"])),
        ("size(resource.List('v1', 'configmaps', 'dev', {'app.io/tier': 'web'}).items)", json!(1)),
        ("resource.Post('authorization.k8s.io/v1', 'subjectaccessreviews', {'spec': {}}).status.allowed", json!(true)),
        ("http.Get('https://example.com/map', {'a': 'b'})", json!({"count": 1, "statusCode": 404})),
        ("type(http.Client('').get('https://example.com/map').count) == double", json!(true)),
        ("http.Post('https://example.com/list', 1)", json!({"body": [true], "statusCode": 200})),
        (
            "[image.GetMetadata('nginx')].map(it, [it.repository, it.digest, it.config.os])",
            json!([["library/nginx", "sha256:00", "linux"]]),
        ),
        ("string(time.now() + duration('1h'))", json!("2026-03-01T11:00:00Z")),
    ] {
        let report = with_outside(kyverno(&writing(expression)));
        assert_eq!((written(&report), incomplete(&report)), (&value, None), "{expression}");
    }
}

#[test]
fn a_call_is_reported_with_its_body_and_only_if_it_is_made() {
    let expression = "cel.bind(unused, http.Get('https://example.com/map'), \
                      http.Post('https://example.com/list', {'name': object.metadata.name}))";
    let calls = with_outside(kyverno(&writing(expression))).results.remove(0).calls;
    let calls: Vec<_> = calls.iter().map(|call| (call.method.as_str(), call.url.as_str(), &call.body)).collect();
    assert_eq!(calls, [("POST", "https://example.com/list", &json!({"name": "web"}))]);
}

#[test]
fn a_refusal_by_the_api_is_an_error() {
    let report = with_outside(kyverno(&writing("resource.Get('v1', 'secrets', 'dev', 's')")));
    assert!(report.results[0].verdict.text.contains("answered with 403"), "{}", report.results[0].verdict.text);
}

#[test]
fn missing_data_is_never_guessed() {
    for expression in [
        "http.Get('https://example.com/other').a == 1 || true",
        "image.GetMetadata('envoy')",
        "resource.List('example.com/v1', 'widgets', '')",
        "resource.List(resource.ToGVR('example.com/v1', 'Widget'), '')",
        "gzip.compress('a')",
    ] {
        assert!(incomplete(&with_outside(kyverno(&writing(expression)))).is_some(), "{expression}");
    }
}

#[test]
fn a_namespaced_policy_stays_in_its_namespace_and_has_no_http() {
    let namespaced = |expression| {
        let policies = kyverno(&writing(expression)).policies.replace("MutatingPolicy", "NamespacedMutatingPolicy");
        scenario(policies.replace("{name: example}", "{name: example, namespace: dev}"))
    };
    assert_eq!(written(&with_outside(namespaced("size(resource.List('v1', 'configmaps').items)"))), &json!(2));
    assert!(
        only_diagnostic(&namespaced("resource.List('v1', 'configmaps', 'prod')")).message.contains("does not apply")
    );
    assert!(
        only_diagnostic(&namespaced("http.Get('https://example.com/map')")).message.contains("may not make HTTP calls")
    );
}

fn hints(report: &Report) -> Vec<&str> {
    let hints = report.results[0].findings.iter().filter(|finding| finding.code == FindingCode::Hint);
    hints.map(|finding| finding.message.as_str()).collect()
}

#[test]
fn what_the_cluster_lacks_is_null_and_is_pointed_out() {
    for (call, named) in [
        ("dyn(resource.Get('v1', 'configmaps', 'dev', 'nope'))", "no ConfigMap `nope`"),
        ("globalContext.Get('nope')", "no GlobalContextEntry `nope`"),
    ] {
        let report = with_outside(kyverno(&writing(&format!("{call} == null"))));
        assert_eq!(written(&report), true);
        assert!(matches!(hints(&report)[..], [hint] if hint.contains(named)), "{:?}", hints(&report));
    }
}

#[test]
fn the_global_context_gives_an_entry_or_its_projection() {
    let entry = "{apiVersion: kyverno.io/v2, kind: GlobalContextEntry, metadata: {name: maps}, spec: {
        kubernetesResource: {version: v1, resource: configmaps, namespace: dev},
        projections: [{name: names, jmesPath: '[].metadata.name'}]}}";
    let run =
        |expression| evaluate(&Scenario { cluster: format!("{CLUSTER}---\n{entry}"), ..kyverno(&writing(expression)) });
    assert_eq!(written(&run("size(globalContext.Get('maps'))")), 2);
    assert_eq!(written(&run("globalContext.get('maps', 'names')")), &json!(["a", "b"]));
    assert!(run("globalContext.Get('maps', 'other')").results[0].verdict.text.contains("has no projection `other`"));
}

#[test]
fn a_result_that_depends_on_the_order_of_a_map_is_pointed_out() {
    let variables = "  variables:\n  - {name: keys, expression: \"{'a': 1, 'b': 2}.map(key, key)\"}\n";
    for (fields, count) in [
        (writing("variables.keys.join()"), 1),
        (writing("variables.keys[0]"), 1),
        (block("variables.keys.map(key, JSONPatch{op: 'add', path: '/result', value: key})"), 1),
        (writing("variables.keys.sort().join()"), 0),
        (writing("size(variables.keys)"), 0),
        (block("variables.keys.map(key, JSONPatch{op: 'add', path: '/metadata/labels/' + key, value: key})"), 0),
    ] {
        let report = evaluate(&kyverno(&format!("{variables}{fields}")));
        assert_eq!(hints(&report).iter().filter(|hint| hint.contains("order of a map")).count(), count, "{fields}");
    }
}

#[test]
fn a_mutating_policy_may_not_name_two_variables_alike() {
    let variables = "  variables:\n  - {name: a, expression: '1'}\n  - {name: a, expression: '2'}\n";
    let diagnostic = only_diagnostic(&kyverno(&format!("{variables}{}", writing("variables.a"))));
    assert!(diagnostic.message.contains("`a` is used twice"), "{}", diagnostic.message);
}

#[test]
fn a_namespace_that_is_only_assumed_is_pointed_out() {
    let scenario = kyverno(&writing("resource.Get('v1', 'namespaces', '', 'qa').metadata.name"));
    assert!(matches!(hints(&evaluate(&scenario))[..], [hint] if hint.contains("`qa` is not among")));
    let cluster = "{apiVersion: v1, kind: Namespace, metadata: {name: qa}}".to_owned();
    assert!(hints(&evaluate(&Scenario { cluster, ..scenario })).is_empty());
}
