//! Follows `pkg/engine/utils/match.go` and `pkg/utils/match` of Kyverno 1.19.0.
//!
//! A clause is one field of a filter. This module tests a clause, and explains why a clause fails.

use mutalab_go::wildcard;
use mutalab_kube::{
    AdmissionRequest, KindSelector, Manifest, Outside,
    selector::{Selector, SelectorError},
};
use mutalab_model::{
    fuel::Fuel,
    json::Lookup,
    scenario::{Operation, UserInfo},
    span::Span,
};
use mutalab_yaml::{Node, shape::either};
use serde_json::{Map, Value};

use super::{Candidate, Purpose};

type Labels = Map<String, Value>;

#[derive(Debug)]
pub struct Clause {
    pub field: &'static str,
    pub span: Span,
    pub test: Test,
}

#[derive(Debug)]
pub enum Test {
    Kinds(Vec<KindSelector>),
    Operations(Vec<Operation>),
    Names(Vec<String>),
    Namespaces(Vec<String>),
    Annotations(Labels),
    Labels(WildSelector),
    NamespaceLabels(WildSelector),
    Roles(Vec<String>),
    ClusterRoles(Vec<String>),
    Subjects { users: Vec<String>, groups: Vec<String> },
}

/// A label selector whose `matchLabels` may hold wildcards.
#[derive(Debug)]
pub struct WildSelector {
    pub exact: Result<Selector, SelectorError>,
    pub wild: Labels,
}

impl WildSelector {
    pub fn parse(selector: &Value) -> Self {
        let labels = selector.get("matchLabels").and_then(Value::as_object).cloned().unwrap_or_default();
        let is_wild = |(key, value): &(String, Value)| {
            wildcard::has_wildcard(key) || value.as_str().is_some_and(wildcard::has_wildcard)
        };
        let (wild, exact): (Labels, Labels) = labels.into_iter().partition(is_wild);
        let rest = serde_json::json!({"matchLabels": exact, "matchExpressions": selector.get("matchExpressions")});
        Self { exact: Selector::parse(&rest), wild }
    }

    pub fn matches(&self, labels: Option<&Labels>, fuel: &Fuel) -> bool {
        self.exact.as_ref().is_ok_and(|exact| exact.matches(labels)) && unmet_pair(&self.wild, labels, fuel).is_none()
    }

    fn explain(&self, labels: Option<&Labels>, fuel: &Fuel) -> String {
        match &self.exact {
            Err(why) => format!("is not valid: {why}"),
            Ok(exact) => exact.explain_mismatch(labels).unwrap_or_else(|| {
                let needed = exact.requirements.iter().map(|requirement| format!("`{requirement}`"));
                explain_pairs(&self.wild, labels, needed.collect(), fuel)
            }),
        }
    }
}

fn unmet_pair<'a>(wanted: &'a Labels, present: Option<&Labels>, fuel: &Fuel) -> Option<(&'a String, &'a Value)> {
    wanted.iter().find(|(key, value)| {
        !present.into_iter().flatten().any(|(name, text)| {
            wildcard::matches_within(fuel, key, name)
                && wildcard::matches_within(fuel, value.str_at(&[]), text.str_at(&[]))
        })
    })
}

/// Words how `wanted` compares with `present`. `met` lists the selector's other requirements, which all hold.
fn explain_pairs(wanted: &Labels, present: Option<&Labels>, mut met: Vec<String>, fuel: &Fuel) -> String {
    let pair = |(key, value): (&String, &Value)| format!("`{key}={}`", value.str_at(&[]));
    let Some((key, value)) = unmet_pair(wanted, present, fuel) else {
        met.extend(wanted.iter().map(pair));
        return if met.is_empty() {
            "selects everything".to_owned()
        } else {
            format!("needs {}, which holds", met.join(" and "))
        };
    };
    match present.into_iter().flatten().find(|(name, _)| wildcard::matches_within(fuel, key, name)) {
        Some(found) => format!("needs {}, and there is {}", pair((key, value)), pair(found)),
        None => format!("needs {}, and there is no `{key}`", pair((key, value))),
    }
}

