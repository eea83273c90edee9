//! Admission: the API server calls Kyverno's webhooks one by one, and each runs its policies.

use serde_json::Value;

use super::{
    autogen,
    evaluate::{Review, Subject},
    policy::{Policy, Variant},
};
use crate::{
    admission::{Denial, Quirk, Run},
    dialect::cel_policy::{Ending, Failure, PatchType, Stop, rehearse, step},
    json,
    kube::{Manifest, server},
    report::{Finding, Status, StepKind},
    scenario::Operation,
    yaml::shape,
};

/// The positions of the policies that one webhook runs.
pub type Call = Vec<usize>;

/// Webhooks run in the order of their names: the shared one before those of single policies, first for
/// `failurePolicy: Fail` and then for `Ignore`.
pub fn calls(policies: &[Policy], namespaced: bool) -> Vec<Call> {
    let members = policies.iter().enumerate().filter(|(_, policy)| policy.namespace.is_some() == namespaced);
    let (own, shared): (Vec<_>, Vec<_>) = members.partition(|(_, policy)| policy.has_own_webhook);
    let mut named: Vec<_> =
        own.into_iter().map(|(index, it)| ((it.ignores_errors, it.name.as_str()), vec![index])).collect();
    named.push((
        (shared.iter().all(|(_, it)| it.ignores_errors), ""),
        shared.into_iter().map(|(index, _)| index).collect(),
    ));
    named.sort();
    named.into_iter().map(|(_, call)| call).filter(|call: &Call| !call.is_empty()).collect()
}

pub fn admit(calls: &[Call], policies: &[Policy], object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
    let mut authors = Vec::new();
    for call in calls {
        let mut members: Vec<(usize, &Policy)> = call.iter().filter_map(|&it| Some((it, policies.get(it)?))).collect();
        run.arrange(&mut members);
        let must_answer =
            members.iter().any(|(_, it)| !it.ignores_errors && it.variant(run).constraints.names_resource(run.request));
        let mut webhook = Webhook { review: None, must_answer, is_lost: false };
        let earlier_authors = authors.len();
        for (index, policy) in members {
            if webhook.run(index, policy, object, run)? == Status::Applied {
                authors.push(policy);
            }
            if webhook.is_lost {
                authors.truncate(earlier_authors);
                break;
            }
        }
        if webhook.review.is_some() {
            run.apply_defaults(object);
        }
    }
    if let [_, .., last] = authors.as_slice() {
        let names: Vec<&str> = authors.iter().map(|policy| policy.name.as_str()).collect();
        let detail = format!("{} each change {}", shape::both(&names), object.title());
        run.sight(Quirk::ChainedMutatingPolicies, Some(last.span), detail, None);
    }
    Ok(())
}

struct Webhook {
    /// Made once a policy matches.
    review: Option<Review>,
    /// Its own `failurePolicy` is `Fail`.
    must_answer: bool,
    /// Kyverno crashed, and the API server goes on without its answer.
    is_lost: bool,
}

