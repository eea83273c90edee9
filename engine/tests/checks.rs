//! The findings of the optional checks, most of which run the policies again.
#![cfg(test)]

use mutalab_engine::{
    Scenario,
    assist::apply_fix,
    evaluate,
    report::{Finding, FindingCode, Input, ResourceResult, Severity, Tone},
};
use serde_json::json;

const POD: &str =
    "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: 'a:1', args: [x]}]}}";

fn classic(name: &str, mutate: &str) -> String {
    format!(
        "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {{name: {name}}}\nspec:\n  rules:\n  - name: r\n    match:\n      any:\n      - resources:\n          kinds: [Pod]\n    mutate: {mutate}\n---\n"
    )
}

fn label(name: &str, labels: &str) -> String {
    classic(name, &format!("{{patchStrategicMerge: {{metadata: {{labels: {{{labels}}}}}}}}}"))
}

fn cel(api_version: &str, kind: &str, operations: &str, patch: &str) -> String {
    format!(
        "apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: p}}\nspec:\n  reinvocationPolicy: Never\n  matchConstraints:\n    resourceRules:\n    - {{apiGroups: [''], apiVersions: [v1], resources: [pods], operations: [{operations}]}}\n  mutations:\n  - patchType: JSONPatch\n    jsonPatch:\n      expression: \"[JSONPatch{{{patch}}}]\"\n"
    )
}

fn scenario(policies: &str) -> Scenario {
    Scenario { policies: policies.to_owned(), resources: POD.to_owned(), ..Scenario::default() }
}

fn result(scenario: &Scenario) -> ResourceResult {
    let mut report = evaluate(scenario);
    assert!(!report.has_errors(), "{:?}", report.diagnostics);
    report.results.remove(0)
}

fn finding(scenario: &Scenario, code: FindingCode) -> Option<Finding> {
    result(scenario).findings.into_iter().find(|finding| finding.code == code)
}

#[test]
fn each_dialect_is_offered_a_cure_for_broken_updates() {
    let patch = "op: 'add', path: '/spec/hostname', value: 'h'";
    let native = "admissionregistration.k8s.io/v1";
    let binding = format!(
        "---\n{{apiVersion: {native}, kind: MutatingAdmissionPolicyBinding, metadata: {{name: p}}, spec: {{policyName: p}}}}"
    );
    for policy in [
        classic("p", "{patchStrategicMerge: {spec: {hostname: h}}}"),
        cel("policies.kyverno.io/v1", "MutatingPolicy", "CREATE, UPDATE", patch),
        cel(native, "MutatingAdmissionPolicy", "'*'", patch) + &binding,
        "{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {name: p}, spec: {applyTo: [{groups: [''], versions: [v1], kinds: [Pod]}], location: spec.hostname, parameters: {assign: {value: h}}}}".to_owned(),
    ] {
        let note = finding(&scenario(&policy), FindingCode::BreaksUpdates).unwrap();
        assert!(note.step.is_some() && note.span.is_some() && note.path.is_some(), "{note:?}");
        let cured = apply_fix(&scenario(&policy), &note.fixes[0]);
        assert_eq!(result(&cured).object["spec"]["hostname"], "h");
        assert_eq!(finding(&cured, FindingCode::BreaksUpdates), None);

        let mut update = scenario(&policy);
        update.set_text(Input::Request, "operation: UPDATE".to_owned());
        assert_eq!(result(&update).verdict.tone, Tone::Failure);
        let fixes = finding(&update, FindingCode::Immutable).unwrap().fixes;
        assert_eq!(fixes.len(), 1);
        let cured = apply_fix(&update, &fixes[0]);
        assert_eq!(finding(&cured, FindingCode::Immutable), None);
    }
    assert_eq!(finding(&scenario(&label("p", "a: b")), FindingCode::BreaksUpdates), None);
}

