//! The search for inputs: what it finds, what it does not invent, and what it says it covered.
#![cfg(test)]

use mutalab_engine::{
    Scenario, evaluate,
    explore::{CounterexampleKind as Kind, CoverageKind, Exploration, Options, Search, explore, reach},
    report::{FindingCode, Outcome, Relation},
};
use serde_json::{Value, json};

const FEW: Options = Options { seed: 0, inputs: Some(60) };

/// A ClusterPolicy for Pods alone, with one rule that has these fields beside its match.
fn classic(rule: &str) -> String {
    format!(
        "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata:\n  name: p\n  \
         annotations: {{pod-policies.kyverno.io/autogen-controllers: none}}\nspec:\n  background: false\n  rules:\n  \
         - name: r\n    match: {{any: [{{resources: {{kinds: [Pod]}}}}]}}\n    {}\n",
        rule.replace('\n', "\n    ")
    )
}

/// A MutatingPolicy for new objects, with one JSON patch.
fn cel(resource: &str, expression: &str) -> String {
    format!(
        "apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nmetadata: {{name: p}}\nspec:\n  \
         autogen: {{podControllers: {{controllers: []}}}}\n  matchConstraints:\n    resourceRules:\n    \
         - {{apiGroups: [''], apiVersions: [v1], resources: [{resource}], operations: [CREATE]}}\n  \
         mutations:\n  - patchType: JSONPatch\n    jsonPatch:\n      expression: >-\n        {expression}\n"
    )
}

/// A MutatingPolicy that makes a ConfigMap immutable if a condition holds.
fn freezing(condition: &str) -> String {
    cel("configmaps", &format!("{condition} ? [JSONPatch{{op: 'add', path: '/immutable', value: true}}] : []"))
}

fn scenario(policies: String, compare: String) -> Scenario {
    Scenario { policies, compare, ..Scenario::default() }
}

/// Searches, and checks each counterexample by the contract: a cluster without the policies accepts its one resource,
/// and evaluating it shows the fault.
fn checked(scenario: &Scenario, inputs: usize) -> Exploration {
    let exploration = explore(scenario, &Options { inputs: Some(inputs), ..FEW });
    assert!(!exploration.has_errors(), "{:?}", exploration.diagnostics);
    for found in &exploration.counterexamples {
        let bare = Scenario { policies: String::new(), compare: String::new(), ..found.scenario.clone() };
        assert!(evaluate(&bare).succeeded(), "{found:?}");
        let [result] = evaluate(&found.scenario).results.try_into().unwrap();
        let has = |code| result.family().any(|member| member.has(code));
        let is_shown = match found.kind {
            Kind::Differs => {
                !matches!(result.comparison.as_ref().unwrap().relation, Relation::Same | Relation::Unknown)
            }
            Kind::Denies => result.family().any(|member| member.outcome == Outcome::Failed),
            Kind::Refused => result.is_refused(),
            Kind::NotIdempotent => has(FindingCode::NotIdempotent),
            Kind::BreaksUpdates => has(FindingCode::BreaksUpdates),
        };
        assert!(is_shown, "{found:?}");
    }
    exploration
}

fn kinds(exploration: &Exploration) -> Vec<Kind> {
    exploration.counterexamples.iter().map(|found| found.kind).collect()
}

fn resource(scenario: &Scenario) -> Value {
    serde_yaml::from_str(&scenario.resources).unwrap()
}

#[test]
fn finds_the_object_without_labels_and_shrinks_a_seed_to_it() {
    let policies = freezing("object.metadata.labels.?frozen.hasValue()");
    let resources =
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {b: c}}, data: {d: e}}".to_owned();
    let exploration = checked(&Scenario { policies, resources, ..Scenario::default() }, 60);
    assert_eq!(kinds(&exploration), [Kind::Denies]);
    let smallest = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "example"}});
    assert_eq!(resource(&exploration.counterexamples[0].scenario), smallest);
    assert_eq!(exploration.counterexamples[0].span.unwrap().line, 13);
}

