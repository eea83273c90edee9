//! Follows `pkg/mutation/match/match.go` of Gatekeeper 3.23.
//!
//! Each field of `match` is a criterion. Gatekeeper tries the criteria in a fixed order, and all of them must hold.

use mutalab_admission::Run;
use mutalab_dialect::{Wanted, misnamed};
use mutalab_kube::{
    Manifest, join_api_version,
    selector::{Selector, SelectorError},
};
use mutalab_model::{report::Diagnostics, span::Span};
use mutalab_yaml::{Node, shape::either};
use serde_json::{Map, Value};

use super::{Subject, glob};

#[derive(Debug)]
pub enum Criterion {
    /// The groups and the kinds of each entry. An empty list or a `*` allows any.
    Kinds(Vec<(Vec<String>, Vec<String>)>),
    Scope {
        namespaced: bool,
    },
    Namespaces(Vec<String>),
    ExcludedNamespaces(Vec<String>),
    Labels(Result<Selector, SelectorError>),
    NamespaceLabels(Result<Selector, SelectorError>),
    Name(String),
    /// `source: Generated`, which never holds, because the source of an admission request is `Original`.
    Generated,
}

pub fn compile(node: Node<'_>, diagnostics: &mut Diagnostics) -> Vec<(Criterion, Span)> {
    for pattern in node.list("namespaces").chain(node.list("excludedNamespaces")).chain(node.get("name")) {
        glob::check(pattern, diagnostics);
    }
    node.list("kinds").for_each(|entry| misnamed::check(entry, &misnamed::GROUPS_AND_KINDS, diagnostics));
    let keys =
        ["kinds", "scope", "namespaces", "excludedNamespaces", "labelSelector", "namespaceSelector", "name", "source"];
    let criterion = |key| {
        let field = node
            .get(key)
            .filter(|field| field.value != "" && field.value.as_array().is_none_or(|items| !items.is_empty()))?;
        let criterion = match (key, field.as_str()) {
            ("kinds", _) => Criterion::Kinds(
                field.items().map(|entry| (entry.strings("apiGroups"), entry.strings("kinds"))).collect(),
            ),
            ("scope", Some(scope @ ("Namespaced" | "Cluster"))) => {
                Criterion::Scope { namespaced: scope == "Namespaced" }
            }
            ("scope", Some(scope)) if scope != "*" => {
                diagnostics
                    .warn(field.span(), format!("Gatekeeper takes the unknown scope `{scope}` to match everything"));
                return None;
            }
            ("namespaces", _) => Criterion::Namespaces(node.strings(key)),
            ("excludedNamespaces", _) => Criterion::ExcludedNamespaces(node.strings(key)),
            ("labelSelector", _) => Criterion::Labels(Selector::parse(field.value)),
            ("namespaceSelector", _) => Criterion::NamespaceLabels(Selector::parse(field.value)),
            ("name", Some(name)) => Criterion::Name(name.to_owned()),
            ("source", Some("Generated")) => Criterion::Generated,
            _ => return None,
        };
        Some((criterion, field.entry_span()))
    };
    keys.into_iter().filter_map(criterion).collect()
}

fn allows(names: &[String], name: &str) -> bool {
    names.is_empty() || names.iter().any(|listed| listed == "*" || listed == name)
}

/// The labels that `namespaceSelector` tests. A Namespace is tested by its own labels, as the mutators have left them
/// so far.
fn namespace_labels(subject: Subject<'_>, run: &Run<'_>) -> Option<Map<String, Value>> {
    if subject.object.is_namespace() {
        subject.labels.cloned()
    } else {
        run.outside.namespace(&run.request.namespace).labels().cloned()
    }
}

impl Criterion {
    /// Whether the request meets the criterion. Gatekeeper lets a cluster-scoped object pass every criterion about
    /// namespaces.
    pub fn holds(&self, subject: Subject<'_>, run: &Run<'_>) -> Result<bool, SelectorError> {
        let (object, namespace) = (subject.object, run.request.namespace.as_str());
        let is_in = |globs: &[String]| globs.iter().any(|pattern| glob::matches(pattern, namespace));
        Ok(match self {
            Self::Kinds(_) => self.allows_kind(object.group(), object.kind()),
            Self::Scope { namespaced } => *namespaced == (!namespace.is_empty() && !object.is_namespace()),
            Self::Namespaces(_) | Self::ExcludedNamespaces(_) | Self::NamespaceLabels(_)
                if namespace.is_empty() && !object.is_namespace() =>
            {
                true
            }
            Self::Namespaces(globs) => is_in(globs),
            Self::ExcludedNamespaces(globs) => !is_in(globs),
            Self::Labels(selector) => selector.as_ref().map_err(Clone::clone)?.matches(subject.labels),
            Self::NamespaceLabels(selector) => {
                selector.as_ref().map_err(Clone::clone)?.matches(namespace_labels(subject, run).as_ref())
            }
            Self::Name(pattern) => {
                glob::matches(pattern, object.name()) || glob::matches_prefix(pattern, object.generate_name())
            }
            Self::Generated => false,
        })
    }

