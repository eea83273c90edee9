//! Follows `api/kyverno/v1/match_resources_types.go`, `api/kyverno/v1/rule_types.go` and
//! `pkg/validation/policy/validate.go` of Kyverno 1.19.0.
//!
//! These checks find the `match` and `exclude` blocks that Kyverno refuses when a policy is applied.

use mutalab_dialect::{exclusive_labels, misnamed};
use mutalab_go::wildcard;
use mutalab_kube::{KindInfo, KindSelector};
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Edit, Fix},
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{PolicyContext, contradiction, given, is_given};
use crate::classic::matching::{WildSelector, filter_nodes};

const USER_FIELDS: [&str; 3] = ["roles", "clusterRoles", "subjects"];

fn blocks(rule: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    rule.get("match").into_iter().chain(rule.get("exclude"))
}

/// The block itself as a filter, and the filters under its `any` and `all`.
fn every_filter(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::once(block).chain(block.list("any")).chain(block.list("all"))
}

fn kinds(filter: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    filter.get("resources").into_iter().flat_map(|resources| resources.list("kinds"))
}

pub fn check_blocks(rule: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    for block in blocks(rule) {
        check_filters(block, policy.is_background, diagnostics);
        for (key, node) in block.entries().filter(|(key, _)| !policy.is_v1 && !matches!(*key, "any" | "all")) {
            diagnostics.invalid(node.key_span(), format!("in v2beta1, `{key}` must stand under `any` or `all`"));
        }
        if !policy.namespace.is_empty() {
            every_filter(block).for_each(|filter| check_namespaced(filter, policy, diagnostics));
        }
    }
    if let Some(exclude) =
        rule.get("exclude").filter(|exclude| cancels(exclude.value, rule.value.at(&["match"]).unwrap_or(&Value::Null)))
    {
        diagnostics.invalid(exclude.key_span(), "`exclude` takes away all that `match` selects");
    }
}

/// The checks that apply to the filters of both a rule and an exception.
pub fn check_filters(block: Node<'_>, is_background: bool, diagnostics: &mut Diagnostics) {
    if let Some(all) = given(block, "all").filter(|_| given(block, "any").is_some()) {
        diagnostics.invalid(all.key_span(), "`any` and `all` may not stand together");
    }
    contradiction::check(block, diagnostics);
    for filter in every_filter(block) {
        let resources = filter.get("resources").filter(|resources| given(*resources, "name").is_some());
        if let Some(names) = resources.and_then(|resources| given(resources, "names")) {
            diagnostics.invalid(names.key_span(), "`name` and `names` may not stand together");
        }
        filter.at(&["resources", "selector"]).into_iter().for_each(|selector| check_selector(selector, diagnostics));
        for role in filter.list("roles").filter(|role| role.as_str().is_some_and(|text| text.split(':').count() != 2)) {
            diagnostics.invalid(role.span(), "a role is written as `namespace:name`");
        }
        for subject in filter.list("subjects") {
            if subject.str("name").is_empty()
                || (subject.str("kind") == "ServiceAccount" && subject.str("namespace").is_empty())
            {
                diagnostics.invalid(subject.key_span(), "a subject needs `name`, and a ServiceAccount `namespace` too");
            }
        }
        for (field, node) in
            USER_FIELDS.into_iter().filter_map(|it| Some((it, given(filter, it)?))).filter(|_| is_background)
        {
            diagnostics.invalid(
                node.key_span(),
                format!("`{field}` needs `background: false`, since a background scan has no user"),
            );
        }
    }
}

fn check_selector(node: Node<'_>, diagnostics: &mut Diagnostics) {
    let WildSelector { exact, wild } = WildSelector::parse(node.value);
    if !wild.is_empty() {
        return;
    }
    match exact {
        Ok(selector) if selector.requirements.is_empty() => {
            diagnostics.invalid(node.key_span(), "`selector` may not be empty");
        }
        Ok(selector) => exclusive_labels::check(&selector, node.key_span(), diagnostics),
        Err(why) => _ = diagnostics.invalid(node.key_span(), why.to_string()),
    }
}

