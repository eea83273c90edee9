//! Follows `pkg/engine/handlers/mutation/common.go` of Kyverno 1.19.0.
//!
//! A `foreach` entry applies one patch, or nested entries, for each element of a list.

use std::rc::Rc;

use mutalab_admission::{Quirk, Run};
use mutalab_model::{
    report::{Edit, Finding, Fix, Status, StepKind},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::{Value, json};

use super::Patch;
use crate::classic::{
    autogen::Shift,
    conditions::Check,
    elements::Elements,
    ending::{Done, Ending, Reason},
    variables::{Location, Scope, TypedValue},
};

pub struct Foreach {
    pub elements: Elements,
    pub is_descending: bool,
    /// Where the value of `order` is written.
    order_span: Option<Span>,
    pub body: Body,
    /// Whether autogen has replaced the nested entries with a null patch.
    pub has_lost_nesting: bool,
}

pub enum Body {
    Patch(Patch),
    Nested(Vec<Foreach>),
}

/// Runs the entries in order. `request.object` stays as it is during an entry, and is refreshed after an entry that
/// changed something.
pub fn apply_all<'a>(
    entries: &'a [Foreach],
    object: &mut Rc<Value>,
    scope: &mut Scope<'a>,
    run: &mut Run<'_>,
) -> Ending {
    let mut done = Done::NOTHING;
    for (index, entry) in entries.iter().enumerate() {
        let nesting = scope.nesting();
        let name = format_args!("foreach {}{nesting}", entry.elements.list.text);
        let outcome = scope
            .step(run, (StepKind::Foreach, name, entry.elements.span), |scope, run| entry.apply(object, scope, run))?;
        // Nothing reads `request.object` after the last nested entry, and a refresh there would cost a copy of the
        // object for each element.
        if outcome.is_change() && (index + 1 < entries.len() || scope.elements.is_empty()) {
            scope.refresh_object(object);
        }
        done = done.and(outcome);
    }
    Ok(done)
}

impl Foreach {
    pub fn compile_all(owner: Node<'_>, rule: &Value, shift: Shift) -> Vec<Self> {
        owner.list("foreach").map(|node| Self::compile(node, rule, shift)).collect()
    }

    fn compile(node: Node<'_>, rule: &Value, shift: Shift) -> Self {
        let nests = node.list("foreach").next().is_some();
        let body = if nests && shift == Shift::None {
            Body::Nested(Self::compile_all(node, rule, shift))
        } else {
            let root = json!({"patchStrategicMerge": node.value.get("patchStrategicMerge")});
            Body::Patch(Patch::compile(node, Location { root: &root, path: Vec::new(), shift }))
        };
        let order = node.get("order").filter(|_| shift == Shift::None);
        Self {
            elements: Elements::compile(node, rule, shift),
            // A merge moves the item that it patches to the front, so going backwards keeps the list's order.
            is_descending: order
                .map_or(matches!(&body, Body::Patch(patch) if patch.merges()), |it| it.value == "Descending"),
            order_span: order.map(Node::span),
            has_lost_nesting: nests && shift != Shift::None,
            body,
        }
    }

    pub fn merging_patch(&self) -> Option<Span> {
        match &self.body {
            Body::Patch(patch) => patch.merges().then_some(patch.span),
            Body::Nested(entries) => entries.iter().find_map(Self::merging_patch),
        }
    }

    pub fn descending_fix(&self) -> Option<Fix> {
        let order = self.order_span.filter(|_| !self.is_descending && self.merging_patch().is_some())?;
        Some(Fix::new("Use `order: Descending`", [Edit::in_policy(order, "Descending")]))
    }

    fn apply<'a>(&'a self, object: &mut Rc<Value>, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Ending {
        let elements = self.elements.read(scope, run)?;
        let reversal = self.reversal_in_1_12(&elements, scope);
        let mut elements: Vec<_> = elements.into_iter().enumerate().filter(|(_, it)| !it.value.is_null()).collect();
        if elements.is_empty() {
            let text = || format!("the list `{}` has no elements", self.elements.list.text);
            return Ok(scope.idle(Status::Skipped, || Reason::new(self.elements.list_span, text())));
        }
        if self.is_descending {
            elements.reverse();
        }
        let (mut done, mut first_changed, mut is_tidy) = (Done::NOTHING, None, false);
        for (index, element) in elements {
            let outcome = self.iterate(index, element, object, &mut is_tidy, scope, run)?;
            first_changed = first_changed.or(outcome.is_change().then_some(index));
            done = done.and(outcome);
        }
        if let Some((length, index)) = reversal.zip(first_changed) {
            self.sight_reversal(length, index, run);
        }
        if self.has_lost_nesting {
            let message = "autogen cannot carry a nested `foreach` over, and the rule that it generates sets the whole Pod template to null";
            run.report(Finding::hint(message).at(self.elements.span));
        }
        Ok(done)
    }

    fn iterate<'a>(
        &'a self,
        index: usize,
        element: TypedValue,
        object: &mut Rc<Value>,
        is_tidy: &mut bool,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
    ) -> Ending {
        let outer = (Rc::clone(&scope.object), scope.object_has_int64);
        let nesting = scope.nesting();
        let ending = scope.step(
            run,
            (StepKind::Iteration, format_args!("item {index}{nesting}"), self.elements.span),
            |scope, run| {
                self.elements.with_element(index, element, scope, run, |check, scope, run| match (check?, &self.body) {
                    (Check::Unmet(reason), _) => Ok(Done::Idle(Status::Skipped, reason)),
                    (Check::Met, Body::Nested(entries)) => apply_all(entries, object, scope, run),
                    (Check::Met, Body::Patch(patch)) => patch.apply(patch.fill(scope)?, object, is_tidy, scope, run),
                })
            },
        );
        (scope.object, scope.object_has_int64) = outer;
        ending
    }

    /// The length of the list, if Kyverno 1.12.0 would have damaged the object here. That release reversed the list in
    /// place, which did harm only when the list was a part of the object being patched. Until a rule has run, the
    /// request holds a separate copy of the object.
    fn reversal_in_1_12(&self, elements: &[TypedValue], scope: &Scope<'_>) -> Option<usize> {
        let path = &self.elements.list.text;
        let is_shared = match scope.target {
            Some(_) => path.starts_with("target."),
            None => path.starts_with("request.object.") && scope.object_has_int64,
        };
        let is_plain = !path.contains("[]") && !path.contains(['?', '*', '(', ':']);
        let by_index = matches!(&self.body, Body::Patch(patch) if !patch.merges());
        let values = || elements.iter().map(|element| &element.value);
        (self.is_descending && by_index && is_shared && is_plain && !values().eq(values().rev()))
            .then_some(elements.len())
    }

    fn sight_reversal(&self, length: usize, index: usize, run: &mut Run<'_>) {
        let (list, mirrored) = (&self.elements.list.text, length - 1 - index);
        let mut detail = format!("`{list}` would have been reversed in the object itself");
        if mirrored != index {
            detail += &format!(", so that the patch for item {index} would have hit item {mirrored}");
        }
        run.sight(Quirk::DescendingForeach, self.order_span, detail, None);
    }
}
