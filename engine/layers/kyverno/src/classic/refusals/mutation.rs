//! Follows `pkg/policy/mutate/validate.go` and `pkg/validation/policy/validate.go` of Kyverno 1.19.0.
//!
//! These checks find the `mutate` blocks that Kyverno refuses when a policy is applied, and warn of some that it
//! accepts.

use mutalab_model::{
    json,
    report::{Diagnostics, Edit, Fix},
};
use mutalab_yaml::{self as yaml, Node, Text};

use super::{PolicyContext, foreach_entries, given};
use crate::classic::{
    mutation::{decode_operations, operation_places},
    variables::scan,
};

pub fn check_targets(rule: Node<'_>, spec: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    let Some(mutate) = rule.get("mutate") else { return };
    let on_update =
        [mutate, spec].into_iter().filter_map(|it| it.get("mutateExistingOnPolicyUpdate")).find(|it| it.value == true);
    if let Some(node) = on_update.filter(|_| given(mutate, "targets").is_none()) {
        let message = format!("`mutateExistingOnPolicyUpdate` needs `targets` in the rule `{}`", rule.str("name"));
        diagnostics.invalid(node.key_span(), message);
    }
    let own = policy.namespace;
    for node in mutate.list("targets").filter_map(|target| given(target, "namespace")) {
        if !own.is_empty() && node.value != own {
            diagnostics.invalid(node.span(), format!("the targets of a Policy must be in its own namespace `{own}`"));
        }
    }
}

pub fn check(rule: Node<'_>, diagnostics: &mut Diagnostics) {
    let Some(mutate) = rule.get("mutate") else { return };
    let mut forms = [mutate.get("patchStrategicMerge"), given(mutate, "patchesJson6902"), given(mutate, "foreach")]
        .into_iter()
        .flatten();
    if let Some(second) = forms.nth(1) {
        diagnostics.invalid(
            second.key_span(),
            "only one of `patchStrategicMerge`, `patchesJson6902` and `foreach` is allowed",
        );
    }
    if let Some(node) = rule.get("celPreconditions").filter(|_| given(mutate, "foreach").is_none()) {
        diagnostics.invalid(node.key_span(), "`celPreconditions` is for validate rules with `cel` only");
    }
    given(mutate, "patchesJson6902").into_iter().for_each(|patch| check_json_patch(patch, diagnostics));
    for owner in foreach_entries(rule).into_iter().chain([mutate]) {
        owner.get("list").and_then(Node::text).iter().for_each(|list| warn_of_braces(list, diagnostics));
        owner.get("patchesJson6902").and_then(Node::text).iter().for_each(|patch| warn_of_slashes(patch, diagnostics));
    }
    check_foreach(mutate, diagnostics);
    let first_merge =
        std::iter::once(mutate).chain(mutate.list("foreach")).find_map(|it| it.get("patchStrategicMerge"));
    first_merge.into_iter().for_each(|patch| check_metadata(patch, diagnostics));
}

/// Warns of a `list` in braces, which Kyverno accepts and then fails to evaluate on every request.
pub fn warn_of_braces(list: &Text, diagnostics: &mut Diagnostics) {
    let text = list.as_str();
    if let [whole] = scan::variables(text).as_slice()
        && whole.len() == text.trim().len()
    {
        let edit = list.replace(0..text.len(), &scan::expression(text).0);
        diagnostics
            .warn(list.span(), "`list` is an expression without `{{ }}`, and fails with them")
            .offer(Fix::new("Remove the braces", [edit]));
    }
}

