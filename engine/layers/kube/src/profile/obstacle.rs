//! The ways in which an installation keeps a policy from doing what it says.

use std::fmt;

use mutalab_model::{
    report::{Edit, Fix, Input},
    sort::SharedSort,
    span::Span,
};
use mutalab_yaml as yaml;
use serde_json::{Value, json};

use super::{Controller, Engine};
use crate::{
    Cluster,
    rbac::{self, Access},
    selector::Requirement,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Filter(Engine, Filter),
    Permission(Permission),
    /// A PolicyException does not count, since exceptions are off. The span is set if the exception is written among
    /// the policies.
    Exception {
        name: String,
        span: Option<Span>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ObstacleKind {
    Filter(Engine),
    Permission,
    Exception,
}

impl ObstacleKind {
    pub const ALL: [Self; 4] =
        [Self::Filter(Engine::Gatekeeper), Self::Filter(Engine::Kyverno), Self::Permission, Self::Exception];
}

/// A setting that keeps a request from an engine.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    /// The request's namespace does not meet this part of the webhooks' `namespaceSelector`.
    Namespace { name: String, unmet: Requirement },
    /// The request's object does not meet this part of the webhooks' `objectSelector`.
    Object(Requirement),
    /// The webhook is not registered for this `plural/subresource`.
    SubResource(String),
    /// This entry of Kyverno's `resourceFilters` covers the request's object.
    Resource(String),
    /// This pattern, under a key such as `excludeGroups`, covers the request's user.
    Sender { key: &'static str, pattern: String },
    /// Kyverno's own `matchConditions` do not hold.
    Conditions,
}

/// A call that one of Kyverno's controllers may not make.
#[derive(Clone, Debug, PartialEq)]
pub struct Permission {
    pub controller: Controller,
    pub access: Access,
}

impl Permission {
    /// A fix that adds a ClusterRole for each controller to the cluster objects. Each ClusterRole has the label by
    /// which the chart's own role aggregates it.
    pub fn grant_all(permissions: &[Self]) -> Fix {
        let mut sorted = Vec::from_iter(permissions);
        sorted.shared_sort_by_key(|it| (it.controller, &it.access.group, &it.access.resource));
        let rule = |alike: &[&Self]| {
            let mut verbs = Vec::from_iter(alike.iter().map(|it| it.access.verb));
            if verbs.iter().any(|verb| *verb != "create") {
                verbs.extend(["get", "list", "watch"]);
            }
            verbs.shared_sort();
            verbs.dedup();
            let access = &alike.first()?.access;
            Some(json!({"apiGroups": [access.group], "resources": [access.resource], "verbs": verbs}))
        };
        let role = |own: &[&Self]| {
            let Self { controller, access } = own.first()?;
            let subject = access.resource.replace('/', "-");
            let by_resource =
                own.chunk_by(|a, b| (&a.access.group, &a.access.resource) == (&b.access.group, &b.access.resource));
            let label = format!("rbac.kyverno.io/aggregate-to-{}-controller", controller.role());
            let role = json!({
                "apiVersion": rbac::API_VERSION,
                "kind": "ClusterRole",
                "metadata": {"name": format!("kyverno:{}-{subject}", controller.role()), "labels": {label: "true"}},
                "rules": Value::from_iter(by_resource.filter_map(rule)),
            });
            Some(Edit::Append { input: Input::Cluster, text: yaml::to_yaml(&role) })
        };
        Fix::new(
            "Add a ClusterRole that grants it",
            sorted.chunk_by(|a, b| a.controller == b.controller).filter_map(role),
        )
    }
}

impl Obstacle {
    pub fn kind(&self) -> ObstacleKind {
        match self {
            Self::Filter(engine, _) => ObstacleKind::Filter(*engine),
            Self::Permission(_) => ObstacleKind::Permission,
            Self::Exception { .. } => ObstacleKind::Exception,
        }
    }
}

/// Writes a clause that begins with the engine's name.
impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Filter(engine, filter) => write!(out, "{engine:?} is installed to skip {filter}"),
            Self::Permission(Permission { controller, access }) => {
                write!(out, "Kyverno's {} controller is installed without permission to {access}", controller.role())
            }
            Self::Exception { name, .. } => {
                write!(out, "Kyverno is installed with exceptions off, so the PolicyException `{name}` does not count")
            }
        }
    }
}

/// Names what the filter skips, as a phrase that reads after "is installed to skip".
impl fmt::Display for Filter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Namespace { name, unmet } if unmet.key == Cluster::NAME_LABEL => {
                write!(out, "the namespace `{name}`")
            }
            Self::Namespace { name, unmet } => write!(out, "namespaces that do not meet `{unmet}`, such as `{name}`"),
            Self::Object(unmet) => write!(out, "objects that do not meet `{unmet}`"),
            Self::SubResource(name) => write!(out, "the subresource `{name}`"),
            Self::Resource(entry) => write!(out, "this object, by `{entry}` in its `resourceFilters`"),
            Self::Sender { key, pattern } => write!(out, "this user's requests, by `{pattern}` in its `{key}`"),
            Self::Conditions => write!(out, "this request, by the `matchConditions` in its ConfigMap"),
        }
    }
}