#[test]
fn a_policy_that_errs_only_on_update_breaks_updates() {
    let patch = "op: 'add', path: '/spec/hostname', value: request.operation == 'UPDATE' ? object.missing : dyn('h')";
    let erring = scenario(&cel("policies.kyverno.io/v1", "MutatingPolicy", "CREATE, UPDATE", patch));
    let note = finding(&erring, FindingCode::BreaksUpdates).unwrap();
    assert!(note.message.contains("would be denied"), "{}", note.message);
    assert_eq!(finding(&apply_fix(&erring, &note.fixes[0]), FindingCode::BreaksUpdates), None);
}

#[test]
fn a_policy_for_updates_alone_breaks_them() {
    let on_update = |path: &str| {
        let patch = format!("op: 'add', path: '{path}', value: 'h'");
        finding(
            &scenario(&cel("policies.kyverno.io/v1", "MutatingPolicy", "UPDATE", &patch)),
            FindingCode::BreaksUpdates,
        )
    };
    assert!(on_update("/spec/hostname").unwrap().span.is_some());
    assert_eq!(on_update("/spec/containers/0/image"), None);
}

#[test]
fn a_part_that_never_writes_on_create_is_not_offered_to_run_only_then() {
    let precondition = "\n    preconditions: {all: [{key: '{{request.operation}}', operator: Equals, value: UPDATE}]}";
    let policy = |patch| cel("policies.kyverno.io/v1", "MutatingPolicy", "'*'", patch);
    let always = policy("op: 'add', path: '/spec/hostname', value: 'h'");
    let guarded = classic("p", &format!("{{patchStrategicMerge: {{spec: {{hostname: h}}}}}}{precondition}"));
    for policies in [
        guarded.replace("  rules:\n", "  rules:\n  - {name: q, match: {any: [{resources: {kinds: [Pod]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}}\n"),
        guarded,
        format!("{always}  matchConditions: [{{name: u, expression: \"request.operation == 'UPDATE'\"}}]\n"),
        always.replace("\"[JSONPatch", "\"request.operation == 'CREATE' ? [] : [JSONPatch"),
    ] {
        let mut scenario = scenario(&policies);
        assert!(result(&scenario).findings.iter().all(|finding| finding.fixes.is_empty()), "{policies}");
        scenario.set_text(Input::Request, "operation: UPDATE".to_owned());
        assert_eq!(finding(&scenario, FindingCode::Immutable).unwrap().fixes, [], "{policies}");
    }
}

#[test]
fn a_refused_value_is_marked_at_its_own_line_in_every_form_of_patch() {
    let operations =
        |lines: &str| classic("p", &format!("\n      patchesJson6902: |-{}", lines.replace('\n', "\n        ")));
    let mutation = |kind: &str, key: &str, lines: &str| {
        let policy = cel("policies.kyverno.io/v1", "MutatingPolicy", "CREATE", "");
        let (start, _) = policy.split_once("JSONPatch").unwrap();
        format!("{start}{kind}\n    {key}:\n      expression: |{}", lines.replace('\n', "\n        "))
    };
    for policy in [
        operations("\n- {op: add, path: /spec/hostname, value: a}\n- op: add\n  path: /spec/dnsPolicy\n  value: Nope"),
        operations("\n- op: add\n  path: /spec/containers/-\n  value:\n    name: {{ request.name }}-a\n    image: a\n    imagePullPolicy: Nope"),
        classic("p", "{patchStrategicMerge: {spec: {containers: [{name: app, imagePullPolicy: Never},\n        {name: b, image: b, imagePullPolicy: Nope}]}}}"),
        mutation("ApplyConfiguration", "applyConfiguration", "\nObject{spec: Object.spec{\n  hostname: 'h',\n  dnsPolicy: 'Nope'\n}}"),
        mutation("ApplyConfiguration", "applyConfiguration", "\nObject{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{\n  name: c.name,\n  imagePullPolicy: 'Nope'})}}"),
        mutation("JSONPatch", "jsonPatch", "\n[JSONPatch{op: 'add', path: '/spec/hostname', value: 'h'},\nJSONPatch{op: 'add', path: '/spec/containers/' + string(0) + '/imagePullPolicy',\n  value: 'Nope'}]"),
        "{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {name: p}, spec: {applyTo: [{groups: [''], versions: [v1], kinds: [Pod]}], location: 'spec.containers[name:b]',\n parameters: {assign: {value: {name: b, image: b,\n imagePullPolicy: Nope}}}}}".to_owned(),
    ] {
        let refusal = result(&scenario(&policy)).findings.into_iter().find(|it| it.message.contains("Nope"));
        let line = refusal.unwrap().span.unwrap().line;
        assert!(policy.lines().nth(line as usize - 1).unwrap().contains("Nope"), "{line} of {policy}");
    }
}

