//! What a dialect registers for validating admission, and the judgements that it gives.

use std::fmt;

use mutalab_kube::profile::Engine;
use mutalab_model::{report::Status, span::Span};
use serde_json::Value;

use super::Run;

/// Policies that judge the mutated object, and cannot change it.
///
/// `object` is `run.request.object`: the object as it would be stored, or for DELETE the deleted one.
pub trait Validator: Send + Sync {
    /// The engine whose webhook this is. Policies that run within the API server have none.
    fn engine(&self) -> Option<Engine>;

    /// Records each policy as a step, and calls [`Run::judge`] for each rule that matches the request.
    fn validate(&self, object: &Value, run: &mut Run<'_>);
}

/// What one validating rule makes of a request that it matches.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub judge: Judge,
    pub ruling: Ruling,
    pub action: Action,
    /// This rule's part of the cluster's message, in the cluster's words. For `Skip`, it is our own reason.
    pub message: String,
    /// The part of the policy that decides.
    pub span: Option<Span>,
}

/// The identity of a validating rule, which is the same in every request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judge {
    /// The kind of the policy, or "Pod Security".
    pub kind: String,
    /// The policy's name, or a Pod Security level with its version.
    pub policy: String,
    /// The rule's name, where the policy has named rules.
    pub rule: String,
    /// Whether autogen made this rule for workloads, out of a rule for Pods.
    pub is_generated: bool,
}

/// Names the policy as the subject of a sentence.
impl fmt::Display for Judge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} `{}`", self.kind, self.policy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Pass,
    /// A precondition, an anchor or an exception lets the request by.
    Skip,
    Fail,
    /// The rule cannot be evaluated.
    Error,
}

/// What follows from a `Fail` or an `Error`. An error that the failure policy forgives has `Audit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// The API server refuses the request in its own name, since it cannot evaluate a webhook's match condition.
    Refuse,
    Deny,
    /// The request is admitted, and the client prints a warning.
    Warn,
    /// The request is admitted, and only a report or the audit log tells.
    Audit,
}

impl Judgement {
    pub fn objects(&self) -> bool {
        matches!(self.ruling, Ruling::Fail | Ruling::Error)
    }

    pub fn denies(&self) -> bool {
        self.objects() && matches!(self.action, Action::Refuse | Action::Deny)
    }
}

impl Run<'_> {
    /// Keeps a judgement, and makes it the reason of the open step. Returns the status that the step ends with.
    pub fn judge(&mut self, judgement: Judgement) -> Status {
        let Judgement { ruling, action, message, span, .. } = &judgement;
        let (status, verb) = match (ruling, action) {
            (Ruling::Pass, _) => (Status::Unchanged, "passed"),
            (Ruling::Skip, _) => (Status::Skipped, "was skipped"),
            (_, Action::Refuse | Action::Deny) => (Status::Failed, "denied the request"),
            (_, Action::Warn) => (Status::Failed, "gave a warning"),
            (Ruling::Error, Action::Audit) => (Status::Failed, "failed, which denies nothing"),
            (Ruling::Fail, Action::Audit) => (Status::Failed, "found a violation, which is only audited"),
        };
        let is_plain = *ruling == Ruling::Pass || message.is_empty();
        // A skip without a message keeps the reason that its step has been given.
        if *ruling != Ruling::Skip || !is_plain {
            self.trace.because(*span, || if is_plain { verb.to_owned() } else { format!("{verb}: {message}") });
        }
        if self.outside.affords_remark(message) {
            self.facts.judgements.push((judgement, self.trace.open_step()));
        }
        status
    }
}
