//! Follows `pkg/validation/policy/validate.go` of Kyverno 1.19.0.
//!
//! These checks find the conditions that Kyverno refuses when a policy is applied.

use mutalab_model::{
    report::{Diagnostics, Edit, Fix},
    scenario::Operation,
};
use mutalab_yaml::{
    Node,
    shape::{either, nearest},
};
use serde_json::Value;

use super::{PolicyContext, check_open, foreach_entries};
use crate::classic::{
    conditions::{OPERATORS, nodes},
    shape,
};

/// Checks the parts of a rule that the CRD leaves open.
pub fn check_shapes(rule: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    let mutate = rule.get("mutate").unwrap_or(rule);
    let preconditions = std::iter::once(rule).chain(mutate.list("targets")).filter_map(|it| it.get("preconditions"));
    let blocks = preconditions.map(|it| (it, "`preconditions`")).chain(denials(rule).map(|it| (it, "`conditions`")));
    for (block, name) in blocks {
        let shape = if block.value.is_array() { &shape::OPEN_CONDITION_LIST } else { &shape::OPEN_CONDITIONS };
        check_open(block, shape, name, diagnostics);
    }
    for nested in rule.get("validate").into_iter().flat_map(|it| it.list("foreach")).filter_map(|it| it.get("foreach"))
    {
        check_open(nested, &shape::OPEN_VALIDATE_FOREACH, "`foreach`", diagnostics);
    }
    for nested in mutate.list("foreach").filter_map(|entry| entry.get("foreach")) {
        check_open(nested, &shape::OPEN_FOREACH, "`foreach`", diagnostics);
    }
    for block in own_blocks(rule).filter(|_| !policy.is_v1) {
        refuse_deprecated(Some(block), diagnostics);
        if block.value.is_array() {
            diagnostics.invalid(block.key_span(), "in v2beta1, conditions must stand under `any` or `all`");
        }
    }
}

/// The rule's blocks of conditions outside `foreach`.
fn own_blocks(rule: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    rule.get("preconditions").into_iter().chain(rule.at(&["validate", "deny", "conditions"]))
}

/// The `conditions` of each `deny`, at any depth.
fn denials(rule: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let owners = rule.get("validate").into_iter().chain(foreach_entries(rule));
    owners.filter_map(|owner| owner.at(&["deny", "conditions"]))
}

pub fn refuse_deprecated(block: Option<Node<'_>>, diagnostics: &mut Diagnostics) {
    for node in block.into_iter().flat_map(nodes).filter_map(|condition| condition.get("operator")) {
        if let Some(name @ ("In" | "NotIn")) = node.as_str() {
            diagnostics.invalid(node.span(), format!("this version has no `{name}`; use `Any{name}` or `All{name}`"));
        }
    }
}

pub fn check_values(rule: Node<'_>, diagnostics: &mut Diagnostics) {
    let preconditions = std::iter::once(rule).chain(foreach_entries(rule)).filter_map(|it| it.get("preconditions"));
    preconditions.chain(denials(rule)).flat_map(nodes).for_each(|condition| check_operator(condition, diagnostics));
    for condition in own_blocks(rule).flat_map(nodes) {
        match (condition.get("key"), condition.get("value")) {
            (None, _) => _ = diagnostics.invalid(condition.key_span(), "a condition needs `key`"),
            (_, None) => _ = diagnostics.invalid(condition.key_span(), "a condition needs `value`"),
            (_, Some(value)) if condition.str("key").replace(' ', "") == "{{request.operation}}" => {
                check_operations(value, diagnostics);
            }
            _ => {}
        }
    }
}

fn check_operator(condition: Node<'_>, diagnostics: &mut Diagnostics) {
    let name = condition.str("operator");
    let Some(node) = condition.get("operator") else {
        diagnostics.invalid(condition.key_span(), "a condition needs `operator`");
        return;
    };
    if OPERATORS.contains(&name) || matches!(name, "Equal" | "NotEqual") {
        return;
    }
    match nearest(name, OPERATORS.iter().copied()) {
        Some(meant) => diagnostics
            .invalid(node.span(), format!("`{name}` is no operator; did you mean `{meant}`?"))
            .offer(Fix::new(format!("Change to `{meant}`"), [Edit::in_policy(node.span(), meant)])),
        None => diagnostics.invalid(node.span(), format!("`{name}` is no operator; use {}", either(OPERATORS))),
    };
}

fn check_operations(value: Node<'_>, diagnostics: &mut Diagnostics) {
    let listed: Vec<Node<'_>> = match value.value {
        Value::String(text) if text.starts_with("{{") && text.ends_with("}}") => return,
        Value::Array(_) => value.items().collect(),
        _ => vec![value],
    };
    for node in listed.into_iter().filter(|node| node.as_str().and_then(Operation::parse).is_none()) {
        let known = either(&Operation::ALL.map(Operation::as_str));
        diagnostics.invalid(node.span(), format!("`request.operation` is never `{}`; use {known}", node.written()));
    }
}
