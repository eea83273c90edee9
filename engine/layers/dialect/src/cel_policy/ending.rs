//! The ways in which a step of a policy ends.

use std::fmt::Display;

use mutalab_admission::{Denial, Run, Selection};
use mutalab_cel::{self as cel, ErrorKind};
use mutalab_model::{
    report::{Status, StepKind},
    span::Span,
};

/// A step's status, or the reason why the step ended early.
pub type Ending = Result<Status, Stop>;

/// An error that upstream meets too. The policy's `failurePolicy` decides whether the error denies the request.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The message, without the policy's name.
    pub message: String,
    pub span: Span,
}

impl Failure {
    pub fn deny(self, policy: &str) -> Denial {
        Denial { message: format!("`{policy}` failed: {}", self.message), span: Some(self.span) }
    }
}

/// Why a step ends early. Whoever makes a `Stop` has already written the reason into the trace.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Unmatched,
    Skipped,
    Failed(Failure),
    /// Mutalab cannot go on, and has made the result incomplete.
    GaveUp,
}

impl Stop {
    pub fn skipped(cause: Span, run: &mut Run<'_>, why: &dyn Fn() -> String) -> Self {
        run.trace.because(Some(cause), || format!("was skipped: {}", why()));
        Self::Skipped
    }

    pub fn failed(span: Span, message: String, run: &mut Run<'_>) -> Self {
        run.trace.because(Some(span), || format!("failed: {message}"));
        Self::Failed(Failure { message, span })
    }

    pub fn unsupported(span: Span, message: String, run: &mut Run<'_>) -> Self {
        run.trace.because(Some(span), || format!("was not run: {message}"));
        run.unsupported(span, message);
        Self::GaveUp
    }

    pub fn limit(span: Span, message: String, run: &mut Run<'_>) -> Self {
        run.trace.because(Some(span), || format!("was stopped: {message}"));
        run.limit(span, message);
        Self::GaveUp
    }

    pub fn of(error: cel::Error, run: &mut Run<'_>) -> Self {
        match error.kind {
            ErrorKind::Failed => Self::failed(error.span, error.message, run),
            ErrorKind::Unsupported => Self::unsupported(error.span, error.message, run),
            ErrorKind::Limit => Self::limit(error.span, error.message, run),
        }
    }

    /// Whether the API server calls a webhook whose match conditions ended in this way.
    pub fn selection(ending: Result<(), Self>) -> Selection {
        match ending {
            Ok(()) => Selection::Selected,
            Err(Self::Unmatched | Self::Skipped) => Selection::PassedOver,
            Err(Self::Failed(_) | Self::GaveUp) => Selection::Failed,
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Unmatched => Status::Unmatched,
            Self::Skipped => Status::Skipped,
            Self::Failed(_) => Status::Failed,
            Self::GaveUp => Status::Unsupported,
        }
    }
}

pub fn step(
    run: &mut Run<'_>,
    kind: StepKind,
    name: &dyn Display,
    span: Span,
    work: &mut dyn FnMut(&mut Run<'_>) -> Ending,
) -> Ending {
    run.step(kind, name, Some(span), |run| {
        let ending = run.excess().map_err(|limit| Stop::limit(span, limit.to_string(), run)).and_then(|()| work(run));
        (ending.as_ref().map_or_else(Stop::status, |status| *status), ending)
    })
}
