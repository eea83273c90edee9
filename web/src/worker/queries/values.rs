//! What expressions came to: those in the policies, and the scratch line's.

use std::fmt::Display;

use mutalab_engine::{
    report::{Observed, Step, StepKind},
    span::Span,
    view,
};
use mutalab_model::sort::SharedSort;
use mutalab_web::{Scratch, ValueView};
use mutalab_yaml::{Source, to_yaml};
use serde_json::Value;

use super::trace::Trace;

const QUOTED_CHARACTERS: usize = 120;
const LISTED_VALUES: usize = 200;
/// Few steps are tried for a scope, since each try runs the policies again.
const SCOPES_TRIED: usize = 20;

/// One value for each expression: the one nearest to the selected step.
pub fn nearest(trace: &Trace, selected: Option<usize>, policies: &Source) -> Vec<ValueView> {
    let mut found: Vec<(&Step, &Observed)> = Vec::new();
    for step in trace.by_nearness(selected) {
        found.extend(step.values.iter().map(|observed| (step, observed)));
    }
    found.shared_sort_by_key(|(_, observed)| observed.span);
    let view = |alike: &[(&Step, &Observed)]| {
        let (step, observed) = alike.first()?;
        let varies = alike.iter().any(|(other, seen)| other.id != step.id && seen.value != observed.value);
        let mut view = value_view(observed, policies);
        let label = trace.link(step.id).map(|link| link.short).unwrap_or_default();
        let others =
            if varies && Some(step.id) != selected { " Select a step in Trace for its other values." } else { "" };
        view.note = format!("In {label}.{others} {}", view.note);
        Some(view)
    };
    found.chunk_by(|(_, one), (_, other)| one.span == other.span).filter_map(view).collect()
}

/// The step's own values: whole expressions and `{{ }}` variables. Hovering shows their parts.
pub fn of_step(step: &Step, policies: &Source) -> Vec<ValueView> {
    let mut first = Vec::from_iter(&step.values);
    first.shared_sort_by_key(|observed| observed.span);
    first.dedup_by_key(|observed| observed.span);
    let encloses = |outer: Span, inner: Span| outer != inner && outer.contains(inner);
    let is_listed = |view: &ValueView| {
        view.expression.starts_with("{{") || !first.iter().any(|outer| encloses(outer.span, view.span))
    };
    first.iter().map(|observed| value_view(observed, policies)).filter(is_listed).take(LISTED_VALUES).collect()
}

fn value_view(observed: &Observed, policies: &Source) -> ValueView {
    ValueView {
        span: observed.span,
        expression: view::quote(policies, observed.span, QUOTED_CHARACTERS),
        value: observed.value.clone(),
        failed: observed.failed,
        note: if observed.random { "A cluster draws another value." } else { "" }.to_owned(),
    }
}

/// Evaluates the scratch line in the nearest step that has a scope.
pub fn scratch<E: Display>(
    trace: &Trace,
    selected: Option<usize>,
    probe: &dyn Fn(usize) -> Option<Result<Value, E>>,
) -> Scratch {
    let steps = trace.by_nearness(selected).into_iter().filter(|step| step.kind != StepKind::Server);
    match steps.take(SCOPES_TRIED).find_map(|step| Some((probe(step.id)?, trace.link(step.id)?.short))) {
        Some((Ok(value), scope)) => Scratch { scope, failed: false, value: to_yaml(&value).into() },
        Some((Err(error), scope)) => Scratch { scope, failed: true, value: error.to_string().into() },
        None => Scratch { scope: String::new(), failed: true, value: "No step here evaluates expressions.".into() },
    }
}