#[test]
fn finds_a_result_that_is_refused() {
    let copy = "[JSONPatch{op: 'add', path: '/metadata/labels', value: {'a': object.?data.?owner.orValue('none')}}]";
    let exploration =
        checked(&scenario(cel("configmaps", &copy.replace("'none')", "'none') + '.x'")), String::new()), 200);
    assert_eq!(kinds(&exploration), [Kind::Refused]);
}

#[test]
fn finds_a_second_run_that_changes_the_result() {
    let append = "[JSONPatch{op: 'add', path: '/data', value: {'n': object.?data.?n.orValue('') + 'x'}}]";
    assert_eq!(kinds(&checked(&scenario(cel("configmaps", append), String::new()), 30)), [Kind::NotIdempotent]);
}

#[test]
fn a_broken_update_is_reported_once() {
    let assign = "apiVersion: mutations.gatekeeper.sh/v1\nkind: Assign\nmetadata: {name: a}\nspec:\n  \
                  applyTo: [{groups: [''], versions: [v1], kinds: [Pod]}]\n  location: spec.hostname\n  parameters:\n    \
                  pathTests: [{subPath: spec.hostname, condition: MustNotExist}]\n    assign: {value: h}\n";
    let exploration = checked(&scenario(assign.to_owned(), String::new()), 40);
    assert_eq!(kinds(&exploration), [Kind::BreaksUpdates]);
    assert_eq!(resource(&exploration.counterexamples[0].scenario)["kind"], "Pod");
    assert_eq!(exploration.coverage.iter().map(|part| part.lack()).collect::<Vec<_>>(), [None, None]);
}

#[test]
fn finds_the_values_that_tell_two_conditions_apart() {
    let pairs = [
        ("object.metadata.name.startsWith('prod')", "object.metadata.name.contains('prod')"),
        ("object.?data.orValue({}).size() > 0", "has(object.data) && 'key' in object.data"),
        ("object.metadata.name.matches('^db-[0-9]{2}$')", "object.metadata.name.matches('^db-[0-9]+$')"),
        ("object.metadata.?labels.?tier.orValue('') != ''", "object.metadata.?labels.?tier.hasValue()"),
        ("namespaceObject.metadata.labels.?env.orValue('') == 'prod'", "false"),
        ("'admins' in request.userInfo.groups", "false"),
    ];
    for (ours, theirs) in pairs {
        let mut search = Search::new(&scenario(freezing(ours), freezing(theirs)), &Options::default());
        while search.progress().found == 0 && search.step() {}
        assert_eq!(kinds(&search.report()), [Kind::Differs], "{ours}");
    }
}

#[test]
fn finds_what_an_anchor_protects_and_covers_it() {
    let patch = |key| classic(&format!("mutate: {{patchStrategicMerge: {{metadata: {{labels: {{{key}: a}}}}}}}}"));
    let exploration = checked(&scenario(patch("+(team)"), patch("team")), 80);
    assert_eq!(kinds(&exploration), [Kind::Differs]);
    assert!(exploration.counterexamples[0].message.contains("`metadata.labels.team`"));
    let anchor = exploration.coverage.iter().find(|part| part.kind == CoverageKind::Anchor).unwrap();
    assert_eq!((anchor.name.as_str(), anchor.span.line, anchor.lack()), ("+(team)", 11, None));
}

#[test]
fn a_policy_does_not_differ_from_itself_and_the_search_repeats() {
    let policy = freezing("object.metadata.labels.frozen == 'yes'");
    let exploration = checked(&scenario(policy.clone(), policy.clone()), 60);
    assert!(exploration.succeeded() && exploration.summary().contains("not a proof"), "{exploration:?}");

    let inputs = |seed| {
        let mut search = Search::new(&scenario(policy.clone(), String::new()), &Options { seed, ..FEW });
        while search.step() {}
        search.inputs().collect::<Vec<_>>()
    };
    assert_eq!(inputs(1).len(), 60);
    assert_eq!(inputs(1), inputs(1));
    assert_ne!(inputs(1), inputs(2));
}

