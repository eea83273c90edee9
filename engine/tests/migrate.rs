//! `migrate`. Each file of `tests/migrations` is rewritten and compared with its original, and what a user would read is
//! held in a snapshot. `INSTA_UPDATE=always` accepts a new one.
#![cfg(test)]

use std::{fs, path::Path};

use mutalab_engine::{
    Scenario, evaluate, explore,
    migrate::{Migration, Options, Target, migrate},
    report::Severity,
};
use serde::Deserialize;

const MIGRATIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/migrations");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: String,
    to: Option<Target>,
    succeeds: bool,
    scenario: Scenario,
}

fn migrated(scenario: &Scenario, to: Option<Target>, inputs: usize) -> Migration {
    migrate(scenario, &Options { to, search: explore::Options { seed: 0, inputs: Some(inputs) } })
}

fn read(name: &str) -> File {
    serde_yaml::from_str(&fs::read_to_string(Path::new(MIGRATIONS).join(format!("{name}.yaml"))).unwrap()).unwrap()
}

fn check(name: &str) {
    let file = read(name);
    let migration = migrated(&file.scenario, file.to, 20);
    let notes: String = migration
        .notes
        .iter()
        .map(|it| format!("# {:?} at line {}: {}\n", it.severity, it.span.line, it.message))
        .collect();
    let searches: Vec<_> = migration
        .checks
        .iter()
        .map(|it| (&it.exploration.counterexamples, &it.exploration.diagnostics, it.exploration.summary()))
        .collect();
    assert_eq!(migration.succeeded, file.succeeds, "{}\n{notes}{searches:#?}", file.title);
    insta::assert_snapshot!(name, notes + &migration.yaml);
}

macro_rules! migrations {
    ($($test:ident)*) => {
        $(#[test]
        fn $test() {
            check(&stringify!($test).replace('_', "-"));
        })*

        #[test]
        fn every_file_is_tested() {
            assert_eq!(fs::read_dir(MIGRATIONS).unwrap().count(), [$(stringify!($test)),*].len());
        }
    };
}

migrations! {
    additions admission_policy any_kind autogen conditions context counted exceptions foreach functions gatekeeper
    gatekeeper_order json_patch keyed_lists list_order matching mutating_policy quirk remainder targets templates
}

/// A ClusterPolicy with one rule for Pods, whose further fields begin at line 8.
fn with_rule(fields: &str) -> Scenario {
    let head = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: p}\nspec:\n  rules:\n  - name: r\n";
    let fields: String = fields.lines().map(|line| format!("    {line}\n")).collect();
    Scenario {
        policies: format!("{head}    match: {{any: [{{resources: {{kinds: [Pod]}}}}]}}\n{fields}"),
        ..Scenario::default()
    }
}

fn label(value: &str) -> String {
    format!("mutate:\n  patchStrategicMerge:\n    metadata: {{labels: {{a: \"{value}\"}}}}")
}

fn requiring(key: &str, operator: &str, value: &str) -> String {
    format!(
        "preconditions: {{all: [{{key: \"{{{{ {key} }}}}\", operator: {operator}, value: {value}}}]}}\n{}",
        label("b")
    )
}

fn errors(migration: &Migration) -> Vec<(u32, &str)> {
    let errors = migration.notes.iter().filter(|note| note.severity == Severity::Error);
    errors.map(|note| (note.span.line, note.message.as_str())).collect()
}

#[test]
fn a_difference_comes_with_an_input_that_shows_it() {
    let migration = migrated(&read("quirk").scenario, None, 0);
    let found = &migration.checks[0].exploration.counterexamples[0];
    assert!(!evaluate(&found.scenario).results[0].comparison.as_ref().unwrap().same);
}

