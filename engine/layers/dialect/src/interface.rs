//! The interface between a dialect and the rest of the engine.

use mutalab_admission::{NativePolicies, Run, Trigger, Validator, Webhook};
use mutalab_kube::Cluster;
use mutalab_model::{
    report::{Diagnostics, Fix},
    scenario::Request,
    span::Span,
};
use mutalab_yaml::{Node, shape::Shape};
use serde_json::{Map, Value};

pub struct Dialect {
    /// The name that the page and the CLI show.
    pub name: &'static str,
    /// Whether a document of this API group and kind belongs to the dialect.
    pub claims: fn(group: &str, kind: &str) -> bool,
    /// The fields of `spec` for a kind that the dialect simulates. Completion offers them.
    pub spec_shape: fn(api_version: &str, kind: &str) -> Option<&'static Shape>,
    /// Compiles all the dialect's documents, which come in written order. A refused document is reported and left out.
    pub compile: fn(&[Node<'_>], &Cluster, &mut Diagnostics) -> Box<dyn Policies>,
}

pub struct Compiled {
    pub dialect: &'static Dialect,
    pub policies: Box<dyn Policies>,
}

/// One dialect's compiled policies. The trait gives the hooks that the dialect's installation would register with the
/// API server, and answers the questions of the checks. One value serves many requests, on many threads.
pub trait Policies: Send + Sync {
    fn native(&self) -> Option<&dyn NativePolicies> {
        None
    }

    fn webhooks(&self) -> Vec<&dyn Webhook> {
        Vec::new()
    }

    fn validators(&self) -> Vec<&dyn Validator> {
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

    /// The edit that keeps the policy or rule that contains `span` from adding the same item to a list twice.
    fn guard_against_repeat(&self, _span: Span) -> Option<Fix> {
        None
    }
}

/// What a request must look like for a policy to match. Wildcards are already filled in, and an empty field may take
/// any value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wanted {
    pub api_version: String,
    pub kind: String,
    pub object_name: String,
    pub labels: Map<String, Value>,
    pub annotations: Map<String, Value>,
    pub namespace_labels: Map<String, Value>,
    /// The request. Its operation is CREATE if the policy accepts CREATE.
    pub request: Request,
}
