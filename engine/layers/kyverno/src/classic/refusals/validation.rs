//! Follows `pkg/policy/validate/validate.go` and `pkg/validation/policy/validate.go` of Kyverno 1.19.0.
//!
//! These checks find the `validate` blocks that Kyverno refuses when a policy is applied.

use mutalab_go::wildcard;
use mutalab_model::{fuel::Fuel, report::Diagnostics};
use mutalab_yaml::{Node, shape::either};

use super::{PolicyContext, foreach_entries, given, mutation::warn_of_braces};
use crate::classic::{
    anchors::Anchor,
    validation::{Control, Reach},
};

const FORMS: [&str; 6] = ["pattern", "anyPattern", "deny", "foreach", "podSecurity", "cel"];
const FORMS_IN_FOREACH: [&str; 4] = ["pattern", "anyPattern", "deny", "foreach"];

/// The checks that Kyverno makes before it looks for the rule's kinds.
pub fn check_settings(rule: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    let Some(validate) = rule.get("validate") else { return };
    check_overrides(validate.get("failureActionOverrides").filter(|_| policy.namespace.is_empty()), diagnostics);
    let Some(standard) = validate.get("podSecurity") else { return };
    for exclusion in standard.list("exclude") {
        check_exclusion(exclusion, diagnostics);
        let name = exclusion.str("controlName");
        if standard.str("level") == "baseline" && Control::named(name).is_some_and(|it| it.is_restricted_only) {
            diagnostics.invalid(exclusion.span(), format!("`{name}` is no control of the level `baseline`"));
        }
    }
}

pub fn check_exclusion(exclusion: Node<'_>, diagnostics: &mut Diagnostics) {
    let (name, has) = (exclusion.str("controlName"), |field| given(exclusion, field).is_some());
    let message = match (Control::named(name).map(|control| control.reach), has("images")) {
        (Some(Reach::Containers), false) => format!("`{name}` is about containers, so it needs `images`"),
        (Some(Reach::Pod), true) => format!("`{name}` is about the whole Pod, so it may not have `images`"),
        _ if has("restrictedField") != has("values") => "`restrictedField` and `values` need each other".to_owned(),
        _ => return,
    };
    diagnostics.invalid(exclusion.span(), message);
}

/// Refuses an override without an action, and a namespace that one override enforces and another audits.
pub fn check_overrides(overrides: Option<Node<'_>>, diagnostics: &mut Diagnostics) {
    let (mut earlier, fuel): (Vec<(bool, &str)>, _) = (Vec::new(), Fuel::default());
    for entry in overrides.into_iter().flat_map(Node::items) {
        if entry.get("action").is_none() {
            diagnostics.invalid(entry.key_span(), "an override needs `action`");
        }
        let enforces = entry.str("action").eq_ignore_ascii_case("enforce");
        for node in entry.list("namespaces") {
            let name = node.as_str().unwrap_or_default();
            let overlaps = |other: &str| {
                wildcard::matches_within(&fuel, name, other) || wildcard::matches_within(&fuel, other, name)
            };
            let mut compared = earlier.iter().take_while(|_| !fuel.is_spent());
            if let Some((_, other)) = compared.find(|(action, other)| overlaps(other) && *action != enforces) {
                diagnostics.invalid(node.span(), format!("`{name}` overlaps `{other}`, which has the other action"));
            }
            earlier.push((enforces, name));
        }
    }
}

pub fn check(rule: Node<'_>, diagnostics: &mut Diagnostics) {
    let Some(validate) = rule.get("validate") else { return };
    let verifies_manifests = validate.get("manifests").and_then(|it| given(it, "attestors")).is_some();
    check_one_form(validate, &FORMS, usize::from(verifies_manifests), diagnostics);
    if let Some(node) = validate.get("assert") {
        diagnostics.warn(node.key_span(), "Kyverno no longer evaluates `assert`");
    }
    if let Some(node) = validate.get("anyPattern").filter(|node| !node.value.is_array()) {
        diagnostics.invalid(node.key_span(), "`anyPattern` must be a list of patterns");
    }
    for pattern in validate.get("pattern").into_iter().chain(validate.get("anyPattern")) {
        check_anchors(pattern, diagnostics);
    }
    // Kyverno does not check the nested entries, nor the anchors in any entry.
    for entry in validate.list("foreach") {
        if given(entry, "list").is_none() {
            diagnostics.invalid(entry.key_span(), "an entry of `foreach` needs `list`");
        }
        check_one_form(entry, &FORMS_IN_FOREACH, 0, diagnostics);
    }
    for list in foreach_entries(rule).into_iter().filter_map(|entry| entry.get("list")?.text()) {
        warn_of_braces(&list, diagnostics);
    }
    match (validate.get("cel"), rule.get("celPreconditions")) {
        (Some(cel), _) => check_cel(cel, diagnostics),
        (None, Some(node)) => {
            diagnostics.invalid(node.key_span(), "`celPreconditions` is for validate rules with `cel` only");
        }
        (None, None) => {}
    }
}

/// `others` counts the forms that `owner` has beside the listed ones.
fn check_one_form(owner: Node<'_>, forms: &[&str], others: usize, diagnostics: &mut Diagnostics) {
    let written: Vec<Node<'_>> = forms.iter().filter_map(|form| owner.get(form)).collect();
    if written.len() + others != 1 {
        let span = written.last().unwrap_or(&owner).key_span();
        diagnostics.invalid(span, format!("this needs exactly one of {}", either(forms)));
    }
}

fn check_anchors(pattern: Node<'_>, diagnostics: &mut Diagnostics) {
    pattern.items().for_each(|item| check_anchors(item, diagnostics));
    for (key, child) in pattern.entries() {
        match Anchor::parse(key).0 {
            Anchor::Add => {
                _ = diagnostics.invalid(child.key_span(), format!("`{key}` adds, which only a patch can do"))
            }
            Anchor::Existence if child.items().next().is_none() => {
                diagnostics.invalid(child.key_span(), format!("`{key}` needs a list with at least one pattern"));
            }
            _ => {}
        }
        check_anchors(child, diagnostics);
    }
}

fn check_cel(cel: Node<'_>, diagnostics: &mut Diagnostics) {
    let required =
        [("expressions", "expression"), ("auditAnnotations", "key"), ("auditAnnotations", "valueExpression")];
    for (list, field) in required {
        for node in cel.list(list).filter_map(|item| item.get(field)).filter(|node| node.value == "") {
            diagnostics.invalid(node.key_span(), format!("`{field}` may not be empty"));
        }
    }
    match (cel.get("paramKind"), cel.get("paramRef")) {
        (Some(alone), None) | (None, Some(alone)) => {
            diagnostics.invalid(alone.key_span(), "`paramKind` and `paramRef` need each other");
        }
        (_, Some(reference)) if given(reference, "name").is_some() == reference.get("selector").is_some() => {
            diagnostics.invalid(reference.key_span(), "`paramRef` needs exactly one of `name` and `selector`");
        }
        _ => {}
    }
}