#[test]
fn a_policy_that_changes_a_template_breaks_the_updates_of_older_pods() {
    let resources = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}, \
        template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: a}]}}}}";
    let of_pod = |policies: &str| {
        let result = result(&Scenario { resources: resources.to_owned(), ..scenario(policies) });
        assert!(!result.has(FindingCode::BreaksUpdates));
        result.pod.unwrap().findings.into_iter().find(|finding| finding.code == FindingCode::BreaksUpdates)
    };
    let policy = classic("p", "{patchStrategicMerge: {spec: {hostname: h}}}");
    let note = of_pod(&policy).unwrap();
    assert_eq!(note.path.as_deref(), Some("spec.hostname"));
    assert_eq!(of_pod(&apply_fix(&scenario(&policy), &note.fixes[0]).policies), None);
    assert_eq!(of_pod(&label("p", "c: d")), None);
}

#[test]
fn a_second_pass_is_a_warning_only_where_a_cluster_makes_one() {
    let append = "op: 'add', path: '/spec/containers/0/args/-', value: 'y'";
    for (operations, severity) in [("CREATE", Severity::Note), ("CREATE, UPDATE", Severity::Warning)] {
        let policy = cel("policies.kyverno.io/v1", "MutatingPolicy", operations, append);
        let found = finding(&scenario(&policy), FindingCode::NotIdempotent).unwrap();
        assert_eq!(found.severity, severity);
        assert_eq!(json!(found.patch), json!([{"op": "add", "path": "/spec/containers/0/args/2", "value": "y"}]));
        assert!(found.step.is_some());
    }
}

#[test]
fn order_matters_only_when_the_results_differ() {
    let rivals = scenario(&(label("a", "team: a") + &label("b", "team: b")));
    let found = finding(&rivals, FindingCode::OrderDependent).unwrap();
    assert_eq!(json!(found.patch), json!([{"op": "replace", "path": "/metadata/labels/team", "value": "a"}]));
    assert_eq!(result(&rivals).verdict.tone, Tone::Caution);
    assert_eq!(finding(&scenario(&(label("a", "a: a") + &label("b", "b: b"))), FindingCode::OrderDependent), None);
}

#[test]
fn random_values_are_not_taken_for_a_dependence_on_order() {
    let drawing = |name: &str| label(name, &format!("+({name}): \"{{{{ random('[a-z]{{8}}') }}}}\""));
    assert_eq!(finding(&scenario(&(drawing("a") + &drawing("b"))), FindingCode::OrderDependent), None);
}

#[test]
fn a_change_that_is_pruned_away_is_told_once() {
    let mut misspelt = scenario(&classic("p", "{patchStrategicMerge: {spec: {hostnam: h}}}"));
    misspelt.set_text(Input::Request, "defaults: true".to_owned());
    let verdict = result(&misspelt).verdict;
    assert_eq!(verdict.text, "Pod `web` is unchanged: the API server undoes the changes by `p`");
    assert_eq!(verdict.tone, Tone::Caution);
}

