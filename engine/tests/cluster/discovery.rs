//! Requests that reach no policy: their kind has no endpoint, or their object has no usable name.

use mutalab_engine::report::{Input, Severity};

use super::*;

fn bare(api_version: &str, kind: &str) -> Scenario {
    let rule = json!({
        "match": {"any": [{"resources": {"kinds": ["*"]}}]},
        "mutate": {"patchStrategicMerge": {"metadata": {"labels": {"team": "a"}}}},
    });
    scenario(&[classic("p", rule)], &object(api_version, kind, json!({"name": "web"}), json!({})))
}

fn refusal(scenario: &Scenario) -> String {
    let result = result(scenario);
    assert_eq!(result.verdict.tone, Tone::Failure, "{}", result.verdict.text);
    finding(&result, FindingCode::Schema).message.clone()
}

#[test]
fn a_kind_that_no_cluster_serves_is_refused_before_any_policy() {
    for (api_version, kind, advice) in [
        ("v1", "Deployment", "use `apps/v1`"),
        ("apps/v1beta1", "Deployment", "use `apps/v1`"),
        ("extensions/v1beta1", "Ingress", "use `networking.k8s.io/v1`"),
        ("batch/v1beta1", "CronJob", "use `batch/v1`"),
        ("autoscaling/v2beta2", "HorizontalPodAutoscaler", "use `autoscaling/v2`"),
        ("core/v1", "Pod", "use `v1`"),
        ("apps/v1", "Deploymnet", "did you mean `Deployment`?"),
        ("policy/v1beta1", "PodSecurityPolicy", "serves no PodSecurityPolicy"),
    ] {
        let scenario = bare(api_version, kind);
        assert!(refusal(&scenario).ends_with(advice), "{}", refusal(&scenario));
        let refused = result(&scenario);
        assert!(refused.patch.is_empty() && refused.pod.is_none() && !refused.has(FindingCode::Unchecked));
        assert!(refusal(&Scenario { request: text("operation: DELETE"), ..scenario.clone() }).ends_with(advice));
        assert_eq!(result(&Scenario { setup: text("engineOnly: true"), ..scenario }).outcome, Outcome::Mutated);
    }
}

#[test]
fn a_version_behind_a_flag_is_incomplete() {
    for (api_version, kind) in
        [("resource.k8s.io/v1beta2", "DeviceClass"), ("coordination.k8s.io/v1beta1", "LeaseCandidate")]
    {
        let result = result(&bare(api_version, kind));
        assert!(result.has(FindingCode::Incomplete) && !result.is_refused());
    }
}

#[test]
fn a_crd_decides_which_versions_of_its_kind_are_served() {
    let mut crd = widget_crd(&json!({"type": "object"}));
    let with_crd = |api_version, crd: &Value| Scenario { cluster: crd.to_string(), ..bare(api_version, "Widget") };
    assert_eq!(result(&bare("example.com/v2", "Widget")).verdict.tone, Tone::Success);
    assert_eq!(result(&with_crd("example.com/v1", &crd)).verdict.tone, Tone::Success);
    assert!(refusal(&with_crd("example.com/v2", &crd)).contains("the CRD of Widget does not serve"));
    crd["spec"]["versions"][0]["served"] = false.into();
    assert!(refusal(&with_crd("example.com/v1", &crd)).contains("the CRD of Widget does not serve"));
}

#[test]
fn the_body_of_a_subresource_needs_no_endpoint_of_its_own() {
    let eviction = Scenario { request: text("subResource: eviction"), ..bare("policy/v1", "Eviction") };
    assert!(result(&eviction).succeeded());
}

#[test]
fn metadata_that_is_no_string_is_refused() {
    for (kind, metadata, path) in [
        ("ConfigMap", "{name: a, namespace: 123}", "metadata.namespace"),
        ("ConfigMap", "{name: a, namespace: n}", "metadata.namespace"),
        ("Namespace", "{name: a, namespace: [b]}", "metadata.namespace"),
        ("ConfigMap", "{name: 1}", "metadata.name"),
        ("ConfigMap", "{name: a, labels: {b: yes}}", "metadata.labels.b"),
    ] {
        let written = format!("apiVersion: v1\nkind: {kind}\nmetadata: {metadata}\n");
        let sent = Scenario { resources: written.clone(), ..bare("", "") };
        assert!(refusal(&sent).contains(&format!("`{path}` must be a string")), "{}", refusal(&sent));
        if !path.contains("labels") {
            assert!(refusal(&Scenario { request: text("operation: DELETE"), ..sent }).contains(path));
        }
        let report = evaluate(&Scenario { cluster: written, ..bare("v1", "ConfigMap") });
        let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error).unwrap();
        assert_eq!((error.input, error.span.line), (Input::Cluster, 3));
    }
    let unset = Scenario {
        resources: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: }}".into(),
        ..bare("", "")
    };
    assert_eq!(result(&unset).object["metadata"]["namespace"], "default");
}
