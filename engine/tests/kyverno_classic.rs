//! What the results of ClusterPolicy and Policy say: reasons, the places of errors, fixes, findings and the trace.
#![cfg(test)]

use mutalab_engine::{
    Options, Prepared, Report, Scenario,
    assist::apply_fix,
    evaluate,
    report::{DiagnosticCode, FindingCode, Outcome, ResourceResult, Severity, Status, Step, StepKind, walk_steps},
    scenario::Section,
};
use serde_json::{Value, json};

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: dev, labels: {app: web}},
  spec: {initContainers: [{name: one, image: a}, {name: two, image: a}], containers: [{name: app, image: a}]}}";
const DEPLOYMENT: &str =
    "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: a}]}}}}";
const PODS: &str = "match: {any: [{resources: {kinds: [Pod]}}]}";
const FAILING: &str = "preconditions: [{key: '{{ request.object.gone }}', operator: Equals, value: a}]";

/// The first rule's name is on line 7, and each of its parts on a line of its own from there.
fn policy(name: &str, setting: &str, rules: &[&[&str]]) -> String {
    let rule = |(index, parts): (usize, &&[&str])| format!("  - name: rule-{index}\n    {}\n", parts.join("\n    "));
    let rules: String = rules.iter().enumerate().map(rule).collect();
    format!(
        "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {{name: {name}}}\nspec:\n  {setting}\n  rules:\n{rules}---\n"
    )
}

fn one_rule(parts: &[&str]) -> Scenario {
    on_pod(policy("p", "background: false", &[parts]))
}

fn on_pod(policies: String) -> Scenario {
    Scenario { policies, resources: POD.to_owned(), ..Scenario::default() }
}

fn label(key: &str, value: &str) -> String {
    format!("mutate: {{patchStrategicMerge: {{metadata: {{labels: {{{key}: \"{value}\"}}}}}}}}")
}

fn text<T>(yaml: &str) -> Section<T> {
    Section::Text(yaml.to_owned())
}

fn result(scenario: &Scenario) -> ResourceResult {
    let Report { diagnostics, mut results, .. } = evaluate(scenario);
    assert!(diagnostics.iter().all(|it| it.severity != Severity::Error), "{diagnostics:?}");
    results.remove(0)
}

fn labels(scenario: &Scenario) -> Value {
    result(scenario).object["metadata"]["labels"].clone()
}

fn steps(result: &ResourceResult, kind: StepKind) -> Vec<&Step> {
    let mut found = Vec::new();
    walk_steps(&result.steps, &mut |path| found.extend(path.last().filter(|step| step.kind == kind)));
    found
}

fn message(result: &ResourceResult, code: FindingCode) -> &str {
    &result.findings.iter().find(|it| it.code == code).unwrap_or_else(|| panic!("{:?}", result.findings)).message
}

