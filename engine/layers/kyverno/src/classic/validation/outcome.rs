//! What a part of a validate rule comes to, and how that becomes a step of the trace.

use std::fmt::Display;

use mutalab_admission::Run;
use mutalab_model::{
    report::{Status, StepKind},
    span::Span,
};

use crate::classic::{
    ending::{Done, Reason, RuleError},
    variables::Scope,
};

pub type Judged<T = Outcome> = Result<T, RuleError>;

/// Only a traced run records the reasons.
pub enum Outcome {
    Pass,
    Skip(Option<Reason>),
    /// Kyverno gives no result for the rule, or Mutalab cannot tell which.
    Silent(Done),
    Fail(Objection),
}

pub struct Objection {
    /// The message, in Kyverno's words.
    pub message: String,
    pub span: Span,
    /// What is wrong with the object, where Kyverno's message does not say.
    pub explanation: Option<String>,
}

impl Outcome {
    pub fn skip(scope: &Scope<'_>, reason: impl FnOnce() -> Reason) -> Self {
        Self::Skip(explained(scope, reason))
    }

    pub fn silent(scope: &Scope<'_>, reason: impl FnOnce() -> Reason) -> Self {
        Self::Silent(scope.idle(Status::Skipped, reason))
    }

    /// Runs `work` as one step within a rule.
    pub fn of_step<'a>(
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
        header: (StepKind, &dyn Display, Span),
        work: &mut dyn FnMut(&mut Scope<'a>, &mut Run<'_>) -> Judged,
    ) -> Judged {
        let mut outcome = Self::Pass;
        scope.step(run, header, |scope, run| {
            outcome = work(scope, run)?;
            Ok(match &outcome {
                Self::Pass => {
                    run.trace.because(None, || "passed".to_owned());
                    Done::Idle(Status::Unchanged, None)
                }
                Self::Skip(reason) => Done::Idle(Status::Skipped, reason.clone()),
                Self::Silent(done) => done.clone(),
                Self::Fail(Objection { span, explanation, .. }) => {
                    Done::Idle(Status::Failed, explanation.as_ref().map(|text| Reason::new(*span, text)))
                }
            })
        })?;
        Ok(outcome)
    }
}

/// Words something for the trace, if the trace is on.
pub fn explained<T>(scope: &Scope<'_>, words: impl FnOnce() -> T) -> Option<T> {
    scope.is_traced.then(|| scope.outside.fuel.uncounted(words))
}
