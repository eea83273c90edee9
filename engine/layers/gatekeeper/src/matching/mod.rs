//! Which requests a mutator or a constraint selects: its `applyTo` and its `match`.

mod apply_to;
mod criteria;
pub mod glob;

pub use apply_to::Combination;
use apply_to::Entry;
pub use criteria::Criterion;
use mutalab_admission::Run;
use mutalab_dialect::{Wanted, exclusive_labels, misnamed};
use mutalab_kube::{Manifest, schema, selector::Selector};
use mutalab_model::{
    report::{Diagnostics, ReasonCode},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::{Map, Value};

/// Only this many combinations of `applyTo` are looked through, since their number is a product.
const MOST_RANKED: usize = 1000;

use super::error::MutatorError;

/// The kinds whose Pods are made by a controller.
const POD_OWNERS: [&str; 7] =
    ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob", "ReplicationController"];

#[derive(Debug)]
pub struct Matcher {
    /// The entries of `applyTo`. AssignMetadata has no such field.
    pub apply_to: Option<(Vec<Entry>, Span)>,
    pub criteria: Vec<(Criterion, Span)>,
}

/// The object as the matchers see it now.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub object: &'a Value,
    pub labels: Option<&'a Map<String, Value>>,
}

/// The first clause that a request does not meet. Only the trace needs the reason in words, so the text is built later.
#[derive(Clone, Copy)]
pub enum Miss<'a> {
    Kind(&'a [Entry], Span),
    /// The single operation that the entry for this kind allows.
    Operation(Operation, Span),
    Criterion(&'a Criterion, Span),
}

/// Refuses the invalid selectors of a mutator or a constraint, and returns whether there is none.
pub fn check_selectors(document: Node<'_>, diagnostics: &mut Diagnostics) -> bool {
    let mut are_valid = true;
    for key in ["labelSelector", "namespaceSelector"] {
        if let Some(selector) = document.at(&["spec", "match", key])
            && let Err(why) = Selector::parse(selector.value)
        {
            diagnostics.invalid(selector.entry_span(), why.to_string());
            are_valid = false;
        }
    }
    are_valid
}

impl Matcher {
    pub fn compile(spec: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        let told = diagnostics.list().len();
        let matcher = Self {
            apply_to: spec.get("applyTo").map(|node| (apply_to::compile(node, diagnostics), node.entry_span())),
            criteria: spec.get("match").map(|node| criteria::compile(node, diagnostics)).unwrap_or_default(),
        };
        // A misnamed kind also leaves nothing to select, and has a warning of its own.
        if diagnostics.list().len() == told {
            matcher.warn_if_unmeetable(spec, diagnostics);
        }
        matcher
    }

    fn warn_if_unmeetable(&self, spec: Node<'_>, diagnostics: &mut Diagnostics) {
        for (criterion, span) in &self.criteria {
            let misses = |it: Combination<'_>| !criterion.allows_kind(it.group, it.kind);
            let count = self.combinations().take(MOST_RANKED).count();
            if (1..MOST_RANKED).contains(&count) && self.combinations().all(misses) {
                diagnostics.warn(*span, "`match.kinds` allows none of the kinds in `applyTo`, so this selects nothing");
            }
            if let Criterion::Labels(Ok(selector)) = criterion {
                exclusive_labels::check(selector, *span, diagnostics);
            }
        }
        // An expanded resource is no request, and may lack the namespace that its kind would have.
        let scope = spec.get("match").filter(|it| it.str("source") != "Generated").and_then(|it| it.get("scope"));
        let mut check_scope = |path: &[&str], keys| {
            let entries = Vec::from_iter(spec.at(path).into_iter().flat_map(Node::items));
            misnamed::check_scope(&entries, keys, scope, diagnostics)
        };
        if !check_scope(&["applyTo"], &misnamed::APPLY_TO) {
            check_scope(&["match", "kinds"], &misnamed::GROUPS_AND_KINDS);
        }
    }

    /// The clause that the request misses, or `None` if the request is selected. With the engine alone nothing
    /// has refused an invalid selector, so that is an error here.
    pub fn miss(&self, subject: Subject<'_>, run: &Run<'_>) -> Result<Option<Miss<'_>>, MutatorError> {
        if let Some((entries, span)) = &self.apply_to {
            let of_kind = || entries.iter().filter(|entry| entry.has_kind(subject.object));
            match of_kind().next() {
                None => return Ok(Some(Miss::Kind(entries, *span))),
                Some(first) if !of_kind().any(|entry| entry.operations.contains(&run.request.operation)) => {
                    return Ok(Some(Miss::Operation(
                        first.operations.first().copied().unwrap_or_default(),
                        first.operations_span,
                    )));
                }
                Some(_) => {}
            }
        }
        let unmet = self.unmet_criterion(subject, run)?;
        Ok(unmet.map(|(criterion, span)| Miss::Criterion(criterion, *span)))
    }

    pub fn unmet_criterion(
        &self,
        subject: Subject<'_>,
        run: &Run<'_>,
    ) -> Result<Option<&(Criterion, Span)>, MutatorError> {
        for entry @ (criterion, span) in &self.criteria {
            if !criterion.holds(subject, run).map_err(|error| MutatorError { span: *span, cause: error.into() })? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// The criterion of a constraint that an object misses. With `as_policy`, only those count that Gatekeeper copies
    /// into a ValidatingAdmissionPolicy. A constraint with an invalid selector has been refused.
    pub fn miss_of_constraint(&self, subject: Subject<'_>, as_policy: bool, run: &Run<'_>) -> Option<Miss<'_>> {
        let mut tested = self.criteria.iter().filter(|(it, _)| !as_policy || it.is_tested_by_policy(subject.object));
        let (criterion, span) = tested.find(|(it, _)| it.holds(subject, run).is_ok_and(|holds| !holds))?;
        Some(Miss::Criterion(criterion, *span))
    }

    /// Whether `applyTo` names the object's kind.
    pub fn applies_to(&self, object: &Value) -> bool {
        self.apply_to.iter().flat_map(|(entries, _)| entries).any(|entry| entry.has_kind(object))
    }

    pub fn combinations(&self) -> impl Iterator<Item = Combination<'_>> {
        self.apply_to.iter().flat_map(|(entries, _)| entries).flat_map(Entry::combinations)
    }

    pub fn wanted(&self) -> Wanted {
        let mut wanted = Wanted::default();
        for (criterion, _) in &self.criteria {
            criterion.satisfy(&mut wanted);
        }
        let fits = |combination: &Combination<'_>| {
            self.criteria.iter().all(|(criterion, _)| criterion.allows_kind(combination.group, combination.kind))
        };
        // An entry for several groups also names kinds that no cluster has, such as a Deployment in `v1`.
        let rank = |it: &Combination<'_>| {
            (it.operation != Operation::Create, schema::built_in(&it.api_version(), it.kind).is_none())
        };
        if let Some(combination) = self.combinations().filter(fits).take(MOST_RANKED).min_by_key(rank) {
            wanted.api_version = combination.api_version();
            wanted.kind = combination.kind.to_owned();
            wanted.request.operation = combination.operation;
        }
        wanted
    }
}