#[test]
fn an_unchanged_result_names_the_clause_and_both_values() {
    let add = label("team", "a");
    let rows: [(&[&str], u32, &str); 10] = [
        (
            &[
                "match: {any: [{resources: {kinds: [Service]}}, {resources: {kinds: [Pod], namespaces: [prod-*]}}]}",
                &add,
            ],
            8,
            "did not match: `namespaces` allows `prod-*`, and this Pod is in `dev`",
        ),
        (
            &["match: {resources: {kinds: [Pod], selector: {matchLabels: {app: 'a*'}}}}", &add],
            8,
            "did not match: `selector` needs `app=a*`, and there is `app=web`",
        ),
        (
            &["match: {resources: {kinds: [Pod], namespaceSelector: {matchLabels: {a: b}}}}", &add],
            8,
            "did not match: `namespaceSelector` needs `a=b`, and there is no label `a` on Namespace `dev`",
        ),
        (
            &[PODS, "exclude: {any: [{resources: {names: [w*]}}]}", &add],
            9,
            "did not match: under `exclude`, `names` lists `w*`, and this Pod is named `web`",
        ),
        (
            &[PODS, "preconditions: [{key: '{{ request.namespace }}', operator: AnyIn, value: [prod]}]", &add],
            9,
            "was skipped: the condition needs `{{ request.namespace }}` AnyIn `[\"prod\"]`, and it is `dev`",
        ),
        (
            &[PODS, "mutate:", "  patchStrategicMerge:", "    metadata: {(name): api, labels: {a: b}}"],
            11,
            "was skipped: the anchor `(name)` needs `api`, and `metadata.name` is `web`",
        ),
        (
            &[PODS, &label("+(app)", "api")],
            9,
            "changed nothing: `metadata.labels.app` is already `web`, and `+(app)` adds only what is missing",
        ),
        (&[PODS, &label("app", "web")], 9, "changed nothing: `metadata.labels.app` is already `web`"),
        (
            &[PODS, "mutate:", "  patchesJson6902: |", "    - op: remove", "      path: /spec/hostname"],
            12,
            "changed nothing: there is nothing at `/spec/hostname` to remove",
        ),
        (
            &["match: {resources: {kinds: [Pod], operations: [UPDATE]}}", &add],
            8,
            "did not match: `operations` allows `UPDATE`, and this request is `CREATE`",
        ),
    ];
    for (parts, line, reason) in rows {
        let result = result(&one_rule(parts));
        assert_eq!(result.verdict.text, format!("Pod `web` is unchanged: `rule-0` {reason}"));
        assert_eq!(steps(&result, StepKind::Rule)[0].cause.unwrap().line, line, "{reason}");
    }
}

#[test]
fn a_refusal_stands_at_its_cause() {
    let add = label("team", "a");
    let rows: [(&[&str], (u32, u32), &str); 6] = [
        (&[PODS, "mutate: {patchStrategicMerg: {}}"], (9, 14), "did you mean `patchStrategicMerge`?"),
        (&[PODS, &label("a", "x-{{ requst.name }}")], (9, 62), "did you mean `request`?"),
        (&[PODS, "preconditions:", "- {key: a, operator: Equls, value: a}", &add], (10, 26), "did you mean `Equals`?"),
        (&[PODS, "context:", "- name: images", "  variable: {value: a}", &add], (10, 13), "built-in variable"),
        (&["match: {resources: {names: [a]}}", &add], (8, 13), "needs `resources.kinds`"),
        (
            &[PODS, "mutate:", "  patchesJson6902: |", "    - {op: remove, path: /a}", "    - {op: add, path: /b}"],
            (12, 21),
            "`add` needs `value`",
        ),
    ];
    for (parts, place, words) in rows {
        let report = evaluate(&one_rule(parts));
        let [error] = report.diagnostics.as_slice() else { panic!("{:?}", report.diagnostics) };
        assert!(error.severity == Severity::Error && error.message.contains(words), "{error:?}");
        assert_eq!((error.span.line, error.span.column), place, "{words}");
        assert!(report.results[0].has(FindingCode::Incomplete));
    }
}

#[test]
fn the_fix_of_a_diagnostic_makes_the_policy_work() {
    let add = label("team", "a");
    for scenario in [
        one_rule(&[PODS, "mutate: {patchStrategicMerge: {metadata: {labels: {team: yes}}}}"]),
        one_rule(&[PODS, "preconditions: [{key: a, operator: equals, value: a}]", &add]),
        one_rule(&[PODS, "preconditions: {alll: [{key: a, operator: Equals, value: a}]}", &add]),
        one_rule(&["match: {resources: {kinds: [pods]}}", &add]),
        on_pod(policy("p", "admission: true", &[&[PODS, &label("team", "x{{ serviceAccountName }}x")]])),
    ] {
        let fixed = evaluate(&apply_fix(&scenario, &evaluate(&scenario).diagnostics[0].fixes[0]));
        assert!(fixed.diagnostics.iter().all(|it| it.code == DiagnosticCode::Deprecated), "{}", scenario.policies);
        assert_eq!(fixed.results[0].outcome, Outcome::Mutated, "{}", scenario.policies);
    }
}

