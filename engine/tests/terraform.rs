//! Policies written in Terraform.
#![cfg(test)]

use mutalab_engine::{
    Scenario,
    assist::apply_fix,
    report::{Diagnostic, DiagnosticCode, Diagnostics, Input, Severity},
};
use mutalab_hcl::is_terraform;
use mutalab_inputs::read_manifests;
use mutalab_yaml::Document;
use serde_json::{Value, json};

fn read(text: &str) -> (Vec<Document>, Vec<Diagnostic>) {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    (read_manifests(text, &mut diagnostics), diagnostics.into_list())
}

fn values(text: &str) -> Vec<Value> {
    read(text).0.into_iter().map(|document| document.value).collect()
}

/// The errors and warnings, each after its line.
fn complaints(text: &str) -> Vec<String> {
    let complaints = read(text).1.into_iter().filter(|diagnostic| diagnostic.severity != Severity::Note);
    complaints.map(|diagnostic| format!("{}: {}", diagnostic.span.line, diagnostic.message)).collect()
}

fn manifest(spec: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"a\" {{\n manifest = {{ apiVersion = \"v1\", kind = \"A\"\n spec = {spec}\n }}\n}}\n"
    )
}

fn data_source(kind: &str, spec: &str) -> String {
    format!("data \"k8s_{kind}_manifest\" \"a\" {{\n metadata = {{ name = \"a\" }}\n spec = {spec}\n}}\n")
}

fn rule(fields: &str) -> String {
    data_source("kyverno_io_cluster_policy_v1", &format!("{{ rules = [{{ {fields} }}] }}"))
}

#[test]
fn expressions_come_to_what_terraform_makes_of_them() {
    let text = include_str!("data/expressions.tf").to_owned() + &manifest("local.all");
    let expected: Value = serde_json::from_str(include_str!("data/expressions.json")).unwrap();
    for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
        assert_eq!(complaints(&text), [""; 0]);
        let actual = &values(&text)[0]["spec"];
        expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&actual[name], value, "{name}"));
    }
}

#[test]
fn terraform_is_told_from_yaml_by_how_it_begins() {
    for text in ["locals {\n}", "# a\n// b\n/* c\n*/\n  data \"a\" \"b\" {", "kind: A\n---\nterraform {}"] {
        assert!(is_terraform(text), "{text}");
    }
    for text in ["", "data: {a: b}", "data:\n  main.tf: |\n    locals {\n    }", "{\"resource\": {}}"] {
        assert!(!is_terraform(text), "{text}");
    }
}

#[test]
fn an_api_call_value_keeps_its_json_type() {
    for value in [json!("text"), json!(7), json!(true), json!([1, "a"]), json!({"snake_case": {"b": [null]}})] {
        for written in [format!("jsonencode({value})"), json!(value.to_string()).to_string()] {
            let text =
                rule(&format!("context = [{{ api_call = {{ url_path = null, data = [{{ value = {written} }}] }} }}]"));
            assert_eq!(complaints(&text), [""; 0]);
            let expected = json!({
                "apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": "a"},
                "spec": {"rules": [{"context": [{"apiCall": {"data": [{"value": value}]}}]}]},
            });
            assert_eq!(values(&text), [expected]);
        }
    }
}

#[test]
fn what_the_provider_would_refuse_or_change_is_a_warning() {
    let assign = |spec| data_source("mutations_gatekeeper_sh_assign_v1", spec);
    let call = "context = [{ api_call = { data = [{ value = jsonencode(1) }] } }]";
    for (text, warning, pointer, value) in [
        (
            rule("mutate = { patch_strategic_merge = { spec = { a_b = 1 } } }"),
            "as a flat map of strings, and this is a nested map",
            "/rules/0/mutate/patchStrategicMerge",
            json!({"spec": {"a_b": 1}}),
        ),
        (
            rule(&format!("mutate = {{ foreach = [{{ {call} }}] }}")),
            "would refuse",
            "/rules/0/mutate/foreach/0/context/0/apiCall/data/0/value",
            json!(1),
        ),
        (
            data_source("kyverno_io_policy_v1", &format!("{{ rules = [{{ {call} }}] }}")),
            "would refuse",
            "/rules/0/context/0/apiCall/data/0/value",
            json!(1),
        ),
        (
            rule("context = [{ api_call = { data = [{ value = \"bare\" }] } }]"),
            "as JSON text",
            "/rules/0/context/0/apiCall/data/0/value",
            json!("bare"),
        ),
        (
            rule("mutate = { patchesJson6902 = \"[]\" }"),
            "did you mean `patches_json6902`?",
            "/rules/0/mutate",
            json!({}),
        ),
        (
            assign("{ parameters = { assign = { value = \"Always\" } } }"),
            "would refuse",
            "/parameters/assign/value",
            json!("Always"),
        ),
        (
            assign("{ parameters = { assign = { value = { a = 1 } } } }"),
            "becomes the string",
            "/parameters/assign/value",
            json!({"a": "1"}),
        ),
        (
            assign("{ parameters = { assign = { value = { a = jsonencode([1]) } } } }"),
            "is not decoded",
            "/parameters/assign/value",
            json!({"a": "[1]"}),
        ),
        (assign("{ apply_to = [{ operations = [\"CREATE\"] }] }"), "drops it silently", "/applyTo", json!([{}])),
    ] {
        let found = complaints(&text);
        assert!(matches!(&found[..], [only] if only.starts_with("3: ") && only.contains(warning)), "{found:?}");
        assert_eq!(values(&text)[0]["spec"].pointer(pointer), Some(&value), "{text}");
    }
}