pub fn any_selects(kinds: &[KindSelector], request: &AdmissionRequest) -> bool {
    kinds.iter().any(|kind| kind.selects(&request.resource, &request.sub_resource))
}

pub fn any_matches(patterns: &[String], text: &str, fuel: &Fuel) -> bool {
    !fuel.is_spent() && patterns.iter().any(|pattern| wildcard::matches_within(fuel, pattern, text))
}

impl Candidate<'_> {
    fn name(&self) -> &str {
        if self.object.name().is_empty() { self.object.generate_name() } else { self.object.name() }
    }

    fn namespace(&self) -> &str {
        if self.object.kind() == "Namespace" { self.object.name() } else { self.object.namespace() }
    }

    /// The request's Namespace, or null for an object that is in no namespace.
    fn namespace_object(&self) -> Value {
        if self.request.namespace.is_empty() { Value::Null } else { self.outside.namespace(&self.request.namespace) }
    }

    pub fn is_anonymous(&self) -> bool {
        let request = self.request;
        request.user_info == UserInfo::default() && request.roles.is_empty() && request.cluster_roles.is_empty()
    }
}

impl Clause {
    /// The clauses of a filter, in the order that best explains a mismatch.
    pub fn all_of(filter: Node<'_>, kinds: Vec<KindSelector>) -> Vec<Self> {
        let resources = filter.get("resources").unwrap_or(filter);
        let mut clauses = Vec::new();
        if !kinds.is_empty() {
            let span = resources.get("kinds").unwrap_or(resources).entry_span();
            clauses.push(Self { field: "kinds", span, test: Test::Kinds(kinds) });
        }
        let of_resources =
            ["operations", "name", "names", "namespaces", "annotations", "selector", "namespaceSelector"];
        let of_user = ["roles", "clusterRoles", "subjects"];
        for (owner, field) in of_resources.map(|it| (resources, it)).into_iter().chain(of_user.map(|it| (filter, it))) {
            let Some(node) = owner
                .get(field)
                .filter(|node| node.value != "" && node.value.as_array().is_none_or(|it| !it.is_empty()))
            else {
                continue;
            };
            let strings = owner.strings(field);
            let test = match field {
                "operations" => Test::Operations(strings.iter().filter_map(|name| Operation::parse(name)).collect()),
                "name" => Test::Names(vec![owner.str(field).to_owned()]),
                "names" => Test::Names(strings),
                "namespaces" => Test::Namespaces(strings),
                "annotations" => match node.value.as_object().filter(|map| !map.is_empty()) {
                    Some(map) => Test::Annotations(map.clone()),
                    None => continue,
                },
                "selector" => Test::Labels(WildSelector::parse(node.value)),
                "namespaceSelector" => Test::NamespaceLabels(WildSelector::parse(node.value)),
                "roles" => Test::Roles(strings),
                "clusterRoles" => Test::ClusterRoles(strings),
                _ => subjects(node),
            };
            clauses.push(Self { field, span: node.entry_span(), test });
        }
        clauses
    }

    pub fn is_about_user(&self) -> bool {
        matches!(self.test, Test::Roles(_) | Test::ClusterRoles(_) | Test::Subjects { .. })
    }

    pub fn counts(&self, candidate: Candidate<'_>, purpose: Purpose) -> bool {
        match (&self.test, purpose) {
            (Test::Operations(_), Purpose::Exception) => false,
            (Test::NamespaceLabels(_), Purpose::Exception) => candidate.object.kind() != "Namespace",
            (_, Purpose::Match) if self.is_about_user() => !candidate.is_anonymous(),
            _ => true,
        }
    }

    pub fn holds(&self, candidate: Candidate<'_>) -> bool {
        let Candidate { object, request, outside: Outside { fuel, .. } } = candidate;
        match &self.test {
            Test::Kinds(kinds) => any_selects(kinds, request),
            Test::Operations(operations) => operations.contains(&request.operation),
            Test::Names(names) => any_matches(names, candidate.name(), fuel),
            Test::Namespaces(namespaces) => any_matches(namespaces, candidate.namespace(), fuel),
            Test::Annotations(wanted) => unmet_pair(wanted, object.annotations(), fuel).is_none(),
            Test::Labels(selector) => selector.matches(object.labels(), fuel),
            Test::NamespaceLabels(selector) => {
                object.kind() != "Namespace" && selector.matches(candidate.namespace_object().labels(), fuel)
            }
            Test::Roles(roles) => roles.iter().any(|role| request.roles.contains(role)),
            Test::ClusterRoles(roles) => roles.iter().any(|role| request.cluster_roles.contains(role)),
            Test::Subjects { users, groups } => {
                let user = &request.user_info;
                any_matches(users, &user.username, fuel)
                    || user.groups.iter().any(|group| any_matches(groups, group, fuel))
            }
        }
    }

