//! Rewrites mutation policies as MutatingPolicy or MutatingAdmissionPolicy.
//!
//! A translator reads its dialect's compiled policies. It turns each rule into conditions and an `edit`, for one kind
//! of object at a time, so that the kind's schema is known. A `draft` gathers the rules of one new policy, and
//! `manifest` writes it out. The crate runs nothing: comparing a rewrite with its original is the engine's job.

mod cel;
mod classic;
mod draft;
mod edit;
mod gatekeeper;
mod installation;
mod manifest;
mod mutating_policy;
mod notes;
mod patterns;
mod subject;
mod term;

use mutalab_kube::{Cluster, Manifest};
pub use mutalab_model::migration::Target;
use mutalab_model::{
    json::Lookup,
    report::{Diagnostic, Diagnostics, Input},
};
use mutalab_yaml::Node;
use serde_json::Value;

/// The documents that are rewritten and compared as one.
pub struct Source<'a> {
    pub name: String,
    /// A policy followed by its exceptions, or mutators that depend on each other followed by Gatekeeper's settings.
    pub documents: Vec<Node<'a>>,
    dialect: Dialect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Classic,
    MutatingPolicy,
    Gatekeeper,
}

/// How much a rewrite spells out. The second form is for a policy whose usual rewrite differs from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The rewrite takes the policy to be idempotent, and the order of most lists to be of no account.
    Usual,
    /// The rewrite runs exactly as often as its original, and orders merged lists as that does. An update of a Pod can
    /// tell those orders apart. It also fails on a request for ephemeral containers where the original does.
    Exact,
}

#[derive(Debug, Default)]
pub struct Rewrite {
    /// The new documents as YAML, each with its own text.
    pub documents: Vec<String>,
    /// What is left of the original.
    pub remainder: Vec<Value>,
    /// An error names what is not translated, or what is translated with another meaning.
    pub notes: Vec<Diagnostic>,
}

/// What every translator is told.
#[derive(Clone, Copy)]
struct Job<'a> {
    cluster: &'a Cluster,
    target: Target,
    form: Form,
}

/// Finds the policies that can be rewritten as `target`. Without a target, each goes to the kind that succeeds it.
pub fn sources<'a>(documents: &[Node<'a>], cluster: &Cluster, target: Option<Target>) -> Vec<Source<'a>> {
    let claimed = |dialect: &mutalab_dialect::Dialect| -> Vec<Node<'a>> {
        documents.iter().copied().filter(|it| (dialect.claims)(it.value.group(), it.value.kind())).collect()
    };
    let mut sources = classic::sources(&claimed(&mutalab_kyverno::classic::DIALECT), cluster);
    if target == Some(Target::AdmissionPolicy) {
        sources.extend(mutating_policy::sources(&claimed(&mutalab_kyverno::cel::DIALECT)));
    }
    sources.extend(gatekeeper::sources(&claimed(&mutalab_gatekeeper::DIALECT), cluster));
    sources
}

impl Source<'_> {
    pub fn rewrite(&self, cluster: &Cluster, target: Option<Target>, form: Form) -> Rewrite {
        let usual = if self.dialect == Dialect::Classic { Target::MutatingPolicy } else { Target::AdmissionPolicy };
        let job = Job { cluster, target: target.unwrap_or(usual), form };
        match self.dialect {
            Dialect::Classic => classic::rewrite(&self.documents, job),
            Dialect::MutatingPolicy => mutating_policy::rewrite(&self.documents, job),
            Dialect::Gatekeeper => gatekeeper::rewrite(&self.documents, job),
        }
    }
}

/// Whether a document has no further use, once each of these sources has been replaced by its rewrite. An exception
/// stays for as long as any policy that it names does.
pub fn is_replaced(document: Node<'_>, rewritten: &[(&Source<'_>, &Rewrite)]) -> bool {
    let holds = |source: &Source<'_>| source.documents.iter().any(|it| std::ptr::eq(it.value, document.value));
    let owners: Vec<_> = rewritten.iter().filter(|(source, _)| holds(source)).collect();
    let is_gone =
        |name: &str| owners.iter().any(|(source, rewrite)| source.name == name && rewrite.remainder.is_empty());
    let named = |list, key| document.value.list_at(&["spec", list]).iter().map(move |entry| entry.str_at(&[key]));
    match document.value.kind() {
        _ if owners.is_empty() => false,
        "Config" | "Provider" => false,
        "PolicyException" => named("exceptions", "policyName").chain(named("policyRefs", "name")).all(is_gone),
        _ => true,
    }
}

/// Compiles with the dialect's own compiler, for a caller that has already reported what that compiler says.
fn quietly<T>(compile: impl FnOnce(&mut Diagnostics) -> T) -> T {
    compile(&mut Diagnostics::new(Input::Policies))
}
