//! Follows `pkg/webhooks/resource/mutation/mutation.go` and `pkg/engine/mutation.go` of Kyverno 1.19.0.
//!
//! One call of a mutating webhook runs its policies in turn, and decides what a failure does to the rest.

use std::rc::Rc;

use mutalab_admission::{Denial, Quirk, Run};
use mutalab_model::{
    report::{Finding, Status, StepKind},
    scenario::Operation,
};
use mutalab_patch as patch;
use serde_json::Value;

use super::{
    ending::{Done, Ending, Reason, RuleError},
    exception::Exception,
    policy::Policy,
    rule::{Action, Rule},
    shared::Shared,
    variables::Scope,
};

struct WebhookCall<'a> {
    shared: &'a Shared,
    /// The object that Kyverno works on, which is null for DELETE.
    object: Rc<Value>,
    deleted: Option<&'a Value>,
    /// Whether any rule has registered the webhook for this kind and operation.
    is_registered: bool,
    has_changed: bool,
    /// The rule whose failed patch left Kyverno with an empty object.
    lost_by: Option<&'a Rule>,
    /// The object that the API server will get, once a failed policy has made it differ from `object`.
    answer: Option<Value>,
}

/// Runs policies that share one webhook, and so one failure policy. Unless the webhook `is_registered` for the request,
/// each rule only records why it does not match.
pub fn run(
    policies: &[&Policy],
    shared: &Shared,
    is_registered: bool,
    object: &mut Value,
    run: &mut Run<'_>,
) -> Result<(), Denial> {
    let deleted = (run.request.operation == Operation::Delete).then(|| std::mem::take(object));
    let mut call = WebhookCall {
        shared,
        object: Rc::new(std::mem::take(object)),
        deleted: deleted.as_ref(),
        is_registered,
        has_changed: false,
        lost_by: None,
        answer: None,
    };
    let outcome = call.policies(policies, &mut Scope::new(run, &call.object), run);
    let WebhookCall { object: worked, answer, .. } = call;
    let has_dropped = answer.is_some();
    *object = deleted.or(answer).unwrap_or_else(|| Rc::unwrap_or_clone(worked));
    if has_dropped && outcome.is_ok() {
        run.trace.server_step("Failed policies' changes dropped", object, false);
    }
    outcome
}

