//! Messages about the inputs as text.

use serde::{Deserialize, Serialize};

use super::{Fix, Input};
use crate::{scenario::is_default, span::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum DiagnosticCode {
    /// The text cannot be read.
    Syntax,
    /// The text can be read, but a cluster would refuse it.
    Invalid,
    /// The input uses something that Mutalab does not simulate.
    Unsupported,
    /// The input is past a limit of size, nesting or cost.
    Limit,
    /// The input is accepted, but probably does not do what its author expects.
    Hint,
    /// The input works, and upstream means to remove what it uses.
    Deprecated,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: DiagnosticCode,
    pub input: Input,
    #[serde(flatten)]
    pub span: Span,
    pub message: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixes: Vec<Fix>,
}

/// Collects the diagnostics of one input.
#[derive(Debug)]
pub struct Diagnostics {
    input: Input,
    list: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn new(input: Input) -> Self {
        Self { input, list: Vec::new(), errors: 0 }
    }

    pub fn input(&self) -> Input {
        self.input
    }

    pub fn add(
        &mut self,
        severity: Severity,
        code: DiagnosticCode,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Self {
        self.errors += usize::from(severity == Severity::Error);
        let (input, message) = (self.input, message.into());
        self.list.push(Diagnostic { severity, code, input, span, message, fixes: Vec::new() });
        self
    }

    /// Reports something that a cluster would refuse.
    pub fn invalid(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Error, DiagnosticCode::Invalid, span, message)
    }

    /// Reports something that a stock cluster of this version would refuse, and that is run all the same to show what
    /// it means. That makes every result incomplete.
    pub fn unaccepted(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Warning, DiagnosticCode::Invalid, span, message)
    }

    pub fn limit(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Error, DiagnosticCode::Limit, span, message)
    }

    /// Reports a mutation feature that is not simulated, which makes every result incomplete.
    pub fn unsupported(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Warning, DiagnosticCode::Unsupported, span, message)
    }

    /// Reports something that is not simulated, and cannot mutate.
    pub fn out_of_scope(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Note, DiagnosticCode::Unsupported, span, message)
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Warning, DiagnosticCode::Hint, span, message)
    }

    pub fn note(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.add(Severity::Note, DiagnosticCode::Hint, span, message)
    }

    /// Attaches a fix to the diagnostic added last.
    pub fn offer(&mut self, fix: Fix) -> &mut Self {
        if let Some(last) = self.list.last_mut() {
            last.fixes.push(fix);
        }
        self
    }

    /// Runs `check`, and drops its answer if it reported an error.
    pub fn accept<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let before = self.errors;
        let answer = check(self);
        (self.errors == before).then_some(answer)
    }

    pub fn list(&self) -> &[Diagnostic] {
        &self.list
    }

    pub fn into_list(self) -> Vec<Diagnostic> {
        self.list
    }
}