#[test]
fn a_missing_config_map_or_mock_is_offered() {
    let context = "context: [{name: team, configMap: {name: teams, namespace: dev}}]";
    let scenario = one_rule(&[PODS, context, &label("from", "{{ team.metadata.name }}")]);
    let failed = result(&scenario);
    assert_eq!(failed.outcome, Outcome::Failed);
    assert_eq!(labels(&apply_fix(&scenario, &failed.findings[0].fixes[0]))["from"], "teams");

    let context = "context: [{name: image, imageRegistry: {reference: 'nginx:1', jmesPath: repository}}]";
    let scenario = one_rule(&[PODS, context, &label("from", "{{ replace_all(image, '/', '.') }}")]);
    assert_eq!(labels(&apply_fix(&scenario, &result(&scenario).findings[0].fixes[0]))["from"], "library.nginx");
}

#[test]
fn a_pinned_variable_stands_in_for_an_entry_or_a_part_of_the_request() {
    let context = "context: [{name: team, apiCall: {urlPath: /teams}}]";
    let mocks = text("variables: {'team.\"a.b\"': c, request.namespace: other}");
    let parts = [PODS, context, &label("a", "{{ team.\\\"a.b\\\" }}-{{ request.namespace }}-{{ request.name }}")];
    let result = result(&Scenario { mocks, ..one_rule(&parts) });
    assert_eq!((&result.object["metadata"]["labels"]["a"], result.calls.len()), (&json!("c-other-web"), 0));
}

#[test]
fn an_unused_call_is_previewed_and_not_made() {
    let call = "- {name: answer, apiCall: {method: POST, service: {url: 'https://a.example'}, data: [{key: k, value: ['{{ request.name }}', 1]}]}}";
    for action in [label("a", "b"), "validate: {deny: {}}".to_owned()] {
        let result = result(&one_rule(&[PODS, "context:", call, &action]));
        assert!(
            message(&result, FindingCode::Hint)
                .ends_with("`POST https://a.example` with the body `{\"k\":[\"web\",1]}`")
        );
        assert!(result.calls.is_empty() && !result.has(FindingCode::Incomplete));
    }
    assert!(!result(&one_rule(&[PODS, "context:", call, &label("a", "{{ answer }}")])).has(FindingCode::Hint));
}

#[test]
fn an_ignored_failure_drops_the_policys_changes_but_the_next_policy_sees_them() {
    let ignoring = |name, rules: &[&[&str]]| policy(name, "failurePolicy: Ignore", rules);
    let first = ignoring("first", &[&[PODS, &label("a", "one")], &[PODS, FAILING, &label("b", "two")]]);
    let second = ignoring("second", &[&[PODS, &label("saw", "{{ request.object.metadata.labels.a || 'none' }}")]]);
    assert_eq!(labels(&on_pod(first.clone())), json!({"app": "web"}));
    assert_eq!(labels(&on_pod(first + &second)), json!({"app": "web", "saw": "one"}));

    let broken = ignoring("first", &[&[PODS, &label("a", "{{ request.object.gone }}")]]);
    let result = result(&on_pod(broken + &second));
    assert_eq!(result.outcome, Outcome::Unchanged);
    assert!(steps(&result, StepKind::Rule)[1].reason.as_ref().unwrap().ends_with("left Kyverno with an empty object"));
}

#[test]
fn policies_that_fail_closed_run_before_those_that_do_not() {
    let lenient = policy("lenient", "failurePolicy: Ignore", &[&[PODS, &label("last", "lenient")]]);
    let strict = policy("strict", "failurePolicy: Fail", &[&[PODS, &label("last", "strict")]]);
    assert_eq!(labels(&on_pod(lenient + &strict))["last"], "lenient");
}

#[test]
fn a_delete_reaches_only_a_webhook_that_lists_it() {
    let request = text("operation: DELETE");
    let result = result(&Scenario { request, ..one_rule(&[PODS, &label("a", "b")]) });
    assert!(result.verdict.text.ends_with("a rule is for `CREATE` and `UPDATE`, and this request is `DELETE`"));
}