    /// Whether the ValidatingAdmissionPolicy that Gatekeeper makes of a constraint tests this criterion. That policy
    /// reads `metadata.namespace`, which a Namespace lacks.
    pub fn is_tested_by_policy(&self, object: &Value) -> bool {
        match self {
            Self::Scope { .. } | Self::Generated => false,
            Self::Namespaces(_) | Self::ExcludedNamespaces(_) => !object.is_namespace(),
            _ => true,
        }
    }

    pub fn allows_kind(&self, group: &str, kind: &str) -> bool {
        let Self::Kinds(entries) = self else { return true };
        entries.iter().any(|(groups, kinds)| allows(groups, group) && allows(kinds, kind))
    }

    pub fn names_pods(&self) -> bool {
        matches!(self, Self::Kinds(_)) && self.allows_kind("", "Pod")
    }

    /// Says why the criterion does not hold.
    pub fn explain(&self, subject: Subject<'_>, run: &Run<'_>) -> String {
        let (object, kind, namespace) = (subject.object, subject.object.kind(), &run.request.namespace);
        let mismatch = |selector: &Result<Selector, SelectorError>, labels| {
            selector.as_ref().ok().and_then(|it| it.explain_mismatch(labels)).unwrap_or_default()
        };
        match self {
            Self::Kinds(entries) => match entries.iter().find(|(_, kinds)| allows(kinds, kind)) {
                Some((groups, _)) => format!(
                    "`kinds` allows the group {}, and this {kind} is in `{}`",
                    either(groups),
                    object.api_version()
                ),
                None => {
                    let kinds: Vec<&String> = entries.iter().flat_map(|(_, kinds)| kinds).collect();
                    format!("`kinds` allows {}, and the kind is `{kind}`", either(&kinds))
                }
            },
            Self::Scope { namespaced: true } => format!("`scope` is `Namespaced`, and this {kind} is cluster-scoped"),
            Self::Scope { namespaced: false } => format!("`scope` is `Cluster`, and this {kind} is namespaced"),
            Self::Namespaces(globs) => {
                format!("`namespaces` allows {}, and this {kind} is in `{namespace}`", either(globs))
            }
            Self::ExcludedNamespaces(globs) => {
                format!("`excludedNamespaces` excludes {}, and this {kind} is in `{namespace}`", either(globs))
            }
            Self::Labels(selector) => format!("`labelSelector` {}", mismatch(selector, subject.labels)),
            Self::NamespaceLabels(selector) => {
                format!(
                    "`namespaceSelector` {} on the Namespace `{namespace}`",
                    mismatch(selector, namespace_labels(subject, run).as_ref())
                )
            }
            Self::Name(pattern) => format!("`name` allows `{pattern}`, and this is {}", object.title()),
            Self::Generated => "`source` is `Generated`, and an admission request is `Original`".to_owned(),
        }
    }

    pub fn satisfy(&self, wanted: &mut Wanted) {
        let first = |names: &[String]| names.iter().find(|name| *name != "*").cloned();
        match self {
            Self::Kinds(entries) => {
                if let Some((groups, kind)) = entries.iter().find_map(|(groups, kinds)| Some((groups, first(kinds)?))) {
                    wanted.api_version = first(groups).map(|group| join_api_version(&group, "v1")).unwrap_or_default();
                    wanted.kind = kind;
                }
            }
            Self::Scope { namespaced: false } if wanted.kind.is_empty() => wanted.kind = "Namespace".to_owned(),
            Self::Namespaces(globs) => {
                wanted.request.namespace = globs.first().map(|it| glob::sample(it)).unwrap_or_default()
            }
            Self::ExcludedNamespaces(_) if wanted.request.namespace.is_empty() => {
                wanted.request.namespace = "example".to_owned()
            }
            Self::Labels(Ok(selector)) => wanted.labels = selector.sample_labels(),
            Self::NamespaceLabels(Ok(selector)) => wanted.namespace_labels = selector.sample_labels(),
            Self::Name(pattern) => wanted.object_name = glob::sample(pattern),
            _ => {}
        }
    }
}
