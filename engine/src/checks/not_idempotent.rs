//! `not-idempotent`: the policies, run on their own result, change it again or deny it.

use std::{collections::HashSet, slice};

use mutalab_admission::Denial;
use mutalab_chain::{Admitted, Chain, Settings, Trace};
use mutalab_kube::AdmissionRequest;
use mutalab_kyverno::classic;
use mutalab_model::{
    report::{Finding, FindingCode, Outcome, PatchOperation, Severity, Status, StepKind, walk_steps},
    scenario::{Operation, ServerChanges},
    span::Span,
};
use mutalab_patch as patch;

use super::repeat;

/// The effect of admitting an object again. The objects themselves may be large, so they are not kept.
struct Readmission {
    denial: Option<Denial>,
    patch: Vec<PatchOperation>,
    is_complete: bool,
    /// The first part of a policy that wrote or failed, if the admission was traced.
    actor: Option<Span>,
}

impl Readmission {
    fn of(chain: &Chain<'_>, request: &AdmissionRequest, trace: Trace) -> Self {
        let Admitted { original, object, denial, facts, steps, .. } =
            chain.admit(request, Settings { trace, ..Settings::default() });
        let mut actor = None;
        walk_steps(&steps, &mut |path| {
            let acts = path.last().filter(|step| step.kind != StepKind::Server && step.target.is_none());
            let acts = acts.filter(|step| !step.patch.is_empty() || step.status == Status::Failed);
            actor = actor.or(acts.and_then(|step| step.span));
        });
        Self { denial, patch: patch::diff(&original, &object), is_complete: facts.are_complete(), actor }
    }
}

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    if admitted.outcome != Outcome::Mutated {
        return None;
    }
    // Where the plugins' changes are shown, the object has them already.
    let plugins = if request.plugins == ServerChanges::Shown { ServerChanges::Off } else { request.plugins };
    let again = || AdmissionRequest { plugins, ..request.with_objects(&admitted.object, request.old_object.as_ref()) };
    let Readmission { denial, patch, is_complete, actor } = Readmission::of(chain, &again(), Trace::Steps);
    // The second pass may ask for data that nobody has mocked, since the real request never needs it.
    if (denial.is_none() && patch.is_empty()) || !is_complete {
        return None;
    }
    let fixes = Vec::from_iter(actor.and_then(|span| repeat::guard(chain, span)));
    let step = actor.and_then(|span| first_step_at(span, admitted));
    let finding =
        Finding { span: actor, step, fixes, ..Finding::new(FindingCode::NotIdempotent, Severity::Warning, "") };
    if let Some((step, clause)) = second_run(finding.span, admitted) {
        let message = format!("the mutation is applied twice, and would be again: {clause}; guard it with a condition");
        return Some(Finding { message, step: Some(step), patch, ..finding });
    }

    // An update may trigger other policies, so only a change at one of the same paths counts as a repeat.
    let update = Readmission::of(chain, &request.updating(&admitted.object), Trace::Off);
    let on_update = match (&denial, &update.denial) {
        (None, None) => {
            let paths: HashSet<&str> = update.patch.iter().map(|change| change.path().as_str()).collect();
            patch.iter().any(|change| paths.contains(change.path().as_str()))
        }
        (denial, on_update) => denial.is_some() && on_update.is_some(),
    };
    let reinvoked = chain.dialects.iter().find(|compiled| compiled.dialect.name == classic::DIALECT.name);
    let acts_again = |compiled| {
        let alone = Chain { dialects: slice::from_ref(compiled), ..*chain };
        chain.dialects.len() == 1 || alone.admit(&again(), Settings::default()).outcome != Outcome::Unchanged
    };
    let (severity, when) = match request.operation {
        _ if on_update => (Severity::Warning, "on the next update"),
        _ if reinvoked.is_some_and(acts_again) => {
            (Severity::Warning, "when a later webhook's change makes the server call Kyverno again")
        }
        Operation::Create => (Severity::Note, "if the mutated object is exported and created anew"),
        _ => (Severity::Note, "if the policies are called twice for this request"),
    };
    let effect = match (&denial, patch.first()) {
        (Some(denial), _) => format!("denies the request ({})", denial.message),
        (None, first) => format!("changes `{}` again", first?.path()),
    };
    let message = format!("a second pass {effect}. That happens {when}; guard the mutation with a condition");
    Some(Finding { message, severity, patch, ..finding })
}

/// Finds the step in which the part of a policy at `span` wrote for the second time within the request itself, and says
/// why it ran again.
fn second_run(span: Option<Span>, admitted: &Admitted) -> Option<(usize, String)> {
    let mut last = None;
    walk_steps(&admitted.steps, &mut |path| {
        let twin =
            path.last().filter(|step| step.span == span && step.status == Status::Applied && step.target.is_none());
        last = twin.map(|step| step.id).or(last);
    });
    Some((last?, repeat::explain(admitted, last?)?))
}

fn first_step_at(span: Span, admitted: &Admitted) -> Option<usize> {
    let mut first = None;
    walk_steps(&admitted.steps, &mut |path| {
        first = first.or(path.last().filter(|step| step.span == Some(span)).map(|step| step.id));
    });
    first
}