#[test]
fn only_the_engine_alone_drops_user_criteria_for_a_request_with_no_user() {
    let selection =
        "match: {any: [{resources: {kinds: [Pod]}, subjects: [{kind: ServiceAccount, name: 'c*', namespace: ops}]}]}";
    let scenario = one_rule(&[selection, &label("by", "x{{ serviceAccountName }}x")]);
    let by = |user: &str| Scenario { request: text(&format!("userInfo: {{username: '{user}'}}")), ..scenario.clone() };
    assert_eq!(result(&by("")).outcome, Outcome::Unchanged);
    assert_eq!(labels(&Scenario { setup: text("engineOnly: true"), ..by("") })["by"], "xx");
    assert_eq!(labels(&by("system:serviceaccount:ops:ci"))["by"], "xcix");
    assert_eq!(result(&by("ann")).outcome, Outcome::Unchanged);
}

#[test]
fn an_exception_counts_among_the_cluster_objects_too() {
    let cluster = format!(
        "{{apiVersion: kyverno.io/v2, kind: PolicyException, metadata: {{name: e}}, spec: {{exceptions: [{{policyName: p, ruleNames: ['*']}}], {PODS}}}}}"
    );
    let result = result(&Scenario {
        cluster,
        setup: text("kyverno: {exceptions: true}"),
        ..one_rule(&[PODS, &label("a", "b")])
    });
    assert!(result.verdict.text.ends_with("was skipped: the PolicyException `e` exempts this Pod"));
}

#[test]
fn a_generated_rule_shows_its_text_and_points_at_the_written_one() {
    let scenario = one_rule(&[PODS, &label("copy", "{{ request.object.metadata.labels.app }}")]);
    let result = result(&Scenario { resources: DEPLOYMENT.to_owned(), ..scenario });
    let [rule] = steps(&result, StepKind::Rule)[..] else { panic!("{:?}", result.steps) };
    assert_eq!((rule.name.as_str(), rule.span.unwrap().line), ("autogen-rule-0", 7));
    assert!(rule.detail.as_ref().unwrap().contains("{{ request.object.spec.template.metadata.labels.app }}"));
    let variable = rule.values.iter().find(|it| it.value == "\"web\"").unwrap().span;
    assert_eq!((variable.line, variable.column, variable.end_column), (9, 63, 103));
}

#[test]
fn each_iteration_has_its_own_patch_values_and_scope() {
    let entry = "- {list: request.object.spec.initContainers, patchesJson6902: '- {op: add, path: \"/spec/initContainers/{{elementIndex}}/tty\", value: true}'}";
    let scenario = one_rule(&[PODS, "mutate:", "  foreach:", &format!("  {entry}")]);
    let result = result(&scenario);
    let second = steps(&result, StepKind::Iteration)[1];
    assert_eq!(json!(second.patch), json!([{"op": "add", "path": "/spec/initContainers/1/tty", "value": true}]));
    assert!(second.values.iter().any(|it| it.value == "1"));
    let prepared = Prepared::new(&scenario, &Options::default());
    for expression in ["element.name", "{{ element0.name }}", "{{ element{{ `0` }}.name }}", "t{{ 'wo' }}"] {
        assert_eq!(prepared.probe(&prepared.requests()[0], second.id, expression).unwrap().unwrap(), "two");
    }
}

#[test]
fn a_random_value_is_marked_through_a_context_entry() {
    let context = "context: [{name: id, variable: {jmesPath: \"random('[a-z]{8}')\"}}]";
    let result = result(&one_rule(&[PODS, context, &label("id", "{{ id }}")]));
    assert!(steps(&result, StepKind::Rule)[0].values.iter().any(|it| it.random && it.span.line == 10));
}

