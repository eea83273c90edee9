//! The dialects that Mutalab knows, and the compiling of a text of policies.

mod size;

use mutalab_dialect::{Compiled, Dialect, envelope};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::{Document, Node};
use serde_json::Value;
pub use size::may_be_within_limits;

/// In the order in which a cluster comes to them.
pub static DIALECTS: [&Dialect; 4] = [
    &mutalab_kubernetes::DIALECT,
    &mutalab_gatekeeper::DIALECT,
    &mutalab_kyverno::cel::DIALECT,
    &mutalab_kyverno::classic::DIALECT,
];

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