#[test]
fn a_comparison_says_where_two_policies_part() {
    let compared = |other: &str| {
        result(&Scenario { compare: other.to_owned(), ..scenario(&label("p", "a: b")) }).comparison.unwrap()
    };
    assert!(compared(&label("q", "+(a): b")).same);
    let different = compared(&label("q", "a: c"));
    assert!(!different.same);
    assert_eq!(json!(different.patch), json!([{"op": "replace", "path": "/metadata/labels/a", "value": "c"}]));
}

#[test]
fn a_bystander_does_not_turn_a_second_pass_into_a_warning() {
    let policy = |operations, patch| cel("policies.kyverno.io/v1", "MutatingPolicy", operations, patch);
    let append = policy("CREATE", "op: 'add', path: '/spec/containers/0/args/-', value: 'y'");
    let on_update = policy("UPDATE", "op: 'add', path: '/metadata/labels', value: {'a': 'b'}");
    for bystander in [label("q", "a: b"), on_update.replace("name: p", "name: q")] {
        let found = finding(&scenario(&format!("{append}---\n{bystander}")), FindingCode::NotIdempotent);
        assert_eq!(found.unwrap().severity, Severity::Note, "{bystander}");
    }
    let patch = "{patchesJson6902: '- {op: add, path: /spec/containers/0/args/-, value: z}'}";
    let reinvoked = classic("p", patch).replace("[Pod]", "[Pod]\n          operations: [CREATE]");
    assert_eq!(finding(&scenario(&reinvoked), FindingCode::NotIdempotent).unwrap().severity, Severity::Warning);
}

#[test]
fn the_verdict_quotes_the_policy_that_came_closest() {
    let near = label("near", "a: b").replace("[Pod]", "[Pod]\n          namespaces: [prod]");
    for far in [
        label("far", "a: b").replace("[Pod]", "[Service]"),
        cel("policies.kyverno.io/v1", "MutatingPolicy", "CREATE", "op: 'remove', path: '/a'").replace("pods", "services"),
        "{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {name: p}, spec: {applyTo: [{groups: [''], versions: [v1], kinds: [Service]}], location: a, parameters: {assign: {value: h}}}}".to_owned(),
    ] {
        let verdict = result(&scenario(&format!("{far}\n---\n{near}"))).verdict.text;
        assert!(verdict.contains("`namespaces` allows `prod`"), "{verdict}");
    }
}

#[test]
fn the_verdict_says_what_undid_a_change() {
    let image = |name, image| {
        classic(name, &format!("{{patchStrategicMerge: {{spec: {{containers: [{{name: app, image: '{image}'}}]}}}}}}"))
    };
    let verdict = result(&scenario(&(image("a", "a:2") + &image("b", "a:1")))).verdict.text;
    assert!(verdict.starts_with("Pod `web` is unchanged: the changes by `a` and `b` cancel out"), "{verdict}");

    let mut unknown = scenario(&classic("a", "{patchStrategicMerge: {spec: {colour: red}}}"));
    unknown.set_text(Input::Request, "defaults: true".to_owned());
    let verdict = result(&unknown).verdict.text;
    assert!(verdict.starts_with("Pod `web` is unchanged: the API server undoes the changes by `a`"), "{verdict}");
}

#[test]
fn a_fix_in_the_second_policy_edits_the_second_policy() {
    let compare = "{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {name: p}, spec: {applyTo: [{groups: [''], versions: [v1], kinds: [Pod], operations: [CREATE, DELETE]}], location: spec.hostname, parameters: {assign: {value: h}}}}";
    let both = Scenario { compare: compare.to_owned(), ..scenario(&label("p", "a: b")) };
    let fixed = apply_fix(&both, &evaluate(&both).diagnostics[0].fixes[0]);
    assert_eq!((fixed.policies, fixed.compare), (both.policies, compare.replace(", DELETE", "")));
}