#[test]
fn what_is_not_translated_is_named_at_its_line_and_kept() {
    let patch = |operation: &str| format!("mutate:\n  patchesJson6902: |-\n    - {operation}");
    for (fields, to, line, reason) in [
        (label("{{ x509_decode('a').Subject }}"), None, 10, "`x509_decode`"),
        (label("{{ request.object.spec.containers[1:] | length(@) }}"), None, 10, "slices"),
        (requiring("request.name", "Equals", "'{{ request.namespace }}-*-db'"), None, 8, "at either end"),
        (
            "mutate:\n  patchStrategicMerge:\n    metadata: {labels: {(ttl): 60m, a: b}}".to_owned(),
            None,
            10,
            "duration",
        ),
        (label("{{ sha256(request.namespace) }}"), Some(Target::AdmissionPolicy), 6, "only Kyverno has"),
        (patch("{op: test, path: /spec/hostname, value: a}"), None, 10, "`test`"),
        (
            "mutate:\n  patchStrategicMerge:\n    spec: {containers: [{(name): a, tty: true}, {(name): b, tty: true}]}"
                .to_owned(),
            None,
            9,
            "several anchored items",
        ),
    ] {
        let migration = migrated(&with_rule(&fields), to, 0);
        let errors = errors(&migration);
        assert!(matches!(errors[..], [(at, why)] if at == line && why.contains(reason)), "{fields}: {errors:?}");
        assert!(!migration.succeeded && migration.yaml.contains("kind: ClusterPolicy"), "{fields}");
    }
}

#[test]
fn a_known_departure_fails_even_if_no_input_is_tried() {
    let merge = |spec: &str| format!("mutate:\n  patchStrategicMerge:\n    spec: {spec}");
    for (fields, reason) in [
        (merge("{initContainers: [{(image): 'a*', tty: true}]}"), "to the front"),
        (merge("{containers: [{name: a, +(tty): true}]}"), "ignores the `name`"),
        (merge("{+(hostname): '{{ request.object.metadata.labels.a }}'}"), "leaves it unused"),
        (merge("{nodeSelector: {a: 1}}"), "takes a string"),
        (requiring("request.object.metadata.labels.v", "NotEquals", "'{{ request.oldObject.metadata.labels.v }}'"), "`1.10`"),
        (requiring("request.object.spec.securityContext.runAsUser", "AnyIn", "[1000660000]"), "exponent"),
        (requiring("request.namespace", "AnyNotIn", "'{{ request.object.metadata.labels.a }}'"), "its opposite"),
        (label("{{ to_upper('{{ request.object.metadata.annotations.a }}') }}"), "into JMESPath"),
        (requiring("request.object.spec.volumes[].hostPath.path", "AnyIn", "[/data]"), "as a pattern"),
        (requiring("parse_json(request.object.metadata.annotations.a).size", "GreaterThan", "2"), "is not known"),
        ("mutate:\n  patchesJson6902: |-\n    - op: add\n      path: /spec/hostname\n      value: {{ request.namespace }}".to_owned(), "no quotes"),
        (
            "mutate:\n  foreach:\n  - list: request.object.spec.volumes[]\n    patchesJson6902: '- {op: remove, path: \"/spec/volumes/{{ elementIndex }}\"}'".to_owned(),
            "shifts the later items",
        ),
    ] {
        let migration = migrated(&with_rule(&fields), None, 0);
        assert!(errors(&migration).iter().any(|(_, why)| why.contains(reason)), "{fields}: {:?}", migration.notes);
        assert!(!migration.succeeded && !migration.yaml.contains("kind: ClusterPolicy"), "{fields}");
    }
}

#[test]
fn a_users_name_that_is_pasted_into_a_patch_is_a_departure() {
    let rule =
        "mutate: {patchesJson6902: '- {op: add, path: /spec/hostname, value: \"{{ request.userInfo.username }}\"}'}";
    let policies = with_rule(rule).policies.replace("  rules:", "  background: false\n  rules:");
    let migration = migrated(&Scenario { policies, ..Scenario::default() }, None, 0);
    assert!(errors(&migration)[0].1.contains("into YAML"), "{:?}", migration.notes);
}

#[test]
fn free_text_that_a_set_operator_takes_for_a_pattern_is_a_departure() {
    let is_exact =
        |key: &str, value: &str| errors(&migrated(&with_rule(&requiring(key, "AnyIn", value)), None, 0)).is_empty();
    assert!(!is_exact("request.object.metadata.annotations.owner || ''", "[shop]"));
    assert!(is_exact("request.object.metadata.annotations.owner || ''", "shop"));
    assert!(is_exact("request.object.metadata.labels.owner || ''", "[shop]"));
    assert!(is_exact("contains(request.object.metadata.annotations.owner || '', 'a')", "[true]"));
    assert!(is_exact("keys(request.object.metadata.annotations || `{}`)", "[shop]"));
}

