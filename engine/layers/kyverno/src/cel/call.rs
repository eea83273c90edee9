//! Follows `pkg/cel/policies/mpol/engine/engine.go` and `pkg/webhooks/resource/mpol/handler.go` of Kyverno 1.19.0.
//!
//! One call of a webhook runs its policies in turn, and decides what a failure does to the rest.

use std::sync::Arc;

use mutalab_admission::{Denial, Quirk, Run};
use mutalab_dialect::cel_policy::{Ending, Failure, PatchType, Stop, step};
use mutalab_kube::Manifest;
use mutalab_model::report::{Finding, Status, StepKind};
use mutalab_yaml::shape;
use serde_json::Value;

use super::{
    autogen,
    evaluate::{ObjectSource, Review},
    policy::{Policy, Variant},
};

/// Runs the policies in turn. After a crash the later policies still run, to show what was intended, unless the API
/// server ignores the webhook's failure.
pub fn run(
    mut policies: Vec<&Policy>,
    ignores_failure: bool,
    object: &mut Value,
    run: &mut Run<'_>,
) -> Result<(), Denial> {
    run.arrange(&mut policies);
    let (mut review, mut authors) = (None, Vec::new());
    for policy in policies.into_iter().filter(|policy| !waits(policy)) {
        let ending = step(run, StepKind::Policy, &policy.name, policy.span, &mut |run| {
            let ending = turn(policy, &mut review, object, run);
            if policy.reinvocation.is_some() && ending != Err(Stop::Unmatched) {
                run.memory.unheeded.push((policy.span, run.extent));
            }
            ending
        });
        if ignores_failure && run.facts.crash.is_some() {
            return Ok(());
        }
        authors.extend((ending == Ok(Status::Applied)).then_some(policy));
        deny_on_failure(policy, ending)?;
    }
    if let [_, .., last] = authors.as_slice() {
        let names: Vec<&str> = authors.iter().map(|policy| policy.name.as_str()).collect();
        let detail = format!("{} each change {}", shape::both(&names), object.title());
        run.sight(Quirk::ChainedMutatingPolicies, Some(last.span), detail, None);
    }
    Ok(())
}

/// Says why the policy's webhook is not sent the request.
pub fn pass_over(policy: &Policy, object: &Value, run: &mut Run<'_>) -> Result<(), Denial> {
    let variant = policy.variant(run);
    let gate = |run: &mut Run<'_>| {
        // The API server tests the conditions before Kyverno can look at names and exclusions.
        if !policy.is_registered_for(object, run) {
            select(policy, variant, object, run)?;
        }
        describe_copy(policy, variant, run);
        variant.pass_gate(object, run).map(|()| Status::Unmatched)
    };
    if waits(policy) && !matches!(run.rehearse(gate), Err(Stop::Failed(_))) {
        return Ok(());
    }
    deny_on_failure(policy, step(run, StepKind::Policy, &policy.name, policy.span, &mut |run| gate(run)))
}

/// Whether the policy has targets, and so gets its step in the background and not at admission.
fn waits(policy: &Policy) -> bool {
    policy.targets.replace_trigger() && policy.mutates_existing
}

fn deny_on_failure(policy: &Policy, ending: Ending) -> Result<(), Denial> {
    match ending {
        Err(Stop::Failed(failure)) if !policy.ignores_errors => Err(failure.deny(&policy.name)),
        _ => Ok(()),
    }
}

/// Shows the variant in the open step if it is one of autogen's copies, and returns whether it is.
fn describe_copy(policy: &Policy, variant: &Variant, run: &mut Run<'_>) -> bool {
    let is_generated = !std::ptr::eq(variant, &policy.written);
    if is_generated {
        run.trace.detail(|| autogen::describe(variant));
    }
    is_generated
}

fn select(policy: &Policy, variant: &Variant, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
    policy.select(variant, object, run).inspect_err(|_| hint_at_missing_autogen(policy, run))
}

