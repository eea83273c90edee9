//! Why a text cannot be read, before its place is counted in lines.

use std::ops::Range;

use mutalab_model::{
    limits,
    report::{DiagnosticCode, Diagnostics, Severity},
};
use mutalab_yaml::Source;

pub struct Fault {
    pub code: DiagnosticCode,
    pub bytes: Range<usize>,
    pub message: String,
}

impl Fault {
    pub fn syntax(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { code: DiagnosticCode::Syntax, bytes, message: message.into() }
    }

    pub fn invalid(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { code: DiagnosticCode::Invalid, bytes, message: message.into() }
    }

    pub fn limit(bytes: Range<usize>, message: String) -> Self {
        Self { code: DiagnosticCode::Limit, bytes, message }
    }

    pub fn too_deep(bytes: Range<usize>) -> Self {
        Self::limit(bytes, format!("this is nested deeper than the limit of {} levels", limits::NESTING))
    }

    /// Nothing more of the text is read after one.
    pub fn is_limit(&self) -> bool {
        self.code == DiagnosticCode::Limit
    }

    pub fn report(&self, source: &Source, diagnostics: &mut Diagnostics) {
        diagnostics.add(Severity::Error, self.code, source.span(self.bytes.clone()), self.message.clone());
    }
}
