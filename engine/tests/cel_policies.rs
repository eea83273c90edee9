//! What the results of CEL policies say: reasons, the places of errors, fixes, and what only a cluster does.
#![cfg(test)]

use mutalab_engine::{
    Options, Prepared, Report, Scenario,
    assist::apply_fix,
    evaluate,
    report::{DiagnosticCode, FindingCode, Fix, Outcome, ResourceResult, Severity},
    scenario::Section,
    span::Span,
};
use mutalab_yaml::Source;
use serde_json::{Value, json};

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: dev}, spec: {hostname: h, containers: [{name: app, image: a}]}}";
const DEPLOYMENT: &str = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: a}]}}}}";
const PODS: &str = "  matchConstraints:\n    resourceRules:\n    - {apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}\n";

fn kyverno(name: &str, spec: &str) -> String {
    format!(
        "apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nmetadata: {{name: {name}}}\nspec:\n{PODS}{spec}\n---\n"
    )
}

fn unbound(name: &str, spec: &str) -> String {
    let reinvocation = if spec.contains("reinvocationPolicy") { "" } else { "  reinvocationPolicy: Never\n" };
    format!(
        "apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingAdmissionPolicy\nmetadata: {{name: {name}}}\nspec:\n{reinvocation}{PODS}{spec}\n---\n"
    )
}

fn native(name: &str, spec: &str) -> String {
    let binding = format!(
        "apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingAdmissionPolicyBinding\nmetadata: {{name: {name}}}\nspec: {{policyName: {name}}}\n---\n"
    );
    unbound(name, spec) + &binding
}

const BOTH: [fn(&str, &str) -> String; 2] = [kyverno, native];

fn mutation(patch_type: &str, field: &str, expression: &str) -> String {
    let expression = expression.replace('\n', "\n        ");
    format!("  mutations:\n  - patchType: {patch_type}\n    {field}:\n      expression: |\n        {expression}")
}

fn patch(expression: &str) -> String {
    mutation("JSONPatch", "jsonPatch", expression)
}

fn add(path: &str, value: &str) -> String {
    patch(&format!("[JSONPatch{{op: 'add', path: '{path}', value: {value}}}]"))
}

fn apply(spec_fields: &str) -> String {
    mutation("ApplyConfiguration", "applyConfiguration", &format!("Object{{spec: Object.spec{{{spec_fields}}}}}"))
}

fn scenario(policies: &str, resources: &str) -> Scenario {
    Scenario { policies: policies.to_owned(), resources: resources.to_owned(), ..Scenario::default() }
}

fn alone(scenario: Scenario) -> Scenario {
    Scenario { setup: Section::Text("engineOnly: true".to_owned()), ..scenario }
}

/// The API server of this version still panics on an initialiser in a list.
fn unmended(scenario: Scenario) -> Scenario {
    Scenario { setup: Section::Text("kubernetes: 1.36.4".to_owned()), ..scenario }
}

fn with_request(request: &str, scenario: Scenario) -> Scenario {
    Scenario { request: Section::Text(request.to_owned()), ..scenario }
}

fn result_of(scenario: &Scenario) -> ResourceResult {
    let Report { diagnostics, mut results, .. } = evaluate(scenario);
    assert!(diagnostics.iter().all(|it| it.severity != Severity::Error), "{diagnostics:?}\n{}", scenario.policies);
    results.remove(0)
}

fn run(policies: &str) -> ResourceResult {
    result_of(&scenario(policies, POD))
}

fn text_at(policies: &str, span: Span) -> String {
    let source = Source::new(policies);
    source.slice(source.range(span)).to_owned()
}

/// What the innermost failed step points at.
fn blamed(policies: &str, result: &ResourceResult) -> String {
    let mut cause = None;
    mutalab_engine::report::walk_steps(&result.steps, &mut |path| cause = cause.or(path.last().unwrap().cause));
    text_at(policies, cause.unwrap())
}

fn upstream_fix(result: &ResourceResult) -> &Fix {
    result.findings.iter().flat_map(|finding| &finding.fixes).next().unwrap()
}

