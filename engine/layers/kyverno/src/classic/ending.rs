//! How a part of a policy ends, and how that ending becomes a step of the trace.

use std::fmt::Display;

use mutalab_admission::Run;
use mutalab_model::{
    json,
    report::{ReasonCode, Status, StepKind},
    span::Span,
};
use serde_json::Value;

use super::variables::Scope;

pub type Ending = Result<Done, RuleError>;

#[derive(Clone, Debug)]
pub enum Done {
    Changed,
    /// Nothing was written. Only a traced run records the reason.
    Idle(Status, Option<Reason>),
}

/// Why nothing was written, worded as a clause, with the part of the policy that is responsible.
#[derive(Clone, Debug)]
pub struct Reason {
    pub text: String,
    pub span: Option<Span>,
    pub code: Option<ReasonCode>,
}

#[derive(Clone, Debug)]
pub struct RuleError {
    pub message: String,
    pub span: Span,
    /// Whether Mutalab gave up at one of its own limits, where Kyverno would have gone on.
    pub is_limit: bool,
    /// Whether an expression read a key that its map lacks.
    pub is_missing_key: bool,
}

impl Reason {
    pub fn new(span: impl Into<Option<Span>>, text: impl Into<String>) -> Self {
        Self { text: text.into(), span: span.into(), code: None }
    }
}

impl RuleError {
    pub fn new(span: Span, cause: impl Display) -> Self {
        Self { message: cause.to_string(), span, is_limit: false, is_missing_key: false }
    }

    pub fn limit(span: Span, cause: impl Display) -> Self {
        Self { is_limit: true, ..Self::new(span, cause) }
    }

    pub fn within(self, context: impl Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl Done {
    /// The neutral value of `and`, which any other outcome replaces.
    pub const NOTHING: Self = Self::Idle(Status::Unmatched, None);

    pub fn is_change(&self) -> bool {
        matches!(self, Self::Changed)
    }

    /// Returns the outcome that got further, or `self` if both got equally far.
    pub fn and(self, later: Self) -> Self {
        if later.progress() > self.progress() { later } else { self }
    }

    fn progress(&self) -> (u8, bool) {
        let Self::Idle(status, reason) = self else { return (u8::MAX, true) };
        let rank = [Status::Unmatched, Status::Skipped, Status::Unchanged].iter().take_while(|it| *it != status);
        (rank.count() as u8, reason.is_some())
    }
}

impl<'a> Scope<'a> {
    /// An outcome that wrote nothing. `reason` is called only when the trace is on.
    pub fn idle(&self, status: Status, reason: impl FnOnce() -> Reason) -> Done {
        Done::Idle(status, self.is_traced.then(|| self.outside.fuel.uncounted(reason)))
    }

    /// Runs `work` as one step.
    pub fn step(
        &mut self,
        run: &mut Run<'_>,
        (kind, name, span): (StepKind, impl Display, Span),
        work: impl FnOnce(&mut Self, &mut Run<'_>) -> Ending,
    ) -> Ending {
        self.hand_over(run);
        run.step(kind, name, Some(span), |run| {
            let ending = run.excess().map_err(|message| RuleError::limit(span, message)).and_then(|()| work(self, run));
            (self.conclude(run, &ending), ending)
        })
    }

    /// Writes an ending into the open step, and gives that step's status.
    pub fn conclude(&mut self, run: &mut Run<'_>, ending: &Ending) -> Status {
        self.hand_over(run);
        match ending {
            Ok(Done::Changed) => Status::Applied,
            Ok(Done::Idle(status, reason)) => {
                if let Some(Reason { text, span, code }) = reason {
                    let verb = match status {
                        Status::Unmatched => "did not match",
                        Status::Skipped => "was skipped",
                        Status::Unsupported => "is not simulated",
                        Status::Failed => "failed",
                        _ => "changed nothing",
                    };
                    run.trace.because(*span, || format!("{verb}: {text}"));
                    run.trace.classify_reason(*code);
                }
                *status
            }
            Err(error) => {
                run.trace.because(Some(error.span), || format!("failed: {}", error.message));
                Status::Failed
            }
        }
    }
}

/// A value in backticks. A string keeps its quotes only where it could be taken for another type.
pub fn quoted(value: &Value) -> String {
    let text = json::preview(value);
    let bare = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let is_plain = |bare: &&str| !bare.is_empty() && serde_json::from_str::<Value>(bare).is_err();
    format!("`{}`", bare.filter(is_plain).unwrap_or(&text))
}
