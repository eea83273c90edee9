//! Follows `pkg/validation/policy/validate.go` and `api/kyverno/v1/spec_types.go` of Kyverno 1.19.0.
//!
//! These checks find what the API server and Kyverno's own webhook refuse when a policy or an exception is applied.

mod conditions;
mod context;
mod contradiction;
mod matching;
mod mutation;
pub mod permissions;
mod validation;
mod variables;

use mutalab_dialect::envelope;
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::report::{Diagnostics, Edit, Fix};
use mutalab_yaml::{
    Node, Style,
    shape::{Shape, UnknownFields, check_part},
};
use serde_json::Value;

use super::{autogen, shape};

const ACTIONS: [&str; 4] = ["mutate", "validate", "generate", "verifyImages"];

/// What the checks of a rule need to know about the rule's policy.
#[derive(Clone, Copy)]
struct PolicyContext<'a> {
    /// The namespace of a Policy, or "" for a ClusterPolicy.
    namespace: &'a str,
    /// Whether the policy may run without a request, and so without a user.
    is_background: bool,
    is_v1: bool,
    cluster: &'a Cluster,
}

pub fn check_policy(document: Node<'_>, namespace: &str, cluster: &Cluster, diagnostics: &mut Diagnostics) {
    if !envelope::check(document, &["v1", "v2beta1"], &shape::SPEC, diagnostics) {
        return;
    }
    let Some(spec) = document.get("spec") else {
        diagnostics.invalid(document.key_span(), "a policy needs `spec`");
        return;
    };
    let is_background = spec.bool("background").unwrap_or(true);
    let policy = PolicyContext { namespace, is_background, is_v1: document.value.version() == "v1", cluster };
    check_metadata(document, diagnostics);
    check_spec(spec, policy, diagnostics);

    let mut names = Vec::new();
    let mut kinds_exist = true;
    for rule in spec.list("rules") {
        check_rule(rule, &mut names, diagnostics);
        matching::check_blocks(rule, policy, diagnostics);
        kinds_exist &= matching::check_kinds(rule, policy, diagnostics);
        conditions::check_shapes(rule, policy, diagnostics);
        mutation::check_targets(rule, spec, policy, diagnostics);
        validation::check_settings(rule, policy, diagnostics);
    }
    variables::check(document, spec, policy, diagnostics);
    // Kyverno stops at a kind that it cannot find, and accepts the policy with a warning.
    for rule in spec.list("rules").filter(|_| kinds_exist) {
        matching::check_completeness(rule, diagnostics);
        conditions::check_values(rule, diagnostics);
        context::check(rule, !namespace.is_empty(), diagnostics);
        mutation::check(rule, diagnostics);
        validation::check(rule, diagnostics);
        variables::check_elements(rule, diagnostics);
    }
}

pub fn check_exception(document: Node<'_>, diagnostics: &mut Diagnostics) {
    if !envelope::check(document, &["v2", "v2beta1"], &shape::EXCEPTION, diagnostics) {
        return;
    }
    let Some((spec, block)) = document.get("spec").and_then(|spec| Some((spec, spec.get("match")?))) else {
        diagnostics.invalid(document.key_span(), "an exception needs `spec`");
        return;
    };
    matching::check_filters(block, spec.bool("background").unwrap_or(true), diagnostics);
    conditions::refuse_deprecated(spec.get("conditions"), diagnostics);
    spec.list("podSecurity").for_each(|exclusion| validation::check_exclusion(exclusion, diagnostics));
    for name in spec.list("exceptions").filter_map(|entry| entry.get("policyName")).filter(|name| name.value == "") {
        diagnostics.invalid(name.span(), "`policyName` may not be empty");
    }
}

fn check_metadata(document: Node<'_>, diagnostics: &mut Diagnostics) {
    if let Some(node) = document.at(&["metadata", "namespace"]).filter(|_| document.value.kind() == "ClusterPolicy") {
        diagnostics.warn(
            node.key_span(),
            "a ClusterPolicy acts everywhere: the API server drops its namespace, and Kyverno's CLI refuses it",
        );
    }
    check_name_length(document.at(&["metadata", "name"]), diagnostics);
    if let Some(node) =
        document.at(&["metadata", "annotations", autogen::ANNOTATION]).filter(|node| node.value == "all")
    {
        diagnostics.invalid(
            node.span(),
            "`all` is no longer accepted here; without the annotation, autogen covers every controller",
        );
    }
}

fn check_name_length(name: Option<Node<'_>>, diagnostics: &mut Diagnostics) {
    if let Some(name) =
        name.filter(|name| name.as_str().is_some_and(|text| text.chars().count() > autogen::NAME_LENGTH))
    {
        diagnostics.invalid(name.span(), format!("a name may have at most {} characters", autogen::NAME_LENGTH));
    }
}

