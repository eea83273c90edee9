//! Follows `pkg/engine/handlers/validation/validate_resource.go` of Kyverno 1.19.0.
//!
//! A `foreach` entry makes one demand of each element of a list. The first objection ends the rule.

use mutalab_admission::Run;
use mutalab_model::{report::StepKind, span::Span};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    demand::{Demand, Subject},
    outcome::{Judged, Objection, Outcome},
};
use crate::classic::{
    autogen::Shift,
    conditions::Check,
    elements::Elements,
    ending::{Reason, RuleError},
    variables::{Scope, TypedValue},
};

const PREFIX: &str = "validation failure";

pub struct Foreach {
    elements: Elements,
    /// Whether patterns are compared with the element. By default they are if the element is a map.
    element_scope: Option<(bool, Span)>,
    demand: Demand,
}

/// The entries pass if any element does. Kyverno passes over a list that it cannot read, and reports the error only if
/// no element passes and the cause is not a missing key.
pub fn judge_all<'a>(entries: &'a [Foreach], subject: Subject<'_>, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Judged {
    let (mut has_passed, mut unreadable) = (false, None);
    for entry in entries {
        let Elements { list, list_span, span, .. } = &entry.elements;
        let nesting = scope.nesting();
        let header = (StepKind::Foreach, &format_args!("foreach {}{nesting}", list.text) as _, *span);
        let outcome = Outcome::of_step(scope, run, header, &mut |scope, run| match entry.elements.read(scope, run) {
            Ok(elements) => entry.judge(elements, subject, scope, run),
            Err(error) if error.is_limit || scope.crash.is_some() => Err(error),
            Err(error) => {
                let outcome = Outcome::skip(scope, || Reason::new(*list_span, &error.message));
                unreadable = Some(error).filter(|error| !error.is_missing_key).or(unreadable.take());
                Ok(outcome)
            }
        })?;
        match outcome {
            Outcome::Fail(_) => return Ok(outcome),
            outcome => has_passed |= matches!(outcome, Outcome::Pass),
        }
    }
    match unreadable {
        _ if has_passed => Ok(Outcome::Pass),
        Some(error) => Err(error.within("failed to evaluate list")),
        None => Ok(Outcome::silent(scope, || Reason::new(None, "its `foreach` has no element to judge"))),
    }
}

impl Foreach {
    pub fn compile(node: Node<'_>, rule: &Value, shift: Shift) -> Self {
        Self {
            elements: Elements::compile(node, rule, shift),
            element_scope: node.get("elementScope").map(|it| (it.value == true, it.entry_span())),
            demand: Demand::compile(node, rule, shift, Shift::None),
        }
    }

    fn judge<'a>(
        &'a self,
        elements: Vec<TypedValue>,
        subject: Subject<'_>,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
    ) -> Judged {
        let mut has_passed = false;
        for (index, element) in elements.iter().enumerate().filter(|(_, element)| !element.value.is_null()) {
            let subject = self.subject_for(element, subject)?;
            let nesting = scope.nesting();
            let header = (StepKind::Iteration, &format_args!("item {index}{nesting}") as _, self.elements.span);
            let judged = Outcome::of_step(scope, run, header, &mut |scope, run| {
                self.elements.with_element(index, element.clone(), scope, run, |check, scope, run| match check {
                    Ok(Check::Met) => self.demand.judge(subject, scope, run),
                    Ok(Check::Unmet(reason)) => Ok(Outcome::Skip(reason)),
                    Err(error) if error.is_limit || scope.crash.is_some() => Err(error),
                    Err(error) => Ok(Outcome::skip(scope, || {
                        let text =
                            format!("Kyverno passes over an element whose preconditions fail: {}", error.message);
                        Reason::new(error.span, text)
                    })),
                })
            });
            match judged.map_err(|error| if error.is_limit { error } else { error.within(PREFIX) })? {
                Outcome::Fail(Objection { message, span, explanation }) => {
                    let list = &self.elements.list.text;
                    let explanation = explanation.map(|text| format!("in item {index} of `{list}`, {text}"));
                    return Ok(Outcome::Fail(Objection { message: format!("{PREFIX}: {message}"), span, explanation }));
                }
                outcome => has_passed |= matches!(outcome, Outcome::Pass),
            }
        }
        if has_passed {
            return Ok(Outcome::Pass);
        }
        let why =
            if elements.iter().all(|it| it.value.is_null()) { "has no elements" } else { "has none that applies" };
        let Elements { list, list_span, .. } = &self.elements;
        Ok(Outcome::skip(scope, || Reason::new(*list_span, format!("the list `{}` {why}", list.text))))
    }

    /// What the patterns are compared with. Kyverno takes an empty map for no element, and falls back to the object.
    fn subject_for<'s>(&self, element: &'s TypedValue, outer: Subject<'s>) -> Judged<Subject<'s>> {
        match (element.value.as_object(), self.element_scope) {
            (None, Some((true, span))) => {
                Err(RuleError::new(span, "failed to process foreach: `elementScope` needs elements that are maps"))
            }
            (None, _) | (_, Some((false, _))) => Ok(outer),
            (Some(map), _) if map.is_empty() => Ok(Subject { element: None, ..outer }),
            _ => Ok(Subject { element: Some(element), ..outer }),
        }
    }
}