#[test]
fn a_rewrite_agrees_on_stars_null_lists_and_words_that_are_no_booleans() {
    let role = |rules| {
        format!("{{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {{name: r}}, rules: {rules}}}")
    };
    let roles = [
        "null",
        "[{apiGroups: [''], resources: [pods], verbs: ['*']}]",
        "[{apiGroups: [''], resources: [pods], verbs: [get]}, {apiGroups: [apps], resources: [deployments], verbs: [list]}]",
    ]
    .map(role);
    let pod = |word| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: p, labels: {{flag: '{word}'}}}}, spec: {{containers: [{{name: c, image: i}}]}}}}"
        )
    };
    let verbs = "request.object.rules[].verbs[] || `[]`";
    for (kind, rule, resources) in [
        ("Role", requiring(verbs, "AnyIn", "[delete]"), roles.clone()),
        ("Role", requiring(verbs, "AllIn", "[get, list]"), roles.clone()),
        ("Role", requiring(verbs, "AnyNotIn", "[get]"), roles.clone()),
        ("Role", requiring("to_lower('delete')", "AnyIn", &format!("'{{{{ {verbs} }}}}'")), roles),
        (
            "Pod",
            requiring("to_boolean(request.object.metadata.labels.flag || 'false')", "Equals", "true"),
            ["1", "TRUE", "false"].map(pod),
        ),
    ] {
        let policies = with_rule(&rule).policies.replace("[Pod]", &format!("[{kind}]"));
        let migration =
            migrated(&Scenario { policies, resources: resources.join("\n---\n"), ..Scenario::default() }, None, 0);
        assert!(migration.succeeded && migration.checks[0].exploration.tried == 3, "{rule}\n{migration:#?}");
    }
}

#[test]
fn a_rewrite_agrees_on_wildcards_beside_variables_and_on_absent_amounts() {
    let pods = [("shop-web", "3Gi"), ("web-shop", "1Gi"), ("base", "null")].map(|(team, memory)| {
        let limits =
            if memory == "null" { String::new() } else { format!(", resources: {{limits: {{memory: {memory}}}}}") };
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {team}, namespace: shop, labels: {{team: {team}}}}}, \
             spec: {{containers: [{{name: c, image: i{limits}}}]}}}}"
        )
    });
    let team = "request.object.metadata.labels.team || ''";
    let anchored = |pattern: &str| {
        format!("mutate:\n  patchStrategicMerge:\n    metadata: {{labels: {{(team): '{pattern}', a: b}}}}")
    };
    let named = "context: [{name: own, variable: {value: '{{ request.namespace }}-*'}}]\n";
    for rule in [
        requiring(team, "Equals", "'{{ request.namespace }}-*'"),
        requiring(team, "NotEquals", "'*-{{ request.namespace }}'"),
        requiring(team, "AnyIn", "['*{{ request.namespace }}*', 'ba*']"),
        requiring(team, "AnyNotIn", "'{{ request.namespace }}-*'"),
        requiring(team, "AllIn", "['{{ request.namespace }}', 'ba?e']"),
        named.to_owned() + &requiring(team, "AnyIn", "['{{ own }}']"),
        named.to_owned() + &anchored("{{ own }}"),
        anchored("*-{{ request.namespace }}"),
        requiring("request.object.spec.containers[0].resources.limits.memory || ''", "GreaterThan", "2Gi"),
    ] {
        let migration = migrated(&Scenario { resources: pods.join("\n---\n"), ..with_rule(&rule) }, None, 0);
        assert!(migration.succeeded && migration.checks[0].exploration.tried == 3, "{rule}\n{migration:#?}");
    }
}

