//! A CRD's `x-kubernetes-validations`, on objects that a policy has changed.

use super::*;

/// The findings when a policy turns `spec` from `old` into `new`, on an UPDATE or on a CREATE.
fn findings(schema: &Value, operation: &str, old: Value, new: Value) -> Vec<FindingCode> {
    let mut policy = patching(json!({"op": "replace", "path": "/spec", "value": new}));
    policy["spec"]["rules"][0]["match"] = json!({"resources": {"kinds": ["Widget"]}});
    let widget = object("example.com/v1", "Widget", json!({"name": "w"}), json!({"spec": old}));
    let request = text(&format!("operation: {operation}"));
    let scenario = Scenario { cluster: widget_crd(schema).to_string(), request, ..scenario(&[policy], &widget) };
    let codes = result(&scenario).findings.into_iter().map(|finding| finding.code);
    codes.filter(|code| matches!(code, FindingCode::Schema | FindingCode::Immutable | FindingCode::Unchecked)).collect()
}

fn ruled(kind: &str, rule: &str) -> Value {
    json!({"type": kind, "x-kubernetes-validations": [{"rule": rule}]})
}

fn holding(field: Value) -> Value {
    json!({"type": "object", "properties": {"a": field, "b": {"type": "integer"}, "name": {"type": "string"}}})
}

#[test]
fn an_update_may_go_on_breaking_a_rule_with_a_value_that_it_leaves_alone() {
    let schema = holding(ruled("integer", "self < 5"));
    assert_eq!(findings(&schema, "UPDATE", json!({"a": 9, "b": 1}), json!({"a": 9, "b": 2})), []);
    assert_eq!(findings(&schema, "UPDATE", json!({"a": 9}), json!({"a": 8})), [FindingCode::Schema]);
}

#[test]
fn a_transition_rule_needs_an_old_value_and_holds_even_for_the_same_one() {
    let schema = holding(ruled("integer", "self > oldSelf"));
    assert_eq!(findings(&schema, "CREATE", json!({"a": 2}), json!({"a": 1})), []);
    assert_eq!(findings(&schema, "UPDATE", json!({"a": 1}), json!({"a": 2})), []);
    assert_eq!(findings(&schema, "UPDATE", json!({"a": 1}), json!({"a": 1, "b": 1})), [FindingCode::Immutable]);
}

#[test]
fn only_the_items_of_a_keyed_or_untouched_list_have_a_past() {
    let list = |rule| json!({"type": "array", "items": holding(ruled("integer", rule))});
    let keys = json!({"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]});
    let keyed = holding(with(list("self == oldSelf"), keys));
    let items = |first: i32| json!({"a": [{"name": "x", "a": first}, {"name": "y", "a": 9}]});
    assert_eq!(findings(&keyed, "UPDATE", items(1), items(2)), [FindingCode::Immutable]);

    let plain = holding(list("self < 5"));
    assert_eq!(findings(&plain, "UPDATE", items(1), with(items(1), json!({"b": 1}))), []);
    assert_eq!(findings(&plain, "UPDATE", items(1), items(2)), [FindingCode::Schema]);
}

#[test]
fn a_rule_that_cannot_be_evaluated_here_is_left_unchecked() {
    let set = json!({"items": {"type": "string"}, "x-kubernetes-list-type": "set"});
    let merging = with(ruled("array", "size(self + ['a']) == 1"), set);
    assert_eq!(findings(&holding(merging), "CREATE", json!({}), json!({"a": ["a"]})), [FindingCode::Unchecked]);
}

#[test]
fn five_hundred_evaluations_are_made_and_one_long_rule_counts_once() {
    let rule = format!("self != '{}'", "x".repeat(200));
    let schema = holding(json!({"type": "array", "items": ruled("string", &rule)}));
    let of = |count| findings(&schema, "CREATE", json!({}), json!({"a": vec!["a"; count]}));
    assert_eq!((of(500), of(501)), (vec![], vec![FindingCode::Unchecked]));
}

#[test]
fn the_rules_of_one_field_count_towards_the_evaluations() {
    let of = |count| {
        let schema = json!({"type": "object", "x-kubernetes-validations": vec![json!({"rule": "true"}); count]});
        findings(&holding(schema), "CREATE", json!({}), json!({"a": {}}))
    };
    assert_eq!((of(500), of(501)), (vec![], vec![FindingCode::Unchecked]));
}

#[test]
fn a_null_meets_no_rule() {
    let schema = holding(with(ruled("integer", "self != null"), json!({"nullable": true})));
    assert_eq!(findings(&schema, "CREATE", json!({}), json!({"a": null, "b": 1})), []);
}
