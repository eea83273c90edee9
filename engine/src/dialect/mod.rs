//! The policy languages. They do not import each other; what two share stands beside them.

mod cel_policy;
pub mod envelope;
pub mod gatekeeper;
mod global_context;
mod interface;
pub mod kubernetes;
pub mod kyverno_cel;
pub mod kyverno_classic;
mod kyverno_filter;
mod size;

pub use interface::{Dialect, Policies, Wanted};
use serde_json::Value;
pub use size::may_be_within_limits;

use crate::{
    kube::{Cluster, Manifest},
    report::Diagnostics,
    yaml::{Document, Node},
};

/// In the order in which a cluster comes to them.
pub static DIALECTS: [&Dialect; 4] =
    [&kubernetes::DIALECT, &gatekeeper::DIALECT, &kyverno_cel::DIALECT, &kyverno_classic::DIALECT];

pub struct Compiled {
    pub dialect: &'static Dialect,
    pub policies: Box<dyn Policies>,
}

pub fn dialect_of(document: &Value) -> Option<&'static Dialect> {
    DIALECTS.into_iter().find(|dialect| (dialect.claims)(document.group(), document.kind()))
}

/// Hands each document to its dialect. Only the dialects that are present are returned.
pub fn compile(documents: &[Document], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Vec<Compiled> {
    for document in documents.iter().filter(|document| dialect_of(&document.value).is_none()) {
        envelope::report_unclaimed(document.root(), cluster, diagnostics);
    }
    if !size::is_within_limits(documents.iter().filter(|it| dialect_of(&it.value).is_some()), diagnostics) {
        return Vec::new();
    }
    let compile_one = |dialect: &'static Dialect| {
        let claimed = documents.iter().filter(|it| (dialect.claims)(it.value.group(), it.value.kind()));
        let nodes: Vec<Node<'_>> = claimed.map(Document::root).collect();
        (!nodes.is_empty()).then(|| Compiled { dialect, policies: (dialect.compile)(&nodes, cluster, diagnostics) })
    };
    DIALECTS.into_iter().filter_map(compile_one).collect()
}
