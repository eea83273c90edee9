//! Follows `pkg/admission/plugin/webhook/predicates/rules/rules.go` of k8s.io/apiserver in Kubernetes 1.34.
//!
//! A rule is one entry of `resourceRules` or `excludeResourceRules`.

use mutalab_kube::{AdmissionRequest, KindInfo, Manifest};
use mutalab_model::{
    report::{Edit, Finding, Fix},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::{
    Node,
    shape::{STRINGS, Shape, either, optional},
    to_inline,
};

use crate::misnamed;

pub static RULES: Shape = Shape::List(&Shape::Struct(&[
    optional("apiGroups", &STRINGS),
    optional("apiVersions", &STRINGS),
    optional("operations", &Shape::List(&Shape::OneOf(&["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]))),
    optional("resources", &STRINGS),
    optional("resourceNames", &STRINGS),
    optional("scope", &Shape::OneOf(&["Cluster", "Namespaced", "*"])),
]));

#[derive(Clone, Debug)]
pub struct ResourceRule {
    pub span: Span,
    pub resources: Clause,
    pub groups: Clause,
    pub versions: Clause,
    pub operations: Clause,
    pub names: Clause,
    scope: Clause,
    /// Where each of `resources` stands.
    resource_spans: Vec<Span>,
    create_only: Option<Edit>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub field: &'static str,
    pub values: Vec<String>,
    /// The span of the key and its value, or of the whole rule if the key is absent.
    pub span: Span,
}

/// The clause at which a request fails a rule. The clauses are tried in this order, so a rule that fails at a later
/// clause came nearer to matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    Resource,
    Group,
    Version,
    Operation,
    Scope,
    Name,
}

impl Clause {
    fn read(rule: Node<'_>, field: &'static str) -> Self {
        let values = rule.get(field).and_then(Node::as_str).map_or_else(|| rule.strings(field), |it| vec![it.into()]);
        Self { field, values, span: rule.get(field).map_or_else(|| rule.span(), Node::entry_span) }
    }

    pub fn allows(&self, wanted: &str) -> bool {
        self.values.iter().any(|value| value == "*" || value == wanted)
    }

    /// The first value that is no wildcard.
    pub fn first(&self) -> Option<&str> {
        self.values.iter().map(String::as_str).find(|value| *value != "*")
    }

    fn describe(&self) -> String {
        let shown: Vec<&str> = self.values.iter().map(|value| quoted_if_empty(value)).collect();
        if shown.is_empty() {
            format!("`{}` is empty", self.field)
        } else {
            format!("`{}` allows {}", self.field, either(&shown))
        }
    }
}

fn quoted_if_empty(value: &str) -> &str {
    if value.is_empty() { "\"\"" } else { value }
}

impl ResourceRule {
    pub fn read(node: Node<'_>) -> Self {
        let clause = |field| Clause::read(node, field);
        Self {
            span: node.span(),
            resources: clause("resources"),
            groups: clause("apiGroups"),
            versions: clause("apiVersions"),
            operations: clause("operations"),
            names: clause("resourceNames"),
            scope: clause("scope"),
            resource_spans: node.list("resources").map(Node::span).collect(),
            create_only: node.get("operations").map(|list| list.replace_entry("operations", &["CREATE"].into())),
        }
    }

    /// A copy of this rule that names another resource.
    pub fn for_resource(&self, group: &str, plural: &str) -> Self {
        let mut rule = self.clone();
        (rule.groups.values, rule.resources.values) = (vec![group.to_owned()], vec![plural.to_owned()]);
        rule.scope.values.clear();
        rule
    }

    /// Each resource with its subresource. A resource without a subresource is paired with "".
    pub fn split_resources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.resources.values.iter().map(|entry| entry.split_once('/').unwrap_or((entry, "")))
    }

    /// The first clause that a request in `version` fails. If the request has no name, `prefix` is compared instead.
    pub fn miss(&self, request: &AdmissionRequest, version: &str, prefix: Option<&str>) -> Option<Miss> {
        let fits = |pattern: &str, actual: &str| pattern == "*" || pattern == actual;
        let has_name = |name: &String| match prefix {
            Some(prefix) if request.name.is_empty() => prefix.starts_with(name),
            _ => *name == request.name,
        };
        let (plural, sub_resource) = (&request.resource.plural, &request.sub_resource);
        Some(if !self.split_resources().any(|(main, sub)| fits(main, plural) && fits(sub, sub_resource)) {
            Miss::Resource
        } else if !self.groups.allows(&request.resource.group) {
            Miss::Group
        } else if !self.versions.allows(version) {
            Miss::Version
        } else if !self.operations.allows(request.operation.as_str()) {
            Miss::Operation
        } else if !self.scope.values.is_empty() && !self.scope.allows(scope_of(request)) {
            Miss::Scope
        } else if !self.names.values.is_empty() && !self.names.values.iter().any(has_name) {
            Miss::Name
        } else {
            return None;
        })
    }

    pub fn clause(&self, miss: Miss) -> &Clause {
        match miss {
            Miss::Resource => &self.resources,
            Miss::Group => &self.groups,
            Miss::Version => &self.versions,
            Miss::Operation => &self.operations,
            Miss::Scope => &self.scope,
            Miss::Name => &self.names,
        }
    }

    /// Words a miss, as in "`operations` allows `CREATE`, and this request is `UPDATE`".
    pub fn explain(&self, miss: Miss, request: &AdmissionRequest) -> String {
        let (resource, kind) = (&request.resource, request.object.kind());
        let actual = match miss {
            Miss::Resource if request.sub_resource.is_empty() => format!("this request is for `{}`", resource.plural),
            Miss::Resource => format!("this request is for `{}/{}`", resource.plural, request.sub_resource),
            Miss::Group => format!("the group of `{}` is `{}`", resource.plural, quoted_if_empty(&resource.group)),
            Miss::Version => format!("this {kind} is in `{}`", resource.version),
            Miss::Operation => format!("this request is `{}`", request.operation),
            Miss::Scope => format!("the scope of `{}` is `{}`", resource.plural, scope_of(request)),
            Miss::Name if request.name.is_empty() => format!("this {kind} has no name yet"),
            Miss::Name => format!("this {kind} is named `{}`", request.name),
        };
        format!("{}, and {actual}", self.clause(miss).describe())
    }

    /// A hint for a rule that names this request's custom resource by its kind. A built-in one is known beforehand.
    pub fn hint_at_plural(&self, request: &AdmissionRequest) -> Option<Finding> {
        let KindInfo { group, kind, plural, .. } = &request.resource;
        let mut names = self.resources.values.iter().zip(&self.resource_spans);
        let (written, span) = names.find(|(it, _)| it.eq_ignore_ascii_case(kind) && *it != plural)?;
        if !self.groups.allows(group) || self.resources.allows(plural) || misnamed::is_closed(group) {
            return None;
        }
        let fix =
            Fix::new(format!("Change to `{plural}`"), [Edit::in_policy(*span, to_inline(&plural.as_str().into()))]);
        let message = format!("`{written}` matches nothing; in `resources` it is written `{plural}`");
        Some(Finding::hint(message).at(*span).offering([fix]))
    }

    /// The edit that leaves CREATE as the only operation, if the rule allows both CREATE and UPDATE.
    pub fn limit_to_create(&self) -> Option<Edit> {
        let has_both = [Operation::Create, Operation::Update].iter().all(|it| self.operations.allows(it.as_str()));
        self.create_only.clone().filter(|_| has_both)
    }
}

fn scope_of(request: &AdmissionRequest) -> &'static str {
    if request.resource.namespaced { "Namespaced" } else { "Cluster" }
}