#[test]
fn names_what_no_input_reached_and_calls_an_idle_search_no_success() {
    let exploration = checked(
        &scenario(freezing("[1].filter(n, object.kind == 'Pod').exists(n, has(object.data))"), String::new()),
        60,
    );
    let lacks: Vec<_> = exploration.coverage.iter().map(|part| (part.kind, part.lack().unwrap())).collect();
    let expected = [
        (CoverageKind::Rule, "never changed anything"),
        (CoverageKind::Branch, "never held"),
        (CoverageKind::Condition, "never held"),
        (CoverageKind::Condition, "was never reached"),
    ];
    assert_eq!(lacks, expected);
    assert!(exploration.counterexamples.is_empty() && !exploration.succeeded());
}

#[test]
fn outside_data_is_made_up_and_varied() {
    let asking = |tier| freezing(&format!("http.Get('https://example.com/plan').?tier.orValue('') == '{tier}'"));
    let exploration = checked(&scenario(asking("gold"), asking("silver")), 150);
    assert_eq!(kinds(&exploration), [Kind::Differs, Kind::Differs]);
    assert_eq!((exploration.undecided, exploration.gaps.len()), (0, 1));

    let reading = |tier| {
        freezing(&format!("resource.Get('v1', 'configmaps', 'ops', 'plan').?data.?tier.orValue('') == '{tier}'"))
    };
    let exploration = checked(&scenario(reading("gold"), reading("silver")), 200);
    assert!(exploration.counterexamples[0].scenario.cluster.contains("tier: "));
}

#[test]
fn a_policy_that_does_not_compile_is_not_searched() {
    let exploration = explore(&scenario(freezing("true"), freezing("(")), &FEW);
    assert!(exploration.has_errors() && exploration.tried == 0 && !exploration.succeeded());
}

#[test]
fn reaches_a_result_that_the_caller_wants() {
    let policy = scenario(freezing("object.metadata.?labels.?frozen.orValue('') == 'yes'"), String::new());
    let found = reach(&policy, &Options::default(), |result| result.outcome == Outcome::Mutated).unwrap();
    assert_eq!(resource(&found)["metadata"], json!({"name": "example", "labels": {"frozen": "yes"}}));
    assert_eq!(reach(&policy, &FEW, |result| result.outcome == Outcome::Failed), None);
}

#[test]
fn a_kind_that_kyverno_is_installed_to_skip_is_also_tried_without_that_filter() {
    let labelling = classic("mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}").replace("[Pod]", "[Node]");
    let outcome = explore(&scenario(labelling, String::new()), &FEW);
    assert!(outcome.acted > 0 && outcome.gaps.iter().any(|gap| gap.contains("without that filter")), "{outcome:?}");
}

#[test]
fn a_counterexample_keeps_kyvernos_config_map_where_kyverno_reads_it() {
    let labelling =
        |value| classic(&format!("mutate: {{patchStrategicMerge: {{metadata: {{labels: {{a: {value}}}}}}}}}"));
    let [one, other] = ["b", "c"].map(|value| labelling(value).replace("[Pod]", "[Node]"));
    let cluster = checked(&scenario(one, other), 60).counterexamples.remove(0).scenario.cluster;
    assert!(cluster.contains("name: kyverno\n  namespace: kyverno\n"), "{cluster}");
}

#[test]
fn exceptions_are_searched_although_the_stock_installation_has_them_off() {
    let exempting = |namespace| {
        classic("mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}")
            + "---\napiVersion: kyverno.io/v2\nkind: PolicyException\nmetadata: {name: e, namespace: kyverno}\nspec:\n"
            + "  exceptions: [{policyName: p, ruleNames: [r]}]\n"
            + &format!("  match: {{any: [{{resources: {{kinds: [Pod], namespaces: [{namespace}]}}}}]}}\n")
    };
    assert_eq!(checked(&scenario(exempting("legacy"), exempting("wrong")), 200).counterexamples[0].kind, Kind::Differs);
}