#[test]
fn a_failed_target_stops_no_other_and_denies_nothing() {
    let cluster = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {k: v}}";
    let mutate = "mutate: {targets: [{apiVersion: v1, kind: ConfigMap}], patchStrategicMerge: {data: {copy: '{{ target.data.k }}'}}}";
    let scenario =
        Scenario { cluster: cluster.to_owned(), ..one_rule(&["match: {resources: {kinds: [v1/Pod]}}", mutate]) };
    let done = result(&scenario);
    let statuses: Vec<Status> = steps(&done, StepKind::Target).iter().map(|step| step.status).collect();
    assert_eq!((done.outcome, statuses), (Outcome::Unchanged, vec![Status::Failed, Status::Applied]));
    assert_eq!(done.targets[1].object["data"]["copy"], "v");
    assert!(result(&Scenario { request: text("dryRun: true"), ..scenario }).targets.is_empty());
}

#[test]
fn a_matching_verify_images_rule_makes_the_result_incomplete() {
    let scenario = one_rule(&[PODS, "verifyImages: [{imageReferences: ['*']}]"]);
    assert!(result(&scenario).has(FindingCode::Incomplete));
    let resources = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}".to_owned();
    assert!(!result(&Scenario { resources, ..scenario }).has(FindingCode::Incomplete));
}

#[test]
fn a_panic_fails_the_request_and_shows_what_was_meant() {
    let patch = "mutate: {patchStrategicMerge: {spec: {hostname: h, containers: [{(name): x, tty: true}, {(name): z, tty: true}]}}}";
    let crashed = result(&one_rule(&[PODS, patch]));
    assert!(crashed.outcome == Outcome::Failed && crashed.has(FindingCode::UpstreamBug));
    assert_eq!(crashed.intended.unwrap()["spec"]["hostname"], "h");
    let ignored = result(&on_pod(policy("p", "failurePolicy: Ignore", &[&[PODS, patch]])));
    assert!(ignored.outcome == Outcome::Unchanged && ignored.has(FindingCode::UpstreamBug));
}

#[test]
fn a_reordering_merge_is_reported_until_its_fix_is_applied() {
    let entry = "  - {list: request.object.spec.initContainers, order: Ascending, patchStrategicMerge: {spec: {initContainers: [{name: '{{element.name}}', tty: true}]}}}";
    let scenario = one_rule(&[PODS, "mutate:", "  foreach:", entry]);
    let reordered = result(&scenario);
    assert!(message(&reordered, FindingCode::UpstreamBug).contains("now run as `two, one`"));
    let fix = reordered
        .findings
        .iter()
        .find_map(|finding| finding.fixes.first().filter(|_| finding.code == FindingCode::UpstreamBug));
    assert!(!result(&apply_fix(&scenario, fix.unwrap())).has(FindingCode::UpstreamBug));
}

#[test]
fn older_releases_are_noted_only_where_they_would_differ() {
    let first = policy("first", "background: false", &[&[PODS, &label("app", "api")]]);
    let reading = |path: &str| {
        first.clone() + &policy("second", "background: false", &[&[PODS, &label("copy", &format!("{{{{ {path} }}}}"))]])
    };
    assert!(result(&on_pod(reading("request.object.metadata.labels.app"))).has(FindingCode::VersionNote));
    assert!(!result(&on_pod(reading("request.object.metadata.name"))).has(FindingCode::VersionNote));

    let removing = |order: &str| {
        let entry = format!(
            "  - {{list: target.spec.routes, order: {order}, patchesJson6902: '- {{op: remove, path: \"/spec/routes/{{{{elementIndex}}}}\"}}'}}"
        );
        let parts = [PODS, "mutate:", "  targets: [{apiVersion: example.com/v1, kind: Router}]", "  foreach:", &entry];
        let cluster =
            "{apiVersion: example.com/v1, kind: Router, metadata: {name: a}, spec: {routes: [a, b]}}".to_owned();
        result(&Scenario { cluster, setup: text("kyverno: {permissions: all}"), ..one_rule(&parts) })
    };
    assert!(message(&removing("Descending"), FindingCode::VersionNote).contains("item 1 would have hit item 0"));
    assert!(!removing("Ascending").has(FindingCode::VersionNote));
}

