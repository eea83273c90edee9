//! What Kubernetes' and Kyverno's CEL policies share: matching, conditions, validations, and the two kinds of patch.

mod apply_configuration;
mod conditions;
mod constraints;
mod convert;
mod convert_error;
mod crash_fix;
mod ending;
mod enforcement;
mod evaluator;
mod json_patch;
mod mutation;
mod reflected;
mod rule;
mod validations;

pub use conditions::{Conditions, NAMED_EXPRESSIONS};
pub use constraints::{CONSTRAINTS, Constraints, EmptyName, MATCH_POLICY};
pub use ending::{Ending, Failure, Stop, step};
pub use enforcement::Enforcement;
pub use evaluator::{Evaluator, Objects, namespace_object};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::{Node, shape::Shape};
pub use mutation::{Atomic, EXPRESSION, Mutation, PatchType, Tally, weightier};
pub use rule::{RULES, ResourceRule};
pub use validations::{AUDIT_ANNOTATIONS, Decision, VALIDATIONS, Validations};

use super::envelope;

/// The document's `spec`, if the document passes `envelope::check`. A missing `spec` is reported.
pub fn checked_spec<'a>(
    document: Node<'a>,
    versions: &[&str],
    shape: &Shape,
    diagnostics: &mut Diagnostics,
) -> Option<Node<'a>> {
    if document.get("spec").is_none() {
        diagnostics.invalid(document.key_span(), format!("{} needs `spec`", document.value.title()));
    }
    envelope::check(document, versions, shape, diagnostics).then(|| document.get("spec"))?
}

/// Leaves out each document that a later one replaces when they are applied in order.
pub fn last_of_each_name<'a>(
    documents: &[Node<'a>],
    cluster: &Cluster,
    diagnostics: &mut Diagnostics,
) -> Vec<Node<'a>> {
    let identity = |node: Node<'a>| {
        let is_namespaced = node.value.kind().starts_with("Namespaced") || node.value.kind() == "PolicyException";
        (node.value.kind(), node.value.name(), is_namespaced.then(|| cluster.namespace_of(node.value)))
    };
    let last: std::collections::HashMap<_, _> = documents.iter().map(|node| identity(*node)).zip(0..).collect();
    let is_kept = |&(index, node): &(usize, Node<'a>)| {
        let replaced = node.at(&["metadata", "name"]).filter(|_| last.get(&identity(node)) != Some(&index));
        if let Some(name) = replaced {
            diagnostics
                .warn(name.span(), format!("a later document replaces {}, so this one is not run", node.value.title()));
        }
        replaced.is_none()
    };
    documents.iter().copied().enumerate().filter(is_kept).map(|(_, node)| node).collect()
}
