//! A text that is past a limit is refused before it is parsed, which the fault at its top would show.

use super::*;

const BROKEN: &str = "a: b: c\n";

/// The input, line and message of the only diagnostic.
fn refusal(scenario: &Scenario) -> (Input, u32, String) {
    let report = evaluate(scenario);
    assert_eq!(report.diagnostics.len(), 1, "{:?}", report.diagnostics.first());
    (report.diagnostics[0].input, report.diagnostics[0].span.line, limit_in(&report).to_owned())
}

/// One that takes at least so many bytes in memory.
fn filled(api_version: &str, kind: &str, bytes: usize) -> String {
    manifest(api_version, kind, "a", vec![json!({}); bytes / 328].into())
}

#[test]
fn too_many_values_in_all() {
    let half = format!("---\n[{}]\n", "a,".repeat(limits::TEXT_VALUES / 2));
    let (input, line, message) = refusal(&Scenario { resources: BROKEN.to_owned() + &half.repeat(2), ..pod(1, "") });
    assert_eq!((input, line), (Input::Resources, 5));
    assert!(message.contains("keys and values"));
}

#[test]
fn too_many_objects_for_one_scenario() {
    let objects = filled("v1", "A", limits::WORLD_BYTES / 4).repeat(2);
    let scenario = Scenario { cluster: BROKEN.to_owned() + &objects, resources: objects, ..Scenario::default() };
    let (input, line, message) = refusal(&scenario);
    assert_eq!((input, line), (Input::Resources, 4));
    assert!(message.contains("the objects take more"));
    assert!(World::read(&scenario).is_damaged);
}

#[test]
fn too_large_policies_but_not_what_stands_beside_them() {
    let policy = filled("kyverno.io/v1", "ClusterPolicy", limits::POLICY_BYTES / 2);
    let other = filled("v1", "ConfigMap", limits::POLICY_BYTES);
    let (input, line, message) = refusal(&under([BROKEN, &other, &policy, &policy].concat(), pod(1, "")));
    assert_eq!((input, line), (Input::Policies, 7));
    assert!(message.contains("the policies take more"));
}

#[test]
fn a_large_object_is_left_out_but_not_a_large_list() {
    let unclosed = filled("v1", "A", limits::OBJECT_BYTES).replace("]}", "");
    let scenario = Scenario { resources: format!("{unclosed}---\n{}", pod(1, "").resources), ..Scenario::default() };
    let (_, line, message) = refusal(&scenario);
    assert!(line == 2 && message.contains("this object takes more"));
    assert_eq!(World::read(&scenario).requests.len(), 1);

    let item = filled("v1", "A", limits::OBJECT_BYTES / 2).replace("---\n", "- ");
    let resources = format!("apiVersion: v1\nkind: List\nitems:\n{item}{item}");
    assert_eq!(World::read(&Scenario { resources, ..Scenario::default() }).requests.len(), 2);
}

#[test]
fn what_the_survey_leaves_out_is_counted_after_parsing() {
    let long = |api_version, kind, bytes| {
        filled(api_version, kind, bytes).replace("\"a\"", &format!("\"{}\"", "a".repeat(9000)))
    };
    let resources = long("v1", "A", limits::OBJECT_BYTES - 4000);
    assert!(refusal(&Scenario { resources, ..Scenario::default() }).2.contains("this object takes more"));
    let policies = long("kyverno.io/v1", "ClusterPolicy", limits::POLICY_BYTES - 4000);
    assert!(refusal(&under(policies, pod(1, ""))).2.contains("the policies take more"));

    let objects = long("v1", "A", limits::WORLD_BYTES / 4 - 4000).repeat(2);
    let world = World::read(&Scenario { cluster: objects.clone(), resources: objects, ..Scenario::default() });
    assert_eq!((world.requests.len(), world.diagnostics[0].code), (1, DiagnosticCode::Limit));

    let omitted = "-\n".repeat(limits::TEXT_VALUES);
    assert!(refusal(&Scenario { resources: omitted, ..Scenario::default() }).2.contains("keys and values"));
}