#[test]
fn arithmetic_on_an_index_is_a_known_bug() {
    let entry = "  - {list: request.object.spec.containers, patchStrategicMerge: {spec: {priority: '{{ add(elementIndex, `1`) }}'}}}";
    let result = result(&one_rule(&[PODS, "mutate:", "  foreach:", entry]));
    assert!(result.outcome == Outcome::Failed && result.has(FindingCode::UpstreamBug));
}

#[test]
fn variables_that_never_end_meet_a_limit() {
    let own = "{{request.object.data.a}}";
    for (data, value) in [
        (format!("x{own}"), format!("y{own}")),
        (format!("{own} {own}"), format!("y{own}")),
        ("{{request.object.data}}".to_owned(), "{{request.object.data}}".to_owned()),
    ] {
        let resources = format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: '{data}'}}}}");
        let report = evaluate(&Scenario {
            resources,
            ..one_rule(&["match: {resources: {kinds: [ConfigMap]}}", &label("a", &value)])
        });
        assert_eq!(report.diagnostics[0].code, DiagnosticCode::Limit, "{data}");
    }
}

#[test]
fn match_conditions_gate_the_policy_and_fail_by_its_failure_policy() {
    let gated = |expression: &str, failure: &str| {
        let setting = format!(
            "webhookConfiguration: {{failurePolicy: {failure}, matchConditions: [{{name: c, expression: \"{expression}\"}}]}}"
        );
        result(&on_pod(policy("p", &setting, &[&[PODS, &label("a", "b")]]))).outcome
    };
    assert_eq!(gated("object.metadata.name == 'web'", "Fail"), Outcome::Mutated);
    assert_eq!(gated("object.metadata.name == 'api'", "Fail"), Outcome::Unchanged);
    assert_eq!(gated("object.spec.gone == 1", "Fail"), Outcome::Failed);
    assert_eq!(gated("object.spec.gone == 1", "Ignore"), Outcome::Unchanged);
}

#[test]
fn a_pod_rule_that_reads_its_target_needs_autogen_off() {
    let mutate = "mutate: {targets: [{apiVersion: v1, kind: Namespace, name: dev}], patchStrategicMerge: {metadata: {labels: {own: '{{ target.metadata.name }}'}}}}";
    let scenario = Scenario { setup: text("kyverno: {permissions: all}"), ..one_rule(&[PODS, mutate]) };
    let fixed = result(&apply_fix(&scenario, &evaluate(&scenario).diagnostics[0].fixes[0]));
    assert_eq!(fixed.targets[0].object["metadata"]["labels"]["own"], "dev");
}

fn meets_limit(scenario: &Scenario) -> String {
    let diagnostics = evaluate(scenario).diagnostics;
    diagnostics.into_iter().find(|it| it.code == DiagnosticCode::Limit).expect("a limit").message
}

fn condition(key: &str, operator: &str, value: &str) -> String {
    format!("preconditions: {{all: [{{key: {key}, operator: {operator}, value: {value}}}]}}")
}

#[test]
fn large_patterns_meet_a_limit() {
    for pattern in ["(a)".repeat(101), format!("{}a{}", "(".repeat(60), ")".repeat(60))] {
        let matching = label("a", &format!("x{{{{ regex_match('{pattern}', 'a') }}}}"));
        assert!(meets_limit(&one_rule(&[PODS, &matching])).contains("regular expression"));
    }
}

#[test]
fn a_condition_that_looks_true_says_why_it_is_not() {
    for (key, operator, value, why) in [
        ("true", "Equals", "'true'", "it compares a boolean with a string"),
        ("'1'", "Equals", "'?*'", "tries no wildcard"),
        ("a", "AnyNotIn", "'5'", "write the value as a list"),
        ("a", "NotIn", "b", "write the value as a list"),
        ("2000000000", "GreaterThan", "1Gi", "cannot put these two in order"),
        ("2d", "DurationGreaterThan", "1h", "largest unit"),
    ] {
        let verdict = result(&one_rule(&[PODS, &condition(key, operator, value), &label("a", "b")])).verdict.text;
        assert!(verdict.contains(why), "{verdict}");
    }
}

