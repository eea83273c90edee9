//! Finds the names in a match that no request can have: a resource in the singular, or one in the wrong API group or scope.

use mutalab_kube::{KindInfo, Kinds};
use mutalab_model::report::{Diagnostics, Edit, Fix};
use mutalab_yaml::{
    Node,
    shape::{either, nearest},
    to_inline,
};
use serde_json::json;

/// The keys of an entry that matches every combination of its groups, versions and names.
pub struct Keys {
    groups: &'static str,
    versions: &'static str,
    names: &'static str,
    name_of: fn(&KindInfo) -> &str,
}

pub const RESOURCE_RULE: Keys =
    Keys { groups: "apiGroups", versions: "apiVersions", names: "resources", name_of: |it| &it.plural };
pub const APPLY_TO: Keys = Keys { groups: "groups", versions: "versions", names: "kinds", name_of: |it| &it.kind };
pub const GROUPS_AND_KINDS: Keys = Keys { groups: "apiGroups", ..APPLY_TO };

/// Whether all of a group's kinds are built in. The group of a CRD must have a dot.
pub fn is_closed(group: &str) -> bool {
    !group.contains(['.', '*', '?']) || Kinds::default().known().any(|it| it.group == group)
}

pub fn check(entry: Node<'_>, keys: &Keys, diagnostics: &mut Diagnostics) {
    let (built_in, groups) = (Kinds::default(), entry.strings(keys.groups));
    let is_any_group = groups.is_empty() || groups.iter().any(|group| group == "*");
    let is_listed = |kind: &&KindInfo| is_any_group || groups.contains(&kind.group);
    let are_closed = !groups.is_empty() && groups.iter().all(|group| is_closed(group));
    for node in entry.list(keys.names).filter(|node| node.as_str().is_some_and(|text| !text.starts_with('*'))) {
        let written = node.as_str().unwrap_or_default();
        let name = written.split('/').next().unwrap_or_default();
        let named = || built_in.known().filter(|kind| (keys.name_of)(kind) == name);
        if named().any(|kind| is_listed(&kind)) {
            let served = Vec::from_iter(named().filter(is_listed).map(|kind| kind.version.as_str()));
            check_versions(entry, keys, (name, &served), are_closed, diagnostics);
            continue;
        }
        let is_respelt = |kind: &&KindInfo| [&kind.kind, &kind.plural].iter().any(|it| it.eq_ignore_ascii_case(name));
        let listed = || built_in.known().filter(is_listed);
        let respelt = listed().find(is_respelt).map(keys.name_of).filter(|_| are_closed || is_any_group);
        let elsewhere = named().next().or_else(|| built_in.known().find(is_respelt)).filter(|_| are_closed);
        let misspelt = || nearest(name, listed().map(keys.name_of)).filter(|_| are_closed && elsewhere.is_none());
        let nothing = format!("`{written}` matches nothing");
        if let Some(meant) = respelt.or_else(misspelt) {
            let meant = written.replacen(name, meant, 1);
            let edit = Edit::in_policy(node.span(), to_inline(&meant.as_str().into()));
            diagnostics
                .warn(node.span(), format!("{nothing}; in `{}` it is written `{meant}`", keys.names))
                .offer(Fix::new(format!("Change to `{meant}`"), [edit]));
        } else if let Some(kind) = elsewhere {
            let is_needed = |group: &&String| {
                let names = entry.strings(keys.names);
                built_in.known().any(|it| it.group == **group && names.iter().any(|name| name == (keys.name_of)(it)))
            };
            let mended = json!(Vec::from_iter(groups.iter().filter(is_needed).chain([&kind.group])));
            let group = shown(&kind.group);
            let mut message = format!("{nothing}: its group is `{group}`, which `{}` lacks", keys.groups);
            let mut edits = vec![entry.set_entry(keys.groups, &mended)];
            let meant = written.replacen(name, (keys.name_of)(kind), 1);
            if meant != written {
                message += &format!(", and it is written `{meant}`");
                edits.push(Edit::in_policy(node.span(), to_inline(&meant.into())));
            }
            diagnostics.warn(node.span(), message).offer(Fix::new(format!("Use the group `{group}`"), edits));
        } else if !groups.is_empty() && groups.iter().all(|group| !group.contains(['.', '*'])) {
            let groups = either(&Vec::from_iter(groups.iter().map(|group| shown(group))));
            diagnostics.warn(node.span(), format!("{nothing}: there is no such thing in the group {groups}"));
        }
    }
}

/// Warns if `entries` name only built-in kinds that `scope` rules out, and returns whether it has warned.
pub fn check_scope(entries: &[Node<'_>], keys: &Keys, scope: Option<Node<'_>>, diagnostics: &mut Diagnostics) -> bool {
    let Some(scope) = scope.filter(|it| it.value == "Cluster" || it.value == "Namespaced") else { return false };
    let (built_in, wants_namespaced) = (Kinds::default(), scope.value == "Namespaced");
    let is_ruled_out = |entry: &Node<'_>| {
        let (groups, names) = (entry.strings(keys.groups), entry.strings(keys.names));
        let has_other_scope = |written: &String| {
            let mut named = built_in.known().filter(|it| written.split('/').next() == Some((keys.name_of)(it)));
            named.find(|it| groups.contains(&it.group)).is_some_and(|it| it.namespaced != wants_namespaced)
        };
        !names.is_empty() && groups.iter().all(|group| is_closed(group)) && names.iter().all(has_other_scope)
    };
    let is_empty = !entries.is_empty() && entries.iter().all(is_ruled_out);
    if is_empty {
        let actual = if wants_namespaced { "Cluster" } else { "Namespaced" };
        diagnostics
            .warn(
                scope.span(),
                format!("this scope matches nothing: all in `{}` have the scope `{actual}`", keys.names),
            )
            .offer(Fix::new(format!("Change to `{actual}`"), [Edit::in_policy(scope.span(), actual)]));
    }
    is_empty
}

/// A built-in kind that has reached `v1` is not served in its earlier versions.
fn check_versions(
    entry: Node<'_>,
    keys: &Keys,
    (name, served): (&str, &[&str]),
    are_closed: bool,
    diagnostics: &mut Diagnostics,
) {
    let versions = entry.strings(keys.versions);
    let is_served = versions.iter().any(|version| version == "*" || served.contains(&version.as_str()));
    if let Some(node) = entry.get(keys.versions).filter(|_| are_closed && !is_served && served.contains(&"v1")) {
        let mended = json!(Vec::from_iter(versions.iter().map(String::as_str).chain(["v1"])));
        diagnostics
            .warn(node.span(), format!("`{name}` matches nothing: it is served in {}", either(served)))
            .offer(Fix::new("Add the version `v1`", [node.replace_entry(keys.versions, &mended)]));
    }
}

fn shown(group: &str) -> &str {
    if group.is_empty() { "\"\"" } else { group }
}
