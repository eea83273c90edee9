//! The mutate rules of a ClusterPolicy or Policy.

mod anchors;
mod autogen;
mod builtins;
mod computed_pattern;
mod conditions;
mod context;
mod exceptions;
mod functions;
mod json_patch;
mod lists;
mod matching;
mod mutation;
mod policy;
mod query;
mod rule;
mod scope;
mod sets;
mod strategic;
mod targets;
mod template;

use mutalab_kube::{Cluster, Manifest};
use mutalab_kyverno::classic::model::{AUTOGEN_ANNOTATION, AutogenOff, Exception, Policy, autogen_controllers};
use mutalab_model::{fuel::Fuel, json::Lookup, span::Span};
use mutalab_yaml::Node;
use serde_json::{Value, json};

use crate::{
    Dialect, Form, Job, Rewrite, Source, Target,
    draft::Draft,
    installation,
    manifest::{self, Binding, Settings},
    notes::Notes,
    quietly,
};

const EXCEPTION: &str = "PolicyException";

fn mutates(rule: &Value) -> bool {
    rule.get("mutate").and_then(Value::as_object).is_some_and(|mutate| !mutate.is_empty())
}

pub fn sources<'a>(documents: &[Node<'a>], cluster: &Cluster) -> Vec<Source<'a>> {
    let (exceptions, policies): (Vec<Node<'a>>, Vec<_>) = documents.iter().partition(|it| it.value.kind() == EXCEPTION);
    let source = |policy: Node<'a>| {
        let name = match policy.value.kind() {
            "Policy" => format!("{}/{}", cluster.namespace_of(policy.value), policy.value.name()),
            _ => policy.value.name().to_owned(),
        };
        let names = |entry: &Value| entry.str_at(&["policyName"]) == name;
        let own = exceptions.iter().filter(|it| it.value.list_at(&["spec", "exceptions"]).iter().any(names));
        Source { documents: [policy].into_iter().chain(own.copied()).collect(), name, dialect: Dialect::Classic }
    };
    policies.into_iter().filter(|it| it.value.list_at(&["spec", "rules"]).iter().any(mutates)).map(source).collect()
}

