//! Follows `pkg/background/mutate/mutate.go` and `pkg/engine/handlers/mutation/mutate_existing.go` of Kyverno 1.19.0.
//!
//! Kyverno's background controller runs the rules with `targets` once the request is admitted.

use std::rc::Rc;

use mutalab_admission::{Run, Trigger};
use mutalab_kube::profile::Controller;
use mutalab_model::{
    report::{Status, StepKind},
    scenario::Operation,
};

use super::{
    call::settle,
    ending::{Done, Ending, Reason},
    exception::Exception,
    policy::Policy,
    rule::{Action, Rule},
    shared::Shared,
    variables::Scope,
};
use crate::filter;

/// Runs a policy's rules that have targets. An error here cannot deny the request, so it shows only in the trace.
pub fn mutate_existing(policy: &Policy, shared: &Shared, request: Trigger<'_>, run: &mut Run<'_>) {
    if run.excess().is_err() {
        return;
    }
    let exceptions = shared.exceptions_for(policy, run);
    // Kyverno queues these rules from its validating webhook.
    let trigger = request.validated;
    let object = Rc::new(run.copy(trigger));
    let mut scope = Scope::new(run, &object);
    scope.policy_namespace = &policy.namespace;
    let work = |scope: &mut _, run: &mut Run<'_>| {
        let is_registered = policy.lists_kind_of(run.request);
        if let Some(why) = is_registered.then(|| filter::why_not_queued(trigger, run)).flatten() {
            return Ok(Scope::idle(scope, Status::Skipped, || Reason::new(None, why)));
        }
        if let Some(ending) = policy.gate(trigger, is_registered, scope, run) {
            return ending;
        }
        if is_registered
            && policy.conditions.is_empty()
            && let Err(stop) = shared.check_conditions(trigger, run)
        {
            return Ok(Done::Idle(stop.status(), None));
        }
        let mut outcome = Ok(Done::NOTHING);
        for rule in policy.rules.iter().filter(|rule| rule.has_targets()) {
            scope.refresh_object(&object);
            let ending = scope.step(run, (StepKind::Rule, &rule.name, rule.span), |scope, run| {
                let ending = run_rule(policy, rule, &exceptions, request, scope, run);
                settle(ending, scope, run)
            });
            outcome = join(outcome, ending);
            if scope.crash.is_some() || (policy.stops_at_change && outcome.as_ref().is_ok_and(Done::is_change)) {
                break;
            }
        }
        outcome
    };
    scope.step(run, (StepKind::Policy, &policy.name, policy.span), work).ok();
}

/// Joins two endings. An error on one target does not stop the others, and the first error is the one reported.
fn join(earlier: Ending, later: Ending) -> Ending {
    Ok(earlier?.and(later?))
}

fn run_rule<'a>(
    policy: &Policy,
    rule: &'a Rule,
    exceptions: &[&Exception],
    Trigger { object, validated: trigger, .. }: Trigger<'_>,
    scope: &mut Scope<'a>,
    run: &mut Run<'_>,
) -> Ending {
    let Action::Mutate { mutation, targets: Some(targets) } = &rule.action else { return Ok(Done::NOTHING) };
    if let Some(done) = rule.mismatch(policy, trigger, scope, run) {
        return Ok(done);
    }
    if let Some((status, why)) = why_not_queued(rule, run) {
        return Ok(scope.idle(status, || Reason::new(rule.selection.span(), why)));
    }
    // The admission controller tests the preconditions before it queues the work, and the background controller tests
    // them again.
    run.outside.act_as(&[Controller::Admission, Controller::Background]);
    rule.guarded(exceptions, trigger, scope, run, |scope, run| {
        run.outside.act_as(&[Controller::Background]);
        let selections: Vec<_> = targets.iter().map(|target| target.select(object, scope, run)).collect();
        let mut outcome = Ok(scope.idle(Status::Unmatched, || Reason::new(None, "`targets` is empty")));
        for (target, selection) in targets.iter().zip(selections) {
            match selection {
                Err(ending) => outcome = join(outcome, ending),
                Ok(objects) => {
                    for changed in &objects {
                        let ending = target.mutate(changed, mutation, scope, run);
                        if ending.as_ref().is_ok_and(Done::is_change) {
                            target.hint_at_reach(trigger, changed, run);
                        }
                        outcome = join(outcome, ending);
                    }
                }
            }
        }
        scope.target = None;
        outcome
    })
}

fn why_not_queued(rule: &Rule, run: &Run<'_>) -> Option<(Status, &'static str)> {
    let request = run.request;
    if request.operation == Operation::Delete && !rule.selection.lists_operation(Operation::Delete) {
        Some((Status::Unmatched, "a `DELETE` triggers a rule with targets only if `operations` lists it"))
    } else if request.dry_run {
        Some((Status::Skipped, "a dry run changes no existing object"))
    } else if rule.skips_background_requests && request.user_info.username == Controller::Background.user().username {
        Some((
            Status::Skipped,
            "the request is the background controller's, and `skipBackgroundRequests` is not `false`",
        ))
    } else {
        None
    }
}
