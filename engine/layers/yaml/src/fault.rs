//! Why a text cannot be read, before its place is counted in lines.

use std::ops::Range;

use mutalab_model::{
    limits,
    report::{DiagnosticCode, Diagnostics, Severity},
};

use super::Source;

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

    pub fn too_many_values(bytes: Range<usize>) -> Self {
        let most = limits::TEXT_VALUES;
        Self::limit(bytes, format!("by here, this text holds more than the limit of {most} keys and values"))
    }

    pub fn oversized(bytes: Range<usize>) -> Self {
        let most = limits::OBJECT_BYTES >> 20;
        Self::limit(
            bytes,
            format!("this object takes more than the limit of {most} MiB in memory; a cluster would not store it"),
        )
    }

    /// For one that was found in a part of the text, which begins at `start`.
    pub fn shifted(self, start: usize) -> Self {
        Self { bytes: start + self.bytes.start..start + self.bytes.end, ..self }
    }

    /// Nothing more of the text is read after one.
    pub fn is_limit(&self) -> bool {
        self.code == DiagnosticCode::Limit
    }

    pub fn report(&self, source: &Source, diagnostics: &mut Diagnostics) {
        diagnostics.add(Severity::Error, self.code, source.span(self.bytes.clone()), self.message.clone());
    }
}