    /// Words the clause and what the request has. `verb` is "allows" under `match`, and "lists" under `exclude`.
    pub fn explain(&self, candidate: Candidate<'_>, verb: &str) -> String {
        let Candidate { object, request, outside: Outside { fuel, .. } } = candidate;
        let (field, kind) = (self.field, object.kind());
        let listed = |entries: &[String], actual: String| format!("`{field}` {verb} {}, and {actual}", either(entries));
        let held = |roles: &[String]| match roles {
            [] => "the user has none".to_owned(),
            _ => format!("the user has `{}`", roles.join("`, `")),
        };
        match &self.test {
            Test::Kinds(kinds) => {
                let entries: Vec<String> = kinds.iter().map(|kind| kind.written.clone()).collect();
                listed(&entries, format!("the request is for `{}`", requested_kind(kinds, request)))
            }
            Test::Operations(operations) => {
                let entries: Vec<String> = operations.iter().map(Operation::to_string).collect();
                listed(&entries, format!("this request is `{}`", request.operation))
            }
            Test::Names(names) => listed(names, format!("this {kind} is named `{}`", candidate.name())),
            Test::Namespaces(namespaces) => match (candidate.namespace(), kind) {
                ("", _) => listed(namespaces, format!("this {kind} is in no namespace")),
                (name, "Namespace") => listed(namespaces, format!("this Namespace is `{name}`")),
                (name, _) => listed(namespaces, format!("this {kind} is in `{name}`")),
            },
            Test::Annotations(wanted) => {
                format!("`{field}` {}", explain_pairs(wanted, object.annotations(), Vec::new(), fuel))
            }
            Test::Labels(selector) => format!("`{field}` {}", selector.explain(object.labels(), fuel)),
            Test::NamespaceLabels(_) if kind == "Namespace" => {
                format!("`{field}` never matches a Namespace itself; `selector` tests its labels")
            }
            Test::NamespaceLabels(selector) => {
                let why = selector.explain(candidate.namespace_object().labels(), fuel);
                match request.namespace.as_str() {
                    "" => format!("`{field}` {why}, since this {kind} is in no namespace"),
                    name => format!("`{field}` {why} on Namespace `{name}`"),
                }
            }
            Test::Roles(roles) => listed(roles, held(&request.roles)),
            Test::ClusterRoles(roles) => listed(roles, held(&request.cluster_roles)),
            Test::Subjects { users, groups } => {
                let UserInfo { username, groups: own, .. } = &request.user_info;
                let within = if own.is_empty() { String::new() } else { format!(", in `{}`", own.join("`, `")) };
                listed(&[users.as_slice(), groups].concat(), format!("the user is `{username}`{within}"))
            }
        }
    }
}

/// The request's kind, in enough detail to tell it from the listed kinds.
fn requested_kind(listed: &[KindSelector], request: &AdmissionRequest) -> String {
    let resource = &request.resource;
    let is_versioned = listed.iter().any(|it| it.kind == resource.kind && it.version != "*");
    let parts =
        [&if is_versioned { resource.api_version() } else { String::new() }, &resource.kind, &request.sub_resource];
    parts.map(String::as_str).into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}

fn subjects(list: Node<'_>) -> Test {
    let (mut users, mut groups) = (Vec::new(), Vec::new());
    for subject in list.items() {
        let name = subject.str("name");
        match subject.str("kind") {
            "Group" => groups.push(name.to_owned()),
            "ServiceAccount" => users.push(format!("system:serviceaccount:{}:{name}", subject.str("namespace"))),
            _ => users.push(name.to_owned()),
        }
    }
    Test::Subjects { users, groups }
}
