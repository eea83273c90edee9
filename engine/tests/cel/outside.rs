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
