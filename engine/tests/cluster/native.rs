//! MutatingAdmissionPolicies: bindings, params, what expressions see, and what the server exempts.

use mutalab_engine::{
    Prepared,
    report::{Severity, Status},
};

use super::*;

const VERSION: &str = "admissionregistration.k8s.io/v1";

/// A policy for every request, which appends the value of `expression` to the annotation `trail`.
pub fn appending(name: &str, expression: &str, fields: Value) -> Value {
    let patch = format!(
        "[JSONPatch{{op: 'add', path: '/metadata/annotations/trail', \
         value: object.metadata.annotations.trail + {expression}}}]"
    );
    let rule = json!({"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": ["*"]});
    let spec = json!({
        "matchConstraints": {"resourceRules": [rule]},
        "reinvocationPolicy": "Never",
        "mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": patch}}],
    });
    object(VERSION, "MutatingAdmissionPolicy", json!({"name": name}), json!({"spec": with(spec, fields)}))
}

pub fn binding(name: &str, policy: &str, fields: Value) -> Value {
    let spec = with(json!({"policyName": policy}), fields);
    object(VERSION, "MutatingAdmissionPolicyBinding", json!({"name": name}), json!({"spec": spec}))
}

fn bound(expression: &str, fields: Value) -> [Value; 2] {
    [appending("p", expression, fields), binding("b", "p", json!({}))]
}

fn blank(api_version: &str, kind: &str) -> Value {
    object(api_version, kind, json!({"name": "item", "annotations": {"trail": ">"}}), json!({}))
}

fn on_config_map(policies: &[Value]) -> Scenario {
    scenario(policies, &blank("v1", "ConfigMap"))
}

fn trail(scenario: &Scenario) -> Value {
    result(scenario).object["metadata"]["annotations"]["trail"].clone()
}

fn with_params(api_version: &str, kind: &str, action: &str) -> [Value; 2] {
    [
        appending("p", "'p'", json!({"paramKind": {"apiVersion": api_version, "kind": kind}})),
        binding("b", "p", json!({"paramRef": {"name": "absent", "parameterNotFoundAction": action}})),
    ]
}

fn severities(policies: &[Value]) -> Vec<Severity> {
    evaluate(&on_config_map(policies)).diagnostics.iter().map(|it| it.severity).collect()
}

#[test]
fn a_binding_is_a_stray_only_if_its_policy_is_not_written() {
    let stray = [binding("b", "absent", json!({}))];
    assert_eq!(severities(&stray), [Severity::Warning]);
    let result = result(&on_config_map(&stray));
    assert_eq!(steps(&result, StepKind::Binding).iter().map(|it| it.status).collect::<Vec<_>>(), [Status::Skipped]);
    assert_eq!(severities(&bound("'p'", json!({"failurePolicy": "Sometimes"}))), [Severity::Error]);
    assert_eq!(severities(&bound("'p'", json!({}))), []);
}

#[test]
fn policies_and_reviews_are_exempt() {
    for (api_version, kind, expected) in [
        ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", Outcome::Unchanged),
        ("authentication.k8s.io/v1", "TokenReview", Outcome::Unchanged),
        ("example.com/v1", "TokenReview", Outcome::Mutated),
    ] {
        let scenario = scenario(&bound("'p'", json!({})), &blank(api_version, kind));
        assert_eq!(result(&scenario).outcome, expected, "{api_version} {kind}");
    }
}

#[test]
fn a_mutation_sees_the_request_the_old_object_and_the_namespace() {
    let policies = bound("request.operation + oldObject.metadata.name + namespaceObject.metadata.name", json!({}));
    assert_eq!(
        trail(&Scenario { request: text("operation: UPDATE"), ..on_config_map(&policies) }),
        ">UPDATEitemdefault"
    );
}

#[test]
fn only_a_policy_that_asks_for_it_runs_again() {
    let mut policies = bound("'p'", json!({"reinvocationPolicy": "IfNeeded"})).to_vec();
    policies.extend([appending("q", "'q'", json!({})), binding("c", "q", json!({}))]);
    assert_eq!(trail(&on_config_map(&policies)), ">pqp");
}

#[test]
fn a_param_that_was_left_out_of_the_first_round_is_left_out_of_the_second() {
    let condition = "params.metadata.name != 'late' || object.metadata.annotations.trail.contains('z')";
    let fields = json!({
        "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"},
        "reinvocationPolicy": "IfNeeded",
        "matchConditions": [{"name": "c", "expression": condition}],
    });
    let selecting = |group: &str| {
        let reference = json!({"selector": {"matchLabels": {"group": group}}, "parameterNotFoundAction": "Deny"});
        binding(group, "p", json!({"paramRef": reference}))
    };
    let policies = [appending("p", "params.metadata.name", fields), selecting("one"), selecting("two")];
    let param = |(name, group)| object("v1", "ConfigMap", json!({"name": name, "labels": {"group": group}}), json!({}));
    for (first, second, expected) in [("a", "late", ">azaz"), ("late", "m", ">mzmz")] {
        let cluster = stream(&[(first, "one"), (second, "one"), ("z", "two")].map(param));
        assert_eq!(trail(&Scenario { cluster, ..on_config_map(&policies) }), expected);
    }
}