#[test]
fn common_slips_in_a_list_or_a_path_have_a_cure() {
    let looped = |list: &str, path: &str| {
        let patch = format!("    patchesJson6902: '- {{op: add, path: {path}, value: b}}'");
        one_rule(&[PODS, "mutate:", "  foreach:", &format!("  - list: '{list}'"), &patch])
    };
    for scenario in [
        looped("{{ request.object.spec.containers }}", "/metadata/labels/example.com~1a"),
        looped("request.object.spec.containers", "/metadata/labels/example.com/a"),
    ] {
        let fixed = apply_fix(&scenario, &evaluate(&scenario).diagnostics[0].fixes[0]);
        assert!(evaluate(&fixed).diagnostics.iter().all(|it| it.code == DiagnosticCode::Deprecated));
        assert_eq!(labels(&fixed)["example.com/a"], "b");
    }
    assert!(result(&looped("request.object.spec.hostAliases", "/a")).verdict.text.contains("`[]` after it"));
    assert_eq!(result(&looped("request.object.spec.hostAliases[]", "/a")).outcome, Outcome::Unchanged);
}

#[test]
fn the_order_of_a_map_is_noted_only_where_it_shows() {
    let is_noted = |parts: &[&str]| {
        result(&one_rule(&[&[PODS], parts].concat())).findings.iter().any(|it| it.message.contains("random order"))
    };
    let keys = "keys(request.object.metadata)";
    assert!(is_noted(&[&label("a", &format!("{{{{ join('-', {keys}) }}}}"))]));
    assert!(is_noted(&[&format!("mutate: {{patchStrategicMerge: {{metadata: {{finalizers: '{{{{ {keys} }}}}'}}}}}}")]));
    assert!(!is_noted(&[&label("a", &format!("{{{{ join('-', sort({keys})) }}}}"))]));
    assert!(!is_noted(&[&condition("name", "AnyIn", &format!("'{{{{ {keys} }}}}'")), &label("a", "b")]));
}

#[test]
fn a_target_named_by_a_number_selects_nothing() {
    let mutate = "mutate: {targets: [{apiVersion: v1, kind: ConfigMap, name: '{{ length(request.name) }}'}], patchStrategicMerge: {data: {a: b}}}";
    let cluster = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: dev}}".to_owned();
    let result = result(&Scenario { cluster, ..one_rule(&[PODS, mutate]) });
    assert!(result.targets.is_empty() && result.verdict.text.contains("must be a string"), "{:?}", result.verdict);
}

#[test]
fn a_sample_keeps_out_of_an_excluded_namespace() {
    let exclude = "exclude: {any: [{resources: {namespaces: [default]}}]}";
    let scenario = Scenario { resources: String::new(), ..one_rule(&[PODS, exclude, &label("a", "b")]) };
    assert_eq!(labels(&apply_fix(&scenario, &evaluate(&scenario).offers[0].fixes[0]))["a"], "b");
}

#[test]
fn a_match_that_holds_only_for_want_of_a_user_says_so() {
    let scenario = one_rule(&["match: {any: [{resources: {kinds: [Pod]}, clusterRoles: [admin]}]}", &label("a", "b")]);
    let scenario = Scenario { setup: text("engineOnly: true"), ..scenario };
    assert!(message(&result(&scenario), FindingCode::Hint).contains("`clusterRoles` is not tested"));
    assert!(!result(&Scenario { request: text("clusterRoles: [admin]"), ..scenario }).has(FindingCode::Hint));
}

#[test]
fn a_failed_expression_is_quoted_as_written() {
    let failing = condition("'{{ request.object.metadata.labels.\"a/b\" }}'", "Equals", "a");
    let verdict = result(&one_rule(&[PODS, &failing, &label("a", "b")])).verdict.text;
    assert!(verdict.contains("`request.object.metadata.labels.\"a/b\"` reads"), "{verdict}");
}
