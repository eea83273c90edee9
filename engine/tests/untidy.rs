//! Manifests as people save them give the answer of clean ones, or a message that names the cause.
#![cfg(test)]

use mutalab_engine::{
    Report, Scenario,
    assist::apply_fix,
    evaluate,
    report::{DiagnosticCode, Input, OfferKind, Severity, Tone},
};
use mutalab_yaml as yaml;
use serde_json::{Value, json};

const POLICY: &str = r#"apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: note
spec:
  rules:
  - name: note
    match: {any: [{resources: {kinds: [ConfigMap]}}]}
    mutate:
      patchesJson6902: |
        - op: add
          path: /data/note
          value: "Zoë 🚀 {{ request.oldObject.data.text || request.object.data.text }}"
"#;
const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  text: |-\n    変更\n";

fn run(policies: &str, resources: &str) -> Report {
    let scenario = Scenario { policies: policies.to_owned(), resources: resources.to_owned(), ..Scenario::default() };
    let mut report = evaluate(&scenario);
    report.diagnostics.retain(|diagnostic| diagnostic.code != DiagnosticCode::Deprecated);
    report
}

fn notes(report: &Report) -> Vec<&str> {
    report.results.iter().map(|result| result.object["data"]["note"].as_str().unwrap()).collect()
}

fn value(text: &str) -> Value {
    yaml::load_value(text).unwrap()
}

fn list(item: &str) -> Value {
    json!({"apiVersion": "v1", "items": [value(item)], "kind": "List", "metadata": {"resourceVersion": ""}})
}

/// As `kubectl get -o yaml --show-managed-fields` prints it.
fn exported(text: &str) -> String {
    let metadata = r#"metadata:
  creationTimestamp: "2026-01-01T00:00:00Z"
  managedFields:
  - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:data": {.: {}}}, manager: kubectl, operation: Update}
  resourceVersion: "7"
  uid: 0a1b2c3d-0000-4000-8000-000000000000
"#;
    text.replacen("metadata:\n", metadata, 1)
}

#[test]
fn each_way_to_save_gives_the_same_patch() {
    let ways: [fn(&str) -> String; 9] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| format!("---\n# Source: empty.yaml\n---\n\n---\n{text}---\n"),
        |text| format!("{:#}", value(text)).replace("\n  ", "\r\n\t"),
        |text| format!("%YAML 1.1\n---\n{text}...\n%YAML 1.2\n# empty\n---\n"),
        |text| list(text).to_string(),
        |text| yaml::to_yaml(&list(text)),
        |text| exported(text) + if text.contains("ClusterPolicy") { "status: {conditions: []}\n" } else { "" },
    ];
    for save in ways {
        let report = run(&save(POLICY), &save(CONFIG_MAP));
        assert_eq!(report.diagnostics, [], "{}", save(POLICY));
        assert_eq!(
            json!(report.results[0].patch),
            json!([{"op": "add", "path": "/data/note", "value": "Zoë 🚀 変更"}])
        );
        assert_eq!(report.results.len(), 1);
    }
}

#[test]
fn a_mistake_is_named_at_its_line() {
    for (line, cause) in [
        ("\tname: a", "tab"),
        ("  name: {{ request.name }}", "quotes"),
        ("  name: {{ include \"app.name\" . }}", "Helm"),
        ("  name: app-{{ .Release.Name }}", "Helm"),
        ("  name: \"{{ .Values.name }}\"", "Helm"),
        ("  {{- if .Values.name }}\n  name: a\n  {{- end }}", "Helm"),
    ] {
        let report = run(POLICY, &CONFIG_MAP.replace("  name: a", line));
        assert!(!report.diagnostics.is_empty(), "{line}");
        assert_eq!(report.diagnostics[0].span.line, 4, "{line}");
        assert!(report.diagnostics[0].message.contains(cause), "{line}: {}", report.diagnostics[0].message);
    }
}

#[test]
fn a_policy_among_the_resources_is_pointed_out() {
    for report in [run("", POLICY), run(CONFIG_MAP, POLICY), run("", &format!("{CONFIG_MAP}---\n{POLICY}"))] {
        assert_eq!(report.offers[0].kind, OfferKind::Sort);
    }
}

