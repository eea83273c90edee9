//! What expressions came to: those in the policies, and the scratch line's.

use std::{collections::BTreeMap, fmt::Display};

use mutalab_engine::{
    report::{Observed, Step, StepKind},
    span::Span,
    view,
};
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
    let mut found: BTreeMap<Span, (&Step, &Observed, bool)> = BTreeMap::new();
    for step in trace.by_nearness(selected) {
        for observed in &step.values {
            let (owner, first, varies) = found.entry(observed.span).or_insert((step, observed, false));
            *varies |= owner.id != step.id && first.value != observed.value;
        }
    }
    let view = |(step, observed, varies): (&Step, &Observed, bool)| {
        let mut view = value_view(observed, policies);
        let label = trace.link(step.id).map(|link| link.short).unwrap_or_default();
        let others =
            if varies && Some(step.id) != selected { " Select a step in Trace for its other values." } else { "" };
        view.note = format!("In {label}.{others} {}", view.note);
        view
    };
    found.into_values().map(view).collect()
}

/// The step's own values: whole expressions and `{{ }}` variables. Hovering shows their parts.
pub fn of_step(step: &Step, policies: &Source) -> Vec<ValueView> {
    let mut first: BTreeMap<Span, &Observed> = BTreeMap::new();
    for observed in &step.values {
        first.entry(observed.span).or_insert(observed);
    }
    let encloses = |outer: Span, inner: Span| outer != inner && outer.contains(inner);
    let is_listed =
        |view: &ValueView| view.expression.starts_with("{{") || !first.keys().any(|outer| encloses(*outer, view.span));
    first.values().map(|observed| value_view(observed, policies)).filter(is_listed).take(LISTED_VALUES).collect()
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