fn check_spec(spec: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    for (old, new) in [("failurePolicy", "failurePolicy"), ("webhookTimeoutSeconds", "timeoutSeconds")] {
        if let Some(node) = spec.get(old).filter(|_| spec.at(&["webhookConfiguration", new]).is_some()) {
            diagnostics.invalid(
                node.key_span(),
                format!("`{old}` may not stand beside `webhookConfiguration.{new}`; remove it"),
            );
        }
    }
    for timeout in
        spec.get("webhookTimeoutSeconds").into_iter().chain(spec.at(&["webhookConfiguration", "timeoutSeconds"]))
    {
        if !timeout.value.as_i64().is_some_and(|seconds| (1..=30).contains(&seconds)) {
            diagnostics.invalid(timeout.span(), "the timeout must be from 1 to 30 seconds");
        }
    }
    if let Some(node) = spec.get("generateExistingOnPolicyUpdate") {
        diagnostics
            .invalid(node.key_span(), "`generateExistingOnPolicyUpdate` is no longer accepted; use `generateExisting`");
        if spec.get("generateExisting").is_none() {
            diagnostics.offer(Fix::new(
                "Rename it to `generateExisting`",
                [node.replace_entry("generateExisting", node.value)],
            ));
        } else if spec.style() == Style::Block {
            diagnostics.offer(Fix::new("Remove it", [Edit::in_policy(node.entry_span(), "")]));
        }
    }
    if let Some(node) =
        spec.get("validationFailureActionOverrides").filter(|it| is_given(*it) && !policy.namespace.is_empty())
    {
        diagnostics.invalid(node.key_span(), "only a ClusterPolicy may have `validationFailureActionOverrides`");
    }
    validation::check_overrides(spec.get("validationFailureActionOverrides"), diagnostics);
    let only_validates = spec.list("rules").all(|rule| rule.get("validate").is_some());
    if let Some(node) =
        spec.get("admission").filter(|node| node.value == false && !(only_validates && policy.is_background))
    {
        diagnostics.invalid(node.span(), "`admission` may be false only for validate rules that run in the background");
    }
}

fn check_rule<'a>(rule: Node<'a>, names: &mut Vec<&'a str>, diagnostics: &mut Diagnostics) {
    let (name, name_span) = (rule.str("name"), rule.get("name").unwrap_or(rule).span());
    check_name_length(rule.get("name"), diagnostics);
    if names.contains(&name) {
        diagnostics.invalid(name_span, format!("another rule is named `{name}` already"));
    }
    names.push(name);
    // The CRD's defaults fill an empty `validate`.
    let action = |name| if name == "validate" { rule.get(name) } else { given(rule, name) };
    let mut actions = ACTIONS.into_iter().filter_map(action);
    match (actions.next(), actions.next()) {
        (None, _) => diagnostics.invalid(name_span, "a rule needs `mutate`, `validate`, `generate` or `verifyImages`"),
        (_, Some(second)) => diagnostics.invalid(
            second.key_span(),
            "a rule may have only one of `mutate`, `validate`, `generate` and `verifyImages`",
        ),
        _ => diagnostics,
    };
    if let Some(node) = rule.get("imageExtractors").filter(|_| rule.get("verifyImages").is_none()) {
        diagnostics.invalid(node.key_span(), "`imageExtractors` is for verifyImages rules only");
    }
}

/// Whether a value is anything but an empty string, list or map.
fn is_given(node: Node<'_>) -> bool {
    match node.value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(map) => !map.is_empty(),
        value => value != "",
    }
}

pub fn given<'a>(owner: Node<'a>, key: &str) -> Option<Node<'a>> {
    owner.get(key).filter(|node| is_given(*node))
}

/// Checks a part that the CRD leaves open. Kyverno refuses a wrong type there, and overlooks an unknown field.
fn check_open(node: Node<'_>, shape: &Shape, name: &str, diagnostics: &mut Diagnostics) {
    check_part(node, shape, name, UnknownFields::IgnoredBy("Kyverno"), diagnostics);
}

/// A rule's `mutate` or `validate`.
fn action_block(rule: Node<'_>) -> Option<Node<'_>> {
    given(rule, "mutate").or(rule.get("validate"))
}

/// The entries of a rule's `foreach`, at any depth.
fn foreach_entries(rule: Node<'_>) -> Vec<Node<'_>> {
    let mut entries: Vec<Node<'_>> = action_block(rule).into_iter().flat_map(|block| block.list("foreach")).collect();
    let mut next = 0;
    while let Some(&entry) = entries.get(next) {
        entries.extend(entry.list("foreach"));
        next += 1;
    }
    entries
}
