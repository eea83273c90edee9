//! What recorded cases cannot show about CEL: positions, messages, fixes, limits, the trace and outside data.
#![cfg(test)]

mod limits;
mod manual;
mod messages;
mod outside;
mod trace;

use mutalab_engine::{
    Report, Scenario, evaluate,
    report::{Diagnostic, Finding, FindingCode},
    scenario::Section,
    span::Span,
};
use mutalab_yaml::Source;
use serde_json::Value;

const POD: &str = "
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: dev, labels: {team: blue}}
spec:
  containers: [{name: app, image: nginx}, {name: proxy, image: envoy}]
";

const RULES: &str = "matchConstraints:
    resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]";

/// `fields` are further lines of the policy's spec.
fn kubernetes(fields: &str) -> Scenario {
    scenario(format!(
        "apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {{name: example}}
spec: {{policyName: example}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {{name: example}}
spec:
  reinvocationPolicy: Never
  {RULES}
{fields}"
    ))
}

fn kyverno(fields: &str) -> Scenario {
    let head = "apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nmetadata: {name: example}";
    scenario(format!("{head}\nspec:\n  {RULES}\n{fields}"))
}

fn scenario(policies: String) -> Scenario {
    Scenario {
        policies,
        resources: POD.to_owned(),
        setup: Section::Text("engineOnly: true".to_owned()),
        ..Scenario::default()
    }
}

/// One mutation, whose expression is this YAML scalar.
fn mutation(scalar: &str) -> String {
    format!("  mutations:\n  - patchType: JSONPatch\n    jsonPatch:\n      expression: {scalar}\n")
}

fn block(expression: &str) -> String {
    mutation(&format!("|\n        {expression}"))
}

/// One mutation that writes this expression's value where `written` finds it.
fn writing(expression: &str) -> String {
    block(&format!("[JSONPatch{{op: 'add', path: '/result', value: {expression}}}]"))
}

fn written(report: &Report) -> &Value {
    assert!(!report.has_errors(), "{:?}", report.diagnostics);
    let result = &report.results[0];
    result.object.get("result").unwrap_or_else(|| panic!("{}", result.verdict.text))
}

fn text_at(scenario: &Scenario, span: Span) -> String {
    let source = Source::new(&scenario.policies);
    source.slice(source.range(span)).to_owned()
}

fn only_diagnostic(scenario: &Scenario) -> Diagnostic {
    let diagnostics = evaluate(scenario).diagnostics;
    assert_eq!(diagnostics.len(), 1, "{diagnostics:?}\n{}", scenario.policies.chars().take(800).collect::<String>());
    diagnostics.into_iter().next().unwrap()
}

fn incomplete(report: &Report) -> Option<&Finding> {
    report.results[0].findings.iter().find(|finding| finding.code == FindingCode::Incomplete)
}