#[test]
fn an_unchanged_result_names_the_clause_and_both_values() {
    let set = apply("hostname: 'h'");
    for (before, mutations, reason) in [
        ("", set.clone(), "(mutation 1) changed nothing: `spec.hostname` is already `\"h\"`"),
        (
            "",
            apply("containers: [Object.spec.containers{name: 'app', image: 'a'}]"),
            "`spec.containers[0].image` is already `\"a\"`",
        ),
        ("", add("/spec/hostname", "'h'"), "changed nothing: `/spec/hostname` is already `\"h\"`"),
        ("", patch("true ? [] : [JSONPatch{}]"), "the expression gives an empty list of operations"),
        (
            "",
            patch("[JSONPatch{op: 'test', path: '/spec/hostname', value: 'x'}]"),
            "expected `\"x\"`, and found `\"h\"`, which drops the whole patch",
        ),
        (
            "",
            patch("[JSONPatch{op: 'add', path: '/a', value: 1}, JSONPatch{op: 'remove', path: '/a'}]"),
            "what it writes is undone again",
        ),
        (
            "    objectSelector: {matchLabels: {a: b}}\n",
            set.clone(),
            "did not match: `objectSelector` needs `a=b`, and there is no label `a` on this Pod",
        ),
        (
            "    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: prod}}\n",
            set.clone(),
            "and the label is `dev` on Namespace `dev`",
        ),
        (
            "    excludeResourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*']}]\n",
            set.clone(),
            "`excludeResourceRules` covers CREATE of Pod `web`",
        ),
        (
            "  matchConditions: [{name: db, expression: object.metadata.name == 'db'}]\n",
            set.clone(),
            "was skipped: in the condition `db`, `object.metadata.name == 'db'` is false: `object.metadata.name` is `\"web\"`",
        ),
    ] {
        for policy in BOTH {
            let result = run(&policy("p", &format!("{before}{mutations}")));
            assert!(
                result.outcome == Outcome::Unchanged && result.verdict.text.contains(reason),
                "{}",
                result.verdict.text
            );
        }
    }
}

#[test]
fn a_rule_that_does_not_match_names_its_nearest_clause() {
    for (written, changed, reason) in [
        ("[pods]", "[Pod]", "`resources` allows `Pod`, and this request is for `pods`"),
        ("['']", "[core]", "`apiGroups` allows `core`, and the group of `pods` is `\"\"`"),
        ("[v1]", "[v2]", "`apiVersions` allows `v2`, and this Pod is in `v1`"),
        ("[CREATE, UPDATE]", "[UPDATE]", "`operations` allows `UPDATE`, and this request is `CREATE`"),
        ("[pods]", "[pods], scope: Cluster", "`scope` allows `Cluster`, and the scope of `pods` is `Namespaced`"),
        ("[pods]", "[pods], resourceNames: [a, b]", "`resourceNames` allows `a` or `b`, and this Pod is named `web`"),
    ] {
        for policy in BOTH {
            let verdict = run(&policy("p", &apply("")).replace(written, changed)).verdict.text;
            assert_eq!(verdict, format!("Pod `web` is unchanged: `p` did not match: {reason}"));
        }
    }
}

#[test]
fn a_failure_points_at_its_own_part_of_the_expression() {
    for (mutations, place, message) in [
        (add("/spec/a/b", "1"), "JSONPatch{op: 'add', path: '/spec/a/b', value: 1}", "`/spec/a` does not exist"),
        (apply("hostName: 'x'"), "'x'", "`spec.hostName` is not in the schema; did you mean `hostname`?"),
        (
            apply("containers: [Object.spec.containers{name: 'app', tty: 'yes'}]"),
            "'yes'",
            "`spec.containers[0].tty` must be true or false",
        ),
        (
            apply("containers: [Object.spec.containers{name: 'app', args: ['a']}]"),
            "['a']",
            "is an atomic list, which an apply configuration may not mention; use a JSONPatch",
        ),
        (
            apply("containers: [Object.spec.container{name: 'app'}]"),
            "Object.spec.container",
            "must be named `Object.spec.containers`",
        ),
        (
            apply("containers: [{'name': 'app'}]"),
            "[{'name': 'app'}]",
            "a plain map cannot stand in another list or map",
        ),
        (apply("hostname: null"), "null", "to remove a field, use a JSONPatch"),
    ] {
        for policy in BOTH {
            let policies = policy("p", &mutations);
            let result = run(&policies);
            assert!(
                result.outcome == Outcome::Failed && result.verdict.text.contains(message),
                "{}",
                result.verdict.text
            );
            assert_eq!(blamed(&policies, &result), place);
        }
    }
}

#[test]
fn an_error_in_a_generated_copy_points_at_the_written_text() {
    let policies = kyverno("p", &apply("hostname: 'a', subdomain: object.spec.missing"));
    let result = result_of(&alone(scenario(&policies, DEPLOYMENT)));
    assert!("object.spec.missing".ends_with(&blamed(&policies, &result)));
    assert!(result.steps[0].detail.as_ref().unwrap().contains("subdomain: object.spec.template.spec.missing"));
}

