//! Gatekeeper's mutators, as MutatingAdmissionPolicies.

mod location;
mod matching;

use mutalab_gatekeeper::model::{Criterion, Mutator, Part};
use mutalab_kube::{Cluster, Manifest};
use mutalab_yaml::Node;

use crate::{
    Dialect, Job, Rewrite, Source, Target,
    draft::{Body, Draft, Step},
    manifest::{self, Binding, Settings},
    notes::{Notes, Translated, refuse},
    quietly,
    subject::Subject,
    term::Term,
};

const MUTATIONS: &str = "mutations.gatekeeper.sh";

/// Each mutator becomes a policy of its own. The server runs policies in no set order, so mutators whose order matters
/// stay together.
pub fn sources<'a>(documents: &[Node<'a>], cluster: &Cluster) -> Vec<Source<'a>> {
    let is_read = |it: &Node<'a>| it.value.group() == MUTATIONS || matches!(it.value.kind(), "Config" | "Provider");
    let documents = &documents.iter().copied().filter(is_read).collect::<Vec<_>>();
    let (mutators, _) = quietly(|diagnostics| mutalab_gatekeeper::read(documents, cluster, diagnostics));
    let subjects: Vec<_> = mutators.iter().map(|it| matching::subjects(it, cluster).unwrap_or_default()).collect();
    let mut groups: Vec<Vec<(&Mutator, &Vec<Subject>)>> = Vec::new();
    for own @ (mutator, kinds) in mutators.iter().zip(&subjects) {
        let is_related = |(other, its): &(&Mutator, &Vec<Subject>)| {
            let meet = kinds.iter().any(|a| its.iter().any(|b| a == b || a.covers(b) || b.covers(a)));
            let conflict = mutator.conflict.is_some() && other.conflict.is_some();
            conflict || (meet && (affects(mutator, other) || affects(other, mutator)))
        };
        let (related, others): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.iter().any(is_related));
        groups = others;
        groups.push([related.concat(), vec![own]].concat());
    }
    let settings = || documents.iter().filter(|document| document.value.group() != MUTATIONS);
    let source = |group: Vec<(&Mutator, _)>| {
        let members = documents.iter().filter(|it| group.iter().any(|(mutator, _)| mutator.span == it.span()));
        let documents: Vec<Node<'a>> = members.chain(settings()).copied().collect();
        Some(Source { name: documents.first()?.value.name().to_owned(), documents, dialect: Dialect::Gatekeeper })
    };
    groups.into_iter().filter_map(source).collect()
}

/// Whether what `writer` does can change what `reader` does.
fn affects(writer: &Mutator, reader: &Mutator) -> bool {
    let (written, read) = (&writer.location.0, &reader.location.0);
    let may_be_same = |pair: &(&Part, &Part)| match pair {
        (Part::Items { value: Some(one), key }, Part::Items { value: Some(other), key: its }) => {
            key != its || one == other
        }
        (Part::Items { .. }, Part::Items { .. }) => true,
        (one, other) => one == other,
    };
    let common = written.iter().zip(read).take_while(may_be_same).count();
    let is_glob = |part: &Part| matches!(part, Part::Items { value: None, .. });
    // A mutator makes nothing above its last `*`.
    let kept = written.iter().rposition(is_glob).map_or(0, |at| at + 1);
    let looks_at = |length: &usize| {
        reader.tests.iter().any(|test| test.length == *length)
            || matches!(read.get(length - 1), Some(Part::Items { .. }))
    };
    let selects_by_labels = |(criterion, _): &(Criterion, _)| match (criterion, written.as_slice()) {
        (
            Criterion::Labels(Ok(selector)) | Criterion::NamespaceLabels(Ok(selector)),
            [_, Part::Field(map), Part::Field(key)],
        ) => map == "labels" && selector.requirements.iter().any(|requirement| requirement.key == *key),
        _ => false,
    };
    common == written.len().min(read.len())
        || (kept + 1..=common).any(|length| looks_at(&length))
        || reader.matcher.criteria.iter().any(selects_by_labels)
}

