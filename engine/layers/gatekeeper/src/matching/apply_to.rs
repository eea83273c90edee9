//! Follows `pkg/mutation/match/apply_to.go` of Gatekeeper 3.23.
//!
//! `applyTo` lists the exact kinds that a mutator changes, and the operations for each kind.

use mutalab_dialect::misnamed;
use mutalab_kube::{Manifest, join_api_version};
use mutalab_model::{
    report::{Diagnostics, Fix},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::{Node, shape::either};
use serde_json::{Value, json};

/// One entry of `applyTo`, which covers every combination of its groups, versions and kinds. Gatekeeper takes a `*`
/// among them literally.
#[derive(Debug)]
pub struct Entry {
    groups: Vec<String>,
    versions: Vec<String>,
    kinds: Vec<String>,
    pub operations: Vec<Operation>,
    pub operations_span: Span,
}

/// One kind and operation that an entry covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Combination<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
    pub operation: Operation,
}

impl Combination<'_> {
    pub fn api_version(self) -> String {
        join_api_version(self.group, self.version)
    }
}

pub fn compile(apply_to: Node<'_>, diagnostics: &mut Diagnostics) -> Vec<Entry> {
    if apply_to.items().next().is_none() {
        diagnostics.invalid(apply_to.entry_span(), "`applyTo` needs at least one entry");
    }
    apply_to.items().map(|entry| Entry::compile(entry, diagnostics)).collect()
}

impl Entry {
    fn compile(entry: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        let [groups, versions, kinds] = ["groups", "versions", "kinds"].map(|key| {
            let (names, span) = (entry.strings(key), entry.get(key).unwrap_or(entry).span());
            if names.is_empty() {
                diagnostics.invalid(span, format!("`{key}` may not be empty; the core group is written `\"\"`"));
            } else if names.iter().any(|name| name == "*") {
                diagnostics.warn(span, "in `applyTo`, `*` is no wildcard, and matches nothing");
            }
            names
        });
        misnamed::check(entry, &misnamed::APPLY_TO, diagnostics);
        let operations_span = entry.get("operations").unwrap_or(entry).entry_span();
        Self { groups, versions, kinds, operations: operations(entry, diagnostics), operations_span }
    }

    pub fn has_kind(&self, object: &Value) -> bool {
        let has = |names: &[String], name: &str| names.iter().any(|listed| listed == name);
        has(&self.kinds, object.kind()) && has(&self.groups, object.group()) && has(&self.versions, object.version())
    }

    pub fn names_pods(&self) -> bool {
        self.kinds.iter().any(|kind| kind == "Pod")
    }

    pub fn combinations(&self) -> impl Iterator<Item = Combination<'_>> {
        let api_versions =
            self.groups.iter().flat_map(|group| self.versions.iter().map(move |version| (group, version)));
        api_versions.flat_map(|(group, version)| {
            self.kinds.iter().flat_map(|kind| {
                self.operations.iter().map(|&operation| Combination { group, version, kind, operation })
            })
        })
    }
}

/// The operations of an entry. An empty list and `*` both mean CREATE and UPDATE, the two that the webhook runs on.
fn operations(entry: Node<'_>, diagnostics: &mut Diagnostics) -> Vec<Operation> {
    let names = entry.strings("operations");
    let both = [Operation::Create, Operation::Update];
    let listed: Vec<Operation> =
        both.into_iter().filter(|operation| names.iter().any(|name| name == operation.as_str())).collect();
    for (index, node) in entry.list("operations").enumerate() {
        let name = node.as_str().unwrap_or_default();
        let message = match name {
            "DELETE" | "CONNECT" => {
                format!("Gatekeeper refuses `{name}`: its mutation webhook runs only on CREATE and UPDATE")
            }
            "*" if names.len() > 1 => "`*` must stand alone".to_owned(),
            _ if names.iter().take(index).any(|earlier| earlier == name) => format!("`{name}` is listed twice"),
            "CREATE" | "UPDATE" | "*" => continue,
            _ => format!("an operation cannot be `{name}`; use `CREATE`, `UPDATE` or `*`"),
        };
        diagnostics.invalid(node.span(), message);
        if let Some(list) =
            entry.get("operations").filter(|_| !listed.is_empty() && matches!(name, "DELETE" | "CONNECT"))
        {
            diagnostics.offer(Fix::new(format!("Remove {name}"), [list.replace_entry("operations", &json!(listed))]));
        }
    }
    if listed.is_empty() { both.to_vec() } else { listed }
}

pub fn explain_kind(entries: &[Entry], object: &Value) -> String {
    let (kind, api_version) = (object.kind(), object.api_version());
    let combinations = entries.iter().flat_map(Entry::combinations).filter(|combination| combination.kind == kind);
    let mut versions: Vec<String> = combinations.map(Combination::api_version).collect();
    versions.dedup();
    if versions.is_empty() {
        let kinds: Vec<&String> = entries.iter().flat_map(|entry| &entry.kinds).collect();
        return format!("`applyTo` allows {}, and the kind is `{kind}`", either(&kinds));
    }
    format!("`applyTo` allows {kind} in {}, and this one is in `{api_version}`", either(&versions))
}
