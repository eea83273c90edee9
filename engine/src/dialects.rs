//! The dialects that Mutalab knows, and the compiling of a text of policies.

use std::collections::HashSet;

use mutalab_dialect::{Compiled, Dialect, envelope};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    fuel::Fuel,
    json::{self, Lookup},
    report::{Diagnostics, Finding},
};
use mutalab_yaml::{Document, Node};
use serde_json::Value;

/// The dialects, in the order in which a cluster runs them.
pub static DIALECTS: [&Dialect; 4] = [
    &mutalab_kubernetes::DIALECT,
    &mutalab_gatekeeper::DIALECT,
    &mutalab_kyverno::cel::DIALECT,
    &mutalab_kyverno::classic::DIALECT,
];

pub fn dialect_of(document: &Value) -> Option<&'static Dialect> {
    DIALECTS.into_iter().find(|dialect| (dialect.claims)(document.group(), document.kind()))
}

/// Whether a document is a policy that is run, and not a binding, an exception or a setting.
pub fn is_policy(document: &Value) -> bool {
    let is_gatekeepers = matches!(document.group(), "mutations.gatekeeper.sh" | "constraints.gatekeeper.sh");
    dialect_of(document).is_some() && (is_gatekeepers || document.kind().ends_with("Policy"))
}

/// Hands each document to its dialect. Only the dialects that are present are returned.
pub fn compile(documents: &[Document], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Vec<Compiled> {
    for document in documents.iter().filter(|document| dialect_of(&document.value).is_none()) {
        envelope::report_unclaimed(document.root(), cluster, diagnostics);
    }
    let fuel = Fuel::default();
    let mut policies = documents.iter().filter(|document| dialect_of(&document.value).is_some());
    if let Some(policy) = policies.find(|policy| !fuel.affords(compiling_fuel(&policy.value))) {
        diagnostics
            .limit(policy.root().key_span(), "by here, the policies take more than the limit of work to compile");
        return Vec::new();
    }
    let compile_one = |dialect: &'static Dialect| {
        let claimed = documents.iter().filter(|it| (dialect.claims)(it.value.group(), it.value.kind()));
        let nodes: Vec<Node<'_>> = claimed.map(Document::root).collect();
        (!nodes.is_empty()).then(|| Compiled { dialect, policies: (dialect.compile)(&nodes, cluster, diagnostics) })
    };
    DIALECTS.into_iter().filter_map(compile_one).collect()
}

/// A cluster would run a policy or a webhook that is among its objects, and Mutalab runs only the given `policies`.
pub fn stranded(policies: &[Document], cluster: &Cluster) -> Option<Finding> {
    let acts = |object: &&Value| {
        let is_of_an_engine = ["kyverno", "gatekeeper"].iter().any(|engine| object.name().starts_with(engine));
        let is_policy = envelope::is_policy_kind(object.kind()) && dialect_of(object).is_some();
        is_policy || (object.kind().ends_with("WebhookConfiguration") && !is_of_an_engine)
    };
    let given: HashSet<_> = policies.iter().map(|policy| (policy.value.kind(), policy.value.name())).collect();
    let mut active = cluster.objects().iter().filter(|_| cluster.profile.is_installed).filter(acts);
    let title = active.find(|object| !given.contains(&(object.kind(), object.name())))?.title();
    Some(Finding::incomplete(format!("{title} is among the cluster objects, and is run only among the policies")))
}

/// A compiled policy takes several times the memory of its document, and CEL is slow to parse. At these prices the
/// fuel pays for 32 MiB of documents or for 1 MiB of CEL.
fn compiling_fuel(policy: &Value) -> usize {
    json::footprint(policy).saturating_mul(16).saturating_add(cel_bytes(policy).saturating_mul(512))
}

fn cel_bytes(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(cel_bytes).sum(),
        Value::Object(map) => value.str_at(&["expression"]).len() + map.values().map(cel_bytes).sum::<usize>(),
        _ => 0,
    }
}
