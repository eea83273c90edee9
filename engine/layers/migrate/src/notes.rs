//! What a translator has to say about the original, at its lines.

use mutalab_model::{
    report::{Diagnostic, DiagnosticCode, Input, Severity},
    sort::SharedSort,
    span::Span,
};

/// Why a rule cannot be translated. The reason is a clause that reads after a colon.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub span: Span,
    pub reason: String,
}

pub type Translated<T> = Result<T, Refusal>;

pub fn refuse<T>(span: Span, reason: impl Into<String>) -> Translated<T> {
    Err(Refusal { span, reason: reason.into() })
}

/// A rule is translated once for each kind, so a note that is already there is left out.
#[derive(Debug, Default)]
pub struct Notes(Vec<Diagnostic>);

impl Notes {
    pub fn refused(&mut self, name: &str, Refusal { span, reason }: &Refusal) {
        self.add(Severity::Error, *span, format!("`{name}` is not translated: {reason}"));
    }

    /// Notes that the rewrite does, or may do, something else than the original. That fails the migration, whether or
    /// not the search finds an input that shows it.
    pub fn differs(&mut self, span: Span, how: impl AsRef<str>) {
        self.add(Severity::Error, span, format!("the rewrite may differ: {}", how.as_ref()));
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.add(Severity::Warning, span, message.into());
    }

    pub fn note(&mut self, span: Span, message: impl Into<String>) {
        self.add(Severity::Note, span, message.into());
    }

    pub fn extend(&mut self, other: Self) {
        other.0.into_iter().for_each(|note| self.add(note.severity, note.span, note.message));
    }

    pub fn into_list(mut self) -> Vec<Diagnostic> {
        self.0.shared_sort_by_key(|note| note.span.line);
        self.0
    }

    fn add(&mut self, severity: Severity, span: Span, message: String) {
        let code = if severity == Severity::Error { DiagnosticCode::Unsupported } else { DiagnosticCode::Hint };
        if !self.0.iter().any(|note| note.span.line == span.line && note.message == message) {
            self.0.push(Diagnostic { severity, code, input: Input::Policies, span, message, fixes: Vec::new() });
        }
    }
}