/// Runs one policy. `review` is filled when the first policy matches, and later policies share it.
fn turn(policy: &Policy, review: &mut Option<Review>, object: &mut Value, run: &mut Run<'_>) -> Ending {
    let variant = policy.variant(run);
    let is_generated = describe_copy(policy, variant, run);
    select(policy, variant, object, run)?;
    if let Some(span) = policy.targets.span.filter(|_| policy.targets.replace_trigger()) {
        let why = "with `targetMatchConstraints` it leaves the request alone, and `evaluation.mutateExisting` is off";
        return Err(Stop::skipped(span, run, &|| why.to_owned()));
    }

    let review = review.get_or_insert_with(|| Review::new(run.copy(object)));
    let before = policy.ignores_errors.then(|| run.copy(object));
    let (mut ending, crash) = policy.evaluate(variant, ObjectSource::Request, review, object, run);
    if let Err(Stop::Failed(failure)) = &mut ending {
        if is_generated {
            blame_autogen(variant, failure, run);
        }
        if let Some(before) = before {
            *object = before;
            run.trace.sync(object);
            let why = || format!("failed, and `failurePolicy: Ignore` drops its changes: {}", failure.message);
            run.trace.because(Some(failure.span), why);
        }
    }
    let has_crashed = crash.is_some();
    run.facts.crash = run.facts.crash.take().or(crash.map(|crash| crash.deny(&policy.name)));
    ending.map(|status| if has_crashed { Status::Failed } else { status })
}

fn hint_at_missing_autogen(policy: &Policy, run: &mut Run<'_>) {
    let resource = &run.request.resource;
    if let Some(obstacle) = policy.autogen_obstacle
        && autogen::is_controller(resource)
        && !policy.variant(run).constraints.names_resource(run.request)
    {
        let message = format!("autogen does not extend `{}` to a {}, because {obstacle}", policy.name, resource.kind);
        run.report(Finding::hint(message).at(policy.span.start()));
    }
}

/// Says that a failure arose in autogen's copy, because the error is about text or a kind that the author never wrote.
fn blame_autogen(variant: &Variant, failure: &mut Failure, run: &mut Run<'_>) {
    let applies = variant.mutations.iter().filter(|it| it.patch_type == PatchType::ApplyConfiguration);
    let mut rewritten = applies.map(|it| it.program.text()).chain(variant.conditions.texts().map(|(_, text)| text));
    let how = match rewritten.any(|text| text.span().contains(failure.span)) {
        true => "with its text rewritten as the trace shows",
        false => "and does not rewrite the paths in JSONPatches, variables or exceptions",
    };
    let kind = &run.request.kind.kind;
    let advice = "to keep it to Pods, set `autogen.podControllers.controllers` to `[]`";
    run.report(Finding::hint(format!("autogen runs this policy on a {kind} too, {how}; {advice}")).at(failure.span));
    failure.message.push_str(&format!(" (in autogen's copy for a {kind})"));
}

/// Notes each policy that asks for reinvocation and would change the final object again. Kyverno never reinvokes a
/// MutatingPolicy.
pub fn sight_missed_reinvocations(policies: &[Arc<Policy>], object: &Value, run: &mut Run<'_>) {
    for (span, extent) in std::mem::take(&mut run.memory.unheeded) {
        let Some(policy) = policies.iter().find(|it| it.span == span).filter(|_| run.excess().is_ok()) else {
            continue;
        };
        let changes_it_again = |run: &mut Run<'_>| {
            let (variant, review, mut again) = (policy.variant(run), Review::new(run.copy(object)), run.copy(object));
            policy.select(variant, object, run).is_ok()
                && policy.evaluate(variant, ObjectSource::Request, &review, &mut again, run).0.is_ok()
                && again != *object
        };
        if extent != run.extent && run.rehearse(changes_it_again) {
            let detail = format!(
                "`{}` is not run again after a later policy changes {}, though it would change it further",
                policy.name,
                object.title()
            );
            run.sight(Quirk::ReinvocationIgnored, policy.reinvocation, detail, None);
        }
    }
}