pub fn rewrite(documents: &[Node<'_>], job: Job<'_>) -> Rewrite {
    let Some(&document) = documents.first() else { return Rewrite::default() };
    let Some(policy) = quietly(|found| Policy::compile(document, job.cluster, &Fuel::default(), found)) else {
        return Rewrite::default();
    };
    let mut exceptions = Vec::new();
    for (at, document) in documents.iter().enumerate().skip(1) {
        let entries = quietly(|found| Exception::compile(*document, found));
        exceptions.extend(entries.into_iter().filter(|it| it.policy == policy.key).map(|it| (at, it)));
    }
    let policy::Translation { mut drafts, refused, mut notes } = policy::translate(&policy, document, &exceptions, job);
    if let Some(stored) = Exception::existing_in(job.cluster).iter().find(|it| it.policy == policy.key) {
        let how = format!(
            "the exception `{}` is among the cluster objects; put it beside the policy to have it rewritten",
            stored.name
        );
        notes.differs(document.key_span(), how);
    }

    if let Some(setting) = document.at(&["spec", "emitWarning"]).filter(|node| node.value == true) {
        notes.warn(setting.span(), "the rewrite has no `emitWarning`, so its mutations send the client no warning");
    }

    let settings = Settings {
        cluster: job.cluster,
        original: document.value,
        namespace: &policy.namespace,
        ignores_failure: policy.ignores_failure,
    };
    let written = match job.target {
        Target::MutatingPolicy => {
            autogen::adopt(&mut drafts, job.form, document.key_span(), &mut notes);
            for exception in documents.iter().skip(1).filter(|_| policy.is_namespaced()) {
                let message = "Kyverno 1.19 reads a NamespacedMutatingPolicy's exceptions only when the policy is written; after you change one, change the policy too";
                notes.warn(exception.key_span(), message);
            }
            mutating_policies(&drafts, documents, &settings)
        }
        Target::AdmissionPolicy => admission_policies(drafts, documents, &settings, job, &mut notes),
    };
    let remainder = remainder(document, &refused, &mut notes);
    Rewrite { documents: written, remainder: Vec::from_iter(remainder), notes: notes.into_list() }
}

/// Each exception comes before its policy, so that the policy is never in force without it.
fn mutating_policies(drafts: &[Draft], documents: &[Node<'_>], settings: &Settings<'_>) -> Vec<String> {
    let mut written = Vec::new();
    for (draft, name) in drafts.iter().zip(manifest::names(settings.original.name(), drafts)) {
        for exemption in &draft.body.exemptions {
            let Some(&original) = documents.get(exemption.document) else { continue };
            let entries = original.value.list_at(&["spec", "exceptions"]);
            let is_alone = name == settings.original.name()
                && entries
                    .iter()
                    .all(|it| it.get("policyName") == entries.first().and_then(|first| first.get("policyName")));
            written.push(manifest::exception(exemption, original, &name, is_alone, settings));
        }
        written.push(manifest::mutating_policy(draft, &name, settings));
    }
    written
}

fn admission_policies(
    mut drafts: Vec<Draft>,
    documents: &[Node<'_>],
    settings: &Settings<'_>,
    job: Job<'_>,
    notes: &mut Notes,
) -> Vec<String> {
    let span = documents.first().map_or(Span::TOP, |policy| policy.key_span());
    for exception in documents.iter().skip(1) {
        notes.note(
            exception.key_span(),
            "this exception is now a condition, so it counts whether or not Kyverno honours exceptions",
        );
    }
    for draft in &mut drafts {
        draft.body.conditions.extend(installation::users(job.cluster, span, notes));
        let is_covered = |kind: &_| draft.subjects.iter().any(|subject| subject.covers(kind));
        let filtered: Vec<_> = installation::filtered_kinds(job.cluster).into_iter().filter(is_covered).collect();
        draft.excluded.extend(filtered);
        if settings.ignores_failure
            && draft.body.mutations.len() > 1
            && draft.body.expressions().any(|it| it.may_fail())
        {
            notes.differs(
                span,
                "after an error Kyverno drops all of a policy's changes, and the API server only that mutation's",
            );
        }
    }
    let (namespaces, objects) =
        (installation::namespaces(settings.namespace, job.cluster), &job.cluster.profile.kyverno.selectors.objects);
    // Kyverno is called again after a later webhook has changed the object. The server also gives a native policy a
    // second turn after its own change, which only an idempotent policy can bear.
    let binding = Binding { namespaces: &namespaces, objects, is_reinvoked: job.form == Form::Usual };
    let names = manifest::names(settings.original.name(), &drafts);
    let written = |(draft, name): (&Draft, String)| {
        manifest::admission_policy(manifest::admission_spec(draft), &draft.body, &name, settings, &binding)
    };
    drafts.iter().zip(names).flat_map(written).collect()
}

/// The policy with the rules that stay: those that do not mutate, and those that are refused.
fn remainder(document: Node<'_>, refused: &[Span], notes: &mut Notes) -> Option<Value> {
    let rules = document.get("spec")?.list("rules");
    let kept: Vec<Node<'_>> = rules.filter(|rule| !mutates(rule.value) || refused.contains(&rule.span())).collect();
    for rule in kept.iter().filter(|rule| !mutates(rule.value)) {
        notes.note(
            rule.start(),
            format!("`{}` does not mutate, so it stays in a {}", rule.str("name"), document.value.kind()),
        );
    }
    let mut policy = document.value.clone();
    *policy.pointer_mut("/spec/rules").filter(|_| !kept.is_empty())? =
        kept.iter().map(|rule| rule.value.clone()).collect();
    if !kept.iter().any(|rule| rule.at(&["mutate", "targets"]).is_some()) {
        policy.get_mut("spec")?.as_object_mut()?.shift_remove("mutateExistingOnPolicyUpdate");
    }
    // One rule can turn autogen off for all, and it must stay off when that rule is gone.
    if matches!(autogen_controllers(document), Err(AutogenOff::Rule { name, .. }) if kept.iter().all(|rule| rule.str("name") != name))
    {
        let annotations = policy.get_mut("metadata")?.as_object_mut()?.entry("annotations").or_insert(Value::Null);
        let mut all = annotations.as_object().cloned().unwrap_or_default();
        all.insert(AUTOGEN_ANNOTATION.to_owned(), json!("none"));
        *annotations = all.into();
    }
    Some(policy)
}
