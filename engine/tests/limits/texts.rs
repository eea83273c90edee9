//! An input that is past a limit of size is refused at the line where it passes that limit.

use mutalab_engine::report::Severity;

use super::*;

/// The input, line and message of the only error.
fn refusal(scenario: &Scenario) -> (Input, u32, String) {
    let report = evaluate(scenario);
    let errors: Vec<_> = report.diagnostics.iter().filter(|it| it.severity == Severity::Error).collect();
    assert_eq!(errors.len(), 1, "{:?}", errors.first());
    (errors[0].input, errors[0].span.line, limit_in(&report).to_owned())
}

/// A manifest that takes at least so many bytes in memory.
fn filled(api_version: &str, kind: &str, bytes: usize) -> String {
    manifest(api_version, kind, "a", vec![json!({}); bytes / 328].into())
}

#[test]
fn too_many_values_in_all() {
    let half = format!("---\n[{}]\n", "a,".repeat(limits::TEXT_VALUES / 2));
    let (input, line, message) = refusal(&Scenario { resources: half.repeat(2), ..pod(1, "") });
    assert_eq!((input, line), (Input::Resources, 4));
    assert!(message.contains("keys and values"));
}

#[test]
fn too_many_objects_for_one_scenario() {
    let objects = filled("v1", "A", limits::WORLD_BYTES / 4).repeat(2);
    let scenario = Scenario { cluster: objects.clone(), resources: objects, ..Scenario::default() };
    let (input, line, message) = refusal(&scenario);
    assert_eq!((input, line), (Input::Resources, 4));
    assert!(message.contains("the objects take more"));
    assert!(World::read(&scenario).requests.is_empty());
}

#[test]
fn too_large_policies_but_not_what_stands_beside_them() {
    let policy = filled("kyverno.io/v1", "ClusterPolicy", 16 << 20);
    let other = filled("v1", "ConfigMap", 32 << 20);
    let (input, line, message) = refusal(&under([&*other, &policy, &policy].concat(), pod(1, "")));
    assert_eq!((input, line), (Input::Policies, 6));
    assert!(message.contains("the policies take more"));
}

#[test]
fn a_large_object_is_left_out_but_not_a_large_list() {
    let large = filled("v1", "A", limits::OBJECT_BYTES);
    let scenario = Scenario { resources: format!("{large}---\n{}", pod(1, "").resources), ..Scenario::default() };
    let (_, line, message) = refusal(&scenario);
    assert!(line == 2 && message.contains("this object takes more"));
    assert_eq!(World::read(&scenario).requests.len(), 1);

    let item = filled("v1", "A", limits::OBJECT_BYTES / 2).replace("---\n", "- ");
    let resources = format!("apiVersion: v1\nkind: List\nitems:\n{item}{item}");
    assert_eq!(World::read(&Scenario { resources, ..Scenario::default() }).requests.len(), 2);
}

#[test]
fn omitted_values_count_too() {
    let omitted = "-\n".repeat(limits::TEXT_VALUES);
    assert!(refusal(&Scenario { resources: omitted, ..Scenario::default() }).2.contains("keys and values"));
}
