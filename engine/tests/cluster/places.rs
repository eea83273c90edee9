//! A message stands at the line of its cause, and what it offers is worth taking.

use mutalab_engine::{
    report::Diagnostic,
    view::{Mark, result_diff},
};

use super::*;

const POLICY: &str = "\
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: p
spec:
  rules:
    - name: r
      match:
        any:
          - resources:
              kinds: [Pod]
      mutate:
        patchStrategicMerge:
          spec:
            containers:
              - name: app
                imagePullPolicy: Always
";

fn edited(old: &str, new: &str) -> Scenario {
    assert!(POLICY.contains(old));
    Scenario { policies: POLICY.replacen(old, new, 1), resources: pod().to_string(), ..Scenario::default() }
}

fn error(scenario: &Scenario) -> Diagnostic {
    evaluate(scenario).diagnostics.remove(0)
}

#[test]
fn a_missing_colon_is_shown_at_its_line_and_put_back() {
    for (key, line) in [("metadata:", 3), ("rules:", 6), ("match:", 8), ("any:", 9), ("resources:", 10), ("kind:", 2)] {
        let broken = edited(key, key.trim_end_matches(':'));
        let error = error(&broken);
        assert_eq!(error.span.line, line, "{key} {error:?}");
        assert_eq!(apply_fix(&broken, &error.fixes[0]).policies, POLICY);
    }
}

#[test]
fn a_tab_is_shown_at_its_line() {
    for (start, line) in
        [("  name: p", 4), ("  rules", 6), ("      match", 8), ("      mutate", 12), ("                image", 17)]
    {
        let error = error(&edited(start, &format!("\t{}", start.trim_start())));
        assert!(error.span.line == line && error.message.contains("tab"), "{start} {error:?}");
    }
}

#[test]
fn unquoted_braces_are_quoted() {
    for value in ["{{ request.object.metadata.name }}", "{{ request.name || 'a' }}{{ '' }} # why"] {
        let broken = edited("imagePullPolicy: Always", &format!("workingDir: {value}"));
        let mended = apply_fix(&broken, &error(&broken).fixes[0]);
        assert_eq!(mended.policies.contains("# why"), value.contains("# why"));
        assert!(mended.policies.contains("workingDir: \"{{ request."), "{}", mended.policies);
    }
}

#[test]
fn a_refused_value_is_shown_at_its_own_line() {
    let scenario = edited("Always", "Sometimes");
    for resource in [pod(), workloads::deployment()] {
        let result = result(&Scenario { resources: resource.to_string(), ..scenario.clone() });
        assert_eq!(finding(&result, FindingCode::Schema).span.unwrap().line, 17);
    }
}

#[test]
fn a_bad_status_is_told_in_plain_words() {
    let error = error(&Scenario { mocks: text("http:\n- url: a\n  status: 70000\n"), ..edited("p", "p") });
    assert_eq!((error.span.line, error.message.as_str()), (3, "`status` must be a whole number from 100 to 599"));
}

#[test]
fn a_rule_for_updates_alone_is_not_offered_to_run_on_create() {
    let scenario = Scenario {
        request: text("operation: UPDATE"),
        ..edited("kinds: [Pod]", "{kinds: [Pod], operations: [UPDATE]}")
    };
    assert_eq!(finding(&result(&scenario), FindingCode::Immutable).fixes, []);
}

#[test]
fn naming_a_port_adds_one_line() {
    let mut pod = pod();
    pod["spec"]["containers"][0]["ports"] = json!([{"containerPort": 80}, {"containerPort": 443}]);
    let naming = patching(json!({"op": "add", "path": "/spec/containers/0/ports/0/name", "value": "http"}));
    let lines = result_diff(&result(&scenario(&[naming], &pod)), None);
    let changed = Vec::from_iter(lines.iter().filter(|line| line.mark != Mark::Same).map(|line| line.text.trim()));
    assert_eq!(changed, ["name: http"]);
}

#[test]
fn the_steps_of_nested_loops_have_names_of_their_own() {
    let inner = json!({"list": "element.args", "patchStrategicMerge": {"metadata": {"labels": {"a": "b"}}}});
    let policy =
        classic("p", json!({"mutate": {"foreach": [{"list": "request.object.spec.containers", "foreach": [inner]}]}}));
    let containers = ["a", "b"].map(|name| json!({"name": name, "image": "a:1", "args": ["x", "y"]}));
    let result = result(&scenario(&[policy], &with(pod(), json!({"spec": {"containers": containers}}))));
    let loops = [steps(&result, StepKind::Foreach), steps(&result, StepKind::Iteration)].concat();
    let names: std::collections::HashSet<_> = loops.iter().map(|step| &step.name).collect();
    assert_eq!((loops.len(), names.len()), (9, 9));
}

#[test]
fn two_different_fixes_have_different_labels() {
    let scenario = edited("kinds: [Pod]", "kinds: [pods]\n          - resources:\n              kinds: [pod]");
    let labels =
        Vec::from_iter(evaluate(&scenario).diagnostics.into_iter().flat_map(|it| it.fixes).map(|fix| fix.title));
    assert_eq!(labels, ["Change to `Pod` (line 11)", "Change to `Pod` (line 13)"]);
}

#[test]
fn a_fix_is_offered_only_if_the_policy_works_with_it() {
    let fixes = |labels: &str| {
        let expression = format!("Object{{metadata: Object.metadata{{labels: {labels}}}}}");
        let mutations = json!([{"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}}]);
        let scenario = scenario(
            &[surprises::mutating(surprises::rules("", "v1", "pods"), json!({"mutations": mutations}))],
            &pod(),
        );
        let outcome = |fix| result(&apply_fix(&scenario, fix)).outcome;
        Vec::from_iter(error(&scenario).fixes.iter().map(outcome))
    };
    let mixed = fixes("{'a': 'b', 'name': object.metadata.name}");
    assert!(!mixed.is_empty() && mixed.iter().all(|outcome| *outcome == Outcome::Mutated), "{mixed:?}");
    assert_eq!(fixes("{'a': 'b', 'count': 1}"), []);
}