#[test]
fn a_broken_resource_keeps_its_old_object_from_the_others() {
    let named = |name: &str, text: &str| {
        format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}, data: {{text: {text}}}}}")
    };
    let old_object = [named("a", "one"), named("b", "two"), named("b", "three"), named("c", "four")].join("\n---\n");
    let [a, b, c] = ["a", "b", "c"].map(|name| named(name, "new"));
    for (resources, expected) in [
        (format!("{a}\n---\n[\n---\n{b}"), ["one", "two"]),
        (format!("{{apiVersion: v1, kind: List, items: [{a}, {{kind: ConfigMap}}, {b}]}}"), ["one", "two"]),
        (format!("{a}\n---\n{{apiVersion: v1, kind: List, items: [{b}, {b}\n---\n{c}"), ["one", "four"]),
    ] {
        let scenario = json!({"policies": POLICY, "resources": resources, "oldObject": old_object, "request": {"operation": "UPDATE"}});
        let report = evaluate(&serde_json::from_value(scenario).unwrap());
        assert_eq!(notes(&report), expected.map(|text| format!("Zoë 🚀 {text}")), "{resources}");
    }
}

#[test]
fn other_go_templates_are_only_text() {
    let resource = CONFIG_MAP.replace("\ndata:", "\n# {{ .Values.note }}\ndata:\n  alert: '{{ .Labels.Values.team }}'");
    assert_eq!(run(POLICY, &resource).diagnostics, []);
}

#[test]
fn a_huge_object_is_left_out() {
    let huge = format!("{CONFIG_MAP}more: [{}]\n", "{},".repeat(200_000));
    let report = run(POLICY, &format!("{huge}---\n{CONFIG_MAP}"));
    assert_eq!((report.diagnostics[0].code, notes(&report)), (DiagnosticCode::Limit, vec!["Zoë 🚀 変更"]));
}

#[test]
fn documents_with_no_separator_are_an_error_that_a_fix_mends() {
    let kind_first = CONFIG_MAP.replace("apiVersion: v1\nkind: ConfigMap", "kind: ConfigMap\napiVersion: v1");
    let commented = format!("# Source: b.yaml\n{CONFIG_MAP}");
    let other_policy = POLICY.replacen("name: note", "name: other", 1);
    for (input, documents, line) in [
        (Input::Resources, vec![CONFIG_MAP, &commented, &kind_first], 10),
        (Input::Cluster, vec![&kind_first, CONFIG_MAP], 9),
        (Input::Policies, vec![POLICY, &other_policy], 15),
    ] {
        let mut scenario =
            Scenario { policies: POLICY.to_owned(), resources: CONFIG_MAP.to_owned(), ..Scenario::default() };
        scenario.set_text(input, documents.concat());
        let report = evaluate(&scenario);
        let graver = Vec::from_iter(report.diagnostics.iter().filter(|it| it.severity != Severity::Note));
        let [error] = graver.as_slice() else { panic!("{graver:?}") };
        assert_eq!((error.severity, error.input, error.span.line), (Severity::Error, input, line));
        assert!(report.results.iter().all(|result| result.verdict.tone != Tone::Success));
        assert_eq!(apply_fix(&scenario, &error.fixes[0]).text(input).unwrap(), documents.join("---\n"));
    }
    let no_dash = yaml::to_yaml(&list(CONFIG_MAP)).replace("kind: List", "  kind: Pod\nkind: List");
    assert!(run(POLICY, &no_dash).has_errors());
}

#[test]
fn a_misspelt_built_in_kind_is_an_error_that_a_fix_mends() {
    let listed = yaml::to_yaml(&list(CONFIG_MAP));
    for (text, kind, misspelt) in
        [(CONFIG_MAP, "ConfigMap", "configmap"), (CONFIG_MAP, "ConfigMap", "ConfigMap."), (&listed, "List", "LIST")]
    {
        let scenario = Scenario { resources: text.replace(kind, misspelt), ..Scenario::default() };
        let report = evaluate(&scenario);
        assert!(report.has_errors() && report.results.is_empty(), "{misspelt}");
        assert_eq!(apply_fix(&scenario, &report.diagnostics[0].fixes[0]).resources, text);
    }
    assert_eq!(run(POLICY, "{apiVersion: example.com/v1, kind: Configmap, metadata: {name: a}}").diagnostics, []);
}

#[test]
fn any_other_repeated_key_is_a_warning() {
    let report = run(POLICY, &format!("{CONFIG_MAP}  text: last\n"));
    let [warning] = report.diagnostics.as_slice() else { panic!("{:?}", report.diagnostics) };
    assert_eq!((warning.severity, warning.span.line, notes(&report)), (Severity::Warning, 8, vec!["Zoë 🚀 last"]));

    let overridden =
        CONFIG_MAP.replace("metadata:", "metadata: &all").replace("\ndata:", "\ndata:\n  <<: *all\n  name: b");
    assert_eq!(run(POLICY, &overridden).diagnostics, []);
}
