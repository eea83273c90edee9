//! Documents that stand among the policies and are none, and Scenarios in their two forms.
#![cfg(test)]

use mutalab_engine::{
    Scenario, evaluate,
    report::{DiagnosticCode, FindingCode, Input, Severity, Tone},
};
use mutalab_inputs::World;
use serde_json::json;

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: a}]}}";

#[test]
fn nothing_among_the_policies_is_skipped_silently() {
    for (api_version, kind, severity, says) in [
        ("mutations.gatekeeper.sh/v1", "ASSIGNMETADATA", Severity::Error, "did you mean AssignMetadata"),
        ("mutations.gatekeeper.sh/v1", "SetLabel", Severity::Error, "there is no SetLabel"),
        ("kyverno.io/v1", "MutatingPolicy", Severity::Error, "in `policies.kyverno.io`"),
        ("kyverno/v1", "ClusterPolicy", Severity::Error, "in `kyverno.io`"),
        ("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", Severity::Warning, "not simulated"),
        ("policies.kyverno.io/v1", "NamespacedDeletingPolicy", Severity::Note, "neither mutates nor validates"),
        ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolcy", Severity::Error, "ValidatingAdmissionPolicy"),
        ("v1", "ConfigMap", Severity::Warning, "not a policy"),
    ] {
        let policies = format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}");
        let report = evaluate(&Scenario { policies, resources: POD.to_owned(), ..Scenario::default() });
        let diagnostic = &report.diagnostics[0];
        assert_eq!((diagnostic.severity, diagnostic.span.line), (severity, 2), "{kind}");
        assert!(diagnostic.message.contains(says), "{}", diagnostic.message);
        let may_mutate = severity == Severity::Error || kind == "MutatingWebhookConfiguration";
        assert_eq!(report.results[0].has(FindingCode::Incomplete), may_mutate, "{kind}");
    }
}

#[test]
fn an_unknown_key_is_named_in_either_form() {
    let error = serde_json::from_value::<Scenario>(json!({"request": {"operaton": "UPDATE"}})).unwrap_err();
    assert!(error.to_string().contains("operaton"));

    let as_text = json!({"resources": POD, "request": "# who\noperaton: UPDATE"});
    let report = evaluate(&serde_json::from_value(as_text).unwrap());
    let diagnostic = &report.diagnostics[0];
    assert_eq!((diagnostic.input, diagnostic.code, diagnostic.span.line), (Input::Request, DiagnosticCode::Invalid, 2));
    assert_eq!(report.results[0].verdict.tone, Tone::Caution);
}

#[test]
fn the_request_and_the_mocks_are_not_held_to_kubectls_rules() {
    let mocks = "--- !!map\nhttp:\n\t\n- {url: https://example.com/team?ns=a, body: {\"path\": \"a\\/b\"}}";
    let scenario = json!({"mocks": mocks, "request": "userInfo: {groups: [a?b]}\n\t\n"});
    let world = World::read(&serde_json::from_value(scenario).unwrap());
    assert_eq!(world.diagnostics, []);
    let mock = &world.mocks.http[0];
    assert_eq!((mock.url.as_str(), &mock.body), ("https://example.com/team?ns=a", &json!({"path": "a/b"})));
    assert_eq!(world.settings.user_info.groups, ["a?b"]);
}