fn check_namespaced(filter: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    if let Some(node) = filter.at(&["resources", "namespaces"]).filter(|node| is_given(*node)) {
        diagnostics.invalid(node.key_span(), "a Policy acts in its own namespace, and may not list `namespaces`");
    }
    for node in kinds(filter) {
        let is_named = |known: &KindInfo| {
            node.value == &known.kind || node.value == &format!("{}/{}", known.api_version(), known.kind)
        };
        if let Some(known) = policy.cluster.kinds.known().find(|known| !known.namespaced && is_named(known)) {
            diagnostics.invalid(node.span(), format!("{} is in no namespace, so it takes a ClusterPolicy", known.kind));
        }
    }
}

/// Whether `exclude` takes away all that `match` selects. Kyverno detects this only for two equal filters under `any`,
/// and for blocks without `any` or `all`.
fn cancels(exclude: &Value, selection: &Value) -> bool {
    let listed = |block: &'_ Value, key: &str| !block.list_at(&[key]).is_empty();
    if listed(exclude, "all") || listed(selection, "all") {
        return false;
    }
    if listed(exclude, "any") && listed(selection, "any") {
        return selection.list_at(&["any"]).iter().any(|filter| exclude.list_at(&["any"]).contains(filter));
    }
    let covers = |path: &[&str]| {
        let (excluded, selected) = (exclude.list_at(path), selection.list_at(path));
        excluded.is_empty() || (!selected.is_empty() && selected.iter().all(|item| excluded.contains(item)))
    };
    let name = exclude.str_at(&["resources", "name"]);
    if exclude
        .as_object()
        .is_none_or(|map| map.values().all(|it| it.is_null() || it.as_object().is_some_and(|it| it.is_empty())))
        || !USER_FIELDS.iter().all(|field| covers(&[field]))
        || !(name.is_empty() || wildcard::matches(name, selection.str_at(&["resources", "name"])))
    {
        return false;
    }
    let names = |block| Value::list_at(block, &["resources", "names"]).iter().filter_map(Value::as_str);
    if names(exclude).next().is_some() {
        return names(selection).any(|name| names(exclude).any(|pattern| wildcard::matches(pattern, name)));
    }
    let same = |field: &&str| exclude.at(&["resources", field]) == selection.at(&["resources", field]);
    covers(&["resources", "namespaces"])
        && covers(&["resources", "kinds"])
        && ["selector", "namespaceSelector", "annotations"].iter().all(same)
}

/// Checks the listed kinds, and returns whether every kind can exist. An unknown kind passes, because a CRD may define
/// it.
pub fn check_kinds(rule: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) -> bool {
    let mut all_exist = true;
    let is_scanned = policy.is_background && policy.cluster.profile.is_installed && rule.get("validate").is_some();
    for filter in blocks(rule).flat_map(every_filter) {
        for node in kinds(filter) {
            let written = node.as_str().unwrap_or_default();
            if written == "*" {
                if let Some(why) = wildcard_refusal(rule, kinds(filter).count(), policy) {
                    diagnostics.invalid(node.span(), format!("the kind `*` {why}"));
                }
            } else if let Some(meant) = meant_kind(written, policy) {
                all_exist = false;
                let fix = Fix::new(format!("Change to `{meant}`"), [Edit::in_policy(node.span(), &meant)]);
                diagnostics
                    .warn(
                        node.span(),
                        format!("`{written}` names no kind, so it matches nothing; did you mean `{meant}`?"),
                    )
                    .offer(fix);
            } else if is_scanned && !KindSelector::parse(written).subresource.is_empty() {
                let message = format!("`{written}` needs `background: false`, since no scan can list a subresource");
                diagnostics.invalid(node.span(), message);
            }
        }
    }
    all_exist
}

