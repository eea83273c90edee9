//! Follows `pkg/webhooks/resource/validation/validation.go` and `pkg/engine/validation.go` of Kyverno 1.19.0.
//!
//! The validating webhooks run every policy, whatever the others find. This module decides which rules see a request, and
//! what follows from their results.

use std::rc::Rc;

use mutalab_admission::{Action, Judge, Judgement, Ruling, Run, Validator};
use mutalab_dialect::cel_policy::Stop;
use mutalab_kube::profile::Engine;
use mutalab_model::{
    report::{Status, StepKind},
    scenario::Operation,
};
use serde_json::Value;

use super::{
    ClassicPolicies,
    call::settle,
    ending::{Done, Ending, Reason, RuleError},
    policy::Policy,
    rule::Rule,
    validation::{Hearing, Judged, Outcome, Validation},
    variables::Scope,
};
use crate::filter;

impl Validator for ClassicPolicies {
    fn engine(&self) -> Option<Engine> {
        Some(Engine::Kyverno)
    }

    fn validate(&self, object: &Value, run: &mut Run<'_>) {
        let sent = if run.request.operation == Operation::Delete { Value::Null } else { run.copy(object) };
        let mut scope = Scope::new(run, &Rc::new(sent));
        for policy in self.policies.iter().filter(|policy| policy.validates()) {
            if policy.is_accepted(run) {
                let header = (StepKind::Policy, &policy.name, policy.span);
                // Each error is a judgement by now, or a limit that the step has reported.
                scope.step(run, header, |scope, run| self.policy(policy, object, scope, run)).ok();
            }
        }
    }
}

impl ClassicPolicies {
    fn policy<'a>(&self, policy: &'a Policy, object: &Value, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Ending {
        match self.gate(policy, object, scope, run) {
            Some(Err(error)) => {
                let action = if policy.ignores_failure { Action::Audit } else { Action::Refuse };
                let (judge, span) = (judge(policy, None), Some(error.span));
                let judgement = Judgement { judge, ruling: Ruling::Error, action, message: error.message, span };
                return Ok(Done::Idle(run.judge(judgement), None));
            }
            Some(stopped) => return stopped,
            None => {}
        }
        (scope.policy_namespace, scope.object_has_int64) = (&policy.namespace, false);
        scope.offer(run);
        let exceptions = self.shared.exceptions_for(policy, run);
        let rules: Vec<&Rule> = policy.rules_for(scope.request).chain(revived(policy, run)).collect();
        // The awaited rules and the others run apart, so `applyRules: One` holds for each group by itself.
        let (mut done, mut settled_groups) = (Done::NOTHING, Vec::new());
        for (rule, validation) in rules.into_iter().filter_map(|rule| Some((rule, rule.validation()?))) {
            let is_awaited = is_awaited(policy, validation, run);
            let hearing = Hearing { policy, rule, exceptions: &exceptions, object };
            done = done.and(scope.step(run, (StepKind::Rule, &rule.name, rule.span), |scope, run| {
                if let Some(done) = rule.mismatch(policy, object, scope, run) {
                    return Ok(done);
                }
                if policy.stops_at_change && settled_groups.contains(&is_awaited) {
                    let text = "with `applyRules: One`, an earlier rule has decided";
                    return Ok(scope.idle(Status::Skipped, || Reason::new(None, text)));
                }
                let judged = scope.with_entries(&rule.context, |scope| {
                    scope.offer(run);
                    validation.judge(hearing, scope, run)
                });
                scope.object_has_int64 = true;
                settled_groups.extend(matches!(judged, Ok(Outcome::Pass | Outcome::Fail(_))).then_some(is_awaited));
                let judged = settle(judged, scope, run);
                scope.crash = None;
                conclude(judged, hearing, validation, is_awaited, run)
            })?);
        }
        Ok(done)
    }