#[test]
fn what_cannot_be_resolved_is_an_error_at_its_line() {
    for (spec, reason) in [
        ("var.missing", "3: `var.missing` cannot be resolved"),
        ("\"${var.open}\"", "3: `var.open` cannot be resolved: give the variable a `default`"),
        ("aws_iam_role.a.arn", "3: `aws_iam_role.a.arn` cannot be resolved"),
        ("local.circle", "7: `local.circle` cannot be resolved: it depends on itself"),
        ("yamldecode(file(\"a.yaml\"))", "3: `file` cannot be resolved"),
        ("uuid()", "3: Mutalab does not evaluate `uuid`"),
        ("[1][1]", "3: this is a list that has no `1`"),
        ("<<EOT \nEOT", "3: this is not valid Terraform: nothing may follow a heredoc's marker"),
        ("[1 2]", "3: this is not valid Terraform"),
    ] {
        let text = manifest(spec) + "variable \"open\" {}\nlocals { circle = [local.circle] }\n";
        let (documents, diagnostics) = read(&text);
        assert!(documents.is_empty() && diagnostics.iter().all(|it| it.severity == Severity::Error), "{spec}");
        assert!(complaints(&text)[0].starts_with(reason), "{:?}", complaints(&text));
    }
}

#[test]
fn values_that_grow_without_end_meet_a_limit() {
    for step in
        ["[local.PREVIOUS, local.PREVIOUS]", "\"${local.PREVIOUS}${local.PREVIOUS}\"", "jsonencode(local.PREVIOUS)"]
    {
        for length in [40, 400] {
            let local = |index: usize| format!("l{} = {}\n", index + 1, step.replace("PREVIOUS", &format!("l{index}")));
            let locals: String = (0..length).map(local).collect();
            let text = format!(
                "locals {{\nl0 = \"{}\"\n{locals}}}\n{}",
                "x".repeat(4000),
                manifest(&format!("local.l{length}"))
            );
            assert_eq!(read(&text).1[0].code, DiagnosticCode::Limit, "{step}");
        }
    }
}

#[test]
fn spans_point_into_the_terraform() {
    let text =
        manifest("{ quoted = \"é {{ a }}\"\n decoded = yamldecode(<<-EOT\n  first: 1\n  second: x {{ b }}\n EOT\n) }");
    let (documents, _) = read(&text);
    for (path, variable) in [(&["spec", "quoted"][..], "{{ a }}"), (&["spec", "decoded", "second"], "{{ b }}")] {
        let string = documents[0].root().at(path).unwrap().text().unwrap();
        let start = string.as_str().find("{{").unwrap();
        let source = &documents[0].source;
        assert_eq!(source.slice(source.range(string.span_of(start..start + 7))), variable);
    }
}

#[test]
fn a_policy_counts_once_for_each_instance_that_is_applied() {
    let applied = "resource \"kubernetes_manifest\" \"b\" { manifest = yamldecode(data.k8s_kyverno_io_cluster_policy_v1_manifest.a.yaml) }\n";
    assert_eq!(values(&(applied.to_owned() + &rule("name = \"r\""))).len(), 1);
    for (argument, spec, expected) in [
        ("count = 0", "1", json!([])),
        ("count = 2", "count.index", json!([0, 1])),
        ("for_each = toset([\"y\", \"x\"])", "each.key", json!(["x", "y"])),
    ] {
        let text = manifest(spec).replacen('{', &format!("{{\n{argument}"), 1);
        assert_eq!(values(&text).iter().map(|value| value["spec"].clone()).collect::<Value>(), expected);
    }
}

#[test]
fn converting_to_yaml_keeps_the_documents_and_the_yaml_around_them() {
    let policies =
        format!("# kept\napiVersion: v1\nkind: B\n---\n{}---\nlocals {{ on = \"yes\" }}\n", manifest("local.on"));
    let scenario = Scenario { policies, ..Scenario::default() };
    let converted = apply_fix(&scenario, &read(&scenario.policies).1[0].fixes[0]).policies;
    assert!(converted.starts_with("# kept\n") && !is_terraform(&converted));
    assert_eq!(values(&converted), values(&scenario.policies));
    assert_eq!(values(&converted)[1], json!({"apiVersion": "v1", "kind": "A", "spec": "yes"}));
}

#[test]
fn yaml_that_only_earns_a_warning_is_decoded() {
    assert_eq!(values(&manifest("yamldecode(\"on: 1\")"))[0]["spec"], json!({"true": 1}));
}

#[test]
fn a_chain_of_operators_has_a_limit() {
    assert_eq!(read(&manifest(&format!("1{}", " + 1".repeat(200)))).1[0].code, DiagnosticCode::Limit);
}

#[test]
fn a_value_cannot_be_nested_past_the_limit_by_a_loop_or_a_decoder() {
    let wrapped = |inside: &str, levels: usize| format!("{}{inside}{}", "[".repeat(levels), "]".repeat(levels));
    let looped = (0..12).fold("[1]".to_owned(), |inner, _| format!("[for x in {inner} : {}]", wrapped("x", 10)));
    for spec in [looped, format!("jsondecode(\"{}\")", wrapped("1", 120))] {
        assert_eq!(read(&manifest(&spec)).1[0].code, DiagnosticCode::Limit);
    }
}

#[test]
fn instances_count_as_work_even_when_they_are_empty() {
    let block =
        format!("data \"k8s_kyverno_io_policy_v1_manifest\" \"a\" {{\ncount = 1000\n#{}\n}}\n", "x".repeat(9000));
    assert_eq!(read(&block.repeat(10)).1[0].code, DiagnosticCode::Limit);
}
