//! Rewrites policies in a newer dialect, and searches for an input on which a rewrite differs from its original.

use mutalab_inputs::{World, read_manifests, read_setup};
use mutalab_kube::Manifest;
use mutalab_migrate::{Form, Rewrite, Source, is_replaced, sources};
pub use mutalab_model::migration::{Migration, MigrationCheck, Target};
use mutalab_model::{
    limits,
    report::{Diagnostic, Diagnostics, Input, Severity},
    scenario::{Permissions, Scenario, Section},
    span::Span,
};
use mutalab_yaml::{Document, Node, to_yaml};

use crate::{dialects, explore};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// By default a ClusterPolicy or Policy becomes a MutatingPolicy, and a mutator a MutatingAdmissionPolicy.
    pub to: Option<Target>,
    pub search: explore::Options,
}

/// Rewrites the Scenario's policies. Its other parts describe the cluster, and its resources are the search's first
/// inputs.
pub fn migrate(scenario: &Scenario, options: &Options) -> Migration {
    migrate_reporting(scenario, options, &mut |_| {})
}

/// [`migrate`], which hands each check to `report` as soon as it is made.
pub fn migrate_reporting(scenario: &Scenario, options: &Options, report: &mut dyn FnMut(&MigrationCheck)) -> Migration {
    let (world, mut found) = (World::read(scenario), Diagnostics::new(Input::Policies));
    let permitted = World::read(&with_all_permissions(scenario));
    let documents = read_manifests(&scenario.policies, &mut found);
    dialects::compile(&documents, &permitted.cluster, &mut found);
    let roots: Vec<Node<'_>> = documents.iter().map(Document::root).collect();
    let sources = match roots.get(limits::MIGRATED_DOCUMENTS) {
        None => sources(&roots, &world.cluster, options.to),
        Some(past) => {
            let most = limits::MIGRATED_DOCUMENTS;
            found.limit(past.key_span(), format!("a migration takes at most {most} documents; migrate them in parts"));
            Vec::new()
        }
    };
    let errors = world.diagnostics.iter().chain(found.list()).filter(|it| is_error(it));
    let mut migration = Migration { notes: errors.cloned().collect(), ..Migration::default() };
    if !migration.notes.is_empty() {
        return migration;
    }

    // What the installation alone refuses is still translated, since the rewrite needs the same permissions.
    let mut unpermitted = Diagnostics::new(Input::Policies);
    dialects::compile(&documents, &world.cluster, &mut unpermitted);
    let unpermitted = unpermitted.into_list().into_iter().filter(is_error);
    migration.notes.extend(unpermitted.map(|error| Diagnostic { severity: Severity::Warning, ..error }));

    let mut rewrites = Vec::new();
    for source in &sources {
        let (rewrite, check) = rewritten(source, scenario, &world, options);
        check.iter().for_each(&mut *report);
        migration.checks.extend(check);
        migration.notes.extend_from_slice(&rewrite.notes);
        rewrites.push(rewrite);
    }
    let pairs: Vec<_> = sources.iter().zip(&rewrites).collect();
    migration.yaml = replacement(&roots, &pairs);
    migration.notes.extend(notes_on_the_rest(&roots, &pairs, options.to));
    let agree = |checks: &[MigrationCheck]| checks.iter().all(|check| check.exploration.found_no_difference());
    migration.succeeded =
        migration.checks.len() == sources.len() && agree(&migration.checks) && !migration.notes.iter().any(is_error);
    // Policies that agree one by one may still differ together, since each dialect has its own turn in the chain.
    if migration.succeeded && roots.len() > sources.iter().map(|it| it.documents.len()).max().unwrap_or(0) {
        let check = compared("", scenario.policies.clone(), migration.yaml.clone(), scenario, options);
        report(&check);
        migration.checks.push(check);
        migration.succeeded = agree(&migration.checks);
    }
    migration
}

fn with_all_permissions(scenario: &Scenario) -> Scenario {
    let mut setup = read_setup(&scenario.setup, &mut Diagnostics::new(Input::Setup));
    setup.kyverno.permissions = Permissions::All;
    Scenario { cluster: scenario.cluster.clone(), setup: Section::Fields(setup), ..Scenario::default() }
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

/// The usual form of a rewrite, unless that differs from its original and the exact form does not.
fn rewritten(
    source: &Source<'_>,
    scenario: &Scenario,
    world: &World,
    options: &Options,
) -> (Rewrite, Option<MigrationCheck>) {
    let check = |rewrite: &Rewrite| {
        let compare = replacement(&source.documents, &[(source, rewrite)]);
        compared(&source.name, replacement(&source.documents, &[]), compare, scenario, options)
    };
    let usual = source.rewrite(&world.cluster, options.to, Form::Usual);
    if usual.documents.is_empty() {
        return (usual, None);
    }
    let first = check(&usual);
    if !first.exploration.counterexamples.is_empty() {
        let exact = source.rewrite(&world.cluster, options.to, Form::Exact);
        let second = (exact.documents != usual.documents).then(|| check(&exact));
        if second.as_ref().is_some_and(|second| second.exploration.found_no_difference()) {
            return (exact, second);
        }
    }
    (usual, Some(first))
}

fn compared(name: &str, policies: String, compare: String, scenario: &Scenario, options: &Options) -> MigrationCheck {
    let scenario = Scenario { policies, compare, ..scenario.clone() };
    let exploration = explore::explore(&scenario, &options.search);
    MigrationCheck { name: name.to_owned(), policies: scenario.policies, compare: scenario.compare, exploration }
}

/// The documents in their order, with each rewrite in the place of its source's first.
fn replacement(documents: &[Node<'_>], rewritten: &[(&Source<'_>, &Rewrite)]) -> String {
    let mut texts = Vec::new();
    for document in documents {
        let leads =
            |source: &Source<'_>| source.documents.first().is_some_and(|it| std::ptr::eq(it.value, document.value));
        for (_, rewrite) in rewritten.iter().filter(|(source, _)| leads(source)) {
            texts.extend(rewrite.documents.iter().cloned().chain(rewrite.remainder.iter().map(to_yaml)));
        }
        texts.extend((!is_replaced(*document, rewritten)).then(|| to_yaml(document.value)));
    }
    texts.join("---\n")
}

fn notes_on_the_rest(
    documents: &[Node<'_>],
    rewritten: &[(&Source<'_>, &Rewrite)],
    to: Option<Target>,
) -> Vec<Diagnostic> {
    let mut notes = Diagnostics::new(Input::Policies);
    if rewritten.is_empty() {
        let kinds = match to {
            Some(Target::AdmissionPolicy) => "a ClusterPolicy or Policy with a mutate rule, a MutatingPolicy",
            _ => "a ClusterPolicy or Policy with a mutate rule,",
        };
        notes.invalid(Span::TOP, format!("there is nothing to migrate; that takes {kinds} or a Gatekeeper mutator"));
    }
    for document in documents.iter().filter(|it| !rewritten.is_empty() && !is_replaced(**it, rewritten)) {
        notes.note(document.key_span(), format!("{} is copied as it is", document.value.title()));
    }
    notes.into_list()
}