    /// The policy's ending, if the request does not reach its rules. An error is the API server's.
    fn gate(&self, policy: &Policy, object: &Value, scope: &Scope<'_>, run: &mut Run<'_>) -> Option<Ending> {
        let is_installed = run.cluster.profile.is_installed;
        if let Some(span) = policy.admission_off.filter(|_| is_installed) {
            let text = "`admission` is off, so only the background scan runs it";
            return Some(Ok(scope.idle(Status::Skipped, || Reason::new(span, text))));
        }
        let registers = |rule: &&Rule| rule.selection.registers_by_default_for(&Operation::ALL, run.request);
        let mut registrants = policy.rules.iter().filter(registers).filter_map(Rule::validation);
        let Some(first) = registrants.next() else { return policy.gate(object, false, scope, run) };
        if let Some(ending) = policy.gate(object, true, scope, run) {
            return Some(ending);
        }
        if policy.conditions.is_empty() {
            match self.shared.check_conditions(object, run) {
                Ok(()) => {}
                Err(Stop::Failed(failure)) => return Some(Err(RuleError::new(failure.span, failure.message))),
                Err(stop) => return Some(Ok(Done::Idle(stop.status(), None))),
            }
        }
        let filtered = filter::why_skipped(run);
        let is_alone = policy.rules.iter().filter(|rule| !rule.is_generated()).count() == 1 && !policy.is_namespaced();
        if let Some(span) = first.generates_native().filter(|_| is_installed && is_alone) {
            let is_copy = !policy.rules.iter().any(|it| !it.is_generated() && it.selection.lists_kind_of(run.request));
            if is_copy || filtered.is_some() {
                run.unsupported(span, filter::GENERATED_POLICY);
            }
        }
        filtered.map(|why| Ok(scope.idle(Status::Skipped, || Reason::new(None, why))))
    }
}

/// Whether the request waits for the rule. A policy with a webhook of its own is run whole, with its `Audit` rules.
fn is_awaited(policy: &Policy, validation: &Validation, run: &Run<'_>) -> bool {
    !run.cluster.profile.is_installed
        || !policy.conditions.is_empty()
        || validation.enforcement.is_awaited(&policy.enforcement, run)
}

/// The generated rules that run although autogen is off for the policy. Kyverno runs autogen anew on just the validate
/// rules of one group, once some written validate rule has brought the request to the policy.
fn revived<'a>(policy: &'a Policy, run: &Run<'_>) -> Vec<&'a Rule> {
    let written = || policy.rules.iter().filter_map(|rule| Some((rule, rule.validation()?)));
    if policy.held_back.is_empty()
        || !run.cluster.profile.is_installed
        || !policy.conditions.is_empty()
        || !written().any(|(rule, _)| rule.selection.lists_kind_of(run.request))
    {
        return Vec::new();
    }
    let group = |validation| is_awaited(policy, validation, run);
    let stopped: Vec<bool> = written().filter(|(_, it)| it.stops_autogen).map(|(_, it)| group(it)).collect();
    let copies = policy.held_back.iter().filter(|rule| rule.selection.lists_kind_of(run.request));
    copies.filter(|rule| rule.validation().is_some_and(|it| !stopped.contains(&group(it)))).collect()
}

fn judge(policy: &Policy, rule: Option<&Rule>) -> Judge {
    Judge {
        kind: if policy.is_namespaced() { "Policy" } else { "ClusterPolicy" }.to_owned(),
        policy: policy.name.clone(),
        rule: rule.map(|rule| rule.name.clone()).unwrap_or_default(),
        is_generated: rule.is_some_and(Rule::is_generated),
    }
}

/// Makes a rule's result a judgement. An error in an awaited rule denies by the failure policy, whatever the action.
fn conclude(
    judged: Judged,
    hearing: Hearing<'_>,
    validation: &Validation,
    is_awaited: bool,
    run: &mut Run<'_>,
) -> Ending {
    let Hearing { policy, rule, object, .. } = hearing;
    let denies = match judged {
        Err(_) => !policy.ignores_failure,
        Ok(_) => validation.enforcement.denies(&policy.enforcement, object, run),
    };
    let action = match (is_awaited, denies) {
        (true, true) => Action::Deny,
        (false, _) if !policy.emits_warnings => Action::Audit,
        _ => Action::Warn,
    };
    let keep = |ruling, message, span, run: &mut Run<'_>| {
        run.judge(Judgement { judge: judge(policy, Some(rule)), ruling, action, message, span })
    };
    let status = match judged {
        Ok(Outcome::Silent(done)) => return Ok(done),
        Err(error) if error.is_limit => return Err(error),
        Err(error) => keep(Ruling::Error, error.message, Some(error.span), run),
        Ok(Outcome::Pass) => keep(Ruling::Pass, String::new(), None, run),
        Ok(Outcome::Skip(reason)) => {
            return Ok(Done::Idle(keep(Ruling::Skip, String::new(), None, run), reason));
        }
        Ok(Outcome::Fail(objection)) => {
            let status = keep(Ruling::Fail, objection.message, Some(objection.span), run);
            objection.explanation.into_iter().for_each(|text| run.trace.add_to_reason(&text));
            status
        }
    };
    Ok(Done::Idle(status, None))
}