/// Warns of an unescaped `/` in the key of a label or an annotation. Their values are strings, so no path can lead
/// below one.
fn warn_of_slashes(patch: &Text, diagnostics: &mut Diagnostics) {
    let text = patch.as_str();
    let parents = ["/metadata/labels/", "/metadata/annotations/"].into_iter().flat_map(|it| text.match_indices(it));
    for (start, parent) in parents {
        let line = text.get(..start).and_then(|before| before.rsplit(['\n', ',']).next()).unwrap_or_default();
        let rest = text.get(start + parent.len()..).unwrap_or_default();
        let prefix = rest.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c)).next().unwrap_or_default();
        let slash = start + parent.len() + prefix.len();
        if (line.contains("path") || line.contains("from"))
            && !prefix.is_empty()
            && text.get(slash..=slash) == Some("/")
        {
            let message = format!("this path ends the key at `{prefix}`; a `/` within a key is written `~1`");
            let fix = Fix::new("Write `~1`", [patch.replace(slash..slash + 1, "~1")]);
            diagnostics.warn(patch.span_of(start..slash + 1), message).offer(fix);
        }
    }
}

fn check_foreach(owner: Node<'_>, diagnostics: &mut Diagnostics) {
    for entry in owner.list("foreach") {
        let patches = [entry.get("patchStrategicMerge"), given(entry, "patchesJson6902")];
        if given(entry, "foreach").is_some() {
            for node in patches.into_iter().chain([entry.get("context"), entry.get("preconditions")]).flatten() {
                diagnostics.invalid(
                    node.key_span(),
                    "an entry that nests a `foreach` may have no patch, context or preconditions",
                );
            }
            // Kyverno checks no entry after the first one that nests a `foreach`.
            return check_foreach(entry, diagnostics);
        }
        if patches.into_iter().flatten().count() != 1 {
            diagnostics.invalid(entry.key_span(), "an entry needs either `patchStrategicMerge` or `patchesJson6902`");
        }
    }
}

fn check_json_patch(node: Node<'_>, diagnostics: &mut Diagnostics) {
    let text = node.as_str().unwrap_or_default();
    let parsed = match yaml::load_value(&scan::masked(text)) {
        Ok(parsed) => parsed,
        Err(why) => {
            diagnostics.invalid(node.key_span(), format!("the patch cannot be read: {why}"));
            return;
        }
    };
    let (places, items) = (operation_places(node), parsed.as_array().cloned().unwrap_or_default());
    let place =
        |index: usize| places.get(index).copied().filter(|_| places.len() == items.len()).unwrap_or(node.key_span());
    let operations = match decode_operations(parsed) {
        Ok(operations) => operations,
        Err(error) => {
            diagnostics.invalid(place(error.index), error.to_string());
            return;
        }
    };
    for (index, (operation, item)) in operations.iter().zip(&items).enumerate() {
        if !operation.path.starts_with('/') {
            diagnostics.invalid(place(index), format!("the path `{}` must begin with `/`", operation.path));
        } else if operation.op == "test" && item.get("value").is_none() {
            diagnostics.invalid(place(index), "`test` needs `value`");
        }
    }
    // Kyverno finds a variable in a path only if the patch is valid YAML before substitution.
    let unmasked = yaml::load_value(text).ok().and_then(|parsed| decode_operations(parsed).ok());
    for (index, _) in unmasked.iter().flatten().enumerate().filter(|(_, it)| !scan::variables(&it.path).is_empty()) {
        diagnostics.invalid(place(index), "a `path` may hold variables only inside `foreach`");
    }
}

fn check_metadata(patch: Node<'_>, diagnostics: &mut Diagnostics) {
    let Some(metadata) = patch.get("metadata").or(patch.at(&["spec", "template", "metadata"])) else { return };
    let entries = ["labels", "annotations"].into_iter().filter_map(|key| metadata.get(key)).flat_map(Node::entries);
    for (key, node) in entries.filter(|(_, node)| !node.value.is_string()) {
        diagnostics.invalid(node.entry_span(), format!("`{key}` must be a string, not {}", json::describe(node.value)));
        if node.value.is_number() || node.value.is_boolean() {
            diagnostics.offer(Fix::new("Quote it", [Edit::in_policy(node.span(), format!("\"{}\"", node.written()))]));
        }
    }
}
