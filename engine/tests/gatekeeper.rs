//! What Gatekeeper's results say: reasons, winners, conflicts and the places of errors.
#![cfg(test)]

use mutalab_engine::{
    Report, Scenario,
    assist::apply_fix,
    evaluate,
    report::{DiagnosticCode, Outcome, Severity},
    scenario::Section,
};

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: dev}, spec: {dnsPolicy: Default, containers: [{name: app, image: a}]}}";

fn assign(name: &str, rest: &str) -> String {
    format!(
        "apiVersion: mutations.gatekeeper.sh/v1\nkind: Assign\nmetadata: {{name: {name}}}\nspec:\n  applyTo:\n  - groups: ['']\n    versions: [v1]\n    kinds: [Pod]\n{rest}\n---\n"
    )
}

fn set(name: &str, location: &str, value: &str) -> String {
    assign(name, &format!("  location: '{location}'\n  parameters: {{assign: {{value: {value}}}}}"))
}

fn scenario(policies: &str, resources: &str) -> Scenario {
    Scenario { policies: policies.to_owned(), resources: resources.to_owned(), ..Scenario::default() }
}

fn alone(policies: &str, resources: &str) -> Report {
    evaluate(&Scenario { setup: Section::Text("engineOnly: true".to_owned()), ..scenario(policies, resources) })
}

fn run(policies: &str) -> Report {
    evaluate(&scenario(policies, POD))
}

#[test]
fn an_unchanged_result_names_the_clause_and_both_values() {
    let value = "  location: spec.dnsPolicy\n  parameters:\n    assign: {value: Default}";
    for (rest, reason) in [
        ("", "changed nothing: `spec.dnsPolicy` is already `\"Default\"`"),
        ("  match: {namespaces: [prod-*]}", "did not match: `namespaces` allows `prod-*`, and this Pod is in `dev`"),
        (
            "  match: {labelSelector: {matchLabels: {a: b}}}",
            "did not match: `labelSelector` needs `a=b`, and there is no label `a`",
        ),
        (
            "    pathTests: [{subPath: spec.dnsPolicy, condition: MustNotExist}]",
            "was stopped by a path test: `spec.dnsPolicy` must not exist, and it does",
        ),
    ] {
        let report = run(&assign("dns", &format!("{value}\n{rest}")));
        assert_eq!(report.results[0].verdict.text, format!("Pod `web` is unchanged: `dns` {reason}"));
    }
}

#[test]
fn a_mutator_for_another_operation_names_both() {
    let report = run(&set("a", "spec.hostname", "h").replace("[Pod]", "[Pod]\n    operations: [UPDATE]"));
    let expected =
        "Pod `web` is unchanged: `a` did not match: `applyTo.operations` allows `UPDATE`, and this is `CREATE`";
    assert_eq!(report.results[0].verdict.text, expected);
}

#[test]
fn a_pod_mutator_says_that_it_leaves_a_deployment_alone() {
    let report = alone(&set("a", "spec.x", "1"), "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}");
    let reason = report.results[0].steps[0].steps[0].reason.as_ref().unwrap();
    assert!(reason.contains("mutates only the Pods made from this Deployment"), "{reason}");
}

#[test]
fn the_trace_has_each_pass_and_names_the_winner() {
    let result =
        alone(&(set("m9", "spec.hostname", "nine") + &set("m10", "spec.hostname", "ten")), POD).results.remove(0);
    assert_eq!(result.object["spec"]["hostname"], "nine");
    assert_eq!(
        result.steps.iter().map(|pass| pass.name.as_str()).collect::<Vec<_>>(),
        ["Gatekeeper pass 1", "Gatekeeper pass 2"]
    );
    assert_eq!(
        result.steps[0].steps[1].reason.as_deref(),
        Some("won `spec.hostname`: it runs after `m10`, and overwrites it")
    );
}

#[test]
fn a_conflict_names_the_mutators_and_the_field() {
    let report = run(&(set("a", "spec.containers[name: *].tty", "true") + &set("b", "spec.containers.tty", "true")));
    assert_eq!(report.results[0].outcome, Outcome::Unchanged);
    assert_eq!(report.diagnostics.len(), 2);
    let expected = "Gatekeeper accepts `a`, and silently switches it off: `spec.containers` is a list keyed by `name` to `a`, but a map to `b`";
    assert_eq!(report.diagnostics[0].message, expected);
}

#[test]
fn a_location_error_is_at_its_column() {
    let error = run(&set("a", "spec.containers[0].tty", "true")).diagnostics.remove(0);
    assert_eq!((error.span.line, error.span.column, error.span.end_column), (9, 30, 31));
}

#[test]
fn delete_is_refused_with_the_reason_and_a_fix() {
    let policy = set("a", "spec.hostname", "h").replace("[Pod]", "[Pod]\n    operations: [CREATE, DELETE] # why");
    let error = run(&policy).diagnostics.remove(0);
    assert!(error.message.contains("runs only on CREATE and UPDATE"));
    let fixed = apply_fix(&scenario(&policy, POD), &error.fixes[0]);
    assert_eq!(fixed.policies, policy.replace(", DELETE", ""));
}

#[test]
fn the_mock_that_is_offered_for_a_provider_answers_it() {
    let policy = assign(
        "a",
        "  location: 'spec.containers[name: *].image'\n  parameters: {assign: {externalData: {provider: tags}}}",
    );
    let mut scenario = scenario(&policy, POD);
    for _ in ["the Provider", "its mock"] {
        let result = evaluate(&scenario).results.remove(0);
        assert_eq!(result.outcome, Outcome::Failed);
        scenario = apply_fix(&scenario, result.findings.iter().find_map(|finding| finding.fixes.first()).unwrap());
    }
    let result = evaluate(&scenario).results.remove(0);
    assert_eq!(result.outcome, Outcome::Unchanged);
    assert_eq!(result.calls[0].body["request"]["keys"][0], "a");
}

#[test]
fn an_expansion_template_is_noted_as_not_simulated() {
    let note = run("{apiVersion: expansion.gatekeeper.sh/v1beta1, kind: ExpansionTemplate, metadata: {name: a}}")
        .diagnostics
        .remove(0);
    assert_eq!((note.severity, note.code), (Severity::Note, DiagnosticCode::Unsupported));
}

#[test]
fn a_misspelling_that_gatekeeper_accepts_gets_a_warning() {
    let config = "{apiVersion: config.gatekeeper.sh/v1alpha1, kind: Config, metadata: {name: config, namespace: gatekeeper-system}, spec: {match: [{excludedNamespaces: [dev], processes: [mutation]}]}}";
    let set =
        assign("a", "  location: spec.list\n  parameters: {values: {fromlist: [x]}}").replace("Assign", "ModifySet");
    for (policy, advice) in [(config, "`mutation-webhook`"), (&set, "`values.fromList`")] {
        let warning = run(policy).diagnostics.remove(0);
        assert!(warning.severity == Severity::Warning && warning.message.contains(advice), "{warning:?}");
    }
}