#[test]
fn a_missing_param_may_be_allowed_but_a_missing_kind_may_not() {
    let cluster = stream(&[blank("example.com/v1", "Setting")]);
    for (api_version, kind, action, expected) in [
        ("v1", "ConfigMap", "Allow", Outcome::Unchanged),
        ("v1", "ConfigMap", "Deny", Outcome::Failed),
        ("v2", "ConfigMap", "Allow", Outcome::Failed),
        ("apps/v1", "ConfigMap", "Allow", Outcome::Failed),
        ("example.com/v1", "Setting", "Allow", Outcome::Unchanged),
        ("example.com/v2", "Setting", "Allow", Outcome::Failed),
    ] {
        let scenario = Scenario { cluster: cluster.clone(), ..on_config_map(&with_params(api_version, kind, action)) };
        assert_eq!(result(&scenario).outcome, expected, "{api_version} {kind} {action}");
    }
}

#[test]
fn a_cluster_scoped_resource_lends_its_params_no_namespace() {
    let role = blank("rbac.authorization.k8s.io/v1", "ClusterRole");
    assert_eq!(result(&scenario(&with_params("v1", "ConfigMap", "Allow"), &role)).outcome, Outcome::Failed);
}

#[test]
fn a_variables_name_is_a_cel_identifier() {
    for (name, is_refused) in [("a_1", false), ("a-b", true), ("1a", true)] {
        let policies = bound("'p'", json!({"variables": [{"name": name, "expression": "1"}]}));
        assert_eq!(severities(&policies).contains(&Severity::Error), is_refused, "{name}");
    }
}

#[test]
fn a_rule_is_refused_only_for_entries_that_overlap() {
    for (field, entries, is_refused) in [
        ("apiVersions", ["v1", "v2"], false),
        ("apiVersions", ["*", "v1"], true),
        ("resources", ["*", "pods/status"], false),
        ("resources", ["pods/*", "services/status"], false),
        ("resources", ["*/scale", "pods/status"], false),
        ("resources", ["*/scale", "pods/scale"], true),
        ("resourceNames", ["a", "b"], false),
    ] {
        let mut policies = bound("'p'", json!({}));
        policies[0]["spec"]["matchConstraints"]["resourceRules"][0][field] = json!(entries);
        assert_eq!(severities(&policies).contains(&Severity::Error), is_refused, "{entries:?}");
    }
}

#[test]
fn nothing_runs_after_a_patch_that_the_server_cannot_decode() {
    let mut policies = bound("'p'", json!({"failurePolicy": "Ignore"})).to_vec();
    let spoiling = "[JSONPatch{op: 'add', path: '/data', value: 1}]";
    let mutations = policies[0]["spec"]["mutations"].as_array_mut().unwrap();
    mutations.insert(0, json!({"patchType": "JSONPatch", "jsonPatch": {"expression": spoiling}}));
    policies.extend([appending("q", "'q'", json!({})), binding("c", "q", json!({}))]);
    let result = result(&on_config_map(&policies));
    assert!(result.is_refused());
    assert_eq!([StepKind::Policy, StepKind::Mutation].map(|kind| steps(&result, kind).len()), [1, 1]);
}

#[test]
fn the_sample_has_the_labels_that_the_binding_selects() {
    let mut policy = appending("p", "'p'", json!({}));
    policy["spec"]["matchConstraints"]["resourceRules"] =
        json!([{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["secrets"]}]);
    let selecting = binding("b", "p", json!({"matchResources": {"objectSelector": {"matchLabels": {"team": "a"}}}}));
    let alone = Scenario { policies: stream(&[policy, selecting]), ..Scenario::default() };
    let sample = result(&apply_fix(&alone, &evaluate(&alone).offers[0].fixes[0])).object;
    assert_eq!((&sample["kind"], &sample["metadata"]["labels"]["team"]), (&json!("Secret"), &json!("a")));
}

#[test]
fn a_policy_without_a_binding_is_offered_one() {
    let unbound = on_config_map(&[appending("p", "'p'", json!({}))]);
    assert_eq!(trail(&unbound), ">");
    assert_eq!(trail(&apply_fix(&unbound, &evaluate(&unbound).diagnostics[0].fixes[0])), ">p");
}

#[test]
fn a_policy_that_was_left_out_of_the_first_round_is_left_out_of_the_second() {
    let condition = json!([{"name": "c", "expression": "object.metadata.annotations.trail.contains('q')"}]);
    let mut policies = bound("'p'", json!({"reinvocationPolicy": "IfNeeded", "matchConditions": condition})).to_vec();
    policies.extend([appending("q", "'q'", json!({"reinvocationPolicy": "IfNeeded"})), binding("c", "q", json!({}))]);
    assert_eq!(trail(&on_config_map(&policies)), ">qq");
}

#[test]
fn no_second_round_is_traced_if_no_policy_asks_for_one() {
    assert!(steps(&result(&on_config_map(&bound("'p'", json!({})))), StepKind::Round).is_empty());
}

#[test]
fn the_scope_of_a_match_condition_has_no_variables_and_no_patch_types() {
    let fields = json!({
        "variables": [{"name": "a", "expression": "1"}],
        "matchConditions": [{"name": "c", "expression": "false"}],
    });
    let scenario = on_config_map(&bound("'p'", fields));
    let (prepared, result) = (Prepared::new(&scenario, &Options::default()), result(&scenario));
    let mut ids = Vec::new();
    walk_steps(&result.steps, &mut |path| ids.extend(path.last().map(|step| step.id)));
    let is_known = |expression| {
        ids.iter().find_map(|id| prepared.probe(&prepared.requests()[0], *id, expression)).unwrap().is_ok()
    };
    assert_eq!(["object.kind", "variables.a", "jsonpatch.escapeKey('a')"].map(is_known), [true, false, false]);
}