#[test]
fn a_rewrite_agrees_on_fields_of_unknown_type() {
    let specs = [
        "{groups: [{members: [admin, b]}, {members: [c]}], tls: [], port: 8080, mode: null}",
        "{groups: [], tls: false, port: http, mode: slow}",
        "{groups: [{}], tls: [a], port: '80', mode: fast}",
    ];
    let widget = |(at, spec)| {
        format!(
            "{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: w{at}, labels: {{port: '8080'}}}}, spec: {spec}}}"
        )
    };
    let resources = Vec::from_iter(specs.iter().enumerate().map(widget)).join("\n---\n");
    for rule in [
        requiring("contains(request.object.spec.groups[].members[] || `[]`, 'admin')", "Equals", "true"),
        requiring("length(request.object.spec.groups[].members[] || `[]`)", "Equals", "3"),
        requiring("request.object.spec.tls || ''", "NotEquals", "''"),
        requiring("request.object.spec.mode", "NotEquals", "fast"),
        requiring("request.object.spec.port", "Equals", "'ht*'"),
        requiring("request.object.spec.port", "Equals", "'{{ request.object.metadata.labels.port }}'"),
    ] {
        let policies = with_rule(&rule).policies.replace("[Pod]", "[example.com/v1/Widget]");
        let migration = migrated(&Scenario { policies, resources: resources.clone(), ..Scenario::default() }, None, 0);
        assert!(migration.succeeded && migration.checks[0].exploration.tried == 3, "{rule}\n{migration:#?}");
    }
}

#[test]
fn the_search_fills_a_pattern_that_has_a_variable() {
    let rule = requiring("request.object.metadata.labels.team || ''", "Equals", "'{{ request.namespace }}-*'");
    let migration = migrated(&with_rule(&rule), None, 200);
    assert!(migration.succeeded, "{}", migration.checks[0].exploration.summary());
}

#[test]
fn an_expression_that_doubles_is_refused_at_the_limit() {
    let query = (0..30).fold("request.namespace".to_owned(), |inner, _| format!("trim_prefix({inner}, 'a')"));
    let migration = migrated(&with_rule(&label(&format!("{{{{ {query} }}}}"))), None, 0);
    assert!(errors(&migration)[0].1.contains("limit"), "{:?}", migration.notes);
}

#[test]
fn a_policy_with_an_error_and_a_text_with_no_policy_give_nothing() {
    for scenario in [with_rule("mutate: {patchStrategicMrege: {}}"), Scenario::default()] {
        let migration = migrated(&scenario, None, 0);
        assert!(!migration.succeeded && migration.yaml.is_empty() && !errors(&migration).is_empty());
    }
}

#[test]
fn a_policy_in_json_or_with_crlf_gives_the_same_rewrite() {
    let plain = with_rule(&label("{{ request.namespace }}"));
    let json = serde_yaml::from_str::<serde_json::Value>(&plain.policies).unwrap().to_string();
    for policies in [json, format!("\u{feff}---\r\n{}", plain.policies.replace('\n', "\r\n"))] {
        assert_eq!(
            migrated(&Scenario { policies, ..Scenario::default() }, None, 0).yaml,
            migrated(&plain, None, 0).yaml
        );
    }
}

#[test]
fn the_exact_form_keeps_an_order_by_any_key_and_an_error_on_ephemeral_containers() {
    let mounts = "[{name: a, mountPath: /a}, {name: b, mountPath: /b}]";
    let pod = |more: &str| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {{volumes: [{{name: a}}, {{name: b}}], \
             containers: [{{name: c, image: i, volumeMounts: {mounts}}}]{more}}}}}"
        )
    };
    let mounting = "mutate:\n  patchStrategicMerge:\n    spec: {containers: [{name: c, volumeMounts: [{name: b, mountPath: /b}]}]}";
    let debugged = pod(", ephemeralContainers: [{name: d, image: i}]");
    for (rule, resources, request, sign) in [
        (mounting.to_owned(), pod(""), "operation: UPDATE", "kept.mountPath"),
        (
            label("{{ request.object.spec.hostname }}"),
            debugged,
            "{operation: UPDATE, subResource: ephemeralcontainers}",
            "pods/ephemeralcontainers",
        ),
    ] {
        let request = mutalab_engine::scenario::Section::Text(request.to_owned());
        let migration = migrated(&Scenario { resources, request, old_object: pod(""), ..with_rule(&rule) }, None, 0);
        assert!(migration.succeeded && migration.yaml.contains(sign), "{rule}\n{migration:#?}");
    }
}