#[test]
fn a_refusal_stands_at_its_field() {
    for (written, changed, place) in [
        ("[CREATE, UPDATE]", "[DELETE]", "operations: [DELETE]"),
        ("[pods]", "['*', pods]", "resources: ['*', pods]"),
        ("  mutations:", "  variables: [{name: my-var, expression: '1'}]\n  mutations:", "my-var"),
        ("patchType: ApplyConfiguration", "patchType: JSONPatch", "applyConfiguration"),
    ] {
        let policies = native("p", &apply("")).replace(written, changed);
        let diagnostics = evaluate(&scenario(&policies, POD)).diagnostics;
        assert_eq!(diagnostics.iter().map(|it| text_at(&policies, it.span)).collect::<Vec<_>>(), [place]);
    }
}

#[test]
fn the_fix_for_a_crash_gives_what_was_intended_and_keeps_comments() {
    let later = kyverno("z", &add("/spec/subdomain", "'later'"));
    for value in [
        "[Object.a{ip: '10.0.0.1'}] // note\n",
        "[\n  // note\n  Object.a{ip: '10.0.0.1', hostnames: ['a']},\n  Object.a{ip: '10.0.0.2'}\n]",
        "object.spec.containers.map(c, Object.a {ip: '10.0.0.1', // note\n hostnames: [c.name]})",
        "[Object.a{ip: '10.0.0.1', ?hostnames: object.spec.?absent}] // note\n",
        "[true ? Object.a{ip: '10.0.0.1'} : null] // note\n",
        "[Object.a{ip: '10.0.0.1', inner: [Object.a.inner{n: 1, deep: Object.a.inner.deep{}}]}] // note\n",
    ] {
        // A field that the schema lacks would end a native policy's request, so the deep one is for Kyverno alone.
        for policy in &BOTH[..if value.contains("inner") { 1 } else { 2 }] {
            let crashing = unmended(scenario(&(policy("p", &add("/spec/hostAliases", value)) + &later), POD));
            let result = result_of(&crashing);
            let intended = result.intended.clone().unwrap();
            assert_eq!((result.outcome, &intended["spec"]["subdomain"]), (Outcome::Failed, &json!("later")));
            assert_eq!(
                text_at(&crashing.policies, result.findings[0].span.unwrap()).chars().next(),
                value.chars().next()
            );

            let fixed = apply_fix(&crashing, upstream_fix(&result));
            assert!(fixed.policies.contains("// note"), "{}", fixed.policies);
            assert_eq!(result_of(&fixed).object, intended, "{}", fixed.policies);
        }
    }
}

#[test]
fn the_fix_for_a_crash_works_in_each_style_of_scalar_and_in_variables() {
    let expression = "[JSONPatch{op:'add',path:'/spec/hostAliases',value:[Object.a{ip:'10.0.0.1',hostnames:['a']}]}]";
    let styles = [
        format!("\"{expression}\""),
        format!("'{}'", expression.replace('\'', "''")),
        format!(">-\n        {}", expression.replace(',', ",\n        ")),
        format!("({expression})"),
    ];
    let written = styles
        .map(|style| format!("  mutations:\n  - patchType: JSONPatch\n    jsonPatch:\n      expression: {style}"));
    let variable = "  variables:\n  - {name: one, expression: \"Object.a{ip: '10.0.0.1', hostnames: ['a']}\"}\n";
    for spec in written
        .into_iter()
        .chain([variable.to_owned() + &add("/spec/hostAliases", "[variables.one, Object.a{ip: '10.0.0.2'}]")])
    {
        let crashing = scenario(&kyverno("p", &spec), POD);
        let result = result_of(&crashing);
        assert_eq!(Some(result_of(&apply_fix(&crashing, upstream_fix(&result))).object), result.intended);
    }
}

#[test]
fn a_crash_under_ignore_denies_only_in_the_api_server() {
    let spec = format!("  failurePolicy: Ignore\n{}", add("/spec/hostAliases", "[Object.a{ip: '10.0.0.1'}]"));
    let results = BOTH.map(|policy| result_of(&unmended(scenario(&policy("p", &spec), POD))));
    assert_eq!(results.each_ref().map(|it| it.outcome), [Outcome::Unchanged, Outcome::Failed]);
    assert!(results.iter().all(|it| it.has(FindingCode::UpstreamBug)));
}

#[test]
fn the_fix_for_an_atomic_field_turns_on_server_side_apply() {
    let refused = scenario(&kyverno("p", &apply("nodeSelector: {'a': 'b'}")), POD);
    let fixed = apply_fix(&refused, upstream_fix(&result_of(&refused)));
    assert_eq!(result_of(&fixed).object["spec"]["nodeSelector"], json!({"a": "b"}));
}