impl<'a> WebhookCall<'a> {
    fn policies(&mut self, policies: &[&'a Policy], scope: &mut Scope<'a>, run: &mut Run<'_>) -> Result<(), Denial> {
        for (index, policy) in policies.iter().enumerate() {
            let exceptions = self.shared.exceptions_for(policy, run);
            let before = (policy.ignores_failure || !exceptions.is_empty()).then(|| Rc::clone(&self.object));
            let ending = scope.step(run, (StepKind::Policy, &policy.name, policy.span), |scope, run| {
                let ending = self.policy(policy, &exceptions, before.as_deref(), scope, run);
                if let Some(before) = before.as_ref().filter(|_| policy.ignores_failure && ending.is_err()) {
                    let has_followers = policies.iter().skip(index + 1).any(|later| later.lists_kind_of(run.request));
                    self.drop_changes(before, has_followers && scope.crash.is_none(), run);
                }
                ending
            });
            scope.object_has_int64 |= policy.lists_kind_of(run.request);
            scope.object = Rc::clone(&self.object);

            if let Some(crash) = scope.crash.take() {
                return self.crash(policy, crash, run);
            }
            match (ending, &mut self.answer, before) {
                (Err(error), ..) if !policy.ignores_failure => {
                    return Err(Denial {
                        message: format!("`{}` failed: {}", policy.name, error.message),
                        span: Some(error.span),
                    });
                }
                (Ok(Done::Changed), Some(answer), Some(before)) => {
                    run.count_walks(1);
                    patch::json::replay(answer, &patch::diff(&before, &self.object)).ok_or_else(|| Denial {
                        message: format!("the patch of `{}` builds on changes that a failed policy lost", policy.name),
                        span: Some(policy.span),
                    })?;
                }
                (ending, ..) => self.has_changed |= ending.is_ok_and(|done| done.is_change()),
            }
        }
        Ok(())
    }

    /// Under `failurePolicy: Ignore`, Kyverno sends none of a failed policy's changes, yet the next policy sees them.
    fn drop_changes(&mut self, before: &Rc<Value>, has_followers: bool, run: &mut Run<'_>) {
        if has_followers && self.lost_by.is_none() && self.object != *before {
            self.answer.get_or_insert_with(|| Value::clone(before));
        } else {
            self.object = Rc::clone(before);
            run.trace.sync(self.deleted.unwrap_or(&self.object));
        }
    }

    /// Ends the call without an answer. The request is denied at once if there is no intended object to go on with,
    /// because Kyverno had lost its object or the request is a DELETE.
    fn crash(&self, policy: &Policy, crash: RuleError, run: &mut Run<'_>) -> Result<(), Denial> {
        let message = format!("Kyverno panics on `{}`: {}", policy.name, crash.message);
        let denial = Denial { message, span: Some(crash.span) };
        if !policy.ignores_failure && (self.lost_by.is_some() || self.deleted.is_some()) {
            return Err(denial);
        }
        run.facts.crash = Some(denial);
        Ok(())
    }

    fn policy(
        &mut self,
        policy: &'a Policy,
        exceptions: &[&Exception],
        before: Option<&Value>,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
    ) -> Ending {
        if let Some(ending) = policy.gate(self.deleted.unwrap_or(&self.object), self.is_registered, scope, run) {
            return ending;
        }
        (scope.policy_namespace, scope.was_stale) = (&policy.namespace, self.has_changed);
        scope.offer(run);
        let original = self.deleted.or(before).unwrap_or(&Value::Null);
        let (mut done, mut failure) = (Done::NOTHING, None);
        for rule in policy.rules_for(scope.request) {
            if !rule.is_run(run) {
                self.preview_calls(policy, rule, scope, run);
            }
            if !rule.runs_at_admission() {
                continue;
            }
            let earlier = policy.stops_at_change.then(|| Rc::clone(&self.object));
            let ending = scope.step(run, (StepKind::Rule, &rule.name, rule.span), |scope, run| {
                let ending = self.rule(policy, rule, exceptions, original, scope, run);
                settle(ending, scope, run)
            });
            if let Some(error) = ending.as_ref().err().filter(|error| rule.is_generated() && !error.is_limit) {
                run.report(policy.blame_autogen(run.request).at(error.span));
            }
            match ending {
                Ok(outcome) => done = done.and(outcome),
                Err(error) => _ = failure.get_or_insert(error.within(format_args!("in the rule `{}`", rule.name))),
            }
            if earlier.is_some_and(|earlier| earlier != self.object) || self.lost_by.is_some() || scope.crash.is_some()
            {
                break;
            }
        }
        if !policy.mutates_requests {
            done = scope.idle(Status::Unmatched, || Reason::new(None, "it has no mutate rule"));
        }
        failure.map_or(Ok(done), Err)
    }

    /// Reports the unused `apiCall` entries of a matching rule that Mutalab does not run.
    fn preview_calls(&self, policy: &Policy, rule: &'a Rule, scope: &mut Scope<'a>, run: &mut Run<'_>) {
        if rule.mismatch(policy, self.deleted.unwrap_or(&self.object), scope, run).is_none() {
            scope.with_entries(&rule.context, |_| ());
        }
    }

    fn rule(
        &mut self,
        policy: &Policy,
        rule: &'a Rule,
        exceptions: &[&Exception],
        original: &Value,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
    ) -> Ending {
        if let Some(done) = rule.mismatch(policy, self.deleted.unwrap_or(&self.object), scope, run) {
            return Ok(done);
        }
        if !self.is_registered {
            return Ok(scope.idle(Status::Unmatched, || {
                let operation = run.request.operation;
                let text = format!(
                    "without `operations` a rule is for `CREATE` and `UPDATE`, and this request is `{operation}`"
                );
                Reason::new(rule.selection.span(), text)
            }));
        }
        if let Some(culprit) = self.lost_by {
            return Ok(scope.idle(Status::Skipped, || {
                Reason::new(
                    culprit.span,
                    format!("the failure of `{}` left Kyverno with an empty object", culprit.name),
                )
            }));
        }
        let ending = rule.guarded(exceptions, original, scope, run, |scope, run| match &rule.action {
            Action::Mutate { mutation, .. } => {
                // The scope drops its reference to the object wherever it can, so that patches need no copy.
                let ending = mutation.apply(&mut self.object, scope, run);
                self.lost_by = ending.is_err().then_some(rule);
                ending
            }
            _ => {
                let message = format!("the verifyImages rule `{}` matches, and may pin a digest or deny", rule.name);
                run.report(Finding::incomplete(message).at(rule.span));
                Ok(scope.idle(Status::Unsupported, || Reason::new(None, "it verifies images")))
            }
        });
        scope.refresh_object(&self.object);
        ending
    }
}

/// Reports a panic or a limit that a rule has met. The rule fails in either case.
pub fn settle<T>(ending: Result<T, RuleError>, scope: &Scope<'_>, run: &mut Run<'_>) -> Result<T, RuleError> {
    if let Some(crash) = &scope.crash {
        run.sight(Quirk::KyvernoPanic, Some(crash.span), crash.message.clone(), None);
        return Err(crash.clone().within("Kyverno panics"));
    }
    if let Some(error) = ending.as_ref().err().filter(|error| error.is_limit) {
        run.limit(error.span, &error.message);
    }
    ending
}
