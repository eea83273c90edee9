//! What a dialect is to the rest of the engine.

use mutalab_admission::{NativePolicies, Run, Trigger, Webhook};
use mutalab_kube::Cluster;
use mutalab_model::{
    report::{Diagnostics, Fix},
    scenario::Request,
    span::Span,
};
use mutalab_yaml::{Node, shape::Shape};
use serde_json::{Map, Value};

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

pub struct Compiled {
    pub dialect: &'static Dialect,
    pub policies: Box<dyn Policies>,
}

/// One dialect's compiled policies: what its installation would register with the API server, and what the checks
/// ask of it. They are applied to many requests, on many threads.
pub trait Policies: Send + Sync {
    fn native(&self) -> Option<&dyn NativePolicies> {
        None
    }

    fn webhooks(&self) -> Vec<&dyn Webhook> {
        Vec::new()
    }

    /// Looks at the object once mutating admission is over, to remark on what a policy missed.
    fn review(&self, _object: &Value, _run: &mut Run<'_>) {}

    fn has_targets(&self) -> bool {
        false
    }

    /// Does the work that a request queues, through `Run::with_target`. Nothing here can deny the request.
    fn mutate_existing(&self, _trigger: Trigger<'_>, _run: &mut Run<'_>) {}

    /// For each policy or rule, a request that its match accepts.
    fn wanted(&self) -> Vec<Wanted>;

    /// The edit that makes the policy or rule that contains `span` run on CREATE only, where there is one.
    fn limit_to_create(&self, span: Span) -> Option<Fix>;

    /// Likewise, the edit that keeps it from adding the same item to a list twice.
    fn guard_against_repeat(&self, _span: Span) -> Option<Fix> {
        None
    }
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