pub fn rewrite(documents: &[Node<'_>], job: Job<'_>) -> Rewrite {
    let (mutators, installation) = quietly(|diagnostics| mutalab_gatekeeper::read(documents, job.cluster, diagnostics));
    let (mut rewrite, mut notes) = (Rewrite::default(), Notes::default());
    let drafts = drafts(&mutators, &installation.unmutated_namespaces(), job, &mut notes);
    let (Some(first), Ok(drafts)) = (documents.first(), &drafts) else {
        let name = documents.first().map_or("", |first| first.value.name());
        drafts.err().iter().for_each(|refusal| notes.refused(name, refusal));
        let kept = documents.iter().filter(|document| document.value.group() == MUTATIONS);
        rewrite.remainder = kept.map(|document| document.value.clone()).collect();
        return Rewrite { notes: notes.into_list(), ..rewrite };
    };
    for other in documents.iter().skip(1).filter(|document| document.value.group() == MUTATIONS) {
        let name = first.value.name();
        notes.note(other.key_span(), format!("this mutator is a part of `{name}`, because their order matters"));
    }
    // Gatekeeper repeats its mutators until they settle, and the server gives a policy one more turn.
    let is_fed_back =
        |(at, reader): (usize, &Mutator)| mutators.iter().skip(at + 1).any(|later| affects(later, reader));
    if mutators.iter().enumerate().filter(|it| is_fed_back(*it)).count() > 1 {
        notes.differs(first.key_span(), "these mutators may need more than the two passes that the API server makes");
    }
    let settings = Settings { cluster: job.cluster, original: first.value, namespace: "", ignores_failure: false };
    let selectors = &job.cluster.profile.gatekeeper.selectors;
    let binding = Binding { namespaces: &selectors.namespaces, objects: &selectors.objects, is_reinvoked: true };
    for (draft, name) in drafts.iter().zip(manifest::names(first.value.name(), drafts)) {
        let spec = manifest::admission_spec(draft);
        rewrite.documents.extend(manifest::admission_policy(spec, &draft.body, &name, &settings, &binding));
    }
    if drafts.is_empty() {
        notes.warn(first.key_span(), "this mutator changes no request, so nothing replaces it");
    }
    Rewrite { notes: notes.into_list(), ..rewrite }
}

fn drafts(mutators: &[Mutator], excluded: &[String], job: Job<'_>, notes: &mut Notes) -> Translated<Vec<Draft>> {
    let mut all: Vec<Subject> = Vec::new();
    for mutator in mutators {
        if job.target == Target::MutatingPolicy {
            return refuse(
                mutator.span.start(),
                "a mutator becomes a MutatingAdmissionPolicy, and not a MutatingPolicy",
            );
        }
        if let Some(conflict) = &mutator.conflict {
            return refuse(
                mutator.location_span,
                format!("Gatekeeper switches it off for a schema conflict: {conflict}"),
            );
        }
        for subject in matching::subjects(mutator, job.cluster)? {
            subject.warn_if_guessed(job.cluster, mutator.span.start(), notes);
            all.extend((!all.contains(&subject)).then_some(subject));
        }
    }
    let mut bodies = Vec::new();
    for subject in &all {
        let (object, mut steps) = (Term::named("object", subject.object_type()), Vec::new());
        for mutator in mutators {
            let mut step = Step::new(&mutator.name, mutator.span.start(), matching::operations(mutator, subject));
            step.require(matching::conditions(mutator, excluded, subject, &object)?);
            if !step.never_runs() {
                let edit = location::edit(mutator, &object, notes)?;
                step.patches.extend(edit.iter().flat_map(|edit| edit.patches(&object, job.target)));
                steps.push(step);
            }
        }
        bodies.push((subject.clone(), Body::of(&steps, job.target, notes)));
    }
    Ok(Draft::gather(bodies, &all, job.form))
}