#[test]
fn a_policy_without_a_binding_says_so_and_offers_one() {
    let alone = scenario(&unbound("p", &apply("hostname: 'x'")), POD);
    let report = evaluate(&alone);
    assert!(report.results[0].verdict.text.ends_with("`p` was skipped: no MutatingAdmissionPolicyBinding names it"));
    assert_eq!(result_of(&apply_fix(&alone, &report.diagnostics[0].fixes[0])).outcome, Outcome::Mutated);
}

#[test]
fn the_fix_for_broken_updates_limits_the_policy_to_create() {
    for policy in BOTH {
        let create = scenario(&policy("p", &apply("hostname: 'x'")), POD);
        let result = result_of(&create);
        let finding = result.findings.iter().find(|it| it.code == FindingCode::BreaksUpdates).unwrap();
        let fixed = apply_fix(&create, &finding.fixes[0]);
        assert_eq!(result_of(&fixed).outcome, Outcome::Mutated);
        assert_eq!(result_of(&with_request("operation: UPDATE", fixed)).outcome, Outcome::Unchanged);
    }
}

#[test]
fn only_a_native_policy_is_reinvoked_after_a_webhook() {
    let pull = apply("containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, tty: true})");
    let spec = format!("  reinvocationPolicy: IfNeeded\n{pull}");
    let sidecar = kyverno("sidecar", &apply("containers: [Object.spec.containers{name: 'proxy', image: 'p'}]"));
    let [kyverno_result, native_result] = BOTH.map(|policy| run(&(policy("p", &spec) + &sidecar)));
    assert_eq!(native_result.object["spec"]["containers"][1]["tty"], true);
    assert_eq!(kyverno_result.object["spec"]["containers"][1]["tty"], Value::Null);
    assert!(kyverno_result.has(FindingCode::UpstreamBug));
    assert!(!run(&(sidecar + &kyverno("p", &spec))).has(FindingCode::UpstreamBug));
}

#[test]
fn webhooks_run_in_the_order_of_their_names() {
    let append = |name: &str, extra: &str| {
        kyverno(name, &format!("{extra}{}", add("/spec/hostname", &format!("object.spec.hostname + '{name}'"))))
    };
    let own = "  matchConditions: [{name: always, expression: 'true'}]\n";
    let policies =
        [append("a", &format!("  failurePolicy: Ignore\n{own}")), append("c", own), append("b", own), append("d", "")];
    assert_eq!(run(&policies.concat()).object["spec"]["hostname"], "hdbca");
}

#[test]
fn a_webhook_condition_must_hold_for_the_server_and_for_kyverno() {
    for (condition, outcome) in [
        ("oldObject == null", Outcome::Unchanged),
        ("oldObject != null", Outcome::Unchanged),
        ("\"!has(oldObject.spec)\"", Outcome::Mutated),
    ] {
        let spec = format!("  matchConditions: [{{name: new, expression: {condition}}}]\n{}", apply("hostname: 'x'"));
        assert_eq!(run(&kyverno("p", &spec)).outcome, outcome, "{condition}");
    }
}

#[test]
fn a_controller_that_autogen_leaves_out_is_told_why() {
    let policies = kyverno("p", &format!("  autogen: {{podControllers: {{controllers: [jobs]}}}}\n{}", apply("")));
    let result = result_of(&scenario(&policies, DEPLOYMENT));
    assert!(
        result.findings.iter().any(|it| it.message.ends_with("`autogen.podControllers.controllers` does not list it"))
    );
}

#[test]
fn two_policies_that_both_write_get_a_version_note() {
    let first = kyverno("a", &apply("hostname: 'x'"));
    assert!(run(&(first.clone() + &kyverno("b", &apply("subdomain: 'x'")))).has(FindingCode::VersionNote));
    assert!(!run(&(first + &kyverno("b", &apply("")))).has(FindingCode::VersionNote));
}

#[test]
fn the_scratch_line_sees_the_object_as_its_mutation_does() {
    let second = "\n  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{}'}}";
    let spec =
        format!("  variables: [{{name: host, expression: object.spec.hostname}}]\n{}{second}", apply("hostname: 'x'"));
    for policy in BOTH {
        let prepared = Prepared::new(&alone(scenario(&policy("p", &spec), POD)), &Options::default());
        let at = |step| prepared.probe(&prepared.requests()[0], step, "variables.host").unwrap().unwrap();
        assert_eq!([at(1), at(2)], ["h", "x"]);
    }
}