impl Miss<'_> {
    pub fn span(self) -> Span {
        match self {
            Self::Kind(_, span) | Self::Operation(_, span) | Self::Criterion(_, span) => span,
        }
    }

    pub fn reason_code(self) -> Option<ReasonCode> {
        matches!(self, Self::Kind(..) | Self::Criterion(Criterion::Kinds(_), _)).then_some(ReasonCode::OtherKind)
    }

    /// Says why the clause is missed.
    pub fn clause(self, subject: Subject<'_>, run: &Run<'_>) -> String {
        match self {
            Self::Kind(entries, _) => apply_to::explain_kind(entries, subject.object),
            Self::Operation(allowed, _) => {
                format!("`applyTo.operations` allows `{allowed}`, and this is `{}`", run.request.operation)
            }
            Self::Criterion(criterion, _) => criterion.explain(subject, run),
        }
    }

    /// The reason of a mutator's step.
    pub fn explain(self, subject: Subject<'_>, run: &Run<'_>) -> String {
        let (kind, clause) = (subject.object.kind(), self.clause(subject, run));
        let is_for_pods = match self {
            Self::Kind(entries, _) => entries.iter().any(Entry::names_pods),
            Self::Operation(..) => false,
            Self::Criterion(criterion, _) => criterion.names_pods(),
        };
        if is_for_pods && POD_OWNERS.contains(&kind) {
            return format!(
                "did not match: {clause}. Gatekeeper mutates only the Pods made from this {kind}, never its template"
            );
        }
        format!("did not match: {clause}")
    }
}
