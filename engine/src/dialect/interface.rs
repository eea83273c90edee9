//! What a dialect is to the rest of the engine.

use serde_json::{Map, Value};

use crate::{
    admission::{Denial, Run},
    kube::Cluster,
    report::{Diagnostics, Fix},
    scenario::Request,
    span::Span,
    yaml::{Node, shape::Shape},
};

pub struct Dialect {
    /// As the page and the CLI show it.
    pub name: &'static str,
    /// Whether a document of this API group and kind belongs to the dialect.
    pub claims: fn(group: &str, kind: &str) -> bool,
    /// The fields of `spec` for a kind that it simulates.
    pub spec_shape: fn(api_version: &str, kind: &str) -> Option<&'static Shape>,
    /// Gets all its documents, in written order. A refused one is reported and left out.
    pub compile: fn(&[Node<'_>], &Cluster, &mut Diagnostics) -> Box<dyn Policies>,
}

/// Every dialect is called once for each phase, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Admission,
    /// Webhooks run in the order of their names, which puts NamespacedMutatingPolicy after the classic policies.
    LateAdmission,
    /// The API server's second pass.
    Reinvocation,
    /// Mutate-existing, once the request is admitted. The object is final, and nothing can deny it.
    Background,
}

/// One dialect's compiled policies. They are applied to many requests, on many threads.
pub trait Policies: Send + Sync {
    /// Changes `object` in place, and records each change in the trace. For DELETE it is the deleted object.
    fn apply(&self, phase: Phase, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial>;

    /// For each policy or rule, a request that its match accepts.
    fn wanted(&self) -> Vec<Wanted>;

    /// The edit that makes the policy or rule that contains `span` run on CREATE only, where there is one.
    fn limit_to_create(&self, span: Span) -> Option<Fix>;
}

/// What a request must look like to be matched. Wildcards are already filled in; what is empty is free.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wanted {
    pub api_version: String,
    pub kind: String,
    pub object_name: String,
    pub labels: Map<String, Value>,
    pub annotations: Map<String, Value>,
    pub namespace_labels: Map<String, Value>,
    /// Its operation is CREATE if that is accepted.
    pub request: Request,
}