fn wildcard_refusal(rule: Node<'_>, kinds: usize, policy: PolicyContext<'_>) -> Option<&'static str> {
    let mutate = rule.get("mutate").unwrap_or(rule);
    // Kyverno inspects a JSON patch here only if the patch is written as JSON.
    let operations: Vec<Value> = serde_json::from_str(mutate.str("patchesJson6902")).unwrap_or_default();
    let leaves_metadata = operations.iter().any(|operation| !operation.str_at(&["path"]).starts_with("/metadata"))
        || mutate.get("patchStrategicMerge").into_iter().flat_map(Node::entries).any(|(key, _)| key != "metadata");
    let validate = rule.get("validate").unwrap_or(rule);
    let patterns = validate.get("pattern").into_iter().chain(validate.list("anyPattern"));
    // Kyverno inspects the conditions of a `deny` only if they are a plain list.
    let mut keys = validate.get("deny").into_iter().flat_map(|deny| deny.list("conditions")).map(|it| it.str("key"));
    let is_general = |key: &str| {
        key.contains("request.object.metadata.")
            || (!key.contains("request.object.spec")
                && ["{{request.", "{{serviceAccountName"].iter().any(|start| key.replace(' ', "").contains(start)))
    };
    let reads_more = patterns.flat_map(Node::entries).any(|(key, _)| key != "metadata") || !keys.all(is_general);
    let refusals = [
        (policy.is_background, "needs `background: false`"),
        (kinds > 1, "may not stand beside other kinds"),
        (rule.get("generate").or(rule.get("verifyImages")).is_some(), "is for mutate and validate rules only"),
        (leaves_metadata, "allows only `metadata` to be patched"),
        (validate.get("foreach").is_some(), "allows no `foreach` in a validate rule"),
        (reads_more, "allows only `metadata` to be validated"),
    ];
    refusals.into_iter().find_map(|(applies, why)| applies.then_some(why))
}

/// The kind that the author meant by a plural, a wrong case, a wrong group, or a group without its version.
fn meant_kind(written: &str, policy: PolicyContext<'_>) -> Option<String> {
    let selector = KindSelector::parse(written);
    let known = || policy.cluster.kinds.known();
    if let Some(namesake) = known().find(|known| known.kind == selector.kind) {
        let may_exist = !misnamed::is_closed(&selector.group) || known().any(|it| selector.names(&it.group, &it.kind));
        let group = if namesake.group.is_empty() { String::new() } else { format!("{}/", namesake.group) };
        return written.strip_prefix(&format!("{}/", selector.group)).filter(|_| !may_exist).map(|rest| group + rest);
    }
    let lower = selector.kind.to_lowercase();
    match known().find(|known| known.group == selector.kind && known.kind == selector.subresource) {
        Some(known) => Some(format!("{}/{}", known.api_version(), known.kind)),
        None => {
            let near = known().find(|known| {
                ["*", &known.group].contains(&selector.group.as_str())
                    && (known.kind.to_lowercase() == lower || known.plural == lower)
            })?;
            Some(written.replacen(&selector.kind, &near.kind, 1))
        }
    }
}

pub fn check_completeness(rule: Node<'_>, diagnostics: &mut Diagnostics) {
    for block in blocks(rule).filter(|block| given(*block, "any").or(given(*block, "all")).is_some()) {
        if let Some(resources) = given(block, "resources") {
            diagnostics.invalid(
                resources.key_span(),
                "`resources` may not stand beside `any` or `all`; move it into the list",
            );
        }
    }
    for filter in rule.get("match").into_iter().flat_map(filter_nodes).filter(|filter| kinds(*filter).next().is_none())
    {
        diagnostics.invalid(
            filter.get("resources").unwrap_or(filter).key_span(),
            "every filter of `match` needs `resources.kinds`",
        );
    }
}