#[test]
fn an_exception_says_so_until_it_expires() {
    let exception = "apiVersion: policies.kyverno.io/v1\nkind: PolicyException\nmetadata: {name: spare}\nspec: {policyRefs: [{name: p, kind: MutatingPolicy}], expiresAt: '2026-03-01T00:00:00Z'}";
    let (policy, spared) =
        (kyverno("p", &apply("hostname: 'x'")), "was skipped: the exception `spare` covers Pod `web`");
    let beside = scenario(&(policy.clone() + exception), POD);
    for scenario in [Scenario { cluster: exception.to_owned(), ..scenario(&policy, POD) }, beside] {
        let at = |now: &str| {
            let (mocks, setup) = (format!("now: '{now}'"), "kyverno: {exceptions: true}".to_owned());
            result_of(&Scenario { mocks: Section::Text(mocks), setup: Section::Text(setup), ..scenario.clone() })
        };
        assert!(at("2026-02-01T00:00:00Z").verdict.text.ends_with(spared));
        assert_eq!(at("2026-04-01T00:00:00Z").outcome, Outcome::Mutated);
    }
}

#[test]
fn targets_change_unless_the_run_is_dry() {
    let targets = "  evaluation: {mutateExisting: {enabled: true}}\n  targetMatchConstraints:\n    resourceRules: [{apiGroups: [''], apiVersions: [v1], resources: [configmaps]}]\n  targetMatchConditions: [{name: here, expression: object.metadata.namespace == request.namespace}]\n";
    let policies = kyverno("p", &format!("{targets}{}", add("/data", "{'last': request.name}")));
    let cluster = ["dev", "prod"]
        .map(|it| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: c, namespace: {it}}}}}"))
        .join("\n---\n");
    let triggered = Scenario { cluster, ..scenario(&policies, POD) };
    let result = result_of(&triggered);
    assert_eq!(result.outcome, Outcome::Unchanged);
    assert_eq!(
        result.targets.iter().map(|it| it.object["data"].clone()).collect::<Vec<_>>(),
        [json!({"last": "web"}), Value::Null]
    );
    assert!(
        result_of(&with_request("dryRun: true", triggered))
            .verdict
            .text
            .ends_with("a dry run mutates no existing object")
    );
}

#[test]
fn a_kyverno_policy_that_matches_delete_has_nothing_to_patch() {
    let outcomes = BOTH.map(|policy| {
        let policies = policy("p", &apply("hostname: 'x'")).replace("[CREATE, UPDATE]", "['*']");
        result_of(&with_request("operation: DELETE", scenario(&policies, POD))).outcome
    });
    assert_eq!(outcomes, [Outcome::Failed, Outcome::Unchanged]);
}

#[test]
fn what_cannot_be_known_makes_the_result_incomplete() {
    let on = |policy: String, group: &str, plural: &str| {
        policy.replace("['']", &format!("[{group}]")).replace("[pods]", &format!("[{plural}]"))
    };
    let widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {}}";
    let scaler = "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: w}}";
    for policy in BOTH {
        let is_incomplete = |fields: &str, group, plural, resource| {
            result_of(&scenario(&on(policy("p", &apply(fields)), group, plural), resource)).has(FindingCode::Incomplete)
        };
        assert!(is_incomplete("list: [1]", "example.com", "widgets", widget));
        assert!(!is_incomplete("size: 1", "example.com", "widgets", widget));
        assert!(is_incomplete("minReplicas: 2", "autoscaling", "horizontalpodautoscalers", scaler));
    }
}

#[test]
fn growth_over_many_mutations_meets_a_limit() {
    let double = |n| {
        format!(
            "  - {{patchType: JSONPatch, jsonPatch: {{expression: \"[JSONPatch{{op: 'copy', from: '/spec', path: '/spec/c{n}'}}]\"}}}}\n"
        )
    };
    let policies = kyverno("p", &format!("  mutations:\n{}", (0..40).map(double).collect::<String>()));
    assert!(evaluate(&scenario(&policies, POD)).diagnostics.iter().any(|it| it.code == DiagnosticCode::Limit));
}

#[test]
fn a_policy_alone_offers_a_resource_that_it_matches() {
    for policy in BOTH {
        let alone = scenario(
            &policy("p", &format!("    objectSelector: {{matchLabels: {{a: b}}}}\n{}", apply("hostname: 'x'"))),
            "",
        );
        let sampled = apply_fix(&alone, &evaluate(&alone).offers[0].fixes[0]);
        assert_eq!(result_of(&sampled).outcome, Outcome::Mutated);
    }
}