impl Webhook {
    fn run(&mut self, index: usize, policy: &Policy, object: &mut Value, run: &mut Run<'_>) -> Result<Status, Denial> {
        let variant = policy.variant(run);
        // A policy with targets has its turn in the background, unless the API server fails on its conditions.
        let waits = policy.targets.replace_trigger() && policy.mutates_existing;
        let fails_at_gate = |run: &mut Run<'_>| {
            matches!(
                policy.select(variant, object, run).and_then(|()| variant.pass_gate(object, run)),
                Err(Stop::Failed(_))
            )
        };
        if waits && !rehearse(run, fails_at_gate) {
            return Ok(Status::Unmatched);
        }
        let ending = step(run, StepKind::Policy, &policy.name, policy.span, &mut |run| {
            let ending = self.policy(policy, variant, object, run);
            if policy.reinvocation.is_some() && ending != Err(Stop::Unmatched) {
                run.outside.budget.affords(json::weight(object));
                run.reinvocation.unheeded.push((index, run.copy(object)));
            }
            ending
        });
        match ending {
            Err(Stop::Failed(failure)) if !policy.ignores_errors => Err(failure.deny(&policy.name)),
            ending => Ok(ending.unwrap_or_else(|stop| stop.status())),
        }
    }

    fn policy(&mut self, policy: &Policy, variant: &Variant, object: &mut Value, run: &mut Run<'_>) -> Ending {
        let is_generated = !std::ptr::eq(variant, &policy.written);
        if is_generated {
            run.trace.detail(|| autogen::describe(variant));
        }
        policy.select(variant, object, run).inspect_err(|_| hint_at_missing_autogen(policy, run))?;
        // Otherwise Kyverno's own look at the conditions gives the same answer.
        let reads_absent = run.request.operation == Operation::Delete
            || variant.conditions.texts().any(|(_, text)| text.as_str().contains("oldObject"));
        if reads_absent || policy.targets.replace_trigger() || !policy.exceptions.is_empty() {
            variant.pass_gate(object, run)?;
        }
        if let Some(span) = policy.targets.span.filter(|_| policy.targets.replace_trigger()) {
            let why = || {
                "with `targetMatchConstraints` it leaves the request alone, and `evaluation.mutateExisting` is off"
                    .to_owned()
            };
            return Err(Stop::skipped(span, run, &why));
        }

        let review = self.review.get_or_insert_with(|| Review::new(run.copy(object)));
        let before = policy.ignores_errors.then(|| run.copy(object));
        let (mut ending, crash) = policy.evaluate(variant, Subject::Request, review, object, run);
        if is_generated && let Err(Stop::Failed(failure)) = &mut ending {
            blame_autogen(variant, failure, run);
        }
        match (crash, &ending, before) {
            (Some(crash), ..) if !self.must_answer => {
                self.is_lost = true;
                object.clone_from(&review.received);
                run.trace.sync(object);
                let message = format!(
                    "{}; under `failurePolicy: Ignore` the request goes on without this webhook's changes",
                    crash.message
                );
                Err(Stop::failed(crash.span, message, run))
            }
            (crash, ending, before) => {
                if let (Err(Stop::Failed(failure)), Some(before)) = (ending, before) {
                    *object = before;
                    run.trace.sync(object);
                    let why = || format!("failed, and `failurePolicy: Ignore` drops its changes: {}", failure.message);
                    run.trace.because(Some(failure.span), why);
                }
                let has_crashed = crash.is_some();
                run.crash = run.crash.take().or(crash.map(|crash| crash.deny(&policy.name)));
                ending.clone().map(|status| if has_crashed { Status::Failed } else { status })
            }
        }
    }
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

/// An error in a copy is about text or a kind that the author never wrote.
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

/// Notes each policy that asks for reinvocation, when something later changed the object so that it matters.
pub fn sight_missed_reinvocations(policies: &[Policy], object: &Value, run: &mut Run<'_>) {
    for (index, mut left) in std::mem::take(&mut run.reinvocation.unheeded) {
        let Some(policy) = policies.get(index).filter(|_| run.excess().is_ok()) else { continue };
        if run.request.defaults {
            server::apply_defaults(&mut left, &run.cluster.schemas);
        }
        let changes_it_again = |run: &mut Run<'_>| {
            let (variant, review, mut again) = (policy.variant(run), Review::new(run.copy(object)), run.copy(object));
            policy.select(variant, object, run).is_ok()
                && policy.evaluate(variant, Subject::Request, &review, &mut again, run).0.is_ok()
                && again != *object
        };
        if left != *object && rehearse(run, changes_it_again) {
            let detail = format!(
                "`{}` is not run again after a later policy changes {}, though it would change it further",
                policy.name,
                object.title()
            );
            run.sight(Quirk::ReinvocationIgnored, policy.reinvocation, detail, None);
        }
    }
}
