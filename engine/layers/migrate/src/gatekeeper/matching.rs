//! A mutator's `applyTo` and `match`.

use mutalab_gatekeeper::model::{Criterion, Mutator};
use mutalab_kube::{Cluster, KindSelector, selector::Selector};
use mutalab_model::{scenario::Operation, span::Span};

use crate::{
    cel::Expr,
    draft::Condition,
    notes::{Translated, refuse},
    patterns::{any_wildcard, selects, wildcard},
    subject::Subject,
    term::Term,
};

/// The most kinds that one mutator is translated for.
const MOST_KINDS: usize = 200;

/// The kinds that a mutator names, as groups, versions and kinds.
fn named_kinds(mutator: &Mutator) -> Vec<[&str; 3]> {
    if mutator.matcher.apply_to.is_some() {
        // In `applyTo`, a `*` matches nothing.
        let listed = mutator.matcher.combinations().map(|it| [it.group, it.version, it.kind]);
        return listed.filter(|parts| !parts.contains(&"*")).collect();
    }
    fn or_any(names: &[String]) -> Vec<&str> {
        if names.is_empty() { vec!["*"] } else { names.iter().map(String::as_str).collect() }
    }
    let Some((Criterion::Kinds(entries), _)) = mutator.matcher.criteria.first() else { return vec![["*"; 3]] };
    let pairs = entries.iter().flat_map(|(groups, kinds)| or_any(groups).into_iter().map(move |group| (group, kinds)));
    pairs
        .flat_map(|(group, kinds)| or_any(kinds).into_iter().map(move |kind| [group, "*", kind]))
        .take(MOST_KINDS + 1)
        .collect()
}

pub fn subjects(mutator: &Mutator, cluster: &Cluster) -> Translated<Vec<Subject>> {
    let mut kinds = named_kinds(mutator);
    kinds.dedup();
    if kinds.len() > MOST_KINDS {
        return refuse(mutator.span.start(), format!("it names more than the limit of {MOST_KINDS} kinds"));
    }
    let named = |parts: [&str; 3]| {
        let [group, version, kind] = parts.map(str::to_owned);
        Subject::named_by(&KindSelector { group, version, kind, ..KindSelector::default() }, cluster)
    };
    // `applyTo` multiplies its groups by its kinds, which names kinds that do not exist, such as a core Deployment.
    let exists = |subject: &Subject| {
        let mut alike = cluster.kinds.known().filter(|known| known.group == subject.kind.group).peekable();
        subject.is_any_kind() || alike.peek().is_none() || alike.any(|known| known.kind == subject.kind.kind)
    };
    let all: Vec<Subject> = kinds.into_iter().filter_map(named).flatten().collect();
    Ok(if all.iter().any(exists) { all.into_iter().filter(exists).collect() } else { all })
}

pub fn operations(mutator: &Mutator, subject: &Subject) -> Vec<Operation> {
    let kind = &subject.kind;
    let is_listed = |operation: &Operation| {
        let mut combinations = mutator.matcher.combinations().filter(|it| it.operation == *operation);
        mutator.matcher.apply_to.is_none()
            || combinations.any(|it| it.group == kind.group && it.version == kind.version && it.kind == kind.kind)
    };
    [Operation::Create, Operation::Update].into_iter().filter(is_listed).collect()
}

/// `excluded` holds the namespaces that Gatekeeper's Config leaves out.
pub fn conditions(
    mutator: &Mutator,
    excluded: &[String],
    subject: &Subject,
    object: &Term,
) -> Translated<Vec<Condition>> {
    let (namespace, labels) = (subject.namespace(), object.at(&["metadata", "labels"]));
    let is_in = |globs: &[String]| any_wildcard(&namespace.or_blank(), globs);
    // A cluster-scoped object passes every test of its namespace.
    let unless_global = |test| Expr::any([namespace.is_present().negated(), test]);
    let mut conditions = vec![Condition::new("not-excluded-by-config", is_in(excluded).negated())];
    for (criterion, span) in &mutator.matcher.criteria {
        conditions.push(match criterion {
            Criterion::Kinds(_) => {
                Condition::new("kinds", Expr::flag(criterion.allows_kind(&subject.kind.group, &subject.kind.kind)))
            }
            Criterion::Scope { namespaced } => {
                let is_namespaced = Expr::all([namespace.is_present(), subject.is_namespace().negated()]);
                Condition::new("scope", is_namespaced.negated_if(!namespaced))
            }
            Criterion::Namespaces(globs) => Condition::new("namespaces", unless_global(is_in(globs))),
            Criterion::ExcludedNamespaces(globs) => {
                Condition::new("excluded-namespaces", unless_global(is_in(globs).negated()))
            }
            Criterion::Labels(selector) => Condition::new("labels", selects(valid(selector, *span)?, &labels)),
            Criterion::NamespaceLabels(selector) => {
                let selector = valid(selector, *span)?;
                let (own, its) = (selects(selector, &labels), selects(selector, &subject.namespace_labels()));
                let expr = subject.is_namespace().choose(own, unless_global(its));
                let selector = (!subject.is_core("Namespace")).then(|| selector.clone());
                Condition { selector, ..Condition::new("namespace-labels", expr) }
            }
            Criterion::Name(glob) => {
                let fits = |field| wildcard(object.at(&["metadata", field]).or_blank(), glob);
                Condition::new(
                    "name",
                    Expr::any([fits("name"), if glob.ends_with('*') { fits("generateName") } else { Expr::FALSE }]),
                )
            }
            Criterion::Generated => return refuse(*span, "it is for generated objects, which only Gatekeeper expands"),
        });
    }
    Ok(conditions)
}

fn valid(selector: &Result<Selector, impl ToString>, span: Span) -> Translated<&Selector> {
    selector.as_ref().or_else(|error| refuse(span, error.to_string()))
}
