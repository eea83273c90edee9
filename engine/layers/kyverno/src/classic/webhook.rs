//! Follows `pkg/controllers/webhook/controller.go` of Kyverno 1.19.0.
//!
//! Kyverno registers these webhooks for ClusterPolicies and Policies.

use std::sync::Arc;

use indexmap::IndexMap;
use mutalab_admission::{Denial, Registration, Run, Selection, Webhook};
use mutalab_dialect::cel_policy::{Stop, step};
use mutalab_kube::profile::{Engine, Profile};
use mutalab_model::{
    report::{Status, StepKind},
    scenario::Operation,
};
use serde_json::Value;

use super::{Shared, arranged, call, policy::Policy};
use crate::filter;

pub struct ClassicWebhook {
    registration: Registration,
    policies: Vec<Arc<Policy>>,
    shared: Arc<Shared>,
}

/// Builds one webhook for each failure policy, and a separate webhook for each policy that has match conditions.
pub fn all(policies: &[Arc<Policy>], shared: &Arc<Shared>, profile: &Profile) -> Vec<ClassicWebhook> {
    // A policy that has no step elsewhere gets one here, which says that it does not mutate.
    let runs_later = |policy: &Policy| policy.has_targets() || (profile.is_installed && policy.validates());
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for policy in policies.iter().filter(|policy| policy.mutates_requests || !runs_later(policy)) {
        let own = (!policy.conditions.is_empty()).then_some(&policy.key);
        groups.entry((policy.ignores_failure, own)).or_default().push(Arc::clone(policy));
    }
    let hook = |((ignores_failure, own), policies): ((bool, Option<&String>), _)| {
        let mode = if ignores_failure { "ignore" } else { "fail" };
        let suffix = own.map(|key| format!("-finegrained-{}", key.replace('/', "-"))).unwrap_or_default();
        let name = format!("mutate.kyverno.svc-{mode}{suffix}");
        let registration = Registration { engine: Engine::Kyverno, name, ignores_failure, is_reinvoked: true };
        ClassicWebhook { registration, policies, shared: Arc::clone(shared) }
    };
    groups.into_iter().map(hook).collect()
}

impl ClassicWebhook {
    fn accepted_policies<'a>(&'a self, run: &Run<'_>) -> Vec<&'a Policy> {
        self.policies.iter().map(Arc::as_ref).filter(|policy| policy.is_accepted(run)).collect()
    }

    /// Whether any rule has registered this webhook for the request's kind and operation.
    fn is_registered(&self, run: &Run<'_>) -> bool {
        let mut rules = self.accepted_policies(run).into_iter().flat_map(|policy| &policy.rules);
        rules.any(|rule| rule.runs_at_admission() && rule.selection.registers_for(run.request))
    }

    /// The policy whose match conditions this webhook carries in place of the installation's.
    fn owner(&self) -> Option<&Policy> {
        self.policies.first().map(Arc::as_ref).filter(|policy| !policy.conditions.is_empty())
    }

    fn check_conditions(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        match self.owner() {
            Some(policy) => policy.conditions.check_for_webhook(object, run),
            None => self.shared.check_conditions(object, run),
        }
    }

    fn run(&self, is_registered: bool, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        let policies = arranged(self.accepted_policies(run), run);
        call::run(&policies, &self.shared, is_registered, object, run)
    }
}

impl Webhook for ClassicWebhook {
    fn registration(&self) -> &Registration {
        &self.registration
    }

    fn select(&self, object: &Value, run: &Run<'_>) -> Selection {
        if !self.is_registered(run) {
            return Selection::PassedOver;
        }
        Stop::selection(run.rehearse(|run| self.check_conditions(object, run)))
    }

    fn pass_over(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Denial> {
        let Some(first) = self.policies.first().filter(|_| self.is_registered(run)) else {
            // No rule will match, but running the policies lets each rule record why.
            return self.run(false, &mut run.copy(object), run);
        };
        let (kind, name) = match self.owner() {
            Some(policy) => (StepKind::Policy, &policy.name),
            None => (StepKind::Webhook, &self.registration.name),
        };
        match step(run, kind, name, first.span, &mut |run| self.check_conditions(object, run).map(|()| Status::Skipped))
        {
            Err(Stop::Failed(failure)) if !self.registration.ignores_failure => Err(failure.deny(name)),
            _ => Ok(()),
        }
    }

    fn call(&self, object: &mut Value, run: &mut Run<'_>) -> Result<Status, Denial> {
        let is_let_through = run.cluster.profile.is_installed && run.request.operation == Operation::Delete;
        let deletion = || "on `DELETE` Kyverno runs only the mutate rules that have `targets`".to_owned();
        match is_let_through.then(deletion).or_else(|| filter::why_skipped(run)) {
            Some(why) => {
                run.trace.because(None, || format!("ran no policy: {why}"));
                Ok(Status::Skipped)
            }
            None => self.run(true, object, run).map(|()| Status::Unchanged),
        }
    }
}
